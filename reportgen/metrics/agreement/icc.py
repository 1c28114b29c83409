"""The six intraclass correlations of Shrout and Fleiss."""

from __future__ import annotations

import re
from copy import copy
from dataclasses import replace
from typing import Any, Self

import numpy as np
from scipy import special

from reportgen.metrics.core.distances import unit_values
from reportgen.metrics.core.families import SCALES
from reportgen.metrics.core.metric import Metric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic
from reportgen.metrics.core.tables import frequencies, ratings_step, scored_as
from reportgen.metrics.intervals.bounds import Bounds, percent, tails, widest
from reportgen.model.arrays import Floats
from reportgen.model.bands import KOO_LI
from reportgen.model.estimate import Kind
from reportgen.model.expression import calculate
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Instruction, Instructions, results, solve
from reportgen.model.table import Column, summed

LEAST_ITEMS_JACKKNIFED = 10
_FORMULAS = {
    "1_1": "(MS_R - MS_W) / (MS_R + (k - 1) * MS_W)",
    "2_1": "(MS_R - MS_E) / (MS_R + (k - 1) * MS_E + k * (MS_C - MS_E) / n)",
    "3_1": "(MS_R - MS_E) / (MS_R + (k - 1) * MS_E)",
    "1_k": "(MS_R - MS_W) / MS_R",
    "2_k": "(MS_R - MS_E) / (MS_R + (MS_C - MS_E) / n)",
    "3_k": "(MS_R - MS_E) / MS_R",
}
_IN_PEERS_CODE = {"MS_R": "items", "MS_C": "coders", "MS_E": "error", "MS_W": "within"}
_ASSUMES = {
    1: "each item may have had other coders",
    2: "these coders stand for others, and one who rates higher throughout counts as disagreeing",
    3: "only these coders matter, and one who rates higher throughout is not held against them",
}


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
        form = f"{model}_{'k' if averaged else 1}"
        self.formula = _FORMULAS[form]
        by_peers = re.sub(r"MS_\w", lambda symbol: _IN_PEERS_CODE[symbol[0]], self.formula)
        self.kind = Kind(
            f"icc_{form}",
            f"ICC({form.replace('_', ',')})",
            SCALES,
            "shrout1979",
            (KOO_LI,),
            (-np.inf, 1),
            compares=("coders",),
            requires=() if model == 1 else ("named coders",),
            peers={"analysis of variance": by_peers},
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

    def _analysis(self, *totals: Any) -> dict[str, Any]:
        """Mean squares: between items (rows), between coders (columns), residual, within items."""
        n, columns, squares, row_squares = totals
        k = columns.shape[-1]
        correction = columns.sum(axis=-1) ** 2 / (n * k)
        coders, within = (columns**2).sum(axis=-1) / n - correction, squares - row_squares / k
        return {
            "MS_R": mean_square(row_squares / k - correction, n - 1, squares),
            "MS_C": mean_square(coders, k - 1, squares),
            "MS_E": mean_square(within - coders, (n - 1) * (k - 1), squares),
            "MS_W": mean_square(within, n * (k - 1), squares),
            "n": n,
            "k": k,
        }

    def statistic(self, data: Patterns) -> Statistic:
        def formula(*totals: Floats) -> Floats:
            known = self._analysis(*totals)
            top, bottom = (calculate(side, known) for side in self.formula.split(" / ", 1))
            size = bottom if self.refuses_negative else np.abs(bottom)
            return top / np.where(size > 1e-13 * known["MS_W"], bottom, np.nan)

        return Statistic.of(formula, *self._contributions(data))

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
        analysis = self._analysis(*(data.count @ part for part in self._contributions(data)))
        # In the ratings' own units, as in the estimate's working.
        scale = np.ptp(data.scheme.values) ** 2
        known = {name: v * scale if "MS" in name else v for name, v in analysis.items()}
        with np.errstate(all="ignore"):
            bounds = _single_bounds(self.model, known, settings.confidence)
            return _stepped_up(bounds, known["k"]) if self.averaged else bounds

    def steps(self, data: Patterns) -> Instructions:
        yield ratings_step(data)
        analysis = list(_analysis_steps(data))
        yield from analysis
        top, bottom = self.formula.split(" / ", 1)
        known = {"n": data.n, "k": len(data.raters)} | results(analysis, n=data.n)
        negative = self.refuses_negative and bool(calculate(bottom, known) < 0)
        whose = "the mean of all coders" if self.averaged else "a single coder’s rating"
        yield Instruction(
            "The share that is due to the items",
            f"This is the reliability of {whose}, if {_ASSUMES[self.model]}."
            + " A variance cannot be negative, so this denominator counts as 0." * negative,
            f"ICC = {top} / max(0, {bottom})" if negative else f"ICC = {self.formula}",
        )


def mean_square(total: Any, freedom: Any, squares: Any) -> Any:
    """A part of the ratings' `squares` that is zero but for rounding must be zero."""
    return np.where(total > 1e-13 * squares, total, 0.0) / np.where(freedom > 0, freedom, np.nan)


def _analysis_steps(data: Patterns) -> Instructions:
    values, k, counts = data.scheme.values[data.table], len(data.raters), data.margins()
    yield Instruction(
        "The grand mean",
        f"Add up the ratings of the k = {k} coders over the n = {data.n:,} items.{scored_as(data)}",
        Column("Coder", data.raters),
        summed("Sum of ratings", data.count @ values, "C_j"),
        "M = sum(C_j, j) / (n * k)",
        k=k,
    )
    yield Instruction(
        "Split the variation",
        "Measure how far from the grand mean the single ratings lie (each value x occurs f "
        "times), then the items’ means, then the coders’ means.",
        frequencies(data, Column("Sum of an item’s ratings", values.sum(axis=1), "R"), "f_R"),
        "SS_T = sum(f_x * (x - M) ** 2, x)",
        "SS_R = k * sum(f_R * (R / k - M) ** 2, R)",
        "SS_C = n * sum((C_j / n - M) ** 2, j)",
        f_x=counts[counts > 0],
        x=data.scheme.values[counts > 0],
    )
    yield Instruction(
        "Mean squares",
        "Divide each part by its degrees of freedom: between items, between coders, within "
        "items, and what neither items nor coders explain.",
        "MS_R = SS_R / (n - 1)",
        "MS_C = SS_C / (k - 1)",
        "MS_W = (SS_T - SS_R) / (n * (k - 1))",
        "MS_E = (SS_T - SS_R - SS_C) / ((n - 1) * (k - 1))",
    )


def _single_bounds(model: int, known: dict[str, Any], confidence: float) -> Bounds:
    """Shrout and Fleiss's bounds for one coder's reliability. With gaps, `N` counts the ratings."""
    if model == 2:
        formulas = [
            f"r = {_FORMULAS['2_1']}",
            "a = k * r * MS_C",
            "b = (n * (1 + (k - 1) * r) - k * r) * MS_E",
            # Satterthwaite's degrees of freedom for a blend of two mean squares.
            "v = (k - 1) * (n - 1) * (a + b) ** 2 / ((n - 1) * a ** 2 + b ** 2)",
        ]
        bound = "n * ({0} - MS_E) / (k * MS_C + (k * n - k - n) * MS_E + n * {0})"
    else:
        within = "v = N - n" if "N" in known else "v = n * (k - 1)"
        formulas = [within if model == 1 else "v = (n - 1) * (k - 1)"]
        bound = "({0} - E) / ({0} + (k - 1) * E)".replace("E", "MS_W" if model == 1 else "MS_E")
    why = "The items have n − 1, and the error has v."
    freedom = Instruction("Degrees of freedom", why, *formulas, **known)
    rows, error, tail = known["n"] - 1, results([freedom])["v"], tails(confidence)[1]
    low = solve("L = MS_R / F_1", F_1=special.fdtri(rows, error, tail), **known)
    high = solve("U = MS_R * F_2", F_2=special.fdtri(error, rows, tail), **known)
    why = (
        f"F₁ is the {percent(tail)} point of the F distribution with n − 1 and v degrees of "
        "freedom, and F₂ that with v and n − 1."
    )
    steps = freedom, Instruction("How far the items’ mean square could be off", why, low, high)
    why = "Put each in the place of the items’ mean square."
    either = Bounds("f", low.result, high.result, lambda: steps)
    return either.then("The bounds for one coder", why, *map(bound.format, "LU"), **known)


def _stepped_up(bounds: Bounds, k: float) -> Bounds:
    low, high = (
        f"k * {end} / max(1 + (k - 1) * {end}, 0.001)"
        if 1 + (k - 1) * bound < 1e-3
        else f"k * {end} / (1 + (k - 1) * {end})"
        for end, bound in zip("LU", bounds, strict=True)
    )
    why = "Spearman and Brown’s formula steps both bounds up."
    return bounds.then("From one coder to the mean of k", why, low, high, k=k)
