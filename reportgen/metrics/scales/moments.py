"""The measures that follow from two raters' means, variances and covariance."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from reportgen.metrics.core.distances import span
from reportgen.metrics.core.families import ASSOCIATION
from reportgen.metrics.core.metric import MOST_POINTS, RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, ratio
from reportgen.metrics.core.tables import frequencies, scored_as
from reportgen.metrics.intervals.bounds import Bounds, tails, widest
from reportgen.metrics.scores.ordinal_error import errors
from reportgen.model.arrays import Flags, Floats
from reportgen.model.estimate import Kind
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, summed

SKEWED, ENOUGH_FOR_SKEW = 0.75, 200

_pair_kind = partial(
    Kind,
    bounds=(-1.0, 1.0),
    compares=("coders", "pair", "model"),
    requires=("named coders", "a pair"),
    roles=("valid replies",),
)


def pair_kind(name: str, title: str, source: str | None, peer: str, **declared: Any) -> Kind:
    """`peer` is another library's line for the values x and y."""
    return _pair_kind(name, title, ASSOCIATION, source, peers={"x and y": peer}, **declared)


def paired_values(data: Patterns) -> tuple[Floats, Floats, Flags]:
    """Each pattern's first value and its second, and whether both are valid."""
    x, y = np.append(data.scheme.values, 0.0)[data.table].T
    return x, y, (data.table != data.scheme.invalid).all(axis=1)


class PairMetric(RatingMetric):
    """A measure of two raters' values on an ordered scale, where both gave a valid one."""

    needs = "the two have no item with valid values in common"
    fails = (
        "one of the two gave a single value throughout, and what does not vary has no correlation"
    )

    def applies(self, data: Patterns) -> bool:
        return data.scheme.ordered and len(data.raters) == 2

    def select(self, data: Patterns) -> Patterns:
        return data.valid()


class SquaringMetric(PairMetric):
    """A measure in which a few extreme values count for much."""

    def caveat(self, data: Patterns, method: str) -> str | None:
        if data.scheme.numeric and len(data.scheme) > MOST_POINTS and data.n < ENOUGH_FOR_SKEW:
            x, y, valid = paired_values(data)
            values = np.repeat(np.append(x, y), np.tile(data.count * valid, 2).astype(int))
            apart = values - values.mean() if len(values) else values
            if len(apart) and abs((apart**3).mean()) > SKEWED * (apart**2).mean() ** 1.5:
                return "the values are skewed, and a small sample may lack the extreme ones"
        return super().caveat(data, method)


class Moments(NamedTuple):
    """The difference of two means, the two variances and the covariance, each divided by n."""

    shift: Floats
    first: Floats
    second: Floats
    shared: Floats

    @classmethod
    def of(cls, n: Floats, *sums: Floats) -> Moments:
        x, y, xx, yy, xy = (ratio(total, n) for total in sums)
        # A variance that is zero but for rounding must be zero.
        first, second = (
            np.where(s - m**2 > 1e-12 * s, s - m**2, 0.0) for s, m in ((xx, x), (yy, y))
        )
        return cls(y - x, first, second, np.where(first * second > 0, xy - x * y, 0.0))

    @property
    def correlation(self) -> Floats:
        spread = self.first * self.second
        return self.shared / np.sqrt(np.where(spread > 0, spread, np.nan))


def _moment_sums(data: Patterns) -> tuple[Any, ...]:
    """Around a value that was given, so that a scale far from zero loses no digits."""
    x, y, valid = paired_values(data)
    centre = x[np.argmax(data.count * valid)] if len(data) else 0.0
    x, y = (valid * (values - centre) / span(data.scheme) for values in (x, y))
    return valid, x, y, x * x, y * y, x * y


def moment_steps(data: Patterns, x: Floats, y: Floats, noun: str = "value") -> Instructions:
    """The steps up to the covariance."""
    yield Instruction(
        f"The mean {noun}s",
        f"Items with the same two {noun}s share a line.{scored_as(data) * (noun == 'value')}",
        *map(Column, data.raters, (x, y), "xy"),
        summed("Items", data.count, "f"),
        "M_x = sum(f * x, i) / n",
        "M_y = sum(f * y, i) / n",
    )
    yield Instruction(
        f"How the {noun}s vary",
        f"V is how far each one’s {noun}s spread around their own mean. The covariance C grows "
        "where both lie above their means together, or both below.",
        "V_x = sum(f * (x - M_x) ** 2, i) / n",
        "V_y = sum(f * (y - M_y) ** 2, i) / n",
        "C = sum(f * (x - M_x) * (y - M_y), i) / n",
    )


