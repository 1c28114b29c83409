"""A model against gold, over all labels. Gold is the first rater and the model the second."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from reportgen.metrics.agreement.chance import has_categories
from reportgen.metrics.core.families import SCORES
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.proportion import Proportion
from reportgen.metrics.core.sums import Statistic, ratio
from reportgen.metrics.core.tables import contingency_step, names, summed
from reportgen.metrics.intervals.priors import Prior
from reportgen.model.arrays import Flags, Floats
from reportgen.model.estimate import Kind
from reportgen.model.step import Step, solve
from reportgen.model.table import Column, Table

NOTHING_SCORED = "no item has both a gold label and a reply"


def is_right(data: Patterns) -> Flags:
    return data.table[:, 0] == data.table[:, 1]


class Accuracy(Proportion):
    """The share of replies that equal gold."""

    kind = Kind(
        "accuracy",
        "Accuracy",
        SCORES,
        written="share",
        compares=("model",),
        leads={"model": ("any",)},
        roles=("brief for models", "main", "ranks", "tested"),
        peers={"replies": "metrics.accuracy_score(gold, said)"},
    )
    needs = NOTHING_SCORED

    def hits(self, data: Patterns) -> Flags:
        return is_right(data)

    def steps(self, data: Patterns) -> Iterator[Step]:
        yield contingency_step(data)
        yield Step(
            "The share that is right",
            "Add up the items whose reply equals gold, and divide by all items; an invalid reply "
            "counts as wrong.",
            (solve("accuracy = right / n", right=self.counts(data)[0], n=data.n),),
        )


class InvalidRate(Proportion):
    """The share of replies that are no label."""

    kind = Kind(
        "invalid_rate",
        "Invalid replies",
        SCORES,
        written="share",
        better="lower",
        compares=("model",),
        roles=("counts invalid",),
    )
    needs = NOTHING_SCORED

    def hits(self, data: Patterns) -> Flags:
        return data.table[:, 1] == data.scheme.invalid

    def steps(self, data: Patterns) -> Iterator[Step]:
        yield Step(
            "The share that is no label",
            "A reply is invalid if it is empty, failed, or is not one of the labels.",
            (solve("rate = invalid / n", invalid=self.counts(data)[0], n=data.n),),
        )


class Mcc(RatingMetric):
    """Matthews' correlation for any number of labels, with invalid replies as one more."""

    kind = Kind(
        "mcc",
        "MCC",
        SCORES,
        "gorodkin2004",
        bounds=(-1.0, 1.0),
        compares=("model",),
        peers={"one run": "metrics.matthews_corrcoef(gold, said)"},
    )
    needs = NOTHING_SCORED
    fails = "gold or the model has only one label, and what does not vary has no correlation"

    def applies(self, data: Patterns) -> bool:
        return has_categories(data)

    def priors(self, data: Patterns) -> list[Prior]:
        """More errors than for κ, as a small sample's MCC runs high where labels are rare."""
        return [Prior(([0], [1]), 1.0, 0.75)]

    def statistic(self, data: Patterns) -> Statistic:
        def formula(n: Floats, right: Floats, usage: Floats) -> Floats:
            gold, said = np.split(usage / n[:, None], 2, axis=1)
            spread = (1 - (gold**2).sum(axis=1)) * (1 - (said**2).sum(axis=1))
            return ratio(right / n - (gold * said).sum(axis=1), spread) * np.sqrt(spread)

        return Statistic.of(formula, np.ones(len(data)), is_right(data), data.labels_by_rater())

    def steps(self, data: Patterns) -> Iterator[Step]:
        counts = data.rater_counts()
        used = np.flatnonzero(counts.sum(axis=0))
        gold, said = counts[:, used]
        sums = {
            "X": solve("X = sum(g_c * m_c, c)", g_c=gold, m_c=said),
            "G": solve("G = sum(g_c ** 2, c)", g_c=gold),
            "M": solve("M = sum(m_c ** 2, c)", m_c=said),
        }
        yield contingency_step(data)
        yield Step(
            "Three sums over the margins",
            "These say how many matches the two sets of totals would give by chance, and how "
            "much each set varies.",
            tuple(sums.values()),
            Table.of(
                Column("Label", names(data.scheme, used)),
                summed("In gold", gold, "g_c"),
                summed("Predicted", said, "m_c"),
            ),
        )
        formula = "MCC = (right * n - X) / sqrt((n ** 2 - G) * (n ** 2 - M))"
        yield Step(
            "The correlation",
            "MCC is 1 for a perfect model, and 0 for one whose replies are unrelated to gold.",
            (solve(formula, right=data.count @ is_right(data), n=data.n, **sums),),
        )
