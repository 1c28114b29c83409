"""The rows of all parts, one below the other, so that each later step is done once for all."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.errors import InputError
from reportgen.read.content.column import Column
from reportgen.read.layout.sheets import Part


class Rows:
    """A row is known by its position here. `part` gives each row's position in `parts`."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = [part for part in parts if part.layout.answers]
        sizes = [len(part.table) for part in self.parts]
        self.starts = np.cumsum([0, *sizes])
        self.part = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        self._columns: dict[str, Column] = {}

    def __len__(self) -> int:
        return len(self.part)

    def span(self, part: int) -> slice:
        return slice(self.starts[part], self.starts[part + 1])

    def column(self, role: str) -> Column:
        if role not in self._columns:
            joined = Column.joined([part.column(role) for part in self.parts])
            self._columns[role] = _one_spelling(joined) if role in ("split", "subset") else joined
        return self._columns[role]

    def codes(self, role: str) -> Ints:
        return codes_of(self.column(role))

    def in_parts(self, flags: Sequence[bool]) -> Flags:
        """A flag per part, as one per row."""
        return np.array(flags, dtype=bool)[self.part]

    @cached_property
    def labelled(self) -> Flags:
        """Whether any cell for a label holds anything."""
        labelled = np.zeros(len(self), dtype=bool)
        for position, part in enumerate(self.parts):
            for answers in part.layout.answers:
                labelled[self.span(position)] |= part.table.columns[answers.column].filled
        return labelled

    def part_of(self, row: int) -> Part:
        return self.parts[self.part[row]]

    def number(self, row: int) -> int:
        return int(self.part_of(row).table.numbers[row - self.starts[self.part[row]]])

    def where(self, row: int, seen_from: int | None = None) -> str:
        """The row's place, without its file where that of `seen_from` is the same."""
        place = self.part_of(row).table.place
        if seen_from is not None and self.part[seen_from] == self.part[row]:
            return f"{place.unit} {self.number(row)}"
        return place.at(self.number(row))

    def error(self, row: int, message: str) -> InputError:
        return InputError(f"{self.where(row)}: {message}")


def _one_spelling(column: Column) -> Column:
    """Test and test are one split, under the spelling that comes first."""
    first: dict[str, str] = {}
    return column.map(lambda name: first.setdefault(name.casefold(), name))


def codes_of(column: Column) -> Ints:
    """The codes, with `MISSING` for an empty cell."""
    return np.where(column.filled, column.codes, MISSING)
