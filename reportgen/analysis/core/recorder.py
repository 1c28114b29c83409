"""Where an analysis makes its estimates and notices, so that none is left out of the results."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from reportgen.metrics.core.metric import Calculation
from reportgen.metrics.core.sample import Sample
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.notices.base import Notice
from reportgen.model.study import Study

Estimates = dict[str, Estimate]
"""By the name of their metric."""


@dataclass(frozen=True)
class Recorder:
    """Makes and keeps the estimates and notices of one scope.

    An estimate that is not `worth_working` gets its value only, with no interval or steps.
    """

    study: Study
    scope: Scope = field(default_factory=Scope)
    worth_working: Callable[[Estimate], bool] = lambda _: True
    estimates: list[Estimate] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def at(self, scope: Scope) -> Recorder:
        """A recorder for another scope, which adds to the same lists."""
        return replace(self, scope=scope)

    def but(self, *, worked: bool = True, **narrowing: Any) -> Recorder:
        """A recorder for a narrower scope."""
        narrower = self.at(self.scope.but(**narrowing))
        return narrower if worked else replace(narrower, worth_working=lambda _: False)

    def measure(self, metric: Calculation[Any], sample: Sample, **narrowing: Any) -> Estimate:
        scope = self.scope.but(**narrowing) if narrowing else self.scope
        return self.keep(metric.estimate(sample, scope, self.study.settings.intervals))

    def measure_all(
        self, metrics: Iterable[Calculation[Any]], sample: Sample, **narrowing: Any
    ) -> Estimates:
        return {metric.name: self.measure(metric, sample, **narrowing) for metric in metrics}

    def keep(self, estimate: Estimate) -> Estimate:
        if not self.worth_working(estimate):
            estimate = replace(estimate, working=None)
        self.estimates.append(estimate)
        return estimate

    def notice(self, notice: Notice, scope: Scope | None = None) -> None:
        """Its `where` gets what a reader needs of the scope to know which results are meant."""
        scope, variables = scope or self.scope, [one.name for one in self.study.variables]
        where = scope.narrowing
        if len(variables) > 1 and scope.variable in variables:
            where = {"variable": scope.variable, **where}
        self.notices.append(replace(notice, where=where))

    def notice_of_study(self, notice: Notice) -> None:
        """One that concerns no single layer, and is said once."""
        if not any(said.code == notice.code for said in self.notices):
            self.notices.append(notice)
