"""Tables, in delimited text or on the sheets of a workbook."""

from collections.abc import Collection

import numpy as np

from reportgen.model.arrays import Flags
from reportgen.read.config.sources import OpenFile
from reportgen.read.content.column import TextColumn
from reportgen.read.content.names import LIKE_A_STATISTIC, TOTAL_NAMES
from reportgen.read.content.spelling import keyword, number, with_point
from reportgen.read.content.table import Grid, RawTable
from reportgen.read.formats.format import Format
from reportgen.read.formats.tables.delimited import read_delimited
from reportgen.read.formats.tables.workbook import read_workbook
from reportgen.read.layout.header import find_table


def read_tables(file: OpenFile, variables: Collection[str]) -> list[RawTable]:
    tables = (find_table(grid, file.spec, variables) for grid in read_grids(file))
    tables = (table.without(_totals(table), "totals") for table in tables)
    return [table.without(_computed_rows(table), "totals") for table in tables]


def read_grids(file: OpenFile) -> list[Grid]:
    return read_workbook(file) if file.is_workbook else [read_delimited(file)]


def _totals(table: RawTable) -> Flags:
    """Rows such as "Total" and "Kappa" at the foot of the table."""
    totals = np.zeros(len(table), dtype=bool)
    last = len(table) - 1
    while last > 0 and len(table.columns) > 1 and _is_summary(table.columns[0][last]):
        last -= 1
    if 0 < last < len(table) - 1:
        # An item may be the word "mean". Then the others are words too, and it has labels.
        figures = (column[-1].rstrip("% ") for column in table.columns[1:] if column[-1])
        new = any(
            column[-1] and column.equals(column[-1]).sum() == 1 for column in table.columns[1:]
        )
        numbered = table.columns[0][last][-1:].isdigit()
        totals[last + 1 :] = numbered or (new and all(number(cell) is not None for cell in figures))
    return totals


def _computed_rows(table: RawTable) -> Flags:
    """Last rows, whatever they are called, that hold each column's sum or mean."""
    computed = np.zeros(len(table), dtype=bool)
    if len(table) < 8 or len(table.columns) < 3:
        return computed
    # Such a row is not named as the items are.
    first, foot = table.columns[0], len(table)
    while foot > len(table) - 4 and not any(map(str.isdigit, first[foot - 1])):
        foot -= 1
    if foot < len(table) and any(map(str.isdigit, first[foot - 1])):
        filled = [column for column in table.columns[1:] if column[foot]]
        computed[foot:] = len(filled) > 1 and all(_sums_up(column, foot) for column in filled)
    return computed


def _sums_up(column: TextColumn, row: int) -> bool:
    figure = number(column[row])
    values = np.array(list(map(number, column.values)), dtype=float)[column.codes[:row]]
    if figure is None or np.isnan(values).all():
        return False
    decimals = len(with_point(column[row]).partition(".")[2])
    is_mean = abs(np.nanmean(values) - figure) <= max(0.51 * 10**-decimals * bool(decimals), 1e-9)
    return bool(is_mean or np.isclose(np.nansum(values), figure))


def _is_summary(name: str) -> bool:
    return keyword(name) in TOTAL_NAMES or bool(LIKE_A_STATISTIC.fullmatch(keyword(name)))


FORMAT = Format(
    "table",
    (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    recognises=lambda file: True,
    read_tables=lambda file, setting: read_tables(file, setting.request.variables),
)
