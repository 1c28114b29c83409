"""A contingency table: one coder's labels down the side, the other's along the top."""

import re
from collections import Counter

import numpy as np

from reportgen.read.config.sources import OpenFile
from reportgen.read.config.spec import Kind
from reportgen.read.content.column import TextColumn
from reportgen.read.content.spelling import fold
from reportgen.read.content.table import Grid, RawTable, check_size
from reportgen.read.files import limits
from reportgen.read.files.place import Place, listed
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.tables.printed import (
    check_labels,
    check_ratings,
    check_total,
    count_in,
    is_total,
)
from reportgen.read.formats.tables.tabular import read_grids

Rows = dict[int, list[str]]


def read(file: OpenFile, setting: Setting) -> list[RawTable]:
    grids = [grid for grid in read_grids(file) if (grid.filled_per_row() > 1).any()]
    if not grids:
        raise file.place.error(
            "it holds no table. Write labels along the top and down the side, and separate the "
            "cells by commas."
        )
    return [_table(grid, file.kind) for grid in grids]


def _table(grid: Grid, kind: Kind) -> RawTable:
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
    has_totals = is_total(across[-1])
    across = across[: len(across) - has_totals]
    foot = max(rows, default=0)
    totals = rows.pop(foot) if rows and is_total(rows[foot][0]) else None
    down = [row[0] for row in rows.values()]
    _check_sides(down, across, place, top + 1)

    counts = [[count_in(c, place, n) for c in row[1 : len(across) + 1]] for n, row in rows.items()]
    if has_totals:
        for (n, row), row_counts in zip(rows.items(), counts, strict=True):
            check_total(row[-1], row_counts, f'row "{row[0]}"', place, n)
    if totals:
        for label, stated, cells in zip(
            across, totals[1:], zip(*counts, strict=True), strict=False
        ):
            check_total(stated, cells, f'column "{label}"', place, foot)
        if has_totals:
            check_total(totals[-1], list(map(sum, counts)), "the table", place, foot)
    check_ratings(2 * sum(map(sum, counts)), place)

    side, along = np.divmod(np.repeat(np.arange(np.size(counts)), np.ravel(counts)), len(across))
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
        columns=(
            TextColumn.of([str(i + 1) for i in range(len(side))]),
            *(sides[s] for s in wanted),
        ),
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
    check_labels(across, place, header_row)
    check_labels(down, place, None)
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


FORMAT = Format("contingency", read_tables=read)
