"""One of a report's tables for a spreadsheet, with its numbers in full."""

from __future__ import annotations

from numbers import Real
from typing import Any

import numpy as np

from reportgen.model.estimate import Estimate
from reportgen.model.table import Column, Table
from reportgen.render import cells
from reportgen.render.downloads.results import table_csv


def csv_file(table: Table) -> bytes:
    return table_csv(in_numbers(table))


def in_numbers(table: Table) -> Table:
    """Numbers in full, counts without decimals, and each end of an interval in a column."""
    columns = []
    for column in table.columns:
        found = column.cells.tolist() if isinstance(column.cells, np.ndarray) else column.cells
        columns.append(Column(column.title, [_value(cell) for cell in found]))
        intervals = [cell.interval if isinstance(cell, Estimate) else None for cell in found]
        for end in ("low", "high") if any(intervals) else ():
            ends = [one and _value(getattr(one, end)) for one in intervals]
            columns.append(Column(f"{column.title}, {end}", ends))
    return Table.of(*columns)


def _value(cell: Any) -> Any:
    match cell:
        case str():
            return cell
        case cells.Value(estimate=estimate):
            return _value(estimate)
        case Estimate():
            return cells.value_of(cell) if cell.value is None else _value(cell.value)
        case cells.Rounded(value=value):
            return _value(value)
        case cells.Link(text) if cells.is_numeric(cell):
            return text.replace(",", "")
        case Real():
            # A count that was summed from weights may be a hair off.
            number = float(f"{float(cell):.15g}")
            return int(number) if number.is_integer() else number
    return cells.plain(cell)
