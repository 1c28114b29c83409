"""What a format makes of a file: cells of text that know where they came from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from reportgen.model.arrays import Flags, Ints
from reportgen.model.notices.base import Notice
from reportgen.read.content.column import TextColumn
from reportgen.read.files import limits
from reportgen.read.files.place import Place


@dataclass(frozen=True, eq=False)
class Grid:
    """Every row of a file or sheet, from row 1. A text file's rows also have their `lengths`."""

    place: Place
    columns: tuple[TextColumn, ...]
    lengths: Ints | None = None

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def row(self, position: int) -> list[str]:
        return [column[position] for column in self.columns]

    def filled_per_row(self) -> Ints:
        filled = np.zeros(len(self), dtype=int)
        for column in self.columns:
            filled += column.filled
        return filled


@dataclass(frozen=True, eq=False)
class RawTable:
    """Named columns. `numbers` gives each row's position in the file, which rows may share.

    A format that knows more than the names say passes it on: `roles` like a source's `columns`,
    the `variables` where it asks several, the `labels` in the order printed, whether the coders
    are real, whether the rows are `in_order` as they were asked, and by column the `value_labels`
    of its codes, which are `unused_labels` where the study wants the codes. The names in
    `supplied` are the format's, and do not stand in the file.
    """

    place: Place
    names: tuple[str, ...]
    columns: tuple[TextColumn, ...]
    numbers: Ints
    skipped: Counter[str] = field(default_factory=Counter)
    has_header: bool = True
    roles: Mapping[str, list[str]] = field(default_factory=dict)
    supplied: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    coders_known: bool = True
    is_worksheet: bool = False
    in_order: bool = True
    value_labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    unused_labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()

    @classmethod
    def of(
        cls, place: Place, cells: Mapping[str, Sequence[str]], numbers: Sequence[int] = ()
    ) -> RawTable:
        """Without `numbers`, the rows count from 1."""
        columns = tuple(TextColumn.of(column).map(str.strip) for column in cells.values())
        numbers = numbers or range(1, max(map(len, columns), default=0) + 1)
        return cls(place, tuple(cells), columns, np.asarray(numbers, dtype=int))

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def by_name(self) -> dict[str, TextColumn]:
        """The columns. Of several with one name, the last counts."""
        return dict(zip(self.names, self.columns, strict=True))

    def with_columns(self, columns: Mapping[str, TextColumn]) -> RawTable:
        """With these in place of all that it had."""
        return replace(self, names=tuple(columns), columns=tuple(columns.values()))

    def without(self, rows: Flags, reason: str) -> RawTable:
        """The table less these rows, which the account lists under the reason."""
        if not rows.any():
            return self
        return replace(
            self,
            columns=tuple(column.take(~rows) for column in self.columns),
            numbers=self.numbers[~rows],
            skipped=self.skipped + Counter({reason: int(rows.sum())}),
        )


def check_size(place: Place, rows: int, columns: int, most_cells: int = limits.CELLS) -> None:
    if columns > limits.COLUMNS or rows * columns > most_cells:
        raise place.error(
            f"the table reaches {rows:,} rows by {columns:,} columns, beyond the limit of "
            f"{limits.COLUMNS:,} columns and {most_cells:,} cells. Delete any stray cells far from "
            "the table, or save it as CSV with a row per rating: item, coder, label."
        )
