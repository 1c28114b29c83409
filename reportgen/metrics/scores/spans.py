"""Which spans of two raters match, exactly or in part, and what those spans make of each token."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from scipy import sparse

from reportgen.metrics.agreement.kappa import CohenKappa, MeanKappa
from reportgen.metrics.core.families import SPANS
from reportgen.metrics.core.matches import Criterion, MatchScore, match_scores
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.sums import runs, scatter
from reportgen.metrics.core.tables import names
from reportgen.metrics.scores.attachment import Matches
from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.scheme import SET_JOINER, Scheme, spelt_together
from reportgen.model.spans import Marking, Ranges, Spans

NO_SPAN = "(no span)"
_EXACT = Criterion("exact", "spans", "they have the same start, end and label")
_OVERLAP = Criterion(
    "overlap", "spans", "they overlap and have the same label, and no span is used twice"
)


SPAN_F1, SPAN_PRECISION, SPAN_RECALL = match_scores("span_{}", "Span", SPANS, _EXACT)
OVERLAP_F1, OVERLAP_PRECISION, OVERLAP_RECALL = match_scores(
    "span_{}_overlap", "Overlap", SPANS, _OVERLAP, "second"
)


class Outcome(IntEnum):
    """How a span fares with the other rater. Each is tried on the spans that are still left.

    The last two are for a span that only the first, or only the second, has.
    """

    EXACT = 0
    BOUNDARY = 1
    LABEL = 2
    BOTH = 3
    FIRST = 4
    SECOND = 5


class Pairing(NamedTuple):
    """Each span of two raters once: its `Outcome`, and its position with either, or `MISSING`."""

    outcome: Ints
    first: Ints
    second: Ints


def along(ranges: Ranges, lengths: Ints) -> tuple[Ints, Ints]:
    """Starts and ends on one line, along which the documents lie end to end."""
    before = (np.cumsum(lengths) - lengths)[ranges.document]
    return before + ranges.start, before + ranges.end


def overlapping(first: tuple[Ints, Ints], second: tuple[Ints, Ints]) -> Matches:
    """All pairs of ranges, sorted by start, of which one starts inside the other."""
    i, j = runs(np.searchsorted(second[0], first[0]), np.searchsorted(second[0], first[1]))
    later = np.searchsorted(first[0], second[0], side="right")
    other_j, other_i = runs(later, np.searchsorted(first[0], second[1]))
    return np.append(i, other_i), np.append(j, other_j)


class Overlaps:
    """The pairs of overlapping spans of two raters."""

    def __init__(self, first: Marking, second: Marking, lengths: Ints) -> None:
        self.sizes = len(first), len(second)
        self.i, self.j = i, j = overlapping(along(first, lengths), along(second, lengths))
        self.same_label = first.label[i] == second.label[j]
        self.same_range = (first.start[i] == second.start[j]) & (first.end[i] == second.end[j])

    def matches(self) -> dict[str, Matches]:
        return {
            _EXACT.name: self._one_to_one(self.same_label & self.same_range),
            _OVERLAP.name: self._one_to_one(self.same_label),
        }

    def pairing(self) -> Pairing:
        first, second = (np.ones(size, dtype=bool) for size in self.sizes)
        found = []
        for outcome, fitting in (
            (Outcome.EXACT, self.same_label & self.same_range),
            (Outcome.BOUNDARY, self.same_label),
            (Outcome.LABEL, self.same_range),
            (Outcome.BOTH, ~self.same_label),
        ):
            i, j = self._one_to_one(fitting & first[self.i] & second[self.j])
            first[i] = second[j] = False
            found.append(np.broadcast_arrays(outcome, i, j))
        found.append(np.broadcast_arrays(Outcome.FIRST, np.flatnonzero(first), MISSING))
        found.append(np.broadcast_arrays(Outcome.SECOND, MISSING, np.flatnonzero(second)))
        return Pairing(*np.hstack(found))

    def _one_to_one(self, allowed: Flags) -> Matches:
        """As many pairs as possible, which taking them in order would not give."""
        if not allowed.any():
            return self.i[:0], self.j[:0]
        graph = scatter(self.i[allowed], self.j[allowed], self.sizes)
        partner = sparse.csgraph.maximum_bipartite_matching(graph, perm_type="column")
        return np.flatnonzero(partner >= 0), partner[partner >= 0]


def tokens_of(marking: Marking, spans: Spans) -> tuple[Ints, Ints]:
    """The first token that each span touches, and the one after its last."""
    starts, ends = along(spans.tokens, spans.lengths)
    start, end = along(marking, spans.lengths)
    return np.searchsorted(ends, start, side="right"), np.searchsorted(starts, end)


def token_labels(markings: Sequence[Marking], spans: Spans) -> tuple[list[Ints], Scheme]:
    """Each rater's code for every token. A token inside several spans has all their labels."""
    width = len(spans.scheme) + 1
    single = np.array(
        [spelt_together([one]) for one in names(spans.scheme, np.arange(width))], object
    )
    codes, columns = {NO_SPAN: 0}, []
    for marking in markings:
        span, token = runs(*tokens_of(marking, spans))
        token, label = np.divmod(np.unique(token * width + marking.label[span]), width)
        marked, first = np.unique(token, return_index=True)
        joined = np.add.reduceat(single[label] + SET_JOINER, first) if len(first) else ()
        column = np.where(np.isin(spans.tokens.document, marking.documents), 0, MISSING)
        column[marked] = [
            codes.setdefault(name.removesuffix(SET_JOINER), len(codes)) for name in joined
        ]
        columns.append(column)
    return columns, Scheme(tuple(codes))


def token_kappa(pairs: Sequence[tuple[int, int]]) -> RatingMetric:
    kappa = CohenKappa() if len(pairs) == 1 else MeanKappa(pairs)
    kappa.kind = replace(CohenKappa().kind, title="Token-level κ", family=SPANS, peers={})
    kappa.needs = MatchScore.needs
    return kappa
