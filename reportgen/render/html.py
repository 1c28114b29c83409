"""Blocks as HTML, for a page of the site. Another output overrides what it sets differently."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from reportgen.model.estimate import Estimate
from reportgen.model.table import Column, Table
from reportgen.render import cells
from reportgen.render.addresses import Addresses
from reportgen.render.downloads import table_csv
from reportgen.render.math import mathml
from reportgen.render.text import literal, prose

if TYPE_CHECKING:
    from reportgen.render.charts import Chart

MOST_STEP_ROWS = 21
SHOWN_STEP_ROWS = 8
MOST_ROWS_OFFERED = 50_000
LONGEST_NAME = 26
WIDEST_LINE = 108
SMALLEST_SCALE = 0.68
"""A chart shrinks to fit a narrow screen until its text is this small, and then scrolls."""


class HtmlWriter:
    """`files` gathers the downloads that the blocks refer to."""

    def __init__(self, at: Addresses | None = None) -> None:
        self.at = at
        self.files: dict[str, bytes] = {}

    def link(self, text: Any, address: str | None, title: str | None = None) -> Markup:
        if not address or not self.at:
            return literal(text)
        hint = Markup(f' title="{literal(title)}"') if title else ""
        return Markup(f'<a href="{literal(address)}"{hint}>{literal(text)}</a>')

    def value(self, estimate: Estimate, text: str | None = None) -> Markup:
        """An estimate's value, or other text, leading to its working."""
        address = self.at.working(estimate) if self.at else None
        return self.link(text or cells.value_of(estimate), address, estimate.undefined)

    def cell(self, cell: Any) -> Markup:
        match cell:
            case Estimate():
                caveat = cell.interval.caveat if cell.interval else None
                mark = "†" if caveat else ""
                reach = f' <span class="interval">{literal(cells.interval_of(cell))}{mark}</span>'
                return self.value(cell) + Markup(reach * bool(cell.interval))
            case cells.Bare(estimate):
                return self.value(estimate)
            case cells.Link(text, address):
                return self.link(text, address)
            case cells.Code(text):
                return Markup(f"<code>{literal(text)}</code>")
        return literal(cells.plain(cell))

    def table(self, table: Table) -> Markup:
        table = cells.aligned(table)
        kinds = [_kind(column, first=not place) for place, column in enumerate(table.columns)]
        head = "".join(
            f'<th scope="col"{k}>{_heading(c)}</th>'
            for c, k in zip(table.columns, kinds, strict=True)
        )
        if table.across:
            over = f'<th class="across" colspan="{len(kinds) - 1}">{literal(table.across)}</th>'
            head = f"<td></td>{over}</tr><tr>{head}"
        lines = zip(*(column.cells for column in table.columns), strict=True)
        body = "".join(
            self._row(line, kinds, row + 1 if table.across else None)
            for row, line in enumerate(lines)
        )
        totals = [column.total for column in table.columns[1:]]
        foot = f"<tfoot>{self._row(('Total', *totals), kinds)}</tfoot>" * any(
            t is not None for t in totals
        )
        inner = f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>{foot}"
        style = "data dense" if _is_dense(table) else "data"
        return Markup(
            f'<div class="scroll" tabindex="0"><table class="{style}">{inner}</table></div>'
        )

    def step_table(self, table: Table) -> Markup:
        """A long table shows its first rows and its totals, and offers the rest as a file."""
        if len(table) <= MOST_STEP_ROWS:
            return self.table(table)
        first = tuple(replace(c, cells=c.cells[:SHOWN_STEP_ROWS]) for c in table.columns)
        offer = Markup("")
        if self.at and len(table) <= MOST_ROWS_OFFERED:
            offer = Markup(f" {self.link('Download the whole table.', self._offer(table))}")
        note = f'<p class="note">The first {SHOWN_STEP_ROWS} of {len(table):,} rows.{offer}</p>'
        return self.table(replace(table, columns=first)) + Markup(note)

    def figure(self, block: Table | Chart | None, caller: Callable[[], str]) -> Markup:
        """For Jinja's `{% call %}`, whose body is the caption. No block, no figure."""
        if block is None:
            return Markup("")
        caption = f"<figcaption>{prose(caller())}</figcaption>"
        if isinstance(block, Table):
            notes = "".join(f'<p class="note">{literal(note)}</p>' for note in footnotes(block))
            return Markup(
                f'\n<figure class="table">{caption}{self.table(block)}{notes}</figure>\n\n'
            )
        drawing = self.chart(block, Markup(caption).striptags())
        return Markup(f'\n<figure class="chart">{drawing}{caption}</figure>\n\n')

    def chart(self, chart: Chart, description: str) -> Markup:
        svg = str(chart.svg(links=bool(self.at)))
        width = float(re.findall(r' width="([\d.]+)"', svg)[0])
        size = f"--width:{width:.0f}px;--least:{width * SMALLEST_SCALE:.0f}px"
        svg = svg.replace("<svg ", f'<svg role="group" aria-label="{escape(description)}" ', 1)
        return Markup(
            f'<div class="scroll" tabindex="0" style="{size}" data-search-exclude>{svg}</div>'
        )

    def _row(self, line: tuple[Any, ...], kinds: list[str], diagonal: int | None = None) -> str:
        written = [f'<th scope="row"{kinds[0]}>{self.cell(line[0])}</th>']
        for place in range(1, len(line)):
            kind = ' class="number same"' if place == diagonal else kinds[place]
            written.append(f"<td{kind}>{self.cell(line[place])}</td>")
        return f"<tr>{''.join(written)}</tr>"

    def _offer(self, table: Table) -> str:
        content = table_csv(table)
        same = (name for name, known in self.files.items() if known == content)
        name = next(same, f"tables/{len(self.files) + 1}.csv")
        self.files[name] = content
        return name


def footnotes(table: Table) -> list[str]:
    """The caveats of a table's intervals."""
    estimates = (c for column in table.columns for c in column.cells if isinstance(c, Estimate))
    caveats = dict.fromkeys(
        e.interval.caveat for e in estimates if e.interval and e.interval.caveat
    )
    return [f"† This interval may be too narrow: {caveat}." for caveat in caveats]


def _kind(column: Column, first: bool) -> str:
    """Numbers align right, and running text gets room."""
    if any(map(cells.is_numeric, column.cells)):
        return "" if first else ' class="number"'
    return ' class="prose"' * any(len(cells.plain(cell)) > LONGEST_NAME for cell in column.cells)


def _is_dense(table: Table) -> bool:
    """Whether it would be wider than the page with each interval beside its value."""
    widths = (
        max(map(len, [*column.title.split(), *map(cells.plain, column.cells)]), default=0)
        for column in table.columns
    )
    has_estimates = any(isinstance(c, Estimate) for column in table.columns for c in column.cells)
    return has_estimates and sum(min(width, 40) + 3 for width in widths) > WIDEST_LINE


def _heading(column: Column) -> str:
    return (
        f"{literal(column.title)} {mathml.formula(column.symbol)}"
        if column.symbol
        else literal(column.title)
    )
