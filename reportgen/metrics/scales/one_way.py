"""The one-way intraclass correlations over all items, for coders who take turns."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from reportgen.metrics.agreement.icc import Icc, mean_square
from reportgen.metrics.core.distances import unit_values
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import ratio
from reportgen.metrics.core.tables import ratings_step, scored_as
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, summed

ALL_ITEMS = "all-items"


class OneWayIcc(Icc):
    """ICC(1,1) or ICC(1,k) over every item with two or more ratings, whoever gave them."""

    needs = "no item has two ratings"

    def __init__(self, averaged: bool) -> None:
        super().__init__(1, averaged)
        self.kind = replace(self.kind, peers={})
        self.formula = self.formula.replace("k", "k_0")

    def applies(self, data: Patterns) -> bool:
        return data.scheme.ordered and bool((data.sizes < len(data.raters)).any())

    def select(self, data: Patterns) -> Patterns:
        return data.valid()

    def _contributions(self, data: Patterns) -> tuple[Any, ...]:
        values, sizes = unit_values(data.scheme)[data.label], data.sizes
        total, squares = (data.by_pattern(values**power) for power in (1, 2))
        return np.ones(len(data)), sizes, sizes**2, total, squares, total**2 / sizes

    def _analysis(self, *totals: Any) -> dict[str, Any]:
        n, ratings, squared_sizes, total, squares, item_squares = totals
        typical = ratio(ratings - squared_sizes / ratings, n - 1)
        return {
            "MS_R": mean_square(item_squares - total**2 / ratings, n - 1, squares),
            "MS_W": mean_square(squares - item_squares, ratings - n, squares),
            "n": n,
            "N": ratings,
            "k": typical,
            "k_0": typical,
        }

    def steps(self, data: Patterns) -> Instructions:
        yield ratings_step(data)
        values = data.scheme.values[data.label]
        means = data.by_pattern(values) / data.sizes
        yield Instruction(
            "Each item’s mean, and the grand mean",
            f"An item has k ratings with the mean m, and s adds up their squared distances from "
            f"it.{scored_as(data)}",
            Column("Ratings", data.sizes, "k"),
            Column("Mean", means, "m"),
            Column("Squares", data.by_pattern((values - means[data.row]) ** 2), "s"),
            summed("Items", data.count, "f"),
            "N = sum(f * k, i)",
            "M = sum(f * k * m, i) / N",
        )
        yield Instruction(
            "Mean squares",
            "Measure the variation between items and within them. k₀ is the typical number of "
            "ratings of an item.",
            "MS_R = sum(f * k * (m - M) ** 2, i) / (n - 1)",
            "MS_W = sum(f * s, i) / (N - n)",
            "k_0 = (N - sum(f * k ** 2, i) / N) / (n - 1)",
        )
        whose = "the mean of an item’s ratings" if self.averaged else "a single rating"
        yield Instruction(
            "The share that is due to the items",
            f"This is the reliability of {whose}, where each item may have had other coders.",
            f"ICC = {self.formula}",
        )
