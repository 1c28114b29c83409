"""Distances: α and κ again, with the credit that the authors give to near labels."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.panels.coders import CoderLabels
from reportgen.analysis.panels.replies import ModelLabels
from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED, CohenKappa
from reportgen.metrics.core.combined import over_runs
from reportgen.metrics.core.distances import DISTANCES
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.model.estimate import Estimate, Scope

WithAndWithout = tuple[Estimate, Estimate]


def with_and_without(found: LayerResults, recorder: Recorder) -> list[WithAndWithout] | None:
    """Each estimate with the listed distances, beside the one without them."""
    if not (found.layer.variable and found.variable.scheme.distances):
        return None
    plain = {estimate.id: estimate for estimate in recorder.estimates}
    return [
        (recorder.at(scope).measure(metric, data, variant=DISTANCES), without)
        for metric, data, scope in _candidates(found)
        if (without := plain.get(scope.identify(metric.name)))
    ] or None


def _candidates(found: LayerResults) -> Iterator[tuple[RatingMetric, Patterns, Scope]]:
    for coders in map(CoderLabels.of, found.rounds):
        yield KrippendorffAlpha("listed"), coders.data, coders.scope
        if coders.named and (size := len(coders.data.raters)) <= MOST_CODERS_PAIRED:
            for pair in map(coders.data.among, combinations(range(size), 2)):
                yield (
                    CohenKappa("listed"),
                    pair,
                    coders.scope.but(coders=pair.raters, sole_pair=size == 2),
                )
    for model in map(ModelLabels.of, found.evaluations):
        yield over_runs(CohenKappa("listed"), len(model.replies.raters)), model.data, model.scope
