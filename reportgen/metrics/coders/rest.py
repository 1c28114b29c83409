"""One coder against the other coders of the same items: agreement, favoured labels, severity.

Each measure is a formula over sums of what a single rating adds. Summed by coder, they give every
coder's value at once; summed by pattern for one coder, they give that coder's interval.
"""

from __future__ import annotations

from abc import abstractmethod
from functools import partial
from typing import Any

import numpy as np

from reportgen.metrics.agreement.chance import corrected_kind
from reportgen.metrics.core import distances
from reportgen.metrics.core.families import CODERS
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, batches, dense, ratio, scatter, tally
from reportgen.metrics.core.tables import label_column
from reportgen.metrics.intervals.priors import AGREEING, DISAGREEING, Prior
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Kind
from reportgen.model.scheme import Scheme
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, summed

_leaning_kind = partial(Kind, family=CODERS, written="signed", better="nearer zero")


def distance_for(scheme: Scheme) -> distances.Distance:
    """From 0 for equal labels to 1: quadratic on a scale, and MASI between sets."""
    if scheme.level == "set":
        return distances.Masi(scheme)
    return distances.distance_named("quadratic" if scheme.ordered else None, scheme)


def distance_to_others(data: Patterns) -> Floats:
    """For each rating, its mean distance to the other ratings of its item."""
    (_, first, second, times), (choice, of_pair) = data.pairs, data.choices()
    total = tally(of_pair, times * distance_for(data.scheme).between(first, second))
    return (total / np.bincount(choice))[choice] / (data.sizes[data.row] - 1)


def items_of(data: Patterns, coder: int) -> Patterns:
    return data.where(data.by_pattern(data.rater == coder) > 0)


def _towards(distance: distances.Distance, rest: Floats, coder: Floats) -> Floats:
    """Each label's distance to the rest's. Between sets, only labels that are named get one."""
    return distance.towards(np.vstack([rest, coder.sum(axis=0)]))[:-1]


class AgainstTheRest(RatingMetric):
    """A measure of the rater `coder`, on the items that they share with anyone."""

    needs = "no other coder rated any of this coder’s items"

    def __init__(self, coder: int = 0) -> None:
        self.coder = coder

    @abstractmethod
    def sums(self, data: Patterns, gather: Any) -> Statistic:
        """`gather` is a sparse matrix with a column per rating, and a line for each sum wanted."""

    def of_every_coder(self, data: Patterns) -> Floats:
        shape = (len(data.raters), len(data.row))
        by_coder = scatter(data.rater, np.arange(shape[1]), shape, data.count[data.row])
        statistic = self.sums(data, by_coder)
        lines = batches(shape[0], statistic.width)
        return np.concatenate([statistic.formula(dense(statistic.contributions[s])) for s in lines])

    def select(self, data: Patterns) -> Patterns:
        """The coder becomes the first rater. Who the others are does not matter."""
        return items_of(data, self.coder).lined_up(self.coder)

    def statistic(self, data: Patterns) -> Statistic:
        given = np.flatnonzero(data.rater == 0)
        return self.sums(data, scatter(data.row[given], given, (len(data), len(data.row))))

    def priors(self, data: Patterns) -> list[Prior]:
        return [Prior(([0], [1]), AGREEING, DISAGREEING)]

    def totals(self, data: Patterns) -> Floats:
        return self.statistic(data).totals(data.count)


