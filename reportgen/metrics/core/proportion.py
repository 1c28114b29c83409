"""Metrics that are one count over another, with Wilson's interval."""

from abc import abstractmethod

import numpy as np

from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, ratio
from reportgen.metrics.intervals.bounds import Bounds
from reportgen.metrics.intervals.proportions import wilson
from reportgen.model.arrays import Flags
from reportgen.model.settings import IntervalSettings


class Proportion(RatingMetric):
    """A count of items over another."""

    @abstractmethod
    def hits(self, data: Patterns) -> Flags:
        """The patterns that count above the line."""

    def tries(self, data: Patterns) -> Flags:
        """The patterns that count below it."""
        return np.ones(len(data), dtype=bool)

    def counts(self, data: Patterns) -> tuple[float, float]:
        return float(data.count @ self.hits(data)), float(data.count @ self.tries(data))

    def statistic(self, data: Patterns) -> Statistic:
        return Statistic.of(ratio, self.hits(data), self.tries(data))

    def for_independent_items(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        return wilson(*self.counts(data), settings.confidence)
