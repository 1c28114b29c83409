"""Krippendorff's α for unitizing: agreement on where spans lie, corrected for chance."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from reportgen.metrics.core.families import UNITIZING
from reportgen.metrics.core.metric import Metric
from reportgen.metrics.core.sample import Sample
from reportgen.metrics.core.sums import Matrix, Statistic, ratio, spread, tally
from reportgen.metrics.scores.spans import along, overlapping
from reportgen.model.arrays import Floats, Ints
from reportgen.model.bands import KRIPPENDORFF
from reportgen.model.estimate import Kind
from reportgen.model.spans import Ranges
from reportgen.model.step import Instruction, Instructions, results, solve
from reportgen.model.table import Column, summed


class LabelSpans(NamedTuple):
    """One label's spans and gaps, by all coders, with a line per document.

    `shifted` and `alone` are the costs of spans that overlap another coder's and that do not.
    There is a column for each of the `sizes` that spans have: how many `spans` are that long, and
    the number and total length of the gaps that would take this size but not the next.
    """

    name: str
    sizes: Floats
    shifted: Floats
    alone: Floats
    spans: Matrix
    gaps: Matrix
    gap_lengths: Matrix

    @classmethod
    def of(cls, name: str, coders: Sequence[Ranges], lengths: Ints) -> LabelSpans:
        coders, documents = [_merged(ranges, lengths) for ranges in coders], len(lengths)
        shifted, alone = np.zeros(documents), np.zeros(documents)
        for one, other in combinations(coders, 2):
            i, j = overlapping(along(one, lengths), along(other, lengths))
            cost = (one.start[i] - other.start[j]) ** 2 + (one.end[i] - other.end[j]) ** 2
            shifted += tally(one.document[i], cost, documents)
            for ranges, met in ((one, i), (other, j)):
                unmet = np.bincount(met, minlength=len(ranges)) == 0
                alone += tally(ranges.document, unmet * (ranges.end - ranges.start) ** 2, documents)
        sizes, size = np.unique(
            np.concatenate([ranges.end - ranges.start for ranges in coders]), return_inverse=True
        )
        within, gap = np.concatenate([_gaps(ranges, lengths) for ranges in coders], axis=1)
        fits = np.searchsorted(sizes, gap, side="right") - 1
        within, gap, fits = within[fits >= 0], gap[fits >= 0], fits[fits >= 0]
        shape = documents, len(sizes)
        spans = spread(np.concatenate([ranges.document for ranges in coders]), size, shape)
        gaps = spread(within, fits, shape), spread(within, fits, shape, gap)
        return cls(name, sizes.astype(float), shifted, alone, spans, *gaps)

    def places(self, gaps: Floats, gap_lengths: Floats) -> Floats:
        """For each size, the places in all gaps at which a span of that size would fit."""
        number, length = (np.cumsum(sums[..., ::-1], -1)[..., ::-1] for sums in (gaps, gap_lengths))
        return length - (self.sizes - 1) * number

    def weights(self, spans: Floats, places: Floats) -> Floats:
        size, others = self.sizes, spans.sum(axis=-1, keepdims=True) - 1
        return others * (2 * size**3 - 3 * size**2 + size) / 3 + size**2 * places


def _merged(ranges: Ranges, lengths: Ints) -> Ranges:
    """Ranges in order of start, with those that overlap made one."""
    if not len(ranges):
        return ranges
    start, end = along(ranges, lengths)
    first = np.flatnonzero(np.append(True, start[1:] >= np.maximum.accumulate(end)[:-1]))
    return Ranges(
        ranges.document[first], ranges.start[first], np.maximum.reduceat(ranges.end, first)
    )


def _gaps(ranges: Ranges, lengths: Ints) -> Ints:
    """The document and the length of each stretch between spans and the documents' edges."""
    start, end = along(ranges, lengths)
    edges = np.cumsum(lengths)
    opens, closes = np.sort(np.append(edges - lengths, end)), np.sort(np.append(start, edges))
    within = np.sort(np.append(np.arange(len(lengths)), ranges.document))
    return np.stack([within, closes - opens])


@dataclass(frozen=True, eq=False)
class Continuum(Sample):
    """A line per document. `lengths` count the `unit`, which is the character or the token."""

    lengths: Floats
    coders: int
    labels: tuple[LabelSpans, ...]
    unit: str


