"""The labels that the coders of one round gave."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations

import numpy as np

from reportgen.analysis.core.evaluation import MOST_CODERS_COMPARED, Breakdown, Panel
from reportgen.analysis.core.items import by_subset, patterns
from reportgen.analysis.core.labels import choice_counts, scored_choices
from reportgen.analysis.core.matrix import Axis, Matrix
from reportgen.analysis.core.recorder import Estimates, Measurement, measurements
from reportgen.metrics import registry
from reportgen.metrics.agreement.chance import ChanceCorrected
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.core.metric import Metric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.scales.one_way import ALL_ITEMS, OneWayIcc
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.ratings import CodedRatings, Rater
from reportgen.model.study import Factor, Study

TELLING = 5
"""A label with fewer ratings is not singled out."""


class CoderLabels(Panel):
    """Two or more coders, on the items that have two or more ratings."""

    def __init__(self, study: Study, ratings: CodedRatings, axis: Axis, scope: Scope) -> None:
        self.study, self.ratings, self.axis, self.scope = study, ratings.narrowed(), axis, scope
        self.data = patterns(self.ratings, study.items)
        self.metrics = registry.offered("coders", self.data, named=study.coders_known)
        self.n, self.unpaired = self.data.n, int((ratings.per_item() == 1).sum())
        self._several = study.coders_known and len(ratings.raters) > 2

    def scores(self) -> list[Measurement]:
        return of_coders(self.metrics, self.data)

    def design(self, offered: Iterable[str]) -> str:
        return registry.by_design("coders", self.data.scheme.level, list(offered))

    def planned(
        self, metric: str | None, scores: Estimates, positive: Estimates
    ) -> Estimate | None:
        """Each label of a set has an α too, but a plan means that of the whole."""
        return (positive | scores).get(metric or "")

    def further(self, headline: Estimate) -> list[Measurement]:
        one_way = (OneWayIcc(averaged) for averaged in (False, True))
        return measurements(
            (m for m in one_way if m.applies(self.data)), self.data, variant=ALL_ITEMS
        )

    def by_label(self) -> Iterator[Breakdown]:
        data, counts = self.data, self.data.count @ self.data.label_counts
        metrics, given = (
            registry.offered("coders by label", data),
            choice_counts(data.scheme, counts),
        )
        for choice in scored_choices(data.scheme, counts):
            name, size = data.scheme.choices[choice], round(given[choice])
            wanted = measurements(metrics, data.binary(choice))
            yield Breakdown(name, size, {"label": name}, wanted, telling=size >= TELLING)

    def by_rater(self) -> Iterator[Breakdown]:
        raters = self.ratings.raters
        if not self._several or len(raters) > MOST_CODERS_COMPARED:
            return
        worked = len(raters) <= MOST_CODERS_PAIRED
        for first, second in combinations(range(len(raters)), 2):
            pair = self.data.among((first, second))
            if pair.n or worked:
                wanted = measurements(registry.offered("pair", pair), pair)
                matrix = self._matrix(pair, (raters[first], raters[second])) if worked else None
                name, narrowing = " and ".join(pair.raters), {"coders": pair.raters}
                yield Breakdown(name, pair.n, narrowing, wanted, worked, matrix=matrix)

    def by_subset(self, subsets: Factor, headline: Estimate) -> Iterator[Breakdown]:
        leading = (headline.metric, self.design(metric.kind.name for metric in self.metrics))
        brief = [
            m for m in self.metrics if "brief for coders" in m.kind.roles or m.kind.name in leading
        ]
        for name, ratings in by_subset(self.ratings, subsets):
            data = patterns(ratings, self.study.items)
            yield Breakdown(name, data.n, {"subset": name}, of_coders(brief, data))

    @cached_property
    def matrix(self) -> Matrix | None:
        return self._matrix(self.data, self.ratings.raters if self.study.coders_known else ())

    def _matrix(self, data: Patterns, raters: tuple[Rater, ...]) -> Matrix:
        if len(raters) == 2:
            return Matrix.of(data.crosstab(), data.scheme, self.axis, raters, self.scope)
        return Matrix.of(data.coincidences(), data.scheme, self.axis, None, self.scope)

    @property
    def shared_ratings(self) -> int:
        return round(float(self.data.count @ self.data.sizes))

    @property
    def agreed(self) -> int:
        """The items on which all ratings are the same."""
        return round(self.data.count @ (np.diff(self.data.label_counts.indptr) == 1))

    @cached_property
    def chance(self) -> float | None:
        """The unweighted agreement expected by chance."""
        corrected = (m for m in self.metrics if isinstance(m, ChanceCorrected) and not m.weighting)
        first = next(corrected, None)
        return first.chance(self.data) if first and self.n else None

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
        if len(data.raters) != 2 or not self.study.coders_known or not data.scheme.ordered:
            return None
        first, second = data.scheme.values[data.table].T
        higher = [round(data.count @ (first > second)), round(data.count @ (second > first))]
        # Three standard errors of a sign test.
        if abs(higher[0] - higher[1]) <= 3 * sum(higher) ** 0.5:
            return None
        return data.raters[higher[1] > higher[0]], max(higher), min(higher)


def of_coders(metrics: Iterable[Metric[Patterns]], data: Patterns) -> list[Measurement]:
    """A metric that takes a pair names its two coders."""
    pair = {"coders": data.raters, "sole_pair": True}
    return [Measurement(m, data, pair if "a pair" in m.kind.requires else None) for m in metrics]
