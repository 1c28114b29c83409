"""Scales: whether two raters differ by a steady shift or by noise."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.recorder import Estimates, Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.sections.section import Section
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


@dataclass(frozen=True, eq=False)
class PairOnScale:
    """Two raters' valid values, and their measures. `error` is the RMSE of those values."""

    data: Patterns
    estimates: Estimates
    error: Estimate

    @classmethod
    def of(cls, data: Patterns, scores: Estimates, valid_only: Estimates) -> PairOnScale:
        ours = {name: e for name, e in scores.items() if e.kind.family == ASSOCIATION}
        return cls(data.valid(), ours, (scores | valid_only)[RootMeanSquaredError.kind.name])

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

    @property
    def shift_share(self) -> float:
        """The mean squared difference is the squared shift plus the variance of the differences."""
        return min(1.0, (float(self.shift) / self.error.value) ** 2) if self.error.value else 0.0

    @property
    def noise(self) -> float:
        """The RMSE that would remain without the shift."""
        return float(float(self.error) * np.sqrt(1 - self.shift_share))

    @property
    def correlation_flatters(self) -> bool:
        """Whether the shift, more than unequal spreads, sets the correlation above concordance."""
        r, concordance = (float(self.estimates[m.kind.name]) for m in (PearsonR, LinConcordance))
        x, y = (np.sqrt(np.cov(v, aweights=self.data.count, ddof=0)) for v in self.values)
        return (
            self.is_shifted
            and r - concordance >= TELLING_GAP
            and abs(float(self.shift)) > abs(float(x - y))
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


class ScaleSection(Section):
    """Reads the correlations and differences that the earlier sections measured."""

    name, title, template = "scales", "Correlation and shift", "scales"

    def compute(self, found: LayerResults, recorder: Recorder) -> ScaleFindings | None:
        models = {
            one.scope.model: PairOnScale.of(one.panel.first_run, one.scores, one.valid_only)
            for one in found.evaluations
            if _has_shift(one.scores)
        }
        coders = _pairs(found.agreement) if found.agreement else ()
        return ScaleFindings(coders, models) if coders or models else None


def _has_shift(scores: Estimates) -> bool:
    shift = scores.get(MeanDifference.kind.name)
    return bool(shift and shift.value is not None and shift.working)


def _pairs(coders: Evaluation) -> tuple[PairOnScale, ...]:
    if _has_shift(coders.scores):
        return (PairOnScale.of(coders.panel.data, coders.scores, {}),)
    pairs = []
    for pair in (one for one in coders.pairs if _has_shift(one.estimates)):
        data = coders.panel.data
        both = data.among([data.raters.index(name) for name in pair.narrowing["coders"]])
        pairs.append(PairOnScale.of(both, pair.estimates, {}))
    return tuple(pairs)
