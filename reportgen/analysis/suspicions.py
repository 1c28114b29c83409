"""Signs in the ratings that a file was meant otherwise than it was read."""

from __future__ import annotations

import re

import numpy as np

from reportgen.analysis.ledger import Ledger
from reportgen.metrics.core.sums import distinct
from reportgen.model.estimate import Scope
from reportgen.model.notices.suspicions import (
    GoldOnlyLabel,
    MaybeTransposed,
    NoSharedLabel,
    NumbersWithoutOrder,
    UnmatchedGold,
)
from reportgen.model.ratings import Ratings, looks_transposed

MOST_NUMBERED = 15
"""A few numbers may well be the names of categories, but hardly more than this."""
TELLING_RATINGS = 10


def check_reading(ledger: Ledger, ratings: Ratings, scope: Scope) -> None:
    scheme = ratings.scheme
    coders, gold = (ratings.in_role(role) for role in ("coder", "gold"))
    named = scheme.level == "nominal" and not scheme.declared
    numbers = all(re.fullmatch(r"-?\d+([.,]\d+)?", label) for label in scheme.labels)
    if named and numbers and len(scheme) > MOST_NUMBERED:
        ledger.notice(NumbersWithoutOrder(count=len(scheme)), scope)
    if not len(coders):
        return
    if ledger.study.coders_known and looks_transposed(len(coders.raters), coders.n_items):
        ledger.notice(MaybeTransposed(count=len(coders.raters), total=coders.n_items), scope)
    if not scheme.numeric and (apart := _coders_apart(coders)):
        ledger.notice(NoSharedLabel(coders=apart), scope)
    shared = (coders.per_item() > 0)[gold.item]
    if named and len(own := np.setdiff1d(gold.label[shared], coders.label)):
        ledger.notice(GoldOnlyLabel(labels=[scheme.labels[code] for code in own]), scope)
    if len(gold) and not np.isin(gold.item, ratings.by(lambda r: r.role != "gold").item).any():
        ledger.notice(UnmatchedGold(count=len(gold)), scope)


def _coders_apart(coders: Ratings) -> list[str]:
    """Those who used several labels, and none that anyone else used."""
    width = len(coders.scheme) + 1
    rater, label = np.divmod(
        distinct(coders.rater.astype(np.int64) * width + coders.label)[0], width
    )
    shares_one = np.bincount(rater, np.bincount(label)[label] > 1) > 0
    telling = (np.bincount(rater) > 1) & (np.bincount(coders.rater) >= TELLING_RATINGS)
    apart = np.flatnonzero(telling & ~shares_one & (len(coders.raters) > 1))
    return [coders.raters[code].name for code in apart]
