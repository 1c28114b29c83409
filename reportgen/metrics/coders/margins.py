"""Two coders' shares of the labels: whether they differ, and the most agreement that they allow."""

from __future__ import annotations

import numpy as np
from scipy import special

from reportgen.metrics.agreement.chance import has_categories
from reportgen.metrics.agreement.kappa import CohenKappa, rater_shares
from reportgen.metrics.core.families import CODERS
from reportgen.metrics.core.metric import Calculation, RatingMetric, p_value_kind
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, dense, ratio, scatter
from reportgen.metrics.core.tables import contingency_step, label_column, labels_given
from reportgen.metrics.intervals.bounds import Bounds
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Kind
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, summed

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
            first, second = rater_shares(data, usage).swapaxes(0, 1)
            expected = (first * second).sum(axis=-1)
            return ratio(np.minimum(first, second).sum(axis=-1) - expected, 1 - expected)

        return Statistic.of(formula, data.labels_by_rater())

    def bounds(self, data: Patterns, settings: IntervalSettings) -> Bounds | None:
        bounds = super().bounds(data, settings)
        if bounds and not StuartMaxwell().value(data) < 1 - settings.confidence:
            why = "Luck only ever lowers this value, and equal shares fit these data."
            return bounds.then("Reach up to 1", why, "L", "1")
        return bounds

    def steps(self, data: Patterns) -> Instructions:
        labels, (first, second) = labels_given(data)
        yield Instruction(
            "The most that they could agree",
            "Two coders can agree on a label at most as often as the one who gave it less.",
            labels,
            summed(data.raters[0], first, "a_c"),
            summed(data.raters[1], second, "b_c"),
            summed("The smaller", np.minimum(first, second), "m_c"),
            "p_max = sum(m_c, c) / n",
        )
        yield Instruction(
            "Correct for chance",
            "This is κ’s formula, with that ceiling in the place of the observed agreement.",
            "p_e = sum(a_c * b_c, c) / n ** 2",
            "kappa_max = (p_max - p_e) / (1 - p_e)",
        )


class StuartMaxwell(Calculation[Patterns]):
    """Tests whether two coders' shares differ. With two labels it is McNemar's χ²."""

    kind = p_value_kind("stuart_maxwell_p", "Stuart–Maxwell p-value", CODERS, "stuart1955")
    needs = CohenKappa.needs

    def applies(self, data: Patterns) -> bool:
        return _is_a_pair(data)

    def _solved(self, data: Patterns) -> tuple[Floats, Floats, int]:
        """The differences d between the totals, x with V x = d, and the rank of V."""
        shape = (len(data), len(data.scheme))
        moves = scatter(data.row, data.label, shape, 1 - 2 * data.rater)
        if data.n_groups < 2:
            variance = dense(moves.T @ moves.multiply(data.count[:, None]))
        else:
            variance = dense((data.groups @ moves).T @ (data.groups @ moves))
        difference = data.count @ moves
        solution, _, rank, _ = np.linalg.lstsq(variance, difference, rcond=1e-10)
        return difference, solution, int(rank)

    def value(self, data: Patterns) -> float:
        difference, solution, rank = self._solved(data)
        return float(special.chdtrc(rank, max(0.0, difference @ solution))) if rank else 1.0

    def steps(self, data: Patterns) -> Instructions:
        difference, solution, rank = self._solved(data)
        used = np.flatnonzero(data.margins())
        unit = "item" if data.n_groups < 2 else "group"
        yield contingency_step(data)
        yield Instruction(
            "Weigh the differences between the totals",
            f"Each label’s d is the total from {data.raters[0]} minus that from {data.raters[1]}. "
            f"The weights x solve V x = d, where V adds up the products of those differences "
            f"{unit} by {unit}; Q is the χ² statistic.",
            label_column(data, used),
            Column("Difference", difference[used], "d_c"),
            Column("Weight", solution[used].round(12), "x_c"),
            "Q = sum(d_c * x_c, c)",
        )
        yield Instruction(
            "Look Q up",
            "If the two used the labels equally often, this is the chance of so large a Q, from "
            f"the χ² distribution with {rank} degree{'s' * (rank != 1)} of freedom.",
            "p = P",
            P=self.value(data),
        )
