"""Kendall's coefficient of concordance, corrected for ties."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from reportgen.metrics.agreement.icc import ScaleMetric
from reportgen.metrics.core.distances import midranks
from reportgen.metrics.core.families import SCALES
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, ratio, scatter
from reportgen.metrics.core.tables import frequencies, ratings_step
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Kind
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, summed


class KendallW(ScaleMetric):
    """Ranks depend on all other items, so here the totals are the patterns' own weights."""

    kind = Kind(
        "kendall_w",
        "Kendall’s W",
        SCALES,
        "kendall1939",
        compares=("coders",),
        requires=("named coders",),
        peers={"ranks": "stats.friedmanchisquare(*full.to_numpy()).statistic / (k * (n - 1))"},
    )
    fails = "no coder ranked any item above another"

    def statistic(self, data: Patterns) -> Statistic:
        k = len(data.raters)

        def formula(weights: Floats) -> Floats:
            n = weights.sum(axis=1)
            totals, ties = _rank_totals(data, weights)
            spread = (weights * (totals - k * (n[:, None] + 1) / 2) ** 2).sum(axis=1)
            return ratio(12 * spread, k**2 * (n**3 - n) - k * ties.sum(axis=1))

        return Statistic.of(formula, sparse.eye_array(len(data)))

    def steps(self, data: Patterns) -> Instructions:
        yield ratings_step(data)
        n, k = data.n, len(data.raters)
        totals, ties = (part[0] for part in _rank_totals(data, data.count[None, :]))
        yield Instruction(
            "Rank the items, coder by coder",
            f"Rank the n = {n:,} items by each of the k = {k} coders’ ratings, giving tied items "
            "their mean rank; coders who agree spread the items’ rank sums far apart.",
            frequencies(data, Column("Sum of an item’s ranks", totals, "R"), "f_R"),
            "M = k * (n + 1) / 2",
            "S = sum(f_R * (R - M) ** 2, R)",
            k=k,
        )
        yield Instruction(
            "Allow for ties",
            "Each set of t items that one coder rated alike adds t³ − t, as ties narrow the "
            "spread that is possible.",
            Column("Coder", data.raters),
            summed("Sum of t³ − t", ties, "T_j"),
            "T = sum(T_j, j)",
        )
        yield Instruction(
            "Compare with the greatest possible spread",
            "W is 1 when all coders order the items alike, and 0 when their orders cancel out.",
            "W = 12 * S / (k ** 2 * (n ** 3 - n) - k * T)",
        )


def _rank_totals(data: Patterns, weights: Floats) -> tuple[Floats, Floats]:
    """For each line of weights: every pattern's sum of ranks, and every coder's Σ (t³ − t)."""
    totals, ties = np.zeros_like(weights), []
    for values in data.scheme.values[data.table].T:
        levels, level = np.unique(values, return_inverse=True)
        counts = weights @ scatter(np.arange(len(data)), level, (len(data), len(levels)))
        totals += midranks(counts)[:, level] + 0.5
        ties.append((counts**3 - counts).sum(axis=1))
    return totals, np.stack(ties, axis=1)
