"""One variable's ratings, laid out for doubts to look at, and the figures that they quote."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.analysis.doubts.signs import relations
from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.core.patterns import Patterns
from reportgen.model.arrays import MISSING, Floats, Ints
from reportgen.model.guesses import GuessedRater
from reportgen.model.ratings import CodedRatings, Role
from reportgen.model.scheme import Scheme
from reportgen.model.study import Study, Variable
from reportgen.read.content.spelling import number

SAMPLE_ITEMS = 4_000
MOST_CODERS = 60
"""Among more, as in a crowd, some are bound to look odd."""


@dataclass(frozen=True, eq=False)
class Subject:
    """What is under scrutiny. Signs are looked for in a sample, and figures come from all."""

    study: Study
    variable: Variable

    @property
    def scheme(self) -> Scheme:
        return self.variable.scheme

    @cached_property
    def coders(self) -> CodedRatings:
        """The coders' ratings in the last round that has several coders."""
        ratings = self.variable.ratings
        rounds = [ratings.in_round(name) for name in self.study.rounds[::-1] or (None,)]
        return next((coders for coders in rounds if len(coders.raters) > 1), rounds[0])

    @cached_property
    def names(self) -> list[str]:
        return [rater.name for rater in self.coders.raters]

    @cached_property
    def sample(self) -> Ints:
        count = len(self.study.items)
        if count <= SAMPLE_ITEMS:
            return np.arange(count)
        return np.sort(np.random.default_rng(0).choice(count, SAMPLE_ITEMS, replace=False))

    @cached_property
    def table(self) -> Ints:
        """A row per sampled item and a column per coder; no columns for a crowd."""
        if len(self.names) > MOST_CODERS:
            return np.zeros((len(self.sample), 0), dtype=int)
        return self.sampled(self.coders.item, self.coders.label, self.coders.rater, len(self.names))

    def sampled(self, item: Ints, label: Ints, column: Ints | int = 0, width: int = 1) -> Ints:
        row = np.full(len(self.study.items) + 1, MISSING, dtype=np.int32)
        row[self.sample] = np.arange(len(self.sample))
        chosen = np.flatnonzero(row[item] >= 0)
        table = np.full((len(self.sample), width), MISSING)
        table[row[item[chosen]], np.broadcast_to(column, len(item))[chosen]] = label[chosen]
        return table

    @cached_property
    def numbers(self) -> Floats:
        """Each label's value, which is NaN for a word."""
        return np.array(list(map(number, self.scheme.labels)), dtype=float)

    @cached_property
    def positions(self) -> Floats | None:
        """Where each label lies, if the labels are or could be a scale."""
        if self.scheme.ordered:
            return self.scheme.values
        return None if np.isnan(self.numbers).any() else self.numbers

    @cached_property
    def related(self) -> Floats:
        return relations(self.table, self.positions)

    @cached_property
    def reference(self) -> Ints:
        """Each item's gold label, or else its coders' most frequent."""
        ratings = self.variable.ratings
        gold = ratings.in_role("gold").plurality()[0]
        return np.where(gold >= 0, gold, ratings.in_role("coder").plurality()[0])

    def guessed(self, name: str, role: Role = "coder") -> GuessedRater | None:
        return self._guessed.get((name, role))

    @cached_property
    def _guessed(self) -> dict[tuple[str, Role], GuessedRater]:
        return {(rater.name, rater.role): rater for rater in self.study.guesses.raters}

    @property
    def everyone(self) -> list[str]:
        return self.coders_but(())

    def coders_but(self, left_out: Collection[str]) -> list[str]:
        """Of the whole study, so that naming them loses nobody of another round."""
        names = dict.fromkeys(rater.name for rater in self.study.raters if rater.role == "coder")
        return [name for name in names if name not in left_out]

    @cached_property
    def alpha(self) -> float | None:
        return alpha_of(self.coders)

    def accuracy(self, replies: Ints, asked: Ints | None = None) -> float | None:
        """Of these replies, on the items that they or the `asked` ones answer."""
        scored = ((replies if asked is None else asked) >= 0) & (self.reference >= 0)
        return float((replies == self.reference)[scored].mean()) if scored.any() else None

    def alpha_without(self, left_out: Collection[str]) -> float | None:
        return alpha_of(self.coders.by(lambda rater: rater.name not in left_out))


def alpha_of(ratings: CodedRatings) -> float | None:
    return _alpha(Patterns.of(ratings)) if len(ratings) else None


def alpha_of_columns(columns: Sequence[Ints], scheme: Scheme) -> float | None:
    return _alpha(Patterns.of_columns(columns, scheme, list(map(str, range(len(columns))))))


def _alpha(patterns: Patterns) -> float | None:
    metric = KrippendorffAlpha()
    if not (paired := metric.select(patterns)).n:
        return None
    with np.errstate(all="ignore"):
        value = float(metric.value(paired))
    return value if np.isfinite(value) else None
