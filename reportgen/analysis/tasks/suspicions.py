"""Signs in the ratings that a file was meant otherwise than it was read."""

from __future__ import annotations

import re

import numpy as np

from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.metrics.core.sums import distinct
from reportgen.model.notices.suspicions import (
    GoldOnlyLabel,
    MaybeTransposed,
    NoSharedLabel,
    NumbersWithoutOrder,
    UnmatchedGold,
)
from reportgen.model.ratings import CodedRatings, looks_transposed

MOST_NUMBERED = 15
"""A few numbers may well be the names of categories, but hardly more than this."""
TELLING_RATINGS = 10


def check_reading(found: LayerResults, recorder: Recorder) -> None:
    ratings = found.variable.ratings
    scheme = ratings.scheme
    coders, gold = (ratings.in_role(role) for role in ("coder", "gold"))
    named = scheme.level == "nominal" and not scheme.declared
    numbers = all(re.fullmatch(r"-?\d+([.,]\d+)?", label) for label in scheme.labels)
    if named and numbers and len(scheme) > MOST_NUMBERED:
        recorder.notice(NumbersWithoutOrder(count=len(scheme)))
    if not len(coders):
        return
    if recorder.study.coders_known and looks_transposed(len(coders.raters), coders.n_items):
        recorder.notice(MaybeTransposed(count=len(coders.raters), total=coders.n_items))
    if not scheme.numeric and (apart := _coders_apart(coders)):
        recorder.notice(NoSharedLabel(coders=apart))
    shared = (coders.per_item() > 0)[gold.item]
    if named and len(own := np.setdiff1d(gold.label[shared], coders.label)):
        recorder.notice(GoldOnlyLabel(labels=[scheme.labels[code] for code in own]))
    if len(gold) and not np.isin(gold.item, ratings.by(lambda r: r.role != "gold").item).any():
        recorder.notice(UnmatchedGold(count=len(gold)))


def _coders_apart(coders: CodedRatings) -> list[str]:
    """Those who used several labels, and none that anyone else used."""
    width = len(coders.scheme) + 1
    rater, label = np.divmod(
        distinct(coders.rater.astype(np.int64) * width + coders.label)[0], width
    )
    shares_one = np.bincount(rater, np.bincount(label)[label] > 1) > 0
    telling = (np.bincount(rater) > 1) & (np.bincount(coders.rater) >= TELLING_RATINGS)
    apart = np.flatnonzero(telling & ~shares_one & (len(coders.raters) > 1))
    return [coders.raters[code].name for code in apart]
