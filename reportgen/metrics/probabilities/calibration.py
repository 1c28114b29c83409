"""Whether a model is right as often as its confidence says."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.metrics.core.families import PROBABILITIES
from reportgen.metrics.core.metric import Calculation
from reportgen.metrics.core.sample import Origin
from reportgen.metrics.core.sums import Statistic, ratio, spread, tally
from reportgen.metrics.intervals.bounds import Bounds
from reportgen.metrics.probabilities.forecasts import (
    NO_FORECAST,
    ProbabilityMetric,
    WithImagined,
    imagined_rows,
)
from reportgen.model.arrays import Flags, Floats, Ints
from reportgen.model.estimate import Kind
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, summed

BINS = 10
IF_CALIBRATED = "if-calibrated"
MOST_ITEMS_ENUMERATED = 500
"""In a fuller bin, the number of right replies is taken to be normal."""


class ConfidenceBins(NamedTuple):
    """The bins that hold items: the number of each, its items, their confidences' sum, the hits."""

    number: Ints
    items: Floats
    claimed: Floats
    right: Floats

    @property
    def names(self) -> list[str]:
        return [f"{n / BINS:.0%} to {(n + 1) / BINS:.0%}" for n in self.number]


@dataclass(frozen=True, eq=False)
class Confidences(WithImagined):
    """How sure a model was of each reply, and whether that was right.

    The imagined item has real items' confidences, and is as often right as wrong.
    """

    confidence: Floats
    right: Flags

    @classmethod
    def of(cls, origin: Origin, confidence: Floats, right: Flags) -> Confidences:
        sample, examples, copied = imagined_rows(origin, np.column_stack([confidence, right]))
        return cls(
            *sample,
            confidence[np.append(examples, copied)],
            np.append(right[examples], np.arange(len(copied)) % 2 == 0),
        )

    @cached_property
    def bin(self) -> Ints:
        """A confidence on an edge belongs to the lower bin."""
        return np.maximum(np.ceil((self.confidence * BINS).round(9)).astype(int) - 1, 0)

    @cached_property
    def bins(self) -> ConfidenceBins:
        sums = [
            tally(self.bin, self.count * each, BINS) for each in (1, self.confidence, self.right)
        ]
        used = np.flatnonzero(sums[0])
        return ConfidenceBins(used, *(total[used] for total in sums))

    @cached_property
    def gaps_by_chance(self) -> Floats:
        """For each bin, how far the hits of a calibrated model would lie from the claimed ones."""
        gaps = []
        for number, items, claimed, _ in zip(*self.bins, strict=True):
            chances, count = (each[self.bin == number] for each in (self.confidence, self.count))
            if items > MOST_ITEMS_ENUMERATED:
                gaps.append(np.sqrt(2 / np.pi * (count @ (chances * (1 - chances)))))
                continue
            hits: Floats = np.ones(1)
            for chance in np.repeat(chances, count.astype(int)):
                hits = np.convolve(hits, [1 - chance, chance])
            gaps.append(hits @ np.abs(np.arange(len(hits)) - claimed))
        return np.array(gaps)


class CalibrationError(ProbabilityMetric[Confidences]):
    """The gap between confidence and accuracy in ten bins of equal width, weighted by items."""

    kind = Kind("calibration_error", "Calibration error", PROBABILITIES, "guo2017", better="lower")

    def statistic(self, data: Confidences) -> Statistic:
        gaps = spread(
            np.arange(len(data)), data.bin, (len(data), BINS), data.confidence - data.right
        )
        return Statistic.of(
            lambda n, gap: ratio(np.abs(gap).sum(axis=1), n), np.ones(len(data)), gaps
        )

    def for_independent_items(self, data: Confidences, settings: IntervalSettings) -> Bounds:
        bounds = super().for_independent_items(data, settings)
        gaps = data.confidence - data.right
        gap, squares = (tally(data.bin, (data.count + data.prior) * gaps**p, BINS) for p in (1, 2))
        doubtful = gap**2 < 9 * squares
        noise = np.sqrt(2 / np.pi * squares[doubtful]).sum() / data.n
        return bounds.then(
            "Allow for the upward bias",
            "Chance can only add to a gap that is truly 0. B is about what it adds in the bins "
            "whose gap is under three standard errors.",
            "max(0, L - B)",
            "U",
            B=noise,
        )

    def steps(self, data: Confidences) -> Instructions:
        bins = data.bins
        yield Instruction(
            "Compare confidence and hits, bin by bin",
            "Sort the replies by confidence into ten bins. In each, the confidences add up to the "
            "number of right replies that the model claims; count how far that is from the truth.",
            Column("Confidence", bins.names),
            summed("Items", bins.items),
            summed("Claimed right", bins.claimed, "c"),
            summed("Right", bins.right, "r"),
            "ECE = sum(abs(c - r), b) / n",
        )


class ErrorIfCalibrated(Calculation[Confidences]):
    """The calibration error that chance would give a perfectly calibrated model on these items."""

    kind = replace(CalibrationError.kind, roles=("no interval",))
    needs = NO_FORECAST

    def value(self, data: Confidences) -> float:
        return float(data.gaps_by_chance.sum() / data.n)

    def steps(self, data: Confidences) -> Instructions:
        yield Instruction(
            "The gaps that chance would leave",
            "If each reply were right with exactly its stated probability, a bin’s hits would "
            "still miss the claimed number by g on average, as tosses of a coin miss one half.",
            Column("Confidence", data.bins.names),
            summed("Items", data.bins.items),
            summed("Expected gap", data.gaps_by_chance, "g"),
            "ECE_0 = sum(g, b) / n",
        )
