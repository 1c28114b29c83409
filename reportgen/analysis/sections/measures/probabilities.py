"""Probabilities: whether a model's confidence holds, and what checking by it would gain."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.forecasts import forecasts, origin_of, over_runs
from reportgen.analysis.core.items import NO_SPLIT, is_test
from reportgen.analysis.core.recorder import Estimates, Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.sections.section import Section
from reportgen.metrics.core.sums import tally
from reportgen.metrics.probabilities.calibration import (
    IF_CALIBRATED,
    CalibrationError,
    Confidences,
    ErrorIfCalibrated,
)
from reportgen.metrics.probabilities.forecasts import Forecasts
from reportgen.metrics.probabilities.losses import Brier, LogLoss
from reportgen.metrics.probabilities.ranking import Auroc, AveragePrecision, RankedItems
from reportgen.metrics.scores.classification import Accuracy
from reportgen.model.arrays import MISSING, Flags, Floats
from reportgen.model.estimate import Estimate, Scope

USUALLY_CHECKED = 0.2
UNCHECKED = "unchecked"
NO_CONFIDENCE = -1.0


@dataclass(frozen=True, eq=False)
class CheckingCurve:
    """What remains as people check the replies below each confidence that occurs, lowest first.

    A reply that is invalid, or has no confidence, is always checked.
    """

    thresholds: Floats
    checked: Floats
    accuracy: Floats

    @classmethod
    def of(cls, confidence: Floats, right: Flags) -> CheckingCurve:
        levels, level = np.unique(confidence, return_inverse=True)
        kept, hits = (np.cumsum(tally(level, amount)[::-1])[::-1] for amount in (None, right))
        real = levels >= 0
        return cls(levels[real], 1 - kept[real] / len(confidence), hits[real] / kept[real])

    def threshold_for(self, target: float | None) -> float | None:
        """The lowest at which the rest reach the target; with none, that for the usual share."""
        if target is not None:
            return next(iter(self.thresholds[self.accuracy >= target].tolist()), None)
        off = np.where(self.checked > 0, np.abs(self.checked - USUALLY_CHECKED), np.inf)
        return float(self.thresholds[off.argmin()]) if np.isfinite(off).any() else None


@dataclass(frozen=True, eq=False)
class Checking:
    """People check the replies below a `threshold`: a share `checked`, with `caught` errors.

    The threshold was `chosen_on` another split if there is one, and then for any planned `target`.
    Of those checked, `unrated` are invalid or have no confidence.
    """

    threshold: float
    chosen_on: str | None
    target: float | None
    checked: float
    unrated: int
    caught: int
    errors: int
    rest: Estimate


@dataclass(frozen=True, eq=False)
class ForecastScores:
    """One model's probabilities on one split. The bins and the curve are those of its first run.

    `lacking` counts the scored items that have no usable probabilities.
    """

    scope: Scope
    scores: Estimates
    if_calibrated: Estimate
    confidences: Confidences
    curve: CheckingCurve
    runs: int
    lacking: int
    labels: dict[str, Estimates] = field(default_factory=dict)
    checking: Checking | None = None

    @cached_property
    def claimed_and_right(self) -> tuple[float, float]:
        """The mean confidence, and the accuracy on the same items."""
        bins = self.confidences.bins
        return bins.claimed.sum() / bins.items.sum(), bins.right.sum() / bins.items.sum()

    @property
    def is_miscalibrated(self) -> bool:
        interval = self.scores[CalibrationError.kind.name].interval
        return bool(interval and interval.low > 0)

    @property
    def confidence_error(self) -> float:
        """The standard error that a calibrated model's accuracy would have around its claim."""
        data = self.confidences
        return float(np.sqrt(data.count @ (data.confidence * (1 - data.confidence))) / data.n)

    @property
    def leaning(self) -> int:
        """1 where the model clearly claims more than it gets right, −1 where less, and else 0."""
        claimed, right = self.claimed_and_right
        return int(np.sign(claimed - right)) * bool(
            abs(claimed - right) > 2 * self.confidence_error + 1e-9
        )


