"""A model's probabilities beside gold, and what the metrics of such a sample have in common."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from reportgen.metrics.core.combined import averaging_steps
from reportgen.metrics.core.metric import Metric
from reportgen.metrics.core.sample import Origin, Sample
from reportgen.metrics.core.sums import Statistic, mean_of_defined, tally
from reportgen.metrics.core.tables import MOST_ITEMS_LISTED
from reportgen.metrics.intervals import resampling
from reportgen.metrics.intervals.bounds import Bounds
from reportgen.model.arrays import Floats, Ints
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Instructions
from reportgen.model.table import Column

MOST_ROWS_DRAWN = 600
"""A larger sample takes the jackknife."""
IMAGINED_ROWS = 40
NO_FORECAST = "no item has both a gold label and usable probabilities"


@dataclass(frozen=True, eq=False)
class WithImagined(Sample):
    """A sample that ends in imagined rows, which have no count and `prior` as their weight."""

    prior: Floats

    @property
    def real(self) -> slice:
        return slice(np.count_nonzero(self.count))

    def row_names(self) -> Column:
        real = self.real_names()
        return Column(
            real.title, [*map(str, real.cells), *["imagined"] * (len(self) - self.real.stop)]
        )

    def real_names(self) -> Column:
        """In a small study the items of each row, and else its number."""
        rows = np.arange(self.real.stop)
        if self.n > MOST_ITEMS_LISTED:
            return Column("Line", rows + 1)
        items, row = self.members()
        return Column("Item", [", ".join(self.origin.names(items[row == one])) for one in rows])


def merged(lines: Floats) -> tuple[Ints, Ints]:
    """A row for each item, shared by those with the same line, and an example of each row.

    The rows are in an order that follows from their contents, so that draws ignore item order.
    """
    keys = (lines * np.sqrt(np.arange(2.0, lines.shape[1] + 2) + np.pi)).sum(axis=1)
    _, examples, row = np.unique(keys, return_index=True, return_inverse=True)
    return row, examples


def with_imagined(origin: Origin, row: Ints, imagined: int) -> tuple[Floats, Origin, Ints, Floats]:
    """The fields of a `WithImagined`, from each item's row. The imagined rows share one item."""
    count, prior = tally(row, None), np.ones(imagined) / imagined
    return np.append(count, 0 * prior), origin, row, np.append(0 * count, prior)


def imagined_rows(
    origin: Origin, lines: Floats
) -> tuple[tuple[Floats, Origin, Ints, Floats], Ints, Ints]:
    """Those fields, an item for each real row, and evenly spaced items for the imagined ones."""
    row, examples = merged(lines)
    places = (np.arange(IMAGINED_ROWS if len(row) else 0) + 0.5) / IMAGINED_ROWS * len(row)
    copied = examples[np.searchsorted(np.cumsum(np.bincount(row)), places)]
    return with_imagined(origin, row, len(copied)), examples, copied


@dataclass(frozen=True, eq=False)
class Forecasts(WithImagined):
    """A line of probabilities for each row, and the column of its gold label.

    The imagined items have real items' probabilities, and each label as their gold in turn.
    """

    gold: Ints
    shares: Floats

    @classmethod
    def of(cls, origin: Origin, gold: Ints, shares: Floats, labels: int) -> Forecasts:
        """Only the first `labels` columns can be gold."""
        sample, examples, copied = imagined_rows(origin, np.column_stack([shares, gold]))
        return cls(
            *sample,
            np.append(gold[examples], np.arange(len(copied)) % labels),
            shares[np.append(examples, copied)],
        )

    @property
    def of_gold(self) -> Floats:
        """The probability of each row's gold label."""
        return self.shares[np.arange(len(self)), self.gold]


Imagining = TypeVar("Imagining", bound=WithImagined)


class ProbabilityMetric(Metric[Imagining]):
    """A metric whose default interval is the Bayesian bootstrap over real and imagined rows."""

    needs = NO_FORECAST

    def bayesian(self, data: Imagining, settings: IntervalSettings) -> Bounds:
        return resampling.bayesian(self.statistic(data), data, settings, data.count + data.prior)

    def for_independent_items(self, data: Imagining, settings: IntervalSettings) -> Bounds:
        if len(data) > MOST_ROWS_DRAWN:
            return self.jackknife(data, settings)
        return self.bayesian(data, settings)


@dataclass(frozen=True, eq=False)
class RunSamples(Sample):
    """A row for each item, and each run's sample of those same items, by the run's name."""

    runs: dict[str, WithImagined]

    @classmethod
    def of(cls, runs: dict[str, WithImagined]) -> RunSamples:
        first = next(iter(runs.values()))
        row, _ = merged(np.column_stack([run.lookup for run in runs.values()]).astype(float))
        return cls(tally(row, None), first.origin, row, runs)


class MeanOfRuns(Metric[RunSamples]):
    """A metric of probabilities, averaged over a model's runs."""

    def __init__(self, metric: Metric[Any]) -> None:
        self.metric, self.kind = metric, metric.kind
        self.needs, self.fails = metric.needs, metric.fails

    def value(self, data: RunSamples) -> float:
        return float(np.mean([self.metric.value(run) for run in data.runs.values()]))

    def statistic(self, data: RunSamples) -> Statistic:
        example = np.unique(data.lookup, return_index=True)[1]
        each = [
            self.metric.statistic(run).lifted(run.lookup[example]) for run in data.runs.values()
        ]
        return Statistic.combining(mean_of_defined, each)

    def for_independent_items(self, data: RunSamples, settings: IntervalSettings) -> Bounds:
        runs = (run.ungrouped() for run in data.runs.values())
        return _averaged([self.metric.for_independent_items(run, settings) for run in runs])

    def bayesian(self, data: RunSamples, settings: IntervalSettings) -> Bounds:
        return _averaged([self.metric.bayesian(run, settings) for run in data.runs.values()])

    def steps(self, data: RunSamples) -> Instructions:
        equations = [self.metric.last_equation(run) for run in data.runs.values()]
        return averaging_steps("run", self.kind.title, list(data.runs), equations)


def _averaged(each: Sequence[Bounds]) -> Bounds:
    lows, highs = zip(*each, strict=True)
    why = "Each run has its bounds, as worked for the first. Repeating a model adds no certainty."
    ends = "sum(L, i) / N", "sum(U, i) / N"
    return each[0].then("Average the runs’ bounds", why, *ends, L=lows, U=highs, N=len(each))
