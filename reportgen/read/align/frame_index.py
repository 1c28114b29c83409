"""The ids of a DataFrame or Series that has no column of them, which its index gives."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.read.content.column import TextColumn
from reportgen.read.content.frames import POSITION, holds_columns, text_column
from reportgen.read.layout.sheets import LabelSheet

INDEX = "(index)"


def with_ids_from_index(sheets: Sequence[LabelSheet]) -> list[LabelSheet]:
    """Each sheet's index is read in the light of the first sheet, which brings in the items."""
    done: list[LabelSheet] = []
    for sheet in sheets:
        first = next((one for one in done if one.layout.answers), None)
        if sheet.layout.answers and not sheet.has("id") and (ids := _ids(sheet, first)):
            table, about = sheet.table, {**sheet.layout.about, "id": len(sheet.table.names)}
            table = replace(table, names=(*table.names, INDEX), columns=(*table.columns, ids))
            sheet = replace(sheet, table=table, layout=replace(sheet.layout, about=about))
        done.append(sheet)
    return done


def _index(sheet: LabelSheet) -> pd.Index | None:
    frame = sheet.source.frame
    if frame is None or sheet.format != "dataframe" or holds_columns(frame.index):
        return None
    return None if frame.index.name == POSITION else frame.index[sheet.table.numbers - 1]


def _ids(sheet: LabelSheet, first: LabelSheet | None) -> TextColumn | None:
    index = _index(sheet)
    if index is None:
        return None
    row_numbers = index.name is None and pd.api.types.is_integer_dtype(index)
    if row_numbers and (sheet.has("coder") or not index.is_unique):
        return None
    if first is None:
        return text_column(index)
    if not row_numbers:
        return _through_rows(index, sheet, first) or text_column(index)
    if sheet.has("text") and first.has("text"):
        return None
    # pandas numbers rows from 0 unasked, so these are no ids unless the first table has the same.
    rows, unasked = _index(first), index.equals(pd.RangeIndex(len(index)))
    if unasked and (rows is None or not first.has("id")):
        return None
    if unasked and rows is not None and not rows.isin(index).all():
        return _start(index, first) if rows[: len(index)].equals(index) else None
    if unasked and rows is not None and len(rows) == len(index) and not rows.equals(index):
        raise sheet.table.place.error(
            f"its index counts from 0, and the rows of {first.table.place.file} are in another "
            "order. To match by index, give it .reindex(table.index); by position, .to_numpy()."
        )
    return _through_rows(index, sheet, first) or text_column(index)


def _start(index: pd.Index, first: LabelSheet) -> TextColumn | None:
    """The ids of the first rows; none where those are several rows of one item."""
    ids = first.column("id")
    return ids.take(slice(len(index))) if first.has("id") and _is_key(ids) else None


def _through_rows(index: pd.Index, sheet: LabelSheet, first: LabelSheet) -> TextColumn | None:
    """The first table's ids, where the index names its rows, as that of one of its columns does."""
    rows = _index(first)
    if rows is None or rows.name != index.name or not rows.is_unique or not first.has("id"):
        return None
    place, ids = rows.get_indexer(index), first.column("id")
    all_rows = rows.isin(index).all()
    if INDEX in first.table.names or not (all_rows or (place >= 0).all()):
        return None
    as_given = text_column(index).cells
    # A row that the first table no longer has keeps apart from all its items.
    row_ids = np.where(place >= 0, ids.cells[place], "row " + as_given)
    if all_rows or not pd.Index(as_given).isin(ids.values).all():
        return TextColumn.of(row_ids)
    if _is_key(ids) and (row_ids != as_given).any():
        name = first.table.names[first.layout.about["id"]]
        raise sheet.table.place.error(
            f"its index could be rows of {first.table.place.file}, or values of its column "
            f'"{name}". '
            f'If it holds those values, say so with .rename_axis("id"); if not, add that column.'
        )
    return None


def _is_key(column: TextColumn) -> bool:
    return len(column.values) == len(column)
