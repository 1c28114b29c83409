"""How many items a study needs, found by simulating studies and taking their intervals."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from reportgen.metrics.core.families import PLANNING
from reportgen.metrics.core.metric import Calculation, Worked
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sample import Origin, Sample
from reportgen.metrics.core.sums import dense
from reportgen.metrics.intervals.bounds import normal_point
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Estimate, Interval, Kind, Scope
from reportgen.model.scheme import Scheme
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Instruction, Instructions, Step, work_out
from reportgen.model.table import Column

POWER = 0.8
"""The share of studies of the planned size that settle the target."""
LEAST_ITEMS, MOST_SIMULATED = 10, 5000
"""Beyond the greatest size that is simulated, an interval narrows as 1/√n."""
MOST_TRIALS, CLOSE = 6, 1.15
LEVELLING = 1.6
"""Two sizes of study should point to the same number of items, to within this factor."""
RESAMPLES = 600
STUDIES_IN_A_REPORT = 25
ROWS_AFFORDED = 40
"""A study with more distinct items than this costs more, and so fewer are simulated."""


class Population(ABC):
    """Where simulated studies come from. `least` is the smallest that makes sense."""

    least, group_size = LEAST_ITEMS, 1.0
    description: str

    @abstractmethod
    def draw(self, items: int, random: np.random.Generator) -> Sample: ...


@dataclass(frozen=True, eq=False)
class AssumedCoders(Population):
    """Coders who know an item's label with the chance √agreement, and else guess by the shares.

    Every chance-corrected coefficient of theirs is then `agreement`.
    """

    scheme: Scheme
    shares: Floats
    agreement: float
    per_item: int
    description = "coders who agree as much as expected, and use the labels in the given shares"

    def draw(self, items: int, random: np.random.Generator) -> Patterns:
        true, *guesses = random.choice(len(self.shares), (self.per_item + 1, items), p=self.shares)
        knows = random.random((self.per_item, items)) < math.sqrt(self.agreement)
        coders = [f"coder {number + 1}" for number in range(self.per_item)]
        return Patterns.of_columns(list(np.where(knows, true, guesses)), self.scheme, coders)


class LikeThese(Population):
    """The items at hand, drawn with replacement: in whole groups, if they have several."""

    description = "items drawn at random, with replacement, from those already coded"

    def __init__(self, data: Sample) -> None:
        self.data = data.ungrouped()
        if data.n_groups > 1:
            self.data, self.group_size = data, data.n / data.n_groups
        self.least = max(LEAST_ITEMS, math.ceil(3 * self.group_size))

    def draw(self, items: int, random: np.random.Generator) -> Sample:
        data = self.data
        if data.groups is None:
            return replace(
                data, count=1.0 * random.multinomial(items, data.count / data.count.sum())
            )
        drawn = data.groups[random.integers(data.n_groups, size=round(items / self.group_size))]
        cells = drawn.tocoo()
        group, row = (np.repeat(codes, cells.data.astype(int)) for codes in (cells.row, cells.col))
        origin = Origin(np.arange(len(row)), row, group)
        count = dense(drawn.sum(axis=0))
        return replace(data, count=count, origin=origin, lookup=np.arange(len(data)))


class Trial(NamedTuple):
    """How far the intervals of simulated studies of one size reach below and above their values."""

    items: int
    values: Floats
    below: Floats
    above: Floats


class Simulation:
    """Seeded studies from a population, each with the interval that a report would give it."""

    def __init__(
        self,
        metric: Calculation[Any],
        population: Population,
        settings: IntervalSettings,
        studies: int = 120,
    ) -> None:
        self.metric, self.population, self.studies = metric, population, studies
        self.settings = replace(settings, resamples=min(settings.resamples, RESAMPLES))

    def trial(self, items: int, share_of_studies: float = 1.0) -> Trial:
        random = np.random.default_rng([self.settings.seed, items])
        reaches: list[tuple[float, float, float]] = []
        wanted = self.studies * share_of_studies
        while len(reaches) < max(4, wanted):
            data = self.population.draw(items, random)
            wanted = min(
                wanted, self.studies * share_of_studies * (ROWS_AFFORDED / len(data)) ** 0.5
            )
            # Of scores by sentence or document, only the jackknife follows the rows' new counts.
            method = self.settings.method if isinstance(data, Patterns) else "jackknife"
            settings = replace(self.settings, seed=len(reaches), method=method)
            estimate = self.metric.estimate(data, settings=settings)
            if interval := estimate.interval:
                value = float(estimate)
                reaches.append((value, value - interval.low, interval.high - value))
            else:
                # A study with one label alone has no value, and leaves the whole range open.
                reaches.append((np.nan, 0.5, 0.5))
        return Trial(items, *np.array(reaches).T)


@dataclass(frozen=True, eq=False)
class ItemsNeeded:
    """The size at which intervals reach no further than `allowed`.

    With no `side` that is their mean half-width. With the side −1 or +1, a target lies so far
    below or above the true value, and most intervals must stay clear of it.
    """

    simulation: Simulation
    allowed: float
    side: int = 0
    start: int = 100

    kind = Kind(
        "items_needed",
        "Items needed",
        PLANNING,
        "bloch1989",
        bounds=(0.0, math.inf),
        written="count",
    )

    def _reaches(self, trial: Trial) -> Floats:
        half = (trial.below + trial.above) / 2
        if not self.side:
            return half
        # A study's value strays from the true one by a standard error of about half / z. Its bound
        # strays further, as a lower coefficient has a wider interval.
        reach = trial.below if self.side < 0 else trial.above
        known = np.isfinite(trial.values)
        values, strays = trial.values[known], 1.0
        if len(values) > 2 and values.std() > 1e-9:
            strays = np.clip((values + self.side * reach[known]).std() / values.std(), 0.5, 2)
        z = normal_point(self.simulation.settings.confidence)
        return reach + special.ndtri(POWER) * strays * half / z

    def _scaled(self, trial: Trial) -> float:
        return trial.items * (float(self._reaches(trial).mean()) / self.allowed) ** 2

    @cached_property
    def trials(self) -> list[Trial]:
        """Rough ones close in on the size, and the last measures it."""
        least = self.simulation.population.least
        most = max(MOST_SIMULATED, 10 * least)
        items, trials = min(max(self.start, least), most), []
        for _ in range(MOST_TRIALS):
            trials.append(self.simulation.trial(items, share_of_studies=0.2))
            before, items = items, min(max(round(self._scaled(trials[-1])), least), most)
            if 1 / CLOSE < items / before < CLOSE:
                break
        return [*trials, self.simulation.trial(items)]

    @cached_property
    def is_reachable(self) -> bool:
        """Not where intervals have stopped narrowing, as an ICC's does with few coders."""
        last = self.trials[-1]
        if self._scaled(last) < LEVELLING * last.items:
            return True
        smaller = self.simulation.trial(last.items // 4, share_of_studies=0.2)
        return self._scaled(last) < LEVELLING * self._scaled(smaller)

    @property
    def items(self) -> int:
        return max(self.simulation.population.least, math.ceil(self._scaled(self.trials[-1])))

    def estimate(self, scope: Scope | None = None) -> Estimate:
        """Its `n` counts the simulated studies."""
        studies, settings = len(self.trials[-1].below), self.simulation.settings
        if not self.is_reachable:
            why = "more items alone stop narrowing the interval, which needs more coders"
            return Estimate(self.kind, None, studies, why, scope or Scope())
        return Estimate(
            self.kind, float(self.items), studies, None, scope or Scope(), settings, self
        )

    def interval(self, settings: IntervalSettings) -> Interval | None:
        low, high = (round(float(end)) for end in self.interval_steps(settings)[-1].equations[-2:])
        return Interval(low, high, "simulation", settings.confidence)

    def interval_steps(self, settings: IntervalSettings) -> tuple[Step, ...]:
        reaches, z = self._reaches(self.trials[-1]), normal_point(settings.confidence)
        spread = {"s": reaches.std(ddof=1), "M": reaches.mean(), "B": len(reaches), "z": z}
        why = (
            "The margins of the B simulated studies have the mean M and the spread s, and the "
            "items needed go by the square of the margin. This takes the assumptions for true."
        )
        ends = "lower = floor(n / f)", "upper = max(ceil(n * f), lower + 1)"
        factor = "f = exp(z * 2 * s / (M * sqrt(B)))"
        step = Instruction("What another seed could change", why, factor, *ends)
        return tuple(work_out([step], n=self.items, **spread))

    def steps(self) -> tuple[Step, ...]:
        return tuple(work_out(self._steps()))

    def _steps(self) -> Instructions:
        last, reach = self.trials[-1], "half the width of its interval"
        if self.side:
            reach = (
                "how far its interval reaches towards the target, plus the margin by which "
                f"{POWER:.0%} of studies stay near the true value"
            )
        yield Instruction(
            "Simulate studies",
            f"Each has {self.simulation.population.description}. Take {reach}, and average.",
            Column("Items", [trial.items for trial in self.trials], "n_0"),
            Column("Studies", [len(trial.below) for trial in self.trials]),
            Column("Mean reach", [float(self._reaches(t).mean()) for t in self.trials], "h"),
        )
        yield Instruction(
            "Scale the last of them",
            "Near that size an interval narrows with the square root of the items, and m is the "
            "reach that is allowed.",
            "n = n_0 * (h / m) ** 2",
            n_0=last.items,
            h=self._reaches(last).mean(),
            m=self.allowed,
        )
        least = self.simulation.population.least
        yield Instruction(
            "Round up",
            "Take whole items, and never so few that an interval means nothing.",
            "N = max(least, ceil(n))",
            least=least,
            n=self._scaled(last),
        )


def items_like_these(estimate: Estimate, allowed: float, side: int = 0) -> ItemsNeeded | None:
    """A quick plan for more items of the kind behind an estimate, if its value holds; or None."""
    interval, working = estimate.interval, estimate.working
    if not (interval and estimate.settings and isinstance(working, Worked)):
        return None
    population = LikeThese(working.data)
    simulation = Simulation(working.calculation, population, estimate.settings, STUDIES_IN_A_REPORT)
    reach = (interval.high - interval.low) / 2 * (1.4 if side else 1)
    needed = ItemsNeeded(simulation, allowed, side, round(estimate.n * (reach / allowed) ** 2))
    return needed if needed.is_reachable else None
