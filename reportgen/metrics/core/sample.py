"""The items behind an estimate, as rows that can be reweighted."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from reportgen.metrics.core.sums import Sparse, distinct, scatter
from reportgen.model.arrays import MISSING, Floats, Ints, Texts
from reportgen.model.table import Column, numbered


@dataclass(frozen=True, eq=False)
class Origin:
    """The items that a sample, and every sample derived from it, was made of.

    `items` are positions in the study, and `slot` is the row that each had at first.
    `groups` and `ids` cover the whole study.
    """

    items: Ints
    slot: Ints
    groups: Ints | None = None
    ids: Texts | None = None

    def names(self, items: Ints) -> list[str]:
        """The ids of these items, or else their numbers."""
        return list(map(str, items + 1 if self.ids is None else self.ids[items]))


@dataclass(frozen=True, eq=False)
class Sample:
    """Each row stands for `count` identical items. `lookup` gives each slot's row, or `MISSING`."""

    count: Floats
    origin: Origin
    lookup: Ints

    @classmethod
    def of_size(cls, n: int, **fields: Any) -> Self:
        """For a calculation that tells no two of its items apart."""
        none = np.empty(0, dtype=int)
        return cls(np.array([float(n)]), Origin(none, none), none, **fields)

    def __len__(self) -> int:
        return len(self.count)

    @cached_property
    def n(self) -> int:
        return round(self.count.sum())

    def members(self) -> tuple[Ints, Ints]:
        """The items used, as positions in the study, and the row of each."""
        rows = self.lookup[self.origin.slot]
        used = rows != MISSING
        return self.origin.items[used], rows[used]

    @property
    def row_noun(self) -> str:
        return "item"

    def row_names(self) -> Column:
        """What tells the rows apart, for the working of an interval."""
        return numbered("Kind of item", len(self))

    def ungrouped(self) -> Self:
        return replace(self, origin=replace(self.origin, groups=None))

    @property
    def groups(self) -> Sparse | None:
        """How many items of each row each group holds; None where items are independent."""
        return self._grouping and self._grouping[0]

    @property
    def n_groups(self) -> int:
        return 0 if self.groups is None else self.groups.shape[0]

    def group_names(self) -> Column:
        """Each group by its first item, which a reader can look up."""
        assert self._grouping
        return Column(f"Group, by its first {self.row_noun}", self.origin.names(self._grouping[1]))

    @cached_property
    def _grouping(self) -> tuple[Sparse, Ints] | None:
        if self.origin.groups is None or not self.n:
            return None
        items, rows = self.members()
        codes = self.origin.groups[items]
        # An item outside every group is a group of its own.
        names, group = distinct(np.where(codes == MISSING, codes.max() + 1 + items, codes))
        if len(names) == self.n:
            return None
        # In an order that follows from their contents, so that seeded draws ignore item order.
        groups = scatter(group, rows, (len(names), len(self)))
        order = np.argsort(groups @ np.random.default_rng(0).random(len(self)))
        first = np.full(len(names), items.max())
        np.minimum.at(first, group, items)
        return groups[order], first[order]


def one_row_each(
    n_items: int, groups: Ints | None = None, ids: Texts | None = None
) -> tuple[Floats, Origin, Ints]:
    """The fields of a `Sample` in which no items are merged."""
    positions = np.arange(n_items)
    return np.ones(n_items), Origin(positions, positions, groups, ids), positions
