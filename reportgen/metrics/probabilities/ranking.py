"""How well a label's probability sorts the items that have the label above the others."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from reportgen.metrics.core.distances import midranks
from reportgen.metrics.core.families import PROBABILITIES
from reportgen.metrics.core.sample import Origin
from reportgen.metrics.core.sums import Statistic, distinct, ratio, spread, tally
from reportgen.metrics.intervals.bounds import Bounds, widest
from reportgen.metrics.probabilities.forecasts import (
    MOST_ROWS_DRAWN,
    ProbabilityMetric,
    WithImagined,
    with_imagined,
)
from reportgen.model.arrays import Flags, Floats, Ints
from reportgen.model.estimate import Kind
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, summed

IMAGINED_PLACES = 10


@dataclass(frozen=True, eq=False)
class RankedItems(WithImagined):
    """Items by their `place` in the order of one label's probability, the most probable first.

    Items without the label that no item with it lies between share a place. `lowest` is each
    place's least probability. Half an imagined item has the label and half of one has not, and
    either may lie anywhere.
    """

    place: Ints
    positive: Flags
    lowest: Floats

    @classmethod
    def of(cls, origin: Origin, positive: Flags, scores: Floats) -> RankedItems:
        # Rescaling a line of probabilities must not part two that were given as equal.
        falling = -scores.round(12)
        at = ((np.arange(IMAGINED_PLACES) + 0.5) / IMAGINED_PLACES * len(scores)).astype(int)
        imagined = np.tile(np.sort(falling)[at] if len(scores) else [], 2)
        cuts = np.unique(np.append(falling[positive], imagined))
        every = np.append(falling, imagined)
        places, place = distinct(
            np.searchsorted(cuts, every) + np.searchsorted(cuts, every, "right")
        )
        rows, row = distinct(2 * place[: len(scores)] + positive)
        lowest = np.full(len(places), np.inf)
        np.minimum.at(lowest, place, -every)
        return cls(
            *with_imagined(origin, row, len(imagined)),
            np.append(rows // 2, place[len(scores) :]),
            np.append(rows % 2 == 1, np.arange(len(imagined)) < IMAGINED_PLACES),
            lowest,
        )

    def by_place(self) -> tuple[Floats, Floats]:
        """The items with the label at each place, and those without it."""
        sides, places = (self.positive, ~self.positive), len(self.lowest)
        having, lacking = (tally(self.place, self.count * side, places) for side in sides)
        return having, lacking


class RankingMetric(ProbabilityMetric[RankedItems]):
    """A formula over the items with and without the label at each place."""

    @abstractmethod
    def formula(self, having: Floats, lacking: Floats) -> Floats: ...

    @abstractmethod
    def slopes(self, having: Floats, lacking: Floats, value: float) -> tuple[Floats, Floats]:
        """How much one more item with the label, or without it, at each place would add."""

    def statistic(self, data: RankedItems) -> Statistic:
        if len(data) <= MOST_ROWS_DRAWN:
            rows, shape = np.arange(len(data)), (len(data), len(data.lowest))
            sides = (
                spread(rows, data.place, shape, side) for side in (data.positive, ~data.positive)
            )
            return Statistic.of(self.formula, *sides)
        having, lacking = data.by_place()
        with np.errstate(all="ignore"):
            value = float(self.formula(having, lacking))
            up, down = (slope[data.place] for slope in self.slopes(having, lacking, value))
        return Statistic.linear(value, data.n * np.where(data.positive, up, down))


class Auroc(RankingMetric):
    """The chance that an item with the label is ranked above one without it."""

    kind = Kind("auroc", "AUROC", PROBABILITIES, "hanley1982")
    fails = "gold gives this label to every item, or to none"

    def formula(self, having: Floats, lacking: Floats) -> Floats:
        pairs = having.sum(axis=-1) * lacking.sum(axis=-1)
        return ratio((lacking * midranks(having)).sum(axis=-1), pairs)

    def slopes(self, having: Floats, lacking: Floats, value: float) -> tuple[Floats, Floats]:
        beaten, beating = 1 - midranks(lacking) / lacking.sum(), midranks(having) / having.sum()
        return (beaten - value) / having.sum(), (beating - value) / lacking.sum()

    def steps(self, data: RankedItems) -> Instructions:
        having, lacking = data.by_place()
        used, beaten = having > 0, lacking.sum() - midranks(lacking)
        yield Instruction(
            "Count the pairs that are in the right order",
            f"Set each of the P = {having.sum():,.0f} items with the label against the N = "
            f"{lacking.sum():,.0f} without it, and count those with a lower probability; a tie "
            "counts half. Guessing would put half of all pairs in the right order.",
            Column("Probability", data.lowest[used]),
            summed("Items with the label", having[used], "a"),
            Column("Others ranked lower", beaten[used], "b"),
            "AUROC = sum(a * b, i) / (P * N)",
            P=having.sum(),
            N=lacking.sum(),
        )


class AveragePrecision(RankingMetric):
    """The precision down to each item with the label, averaged over those items."""

    kind = Kind("average_precision", "Average precision", PROBABILITIES)
    fails = "no item has this label in gold"

    def for_independent_items(self, data: RankedItems, settings: IntervalSettings) -> Bounds:
        bounds = super().for_independent_items(data, settings)
        if bounds.method != "bayesian":
            return bounds
        why = "The top few items weigh heavily, so the jackknife may widen the interval."
        return widest(bounds, self.jackknife(data, settings), why=why)

    def formula(self, having: Floats, lacking: Floats) -> Floats:
        precision = ratio(np.cumsum(having, axis=-1), np.cumsum(having + lacking, axis=-1))
        return ratio(np.nansum(having * precision, axis=-1), having.sum(axis=-1))

    def slopes(self, having: Floats, lacking: Floats, value: float) -> tuple[Floats, Floats]:
        taken = np.maximum(np.cumsum(having + lacking), 1)
        precision = np.cumsum(having) / taken
        gain, loss = (
            np.cumsum((having * p / taken)[::-1])[::-1] for p in (1 - precision, precision)
        )
        return (precision + gain - value) / having.sum(), -loss / having.sum()

    def steps(self, data: RankedItems) -> Instructions:
        having, lacking = data.by_place()
        used, found, taken = having > 0, np.cumsum(having), np.cumsum(having + lacking)
        yield Instruction(
            "Average the precision down the list",
            f"Go down the items from the most probable. At each of the P = {having.sum():,.0f} "
            "with the label, take the share of all so far that have it.",
            Column("Probability", data.lowest[used]),
            summed("Items with the label", having[used], "a"),
            Column("With it so far", found[used], "h"),
            Column("All so far", taken[used], "t"),
            "AP = sum(a * (h / t), i) / P",
            P=having.sum(),
        )
