"""The cells and the index of a DataFrame, as text."""

import json
from typing import Any

import numpy as np
import pandas as pd

from reportgen.read.content.arrays import code
from reportgen.read.content.column import TextColumn
from reportgen.read.content.names import ROLE_NAMES
from reportgen.read.content.spelling import keyword

POSITION = "(position)"
"""The name of the index that a plain list is given, which says nothing of its items."""


def holds_columns(index: pd.Index) -> bool:
    if index.nlevels > 1 or index.name is None:
        return index.nlevels > 1
    has_role = any(keyword(str(index.name)) in names for names in ROLE_NAMES.values())
    return has_role or not index.is_unique


def text_column(cells: Any) -> TextColumn:
    if cells.dtype == object:
        # Here 1 and True would share a code, and a list has none.
        cells = [cell if type(cell) is str else cell_text(cell) for cell in cells]
        return TextColumn.of(cells).map(str.strip)
    coded = code(cells, "the table")
    texts = TextColumn.of([*(cell_text(value).strip() for value in coded.values), ""])
    return TextColumn(texts.codes[coded.codes], texts.values).take(slice(None))


def cell_text(value: Any) -> str:
    """A set is written as in JSON, and 7.0, which a column with gaps makes of 7, as 7."""
    if isinstance(value, set | frozenset | list | tuple | np.ndarray):
        members = list(map(cell_text, value))
        unordered = isinstance(value, set | frozenset)
        return json.dumps(sorted(members) if unordered else members, ensure_ascii=False)
    if pd.isna(value) is True:
        return ""
    is_whole = isinstance(value, float | np.floating) and value.is_integer()
    return str(int(value) if is_whole else value)
