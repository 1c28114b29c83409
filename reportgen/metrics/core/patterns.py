"""Ratings with identical items collapsed, so that cost follows patterns and not items."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from reportgen.metrics.core.sample import Origin, Sample
from reportgen.metrics.core.sums import Matrix, Sparse, distinct, runs, scatter, spread, tally
from reportgen.model.arrays import MISSING, Flags, Floats, Ints, Texts
from reportgen.model.ratings import CodedRatings
from reportgen.model.scheme import Scheme, spelt_together
from reportgen.model.table import Column

MOST_RATERS_NAMED = 4


class Pairs(NamedTuple):
    """In `row`, `times` ordered pairs of ratings have the labels `first` and `second`."""

    row: Ints
    first: Ints
    second: Ints
    times: Floats


@dataclass(frozen=True, eq=False)
class Patterns(Sample):
    """The distinct ways in which items were rated: an entry per rating of each pattern.

    Only patterns with two or more ratings are kept. `prior` is the weight of the imagined items
    that an interval adds. `source_rows` gives the row here of each row of the patterns that these
    were derived from.
    """

    row: Ints
    rater: Ints
    label: Ints
    scheme: Scheme
    raters: tuple[str, ...]
    prior: Floats
    source_rows: Ints

    @classmethod
    def of(
        cls, ratings: CodedRatings, groups: Ints | None = None, ids: Texts | None = None
    ) -> Patterns:
        items, row = distinct(ratings.item)
        origin = Origin(items, np.arange(len(items)), groups, ids)
        names = tuple(rater.name for rater in ratings.raters)
        rater, label = (np.asarray(codes, dtype=int) for codes in (ratings.rater, ratings.label))
        return cls._collapse(origin, row, rater, label, ratings.scheme, names)

    @classmethod
    def of_columns(
        cls,
        columns: Sequence[Ints],
        scheme: Scheme,
        raters: Sequence[str],
        groups: Ints | None = None,
        ids: Texts | None = None,
    ) -> Patterns:
        """From each rater's code for every item, with `MISSING` for no rating."""
        slot, table = _slots(columns, len(scheme))
        row, rater = np.nonzero(table != MISSING)
        origin = Origin(np.arange(len(slot), dtype=np.int32), slot, groups, ids)
        return cls._collapse(
            origin, row, rater, table[row, rater].astype(int), scheme, tuple(raters)
        )

    @classmethod
    def _collapse(
        cls,
        origin: Origin,
        row: Ints,
        rater: Ints,
        label: Ints,
        scheme: Scheme,
        raters: tuple[str, ...],
    ) -> Patterns:
        count = np.bincount(origin.slot).astype(float)
        slots = np.arange(len(count))
        raw = cls(count, origin, slots, row, rater, label, scheme, raters, 0 * count, slots)
        return raw.keeping(count[row] > 0)

    def keeping(self, ratings: Flags, least: int = 2) -> Patterns:
        """These ratings alone, collapsed again, without the items left with under `least`."""
        chosen = slice(None) if ratings.all() else ratings
        row, rater, label = self.row[chosen], self.rater[chosen], self.label[chosen]
        keys = np.zeros(len(self), dtype=np.int64)
        np.add.at(keys, row, _place_values(len(self.raters), len(self.scheme))[rater] * (label + 1))
        enough = np.flatnonzero(np.bincount(row, minlength=len(self)) >= least)
        position, examples = _first_of_each(keys[enough])
        # One place more than there are rows, so that MISSING maps to MISSING.
        new_row = np.full(len(self) + 1, MISSING)
        new_row[enough] = position
        is_example = np.zeros(len(self), dtype=bool)
        is_example[enough[examples]] = True
        kept = np.flatnonzero(is_example[row])
        kept = kept[_order(new_row[row[kept]] * len(self.raters) + rater[kept])]
        return replace(
            self,
            count=tally(position, self.count[enough]),
            prior=tally(position, self.prior[enough]),
            lookup=new_row[self.lookup],
            source_rows=new_row[:-1],
            row=new_row[row[kept]],
            rater=rater[kept],
            label=label[kept],
        )

    def row_names(self) -> Column:
        """The labels in the order of the raters, with a dash for none; of a crowd, as counts."""
        labels = np.array([*self.scheme.labels, "(invalid)", "–"], dtype=object)
        if len(self.raters) <= MOST_RATERS_NAMED:
            rows = [spelt_together(row, " / ") for row in labels[self.table]]
            return Column(spelt_together(self.raters, " / "), rows)
        given = np.split(labels[self.label], np.flatnonzero(np.diff(self.row)) + 1)
        counted = (sorted(Counter(row).items()) for row in given)
        votes = [", ".join(f"{n} for “{name}”" for name, n in row) for row in counted]
        return Column("Votes", votes)

    def among(self, raters: Sequence[int]) -> Patterns:
        """The ratings of these raters alone, in this order."""
        place = np.full(len(self.raters), MISSING)
        place[list(raters)] = np.arange(len(raters))
        names = tuple(self.raters[rater] for rater in raters)
        renumbered = replace(self, rater=place[self.rater], raters=names)
        return renumbered.keeping(renumbered.rater != MISSING)

    def where(self, rows: Flags) -> Patterns:
        return self if rows.all() else self.keeping(rows[self.row])

    def complete(self) -> Patterns:
        """The items that every rater rated."""
        return self.where(self.sizes == len(self.raters))

    def valid(self) -> Patterns:
        valid = self.label != self.scheme.invalid
        return self if valid.all() else self.keeping(valid)

    def binary(self, choice: int) -> Patterns:
        """One label (code 0) against all the others; for sets, present against absent."""
        name = self.scheme.choices[choice]
        scheme = Scheme((name, f"not {name}"), declared=True)
        return self.changed(
            scheme=scheme, label=np.where(self.scheme.holds(choice), 0, 1)[self.label]
        )

    def changed(self, **changes: Any) -> Patterns:
        """With other labels or raters for the same ratings, collapsed again."""
        return replace(self, **changes).keeping(np.ones(len(self.row), dtype=bool))

    def lined_up(self, first: int | None = None) -> Patterns:
        """Each item's ratings in the order of their labels, whoever gave them, after `first`'s."""
        order = np.lexsort((self.label, self.rater != first, self.row))
        row = self.row[order]
        turn = np.arange(len(row)) - np.searchsorted(row, row)
        raters = self.raters
        if first is not None:
            raters = (raters[first], *["another"] * int(turn.max(initial=1)))
        return self.changed(row=row, rater=turn, label=self.label[order], raters=raters)

    def imagining(self, raters: Ints, labels: Ints, weights: Floats) -> Patterns:
        """With imagined items added, each a line of `raters` and of their `labels`."""
        rows = len(self) + np.repeat(np.arange(len(weights)), raters.shape[1])
        return replace(
            self,
            count=np.append(self.count, np.zeros(len(weights))),
            prior=np.append(self.prior, weights),
            row=np.append(self.row, rows),
            rater=np.append(self.rater, raters),
            label=np.append(self.label, labels),
        )

    @cached_property
    def sizes(self) -> Ints:
        """How many ratings each pattern has."""
        return np.bincount(self.row, minlength=len(self))

    @cached_property
    def table(self) -> Ints:
        """A line per pattern and a column per rater: not for crowds."""
        table = np.full((len(self), len(self.raters)), MISSING)
        table[self.row, self.rater] = self.label
        return table

    @cached_property
    def label_counts(self) -> Sparse:
        """How often each pattern holds each code, the invalid one included."""
        return scatter(self.row, self.label, (len(self), len(self.scheme) + 1))

    def margins(self) -> Floats:
        """How often each label was given."""
        return (self.count @ self.label_counts)[: len(self.scheme)]

    def by_pattern(self, amount: Any) -> Floats:
        """For each pattern, the total of an amount that is given for each rating."""
        return tally(self.row, amount, len(self))

    def by_rater(self, amount: Any = 1.0) -> Floats:
        """For each rater, the total over the items of an amount that is given for each rating."""
        return tally(self.rater, self.count[self.row] * amount, len(self.raters))

    def labels_by_rater(self) -> Matrix:
        """For each pattern, a 1 at rater × (number of codes) + code."""
        width = len(self.scheme) + 1
        shape = (len(self), len(self.raters) * width)
        return spread(self.row, self.rater * width + self.label, shape)

    def rater_counts(self) -> Floats:
        """How often each rater gave each code."""
        return (self.count @ self.labels_by_rater()).reshape(len(self.raters), -1)

    @cached_property
    def pairs(self) -> Pairs:
        width = len(self.scheme) + 1
        cells, given = np.unique(self.row * width + self.label, return_counts=True)
        row, labels = np.divmod(cells, width)
        kinds = np.bincount(row, minlength=len(self))
        ends = np.cumsum(kinds)
        first, second = runs((ends - kinds)[row], ends[row])
        times = given[first] * (given[second] - 1.0 * (first == second))
        real = times > 0
        first, second = first[real], second[real]
        return Pairs(row[first], labels[first], labels[second], times[real])

    def pair_totals(self, amount: Floats) -> Floats:
        """For each pattern, the total of an amount that is given for each line of `pairs`."""
        return tally(self.pairs.row, self.pairs.times * amount, len(self))

    def pair_kinds(self) -> tuple[tuple[Ints, Ints], Ints]:
        """The pairs of labels that meet, whichever is first; and which each line of `pairs` is."""
        (_, first, second, _), width = self.pairs, len(self.scheme) + 1
        kinds, kind = distinct(np.minimum(first, second) * width + np.maximum(first, second))
        return np.divmod(kinds, width), kind

    def choices(self) -> tuple[Ints, Ints]:
        """Numbers for the labels within each pattern: of each rating, and of each pair's first."""
        width = len(self.scheme) + 1
        choices, choice = distinct(self.row * width + self.label)
        return choice, np.searchsorted(choices, self.pairs.row * width + self.pairs.first)

    def crosstab(self) -> Sparse:
        """For two raters, the number of items by the first's code and the second's."""
        width = len(self.scheme) + 1
        return scatter(self.table[:, 0], self.table[:, 1], (width, width), self.count)

    def coincidences(self) -> Sparse:
        """Krippendorff's matrix: each ordered pair in an item of m ratings adds 1/(m − 1)."""
        row, first, second, times = self.pairs
        width = len(self.scheme) + 1
        amount = self.count[row] * times / (self.sizes[row] - 1)
        return scatter(first, second, (width, width), amount)


