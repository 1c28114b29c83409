"""One label in a corpus: where the model gave it, and what people said of their sample."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import special

from reportgen.metrics.core.sample import Origin, Sample
from reportgen.metrics.core.sums import distinct, ratio
from reportgen.metrics.intervals.bounds import normal_point, student_point
from reportgen.model.arrays import Flags, Floats, Ints

UNCODED, OTHER, THIS, OPEN_OTHER, OPEN_EITHER = range(5)
"""What people said of an item: nothing; gold is another label, or this one; or there is no gold,
and none of its coders gave this label, or some did."""
UNLIKELY = 0.001


@dataclass(frozen=True, eq=False)
class LabelCounts(Sample):
    """The items that a model labelled, by what people said and the share of runs with the label."""

    people: Ints
    model: Floats

    @classmethod
    def of(cls, items: Ints, people: Ints, model: Floats, groups: Ints | None) -> LabelCounts:
        """`people` and `model` have an entry for each of `items`, and `groups` for every item."""
        steps = 720_720  # Divisible by any number of runs up to 16.
        kinds, row = distinct(np.rint(model * steps).astype(np.int64) * 5 + people)
        count, origin = np.bincount(row).astype(float), Origin(items, row, groups)
        return cls(count, origin, np.arange(len(kinds)), kinds % 5, kinds // 5 / steps)

    @property
    def coded(self) -> Flags:
        return (self.people == OTHER) | (self.people == THIS)

    @property
    def gold(self) -> Floats:
        return 1.0 * (self.people == THIS)

    @property
    def model_share(self) -> float:
        return float(self.count @ self.model) / self.n

    def settled(self, either: int) -> LabelCounts:
        """As if the open items had gold: `either` where that could be this label."""
        settled = np.array([UNCODED, OTHER, THIS, OTHER, either])
        return replace(self, people=settled[self.people])

    def sums(self) -> tuple[Floats, ...]:
        coded, y, f = 1.0 * self.coded, self.gold, self.model
        return coded, y, coded * f, y * f, coded * f**2, 1 - coded, (1 - coded) * f, f**2

    def moments(self) -> SampleMoments:
        return SampleMoments.of(*(self.count @ amount for amount in self.sums()))


class SampleMoments(NamedTuple):
    """Of gold (y) and the model (f) on the n coded items, and of the model on the other N."""

    n: Floats
    N: Floats
    y: Floats
    f: Floats
    f_rest: Floats
    covariance: Floats
    variance_coded: Floats
    variance: Floats

    @classmethod
    def of(cls, *totals: Floats) -> SampleMoments:
        n, y, f, yf, ff, rest, f_rest, ff_all = totals
        variance = ratio(ff_all, n + rest) - ratio(f + f_rest, n + rest) ** 2
        y, f, yf, ff = (ratio(total, n) for total in (y, f, yf, ff))
        return cls(
            n, rest, y, f, np.nan_to_num(ratio(f_rest, rest)), yf - y * f, ff - f**2, variance
        )

    @property
    def weight(self) -> Floats:
        """λ: 0 ignores the model, and 1 takes its count and subtracts its error on the sample."""
        best = ratio(self.covariance * self.N, (self.n + self.N) * self.variance)
        return np.clip(np.nan_to_num(best), 0, 1)

    @property
    def corrected(self) -> Floats:
        return np.clip(self.y + self.weight * (self.f_rest - self.f), 0, 1)

    @property
    def residual_variance(self) -> Floats:
        weight = self.weight
        return (
            self.y * (1 - self.y) - 2 * weight * self.covariance + weight**2 * self.variance_coded
        )

    @property
    def items_gained(self) -> Floats:
        of_the_rest = self.n * self.weight**2 * self.variance / np.maximum(self.N, 1)
        noise = self.residual_variance + of_the_rest
        return np.clip(self.n * (ratio(self.y * (1 - self.y), noise) - 1), 0, self.N)


def design_effect(data: LabelCounts, weight: Floats, confidence: float) -> tuple[float, int | None]:
    """How many items it takes to tell as much as one independent item, and the coded groups.

    As by Korn and Graubard (1998), it grows where few groups leave the variance in doubt.
    """
    if data.groups is None:
        return 1.0, None
    sizes, moments = data.groups @ (1.0 * data.coded), data.moments()
    groups, by_group = int(np.count_nonzero(sizes)), data.groups
    if groups == moments.n:
        return 1.0, None
    if groups == 1:
        return 1.0, groups

    def effect(influence: Floats) -> float:
        together = ((by_group @ influence) ** 2).sum() * groups / (groups - 1)
        return float(np.nan_to_num(ratio(together, data.count @ influence**2), nan=1.0))

    residual = data.gold - moments.y - weight * (data.model - moments.f)
    rest = weight * (data.model - moments.f_rest) * moments.n / max(float(moments.N), 1)
    seen = effect(np.where(data.coded, residual, rest))
    # A sample can miss the few groups in which a label gathers. The model saw them all.
    centred, whole = data.model - data.model_share, data.groups.sum(axis=1)
    likeness = ratio(effect(centred) - 1, whole @ whole / data.n - 1)
    expected = 1 + np.clip(np.nan_to_num(likeness), 0, 1) * (sizes @ sizes / moments.n - 1)
    doubt = (student_point(groups, confidence) / normal_point(confidence)) ** 2
    return float(max(1.0, seen, expected) * doubt), groups


def is_unlike_the_rest(data: LabelCounts, tests: int = 1) -> bool:
    """Whether the model's share in the sample is too far from the corpus's for a random draw."""
    sampled = data.people != UNCODED
    if not 0 < (n := data.count @ sampled) < data.n:
        return False
    centred, effect = data.model - data.model_share, 1.0
    if data.groups is not None:
        spread = ratio(((data.groups @ centred) ** 2).sum(), data.count @ centred**2)
        effect = float(np.fmax(1.0, spread))
    # Exact tails, as a rare label's count is far from normal.
    hits, tries = data.count @ (sampled * data.model) / effect, n / effect
    if not 0 < (share := data.model_share) < 1:
        return False
    more = special.betainc(hits, tries - hits + 1, share) if hits > 0 else 1.0
    fewer = special.betainc(tries - hits, hits + 1, 1 - share) if hits < tries else 1.0
    return bool(2 * tests * min(more, fewer) < UNLIKELY)
