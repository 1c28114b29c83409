"""Probabilities: whether a model's confidence holds, and what checking by it would gain."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.items import NO_SPLIT, is_test
from reportgen.analysis.core.recorder import Estimates, Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.panels.forecasts import forecasts, origin_of, over_runs
from reportgen.analysis.panels.replies import ModelLabels, accuracy_of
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
    labels: dict[str, Estimates]
    checking: Checking | None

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


def by_model(found: LayerResults, recorder: Recorder) -> dict[str, list[ForecastScores]] | None:
    """The scores on each split on which a model gave probabilities."""
    variable = found.layer.variable
    if not (variable and variable.probabilities) or variable.scheme.means:
        return None
    splits: dict[str, list[ForecastScores]] = {}
    for one in found.evaluations:
        earlier = splits.get(one.scope.model or "", [])
        if scored := _scored(one, earlier, recorder.at(one.scope)):
            splits[one.scope.model or ""] = [*earlier, scored]
    return splits or None


def _scored(
    evaluation: Evaluation, earlier: list[ForecastScores], recorder: Recorder
) -> ForecastScores | None:
    model = ModelLabels.of(evaluation)
    items, runs = forecasts(model, model.gold.labels != MISSING)
    if not runs:
        return None
    origin, gold = origin_of(items, recorder.study.items), model.gold.labels[items]
    sure = {
        name: Confidences.of(origin, run.confidence, run.reply == gold)
        for name, run in runs.items()
    }
    scores, labels = over_runs([CalibrationError()], sure, recorder), {}
    shares = {name: run.shares for name, run in runs.items() if run.shares is not None}
    if len(shares) == len(runs):
        scheme = model.variable.scheme
        each = {name: Forecasts.of(origin, gold, run, len(scheme)) for name, run in shares.items()}
        scores = over_runs([Brier(), LogLoss()], each, recorder) | scores
        for label in (one.name for one in evaluation.labels):
            code = scheme.labels.index(label)
            ranked = {
                n: RankedItems.of(origin, gold == code, run[:, code]) for n, run in shares.items()
            }
            labels[label] = over_runs(
                [Auroc(), AveragePrecision()], ranked, recorder.but(label=label)
            )
    first = next(iter(sure.values()))
    yardstick = recorder.measure(ErrorIfCalibrated(), first, variant=IF_CALIBRATED)
    curve, checking = _checking(model, earlier, recorder)
    lacking = model.n - len(items)
    return ForecastScores(
        model.scope, scores, yardstick, first, curve, len(runs), lacking, labels, checking
    )


def _checking(
    model: ModelLabels, earlier: list[ForecastScores], recorder: Recorder
) -> tuple[CheckingCurve, Checking | None]:
    """A threshold that aims at an accuracy looks at gold, so it must come from other items."""
    first, given = next(iter(model.probabilities.items()))
    run, gold = model.replies.by(model.replies.raters[first].__eq__), model.gold
    confidence, reply = np.full(run.n_items, NO_CONFIDENCE), run.column(0)
    confidence[given.item] = given.confidence.round(12)
    confidence[reply == run.scheme.invalid] = NO_CONFIDENCE
    scored, right = (reply != MISSING) & (gold.labels != MISSING), reply == gold.labels
    curve = CheckingCurve.of(confidence[scored], right[scored])

    named = [one for one in earlier if one.scope.split != NO_SPLIT]
    development = named[-1] if named and is_test(model.scope.split) else None
    plan, source = model.variable.plan, development.curve if development else curve
    target = plan.target if development and plan.metric == Accuracy.kind.name else None
    if (threshold := source.threshold_for(target)) is None:
        target, threshold = None, source.threshold_for(None)
    if threshold is None:
        return curve, None
    checked = scored & (confidence < threshold)
    return curve, Checking(
        threshold=threshold,
        chosen_on=development.scope.split if development else None,
        target=target,
        checked=float(checked.sum() / scored.sum()),
        unrated=int((scored & (confidence == NO_CONFIDENCE)).sum()),
        caught=int((checked & ~right).sum()),
        errors=int((scored & ~right).sum()),
        rest=accuracy_of(model.against_gold(run.where(~checked[run.item])), recorder, UNCHECKED),
    )
