"""Tables that name an item or a coder only on the first of its rows, as merged cells are saved."""

from dataclasses import replace

import numpy as np

from reportgen.model.notices.reading import FilledDown
from reportgen.read.content.column import TextColumn
from reportgen.read.content.table import RawTable
from reportgen.read.layout.shapes.keys import completions


def filled_down(table: RawTable) -> RawTable:
    """With each block's name in all its rows, if another column then tells those rows apart."""
    first = next((i for i, cells in enumerate(table.columns) if _heads_blocks(cells)), None)
    if first is None:
        return table
    named = table.columns[first].filled
    heads = np.maximum.accumulate(np.arange(len(table)) * named)
    spanning = [i for i, column in enumerate(table.columns) if (column.filled == named).all()]
    columns = [c.take(heads) if i in spanning else c for i, c in enumerate(table.columns)]
    others = {i: column for i, column in enumerate(columns) if i not in spanning}
    if len(others) < 2 or not completions([columns[first]], others, (1,)):
        return table
    notice = FilledDown(**table.place.origin, columns=[table.names[i] for i in spanning])
    return replace(table, columns=tuple(columns), notices=(*table.notices, notice))


def _heads_blocks(cells: TextColumn) -> bool:
    """Whether it is filled in the first row, often empty, and never repeats."""
    named = cells.filled
    return bool(named[:1].any() and named.mean() <= 0.6 and len(cells.distinct) == named.sum())
