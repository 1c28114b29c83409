"""Printed tables of counts, which stand for so many ratings, and may have totals.

A contingency table has one coder's labels down the side and the other's along the top. A table of
counts has a row per item, a column per label, and in each cell how many coders chose it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.model.arrays import Ints
from reportgen.read.config.sources import OpenFile
from reportgen.read.config.spec import Kind, SourceSpec
from reportgen.read.content import names as known
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import repeats
from reportgen.read.content.spelling import fold, keyword, number
from reportgen.read.content.table import Grid, RawTable, check_size
from reportgen.read.files import limits
from reportgen.read.files.place import Place, listed, quoted
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.tables.tabular import read_grids
from reportgen.read.layout.header import find_table

_ITEM_COLUMNS = known.KNOWN_NAMES - {*known.ROLE_NAMES["coder"], *known.LABEL_NAMES}


def _read_contingency(file: OpenFile, setting: Setting) -> list[RawTable]:
    grids = _grids(file)
    if not grids:
        raise file.place.error(
            "it holds no table. Write labels along the top and down the side, and separate the "
            "cells by commas."
        )
    return [_two_coders(grid, file.kind) for grid in grids]


def _two_coders(grid: Grid, kind: Kind) -> RawTable:
    place = grid.place
    check_size(place, len(grid), len(grid.columns), limits.LABELS**2)
    filled = grid.filled_per_row()
    top = int((filled >= max(2, filled.max() - 1)).argmax())
    used = [i for i, column in enumerate(grid.columns) if column.filled[top:].any()]
    rows = {
        row + 1: [grid.columns[i][row] for i in used]
        for row in np.flatnonzero(filled).tolist()
        if row > top
    }
    header = [grid.columns[i][top] for i in used]
    if grid.lengths is not None and header[0] and not header[-1]:
        header = ["", *header[:-1]]
    corner, *across = header
    has_totals = _is_total(across[-1])
    across = across[: len(across) - has_totals]
    foot = max(rows, default=0)
    totals = rows.pop(foot) if rows and _is_total(rows[foot][0]) else None
    down = [row[0] for row in rows.values()]
    _check_sides(down, across, place, top + 1)

    counts = [[_count_in(c, place, n) for c in row[1 : len(across) + 1]] for n, row in rows.items()]
    if has_totals:
        for (n, row), row_counts in zip(rows.items(), counts, strict=True):
            _check_total(row[-1], row_counts, f'row "{row[0]}"', place, n)
    if totals:
        by_column = zip(*counts, strict=True)
        for label, stated, cells in zip(across, totals[1:], by_column, strict=False):
            _check_total(stated, cells, f'column "{label}"', place, foot)
        if has_totals:
            _check_total(totals[-1], list(map(sum, counts)), "the table", place, foot)
    _check_ratings(2 * sum(map(sum, counts)), place)

    side, along = _one_by_one(np.array(counts))
    sides = [TextColumn.of(down).take(side), TextColumn.of(across).take(along)]
    # Against gold, rows are gold and columns are predictions.
    wanted = {"annotations": [0, 1], "gold": [0], "predictions": [1]}[kind]
    names = _coders(corner) if kind == "annotations" else ["label"]
    skipped = {
        "title": int((filled[:top] > 0).sum()),
        "empty": int((filled == 0).sum()) + sum(not any(row_counts) for row_counts in counts),
        "totals": int(totals is not None),
    }
    return RawTable(
        place,
        names=("id", *names),
        columns=(_numbered(np.arange(len(side))), *(sides[s] for s in wanted)),
        numbers=np.array(list(rows))[side],
        skipped=+Counter(skipped),
        roles={"coders": names} if kind == "annotations" else {},
        labels=tuple(down),
    )


def _check_sides(down: list[str], across: list[str], place: Place, header_row: int) -> None:
    if len(across) < 2:
        raise place.error(
            "the table needs two or more labels. Write them along the top and down the side.",
            header_row,
        )
    _check_labels(across, place, header_row)
    _check_labels(down, place, None)
    if set(map(fold, down)) != set(map(fold, across)):
        raise place.error(
            f"the columns are {listed(across)}, but the rows are {listed(down) or 'missing'}. Give "
            'both the same labels, with zeros for an unused one, and call any totals "Total".',
            header_row,
        )


def _coders(corner: str) -> list[str]:
    r"""The corner may name the coder of the rows and that of the columns, as in `Ann \ Bo`."""
    names = [name.strip() for name in re.split(r"[\\/]", corner)]
    return names if len(set(names) - {""}) == len(names) == 2 else ["Coder A", "Coder B"]


def _read_counts(file: OpenFile, setting: Setting) -> list[RawTable]:
    grids = _grids(file)
    if not grids or file.kind != "annotations":
        raise file.place.error(
            'counts need a column per label and a row per item, and go under "annotations".'
        )
    return [_spread(_headed(grid, file.spec), file.spec) for grid in grids]


def _headed(grid: Grid, spec: SourceSpec) -> RawTable:
    """The first full row is the header, though labels that are numbers look like counts."""
    top = int((grid.filled_per_row() > 1).argmax())
    numerals = [cell for cell in grid.row(top) if number(cell) is not None]
    table = find_table(grid, spec)
    if not table.has_header and len(set(numerals)) == len(numerals):
        table = find_table(grid, spec.model_copy(update={"header": grid.row(top)}))
        table = table.without(table.numbers <= top + 1, "header")
    if not table.has_header:
        raise grid.place.error(
            'the labels are missing. Add them as a first row, or under "header".'
        )
    return table


def _spread(table: RawTable, spec: SourceSpec) -> RawTable:
    """A row per rating, with the coders of each item numbered from 1."""
    place, names = table.place, table.names
    if (early := table.columns[0].test(_is_total)[:-1]).any():
        raise place.error(
            "the totals are not the last row. Remove the rows below them.",
            int(table.numbers[early.argmax()]),
        )
    has_foot = len(table) > 1 and _is_total(table.columns[0][-1])
    foot, foot_row = [column[-1] for column in table.columns if has_foot], table.numbers[-1:]
    table = table.without(has_foot & (table.numbers == foot_row), "totals")
    stated = spec.named_columns
    kept = [i for i, name in enumerate(names) if name in stated or keyword(name) in _ITEM_COLUMNS]
    has_id = "id" in spec.columns or any(keyword(names[i]) in known.ROLE_NAMES["id"] for i in kept)
    first_is_id = not has_id and 0 not in kept and _names_items(names[0], table.columns[0])
    counted = [i for i in range(first_is_id, len(names)) if i not in kept]
    totals = counted.pop() if counted and _is_total(names[counted[-1]]) else None
    labels = [names[i] for i in counted]
    _check_labels(labels, place, None)
    columns = [_counts(table, table.columns[i]) for i in counted]
    _check_ratings(sum(int(column.sum()) for column in columns), place)
    counts = np.column_stack(columns)
    for i, column in zip(counted if has_foot else (), columns, strict=False):
        _check_total(foot[i], column.tolist(), f'column "{names[i]}"', place, foot_row[0])
    if totals is not None:
        for i, position in enumerate(table.numbers):
            _check_total(table.columns[totals][i], counts[i].tolist(), "the row", place, position)

    table = table.without(counts.sum(axis=1) == 0, "no label")
    row, label = _one_by_one(counts[counts.sum(axis=1) > 0])
    spread = {names[i]: table.columns[i].take(row) for i in kept}
    if not has_id:
        spread["id"] = table.columns[0].take(row) if first_is_id else _numbered(row)
    spread["coder"] = _numbered(repeats(row), "Rating ")
    spread["label"] = TextColumn.of(labels).take(label)
    table = replace(table, numbers=table.numbers[row], labels=tuple(labels), coders_known=False)
    return table.with_columns(spread)


def _names_items(name: str, column: TextColumn) -> bool:
    """Whether a first column that is not called id holds the items' names or numbers."""
    cells = column.cells.tolist()
    return bool(
        known.UNNAMED.fullmatch(keyword(name))
        or known.LIKE_AN_ID.search(keyword(name))
        or keyword(name) in ("subject", "case", "unit")
        or all(number(cell) is None for cell in column.distinct[:100] or ["0"])
        or (len(cells) > 2 and cells == [str(i + 1) for i in range(len(cells))])
    )


