"""Where each thing is in a report. All pages lie side by side, so a link is the same from each."""

from __future__ import annotations

from urllib.parse import urlencode

from reportgen.analysis.core.matrix import Matrix
from reportgen.analysis.core.results import StudyResults
from reportgen.analysis.gold.standard import GOLD
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.ratings import Rater
from reportgen.model.study import Variable
from reportgen.render.slugs import slugs

MOST_VARIABLES_APART = 12
"""A larger codebook has one page for each variable, and leaves those out of the navigation."""


def shown_raters(variable: Variable) -> list[Rater]:
    """The raters in the item browser: the gold standard as it was made, then all others."""
    return [GOLD, *(rater for rater in variable.ratings.raters if rater.role != "gold")]


class Addresses:
    """The address of each page, calculation and view of items in one report."""

    def __init__(self, results: StudyResults) -> None:
        study = results.study
        self._variables = {variable.name: variable for variable in study.variables}
        are_named = len(self._variables) > 1 or any(one.layer.folder for one in results.variables)
        self._variable_slugs = slugs(self._variables) if are_named else {}
        self.by_variable = len(self._variables) > MOST_VARIABLES_APART
        self._model_slugs = slugs(model.name for model in study.models)

    def stem(self, kind: str, variable: str | None = None, model: str | None = None) -> str:
        """A page's file name without its suffix."""
        words = (kind, self._variable_slugs.get(variable or ""), self._model_slugs.get(model or ""))
        return "--".join(filter(None, words))

    def page(self, kind: str, variable: str | None = None, model: str | None = None) -> str:
        """The address of a page, or of the part of its variable's page that it has become."""
        stem, whole = self.stem(kind, variable, model), self.gathered_on(variable)
        return f"{whole}.html#{stem}" if whole else f"{stem}.html"

    def gathered_on(self, variable: str | None) -> str | None:
        """In a large codebook, the stem of the one page that holds all of a variable's."""
        gathered = self.by_variable and variable in self._variables
        return self.stem("variable", variable) if gathered else None

    def working_stem(self, estimate: Estimate) -> str:
        """Coders and comparisons have a page per family of metrics, and each model has one."""
        scope = estimate.scope
        if scope.model and not scope.versus:
            return self.stem("worked-model", scope.variable, scope.model)
        return self.stem(f"worked-{estimate.kind.family.name}", scope.variable)

    def working(self, estimate: Estimate) -> str | None:
        stem = self.gathered_on(estimate.scope.variable) or self.working_stem(estimate)
        return f"{stem}.html#{estimate.id}" if estimate.working else None

    def items(self, scope: Scope, **filters: str | int | None) -> str:
        """The item browser, narrowed to a scope. `templates/items.js` reads the filters."""
        query = {"variable": scope.variable if self._variable_slugs else None}
        query |= {"round": scope.round, "split": scope.split, "subset": scope.subset}
        wanted = {key: value for key, value in {**query, **filters}.items() if value is not None}
        return "items.html" + f"?{urlencode(wanted)}" * bool(wanted)

    def texts(self, **filters: str | int) -> str:
        """The view of sentences or passages. `templates/texts.js` reads the filters."""
        return "texts.html" + f"?{urlencode(filters)}" * bool(filters)

    def rater(self, scope: Scope, rater: Rater) -> int:
        return shown_raters(self._variables[scope.variable]).index(rater)

    def cell(self, matrix: Matrix, row: int, column: int) -> str:
        """`row` and `column` are places on the matrix's axis."""
        raters = [str(self.rater(matrix.scope, r)) for r in matrix.raters or ()] or ["any"] * 2
        return self.items(matrix.scope, cell=f"{raters[0]}.{row}.{raters[1]}.{column}")
