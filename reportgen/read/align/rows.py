"""The rows of all sheets, one below the other, so that each later step is done once for all."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.errors import InputError
from reportgen.read.content.column import TextColumn
from reportgen.read.layout.sheets import LabelSheet


class Rows:
    """A row is known by its position here. `sheet` gives each row's position in `sheets`."""

    def __init__(self, sheets: Sequence[LabelSheet]) -> None:
        self.sheets = [sheet for sheet in sheets if sheet.layout.answers]
        sizes = [len(sheet.table) for sheet in self.sheets]
        ends = zip(self.sheets, pairwise(accumulate(sizes, initial=0)), strict=True)
        self.spans = {sheet: slice(start, end) for sheet, (start, end) in ends}
        self.sheet = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        self._columns: dict[str, TextColumn] = {}

    def __len__(self) -> int:
        return len(self.sheet)

    def column(self, role: str) -> TextColumn:
        if role not in self._columns:
            joined = TextColumn.joined([sheet.column(role) for sheet in self.sheets])
            self._columns[role] = _one_spelling(joined) if role in ("split", "subset") else joined
        return self._columns[role]

    def codes(self, role: str) -> Ints:
        return codes_of(self.column(role))

    def in_sheets(self, wanted: Callable[[LabelSheet], bool]) -> Flags:
        return np.array(list(map(wanted, self.sheets)), dtype=bool)[self.sheet]

    def by_sheet(self, chosen: Ints) -> Iterator[tuple[LabelSheet, Ints]]:
        """The sheets that hold any of these rows, each with its share of them."""
        owner = self.sheet[chosen]
        return ((self.sheets[n], chosen[owner == n]) for n in np.unique(owner))

    @cached_property
    def labelled(self) -> Flags:
        """Whether any cell for a label holds anything."""
        labelled = np.zeros(len(self), dtype=bool)
        for sheet, span in self.spans.items():
            for answers in sheet.layout.answers:
                labelled[span] |= sheet.table.columns[answers.column].filled
        return labelled

    def sheet_of(self, row: int) -> LabelSheet:
        return self.sheets[self.sheet[row]]

    def number(self, row: int) -> int:
        sheet = self.sheet_of(row)
        return int(sheet.table.numbers[row - self.spans[sheet].start])

    def where(self, row: int, seen_from: int) -> str:
        """The row's place, without its file where that of `seen_from` is the same."""
        here, there = (self.sheet_of(one).table.place for one in (row, seen_from))
        return here.seen_from(there, self.number(row))

    def error(self, row: int, message: str) -> InputError:
        return self.sheet_of(row).table.place.error(message, self.number(row))


def _one_spelling(column: TextColumn) -> TextColumn:
    """Test and test are one split, under the spelling that comes first."""
    first: dict[str, str] = {}
    return column.map(lambda name: first.setdefault(name.casefold(), name))


def codes_of(column: TextColumn) -> Ints:
    """The codes, with `MISSING` for an empty cell."""
    return np.where(column.filled, column.codes, MISSING)
