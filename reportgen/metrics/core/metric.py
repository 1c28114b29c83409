"""What every metric is, and how its default interval is chosen."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, Self, TypeVar

from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sample import Sample
from reportgen.metrics.core.sums import Statistic
from reportgen.metrics.intervals import resampling
from reportgen.metrics.intervals.bounds import Bounds, widest
from reportgen.metrics.intervals.priors import Prior, agreement_prior, with_priors
from reportgen.model.estimate import Compared, Estimate, Interval, Kind, Scope
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Equation, Instructions, Step, work_out

Data = TypeVar("Data", bound=Sample)

p_value_kind = partial(Kind, written="p-value", roles=("no interval",))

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
    def steps(self, data: Data) -> Instructions:
        """The last formula of the last step gives the value. The symbol n counts the items."""

    def applies(self, data: Data) -> bool:
        return True

    def suits(self, compared: Compared, data: Data) -> bool:
        """Whether a report gives it for these raters, where it applies at all."""
        return compared in self.kind.compares

    def select(self, data: Data) -> Data:
        """The items that the calculation can use."""
        return data

    def bounds(self, data: Data, settings: IntervalSettings) -> Bounds | None:
        return None

    def caveat(self, data: Data, method: str) -> str | None:
        """Why this interval may cover less often than it claims."""
        return None

    def declaring(self, kind: Kind) -> Self:
        """The same calculation under another name."""
        other = copy(self)
        other.kind = kind
        return other

    def uncorrected(self) -> Self:
        """The calculation as it was in revision 1, by which that revision's bundles are checked."""
        if self.kind.usual_floor is None:
            return self
        return self.declaring(replace(self.kind, bounds=self.kind.limits(0.0), usual_floor=None))

    def estimate(
        self, data: Data, scope: Scope | None = None, settings: IntervalSettings | None = None
    ) -> Estimate:
        if settings and settings.revision < 2 and (earlier := self.uncorrected()) is not self:
            return earlier.estimate(data, scope, settings)
        data = self.select(data)
        value = self.value(data) if data.n else math.nan
        known = self.valued(value, data.n, scope or Scope())
        return replace(known, settings=settings, working=Worked(self, data))

    def last_equation(self, data: Data) -> Equation:
        return self.estimate(data).steps[-1].equations[-1]

    def valued(self, value: float, n: int, scope: Scope) -> Estimate:
        """An estimate with no interval or working, of a value that may be NaN."""
        if not (n and math.isfinite(value)):
            return Estimate(self.kind, None, n, self.fails if n else self.needs, scope)
        return Estimate(self.kind, _settled(float(value), self.kind), n, None, scope)


class Metric(Calculation[Data]):
    """A calculation that is a formula over sums, which gives it every kind of interval."""

    @abstractmethod
    def statistic(self, data: Data) -> Statistic: ...

    def value(self, data: Data) -> float:
        return self.statistic(data).at(data.count)

    def bounds(self, data: Data, settings: IntervalSettings) -> Bounds | None:
        """By the method asked for, else the default; None where all would have no width."""
        for attempt in dict.fromkeys((settings.method, "auto")):
            if (bounds := self._bounds(data, replace(settings, method=attempt))).has_width:
                value = _settled(self.value(data), self.kind)
                return bounds.within(self.kind.limits(value), value)
        return None

    def caveat(self, data: Data, method: str) -> str | None:
        if data.n_groups == 1:
            return "all items are in one group, and are treated as independent"
        if data.n_groups == 2:
            return "two groups say little about how groups differ"
        return None

    def for_independent_items(self, data: Data, settings: IntervalSettings) -> Bounds:
        """The default where there are no groups."""
        return self.jackknife(data, settings)

    def jackknife(self, data: Data, settings: IntervalSettings) -> Bounds:
        return resampling.jackknife(self.statistic(data), data, settings, self.kind)

    def bayesian(self, data: Data, settings: IntervalSettings) -> Bounds:
        return resampling.bayesian(self.statistic(data), data, settings)

    def analytic(self, data: Data, settings: IntervalSettings) -> Bounds:
        """The interval that other tools print."""
        return resampling.analytic(self.linearised(data), data, settings)

    def linearised(self, data: Data) -> Statistic:
        """The statistic whose derivatives give Gwet's variance."""
        return self.statistic(data)

    def _bounds(self, data: Data, settings: IntervalSettings) -> Bounds:
        match settings.method:
            case "bayesian" if data.groups is None:
                return self.bayesian(data, settings)
            case "jackknife":
                return self.jackknife(data, settings)
            case "percentile":
                return resampling.percentile(self.statistic(data), data, settings)
            case "analytic":
                return self.analytic(data, settings)
        if data.groups is None:
            return self.for_independent_items(data, settings)
        alone = self.for_independent_items(data.ungrouped(), settings)
        grouped = self.jackknife(data, settings)
        why = (
            "The first pair of bounds allows for the groups, and the second takes the items "
            "singly. Groups that happen to be alike show no more precision than the items have."
        )
        return widest(grouped, alone, why=why) if grouped.has_width else alone


