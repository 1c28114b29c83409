"""Where an analysis makes its estimates and notices, so that none is left out of the results."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from reportgen.metrics.core.metric import Calculation
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sample import Sample
from reportgen.model.arrays import MISSING, Flags
from reportgen.model.estimate import Estimate, Kind, Scope
from reportgen.model.notices.base import Notice
from reportgen.model.ratings import Ratings
from reportgen.model.study import Study

Estimates = dict[str, Estimate]

MOST_SUBSETS_WORKED = 40
"""With more subsets, each gets its values only."""
MOST_TAGS_WORKED = 20
"""So does each tag of a larger set, where words have several kinds of tag."""
MOST_TAGS_AVERAGED = 200
"""Of an open set such as lemmas, only the main estimates get more than their values."""
NO_SPLIT = "unassigned"
_SPLIT_ORDER = {"train": 0, "training": 0, "dev": 1, "development": 1, "val": 1, "validation": 1}


@dataclass
class Ledger:
    study: Study
    estimates: list[Estimate] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def _is_worth_working(self, kind: Kind, scope: Scope) -> bool:
        study = self.study
        if study.task not in ("tokens", "dependencies") or len(study.variables) == 1:
            return True
        variable = next((own for own in study.variables if own.name == scope.variable), None)
        if variable is None or kind.name == variable.plan.metric:
            return True
        if scope.label is not None:
            return len(variable.scheme) <= MOST_TAGS_WORKED
        return len(variable.scheme) <= MOST_TAGS_AVERAGED or "main" in kind.roles

    def patterns(self, ratings: Ratings) -> Patterns:
        items = self.study.items
        return Patterns.of(ratings, items.group.codes if items.group else None, items.ids)

    def measure(
        self, metric: Calculation[Any], data: Sample, scope: Scope, *, worked: bool = True
    ) -> Estimate:
        estimate = metric.estimate(data, scope, self.study.settings.intervals)
        worked = worked and self._is_worth_working(estimate.kind, scope)
        self.estimates.append(estimate if worked else replace(estimate, working=None))
        return self.estimates[-1]

    def measure_all(
        self,
        metrics: Iterable[Calculation[Any]],
        data: Sample,
        scope: Scope,
        *,
        worked: bool = True,
    ) -> Estimates:
        return {m.kind.name: self.measure(m, data, scope, worked=worked) for m in metrics}

    def notice(self, notice: Notice, scope: Scope | None = None) -> None:
        """`where` holds what a reader needs of the scope to know which results are meant."""
        where = scope.narrowing if scope else {}
        variables = [variable.name for variable in self.study.variables]
        if scope and len(variables) > 1 and scope.variable in variables:
            where = {"variable": scope.variable, **where}
        self.notices.append(replace(notice, where=where))

    def subsets(self, ratings: Ratings) -> Iterator[tuple[str, Ratings, bool]]:
        """Each subset that has ratings, and whether there is room to show its working."""
        subset = self.study.items.subset
        if subset is None:
            return
        parts = zip(subset.names, ratings.partition(subset.codes, len(subset.names)), strict=True)
        worked = len(subset.names) <= MOST_SUBSETS_WORKED
        yield from ((name, part, worked) for name, part in parts if len(part))

    def splits(self) -> list[tuple[str | None, Flags]]:
        """Each split with its items: training and development first, and the test set last."""
        split = self.study.items.split
        if split is None:
            return [(None, np.ones(len(self.study.items), dtype=bool))]
        named = [(NO_SPLIT, MISSING), *((name, code) for code, name in enumerate(split.names))]
        named.sort(key=lambda one: 3 if is_test(one[0]) else _SPLIT_ORDER.get(one[0].lower(), 2))
        return [(name, split.codes == code) for name, code in named if (split.codes == code).any()]


def is_test(split: str | None) -> bool:
    return (split or "").lower() in ("test", "testing")
