"""The Brier score and the log loss: what a model's probabilities cost, item by item."""

from __future__ import annotations

import numpy as np

from reportgen.metrics.core.families import PROBABILITIES
from reportgen.metrics.core.sums import Statistic, ratio
from reportgen.metrics.probabilities.forecasts import Forecasts, ProbabilityMetric
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Kind
from reportgen.model.step import Instruction, Instructions, solve
from reportgen.model.table import Column, summed


class Brier(ProbabilityMetric[Forecasts]):
    """The mean over items of the squared errors of all labels' probabilities."""

    kind = Kind("brier", "Brier score", PROBABILITIES, "brier1950", bounds=(0, 2), better="lower")

    def _losses(self, data: Forecasts) -> Floats:
        return np.maximum((data.shares**2).sum(axis=1) - 2 * data.of_gold + 1, 0)

    def statistic(self, data: Forecasts) -> Statistic:
        return Statistic.mean(self._losses(data))

    def steps(self, data: Forecasts) -> Instructions:
        losses, count = self._losses(data)[data.real], data.count[data.real]
        others = np.delete(data.shares[0], data.gold[0])
        yield Instruction(
            "Square each item’s errors",
            "The gold label should have had 1 and each other label 0. Add up the squares of what "
            "the model is off by, as here for the first line.",
            data.real_names(),
            Column("Probability of gold", data.of_gold[data.real], "p"),
            Column("Squared errors", losses, "b"),
            summed("Items", count, "f"),
            solve("b = (1 - p) ** 2 + sum(q ** 2, c)", p=data.of_gold[0], q=others[others > 0]),
        )
        yield Instruction(
            "Average them",
            "0 is perfect, and 2 is being sure of a wrong label every time.",
            "Brier = sum(f * b, i) / n",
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

    def steps(self, data: Forecasts) -> Instructions:
        given, count = data.of_gold[data.real], data.count[data.real]
        yield Instruction(
            "Average the surprise",
            "Only the probability of the gold label counts. Its logarithm grows without limit as "
            "that nears 0, so one confident mistake costs a lot.",
            data.real_names(),
            Column("Probability of gold", given, "p"),
            summed("Items", count, "f"),
            "loss = sum(f * ln(1 / p), i) / n",
        )
