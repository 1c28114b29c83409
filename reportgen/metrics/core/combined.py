"""Means and differences of a metric over several sets of raters, resampled together."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, mean_of_defined
from reportgen.metrics.intervals.priors import Prior
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Kind
from reportgen.model.step import Equation, Instruction, Instructions
from reportgen.model.table import Column

FAVOURS = "A difference above 0 favours {}, and one below 0 {}."


@dataclass(frozen=True)
class Component:
    """A metric of some of the raters."""

    name: str
    metric: RatingMetric
    raters: Sequence[int]

    def priors(self, data: Patterns) -> list[Prior]:
        cast = {place: [rater] for place, rater in enumerate(self.raters)}
        return [prior.recast(cast) for prior in self.metric.priors(data.among(self.raters))]

    def statistic(self, data: Patterns) -> Statistic:
        among = data.among(self.raters)
        return self.metric.statistic(among).lifted(among.source_rows)

    def last_equation(self, data: Patterns) -> Equation | None:
        estimate = self.metric.estimate(data.among(self.raters))
        return None if estimate.value is None else estimate.steps[-1].equations[-1]


class Combined(RatingMetric):
    """A metric made of several. All weigh the items alike, so its interval is paired."""

    @abstractmethod
    def components(self, data: Patterns) -> Sequence[Component]: ...

    @abstractmethod
    def combine(self, values: Floats) -> Floats:
        """From a column per component to one value per line."""

    def statistic(self, data: Patterns) -> Statistic:
        each = [component.statistic(data) for component in self.components(data)]
        return Statistic.combining(self.combine, each)

    def priors(self, data: Patterns) -> list[Prior]:
        return [prior for component in self.components(data) for prior in component.priors(data)]

    def caveat(self, data: Patterns, method: str) -> str | None:
        """That of the first component, as all have much the same items."""
        component = self.components(data)[0]
        return component.metric.caveat(data.among(component.raters), method)


class Mean(Combined):
    """The mean over the components that have a value."""

    noun: str

    def combine(self, values: Floats) -> Floats:
        return mean_of_defined(values)

    def steps(self, data: Patterns) -> Instructions:
        components = self.components(data)
        equations = [component.last_equation(data) for component in components]
        names = [component.name for component in components]
        return averaging_steps(self.noun, components[0].metric.kind.title, names, equations)


def averaging_steps(
    noun: str, title: str, names: Sequence[str], equations: Sequence[Equation | None]
) -> Instructions:
    """From the last equation of each pair or run that has a value, to the mean of those."""
    found = tuple(equation for equation in equations if equation)
    values = [equation.result if equation else math.nan for equation in equations]
    yield Instruction(
        f"Take each {noun} alone",
        f"Each {noun} is scored on its own items, in the order of the table.",
        Column(noun.capitalize(), names),
        Column(title, values, "x_i"),
        *found,
    )
    left_out = " that have a value" if len(found) < len(names) else ""
    yield average_step(f"All {noun}s{left_out} count equally.", found)


def average_step(sentence: str, equations: Sequence[Equation]) -> Instruction:
    values = [equation.result for equation in equations]
    return Instruction(
        "Average them", sentence, "mean = sum(x_i, i) / N", x_i=values, N=len(values)
    )


def subtracting_steps(
    units: str, shared: str, names: Sequence[str], first: Equation, second: Equation
) -> Instructions:
    """From the last equation of each side, to the first minus the second."""
    yield Instruction(
        f"Score both sides on the same {units}",
        f"First {names[0]}, then {names[1]}, each on the {shared} that they share.",
        first,
        second,
    )
    yield Instruction(
        "Subtract", FAVOURS.format(*names), "Delta = x_1 - x_2", x_1=first, x_2=second
    )


class MeanOverRuns(Mean):
    """A metric of gold, or of so many `coders`, and one run; averaged over the later raters."""

    noun = "run"

    def __init__(self, metric: RatingMetric, coders: int = 1) -> None:
        self.metric, self.kind, self.coders = metric, metric.kind, coders
        self.needs, self.fails = metric.needs, metric.fails

    def applies(self, data: Patterns) -> bool:
        return self.metric.applies(data.among(range(self.coders + 1)))

    def select(self, data: Patterns) -> Patterns:
        return data.where(data.by_pattern(data.rater < self.coders) > 0)

    def priors(self, data: Patterns) -> list[Prior]:
        """All runs answer an imagined item alike: repeating a model adds no certainty."""
        runs = {self.coders: range(self.coders, len(data.raters))}
        return [prior.recast(runs) for prior in self.components(data)[0].priors(data)]

    def components(self, data: Patterns) -> Sequence[Component]:
        coders, runs = range(self.coders), range(self.coders, len(data.raters))
        return [Component(data.raters[run], self.metric, (*coders, run)) for run in runs]


def over_runs(metric: RatingMetric, runs: int, coders: int = 1) -> RatingMetric:
    return metric if runs == 1 else MeanOverRuns(metric, coders)


class Difference(Combined):
    """The first component minus the second."""

    fails = "one of the two sides has no value"

    def __init__(self, kind: Kind, first: Component, second: Component) -> None:
        self.kind, self.sides = kind, (first, second)

    def components(self, data: Patterns) -> Sequence[Component]:
        return self.sides

    def combine(self, values: Floats) -> Floats:
        return values[:, 0] - values[:, 1]

    def steps(self, data: Patterns) -> Instructions:
        first, second = (component.last_equation(data) for component in self.sides)
        if first and second:
            names = [component.name for component in self.sides]
            yield from subtracting_steps("items", f"{data.n:,} items", names, first, second)
