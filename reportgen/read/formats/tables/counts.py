"""A table of counts: a row per item, a column per label, and how many coders chose it."""

from dataclasses import replace

import numpy as np

from reportgen.model.arrays import Ints
from reportgen.read.config.sources import OpenFile
from reportgen.read.config.spec import SourceSpec
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import repeats
from reportgen.read.content.names import GOLD_NAMES, LIKE_AN_ID, MODEL_NAMES, ROLE_NAMES, UNNAMED
from reportgen.read.content.spelling import keyword, number
from reportgen.read.content.table import Grid, RawTable
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.tables.printed import (
    check_labels,
    check_ratings,
    check_total,
    count_in,
    is_total,
)
from reportgen.read.formats.tables.tabular import read_grids
from reportgen.read.layout.header import find_table

_ITEM_COLUMNS = {
    *(name for role, names in ROLE_NAMES.items() if role != "coder" for name in names),
    *GOLD_NAMES,
    *MODEL_NAMES,
}


def read(file: OpenFile, setting: Setting) -> list[RawTable]:
    grids = [grid for grid in read_grids(file) if (grid.filled_per_row() > 1).any()]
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
    if (early := table.columns[0].test(is_total)[:-1]).any():
        raise place.error(
            "the totals are not the last row. Remove the rows below them.",
            int(table.numbers[early.argmax()]),
        )
    has_foot = len(table) > 1 and is_total(table.columns[0][-1])
    foot, foot_row = [column[-1] for column in table.columns if has_foot], table.numbers[-1:]
    table = table.without(has_foot & (table.numbers == foot_row), "totals")
    stated = {name for chosen in spec.columns.values() for name in chosen}
    kept = [i for i, name in enumerate(names) if name in stated or keyword(name) in _ITEM_COLUMNS]
    has_id = "id" in spec.columns or any(keyword(names[i]) in ROLE_NAMES["id"] for i in kept)
    first_is_id = not has_id and 0 not in kept and _names_items(names[0], table.columns[0])
    counted = [i for i in range(first_is_id, len(names)) if i not in kept]
    totals = counted.pop() if counted and is_total(names[counted[-1]]) else None
    labels = [names[i] for i in counted]
    check_labels(labels, place, None)
    columns = [_counts(table, table.columns[i]) for i in counted]
    check_ratings(sum(int(column.sum()) for column in columns), place)
    counts = np.column_stack(columns)
    for i, column in zip(counted if has_foot else (), columns, strict=False):
        check_total(foot[i], column.tolist(), f'column "{names[i]}"', place, foot_row[0])
    if totals is not None:
        for i, position in enumerate(table.numbers):
            check_total(table.columns[totals][i], counts[i].tolist(), "the row", place, position)

    table = table.without(counts.sum(axis=1) == 0, "no label")
    counts = counts[counts.sum(axis=1) > 0]
    row, label = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), len(labels))
    nth = repeats(row)
    spread = {names[i]: table.columns[i].take(row) for i in kept}
    if not has_id:
        numbered = TextColumn.of([str(i + 1) for i in range(len(table))])
        spread["id"] = (table.columns[0] if first_is_id else numbered).take(row)
    spread["coder"] = TextColumn.of([f"Rating {n + 1}" for n in range(nth.max() + 1)]).take(nth)
    spread["label"] = TextColumn.of(labels).take(label)
    return replace(
        table,
        names=tuple(spread),
        columns=tuple(spread.values()),
        numbers=table.numbers[row],
        labels=tuple(labels),
        coders_known=False,
    )


def _names_items(name: str, column: TextColumn) -> bool:
    """Whether a first column that is not called id holds the items' names or numbers."""
    cells = column.cells.tolist()
    return bool(
        UNNAMED.fullmatch(keyword(name))
        or LIKE_AN_ID.search(keyword(name))
        or keyword(name) in ("subject", "case", "unit")
        or all(number(cell) is None for cell in column.distinct[:100] or ["0"])
        or (len(cells) > 2 and cells == [str(i + 1) for i in range(len(cells))])
    )


def _counts(table: RawTable, column: TextColumn) -> Ints:
    rows = table.numbers[np.unique(column.codes, return_index=True)[1]]
    counts = [
        count_in(cell, table.place, row) for cell, row in zip(column.values, rows, strict=True)
    ]
    check_ratings(max([1, *counts]), table.place)
    return np.array(counts, dtype=np.int64)[column.codes]


FORMAT = Format("counts", read_tables=read)
