"""Scales: whether two raters differ by a steady shift, by their spreads or by noise."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.recorder import Estimates, Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.panels.coders import CoderLabels
from reportgen.analysis.panels.replies import ModelLabels, each_run
from reportgen.metrics.core.families import ASSOCIATION
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.scales.moments import (
    LinConcordance,
    MeanDifference,
    PearsonR,
    RootMeanSquaredError,
    paired_values,
)
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Estimate

LIMITS = 1.96
"""Bland and Altman's limits lie so many standard deviations from the mean difference."""
TELLING_GAP = 0.05
"""By so much a correlation must exceed the concordance for the report to speak of it."""
TELLING_SHARE = 0.2
"""Unequal spreads are named if they make up so much of what the shift leaves."""


@dataclass(frozen=True, eq=False)
class PairOnScale:
    """Two raters' valid values, and their measures. `error` is the RMSE of those values.

    Of a model with several `runs`, the measures are means, and `data` is the first run.
    """

    runs: tuple[Patterns, ...]
    estimates: Estimates
    error: Estimate

    @classmethod
    def of(cls, data: Patterns, scores: Estimates, valid_only: Estimates) -> PairOnScale:
        ours = {name: e for name, e in scores.items() if e.kind.family == ASSOCIATION}
        runs = tuple(run.valid() for run in each_run(data))
        return cls(runs, ours, (scores | valid_only)[RootMeanSquaredError.kind.name])

    @property
    def data(self) -> Patterns:
        return self.runs[0]

    @cached_property
    def values(self) -> tuple[Floats, Floats]:
        return paired_values(self.data)[:2]

    @property
    def shift(self) -> Estimate:
        return self.estimates[MeanDifference.kind.name]

    @property
    def is_shifted(self) -> bool:
        interval = self.shift.interval
        return interval.low * interval.high > 0 if interval else self.shift_share > 0.999

    def _over_runs(self, statistic: Callable[[Floats, Floats, Floats], Any]) -> Any:
        """The mean of a statistic of each run's two values and their counts."""
        each = [statistic(*paired_values(run)[:2], run.count) for run in self.runs if run.n]
        return np.mean(each, axis=0).tolist()

    @cached_property
    def deviations(self) -> list[float]:
        """Each rater's standard deviation."""
        return self._over_runs(lambda x, y, n: np.cov(x, y, aweights=n, ddof=0).diagonal() ** 0.5)

    @cached_property
    def mean_square(self) -> float:
        """Of the differences: the squared shift, the squared gap in spread, and noise."""
        return self._over_runs(lambda x, y, n: np.average((x - y) ** 2, weights=n))

    def _share(self, gap: float) -> float:
        return min(1.0, gap**2 / self.mean_square) if self.mean_square else 0.0

    @property
    def shift_share(self) -> float:
        return self._share(float(self.shift))

    @property
    def spread_share(self) -> float:
        return self._share(self.deviations[0] - self.deviations[1])

    @property
    def spreads_differ(self) -> bool:
        return self.spread_share >= TELLING_SHARE * (1 - self.shift_share) > 1e-3

    @property
    def is_reversed(self) -> bool:
        """Whether one clearly rates high what the other rates low."""
        interval = self.estimates[PearsonR.kind.name].interval
        return bool(interval and interval.high < 0)

    @property
    def rest_is_noise(self) -> bool:
        return not (self.spreads_differ or self.is_reversed)

    @property
    def unshifted_error(self) -> float:
        """The RMSE that would remain without the shift."""
        return float(float(self.error) * np.sqrt(1 - self.shift_share))

    @property
    def correlation_flatters(self) -> bool:
        """Whether the shift, more than unequal spreads, sets the correlation above concordance."""
        r, concordance = (float(self.estimates[m.kind.name]) for m in (PearsonR, LinConcordance))
        return (
            self.is_shifted
            and r - concordance >= TELLING_GAP
            and self.shift_share > self.spread_share
        )

    @cached_property
    def limits(self) -> tuple[float, float, float] | None:
        """For measurements: the lower limit of agreement, the mean difference and the upper."""
        if not self.data.scheme.numeric or self.data.n < 2:
            return None
        differences, count = self.values[1] - self.values[0], self.data.count
        mean = float(np.average(differences, weights=count))
        reach = LIMITS * float(np.sqrt(count @ (differences - mean) ** 2 / (self.data.n - 1)))
        return mean - reach, mean, mean + reach


class ScaleFindings(NamedTuple):
    """The last round's pairs of coders, and each model beside gold on its last split."""

    coders: tuple[PairOnScale, ...]
    models: dict[str | None, PairOnScale]

    @property
    def most_shifted(self) -> PairOnScale:
        return max(self.coders, key=lambda pair: abs(float(pair.shift)))


def pairs_on_scale(found: LayerResults, recorder: Recorder) -> ScaleFindings | None:
    """Reads the correlations and differences that the earlier sections measured."""
    models = {
        one.scope.model: PairOnScale.of(ModelLabels.of(one).data, one.scores, one.valid_only)
        for one in found.evaluations
        if _has_shift(one.scores)
    }
    coders = tuple(_pairs(found.agreement)) if found.agreement else ()
    return ScaleFindings(coders, models) if coders or models else None


def _has_shift(scores: Estimates) -> bool:
    shift = scores.get(MeanDifference.kind.name)
    return bool(shift and shift.value is not None and shift.working)


def _pairs(coders: Evaluation) -> Iterator[PairOnScale]:
    """Two coders' scores are those of their pair."""
    for scores in filter(_has_shift, (coders.scores, *(pair.estimates for pair in coders.pairs))):
        data = CoderLabels.of(coders).data
        names = scores[MeanDifference.kind.name].scope.coders or data.raters
        yield PairOnScale.of(data.among([*map(data.raters.index, names)]), scores, {})
