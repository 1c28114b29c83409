"""A pandas DataFrame, read as the file that it could be saved as."""

import numpy as np
import pandas as pd

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.frames import holds_columns, text_column
from reportgen.read.content.table import RawTable, check_size
from reportgen.read.formats.format import Format, Setting


def read(file: OpenFile, setting: Setting) -> list[RawTable]:
    """An index that says more than which row this is becomes columns like any other."""
    frame = file.source.frame
    assert frame is not None
    check_size(file.place, *frame.shape)
    if frame.empty:
        raise file.place.error("the table is empty. Give a row for each item or rating.")
    numbered = frame.columns.equals(pd.RangeIndex(frame.shape[1]))
    names = file.spec.header or [f"column {n + 1}" for n in range(frame.shape[1]) if numbered]
    if names and len(names) != frame.shape[1]:
        raise file.place.error(f'"header" needs a name for each of {frame.shape[1]} columns.')
    named = list(zip(names or _headings(frame.columns), (c for _, c in frame.items()), strict=True))
    if holds_columns(frame.index):
        levels = enumerate(frame.index.names)
        named[:0] = [
            (str(name or f"index {n + 1}"), frame.index.get_level_values(n))
            for n, name in levels
            if name not in frame.columns
        ]
    columns = tuple(text_column(cells) for _, cells in named)
    table = RawTable(
        file.place,
        tuple(name for name, _ in named),
        columns,
        np.arange(1, len(frame) + 1),
        has_header=bool(file.spec.header) or not numbered,
    )
    # In a lone column, a row without a label holds its place.
    empty = ~np.any([column.filled for column in columns], axis=0) & (len(columns) > 1)
    return [table.without(empty, "empty")]


def _headings(columns: pd.Index) -> list[str]:
    """A level that is the same for all, as `pivot` leaves one, tells no column from another."""
    if columns.nlevels == 1:
        return [str(name).strip() for name in columns]
    levels = [columns.get_level_values(n).astype(str) for n in range(columns.nlevels)]
    filled = np.all([level != "" for level in levels], axis=0)
    telling = [level[filled].nunique() > 1 for level in levels]
    return [
        " ".join(
            word for word, tells in zip(words, telling, strict=True) if tells or not whole
        ).strip()
        or words[-1]
        for words, whole in zip(zip(*levels, strict=True), filled, strict=True)
    ]


FORMAT = Format(
    "dataframe", recognises=lambda file: file.source.frame is not None, read_tables=read
)
