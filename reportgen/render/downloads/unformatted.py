"""A report's table for a spreadsheet: numbers in full, and each end of an interval in a column."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from reportgen.model.estimate import Estimate
from reportgen.model.table import Column, Table
from reportgen.render import cells


def unformatted(table: Table) -> Table:
    return Table.of(*(part for column in table.columns for part in _columns(column)))


def _columns(column: Column) -> Iterator[Column]:
    yield _column(column.title, [_value(cell) for cell in column.cells])
    intervals = [cell.interval if isinstance(cell, Estimate) else None for cell in column.cells]
    if any(intervals):
        yield _column(f"{column.title}, low", [own and own.low for own in intervals])
        yield _column(f"{column.title}, high", [own and own.high for own in intervals])


def _column(title: str, values: Sequence[Any]) -> Column:
    return Column(title, np.array(values, dtype=object))


def _value(cell: Any) -> Any:
    match cell:
        case cells.Bare(estimate):
            return _value(estimate)
        case Estimate():
            return cells.value_of(cell) if cell.value is None else cell.value
        case cells.Percentage(value):
            return value
    return cell if cells.is_numeric(cell) else cells.plain(cell)
