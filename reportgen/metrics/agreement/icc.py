"""The six intraclass correlations of Shrout and Fleiss."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from reportgen.metrics.core.distances import unit_values
from reportgen.metrics.core.families import SCALES
from reportgen.metrics.core.metric import Metric, Named
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, alike, tally
from reportgen.metrics.core.tables import ratings_step, summed
from reportgen.metrics.intervals.resampling import Bounds, tails, widest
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

    fails = "there is only one item, or the items' ratings do not vary"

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

    def _contributions(self, data: Patterns) -> tuple[Any, ...]:
        values = unit_values(data.scheme)[data.table]
        return np.ones(len(data)), values, (values**2).sum(axis=1), values.sum(axis=1) ** 2

    def _of(self, squares: MeanSquares) -> Any:
        return evaluate(parse(_FORMULAS[self.form]), squares._asdict())

    def statistic(self, data: Patterns) -> Statistic:
        return Statistic.of(
            lambda *sums: self._of(_mean_squares(*sums)), *self._contributions(data)
        )

    def for_independent_items(self, data: Patterns, settings: IntervalSettings) -> Named:
        """The F interval assumes normal ratings, so the jackknife may widen it."""
        exact = self._f_bounds(data, settings)
        if data.n < LEAST_ITEMS_JACKKNIFED:
            return "f", exact
        bounds = widest(exact, self.jackknife(data, settings))
        return "f" if bounds == exact else "jackknife", bounds

    def analytic(self, data: Patterns, settings: IntervalSettings) -> Named:
        if data.groups is not None:
            return super().analytic(data, settings)
        return "f", self._f_bounds(data, settings)

    def _f_bounds(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        squares = _mean_squares(*(data.count @ part for part in self._contributions(data)))
        with np.errstate(all="ignore"):
            low, high = _single_bounds(self.model, squares, tails(settings.confidence)[1])
            if self.averaged:
                low, high = (
                    squares.k * b / np.maximum(1 + (squares.k - 1) * b, 1e-3) for b in (low, high)
                )
        return low, high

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
        whose = "the mean of all coders" if self.averaged else "a single coder’s rating"
        yield Step(
            "The share that is due to the items",
            f"This is the reliability of {whose}, if {_ASSUMES[self.model]}.",
            (solve(f"ICC = {_FORMULAS[self.form]}", n=n, k=k, **squares),),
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


def _single_bounds(model: int, squares: MeanSquares, tail: float) -> Bounds:
    rows, coders, residual, within, n, k = squares
    if model != 2:
        error, freedom = (within, n * (k - 1)) if model == 1 else (residual, (n - 1) * (k - 1))
        low = rows / special.fdtri(n - 1, freedom, tail)
        high = rows * special.fdtri(freedom, n - 1, tail)
        return (low - error) / (low + (k - 1) * error), (high - error) / (high + (k - 1) * error)
    icc = evaluate(parse(_FORMULAS["2_1"]), squares._asdict())
    # Satterthwaite's degrees of freedom for a blend of two mean squares.
    a, b = k * icc * coders, (n * (1 + (k - 1) * icc) - k * icc) * residual
    freedom = (k - 1) * (n - 1) * (a + b) ** 2 / ((n - 1) * a**2 + b**2)
    low, high = (
        rows / special.fdtri(n - 1, freedom, tail),
        rows * special.fdtri(freedom, n - 1, tail),
    )
    blend = k * coders + (k * n - k - n) * residual
    return n * (low - residual) / (blend + n * low), n * (high - residual) / (blend + n * high)