class UnitizingAlpha(Metric[Continuum]):
    """1 − D_o / D_e over the spans of one label, or of all."""

    kind = Kind(
        "unitizing_alpha",
        "Unitizing α",
        UNITIZING,
        "krippendorff2004",
        (KRIPPENDORFF,),
        (-np.inf, 1.0),
        usual_floor=-1.0,
        roles=("second",),
    )
    needs = "no text was annotated by all the raters"
    fails = "there is no span, or no room for spans to differ, so the formula gives 0/0"

    def statistic(self, data: Continuum) -> Statistic:
        def formula(length: Floats, *totals: Floats) -> Floats:
            each = [
                _disagreements(units, data.coders, length, *totals[4 * n : 4 * n + 4])
                for n, units in enumerate(data.labels)
            ]
            observed, expected = np.sum(each, axis=0) if each else (0 * length, 0 * length)
            # Both are tiny in a long text, where `ratio` would take them for zero.
            return 1 - ratio(observed * length**2, expected * length**2)

        parts = (p for u in data.labels for p in (u.shifted + u.alone, *u[-3:]))
        return Statistic.of(formula, data.lengths, *parts)

    def steps(self, data: Continuum) -> Instructions:
        if len(data.labels) == 1:
            yield from _label_steps(data, data.labels[0])
            return
        each = [results(_label_steps(data, units)) for units in data.labels]
        observed, expected = (np.array([one[symbol] for one in each]) for symbol in ("D_o", "D_e"))
        yield Instruction(
            "Add up the labels’ disagreements",
            "Each label’s observed and expected disagreement is worked out under its own α.",
            Column("Label", [units.name for units in data.labels]),
            summed("Observed", observed, "D_o"),
            summed("Expected", expected, "D_e"),
            "alpha = 1 - sum(D_o, c) / sum(D_e, c)",
        )


def _disagreements(units: LabelSpans, m: int, length: Floats, *totals: Floats) -> tuple[Any, Any]:
    cost, spans, gaps, gap_lengths = totals
    weights = units.weights(spans, units.places(gaps, gap_lengths))
    pairs = m * length * (m * length - 1) - spans @ (units.sizes * (units.sizes - 1))
    observed = 2 * cost / (m * (m - 1) * length**2)
    return observed, 2 * (spans * weights).sum(axis=-1) / (length * pairs)


def _label_steps(data: Continuum, units: LabelSpans) -> Instructions:
    shifted, alone, spans, gaps, gap_lengths = (data.count @ part for part in units[2:])
    length = float(data.count @ data.lengths)
    yield Instruction(
        "Observed disagreement",
        f"The m = {data.coders} raters marked L = {length:,.0f} {data.unit}s. For each pair of "
        "raters, two overlapping spans cost the squared difference of their starts plus that of "
        "their ends, in all S; a span that overlaps none costs its squared length, in all A.",
        "D_o = 2 * (S + A) / (m * (m - 1) * L ** 2)",
        S=shifted,
        A=alone,
        m=data.coders,
        L=length,
    )
    places = units.places(gaps, gap_lengths)
    formula = "w_l = (N - 1) * (2 * l ** 3 - 3 * l ** 2 + l) / 3 + l ** 2 * G_l"
    yield Instruction(
        "Expected disagreement",
        f"Slide each of the N = {spans.sum():,.0f} spans past every other span, and through every "
        "place in a gap where it fits. Its weight adds up those costs; the first is worked here.",
        Column("Length", units.sizes, "l"),
        summed("Spans", spans, "n_l"),
        Column("Places in gaps", places, "G_l"),
        Column("Weight", units.weights(spans, places), "w_l"),
        solve(formula, N=spans.sum(), l=units.sizes[0], G_l=places[0]),
        "Q = sum(n_l * l * (l - 1), l)",
        "D_e = 2 * sum(n_l * w_l, l) / (L * (m * L * (m * L - 1) - Q))",
    )
    yield Instruction(
        "Compare the two",
        "α is 1 when the spans coincide, and 0 when they agree no better than if strewn at random.",
        "alpha = 1 - D_o / D_e",
    )
