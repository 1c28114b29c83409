"""A table laid out for any writer: each cell as the pieces of a line, and each column's setting."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal

from reportgen.model.estimate import Estimate
from reportgen.model.table import Column, Table
from reportgen.render import cells, numbers
from reportgen.render.document import blocks as b
from reportgen.render.text import one_line

LONGEST_NAME = 26
WIDEST_LINE = 108
Line = tuple[b.Nodes, ...]
Setting = Literal["number", "prose", ""]


class SetTable:
    """A table ready to be written. `notes` are the caveats of its intervals.

    It is `dense` if it would be wider than the page with each interval beside its value.
    """

    def __init__(self, table: Table) -> None:
        columns = _aligned(table)
        totals = [column.total for column in columns[1:]]
        estimates = [c for column in columns for c in column.cells if isinstance(c, Estimate)]
        caveats = dict.fromkeys(e.interval.caveat for e in estimates if e.interval)
        self.head: Line = tuple((one_line(c.title), *_symbol(c)) for c in columns)
        self.rows = tuple(zip(*(map(_cell, column.cells) for column in columns), strict=True))
        is_summed = any(total is not None for total in totals)
        self.totals = tuple(map(_cell, ["Total", *totals])) if is_summed else ()
        self.settings = [_setting(column, first=not n) for n, column in enumerate(columns)]
        self.across = table.across and one_line(table.across)
        self.dense = bool(estimates) and sum(min(_width(c), 40) + 3 for c in columns) > WIDEST_LINE
        self.notes = [f"† This interval may be too narrow: {said}." for said in caveats if said]

    def lines(self, flat: bool = False) -> list[Line]:
        """The head, the rows and any totals. `flat` is for formats whose cells span no columns."""
        corner, *others = self.head
        corner += (f" ↓ {self.across} →",) if flat and self.across else ()
        return [(corner, *others), *self.rows, *filter(None, [self.totals])]


def _aligned(table: Table) -> list[Column]:
    """Where a column, or a matrix, has a number that needs rounding, all get the same decimals."""

    def places(*columns: Column) -> int | None:
        values = [c for one in columns for c in one.cells if isinstance(c, float) and c == c]
        # A wide matrix has no room for fractions with their decimals.
        if all(map(numbers.is_exact if len(columns) < 6 else numbers.is_short, values)):
            return None
        return numbers.places_for(max(map(abs, values)))

    def fix(column: Column, shared: int | None) -> Column:
        *body, total = (
            cells.fixed(cell, shared) if shared and isinstance(cell, float) else cell
            for cell in (*column.cells, column.total)
        )
        return replace(column, cells=body, total=total)

    whole = places(*table.columns) if table.across else None
    return [fix(column, whole or places(column)) for column in table.columns]


def _symbol(column: Column) -> b.Nodes:
    return (" ", b.Math(column.symbol)) if column.symbol else ()


def _cell(cell: Any) -> b.Nodes:
    match cell:
        case Estimate(interval=interval):
            reach = cells.interval_of(cell) + "†" * bool(interval and interval.caveat)
            beside = (" ", b.Phrase((reach,), "interval")) if interval else ()
            return b.Value(cells.value_of(cell), cell), *beside
        case b.Link() | b.Code() | b.Value():
            return (replace(cell, text=one_line(cell.text)),)
    return (one_line(cells.plain(cell)),)


def _setting(column: Column, first: bool) -> Setting:
    """Numbers align right, and running text gets room."""
    if any(map(cells.is_numeric, column.cells)):
        return "" if first else "number"
    return "prose" if any(len(cells.plain(cell)) > LONGEST_NAME for cell in column.cells) else ""


def _width(column: Column) -> int:
    return max(map(len, [*column.title.split(), *map(cells.plain, column.cells)]), default=0)
