"""The one table that every reader ends in: item, rater, label."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np

from reportgen.model.arrays import MISSING, Flags, Floats, Ints
from reportgen.model.scheme import Scheme

Role = Literal["coder", "gold", "model"]
MOST_CODERS_PER_ITEM = 3


def looks_transposed(coders: int, items: int) -> bool:
    """Whether a table with so many coders and so few items more likely has a row per coder."""
    return coders > MOST_CODERS_PER_ITEM * items + 2


@dataclass(frozen=True)
class Rater:
    """A coder in one round, the gold standard in one round, or a model in one run."""

    name: str
    role: Role = "coder"
    round: str | None = None
    run: str | None = None

    @property
    def title(self) -> str:
        """The name, with the run if there is one."""
        return f"{self.name}, run {self.run}" if self.run else self.name

    @property
    def title_with_round(self) -> str:
        return f"{self.title}, round {self.round}" if self.round else self.title


@dataclass(frozen=True, eq=False)
class CodedRatings:
    """Three arrays of codes with an entry per rating, and at most one per item and rater.

    A missing rating has no entry. Only a model's label can be `scheme.invalid`.
    """

    item: Ints
    rater: Ints
    label: Ints
    scheme: Scheme
    raters: tuple[Rater, ...]
    n_items: int

    def __len__(self) -> int:
        return len(self.item)

    def where(self, keep: Flags | Ints) -> CodedRatings:
        return replace(self, item=self.item[keep], rater=self.rater[keep], label=self.label[keep])

    def by(self, wanted: Callable[[Rater], bool]) -> CodedRatings:
        """The ratings of the wanted raters, who are numbered afresh."""
        chosen = np.array([wanted(rater) for rater in self.raters], dtype=bool)
        if chosen.all():
            return self
        kept = self.where(chosen[self.rater])
        raters = tuple(self.raters[code] for code in np.flatnonzero(chosen))
        return replace(kept, rater=(np.cumsum(chosen) - 1)[kept.rater], raters=raters)

    def in_role(self, role: Role) -> CodedRatings:
        return self.by(lambda rater: rater.role == role)

    def has(self, role: Role) -> bool:
        return any(rater.role == role for rater in self.raters)

    def in_round(self, name: str | None) -> CodedRatings:
        """The coders' ratings in one round."""
        return self.by(lambda rater: rater.role == "coder" and rater.round == name)

    def of_model(self, name: str) -> CodedRatings:
        return self.by(lambda rater: rater.role == "model" and rater.name == name)

    def beside(self, other: CodedRatings) -> CodedRatings:
        """Both sets of ratings, with the other's raters numbered after these."""
        return replace(
            self,
            item=np.append(self.item, other.item),
            rater=np.append(self.rater, other.rater + len(self.raters)),
            label=np.append(self.label, other.label),
            raters=self.raters + other.raters,
        )

    def partition(self, codes: Ints, n_codes: int) -> list[CodedRatings]:
        """The ratings of the items with code 0, of those with code 1, and so on."""
        order = np.argsort(codes[self.item], kind="stable")
        starts = np.searchsorted(codes[self.item][order], np.arange(n_codes + 1))
        return [self.where(order[start:end]) for start, end in pairwise(starts)]

    def column(self, rater: int) -> Ints:
        """One rater's label for every item, or `MISSING`."""
        labels = np.full(self.n_items, MISSING)
        theirs = self.rater == rater
        labels[self.item[theirs]] = self.label[theirs]
        return labels

    def per_item(self) -> Ints:
        """How many ratings each item has."""
        return np.bincount(self.item, minlength=self.n_items)

    def code_counts(self) -> Ints:
        """How often each code was given, the invalid one included."""
        return np.bincount(self.label, minlength=len(self.scheme) + 1)

    def narrowed(self) -> CodedRatings:
        """The same ratings, on an undeclared scheme cut down to what these raters used."""
        scheme, recode = self.scheme.narrowed_to(self.code_counts())
        return replace(self, scheme=scheme, label=recode[self.label])

    def on(self, scheme: Scheme) -> CodedRatings:
        """The same ratings, on a scheme that begins with the same labels."""
        label = np.where(self.label == self.scheme.invalid, scheme.invalid, self.label)
        return self if scheme is self.scheme else replace(self, scheme=scheme, label=label)

    def latest(self, rounds: Sequence[str]) -> CodedRatings:
        """Of each item's ratings, those from the last round that it was rated in.

        A rating outside every round counts as later than all of them.
        """
        if not any(rater.round for rater in self.raters):
            return self
        order = {name: position for position, name in enumerate(rounds)}
        ranks = [order.get(rater.round or "", len(rounds)) for rater in self.raters]
        rank = np.array(ranks, dtype=int)[self.rater]
        last = np.zeros(self.n_items, dtype=int)
        np.maximum.at(last, self.item, rank)
        kept = self.where(rank == last[self.item])
        timeless = [replace(rater, round=None) for rater in self.raters]
        codes = {rater: code for code, rater in enumerate(dict.fromkeys(timeless))}
        recode = np.array([codes[rater] for rater in timeless], dtype=int)
        return replace(kept, rater=recode[kept.rater], raters=tuple(codes))

    def plurality(self) -> tuple[Ints, Flags]:
        """Each item's single most frequent label, `MISSING` on a tie, and whether all chose it."""
        width = len(self.scheme) + 1
        cells, votes = np.unique(
            self.item.astype(np.int64) * width + self.label, return_counts=True
        )
        item, label = np.divmod(cells, width)
        most = np.zeros(self.n_items, dtype=int)
        np.maximum.at(most, item, votes)
        leading = votes == most[item]
        winner = np.full(self.n_items, MISSING)
        winner[item[leading]] = label[leading]
        winner[np.bincount(item[leading], minlength=self.n_items) > 1] = MISSING
        return winner, (most == self.per_item()) & (most > 0)


@dataclass(frozen=True, eq=False)
class Probabilities:
    """One run's usable probabilities, for the items in `item`.

    `confidence` is the probability of the reply. Where each label has one, a line of `shares`
    holds them in the scheme's order, then whatever went to other labels, and adds up to 1.
    """

    item: Ints
    confidence: Floats
    shares: Floats | None = None