class ProbabilitySection(Section):
    """Finds, by model, the scores on each split on which it gave probabilities."""

    name, title, template = "probabilities", "Probabilities", "probabilities"

    def applies(self, found: LayerResults) -> bool:
        variable = found.layer.variable
        return bool(variable and variable.probabilities and not variable.scheme.means)

    def compute(
        self, found: LayerResults, recorder: Recorder
    ) -> dict[str, list[ForecastScores]] | None:
        by_model: dict[str, list[ForecastScores]] = {}
        for model in found.evaluations:
            earlier = by_model.get(model.scope.model or "", [])
            if scored := _scored(found, model, earlier, recorder.at(model.scope)):
                by_model[model.scope.model or ""] = [*earlier, scored]
        return by_model or None


def _scored(
    found: LayerResults, model: Evaluation, earlier: list[ForecastScores], recorder: Recorder
) -> ForecastScores | None:
    items, runs = forecasts(found.variable, model.panel.replies, found.gold.labels != MISSING)
    if not runs:
        return None
    origin, gold = origin_of(items, recorder.study.items), found.gold.labels[items]
    sure = {
        name: Confidences.of(origin, run.confidence, run.reply == gold)
        for name, run in runs.items()
    }
    scores, labels = over_runs([CalibrationError()], sure, recorder), {}
    shares = {name: run.shares for name, run in runs.items() if run.shares is not None}
    if len(shares) == len(runs):
        scheme = found.variable.scheme
        each = {name: Forecasts.of(origin, gold, run, len(scheme)) for name, run in shares.items()}
        scores = over_runs([Brier(), LogLoss()], each, recorder) | scores
        for label in (one.name for one in model.labels):
            code = scheme.labels.index(label)
            ranked = {
                n: RankedItems.of(origin, gold == code, run[:, code]) for n, run in shares.items()
            }
            labels[label] = over_runs(
                [Auroc(), AveragePrecision()], ranked, recorder.but(label=label)
            )
    first = next(iter(sure.values()))
    yardstick = recorder.but(variant=IF_CALIBRATED).measure(ErrorIfCalibrated(), first)
    curve, checking = _checking(found, model, earlier, recorder)
    return ForecastScores(
        model.scope,
        scores,
        yardstick,
        first,
        curve,
        len(runs),
        model.n - len(items),
        labels,
        checking,
    )


def _checking(
    found: LayerResults, model: Evaluation, earlier: list[ForecastScores], recorder: Recorder
) -> tuple[CheckingCurve, Checking | None]:
    """A threshold that aims at an accuracy looks at gold, so it must come from other items."""
    variable, gold, replies = found.variable, found.gold, model.panel.replies
    rater = next(
        r for r in replies.raters if variable.ratings.raters.index(r) in variable.probabilities
    )
    run, given = (
        replies.by(rater.__eq__),
        variable.probabilities[variable.ratings.raters.index(rater)],
    )
    confidence, reply = np.full(run.n_items, NO_CONFIDENCE), run.column(0)
    confidence[given.item] = given.confidence.round(12)
    confidence[reply == run.scheme.invalid] = NO_CONFIDENCE
    scored, right = (reply != MISSING) & (gold.labels != MISSING), reply == gold.labels
    curve = CheckingCurve.of(confidence[scored], right[scored])

    development = [one for one in earlier if one.scope.split != NO_SPLIT][-1:] * is_test(
        model.scope.split
    )
    plan, source = variable.plan, development[0].curve if development else curve
    target = plan.target if development and plan.metric == Accuracy.kind.name else None
    if (threshold := source.threshold_for(target)) is None:
        target, threshold = None, source.threshold_for(None)
    if threshold is None:
        return curve, None
    checked = scored & (confidence < threshold)
    rest = model.panel.accuracy_of(run.where(~checked[run.item]), UNCHECKED)
    return curve, Checking(
        threshold=threshold,
        chosen_on=development[0].scope.split if development else None,
        target=target,
        checked=float(checked.sum() / scored.sum()),
        unrated=int((scored & (confidence == NO_CONFIDENCE)).sum()),
        caught=int((checked & ~right).sum()),
        errors=int((scored & ~right).sum()),
        rest=recorder.measure(*rest),
    )
