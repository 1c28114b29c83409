"""A model's probabilities, run by run, on the items that all its runs give them for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen.analysis.core.recorder import Estimates, Recorder
from reportgen.analysis.panels.replies import ModelLabels
from reportgen.metrics.core.metric import Metric
from reportgen.metrics.core.sample import Origin
from reportgen.metrics.probabilities.forecasts import MeanOfRuns, RunSamples, WithImagined
from reportgen.model.arrays import Flags, Floats, Ints
from reportgen.model.study import Items


@dataclass(frozen=True, eq=False)
class RunForecast:
    """One run's reply, confidence and shares of the labels for each of some items."""

    reply: Ints
    confidence: Floats
    shares: Floats | None


def forecasts(model: ModelLabels, wanted: Flags) -> tuple[Ints, dict[str, RunForecast]]:
    """Of the wanted items, those with probabilities, and by name each run that gives any."""
    stated, replies = model.probabilities, model.replies
    items = np.flatnonzero(wanted & (replies.per_item() > 0))
    for given in stated.values():
        items = np.intersect1d(items, given.item, assume_unique=True)
    runs = {}
    for run, given in stated.items() if len(items) else ():
        at = np.searchsorted(given.item, items)
        shares = None if given.shares is None else given.shares[at]
        reply = replies.column(run)[items]
        runs[model.run_names[run]] = RunForecast(reply, given.confidence[at], shares)
    return items, runs


def origin_of(chosen: Ints, items: Items) -> Origin:
    return Origin(chosen, np.arange(len(chosen)), items.group_codes, items.ids)


def over_runs(
    metrics: Iterable[Metric[Any]], runs: Mapping[str, WithImagined], recorder: Recorder
) -> Estimates:
    """Of a single run its scores, and of several the means."""
    first, *others = runs.values()
    if not others:
        return recorder.measure_all(metrics, first)
    return recorder.measure_all(map(MeanOfRuns, metrics), RunSamples.of(dict(runs)))
