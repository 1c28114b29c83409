"""Task and data: how often each rater gave each label."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.core.labels import MOST_LABELS_SCORED, choice_counts
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.gold.standard import Route
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.core.sums import tally
from reportgen.model.arrays import Floats
from reportgen.model.ratings import CodedRatings


@dataclass(frozen=True, eq=False)
class LabelShares:
    """`counts` has a line per rater and a column per label; `totals` counts each one's ratings."""

    raters: tuple[str, ...]
    labels: tuple[str, ...]
    counts: Floats
    totals: Floats


def label_shares(found: LayerResults, recorder: Recorder) -> LabelShares | tuple[()]:
    """Every layer has data to describe, so one without shares finds nothing rather than None."""
    if not found.layer.details_labels:
        return ()
    ratings, scheme, axis = _by_rater(found), found.variable.scheme, found.axis
    by_code = [given.code_counts() for given in ratings.values()]
    if scheme.level == "set":
        labels = (*scheme.elements, axis.names[-1])
        counts = np.array([[*choice_counts(scheme, row), row[-1]] for row in by_code])
    else:
        place, labels = axis.place(scheme), axis.names
        counts = np.array([tally(place, row, len(labels)) for row in by_code])
    shown = np.flatnonzero(counts.sum(axis=0))[:MOST_LABELS_SCORED]
    totals = np.sum(by_code, axis=1, dtype=float)
    return LabelShares(tuple(ratings), tuple(labels[c] for c in shown), counts[:, shown], totals)


def _by_rater(found: LayerResults) -> dict[str, CodedRatings]:
    study, coders = found.layer.study, found.gold.coders
    if len(coders.raters) > MOST_CODERS_PAIRED or not study.coders_known:
        shown = {"All coders": coders}
    else:
        shown = {one.name: coders.where(coders.rater == n) for n, one in enumerate(coders.raters)}
    if found.gold.given or study.models:
        shown["Gold"] = found.gold.ratings
    for name in (model.name for model in study.models):
        replies = found.variable.ratings.of_model(name)
        if study.settings.random_sample:
            replies = replies.where(found.gold.routes[replies.item] != Route.UNRATED)
        shown[name + " (model)" * (name in shown)] = replies
    return {name: given for name, given in shown.items() if len(given)} or {"All coders": coders}
