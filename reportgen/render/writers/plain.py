"""Blocks as plain text: for `print`, and with tables that fit the window for a terminal."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator

import rich.box
import rich.table
import rich.text
from rich.cells import cell_len
from rich.console import JustifyMethod, RenderableType

from reportgen.model.table import Table
from reportgen.render.document import blocks as b
from reportgen.render.document.grid import SetTable
from reportgen.render.math import plain_formulas
from reportgen.render.text import one_line
from reportgen.render.writers.writer import Writer

WIDTH = 88


class PlainWriter(Writer):
    """Writes lines of a fixed width."""

    def text(self, text: str) -> str:
        return one_line(text).replace("\u00a0", " ")

    def math(self, math: b.Math) -> str:
        return plain_formulas.formula(math.text)

    def heading(self, heading: b.Heading) -> str:
        title = self.line(heading.children)
        return f"{title}\n{'=' * cell_len(title)}"

    def paragraph(self, paragraph: b.Paragraph) -> str:
        return textwrap.fill(self.line(paragraph.children), WIDTH)

    def bullets(self, bullets: b.Bullets) -> str:
        return "\n".join(
            f"{f'{number}.' if bullets.numbered else '-'} {self.write(point.children)}"
            for number, point in enumerate(bullets.children, 1)
        )

    def verbatim(self, verbatim: b.Verbatim) -> str:
        return textwrap.indent(verbatim.text, "    ")

    def formula(self, formula: b.Formula) -> str:
        line = "    " + plain_formulas.equation(formula.equation, final=formula.final)
        if len(line) <= WIDTH:
            return line
        name, *links = re.split(" (?=[=≈] )", line)
        return f"{name} " + f"\n{' ' * len(name)} ".join(links)

    def table(self, table: SetTable) -> str:
        head, *rows = self._rows(table)
        widths = [max(map(cell_len, column)) for column in zip(head, *rows, strict=True)]

        def padded(text: str, width: int, setting: str) -> str:
            gap = " " * (width - cell_len(text))
            return gap + text if setting == "number" else text + gap

        return "\n".join(
            ("    " + "  ".join(map(padded, row, widths, table.settings))).rstrip()
            for row in (head, ["-" * width for width in widths], *rows)
        )

    def _rows(self, table: SetTable) -> list[list[str]]:
        return [list(map(self.line, line)) for line in table.lines(flat=True)]


class TerminalWriter(PlainWriter):
    """Leaves the breaking of lines to rich, which knows the window. Tables get no caption."""

    def paragraph(self, paragraph: b.Paragraph) -> str:
        return self.line(paragraph.children).strip()

    def renderables(self, blocks: b.Nodes) -> Iterator[RenderableType]:
        for block in blocks:
            match block:
                case b.Heading(children):
                    yield rich.text.Text(self.line(children), style="bold")
                case b.Figure(content=Table() as table):
                    yield self._drawn(SetTable(table))
                case b.Box(children):
                    yield from self.renderables(children)
                case _ if written := self.node(block):
                    yield rich.text.Text(written)

    def _drawn(self, table: SetTable) -> rich.table.Table:
        notes = rich.text.Text(" ".join(table.notes))
        drawn = rich.table.Table(box=rich.box.SIMPLE_HEAD, show_edge=False, caption=notes or None)
        head, *rows = (list(map(rich.text.Text, row)) for row in self._rows(table))
        for title, setting in zip(head, table.settings, strict=True):
            side: JustifyMethod = "right" if setting == "number" else "left"
            drawn.add_column(title, justify=side, overflow="fold")
        for row in rows:
            drawn.add_row(*row)
        return drawn
