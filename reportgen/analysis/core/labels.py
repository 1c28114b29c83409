"""Which single labels get results of their own, and how often each rater gave them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.core.matrix import Axis
from reportgen.metrics.core.sums import tally
from reportgen.model.arrays import Floats, Ints
from reportgen.model.ratings import CodedRatings
from reportgen.model.scheme import Scheme

MOST_LABELS_SCORED = 60
MOST_NUMBERS_SCORED = 20


def choice_counts(scheme: Scheme, code_counts: Floats | Ints) -> Floats:
    """From how often each code occurs to how often each single label does."""
    if scheme.level != "set":
        return code_counts[: len(scheme)].astype(float)
    return np.array([code_counts @ scheme.holds(c) for c in range(len(scheme.elements))], float)


def scored_choices(scheme: Scheme, code_counts: Floats) -> list[int]:
    """The commonest labels, in the scheme's order; none on a scale of measurements."""
    if scheme.means or (scheme.ordered and len(scheme) > MOST_NUMBERS_SCORED):
        return []
    counts = choice_counts(scheme, code_counts)
    common = np.sort(np.argsort(-counts, kind="stable")[:MOST_LABELS_SCORED])
    return [int(choice) for choice in common if counts[choice] or scheme.declared]


@dataclass(frozen=True, eq=False)
class LabelShares:
    """`counts` has a line per rater and a column per label; `totals` counts each one's ratings."""

    raters: tuple[str, ...]
    labels: tuple[str, ...]
    counts: Floats
    totals: Floats

    @classmethod
    def of(cls, ratings: dict[str, CodedRatings], axis: Axis) -> LabelShares:
        scheme = next(iter(ratings.values())).scheme
        by_code = [np.bincount(own.label, minlength=len(scheme) + 1) for own in ratings.values()]
        if scheme.level == "set":
            counts = np.array([[*choice_counts(scheme, own), own[-1]] for own in by_code])
            labels = (*scheme.elements, axis.names[-1])
        else:
            place = axis.place(scheme)
            counts, labels = (
                np.array([tally(place, own, len(axis.names)) for own in by_code]),
                axis.names,
            )
        shown = np.flatnonzero(counts.sum(axis=0))[:MOST_LABELS_SCORED]
        totals = np.array([len(own) for own in ratings.values()], dtype=float)
        return cls(tuple(ratings), tuple(labels[c] for c in shown), counts[:, shown], totals)
