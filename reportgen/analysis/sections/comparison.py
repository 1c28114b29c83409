"""Comparison: each model against the human benchmark, and the models against each other."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from reportgen.analysis.core.comparison import Benchmark, Comparison, Contrast
from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults, SplitResults
from reportgen.metrics.comparison.paired import Holm
from reportgen.model.estimate import Estimate

MOST_MODELS_WORKED = 10
"""With more models, a pair of them that is tested gets its values only."""


def on_each_split(found: LayerResults, recorder: Recorder) -> tuple[SplitResults, ...] | None:
    """The models' splits again, each with its benchmarks and its comparison."""
    splits = tuple(
        replace(
            split,
            benchmarks=tuple(benchmarks(split.evaluations, recorder)),
            comparison=compare(split.evaluations, recorder.but(split=split.name)),
        )
        for split in found.splits
    )
    return splits if any(split.benchmarks or split.comparison for split in splits) else None


def benchmarks(models: Iterable[Evaluation], recorder: Recorder) -> Iterator[Benchmark]:
    return filter(None, (one.panel.benchmark(one.scores, recorder.at(one.scope)) for one in models))


def compare(models: Sequence[Evaluation], recorder: Recorder) -> Comparison | None:
    if len(models) < 2:
        return None
    contrasts, tested = [], []
    for earlier, later in combinations(models, 2):
        sample, metrics, test = later.panel.minus(earlier.panel)
        worked = not test or len(models) <= MOST_MODELS_WORKED
        of_pair = recorder.but(worked=worked, model=later.scope.model, versus=earlier.scope.model)
        differences = {m.kind.difference_of or "": of_pair.measure(m, sample) for m in metrics}
        contrasts.append(Contrast(differences, of_pair.measure(test, sample) if test else None))
        tested += [(of_pair, sample)] if test else []
    family = [c.p_value.value for c in contrasts if c.p_value and c.p_value.value is not None]
    for place, (of_pair, sample) in enumerate(tested):
        holm = Holm(float(contrasts[place].p_value or math.nan), family)
        adjusted = of_pair.measure(holm, sample, variant="holm")
        contrasts[place] = replace(contrasts[place], adjusted=adjusted)
    by_macro_f1 = _ranked(filter(None, (one.panel.also_ranked_by(one.scores) for one in models)))
    return Comparison(
        scope=recorder.scope,
        ranking=_ranked(one.ranked_by for one in models),
        macro_f1_leader=by_macro_f1[0].scope.model if by_macro_f1 else None,
        contrasts=tuple(contrasts),
        level=round(1 - recorder.study.settings.intervals.confidence, 10),
        groups=max((s.groups.shape[0] for _, s in tested if s.groups is not None), default=None),
        has_runs=any(one.runs for one in models),
    )


def _ranked(estimates: Iterable[Estimate]) -> tuple[Estimate, ...]:
    """A model that answered under half as many items as another ranks below it."""
    scores = list(estimates)
    most = max((estimate.n for estimate in scores), default=0)

    def shortfall(estimate: Estimate) -> tuple[bool, float]:
        merit = -math.inf if estimate.value is None else estimate.kind.merit(estimate.value)
        return 2 * estimate.n < most, -merit

    return tuple(sorted(scores, key=shortfall))
