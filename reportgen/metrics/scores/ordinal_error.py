"""How far a model's replies lie from gold on an ordered scale."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from reportgen.metrics.core.distances import span
from reportgen.metrics.core.families import SCORES
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.proportion import Proportion
from reportgen.metrics.core.sums import Statistic, alike, ratio, tally
from reportgen.metrics.core.tables import summed
from reportgen.metrics.scores.classification import NOTHING_SCORED
from reportgen.model.arrays import Flags, Floats
from reportgen.model.estimate import Kind
from reportgen.model.step import Step, solve
from reportgen.model.table import Column, Table


def errors(data: Patterns) -> Floats:
    """Each pattern's distance from gold; the whole scale for an invalid reply."""
    gold, said = np.append(data.scheme.values, np.nan)[data.table].T
    return np.nan_to_num(np.abs(gold - said), nan=span(data.scheme))


def _errors_step(data: Patterns) -> tuple[Step, Floats, Floats]:
    sizes, kind = alike(errors(data))
    items = tally(kind, data.count)
    apart = "Distance from gold" if data.scheme.numeric else "Levels from gold"
    step = Step(
        "Measure each error",
        "Sort the items by how far the reply lies from gold; an invalid reply is as far off as "
        "the scale allows.",
        table=Table.of(Column(apart, sizes, "d"), summed("Items", items, "n_d")),
    )
    return step, sizes, items


class MeanAbsoluteError(RatingMetric):
    """The mean distance between a reply and gold."""

    kind = Kind(
        "mae",
        "Mean absolute error",
        SCORES,
        bounds=(0.0, np.inf),
        better="lower",
        compares=("model",),
        leads={"model": ("interval", "ratio")},
        roles=("brief for numbers", "ranks"),
        peers={
            "valid numbers": "metrics.mean_absolute_error(gold.astype(float), said.astype(float))",
            "valid levels": "metrics.mean_absolute_error([*map(order.index, gold)], "
            "[*map(order.index, said)])",
        },
    )
    needs = NOTHING_SCORED

    def applies(self, data: Patterns) -> bool:
        return data.scheme.ordered

    def statistic(self, data: Patterns) -> Statistic:
        return Statistic.of(ratio, errors(data), np.ones(len(data)))

    def steps(self, data: Patterns) -> Iterator[Step]:
        step, sizes, items = _errors_step(data)
        yield step
        yield Step(
            "Average the errors",
            "This is how far off a reply is on average, in either direction: lower is better.",
            (solve("MAE = sum(d * n_d, d) / n", d=sizes, n_d=items, n=data.n),),
        )


class AdjacentAccuracy(Proportion):
    """The share of replies that are at most one level from gold."""

    kind = Kind(
        "adjacent_accuracy",
        "Within one level",
        SCORES,
        written="share",
        compares=("model",),
        roles=("brief for numbers",),
    )
    needs = NOTHING_SCORED

    def applies(self, data: Patterns) -> bool:
        return data.scheme.ordered

    def hits(self, data: Patterns) -> Flags:
        return (errors(data) <= 1 + 1e-9) & (data.table[:, 1] != data.scheme.invalid)

    def steps(self, data: Patterns) -> Iterator[Step]:
        yield _errors_step(data)[0]
        yield Step(
            "The share that is right or next to it",
            "Count the valid replies that are at most 1 away from gold.",
            (solve("share = near / n", near=self.counts(data)[0], n=data.n),),
        )
