"""Which single labels get results of their own."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from reportgen.analysis.core.matrix import commonest
from reportgen.model.arrays import Floats, Ints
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
