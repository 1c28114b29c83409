"""A table laid out for any writer: each cell as the pieces of a line, and each column's setting."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from reportgen.model.estimate import Estimate
from reportgen.model.table import Column, Table
from reportgen.render import cells
from reportgen.render.document import blocks as b
from reportgen.render.text import one_line

LONGEST_NAME = 26
WIDEST_LINE = 108
Line = tuple[b.Nodes, ...]
Setting = Literal["number", "prose", ""]


@dataclass(frozen=True)
class SetTable:
    """A table ready to be written. `notes` are the caveats of its intervals.

    It is `dense` if it would be wider than the page with each interval beside its value.
    """

    head: Line
    rows: tuple[Line, ...]
    totals: Line | None
    settings: tuple[Setting, ...]
    across: str | None
    dense: bool
    notes: tuple[str, ...]


def set_table(table: Table) -> SetTable:
    columns = cells.aligned(table).columns
    totals = [column.total for column in columns[1:]]
    estimates = [c for column in columns for c in column.cells if isinstance(c, Estimate)]
    caveats = dict.fromkeys(e.interval.caveat for e in estimates if e.interval)
    return SetTable(
        head=tuple((one_line(c.title), *_symbol(c)) for c in columns),
        rows=tuple(zip(*(map(_cell, column.cells) for column in columns), strict=True)),
        totals=tuple(map(_cell, ["Total", *totals]))
        if any(t is not None for t in totals)
        else None,
        settings=tuple(_setting(column, first=not n) for n, column in enumerate(columns)),
        across=table.across and one_line(table.across),
        dense=bool(estimates) and sum(min(_width(c), 40) + 3 for c in columns) > WIDEST_LINE,
        notes=tuple(f"† This interval may be too narrow: {said}." for said in caveats if said),
    )


def _symbol(column: Column) -> b.Nodes:
    return (" ", b.Math(column.symbol)) if column.symbol else ()


def _cell(cell: Any) -> b.Nodes:
    match cell:
        case Estimate(interval=interval) if interval:
            reach = cells.interval_of(cell) + "†" * bool(interval.caveat)
            return b.Value(cells.value_of(cell), cell), " ", b.Phrase((reach,), "interval")
        case (Estimate() as estimate) | cells.Bare(estimate):
            return (b.Value(cells.value_of(estimate), estimate),)
        case b.Link(said, address):
            return (b.Link(one_line(said), address),)
        case b.Code(said):
            return (b.Code(one_line(said)),)
    return (one_line(cells.plain(cell)),)


def _setting(column: Column, first: bool) -> Setting:
    """Numbers align right, and running text gets room."""
    if any(map(cells.is_numeric, column.cells)):
        return "" if first else "number"
    return "prose" if any(len(cells.plain(cell)) > LONGEST_NAME for cell in column.cells) else ""


def _width(column: Column) -> int:
    return max(map(len, [*column.title.split(), *map(cells.plain, column.cells)]), default=0)