def _counts(table: RawTable, column: TextColumn) -> Ints:
    rows = table.numbers[np.unique(column.codes, return_index=True)[1]]
    counts = [
        _count_in(cell, table.place, row) for cell, row in zip(column.values, rows, strict=True)
    ]
    _check_ratings(max([1, *counts]), table.place)
    return np.array(counts, dtype=np.int64)[column.codes]


def _grids(file: OpenFile) -> list[Grid]:
    return [grid for grid in read_grids(file) if (grid.filled_per_row() > 1).any()]


def _one_by_one(counts: Ints) -> tuple[Ints, Ints]:
    """The row and the column of each thing that was counted."""
    return np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), counts.shape[1])


def _numbered(nth: Ints, prefix: str = "") -> TextColumn:
    return TextColumn.of([f"{prefix}{n + 1}" for n in range(nth.max() + 1)]).take(nth)


def _count_in(cell: str, place: Place, row: int) -> int:
    """A printed table leaves a zero blank, or puts a dash for it."""
    value = 0.0 if cell in ("", "-", "–", "—", "·") else number(cell)
    # "1,000" would otherwise pass as 1 with a decimal comma.
    if value is None or value < 0 or not value.is_integer() or cell[-4:] in (",000", ".000"):
        raise place.error(
            f"{quoted(cell)} is not a count. Write a whole number, zero or more, in digits alone.",
            row,
        )
    return int(value)


def _is_total(name: str) -> bool:
    return keyword(name) in known.TOTAL_NAMES or keyword(name).endswith(("_total", "_totals"))


def _check_total(stated: str, counts: Sequence[int], what: str, place: Place, row: int) -> None:
    if stated and _count_in(stated, place, row) != sum(counts):
        raise place.error(
            f"the total of {what} is given as {stated}, but its counts add up to {sum(counts)}. "
            "Correct a count or the total.",
            row,
        )


def _check_labels(labels: Sequence[str], place: Place, row: int | None) -> None:
    seen = set()
    for label in labels:
        if not label or fold(label) in seen:
            cause = f"the label {quoted(label)} stands twice" if label else "a label is missing"
            raise place.error(
                f"{cause}. Give each row and column of counts one label of its own, and call any "
                'totals "Total".',
                row,
            )
        seen.add(fold(label))


def _check_ratings(total: int, place: Place) -> None:
    if not 0 < total <= limits.COUNTED_RATINGS:
        raise place.error(
            f"the counts stand for {total:,} ratings, and should for between 1 and "
            f"{limits.COUNTED_RATINGS:,}. Check them for a slip."
        )


CONTINGENCY = Format("contingency", read_tables=_read_contingency)
COUNTS = Format("counts", read_tables=_read_counts)
