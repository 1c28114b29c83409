"""Distances: α and κ again, with the credit that the authors give to near labels."""

from __future__ import annotations

from itertools import combinations

from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.sections.section import Section
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.agreement.listed import DISTANCES, ListedAlpha, ListedKappa
from reportgen.metrics.core.combined import over_runs
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.model.estimate import Estimate, Scope

WithAndWithout = tuple[Estimate, Estimate]


class DistanceSection(Section):
    """Finds each estimate with the listed distances, beside the one without them."""

    name, title, template = "distances", "Credit for near labels", "distances"

    def applies(self, found: LayerResults) -> bool:
        return bool(found.layer.variable and found.variable.scheme.distances)

    def compute(self, found: LayerResults, recorder: Recorder) -> list[WithAndWithout] | None:
        wanted: list[tuple[RatingMetric, Patterns, Scope]] = []
        for coders in found.rounds:
            data, scope = coders.panel.data, coders.scope
            wanted.append((ListedAlpha(), data, scope))
            if recorder.study.coders_known and (size := len(data.raters)) <= MOST_CODERS_PAIRED:
                pairs = map(data.among, combinations(range(size), 2))
                wanted += [
                    (ListedKappa(), p, scope.but(coders=p.raters, sole_pair=size == 2))
                    for p in pairs
                ]
        for model in found.evaluations:
            data = model.panel.data
            wanted.append((over_runs(ListedKappa(), len(data.raters) - 1), data, model.scope))
        plain = {estimate.id: estimate for estimate in recorder.estimates}
        return [
            (recorder.at(scope.but(variant=DISTANCES)).measure(metric, data), without)
            for metric, data, scope in wanted
            if (without := plain.get(scope.identify(metric.name)))
        ] or None
