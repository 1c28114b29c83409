"""What became of every row and column."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum

import numpy as np

from reportgen.model.arrays import Ints
from reportgen.model.notices.base import Notice
from reportgen.model.notices.reading import (
    DuplicateRows,
    IgnoredColumns,
    SkippedSheet,
    UnknownItems,
)
from reportgen.model.study import SourceAccount
from reportgen.read.align.rows import Rows
from reportgen.read.config.request import UNNAMED_VARIABLE
from reportgen.read.content.names import LIKE_METADATA
from reportgen.read.content.spelling import keyword
from reportgen.read.layout.draft import INDEX, LABEL
from reportgen.read.layout.repeats import repeated_items
from reportgen.read.layout.sheets import LabelSheet

FIRST_ROWS = 3


class RowOutcome(IntEnum):
    """What became of a label. Of those in one row, the last in this order is the row's."""

    NO_LABEL = 0
    CODER_NOT_CHOSEN = 1
    UNKNOWN_ITEM = 2
    REPLACED = 3
    DUPLICATE = 4
    TAKEN = 5


class RowAccount:
    """The outcome of each row, and how many labels of each sheet had each outcome.

    `repeats` flags the rows that give a rating again where they should not.
    """

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.outcome = np.zeros(len(rows), dtype=np.int8)
        self.repeats = np.zeros(len(rows), dtype=bool)
        self.labels = np.zeros((len(RowOutcome), len(rows.sheets)), dtype=np.int64)

    def record(self, row: Ints, outcome: RowOutcome) -> None:
        """One label in each of these rows had this outcome."""
        self.outcome[row] = np.maximum(self.outcome[row], outcome)
        self.labels[outcome] += np.bincount(self.rows.sheet[row], minlength=len(self.rows.sheets))

    def accounts(self, sheets: Sequence[LabelSheet]) -> tuple[SourceAccount, ...]:
        position = {sheet: i for i, sheet in enumerate(self.rows.sheets)}
        return tuple(self._account(sheet, position.get(sheet)) for sheet in sheets)

    def _account(self, sheet: LabelSheet, position: int | None) -> SourceAccount:
        table = sheet.table
        skipped = Counter(table.skipped)
        taken = ratings = blanks = 0
        if position is None:
            skipped["not a table of labels"] = len(table)
        else:
            # An export's record or a printed table's row can stand for many rows here.
            account = np.full(table.numbers.max(initial=0) + 1, -1, dtype=np.int8)
            np.maximum.at(account, table.numbers, self.outcome[self.rows.spans[sheet]])
            counts = np.bincount(account[account >= 0], minlength=len(RowOutcome)).tolist()
            for outcome in list(RowOutcome)[:-1]:
                skipped[outcome.name.lower().replace("_", " ")] += counts[outcome]
            taken, ratings = counts[RowOutcome.TAKEN], int(self.labels[RowOutcome.TAKEN, position])
            places = (len(table) if a.rows is None else a.rows.sum() for a in sheet.layout.answers)
            blanks = int(sum(places) - self.labels[:, position].sum())
        return SourceAccount(
            file=table.place.file,
            sheet=table.place.sheet,
            format=sheet.format,
            checksum=sheet.checksum,
            columns=tuple(zip(sheet.saved.names, roles_of(sheet), strict=True)),
            rows=taken + skipped.total(),
            skipped=dict(+skipped),
            ratings=ratings,
            blanks=blanks,
            reasons=tuple(_reasons(sheet)) if sheet.layout.answers else (),
            first_rows=tuple(_first_rows(sheet)) if sheet.layout.answers else (),
        )

    def notices(self, sheets: Sequence[LabelSheet]) -> Iterator[Notice]:
        # One file can be both the gold and a prediction, with other columns each time.
        used: dict[tuple[str, str | None], set[int]] = defaultdict(set)
        for sheet in sheets:
            used[sheet.checksum, sheet.table.place.sheet] |= sheet.layout.used | sheet.lent
        for sheet in sheets:
            table, taken = sheet.table, used[sheet.checksum, sheet.table.place.sheet]
            if sheet.layout.answers:
                yield from table.notices
                yield from repeated_items(sheet)
                ignored = [
                    name
                    for i, name in enumerate(sheet.saved.names)
                    if i not in taken and sheet.saved.columns[i].filled.any()
                ]
                if ignored:
                    yield IgnoredColumns(**table.place.origin, columns=ignored)
            elif len(table) and not taken:
                yield SkippedSheet(**table.place.origin)
        unknown = np.flatnonzero(self.outcome == RowOutcome.UNKNOWN_ITEM)
        for sheet, row in self.rows.by_sheet(unknown):
            yield UnknownItems(**sheet.table.place.origin, count=len(row))
        for sheet, row in self.rows.by_sheet(np.flatnonzero(self.repeats)):
            first = self.rows.number(row[0])
            yield DuplicateRows(**sheet.table.place.origin, count=len(row), row=first)


def _reasons(sheet: LabelSheet) -> Iterator[str]:
    claims = {claim.column: claim for claim in sheet.layout.claims}
    for position, cells in enumerate(sheet.saved.columns):
        if claim := claims.get(position):
            by_shape = (
                claim.reason == "name" and sheet.saved.names[position] in sheet.saved.supplied
            )
            yield "format" if by_shape else claim.reason
        elif not cells.filled.any():
            yield "empty"
        else:
            like_other = LIKE_METADATA.search(keyword(sheet.saved.names[position]))
            yield "named-otherwise" if like_other else "other-values"


def _first_rows(sheet: LabelSheet) -> Iterator[tuple[str, ...]]:
    """A coder's e-mail address is left out as well."""
    table, used, coder = sheet.saved, sheet.layout.used, sheet.layout.about.get("coder")
    for row in range(min(FIRST_ROWS, len(table))):
        yield tuple(
            cells[row][:200] if i in used and not (i == coder and "@" in cells[row]) else ""
            for i, cells in enumerate(table.columns)
        )


def roles_of(sheet: LabelSheet) -> list[str]:
    """Of the columns as the file has them."""
    layout = sheet.layout
    roles = ["ignored"] * len(sheet.table.names)
    for claim in layout.claims:
        roles[claim.column] = "ignored" if claim.role in (INDEX, LABEL) else claim.role
    variables: dict[int, list[str]] = defaultdict(list)
    for answers in layout.answers:
        whose = answers.role if answers.rater or answers.role == "gold" else "label"
        variables[answers.column].append(answers.variable)
        asked = ", ".join(variables[answers.column])
        roles[answers.column] = whose if asked == UNNAMED_VARIABLE else f"{whose} ({asked})"
    return roles[: len(sheet.saved.names)]