def _slots(columns: Sequence[Ints], labels: int) -> tuple[Ints, Ints]:
    """A slot for each item, shared by those rated alike, and a line of codes for each slot."""
    places, base = _place_values(len(columns), labels), labels + 2
    few = base ** len(columns) <= min(len(columns[0]), np.iinfo(np.int16).max)
    keys: Ints = np.zeros(len(columns[0]), dtype=np.int16 if few else np.int64)
    for column, place in zip(columns, places.astype(keys.dtype), strict=True):
        keys += (column.astype(keys.dtype, copy=False) + 1) * place
    if few:
        # Every possible pattern gets a slot, so that the items need not be looked at again.
        return keys, np.arange(keys.max() + 1)[:, None] // places % base - 1
    slot, examples = _first_of_each(keys)
    return slot, np.stack([column[examples] for column in columns], axis=1)


def _order(keys: Ints) -> Ints:
    """As `np.argsort`. Sorting the keys with their positions attached is several times faster."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 62:
        return np.argsort(keys)
    return np.sort(keys << bits | np.arange(len(keys))) & (1 << bits) - 1


def _place_values(raters: int, labels: int) -> Ints:
    """What to multiply each rater's code by, so that the sum tells patterns apart."""
    base = labels + 2
    if raters * np.log2(base) < 62:
        return base ** np.arange(raters, dtype=np.int64)[::-1]
    # Too many for exact digits: two patterns share a key with a chance near 2^-60.
    return np.random.default_rng(0).integers(2**62, size=raters) * 2 + 1


def _first_of_each(keys: Ints) -> tuple[Ints, Ints]:
    """Each key's position among the distinct keys, and a place where each of those occurs."""
    kinds, position = distinct(keys)
    examples = np.empty(len(kinds), dtype=int)
    examples[position] = np.arange(len(keys))
    return position, examples
