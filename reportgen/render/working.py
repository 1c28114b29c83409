"""Worked calculations, sorted into pages."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from reportgen.analysis.core.results import LayerResults, StudyResults
from reportgen.model.estimate import COMPARISON, Estimate, Family
from reportgen.render.addresses import Addresses

BREAKDOWNS = ("round", "split", "coder", "variant", "run", "subset", "coders", "label")


@dataclass
class WorkedPage:
    """`main` comes first. `folded` holds the others, by what narrows them and its value."""

    stem: str
    variable: str
    family: Family
    model: str | None
    main: list[Estimate] = field(default_factory=list)
    folded: dict[tuple[str, str | None], list[Estimate]] = field(default_factory=dict)

    @property
    def compares_models(self) -> bool:
        return self.family == COMPARISON


def worked_pages(results: StudyResults, at: Addresses) -> list[WorkedPage]:
    """The page with a variable's headline comes first, and the headline first on it."""
    variables = {one.name: one for one in results.variables}
    headlines = _headlines(results)
    pages: dict[str, WorkedPage] = {}
    for estimate in sorted(results.estimates, key=lambda e: e not in headlines):
        if not estimate.working:
            continue
        scope, stem = estimate.scope, at.working_stem(estimate)
        model = None if scope.versus else scope.model
        page = pages.setdefault(stem, WorkedPage(stem, scope.variable, estimate.kind.family, model))
        breakdown = _breakdown(estimate, variables.get(scope.variable))
        if estimate in headlines or not breakdown:
            page.main.append(estimate)
        else:
            page.folded.setdefault(breakdown, []).append(estimate)
    return sorted(pages.values(), key=lambda page: (page.compares_models, bool(page.model)))


class WorkedIntervals(NamedTuple):
    """The estimates whose intervals are worked out, and one of them for each method."""

    shown: set[Estimate]
    examples: dict[str, Estimate]

    def nearest(self, estimate: Estimate) -> Estimate | None:
        """The estimate itself, or the one that stands for its method."""
        if estimate in self.shown or estimate.interval is None:
            return estimate if estimate.interval else None
        return self.examples.get(estimate.interval.method)


def worked_intervals(results: StudyResults, pages: Sequence[WorkedPage]) -> WorkedIntervals:
    headlines, examples = _headlines(results), dict[str, Estimate]()
    main = [estimate for page in pages for estimate in page.main]
    likeliest = (*sorted(main, key=lambda e: e not in headlines), *results.estimates)
    # At the end of its range, a value makes a poor example.
    for estimate in sorted(likeliest, key=lambda e: e.value in e.kind.bounds):
        if estimate.interval:
            examples.setdefault(estimate.interval.method, estimate)
    return WorkedIntervals({*(e for e in headlines if e.interval), *examples.values()}, examples)


def _headlines(results: StudyResults) -> set[Estimate]:
    return {one.headline for layer in results.layers for one in layer.leading}


def _breakdown(estimate: Estimate, results: LayerResults | None) -> tuple[str, str | None] | None:
    scope = estimate.scope
    narrowing = dict.fromkeys(scope.narrowing)
    if scope.coders and not scope.sole_pair:
        narrowing["coders"] = None
    if results:
        if results.agreement and scope.round == results.agreement.scope.round:
            narrowing.pop("round", None)
        scored = results.evaluations_of(scope.model or "")
        if scored and scope.split == scored[-1].scope.split:
            narrowing.pop("split", None)
        first = next(iter(results.variable.scheme.choices), None)
        if scope.label == (results.variable.plan.positive or first):
            narrowing.pop("label", None)
    key = next((key for key in BREAKDOWNS if key in narrowing), None)
    return (key, getattr(scope, key) if key in ("round", "split") else None) if key else None
