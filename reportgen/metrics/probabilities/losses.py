"""The Brier score and the log loss: what a model's probabilities cost, item by item."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from reportgen.metrics.core.families import PROBABILITIES
from reportgen.metrics.core.sums import Statistic, ratio
from reportgen.metrics.core.tables import summed
from reportgen.metrics.probabilities.forecasts import Forecasts, ProbabilityMetric
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Kind
from reportgen.model.step import Step, solve
from reportgen.model.table import Column, Table


class Brier(ProbabilityMetric[Forecasts]):
    """The mean over items of the squared errors of all labels' probabilities."""

    kind = Kind("brier", "Brier score", PROBABILITIES, "brier1950", bounds=(0, 2), better="lower")

    def _losses(self, data: Forecasts) -> Floats:
        return np.maximum((data.shares**2).sum(axis=1) - 2 * data.of_gold + 1, 0)

    def statistic(self, data: Forecasts) -> Statistic:
        return Statistic.of(ratio, self._losses(data), np.ones(len(data)))

    def steps(self, data: Forecasts) -> Iterator[Step]:
        losses, count = self._losses(data)[data.real], data.count[data.real]
        others = np.delete(data.shares[0], data.gold[0])
        yield Step(
            "Square each item’s errors",
            "The gold label should have had 1 and each other label 0. Add up the squares of what "
            "the model is off by, as here for the first line.",
            (solve("b = (1 - p) ** 2 + sum(q ** 2, c)", p=data.of_gold[0], q=others[others > 0]),),
            Table.of(
                data.real_names(),
                Column("Probability of gold", data.of_gold[data.real], "p"),
                Column("Squared errors", losses, "b"),
                summed("Items", count, "f"),
            ),
        )
        yield Step(
            "Average them",
            "0 is perfect, and 2 is being sure of a wrong label every time.",
            (solve("Brier = sum(f * b, i) / n", f=count, b=losses, n=data.n),),
        )


class LogLoss(ProbabilityMetric[Forecasts]):
    """The mean over items of minus the natural logarithm of the gold label's probability."""

    kind = Kind("log_loss", "Log loss", PROBABILITIES, bounds=(0, np.inf), better="lower")
    fails = "the model gave some item’s gold label a probability of 0, so the loss is infinite"

    def statistic(self, data: Forecasts) -> Statistic:
        possible = data.of_gold > 0
        losses = -np.log(np.where(possible, data.of_gold, 1))

        def formula(total: Floats, n: Floats, impossible: Floats) -> Floats:
            return np.where(impossible > 0, np.nan, ratio(total, n))

        return Statistic.of(formula, losses, possible, ~possible & (data.count > 0))

    def steps(self, data: Forecasts) -> Iterator[Step]:
        given, count = data.of_gold[data.real], data.count[data.real]
        yield Step(
            "Average the surprise",
            "Only the probability of the gold label counts. Its logarithm grows without limit as "
            "that nears 0, so one confident mistake costs a lot.",
            (solve("loss = sum(f * ln(1 / p), i) / n", f=count, p=given, n=data.n),),
            Table.of(
                data.real_names(),
                Column("Probability of gold", given, "p"),
                summed("Items", count, "f"),
            ),
        )
