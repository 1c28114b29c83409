"""The labels that the coders of one round gave."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from reportgen.analysis.core.evaluation import MOST_CODERS_COMPARED, Breakdown, Panel
from reportgen.analysis.core.items import by_subset, patterns
from reportgen.analysis.core.labels import scored_labels
from reportgen.analysis.core.matrix import Matrix
from reportgen.analysis.core.recorder import Estimates, Recorder
from reportgen.metrics import registry
from reportgen.metrics.agreement.chance import ChanceCorrected
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.core.metric import Metric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.scales.one_way import ALL_ITEMS, OneWayIcc
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.ratings import CodedRatings

if TYPE_CHECKING:
    from reportgen.analysis.tasks.categories import LabelLayer

TELLING = 5
"""A label with fewer ratings is not singled out."""


class CoderLabels(Panel):
    """Two or more coders, on the items that have two or more ratings."""

    def __init__(self, layer: LabelLayer, ratings: CodedRatings, scope: Scope) -> None:
        self.study, self.axis, self.scope = layer.study, layer.axis, scope
        self.ratings, self.named = ratings.narrowed(), layer.study.coders_known
        self.data = patterns(self.ratings, self.study.items)
        self.metrics = registry.offered("coders", self.data, named=self.named)
        self.n, self.unpaired = self.data.n, int((ratings.per_item() == 1).sum())

    def scores(self, recorder: Recorder) -> Estimates:
        return of_coders(self.metrics, self.data, recorder)

    def design(self, offered: Iterable[str]) -> str:
        return registry.by_design("coders", self.data.scheme.level, list(offered))

    def planned(
        self, metric: str | None, scores: Estimates, positive: Estimates
    ) -> Estimate | None:
        """Each label of a set has an α too, but a plan means that of the whole."""
        return (positive | scores).get(metric or "")

    def further(self, headline: Estimate, recorder: Recorder) -> Iterator[Estimate]:
        for one_way in (OneWayIcc(averaged=False), OneWayIcc(averaged=True)):
            if one_way.applies(self.data):
                yield recorder.measure(one_way, self.data, variant=ALL_ITEMS)

    def by_label(self, recorder: Recorder) -> Iterable[Breakdown]:
        data, metrics = self.data, registry.offered("coders by label", self.data)
        for choice, name, size in scored_labels(data.scheme, data.margins()):
            estimates = recorder.measure_all(metrics, data.binary(choice), label=name)
            yield Breakdown(name, size, estimates, telling=size >= TELLING)

    def by_rater(self, recorder: Recorder) -> Iterable[Breakdown]:
        raters = self.ratings.raters
        if not (self.named and 2 < len(raters) <= MOST_CODERS_COMPARED):
            return
        worked = len(raters) <= MOST_CODERS_PAIRED
        for first, second in combinations(range(len(raters)), 2):
            pair, both = self.data.among((first, second)), (raters[first], raters[second])
            if pair.n or worked:
                of_pair = recorder.but(worked=worked, coders=pair.raters)
                estimates = of_pair.measure_all(registry.offered("pair", pair), pair)
                matrix = Matrix.of(pair, self.axis, both, self.scope) if worked else None
                yield Breakdown(" and ".join(pair.raters), pair.n, estimates, matrix=matrix)

    def by_subset(self, headline: Estimate, recorder: Recorder) -> Iterator[Breakdown]:
        for name, ratings in by_subset(self.ratings, self.study.items):
            metrics, data = self.in_subset(ratings, headline)
            yield Breakdown(name, data.n, of_coders(metrics, data, recorder.but(subset=name)))

    def in_subset(
        self, ratings: CodedRatings, headline: Estimate
    ) -> tuple[Sequence[Metric[Patterns]], Patterns]:
        """The few metrics that one subset gets, and its data."""
        leading = (headline.metric, self.design(metric.name for metric in self.metrics))
        brief = [m for m in self.metrics if "brief for coders" in m.kind.roles or m.name in leading]
        return brief, patterns(ratings, self.study.items)

    @cached_property
    def matrix(self) -> Matrix | None:
        raters = self.ratings.raters if self.named else ()
        return Matrix.of(self.data, self.axis, raters, self.scope)

    @property
    def shared_ratings(self) -> int:
        return round(float(self.data.count @ self.data.sizes))

    @property
    def agreed(self) -> int:
        """The items on which all ratings are the same."""
        return round(self.data.count @ (np.diff(self.data.label_counts.indptr) == 1))

    @property
    def plain_kappa(self) -> ChanceCorrected | None:
        """The first coefficient that corrects for chance, and gives near misses no credit."""
        corrected = (m for m in self.metrics if isinstance(m, ChanceCorrected) and not m.weighting)
        return next(corrected, None)

    @cached_property
    def chance(self) -> float | None:
        """The unweighted agreement expected by chance."""
        return self.plain_kappa.chance(self.data) if self.plain_kappa and self.n else None

    @cached_property
    def near(self) -> float | None:
        """The share of pairs of ratings that are at most one level apart."""
        data = self.data
        if data.scheme.level != "ordinal" or len(data.scheme) < 3 or not data.n:
            return None
        near = data.pair_totals(1.0 * (np.abs(data.pairs.first - data.pairs.second) <= 1))
        return float(data.count @ (near / (data.sizes * (data.sizes - 1)))) / data.n

    @cached_property
    def lean(self) -> tuple[str, int, int] | None:
        """Of two coders on a scale, one who clearly rates higher: how often higher, and lower."""
        data = self.data
        if len(data.raters) != 2 or not self.named or not data.scheme.ordered:
            return None
        first, second = data.scheme.values[data.table].T
        higher = [round(data.count @ (first > second)), round(data.count @ (second > first))]
        # Three standard errors of a sign test.
        if abs(higher[0] - higher[1]) <= 3 * sum(higher) ** 0.5:
            return None
        return data.raters[higher[1] > higher[0]], max(higher), min(higher)


def of_coders(metrics: Iterable[Metric[Patterns]], data: Patterns, recorder: Recorder) -> Estimates:
    """A metric that takes a pair names its two coders."""
    pair = {"coders": data.raters, "sole_pair": True}
    scopes = ((metric, pair if "a pair" in metric.kind.requires else {}) for metric in metrics)
    return {metric.name: recorder.measure(metric, data, **scope) for metric, scope in scopes}
