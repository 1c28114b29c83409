"""The correlations that use only the order of two raters' values.

A rank depends on all other items, so the totals are the patterns' own weights. In a large sample
each pattern's influence stands in for that.
"""

from __future__ import annotations

import numpy as np

from reportgen.metrics.core.distances import midranks
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, distinct, ratio, spread, tally
from reportgen.metrics.scales.moments import (
    Moments,
    PairMetric,
    moment_steps,
    pair_kind,
    paired_values,
)
from reportgen.model.arrays import Floats, Ints
from reportgen.model.step import Instruction, Instructions, solve
from reportgen.model.table import Column, summed

MOST_ROWS_REWEIGHTED = 300


def _levels(data: Patterns) -> tuple[Ints, Ints, Floats]:
    """The place of each pattern's two values among that rater's, and 1 where both are valid."""
    *values, valid = paired_values(data)
    x, y = (np.unique(each, return_inverse=True)[1] for each in values)
    return x, y, valid.astype(float)


def _below(level: Ints, amounts: Floats) -> Floats:
    """For each row, the amounts of all rows at a lower level, and half of those at its own."""
    return midranks(tally(level, amounts))[level]


class SpearmanRho(PairMetric):
    """Pearson's r of the ranks, which are averaged over ties."""

    kind = pair_kind(
        "spearman_rho",
        "Spearman’s ρ",
        "spearman1904",
        "stats.spearmanr(x, y).statistic",
        roles=("valid replies", "brief for numbers"),
    )

    def statistic(self, data: Patterns) -> Statistic:
        x, y, valid = _levels(data)
        if len(data) > MOST_ROWS_REWEIGHTED:
            return _linear_rho(x, y, valid, data.count * valid)
        rows = np.arange(len(data))
        at_level = [spread(rows, level, (len(data), level.max() + 1)) for level in (x, y)]

        def formula(weights: Floats) -> Floats:
            u, v = midranks(weights @ at_level[0])[:, x], midranks(weights @ at_level[1])[:, y]
            sums = ((weights * term).sum(axis=1) for term in (1, u, v, u * u, v * v, u * v))
            return Moments.of(*sums).correlation

        return Statistic.of(formula, np.diag(valid))

    def steps(self, data: Patterns) -> Instructions:
        x, y = (_below(level, data.count) + 0.5 for level in _levels(data)[:2])
        yield Instruction(
            "Rank the items",
            f"Line up the {data.n:,} items by each one’s values, from 1 for the lowest; items with "
            "the same value share the mean of their ranks.",
            *map(Column, data.raters, paired_values(data)),
            Column(f"Rank by {data.raters[0]}", x),
            Column(f"Rank by {data.raters[1]}", y),
            summed("Items", data.count),
        )
        yield from moment_steps(data, x, y, "rank")
        yield Instruction(
            "Correlate the ranks",
            "ρ is 1 if the two put the items in the same order, whatever values they give them.",
            "rho = C / sqrt(V_x * V_y)",
        )


def _linear_rho(x: Ints, y: Ints, valid: Floats, count: Floats) -> Statistic:
    with np.errstate(all="ignore"):
        share = count / count.sum()
        u, v = _below(x, share) - 0.5, _below(y, share) - 0.5
        spread_u, spread_v = (np.sqrt(share @ ranks**2) for ranks in (u, v))
        a, b = ratio(u, spread_u), ratio(v, spread_v)
        rho = float(share @ (a * b))
        # An item also moves the ranks of all others: those above it, up.
        moved = a * b - rho * (a**2 + b**2) / 2
        moved -= _below(x, share * (b - rho * a)) / spread_u
        moved -= _below(y, share * (a - rho * b)) / spread_v
    return Statistic.linear(rho, valid * (moved - share @ moved))


def _concordance(x: Ints, y: Ints, count: Floats) -> Floats:
    """For each row, the items that both raters put on the same side of it, less the opposite.

    Two rows are compared at the highest binary digit in which their y differs.
    """
    x, y = (x, y) if x.max(initial=0) >= y.max(initial=0) else (y, x)
    found, width = np.zeros(len(x)), int(x.max(initial=0)) + 1
    for digit in range(int(y.max(initial=0)).bit_length()):
        block, upper = y >> digit + 1, (y >> digit & 1).astype(bool)
        cell = distinct(block * width + x)[1]
        for side, sign in ((upper, 1), (~upper, -1)):
            others = count * ~side
            found += side * sign * 2 * (_below(cell, others) - _below(block, others))
    return found


class KendallTauB(PairMetric):
    """How many more pairs of items the two order alike than oppositely, allowing for ties."""

    kind = pair_kind(
        "kendall_tau_b", "Kendall’s τ-b", "kendall1945", "stats.kendalltau(x, y).statistic"
    )

    def statistic(self, data: Patterns) -> Statistic:
        x, y, valid = _levels(data)
        if len(data) > MOST_ROWS_REWEIGHTED:
            return _linear_tau(x, y, valid, data.count * valid)
        order_x, order_y = (np.sign(level[:, None] - level).astype(float) for level in (x, y))
        pairs = order_x * order_y, order_x**2, order_y**2

        def formula(weights: Floats) -> Floats:
            lead, first, second = ((weights @ kind * weights).sum(axis=1) for kind in pairs)
            return ratio(lead, np.sqrt(first * second))

        return Statistic.of(formula, np.diag(valid))

    def steps(self, data: Patterns) -> Instructions:
        (x, y, _), count = _levels(data), data.count
        every = solve("N = n * (n - 1) / 2", n=data.n)
        ties = [
            solve(f"{name} = sum(t * (t - 1) / 2, t)", t=sizes[sizes > 1])
            for name, sizes in (("T_x", tally(x, count)), ("T_y", tally(y, count)))
        ]
        yield Instruction(
            "Count the pairs of items, and the ties",
            "There are N pairs in all. Each set of t items with one value makes pairs that a rater "
            "does not order: first those of {}, then those of {}.".format(*data.raters),
            every,
            *ties,
        )
        both = tally(distinct(x * len(data) + y)[1], count)
        untied = float(every) - sum(map(float, ties)) + both @ (both - 1) / 2
        lead = count @ _concordance(x, y, count) / 2
        alike, opposite = (untied + lead) / 2, (untied - lead) / 2
        yield Instruction(
            "Set the pairs in the same order against the others",
            f"The two put C = {alike:,.0f} pairs in the same order, and D = {opposite:,.0f} in "
            "opposite orders.",
            "tau_b = (C - D) / sqrt((N - T_x) * (N - T_y))",
            C=alike,
            D=opposite,
        )


def _linear_tau(x: Ints, y: Ints, valid: Floats, count: Floats) -> Statistic:
    n, lead = count.sum(), _concordance(x, y, count)
    first, second = (n - tally(level, count)[level] for level in (x, y))
    with np.errstate(all="ignore"):
        pairs = np.sqrt((count @ first) * (count @ second))
        tau = float(ratio(count @ lead, pairs))
        moved = 2 * lead / pairs - tau * (first / (count @ first) + second / (count @ second))
    return Statistic.linear(tau, valid * n * moved)
