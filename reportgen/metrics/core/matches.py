"""Scores of things that two raters each list: words with their heads, pairs of words, spans."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from reportgen.metrics.core.combined import Difference, average_step, subtracting_steps
from reportgen.metrics.core.metric import Metric
from reportgen.metrics.core.sample import Sample
from reportgen.metrics.core.sums import Matrix, Statistic, dense, mean_of_defined
from reportgen.metrics.intervals.bounds import Bounds, widest
from reportgen.metrics.intervals.proportions import jeffreys_f1, wilson
from reportgen.model.arrays import Floats, Texts
from reportgen.model.estimate import Family, Kind, MetricRole
from reportgen.model.expression import calculate
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Equation, Instruction, Instructions, solve
from reportgen.model.table import Column, Table, numbered, summed

SYMBOLS = {"precision": "P", "recall": "R", "f1": "F_1"}
FORMULAS = {"precision": "M / N_2", "recall": "M / N_1", "f1": "2 * M / (N_1 + N_2)"}
_WHY = {
    "precision": "Of those that {1} has, what share does {0} have too?",
    "recall": "Of those that {0} has, what share does {1} have too?",
    "f1": "Each match counts once for either side, so it makes no difference which comes first.",
}
MOST_PAIRS_WORKED = 10


@dataclass(frozen=True, eq=False)
class Tallies(Sample):
    """A line per sentence or document, which is the `unit`, and a column per pair of raters.

    `first` and `second` count what each of the pair has, and `both` the matches. Where there are
    `ids`, the working lists the lines.
    """

    both: Matrix
    first: Matrix
    second: Matrix
    pairs: tuple[tuple[str, str], ...]
    unit: str
    ids: Texts | None = None

    @property
    def row_noun(self) -> str:
        return self.unit

    def row_names(self) -> Column:
        title = self.unit.capitalize()
        return numbered(title, len(self)) if self.ids is None else Column(title, self.ids)

    def totals(self) -> list[Floats]:
        return [counts.sum(axis=0) for counts in (self.both, self.first, self.second)]

    def of_pairs(self, chosen: slice) -> Tallies:
        both, first, second = (counts[:, chosen] for counts in (self.both, self.first, self.second))
        return replace(self, both=both, first=first, second=second, pairs=self.pairs[chosen])


@dataclass(frozen=True)
class Criterion:
    """What is counted, and when two of those match. `name` is the matching's key."""

    name: str
    things: str
    rule: str