class PearsonR(SquaringMetric):
    """How closely the pairs of values follow any rising straight line."""

    kind = pair_kind("pearson_r", "Pearson’s r", None, "stats.pearsonr(x, y).statistic")

    def statistic(self, data: Patterns) -> Statistic:
        return Statistic.of(lambda *sums: Moments.of(*sums).correlation, *_moment_sums(data))

    def steps(self, data: Patterns) -> Instructions:
        yield from moment_steps(data, *paired_values(data)[:2])
        yield Instruction(
            "Compare the covariance with the spreads",
            "The means have dropped out, so r is 1 even if one rates every item higher.",
            "r = C / sqrt(V_x * V_y)",
        )


class LinConcordance(SquaringMetric):
    """How closely the pairs of values follow the line on which the two are equal."""

    kind = pair_kind(
        "lin_ccc",
        "Lin’s concordance",
        "lin1989",
        "2 * np.cov(x, y, ddof=0)[0, 1] / (x.var() + y.var() + (x.mean() - y.mean()) ** 2)",
    )
    fails = "both gave one and the same value throughout, so the formula gives 0/0"

    def statistic(self, data: Patterns) -> Statistic:
        def formula(*sums: Floats) -> Floats:
            shift, first, second, shared = Moments.of(*sums)
            apart = first + second + shift**2
            return 2 * shared / np.where(apart > 1e-24, apart, np.nan)

        return Statistic.of(formula, *_moment_sums(data))

    def steps(self, data: Patterns) -> Instructions:
        yield from moment_steps(data, *paired_values(data)[:2])
        yield Instruction(
            "Count the difference of the means too",
            "Unlike a correlation, this falls if one rates higher, or spreads the values wider.",
            "rho_c = 2 * C / (V_x + V_y + (M_x - M_y) ** 2)",
        )


def _differences_step(data: Patterns, differences: Floats, sentence: str) -> Instruction:
    table = frequencies(data, Column("Difference", differences, "d"), "n_d")
    return Instruction("Take each difference", sentence + scored_as(data), table)


class MeanDifference(PairMetric):
    """By how much the second rater's values lie above the first's, on average."""

    kind = pair_kind(
        "mean_difference",
        "Mean difference",
        "bland1986",
        "np.mean(y - x)",
        bounds=(-np.inf, np.inf),
        written="signed",
        better="nearer zero",
    )

    def statistic(self, data: Patterns) -> Statistic:
        x, y, valid = paired_values(data)
        return Statistic.of(ratio, valid * (y - x), valid)

    def steps(self, data: Patterns) -> Instructions:
        x, y, _ = paired_values(data)
        sentence = "Subtract the value of {} from that of {}.".format(*data.raters)
        yield _differences_step(data, y - x, sentence)
        yield Instruction(
            "Average the differences",
            f"Chance errors cancel out and a steady shift remains: above 0, {data.raters[1]} "
            "rates higher.",
            "M_d = sum(d * n_d, d) / n",
        )


class RootMeanSquaredError(SquaringMetric):
    """The typical size of a difference, in which the large ones count most."""

    kind = pair_kind(
        "rmse",
        "RMSE",
        None,
        "np.sqrt(metrics.mean_squared_error(x, y))",
        bounds=(0.0, np.inf),
        better="lower",
        roles=(),
    )
    needs = "the two have no item in common"

    def select(self, data: Patterns) -> Patterns:
        return data

    def statistic(self, data: Patterns) -> Statistic:
        squares, ones = errors(data) ** 2, np.ones(len(data))
        return Statistic.of(lambda total, n: np.sqrt(np.maximum(total, 0) / n), squares, ones)

    def for_independent_items(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        high, low = special.chdtri(data.n, tails(settings.confidence))
        value = self.value(data)
        normal = Bounds("jackknife", value, value).then(
            "If the differences were normal",
            "L and U are both the RMSE, and the two values of X are the outer points of the χ² "
            "distribution with n degrees of freedom.",
            "L * sqrt(n / X_2)",
            "U * sqrt(n / X_1)",
            n=data.n,
            X_1=low,
            X_2=high,
        )
        why = "A small sample may lack the rare large differences that normal ones would allow for."
        return widest(super().for_independent_items(data, settings), normal, why=why)

    def steps(self, data: Patterns) -> Instructions:
        invalid = " An invalid reply is as far off as the scale allows."
        sentence = "Sort the items by how far apart their two values are."
        sentence += invalid * (not paired_values(data)[2].all())
        yield _differences_step(data, errors(data), sentence)
        yield Instruction(
            "Square, average, and take the root",
            "Squaring makes one large difference weigh more than several small ones.",
            "RMSE = sqrt(sum(d ** 2 * n_d, d) / n)",
        )
