"""Metrics that are one count over another, with Wilson's interval."""

from abc import abstractmethod

import numpy as np
from scipy import special

from reportgen.metrics.core.metric import Named, RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, ratio
from reportgen.metrics.intervals.resampling import Bounds, tails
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

    def for_independent_items(self, data: Patterns, settings: IntervalSettings) -> Named:
        return "wilson", wilson(*self.counts(data), settings.confidence)


def wilson(hits: float, tries: float, confidence: float) -> Bounds:
    """Wilson's bounds, mended for a count near either end as by Brown, Cai and DasGupta (2001)."""
    z = special.ndtri(tails(confidence)[1])

    def lower(count: float) -> float:
        reach = z * np.sqrt(count * (tries - count) / tries + z**2 / 4)
        bound = (count + z**2 / 2 - reach) / (tries + z**2)
        if 0 < count <= (2 if tries <= 50 else 3):
            return min(bound, special.gammaincinv(count, 1 - confidence) / tries)
        return bound

    return lower(hits), 1 - lower(tries - hits)
