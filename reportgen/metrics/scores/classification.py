"""A model against gold, over all labels. Gold is the first rater and the model the second."""

from __future__ import annotations

from abc import abstractmethod
from functools import partial

import numpy as np

from reportgen.metrics.agreement.chance import has_categories
from reportgen.metrics.core.families import SCORES
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, ratio
from reportgen.metrics.core.tables import contingency_step, labels_given
from reportgen.metrics.intervals.bounds import Bounds
from reportgen.metrics.intervals.priors import Prior
from reportgen.metrics.intervals.proportions import wilson
from reportgen.model.arrays import Flags, Floats
from reportgen.model.estimate import Kind
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import summed

score_kind = partial(Kind, family=SCORES, compares=("model",))


def is_right(data: Patterns) -> Flags:
    return data.table[:, 0] == data.table[:, 1]


class GoldScore(RatingMetric):
    """A metric of gold and one run of a model."""

    needs = "no item has both a gold label and a reply"


class Proportion(GoldScore):
    """A count of items over another, with Wilson's interval."""

    @abstractmethod
    def hits(self, data: Patterns) -> Flags:
        """The patterns that count above the line."""

    def tries(self, data: Patterns) -> Flags:
        """The patterns that count below it."""
        return np.ones(len(data), dtype=bool)

    def statistic(self, data: Patterns) -> Statistic:
        return Statistic.of(ratio, self.hits(data), self.tries(data))

    def for_independent_items(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        hits, tries = float(data.count @ self.hits(data)), float(data.count @ self.tries(data))
        return wilson(hits, tries, settings.confidence)


class Accuracy(Proportion):
    """The share of replies that equal gold."""

    kind = score_kind(
        "accuracy",
        "Accuracy",
        written="share",
        leads={"model": ("any",)},
        roles=("brief for models", "main", "observed", "ranks", "tested"),
        peers={"replies": "metrics.accuracy_score(gold, said)"},
    )

    def hits(self, data: Patterns) -> Flags:
        return is_right(data)

    def steps(self, data: Patterns) -> Instructions:
        yield contingency_step(data)
        yield Instruction(
            "The share that is right",
            "Add up the items whose reply equals gold, and divide by all items; an invalid reply "
            "counts as wrong.",
            "accuracy = right / n",
            right=data.count @ self.hits(data),
        )


class InvalidRate(Proportion):
    """The share of replies that are no label."""

    kind = score_kind(
        "invalid_rate",
        "Invalid replies",
        written="share",
        better="lower",
        roles=("counts invalid",),
    )

    def hits(self, data: Patterns) -> Flags:
        return data.table[:, 1] == data.scheme.invalid

    def steps(self, data: Patterns) -> Instructions:
        yield Instruction(
            "The share that is no label",
            "A reply is invalid if it is empty, failed, or is not one of the labels.",
            "rate = invalid / n",
            invalid=data.count @ self.hits(data),
        )


class Mcc(GoldScore):
    """Matthews' correlation for any number of labels, with invalid replies as one more."""

    kind = score_kind(
        "mcc",
        "MCC",
        source="gorodkin2004",
        bounds=(-1.0, 1.0),
        peers={"one run": "metrics.matthews_corrcoef(gold, said)"},
    )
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

    def steps(self, data: Patterns) -> Instructions:
        labels, (gold, said) = labels_given(data)
        yield contingency_step(data)
        yield Instruction(
            "Three sums over the margins",
            "These say how many matches the two sets of totals would give by chance, and how "
            "much each set varies.",
            labels,
            summed("In gold", gold, "g_c"),
            summed("Predicted", said, "m_c"),
            "X = sum(g_c * m_c, c)",
            "G = sum(g_c ** 2, c)",
            "M = sum(m_c ** 2, c)",
        )
        yield Instruction(
            "The correlation",
            "MCC is 1 for a perfect model, and 0 for one whose replies are unrelated to gold.",
            "MCC = (right * n - X) / sqrt((n ** 2 - G) * (n ** 2 - M))",
            right=data.count @ is_right(data),
        )
