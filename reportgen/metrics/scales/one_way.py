"""The one-way intraclass correlations over all items, for coders who take turns."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from reportgen.metrics.agreement.icc import Icc, single_bounds
from reportgen.metrics.core.distances import unit_values
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, ratio, tally
from reportgen.metrics.core.tables import ratings_step, summed
from reportgen.metrics.intervals.bounds import Bounds
from reportgen.metrics.scales.moments import scored_as
from reportgen.model.arrays import Floats
from reportgen.model.expression import evaluate, parse
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Step, solve
from reportgen.model.table import Column, Table

ALL_ITEMS = "all-items"


class OneWayIcc(Icc):
    """ICC(1,1) or ICC(1,k) over every item with two or more ratings, whoever gave them."""

    needs = "no item has two ratings"

    def __init__(self, averaged: bool) -> None:
        super().__init__(1, averaged)
        self.kind = replace(self.kind, peers={})
        self.formula = "(MS_R - MS_W) / " + ("MS_R" if averaged else "(MS_R + (k_0 - 1) * MS_W)")

    def applies(self, data: Patterns) -> bool:
        return data.scheme.ordered and bool((data.sizes < len(data.raters)).any())

    def select(self, data: Patterns) -> Patterns:
        return data.valid()

    def _contributions(self, data: Patterns) -> tuple[Any, ...]:
        values, sizes = unit_values(data.scheme)[data.label], data.sizes
        total, squares = (tally(data.row, values**power, len(data)) for power in (1, 2))
        return np.ones(len(data)), sizes, sizes**2, total, squares, total**2 / sizes

    def statistic(self, data: Patterns) -> Statistic:
        def formula(*sums: Floats) -> Any:
            return evaluate(parse(self.formula), _analysis_of_variance(*sums))

        return Statistic.of(formula, *self._contributions(data))

    def _f_bounds(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        n, ratings, *_ = sums = [data.count @ each for each in self._contributions(data)]
        found, scale = _analysis_of_variance(*sums), np.ptp(data.scheme.values) ** 2
        known = {name: found[name] * scale for name in ("MS_R", "MS_W")}
        known |= {"n": n, "N": ratings, "k": float(found["k_0"])}
        with np.errstate(all="ignore"):
            return self._stepped_up(single_bounds(1, known, settings.confidence), known["k"])

    def steps(self, data: Patterns) -> Iterator[Step]:
        yield ratings_step(data)
        values, sizes, count = data.scheme.values[data.label], data.sizes, data.count
        means = tally(data.row, values, len(data)) / sizes
        within = tally(data.row, (values - means[data.row]) ** 2, len(data))
        known: dict[str, Any] = {"f": count, "k": sizes, "m": means, "s": within, "n": data.n}
        known["N"] = solve("N = sum(f * k, i)", **known)
        known["M"] = solve("M = sum(f * k * m, i) / N", **known)
        yield Step(
            "Each item’s mean, and the grand mean",
            f"An item has k ratings with the mean m, and s adds up their squared distances from "
            f"it.{scored_as(data)}",
            (known["N"], known["M"]),
            Table.of(
                Column("Ratings", sizes, "k"),
                Column("Mean", means, "m"),
                Column("Squares", within, "s"),
                summed("Items", count, "f"),
            ),
        )
        squares = {
            "MS_R": solve("MS_R = sum(f * k * (m - M) ** 2, i) / (n - 1)", **known),
            "MS_W": solve("MS_W = sum(f * s, i) / (N - n)", **known),
            "k_0": solve("k_0 = (N - sum(f * k ** 2, i) / N) / (n - 1)", **known),
        }
        yield Step(
            "Mean squares",
            "Measure the variation between items and within them. k₀ is the typical number of "
            "ratings of an item.",
            tuple(squares.values()),
        )
        whose = "the mean of an item’s ratings" if self.averaged else "a single rating"
        yield Step(
            "The share that is due to the items",
            f"This is the reliability of {whose}, where each item may have had other coders.",
            (solve(f"ICC = {self.formula}", **squares),),
        )


def _analysis_of_variance(
    n: Any, ratings: Any, squared_sizes: Any, total: Any, squares: Any, item_squares: Any
) -> dict[str, Any]:
    between, within = (
        np.where(amount > 1e-13 * squares, amount, 0.0)
        for amount in (item_squares - total**2 / ratings, squares - item_squares)
    )
    return {
        "MS_R": ratio(between, n - 1),
        "MS_W": ratio(within, ratings - n),
        "k_0": ratio(ratings - squared_sizes / ratings, n - 1),
    }
