"""One kind of thing that raters list in each sentence or document, and how to count matches."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.analysis.ledger import Estimates, Ledger
from reportgen.metrics.core.matches import MatchScore, Tallies
from reportgen.metrics.core.sample import one_row_each
from reportgen.metrics.core.sums import Matrix, spread
from reportgen.metrics.scores.attachment import Matches
from reportgen.model.arrays import Flags, Ints, Texts
from reportgen.model.estimate import Scope
from reportgen.model.ratings import Rater
from reportgen.model.settings import Plan
from reportgen.model.study import Items

Pair = tuple[int, int]
"""Two raters, by their position in the layer. A reference comes first."""


class Listing(NamedTuple):
    """The unit and label of each of a rater's things, and the units that the rater has."""

    rater: Rater
    unit: Ints
    label: Ints
    covered: Flags


@dataclass(frozen=True, eq=False)
class Units:
    """The sentences or documents. `item` is one item of each, which stands for it."""

    noun: str
    ids: Texts
    item: Ints
    items: Items

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def groups(self) -> Ints | None:
        return self.items.group.codes[self.item] if self.items.group else None


class Layer(ABC):
    """`scores` are for the whole and `label_scores` for each label, the headline first."""

    name: str
    scores: Sequence[MatchScore]
    label_scores: Sequence[MatchScore]

    def __init__(
        self, units: Units, listings: Sequence[Listing], labels: Sequence[str], plan: Plan
    ) -> None:
        self.units, self.listings, self.labels, self.plan = units, listings, labels, plan
        self._matches: dict[Pair, dict[str, Matches]] = {}

    @abstractmethod
    def match(self, pair: Pair) -> dict[str, Matches]:
        """By the name of each criterion that the scores use."""

    def further(
        self, ledger: Ledger, pairs: Sequence[Pair], within: Flags, scope: Scope
    ) -> dict[str | None, Estimates]:
        """Estimates that are no counts of matches, for each label and, under None, for all."""
        return {}

    def matches(self, pair: Pair, criterion: str | None = None) -> Matches:
        if pair not in self._matches:
            self._matches[pair] = self.match(pair)
        return self._matches[pair][criterion or self.scores[0].criterion.name]

    def title(self, rater: int) -> str:
        own = self.listings[rater].rater
        return "Gold" if own.role == "gold" else own.title

    def shared(self, pair: Pair) -> Flags:
        return self.listings[pair[0]].covered & self.listings[pair[1]].covered

    def used(self, pairs: Sequence[Pair], within: Flags) -> Flags:
        return within & np.any([self.shared(pair) for pair in pairs], axis=0)

    def unmatched(self, pair: Pair, within: Flags) -> Matches:
        """The things of the first rater that the second lacks, and the reverse."""
        inside = within & self.shared(pair)
        first, second = (
            np.setdiff1d(np.flatnonzero(inside[self.listings[rater].unit]), matched)
            for rater, matched in zip(pair, self.matches(pair), strict=True)
        )
        return first, second

    def tallies(
        self, pairs: Sequence[Pair], within: Flags, criterion: str, label: int | None = None
    ) -> Tallies:
        used = self.used(pairs, within)
        row, lines = np.cumsum(used) - 1, int(used.sum())

        def counted(side: int, matched: bool = False) -> Matrix:
            rows = []
            for pair in pairs:
                own = self.listings[pair[side]]
                things = self.matches(pair, criterion)[side] if matched else slice(None)
                unit = own.unit[things]
                unit = unit if label is None else unit[own.label[things] == label]
                rows.append(row[unit[(used & self.shared(pair))[unit]]])
            column = np.repeat(np.arange(len(pairs)), [len(own) for own in rows])
            return spread(np.concatenate(rows), column, (lines, len(pairs)))

        groups = self.units.groups
        return Tallies(
            *one_row_each(lines, None if groups is None else groups[used]),
            both=counted(0, matched=True),
            first=counted(0),
            second=counted(1),
            pairs=tuple((self.title(a), self.title(b)) for a, b in pairs),
            unit=self.units.noun,
            ids=self.units.ids[used] if label is None else None,
        )


def flags(positions: Ints, length: int) -> Flags:
    return np.bincount(positions, minlength=length) > 0
