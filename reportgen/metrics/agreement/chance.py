"""What the coefficients of the form (p_o − p_e) / (1 − p_e) have in common."""

from __future__ import annotations

from abc import abstractmethod
from functools import partial

import numpy as np

from reportgen.metrics.agreement.observed import Gaps, item_agreement, layout_step, observed_step
from reportgen.metrics.core.distances import Credit
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Matrix, Statistic, ratio
from reportgen.model.arrays import Floats
from reportgen.model.bands import LANDIS_KOCH, MCHUGH
from reportgen.model.estimate import Kind
from reportgen.model.step import Instruction, Instructions

corrected_kind = partial(
    Kind, scales=(LANDIS_KOCH, MCHUGH), bounds=(-np.inf, 1.0), usual_floor=-1.0
)
"""Weights, or gaps in the ratings, can take such a coefficient below −1."""


def has_categories(data: Patterns) -> bool:
    """Whether a rating is one of a list of labels, and not a set or a measurement."""
    return data.scheme.level != "set" and not data.scheme.continuous


class ChanceCorrected(RatingMetric):
    """Its subclasses differ only in the agreement that they expect by chance."""

    symbol = "kappa"
    weighting: Credit = None
    fails = "only one label was used, so chance alone explains all agreement and the formula is 0/0"

    def usage(self, data: Patterns) -> Matrix:
        """What each pattern adds to the record of how the labels were used."""
        return data.labels_by_rater()

    @abstractmethod
    def expected(self, data: Patterns, usage: Floats) -> Floats:
        """p_e, from each line of totals of `usage`."""

    @abstractmethod
    def expected_steps(self, data: Patterns) -> Instructions:
        """The last formula gives p_e."""

    def applies(self, data: Patterns) -> bool:
        if "a pair" in self.kind.requires and len(data.raters) != 2:
            return False
        if self.weighting == "listed":
            return bool(data.scheme.distances)
        return has_categories(data) and (data.scheme.ordered or not self.weighting)

    def observed(self, data: Patterns) -> Floats:
        return item_agreement(data, self.weighting)

    def chance(self, data: Patterns) -> float:
        return float(self.expected(data, (data.count @ self.usage(data))[None, :])[0])

    def statistic(self, data: Patterns) -> Statistic:
        def formula(n: Floats, agreement: Floats, usage: Floats) -> Floats:
            expected = self.expected(data, usage)
            return ratio(ratio(agreement, n) - expected, 1 - expected)

        return Statistic.of(formula, np.ones(len(data)), self.observed(data), self.usage(data))

    def observed_steps(self, data: Patterns) -> Instructions:
        """The last formula gives p_o."""
        yield layout_step(data)
        yield Gaps(data, self.weighting).observed_step() if self.weighting else observed_step(data)

    def steps(self, data: Patterns) -> Instructions:
        yield from self.observed_steps(data)
        yield from self.expected_steps(data)
        yield Instruction(
            "Correct for chance",
            "Of the agreement that chance leaves to be reached, this is the share that was "
            "reached: 1 is perfect, and 0 is no better than chance.",
            f"{self.symbol} = (p_o - p_e) / (1 - p_e)",
        )