class MatchScore(Metric[Tallies]):
    """Precision, recall or F1 from counts pooled over the units; with several pairs, their mean."""

    needs = "the raters have no text in common"

    def __init__(self, kind: Kind, criterion: Criterion, score: str = "f1") -> None:
        self.kind, self.criterion, self.score = kind, criterion, score
        # An abbreviation such as LAS is its own symbol.
        self.symbol = kind.title if kind.title.isupper() else SYMBOLS[score]
        who = {"precision": "the model", "recall": "the reference"}.get(score)
        self.fails = f"{who} has no such " if who else "neither rater has any such "
        self.fails += criterion.things

    def statistic(self, data: Tallies) -> Statistic:
        def formula(both: Floats, first: Floats, second: Floats) -> Floats:
            counts = {"M": both, "N_1": first, "N_2": second}
            return mean_of_defined(calculate(FORMULAS[self.score], counts))

        return Statistic.of(formula, data.both, data.first, data.second)

    def for_independent_items(self, data: Tallies, settings: IntervalSettings) -> Bounds:
        by_unit = self.jackknife(data, settings)
        alone = self._of_single_things(data, settings)
        why = (
            f"The first pair of bounds is by {data.unit}, and the second takes the "
            f"{self.criterion.things} singly, which no likeness of the {data.unit}s can improve on."
        )
        return widest(by_unit, alone, why=why) if by_unit.high > by_unit.low else alone

    def _of_single_things(self, data: Tallies, settings: IntervalSettings) -> Bounds:
        both, first, second = data.totals()
        if self.score != "f1":
            tries = first if self.score == "recall" else second
            return wilson(both[tries > 0].mean(), tries[tries > 0].mean(), settings.confidence)
        # Pairs of one crowd may have different texts, and then their evidence adds up.
        present = (data.first + data.second) > 0
        repeats = present.sum() / max(1, np.count_nonzero(present.sum(axis=1)))
        things, value = (first + second).sum() / repeats, self.value(data)
        return jeffreys_f1(value * things / 2, (1 - value) * things, settings.confidence)

    def caveat(self, data: Tallies, method: str) -> str | None:
        if data.n == 1:
            return f"there is one {data.unit}, and its {self.criterion.things} count as independent"
        return super().caveat(data, method)

    def equation(self, both: float, first: float, second: float) -> Equation:
        return solve(f"{self.symbol} = {FORMULAS[self.score]}", M=both, N_1=first, N_2=second)

    def steps(self, data: Tallies) -> Instructions:
        totals, things = data.totals(), self.criterion.things
        title = f"Count the {things} and the matches"
        rule = f"Two {things} match if {self.criterion.rule}."
        if len(data.pairs) == 1:
            pooled = f" The counts of {data.n:,} {data.unit}s are added up." * (data.n > 1)
            yield Instruction(title, rule + pooled, _counts_of_a_pair(data))
            why = _WHY[self.score].format(*data.pairs[0])
            yield Instruction("Divide", why, self.equation(*(total[0] for total in totals)))
            return
        each = [self.equation(*counts) for counts in zip(*totals, strict=True)]
        known = [equation for equation in each if np.isfinite(equation.result)]
        yield Instruction(
            title,
            f"{rule} Each pair is scored on the {data.unit}s that both have, in the table’s order.",
            Column("Pair", [" and ".join(pair) for pair in data.pairs]),
            Column("First has", totals[1], "N_1"),
            Column("Second has", totals[2], "N_2"),
            Column("Matches", totals[0], "M"),
            Column("Score", [equation.result for equation in each], "x_i"),
            *known[:MOST_PAIRS_WORKED],
        )
        yield average_step("All pairs that have a value count equally.", known)


def match_scores(
    name: str, title: str, family: Family, criterion: Criterion, *roles: MetricRole
) -> Iterator[MatchScore]:
    """F1, which has these roles, then precision and recall. Each stands for the {} in `name`."""
    yield MatchScore(Kind(name.format("f1"), f"{title} F1", family, roles=roles), criterion)
    for score in ("precision", "recall"):
        kind = Kind(name.format(score), f"{title} {score}", family, roles=("part",))
        yield MatchScore(kind, criterion, score)


def _counts_of_a_pair(data: Tallies) -> Table:
    first, second = data.pairs[0]
    sides = ((first, data.first, "N_1"), (second, data.second, "N_2"), ("Matches", data.both, "M"))
    if data.ids is None:
        totals = (Column(title, counts.sum(axis=0), symbol) for title, counts, symbol in sides)
        return Table.of(Column(f"{data.unit.capitalize()}s", [f"All {data.n:,}"]), *totals)
    lines = (summed(title, dense(counts)[:, 0], symbol) for title, counts, symbol in sides)
    return Table.of(data.row_names(), *lines)


class MatchDifference(Metric[Tallies]):
    """A score over the first `pairs` pairs, minus the same over the others."""

    needs, fails = MatchScore.needs, Difference.fails

    def __init__(self, kind: Kind, score: MatchScore, names: tuple[str, str], pairs: int) -> None:
        self.kind, self.score, self.names = kind, score, names
        self.sides = slice(pairs), slice(pairs, None)

    def statistic(self, data: Tallies) -> Statistic:
        sides = [self.score.statistic(data.of_pairs(side)) for side in self.sides]
        return Statistic.combining(lambda values: values[:, 0] - values[:, 1], sides)

    def steps(self, data: Tallies) -> Instructions:
        one, other = (self.score.last_equation(data.of_pairs(side)) for side in self.sides)
        return subtracting_steps(f"{data.unit}s", f"{data.n:,}", self.names, one, other)
