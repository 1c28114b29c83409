"""How well the coders of one round agree: overall, per label, per pair and per subset."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from reportgen.analysis.labels import choice_counts, scored_choices
from reportgen.analysis.ledger import Estimates, Ledger
from reportgen.analysis.matrix import Axis, Matrix
from reportgen.metrics import registry
from reportgen.metrics.agreement.chance import ChanceCorrected
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.core.metric import Metric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import ratio, tally
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.ratings import Rater, Ratings
from reportgen.model.settings import Plan

MOST_CODERS_COMPARED = 25
"""A larger crowd is summarised coder by coder, and has no results for pairs."""


@dataclass(frozen=True, eq=False)
class Slice:
    """The estimates for one label, pair or subset. `size` counts its ratings or items."""

    name: str
    size: int
    estimates: Estimates
    matrix: Matrix | None = None


@dataclass(frozen=True, eq=False)
class CoderSummary:
    """For each coder: ratings of shared items, and the mean share of others who gave the same."""

    names: tuple[str, ...]
    ratings: Floats
    agreement: Floats


@dataclass(frozen=True, eq=False)
class Agreement:
    """`design` names the coefficient that the design calls for; `headline` may follow the plan.

    `chance` is the unweighted agreement expected by chance, and `near` the share of pairs of
    ratings that are at most one level apart.
    """

    scope: Scope
    data: Patterns
    coefficients: Estimates
    design: str
    headline: Estimate
    chance: float | None
    near: float | None
    matrix: Matrix
    labels: tuple[Slice, ...]
    pairs: tuple[Slice, ...]
    subsets: tuple[Slice, ...]
    coders: CoderSummary | None
    unpaired: int

    @property
    def observed(self) -> Estimate:
        return self.coefficients["percent_agreement"]

    @property
    def ratings(self) -> int:
        return round(float(self.data.count @ self.data.sizes))

    @property
    def agreed(self) -> int:
        """The items on which all ratings are the same."""
        return round(self.data.count @ (np.diff(self.data.label_counts.indptr) == 1))

    @property
    def lean(self) -> tuple[str, int, int] | None:
        """Of two coders on a scale, one who clearly rates higher: how often higher, and lower."""
        data = self.data
        if not self.matrix.raters or not data.scheme.ordered:
            return None
        first, second = data.scheme.values[data.table].T
        higher = [round(data.count @ (first > second)), round(data.count @ (second > first))]
        # Three standard errors of a sign test.
        if abs(higher[0] - higher[1]) <= 3 * sum(higher) ** 0.5:
            return None
        return data.raters[higher[1] > higher[0]], max(higher), min(higher)

    @property
    def weakest_label(self) -> Slice | None:
        """The label with the least agreement, of those given often enough to tell."""
        known = [one for one in self.labels if one.size >= 5]
        known = [one for one in known if one.estimates["specific_agreement"].value is not None]
        weakest = min(
            known, key=lambda one: float(one.estimates["specific_agreement"]), default=None
        )
        return weakest if len(known) > 1 and self.agreed < self.data.n else None


def analyse_agreement(
    ledger: Ledger, ratings: Ratings, axis: Axis, plan: Plan, scope: Scope
) -> Agreement:
    ratings = ratings.narrowed()
    data, known = ledger.patterns(ratings), ledger.study.coders_known
    metrics = registry.offered("coders", data, named=known)
    coefficients = _measure(ledger, metrics, data, scope)
    design = registry.by_design("coders", data.scheme.level, coefficients)
    labels = _per_label(ledger, data, scope)
    planned = {**coefficients, **next((s.estimates for s in labels if s.name == plan.positive), {})}
    headline = coefficients.get(plan.metric or "") or planned.get(
        plan.metric or "", coefficients[design]
    )
    metrics_in_brief = [
        m
        for m in metrics
        if "brief for coders" in m.kind.roles or m.name in (design, headline.metric)
    ]
    subsets = []
    for name, part, worked in ledger.subsets(ratings):
        own = ledger.patterns(part.narrowed() if ledger.study.task == "senses" else part)
        estimates = _measure(ledger, metrics_in_brief, own, scope.but(subset=name), worked)
        subsets.append(Slice(name, own.n, estimates))
    several = known and len(ratings.raters) > 2
    return Agreement(
        scope=scope,
        data=data,
        coefficients=coefficients,
        design=design,
        headline=headline,
        chance=_chance(data, metrics),
        near=_near(data),
        matrix=_matrix(data, axis, ratings.raters if known else (), scope),
        labels=labels,
        pairs=_per_pair(ledger, data, ratings.raters, axis, scope) if several else (),
        subsets=tuple(subsets),
        coders=_per_coder(data) if several else None,
        unpaired=int((ratings.per_item() == 1).sum()),
    )


def _measure(
    ledger: Ledger,
    metrics: list[Metric[Patterns]],
    data: Patterns,
    scope: Scope,
    worked: bool = True,
) -> Estimates:
    pair = scope.but(coders=data.raters, sole_pair=True)
    return {
        m.kind.name: ledger.measure(
            m, data, pair if "a pair" in m.kind.requires else scope, worked=worked
        )
        for m in metrics
    }


def _chance(data: Patterns, metrics: list[Metric[Patterns]]) -> float | None:
    corrected = (m for m in metrics if isinstance(m, ChanceCorrected) and not m.weighting)
    first = next(corrected, None)
    return first.chance(data) if first and data.n else None


def _near(data: Patterns) -> float | None:
    if data.scheme.level != "ordinal" or len(data.scheme) < 3 or not data.n:
        return None
    near = data.pair_totals(1.0 * (np.abs(data.pairs.first - data.pairs.second) <= 1))
    return float(data.count @ (near / (data.sizes * (data.sizes - 1)))) / data.n


def _matrix(data: Patterns, axis: Axis, raters: tuple[Rater, ...], scope: Scope) -> Matrix:
    if len(raters) == 2:
        return Matrix.of(data.crosstab(), data.scheme, axis, raters, scope)
    return Matrix.of(data.coincidences(), data.scheme, axis, None, scope)


def _per_label(ledger: Ledger, data: Patterns, scope: Scope) -> tuple[Slice, ...]:
    metrics = registry.offered("coders by label", data)
    counts = data.count @ data.label_counts
    given = choice_counts(data.scheme, counts)
    slices = []
    for choice in scored_choices(data.scheme, counts):
        name = data.scheme.choices[choice]
        estimates = ledger.measure_all(metrics, data.binary(choice), scope.but(label=name))
        slices.append(Slice(name, round(given[choice]), estimates))
    return tuple(slices)


def _per_pair(
    ledger: Ledger, data: Patterns, raters: tuple[Rater, ...], axis: Axis, scope: Scope
) -> tuple[Slice, ...]:
    if len(raters) > MOST_CODERS_COMPARED:
        return ()
    worked = len(raters) <= MOST_CODERS_PAIRED
    slices = []
    for first, second in combinations(range(len(raters)), 2):
        own = data.among((first, second))
        if own.n or worked:
            metrics = registry.offered("pair", own)
            estimates = ledger.measure_all(
                metrics, own, scope.but(coders=own.raters), worked=worked
            )
            one = Slice(" and ".join(own.raters), own.n, estimates)
            pair = (raters[first], raters[second])
            slices.append(replace(one, matrix=_matrix(own, axis, pair, scope)) if worked else one)
    return tuple(slices)


def _per_coder(data: Patterns) -> CoderSummary:
    weights, coders = data.count[data.row], len(data.raters)
    ratings = tally(data.rater, weights, coders)
    if not data.n:
        return CoderSummary(data.raters, ratings, ratings * np.nan)
    same = (data.label_counts[data.row, data.label] - 1) / (data.sizes[data.row] - 1)
    return CoderSummary(
        data.raters, ratings, ratio(tally(data.rater, weights * same, coders), ratings)
    )
