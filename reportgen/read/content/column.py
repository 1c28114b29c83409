"""A column of text held as codes, so that string work is done once per distinct value."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from reportgen.model.arrays import Flags, Ints, Texts


@dataclass(frozen=True, eq=False)
class TextColumn:
    """Cell `i` is `values[codes[i]]`. Values are distinct, and an empty cell is ""."""

    codes: Ints
    values: Texts

    @classmethod
    def of(cls, cells: Sequence[str] | Texts) -> TextColumn:
        builder = ColumnBuilder()
        builder.extend(cells)
        return builder.column()

    @classmethod
    def constant(cls, value: str, length: int) -> TextColumn:
        return cls(np.zeros(length, dtype=np.int32), np.array([value], dtype=object))

    @classmethod
    def joined(cls, columns: Sequence[TextColumn]) -> TextColumn:
        """The columns one below the other."""
        if len(columns) == 1:
            return columns[0]
        first, *others = columns
        if not any(column.filled.any() for column in others) and first.filled.all():
            # Usual for a million texts, which only the first file has.
            blanks = np.full(sum(map(len, others)), len(first.values), dtype=np.int32)
            values = np.append(first.values, "") if len(blanks) else first.values
            return cls(np.concatenate([first.codes, blanks]), values)
        if all(np.array_equal(column.values, first.values) for column in others):
            # Usual for ids, which every file lists in the same order.
            return cls(np.concatenate([column.codes for column in columns]), first.values)
        merged = cls.of(np.concatenate([column.values for column in columns]))
        starts = np.cumsum([0, *(len(column.values) for column in columns)])
        codes = [merged.codes[start + c.codes] for start, c in zip(starts, columns, strict=False)]
        return cls(np.concatenate(codes), merged.values)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str:
        return self.values[self.codes[row]]

    def take(self, rows: Ints | Flags | slice) -> TextColumn:
        """These cells alone, without the values that only others held."""
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.values)) > 0
        if used.all():
            return TextColumn(codes, self.values)
        return TextColumn((np.cumsum(used, dtype=np.int32) - 1)[codes], self.values[used])

    def map(self, change: Callable[[str], str]) -> TextColumn:
        values = self.values.tolist()
        changed = list(map(change, values))
        if changed == values:
            return self
        merged = TextColumn.of(changed)
        return TextColumn(merged.codes[self.codes], merged.values)

    def test(self, holds: Callable[[str], object]) -> Flags:
        return np.array([bool(holds(value)) for value in self.values], dtype=bool)[self.codes]

    def equals(self, value: str) -> Flags:
        return (self.values == value)[self.codes]

    @cached_property
    def filled(self) -> Flags:
        return self.values.astype(bool)[self.codes]

    @property
    def cells(self) -> Texts:
        return self.values[self.codes]

    @property
    def distinct(self) -> list[str]:
        """The values, less the empty one."""
        return list(filter(None, self.values))


class ColumnBuilder:
    """Gathers a column piece by piece, holding each distinct value once."""

    def __init__(self) -> None:
        self.length = 0
        self._first_row: dict[str, int] = {}
        self._pieces = [np.zeros(0, dtype=np.int32)]

    def extend(self, cells: Sequence[str] | Texts) -> None:
        first_rows = map(self._first_row.setdefault, cells, count(self.length))
        self._pieces.append(np.fromiter(first_rows, np.int32, len(cells)))
        self.length += len(cells)

    def pad(self, length: int) -> None:
        self.extend([""] * (length - self.length))

    def column(self) -> TextColumn:
        first = np.concatenate(self._pieces)
        codes = np.cumsum(first == np.arange(self.length), dtype=np.int32)[first] - 1
        return TextColumn(codes, np.fromiter(self._first_row, object, len(self._first_row)))
