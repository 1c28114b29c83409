"""Ratings from which a lesson, an exercise or a notebook measures only what it shows."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from reportgen.analysis.core.matrix import Axis, Matrix
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.tables import contingency_step, ratings_step
from reportgen.metrics.registry import METRICS
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.ratings import Rater
from reportgen.model.settings import IntervalSettings
from reportgen.model.table import Table


@dataclass(frozen=True, eq=False)
class MetricsOnDemand:
    """Gives an estimate by its metric's name, which in a template reads `fifty.cohen_kappa`."""

    data: Patterns
    scope: Scope = field(default_factory=Scope)
    settings: IntervalSettings | None = None

    def __getitem__(self, metric: str) -> Estimate:
        return METRICS[metric].estimate(self.data, self.scope, self.settings)

    @property
    def n(self) -> int:
        return self.data.n

    @property
    def labels(self) -> tuple[str, ...]:
        return self.data.scheme.labels

    @property
    def crosstab(self) -> Table | None:
        return contingency_step(self.data).table

    @property
    def listing(self) -> Table | None:
        return ratings_step(self.data).table

    @property
    def matrix(self) -> Matrix:
        """The items by two raters' labels; for more raters, their coincidences."""
        data, raters = self.data, tuple(map(Rater, self.data.raters))
        axis = Axis.of(data.scheme, data.margins())
        return Matrix.of(data, axis, raters, self.scope)

    def count(self, first: str, second: str) -> int:
        """The items with these labels from the first rater and from the second."""
        return round(self.data.crosstab()[self.labels.index(first), self.labels.index(second)])

    def apart(self, levels: int) -> int:
        """The items whose two labels lie exactly so many places apart."""
        first, second = self.data.table.T
        return round(self.data.count @ (abs(first - second) == levels))

    def label(self, name: str) -> MetricsOnDemand:
        """One label against all the others."""
        binary = self.data.binary(self.labels.index(name))
        return replace(self, data=binary, scope=self.scope.but(label=name))

    def among(self, *raters: int) -> MetricsOnDemand:
        return replace(self, data=self.data.among(raters))

    def with_items(self, n: int) -> MetricsOnDemand:
        """The same shares in a study of another size."""
        return replace(self, data=replace(self.data, count=self.data.count * n / self.n))

    def with_intervals(self) -> MetricsOnDemand:
        return replace(self, settings=IntervalSettings())
