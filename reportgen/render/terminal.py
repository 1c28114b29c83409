"""A study's results for a terminal, from the same blocks as its pages."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import rich.box
import rich.table
from markupsafe import Markup
from rich.console import RenderableType
from rich.text import Text

from reportgen.analysis.core.results import StudyResults
from reportgen.model.study import Study
from reportgen.model.table import Table
from reportgen.render import cells, tables
from reportgen.render.blocks import block_environment
from reportgen.render.html import HtmlWriter, footnotes
from reportgen.render.text import counted, one_line

_TABLE = "\0"


class _Collector(HtmlWriter):
    """Keeps each table, and leaves a mark in the text where it belongs."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[Table] = []

    def figure(self, block: Any, caller: Callable[[], str]) -> Markup:
        if not isinstance(block, Table):
            return Markup("")
        self.tables.append(block)
        return Markup(f"\n\n{_TABLE}\n\n")


def report(results: StudyResults, template: str) -> list[RenderableType]:
    """The paragraphs and tables of a template in `templates/terminal`."""
    writer = _Collector()
    written = block_environment(results, writer).get_template(f"terminal/{template}.j2").render()
    found, parts = iter(writer.tables), filter(None, map(str.strip, written.split("\n\n")))
    return [_table(next(found)) if part == _TABLE else _paragraph(part) for part in parts]


def _paragraph(markup: str) -> Text:
    heading = markup.startswith("# ")
    return Text(Markup(markup.removeprefix("# ")).striptags(), style="bold" if heading else "")


def _table(table: Table) -> rich.table.Table:
    notes = Text(" ".join(footnotes(table)))
    drawn = rich.table.Table(box=rich.box.SIMPLE_HEAD, show_edge=False, caption=notes or None)
    for column in table.columns:
        numeric = any(map(cells.is_numeric, column.cells))
        drawn.add_column(
            Text(one_line(column.title)), justify="right" if numeric else "left", overflow="fold"
        )
    for line in zip(*(column.cells for column in table.columns), strict=True):
        drawn.add_row(*(Text(one_line(cells.plain(cell))) for cell in line))
    return drawn


def account(study: Study) -> list[str]:
    """A line for each file: what was read from it, and the role of each column."""
    lines = []
    for source in study.sources:
        lost = "".join(f", {n:,} {why}" for why, n in source.skipped.items() if n)
        read = f"{counted(source.ratings, 'label')} from {counted(source.rows, 'row')}{lost}"
        roles = tables.data.roles(source)
        lines.append(
            one_line(
                f"{tables.data.source_name(source)}: {read}" + f". Columns: {roles}" * bool(roles)
            )
        )
    return lines