class RatingMetric(Metric[Patterns]):
    """A metric of ratings, whose default interval is the Bayesian bootstrap with a small prior."""

    def priors(self, data: Patterns) -> list[Prior]:
        return agreement_prior(data)

    def bayesian(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        priors = self.priors(data)
        imagined = with_priors(data, priors)
        statistic, size = self.statistic(imagined), max((p.panel for p in priors), default=2)
        full = resampling.bayesian(statistic, imagined, settings, imagined.count + imagined.prior)
        if size == 2 or settings.revision < 2:
            return full
        lighter = imagined.count + imagined.prior * 2 / size
        why = (
            f"An imagined item with {size} ratings can outweigh the real ones where a label is "
            "rare, so in the second set of draws it counts only as much as two ratings."
        )
        return widest(full, resampling.bayesian(statistic, imagined, settings, lighter), why=why)

    def for_independent_items(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        totals = len(data.raters) * len(data.scheme)
        small = len(data) <= MOST_ROWS_DRAWN and totals <= MOST_TOTALS_DRAWN
        if small and (not data.scheme.numeric or len(data.scheme) <= MOST_POINTS):
            return self.bayesian(data, settings)
        bounds = self.jackknife(data, settings)
        if small and not bounds.has_width:
            return self.bayesian(data, settings)
        return bounds


def _settled(value: float, kind: Kind) -> float:
    """Rounding takes no value out of range, nor a coefficient off 0. An error may be tiny."""
    nearest = min(max(value, kind.bounds[0]), kind.bounds[1])
    value = nearest if abs(value - nearest) < 1e-9 else value
    return 0.0 if abs(value) < 1e-14 and kind.bounds[0] else value


@dataclass(frozen=True, eq=False)
class Worked:
    """A calculation with its data."""

    calculation: Calculation[Any]
    data: Sample

    def interval(self, settings: IntervalSettings) -> Interval | None:
        if (bounds := self.calculation.bounds(self.data, settings)) is None:
            return None
        caveat = self.calculation.caveat(self.data, bounds.method)
        return Interval(
            float(bounds.low), float(bounds.high), bounds.method, settings.confidence, caveat
        )

    def interval_steps(self, settings: IntervalSettings) -> tuple[Step, ...]:
        bounds = self.calculation.bounds(self.data, settings)
        return tuple(work_out(bounds.steps())) if bounds else ()

    def steps(self) -> tuple[Step, ...]:
        """Up to the step at which a division by zero ends the calculation."""
        steps = []
        for step in work_out(self.calculation.steps(self.data), n=self.data.n):
            steps.append(step)
            if any(math.isnan(equation.result) for equation in step.equations):
                break
        return tuple(steps)
