"""Tables that name an item or a coder only on the first of its rows, as merged cells are saved."""

from dataclasses import replace

import numpy as np

from reportgen.model.notices.reading import FilledDown
from reportgen.read.content.table import RawTable
from reportgen.read.layout.shapes.keys import completions


def filled_down(table: RawTable) -> RawTable:
    """With each block's name in all its rows, if another column then tells those rows apart."""
    if len(table.columns) < 3 or not len(table):
        return table
    named = table.columns[0].filled
    if not named[0] or named.mean() > 0.6 or len(table.columns[0].distinct) < named.sum():
        return table
    heads = np.maximum.accumulate(np.arange(len(table)) * named)
    spanning = [i for i, column in enumerate(table.columns) if (column.filled == named).all()]
    columns = [c.take(heads) if i in spanning else c for i, c in enumerate(table.columns)]
    others = {i: column for i, column in enumerate(columns) if i not in spanning}
    if len(others) < 2 or not completions(columns[:1], others, (1,)):
        return table
    notice = FilledDown(**table.place.origin, columns=[table.names[i] for i in spanning])
    return replace(table, columns=tuple(columns), notices=(*table.notices, notice))
