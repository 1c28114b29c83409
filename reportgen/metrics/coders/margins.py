"""Two coders' shares of the labels: whether they differ, and the most agreement that they allow."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy import special

from reportgen.metrics.agreement.chance import has_categories
from reportgen.metrics.agreement.kappa import CohenKappa
from reportgen.metrics.core.families import CODERS
from reportgen.metrics.core.metric import Calculation, RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, dense, ratio, scatter, shares
from reportgen.metrics.core.tables import contingency_step, names, summed
from reportgen.metrics.intervals.bounds import Bounds
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Kind
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Step, solve
from reportgen.model.table import Column, Table

MOST_LABELS = 500


def _is_a_pair(data: Patterns) -> bool:
    return len(data.raters) == 2 and has_categories(data) and len(data.scheme) <= MOST_LABELS


class KappaMax(RatingMetric):
    """Cohen's κ if two coders agreed wherever their own totals leave room."""

    kind = Kind("kappa_max", "Greatest possible κ", CODERS, "cohen1960")
    needs, fails = CohenKappa.needs, CohenKappa.fails

    def applies(self, data: Patterns) -> bool:
        return _is_a_pair(data)

    def statistic(self, data: Patterns) -> Statistic:
        def formula(usage: Floats) -> Floats:
            first, second = shares(usage.reshape(len(usage), 2, -1)).transpose(1, 0, 2)
            expected = (first * second).sum(axis=-1)
            return ratio(np.minimum(first, second).sum(axis=-1) - expected, 1 - expected)

        return Statistic.of(formula, data.labels_by_rater())

    def bounds(self, data: Patterns, settings: IntervalSettings) -> Bounds | None:
        bounds = super().bounds(data, settings)
        if bounds and not StuartMaxwell().value(data) < 1 - settings.confidence:
            why = "Luck only ever lowers this value, and equal shares fit these data."
            return bounds.then("Reach up to 1", why, "L", "1")
        return bounds

    def steps(self, data: Patterns) -> Iterator[Step]:
        counts = data.rater_counts()
        used = np.flatnonzero(counts.sum(axis=0))
        first, second = counts[:, used]
        most = solve("p_max = sum(m_c, c) / n", m_c=np.minimum(first, second), n=data.n)
        yield Step(
            "The most that they could agree",
            "Two coders can agree on a label at most as often as the one who gave it less.",
            (most,),
            Table.of(
                Column("Label", names(data.scheme, used)),
                summed(data.raters[0], first, "a_c"),
                summed(data.raters[1], second, "b_c"),
                summed("The smaller", np.minimum(first, second), "m_c"),
            ),
        )
        expected = solve("p_e = sum(a_c * b_c, c) / n ** 2", a_c=first, b_c=second, n=data.n)
        yield Step(
            "Correct for chance",
            "This is κ’s formula, with that ceiling in the place of the observed agreement.",
            (expected, solve("kappa_max = (p_max - p_e) / (1 - p_e)", p_max=most, p_e=expected)),
        )


class StuartMaxwell(Calculation[Patterns]):
    """Tests whether two coders' shares differ. With two labels it is McNemar's χ²."""

    kind = Kind(
        "stuart_maxwell_p",
        "Stuart–Maxwell p-value",
        CODERS,
        "stuart1955",
        written="p-value",
        roles=("no interval",),
    )
    needs = CohenKappa.needs

    def applies(self, data: Patterns) -> bool:
        return _is_a_pair(data)

    def _solved(self, data: Patterns) -> tuple[Floats, Floats, int]:
        """The differences d between the totals, x with V x = d, and the rank of V."""
        shape = (len(data), len(data.scheme))
        moves = scatter(data.row, data.label, shape, 1 - 2 * data.rater)
        if data.groups is None or data.groups.shape[0] == 1:
            variance = dense(moves.T @ moves.multiply(data.count[:, None]))
        else:
            variance = dense((data.groups @ moves).T @ (data.groups @ moves))
        difference = data.count @ moves
        solution, _, rank, _ = np.linalg.lstsq(variance, difference, rcond=1e-10)
        return difference, solution, int(rank)

    def value(self, data: Patterns) -> float:
        difference, solution, rank = self._solved(data)
        return float(special.chdtrc(rank, max(0.0, difference @ solution))) if rank else 1.0

    def steps(self, data: Patterns) -> Iterator[Step]:
        difference, solution, rank = self._solved(data)
        used = np.flatnonzero(data.rater_counts().sum(axis=0))
        unit = "item" if data.groups is None or data.groups.shape[0] == 1 else "group"
        yield contingency_step(data)
        yield Step(
            "Weigh the differences between the totals",
            f"Each label’s d is the total from {data.raters[0]} minus that from {data.raters[1]}. "
            f"The weights x solve V x = d, where V adds up the products of those differences "
            f"{unit} by {unit}; Q is the χ² statistic.",
            (solve("Q = sum(d_c * x_c, c)", d_c=difference[used], x_c=solution[used].round(12)),),
            Table.of(
                Column("Label", names(data.scheme, used)),
                Column("Difference", difference[used], "d_c"),
                Column("Weight", solution[used].round(12), "x_c"),
            ),
        )
        yield Step(
            "Look Q up",
            "If the two used the labels equally often, this is the chance of so large a Q, from "
            f"the χ² distribution with {rank} degree{'s' * (rank != 1)} of freedom.",
            (solve("p = P", P=self.value(data)),),
        )
