"""Which single labels get results of their own, and how often each rater gave them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reportgen.analysis.core.matrix import Axis, commonest
from reportgen.metrics.core.sums import tally
from reportgen.model.arrays import Floats, Ints
from reportgen.model.ratings import CodedRatings
from reportgen.model.scheme import Scheme

MOST_LABELS_SCORED = 60
MOST_NUMBERS_SCORED = 20


def choice_counts(scheme: Scheme, code_counts: Floats | Ints) -> Floats:
    """From how often each code occurs to how often each single label does."""
    valid = code_counts[: len(scheme)].astype(float)
    if scheme.level != "set":
        return valid
    return np.array([valid @ scheme.holds(choice)[:-1] for choice in range(len(scheme.elements))])


class ScoredLabel(NamedTuple):
    """A single label: its place among the scheme's choices, and how many `times` it was given."""

    choice: int
    name: str
    times: int


def scored_labels(
    scheme: Scheme, code_counts: Floats | Ints, most: int = MOST_LABELS_SCORED
) -> list[ScoredLabel]:
    """The commonest labels, in the scheme's order; none on a scale of measurements."""
    if scheme.means or (scheme.ordered and len(scheme) > MOST_NUMBERS_SCORED):
        return []
    counts = choice_counts(scheme, code_counts)
    chosen = (c for c in commonest(counts, most).tolist() if counts[c] or scheme.declared)
    return [ScoredLabel(c, scheme.choices[c], round(counts[c])) for c in chosen]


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
        by_code = [given.code_counts() for given in ratings.values()]
        if scheme.level == "set":
            labels = (*scheme.elements, axis.names[-1])
            counts = np.array([[*choice_counts(scheme, row), row[-1]] for row in by_code])
        else:
            place, labels = axis.place(scheme), axis.names
            counts = np.array([tally(place, row, len(labels)) for row in by_code])
        shown = np.flatnonzero(counts.sum(axis=0))[:MOST_LABELS_SCORED]
        totals = np.sum(by_code, axis=1, dtype=float)
        return cls(tuple(ratings), tuple(labels[c] for c in shown), counts[:, shown], totals)
