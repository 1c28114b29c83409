"""The six intraclass correlations of Shrout and Fleiss."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import special

from reportgen.metrics.core.distances import unit_values
from reportgen.metrics.core.families import SCALES
from reportgen.metrics.core.metric import Metric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, alike, tally
from reportgen.metrics.core.tables import ratings_step, summed
from reportgen.metrics.intervals.bounds import Bounds, percent, tails, widest
from reportgen.model.bands import KOO_LI
from reportgen.model.estimate import Kind
from reportgen.model.expression import evaluate, parse
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Step, solve
from reportgen.model.table import Column, Table

LEAST_ITEMS_JACKKNIFED = 10
_FORMULAS = {
    "1_1": "(MS_R - MS_W) / (MS_R + (k - 1) * MS_W)",
    "2_1": "(MS_R - MS_E) / (MS_R + (k - 1) * MS_E + k * (MS_C - MS_E) / n)",
    "3_1": "(MS_R - MS_E) / (MS_R + (k - 1) * MS_E)",
    "1_k": "(MS_R - MS_W) / MS_R",
    "2_k": "(MS_R - MS_E) / (MS_R + (MS_C - MS_E) / n)",
    "3_k": "(MS_R - MS_E) / MS_R",
}
_BY_PEERS = {
    "1_1": "(items - within) / (items + (k - 1) * within)",
    "2_1": "(items - error) / (items + (k - 1) * error + k * (coders - error) / n)",
    "3_1": "(items - error) / (items + (k - 1) * error)",
    "1_k": "(items - within) / items",
    "2_k": "(items - error) / (items + (coders - error) / n)",
    "3_k": "(items - error) / items",
}
_ASSUMES = {
    1: "each item may have had other coders",
    2: "these coders stand for others, and one who rates higher throughout counts as disagreeing",
    3: "only these coders matter, and one who rates higher throughout is not held against them",
}


class MeanSquares(NamedTuple):
    """Between items (rows), between coders (columns), residual, and within items."""

    MS_R: Any
    MS_C: Any
    MS_E: Any
    MS_W: Any
    n: Any
    k: int


class ScaleMetric(Metric[Patterns]):
    """A metric of ordered ratings that needs every coder on every item."""

    needs = "no item was rated by all coders"

    def applies(self, data: Patterns) -> bool:
        return data.scheme.ordered

    def select(self, data: Patterns) -> Patterns:
        return data.valid().complete()


class Icc(ScaleMetric):
    """`model` is Shrout and Fleiss's case; `averaged` asks for the mean of the k coders."""

    fails = "the items differ too little for the formula, whose denominator is not above 0"
    refuses_negative = True

    def __init__(self, model: int, averaged: bool) -> None:
        self.model, self.averaged = model, averaged
        self.form = f"{model}_{'k' if averaged else 1}"
        title = f"ICC({self.form.replace('_', ',')})"
        self.kind = Kind(
            f"icc_{self.form}",
            title,
            SCALES,
            "shrout1979",
            (KOO_LI,),
            (-np.inf, 1),
            compares=("coders",),
            requires=() if model == 1 else ("named coders",),
            peers={"analysis of variance": _BY_PEERS[self.form]},
        )

    def uncorrected(self) -> Self:
        if not self.refuses_negative:
            return self
        earlier = copy(self)
        earlier.refuses_negative = False
        return earlier

    def _contributions(self, data: Patterns) -> tuple[Any, ...]:
        values = unit_values(data.scheme)[data.table]
        return np.ones(len(data)), values, (values**2).sum(axis=1), values.sum(axis=1) ** 2

    def _of(self, squares: MeanSquares) -> Any:
        top, bottom = (evaluate(parse(side), squares._asdict()) for side in self._sides)
        size = bottom if self.refuses_negative else np.abs(bottom)
        return top / np.where(size > 1e-13 * squares.MS_W, bottom, np.nan)

    @property
    def _sides(self) -> list[str]:
        return _FORMULAS[self.form].split(" / ", 1)

    def statistic(self, data: Patterns) -> Statistic:
        return Statistic.of(
            lambda *sums: self._of(_mean_squares(*sums)), *self._contributions(data)
        )

    def for_independent_items(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        exact = self._f_bounds(data, settings)
        if data.n < LEAST_ITEMS_JACKKNIFED:
            return exact
        why = "The F interval assumes normal ratings, so the jackknife may widen it."
        bounds = widest(exact, self.jackknife(data, settings), why=why)
        return bounds if tuple(bounds) == tuple(exact) else replace(bounds, method="jackknife")

    def analytic(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        if data.groups is not None:
            return super().analytic(data, settings)
        return self._f_bounds(data, settings)

    def _f_bounds(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        squares = _mean_squares(*(data.count @ part for part in self._contributions(data)))
        # In the ratings' own units, as in the estimate's working.
        scale = np.ptp(data.scheme.values) ** 2
        known = {k: v * scale if "MS" in k else v for k, v in squares._asdict().items()}
        with np.errstate(all="ignore"):
            bounds = single_bounds(self.model, known, settings.confidence)
        return self._stepped_up(bounds, squares.k)

    def _stepped_up(self, bounds: Bounds, k: float) -> Bounds:
        if not self.averaged:
            return bounds
        floors = (
            f"max(1 + (k - 1) * {end}, 0.001)"
            if 1 + (k - 1) * bound < 1e-3
            else f"(1 + (k - 1) * {end})"
            for end, bound in zip("LU", bounds, strict=True)
        )
        return bounds.then(
            "From one coder to the mean of k",
            "Spearman and Brown’s formula steps both bounds up.",
            *(f"k * {end} / {floor}" for end, floor in zip("LU", floors, strict=True)),
            k=k,
        )

    def steps(self, data: Patterns) -> Iterator[Step]:
        yield ratings_step(data)
        values, n, k = data.scheme.values[data.table], data.n, len(data.raters)
        columns, (totals, kind) = data.count @ values, alike(values.sum(axis=1))
        items = tally(kind, data.count)
        counts = (data.count @ data.label_counts)[: len(data.scheme)]
        used = counts > 0
        mean = solve("M = sum(C_j, j) / (n * k)", C_j=columns, n=n, k=k)
        scored = (
            "" if data.scheme.numeric else " Labels count as their positions 1, 2, 3 and so on."
        )
        yield Step(
            "The grand mean",
            f"Add up the ratings of the k = {k} coders over the n = {n:,} items.{scored}",
            (mean,),
            Table.of(Column("Coder", data.raters), summed("Sum of ratings", columns, "C_j")),
        )
        known = {"M": mean, "n": n, "k": k}
        whole = solve(
            "SS_T = sum(f_x * (x - M) ** 2, x)",
            f_x=counts[used],
            x=data.scheme.values[used],
            M=mean,
        )
        rows = solve("SS_R = k * sum(f_R * (R / k - M) ** 2, R)", f_R=items, R=totals, **known)
        coders = solve("SS_C = n * sum((C_j / n - M) ** 2, j)", C_j=columns, **known)
        yield Step(
            "Split the variation",
            "Measure how far from the grand mean the single ratings lie (each value x occurs f "
            "times), then the items’ means, then the coders’ means.",
            (whole, rows, coders),
            Table.of(
                Column("Sum of an item’s ratings", totals, "R"), summed("Items", items, "f_R")
            ),
        )
        known |= {"SS_T": whole, "SS_R": rows, "SS_C": coders}
        squares = {
            "MS_R": solve("MS_R = SS_R / (n - 1)", **known),
            "MS_C": solve("MS_C = SS_C / (k - 1)", **known),
            "MS_W": solve("MS_W = (SS_T - SS_R) / (n * (k - 1))", **known),
            "MS_E": solve("MS_E = (SS_T - SS_R - SS_C) / ((n - 1) * (k - 1))", **known),
        }
        yield Step(
            "Mean squares",
            "Divide each part by its degrees of freedom: between items, between coders, within "
            "items, and what neither items nor coders explain.",
            tuple(squares.values()),
        )
        top, bottom = self._sides
        negative = self.refuses_negative and solve(f"V = {bottom}", n=n, k=k, **squares).result < 0
        formula = f"{top} / max(0, {bottom})" if negative else _FORMULAS[self.form]
        whose = "the mean of all coders" if self.averaged else "a single coder’s rating"
        yield Step(
            "The share that is due to the items",
            f"This is the reliability of {whose}, if {_ASSUMES[self.model]}."
            + " A variance cannot be negative, so this denominator counts as 0." * negative,
            (solve(f"ICC = {formula}", n=n, k=k, **squares),),
        )


def _mean_squares(n: Any, columns: Any, squares: Any, row_squares: Any) -> MeanSquares:
    k = columns.shape[-1]
    correction = columns.sum(axis=-1) ** 2 / (n * k)
    rows, coders = row_squares / k - correction, (columns**2).sum(axis=-1) / n - correction
    within = squares - row_squares / k

    def mean(total: Any, freedom: Any) -> Any:
        # A sum of squares that is zero but for rounding must be zero.
        return np.where(total > 1e-13 * squares, total, 0.0) / np.where(
            freedom > 0, freedom, np.nan
        )

    residual = mean(within - coders, (n - 1) * (k - 1))
    return MeanSquares(
        mean(rows, n - 1), mean(coders, k - 1), residual, mean(within, n * (k - 1)), n, k
    )


def single_bounds(model: int, known: dict[str, Any], confidence: float) -> Bounds:
    """Shrout and Fleiss's bounds for one coder's reliability. With gaps, `N` counts the ratings."""
    if model == 2:
        icc = solve(f"r = {_FORMULAS['2_1']}", **known)
        a = solve("a = k * r * MS_C", r=icc, **known)
        b = solve("b = (n * (1 + (k - 1) * r) - k * r) * MS_E", r=icc, **known)
        # Satterthwaite's degrees of freedom for a blend of two mean squares.
        satterthwaite = "v = (k - 1) * (n - 1) * (a + b) ** 2 / ((n - 1) * a ** 2 + b ** 2)"
        freedom = [icc, a, b, solve(satterthwaite, a=a, b=b, **known)]
        bound = "n * ({0} - MS_E) / (k * MS_C + (k * n - k - n) * MS_E + n * {0})"
    else:
        within = "v = N - n" if "N" in known else "v = n * (k - 1)"
        freedom = [solve(within if model == 1 else "v = (n - 1) * (k - 1)", **known)]
        bound = "({0} - E) / ({0} + (k - 1) * E)".replace("E", "MS_W" if model == 1 else "MS_E")
    rows, error, tail = known["n"] - 1, freedom[-1].result, tails(confidence)[1]
    low = solve("L = MS_R / F_1", F_1=special.fdtri(rows, error, tail), **known)
    high = solve("U = MS_R * F_2", F_2=special.fdtri(error, rows, tail), **known)
    steps = (
        Step("Degrees of freedom", "The items have n − 1, and the error has v.", tuple(freedom)),
        Step(
            "How far the items’ mean square could be off",
            f"F₁ is the {percent(tail)} point of the F distribution with n − 1 and v degrees of "
            "freedom, and F₂ that with v and n − 1.",
            (low, high),
        ),
    )
    why = "Put each in the place of the items’ mean square."
    either = Bounds("f", low.result, high.result, lambda: steps)
    return either.then(
        "The bounds for one coder", why, bound.format("L"), bound.format("U"), **known
    )
