"""How far a model's replies lie from gold on an ordered scale."""

from __future__ import annotations

import numpy as np

from reportgen.metrics.core.distances import span
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic
from reportgen.metrics.core.tables import frequencies
from reportgen.metrics.scores.classification import GoldScore, Proportion, score_kind
from reportgen.model.arrays import Flags, Floats
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column


def errors(data: Patterns) -> Floats:
    """Each pattern's distance from gold; the whole scale for an invalid reply."""
    gold, said = np.append(data.scheme.values, np.nan)[data.table].T
    return np.nan_to_num(np.abs(gold - said), nan=span(data.scheme))


def _errors_step(data: Patterns) -> Instruction:
    apart = "Distance from gold" if data.scheme.numeric else "Levels from gold"
    return Instruction(
        "Measure each error",
        "Sort the items by how far the reply lies from gold; an invalid reply is as far off as "
        "the scale allows.",
        frequencies(data, Column(apart, errors(data), "d"), "n_d"),
    )


class MeanAbsoluteError(GoldScore):
    """The mean distance between a reply and gold."""

    kind = score_kind(
        "mae",
        "Mean absolute error",
        bounds=(0.0, np.inf),
        better="lower",
        leads={"model": ("interval", "ratio")},
        roles=("brief for numbers", "ranks"),
        peers={
            "valid numbers": "metrics.mean_absolute_error(gold.astype(float), said.astype(float))",
            "valid levels": "metrics.mean_absolute_error([*map(order.index, gold)], "
            "[*map(order.index, said)])",
        },
    )

    def applies(self, data: Patterns) -> bool:
        return data.scheme.ordered

    def statistic(self, data: Patterns) -> Statistic:
        return Statistic.mean(errors(data))

    def steps(self, data: Patterns) -> Instructions:
        yield _errors_step(data)
        yield Instruction(
            "Average the errors",
            "This is how far off a reply is on average, in either direction: lower is better.",
            "MAE = sum(d * n_d, d) / n",
        )


class AdjacentAccuracy(Proportion):
    """The share of replies that are at most one level from gold."""

    kind = score_kind(
        "adjacent_accuracy", "Within one level", written="share", roles=("brief for numbers",)
    )

    def applies(self, data: Patterns) -> bool:
        return data.scheme.ordered

    def hits(self, data: Patterns) -> Flags:
        return (errors(data) <= 1 + 1e-9) & (data.table[:, 1] != data.scheme.invalid)

    def steps(self, data: Patterns) -> Instructions:
        yield _errors_step(data)
        yield Instruction(
            "The share that is right or next to it",
            "Count the valid replies that are at most 1 away from gold.",
            "share = near / n",
            near=data.count @ self.hits(data),
        )