class KappaWithRest(AgainstTheRest):
    """Cohen's κ of a coder with one of the others, drawn at random for each item."""

    kind = corrected_kind("kappa_with_rest", "κ with the rest", CODERS, "cohen1960")
    fails = "all used only one label on this coder’s items, so the formula gives 0/0"

    def sums(self, data: Patterns, gather: Any) -> Statistic:
        ratings, q = np.arange(len(data.row)), len(data.scheme)
        label = scatter(ratings, data.label, (len(ratings), q))
        weight = 1 / (data.sizes[data.row] - 1)
        item = scatter(ratings, data.row, (len(ratings), len(data)), weight)
        others = gather @ item @ data.label_counts[:, :q] - gather.multiply(weight) @ label
        distance = distance_for(data.scheme)

        def formula(n: Floats, apart: Floats, coder: Floats, rest: Floats) -> Floats:
            expected = (coder * _towards(distance, rest, coder)).sum(axis=-1)
            return 1 - ratio(apart / n, expected / n**2)

        apart = gather @ distance_to_others(data)
        return Statistic.of(formula, gather.sum(axis=1), apart, gather @ label, others)

    def steps(self, data: Patterns) -> Instructions:
        totals, name = self.totals(data), data.raters[0]
        coder, rest = totals[2:].reshape(2, -1) / data.n
        used = np.flatnonzero(coder + rest > 1e-12)
        if data.scheme.level == "nominal":
            meaning = "the share of the other coders who gave another label"
        elif data.scheme.ordered:
            meaning = "the mean squared distance to the other coders, with the scale’s range as 1"
        else:
            meaning = "the mean MASI distance to the other coders’ sets"
        yield Instruction(
            "Observed disagreement",
            f"On each of the {data.n:,} items that {name} shares, take {meaning}; these add up "
            "to d.",
            "D_o = d / n",
            d=totals[1],
        )
        towards = _towards(distance_for(data.scheme), rest[None], coder[None])[0]
        yield Instruction(
            "Expected disagreement",
            "If all kept their habits but never read the items, each of this coder’s labels would "
            "meet the labels of the rest in proportion to their shares.",
            label_column(data, used),
            summed(f"Share, {name}", coder[used], "a_c"),
            summed("Share, the rest", rest[used]),
            Column("Disagreement with the rest", towards[used], "t_c"),
            "D_e = sum(a_c * t_c, c)",
        )
        yield Instruction(
            "Correct for chance",
            "1 is perfect agreement with the rest, and 0 is no better than chance.",
            "kappa = 1 - D_o / D_e",
        )


class Leaning(AgainstTheRest):
    """A coder's mean score minus the others' on the same items."""

    @abstractmethod
    def scores(self, data: Patterns) -> Floats:
        """The score of each rating."""

    @abstractmethod
    def sums_in_words(self, data: Patterns) -> str: ...

    def sums(self, data: Patterns, gather: Any) -> Statistic:
        score = self.scores(data)
        of_others = (data.by_pattern(score)[data.row] - score) / (data.sizes[data.row] - 1)
        sums = gather.sum(axis=1), gather @ score, gather @ of_others
        return Statistic.of(lambda n, coder, rest: ratio(coder - rest, n), *sums)

    def steps(self, data: Patterns) -> Instructions:
        _, coder, rest = self.totals(data)
        yield Instruction(
            "Compare on the same items",
            f"Of the n = {data.n:,} items that {data.raters[0]} shares, "
            f"{self.sums_in_words(data)}.",
            "Delta = (a - b) / n",
            a=coder,
            b=rest,
        )


class Preference(Leaning):
    """By how much a coder's share of one label exceeds the others' on the same items."""

    kind = _leaning_kind("label_preference", "Share beyond the rest’s", bounds=(-1.0, 1.0))

    def __init__(self, choice: int, coder: int = 0) -> None:
        self.choice, self.coder = choice, coder

    def scores(self, data: Patterns) -> Floats:
        return 1.0 * data.scheme.holds(self.choice)[data.label]

    def sums_in_words(self, data: Patterns) -> str:
        return (
            f"a got “{data.scheme.choices[self.choice]}” from this coder, and b from the others, "
            "who share each item equally"
        )


class Severity(Leaning):
    """By how much a coder rates higher than the others, on the same items."""

    kind = _leaning_kind("severity", "Rating beyond the rest’s", bounds=(-np.inf, np.inf))

    def scores(self, data: Patterns) -> Floats:
        return data.scheme.values[data.label]

    def sums_in_words(self, data: Patterns) -> str:
        unit = "" if data.scheme.numeric else ", counted in levels from 1,"
        return f"this coder’s ratings{unit} add up to a, and the others’ mean ratings to b"
