"""Observed agreement: overall, with weights, and for one label."""

from __future__ import annotations

import numpy as np

from reportgen.metrics.core.distances import Credit, Weights, span
from reportgen.metrics.core.families import OBSERVED
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, alike, distinct, ratio, tally
from reportgen.metrics.core.tables import contingency_step, ratings_step
from reportgen.metrics.intervals.bounds import Bounds
from reportgen.metrics.intervals.proportions import wilson
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Kind
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, Table, summed


def item_agreement(data: Patterns, weighting: Credit = None) -> Floats:
    """For each pattern, the mean credit of its pairs of ratings."""
    credit = Weights(data.scheme, weighting).between(data.pairs.first, data.pairs.second)
    return data.pair_totals(credit) / (data.sizes * (data.sizes - 1))


def layout_step(data: Patterns) -> Instruction:
    return contingency_step(data) if len(data.raters) == 2 else ratings_step(data)


def observed_step(data: Patterns) -> Instruction:
    if len(data.raters) == 2:
        same = data.crosstab().diagonal()[np.flatnonzero(data.margins())]
        return Instruction(
            "Observed agreement",
            "Add up the items on which the two agree, label by label, and divide by all items.",
            "p_o = sum(n_cc, c) / n",
            n_cc=same,
        )
    pairs = data.sizes * (data.sizes - 1) // 2
    agreeing = np.rint(item_agreement(data) * pairs).astype(int)
    base = pairs.max() + 1
    kinds, kind = distinct(pairs * base + agreeing)
    items = tally(kind, data.count)[::-1]
    pairs, agreeing = np.divmod(kinds[::-1], base)
    return Instruction(
        "Observed agreement",
        "Within each item, compare every rating with every other and take the share of those "
        "pairs that agree; then average the shares over the items.",
        Column("Pairs in the item", pairs, "t"),
        Column("Pairs that agree", agreeing, "a"),
        summed("Such items", items, "f"),
        "p_o = sum(f * (a / t), i) / n",
    )


class Gaps:
    """The pairs of labels on a short ordered scale, gathered by how far apart they are."""

    def __init__(self, data: Patterns, weighting: Credit) -> None:
        self.data, self.span = data, span(data.scheme)
        self.power = 1 if weighting == "linear" else 2
        # An invalid reply is as far from every label as the ends are from each other.
        values = np.append(data.scheme.values, np.nan)
        apart = np.nan_to_num(np.abs(values[:, None] - values), nan=self.span)
        self.sizes, self.gap = alike(apart.ravel())
        self.weights = 1 - (self.sizes / self.span) ** self.power

    def gather(self, cells: Floats) -> Floats:
        """The total, for each gap, of a matrix with a row and a column per code."""
        return tally(self.gap, cells.ravel())

    def table(self, column: Column) -> Table:
        apart = "Distance" if self.data.scheme.numeric else "Levels apart"
        return Table.of(
            Column(apart, self.sizes, "d"), Column("Weight", self.weights, "w_d"), column
        )

    def observed_step(self) -> Instruction:
        row, first, second, times = self.data.pairs
        sizes, width = self.data.sizes[row], len(self.data.scheme) + 1
        amount = self.data.count[row] * times / (sizes * (sizes - 1))
        items = tally(self.gap[first * width + second], amount, len(self.sizes))
        formula = "w_d = 1 - d / R" if self.power == 1 else "w_d = 1 - (d / R) ** 2"
        shared = " (an item’s pairs of ratings share it equally)" * (len(self.data.raters) > 2)
        seen = items > 0
        return Instruction(
            "Observed agreement, with credit for near misses",
            f"Sort the items by how far apart their labels are{shared}, and weigh each by a "
            f"credit that falls from 1 for equal labels to 0 at the scale’s full range, "
            f"R = {self.span:g}.",
            self.table(summed("Items", items, "n_d")),
            formula,
            "p_o = sum(w_d * n_d, d) / n",
            d=self.sizes[min(1, len(self.sizes) - 1)],
            R=self.span,
            w_d=self.weights[seen],
            n_d=items[seen],
        )


class PercentAgreement(RatingMetric):
    """The mean, over items, of the share of their pairs of ratings that agree."""

    kind = Kind(
        "percent_agreement",
        "Observed agreement",
        OBSERVED,
        written="share",
        compares=("coders", "pair"),
        roles=("brief for coders", "main", "observed"),
        peers={"two coders": "metrics.accuracy_score(a, b)", "no gaps": "task.avg_Ao()"},
    )

    def statistic(self, data: Patterns) -> Statistic:
        return Statistic.mean(item_agreement(data))

    def for_independent_items(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        if data.sizes.max() > 2:
            return super().for_independent_items(data, settings)
        agreed = float(data.count @ item_agreement(data))
        return wilson(agreed, data.n, settings.confidence)

    def steps(self, data: Patterns) -> Instructions:
        yield layout_step(data)
        yield observed_step(data)


class SpecificAgreement(RatingMetric):
    """How often another coder gives a label when one does. Takes `Patterns.binary`."""

    kind = Kind(
        "specific_agreement",
        "Agreement on a label",
        OBSERVED,
        "cicchetti1990",
        compares=("coders by label",),
        roles=("observed",),
        peers={"two coders": "metrics.f1_score(a == label, b == label)"},
    )
    fails = "no coder used this label on an item that another coder rated"

    def _pairs(self, data: Patterns) -> tuple[Floats, Floats]:
        """For each pattern, its pairs in which both ratings give the label, and just one does."""
        given = data.by_pattern(data.label == 0)
        return given * (given - 1) / 2, given * (data.sizes - given)

    def statistic(self, data: Patterns) -> Statistic:
        return Statistic.of(lambda both, one: ratio(2 * both, 2 * both + one), *self._pairs(data))

    def steps(self, data: Patterns) -> Instructions:
        both, one = (data.count @ pairs for pairs in self._pairs(data))
        yield Instruction(
            "Count the pairs that involve the label",
            f"Of the pairs of ratings of one item, a = {both:,.0f} have “{data.scheme.labels[0]}” "
            f"on both sides and b = {one:,.0f} on one side only; pairs without it say nothing "
            "about this label.",
            "p_s = 2 * a / (2 * a + b)",
            a=both,
            b=one,
        )
