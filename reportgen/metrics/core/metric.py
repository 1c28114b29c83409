"""What every metric is, and how its default interval is chosen."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sample import Sample
from reportgen.metrics.core.sums import Statistic
from reportgen.metrics.intervals import resampling
from reportgen.metrics.intervals.priors import Prior, agreement_prior, with_priors
from reportgen.metrics.intervals.resampling import Bounds, widest
from reportgen.model.estimate import Compared, Estimate, Interval, Kind, Scope
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Step

Data = TypeVar("Data", bound=Sample)
Named = tuple[str, Bounds]

MOST_ROWS_DRAWN = 2000
MOST_TOTALS_DRAWN = 5000
"""Beyond these the sample is large, and the jackknife is as good as drawing weights, and faster."""
MOST_POINTS = 11
"""A numeric scale with no more values is a rating scale, on which coders can agree by luck."""


class Calculation(ABC, Generic[Data]):
    """A number that can be worked out step by step."""

    kind: Kind
    needs = "no item has two ratings"
    """Why there is no value when no item can be used."""
    fails = "only one label was used, so the formula gives 0/0"
    """Why there is no value when the formula has none."""

    @property
    def name(self) -> str:
        return self.kind.name

    @abstractmethod
    def value(self, data: Data) -> float:
        """NaN where it is undefined."""

    @abstractmethod
    def steps(self, data: Data) -> Iterator[Step]:
        """The last equation of the last step gives the value."""

    def applies(self, data: Data) -> bool:
        return True

    def suits(self, compared: Compared, data: Data) -> bool:
        """Whether a report gives it for these raters, where it applies at all."""
        return compared in self.kind.compares

    def select(self, data: Data) -> Data:
        """The items that the calculation can use."""
        return data

    def interval(self, data: Data, settings: IntervalSettings) -> Interval | None:
        return None

    def estimate(
        self, data: Data, scope: Scope | None = None, settings: IntervalSettings | None = None
    ) -> Estimate:
        data = self.select(data)
        value = self.value(data) if data.n else math.nan
        known = Estimate(
            self.kind, None, data.n, None, scope or Scope(), settings, _Working(self, data)
        )
        if not math.isfinite(value):
            return replace(known, undefined=self.fails if data.n else self.needs)
        return replace(known, value=_settled(value, self.kind))


class Metric(Calculation[Data]):
    """A calculation that is a formula over sums, which gives it every kind of interval."""

    @abstractmethod
    def statistic(self, data: Data) -> Statistic: ...

    def value(self, data: Data) -> float:
        return self.statistic(data).at(data.count)

    def interval(self, data: Data, settings: IntervalSettings) -> Interval | None:
        """The method asked for, else the default; None where all would have no width."""
        for attempt in dict.fromkeys((settings.method, "auto")):
            method, bounds = self._bounds(data, replace(settings, method=attempt))
            if _has_width(bounds):
                value, (lowest, highest) = _settled(self.value(data), self.kind), self.kind.bounds
                low, high = min(value, max(lowest, bounds[0])), max(value, min(highest, bounds[1]))
                caveat = self.caveat(data, method)
                return Interval(float(low), float(high), method, settings.confidence, caveat)
        return None

    def caveat(self, data: Data, method: str) -> str | None:
        """Why this interval may cover less often than it claims."""
        groups = data.groups.shape[0] if data.groups is not None else None
        if groups == 1:
            return "all items are in one group, and are treated as independent"
        if groups == 2:
            return "two groups say little about how groups differ"
        return None

    def for_independent_items(self, data: Data, settings: IntervalSettings) -> Named:
        """The default where there are no groups."""
        return "jackknife", self.jackknife(data, settings)

    def jackknife(self, data: Data, settings: IntervalSettings) -> Bounds:
        return resampling.jackknife(self.statistic(data), data, settings, self.kind.bounds)

    def bayesian(self, data: Data, settings: IntervalSettings) -> Bounds:
        return resampling.bayesian(self.statistic(data), data.count, settings)

    def analytic(self, data: Data, settings: IntervalSettings) -> Named:
        """The interval that other tools print."""
        return "analytic", resampling.analytic(self.linearised(data), data, settings)

    def linearised(self, data: Data) -> Statistic:
        """The statistic whose derivatives give Gwet's variance."""
        return self.statistic(data)

    def _bounds(self, data: Data, settings: IntervalSettings) -> Named:
        match settings.method:
            case "bayesian" if data.groups is None:
                return "bayesian", self.bayesian(data, settings)
            case "jackknife":
                return "jackknife", self.jackknife(data, settings)
            case "percentile":
                return "percentile", resampling.percentile(self.statistic(data), data, settings)
            case "analytic":
                return self.analytic(data, settings)
        if data.groups is None:
            return self.for_independent_items(data, settings)
        name, alone = self.for_independent_items(data.ungrouped(), settings)
        grouped = self.jackknife(data, settings)
        # Groups that happen to be alike are no evidence of more precision than the items have.
        return ("jackknife", widest(grouped, alone)) if _has_width(grouped) else (name, alone)


class RatingMetric(Metric[Patterns]):
    """A metric of ratings, whose default interval is the Bayesian bootstrap with a small prior."""

    def priors(self, data: Patterns) -> list[Prior]:
        return agreement_prior(data)

    def bayesian(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        imagined = with_priors(data, self.priors(data))
        return resampling.bayesian(
            self.statistic(imagined), imagined.count + imagined.prior, settings
        )

    def for_independent_items(self, data: Patterns, settings: IntervalSettings) -> Named:
        totals = len(data.raters) * len(data.scheme)
        small = len(data) <= MOST_ROWS_DRAWN and totals <= MOST_TOTALS_DRAWN
        if small and (not data.scheme.numeric or len(data.scheme) <= MOST_POINTS):
            return "bayesian", self.bayesian(data, settings)
        bounds = self.jackknife(data, settings)
        if small and not _has_width(bounds):
            return "bayesian", self.bayesian(data, settings)
        return "jackknife", bounds


def _settled(value: float, kind: Kind) -> float:
    """A coefficient that is 0 but for rounding is 0. A p-value or an error may really be tiny."""
    return 0.0 if abs(value) < 1e-14 and kind.bounds[0] else value


def _has_width(bounds: Bounds) -> bool:
    return bool(bounds[1] - bounds[0] > 1e-9)


@dataclass(frozen=True, eq=False)
class _Working:
    """A calculation with its data."""

    calculation: Calculation[Any]
    data: Sample

    def interval(self, settings: IntervalSettings) -> Interval | None:
        return self.calculation.interval(self.data, settings)

    def steps(self) -> tuple[Step, ...]:
        """Up to the step at which a division by zero ends the calculation."""
        steps = []
        for step in self.calculation.steps(self.data):
            steps.append(step)
            if any(math.isnan(equation.result) for equation in step.equations):
                break
        return tuple(steps)
