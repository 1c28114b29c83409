"""A result outside a report: as Markdown for a notebook, or as plain text for a terminal.

Markdown with LaTeX is the one form that JupyterLab, Colab and GitHub all typeset. They strip
MathML and scripts from a notebook that someone else has run.
"""

from __future__ import annotations

import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from markupsafe import Markup
from rich.cells import cell_len

from reportgen.model.estimate import Estimate
from reportgen.model.step import Equation
from reportgen.model.table import Column, Table
from reportgen.render import cells
from reportgen.render.blocks import writer_environment
from reportgen.render.html import MOST_STEP_ROWS, SHOWN_STEP_ROWS, HtmlWriter, footnotes
from reportgen.render.math import latex, plain_formulas
from reportgen.render.tables.agreement import of_estimates
from reportgen.render.tables.columns import estimate_columns
from reportgen.render.text import literal, one_line

WIDTH = 88
Grid = list[list[str]]


class Display(ABC):
    """Decides what is shown. A subclass says only how each piece is written."""

    @abstractmethod
    def heading(self, text: str) -> str: ...

    @abstractmethod
    def paragraph(self, text: str, lead: str = "") -> str: ...

    @abstractmethod
    def equation(self, worked: Equation, final: bool) -> str: ...

    @abstractmethod
    def cell(self, text: str, symbol: str | None = None) -> str: ...

    @abstractmethod
    def grid(self, rows: Grid, numeric: Sequence[bool]) -> str:
        """The first row holds the headings."""

    def calculation(self, estimate: Estimate) -> str:
        parts = [self.heading(f"{estimate.kind.title}: {cells.plain(estimate)}")]
        for number, step in enumerate(estimate.steps, start=1):
            title = step.title + "." * (not step.title.endswith("?"))
            parts.append(self.paragraph(step.sentence, lead=f"{number}. {title}"))
            parts += self._table(step.table) if step.table else ()
            last = step.equations[-1] if step is estimate.steps[-1] and step.equations else None
            parts += (self.equation(one, final=one is last) for one in step.equations)
        meaning = Markup(_step_macros().meaning(estimate)).striptags()
        return "\n\n".join([*parts, self.paragraph(meaning, lead="What it means.")])

    def summary(
        self, estimates: Mapping[str, Estimate], by_label: Mapping[str, Mapping[str, Estimate]]
    ) -> str:
        _, *others = of_estimates(list(estimates.values())).columns
        named = Table((Column("Name", list(estimates)), *others))
        parts = list(self._table(named, most=len(estimates)))
        if by_label:
            columns = estimate_columns(list(by_label.values()))
            parts += self._table(Table.of(Column("Label", list(by_label)), *columns))
        note = "In brackets are 95% intervals. Pick a result by its name to see it worked out."
        return "\n\n".join([*parts, self.paragraph(note)])

    def _table(self, whole: Table, most: int = MOST_STEP_ROWS) -> Iterator[str]:
        length = len(whole) if len(whole) <= most else SHOWN_STEP_ROWS
        first = tuple(replace(column, cells=column.cells[:length]) for column in whole.columns)
        table = cells.aligned(replace(whole, columns=first))
        columns = table.columns
        heads = [self.cell(column.title, column.symbol) for column in columns]
        if table.across:
            heads[0] = self.cell(f"{columns[0].title} ↓ {table.across} →")
        lines = list(zip(*(column.cells for column in columns), strict=True))
        if any(column.total is not None for column in columns[1:]):
            lines.append(("Total", *(column.total for column in columns[1:])))
        rows = [[self.cell(_plain(cell)) for cell in line] for line in lines]
        numeric = [False, *(any(map(cells.is_numeric, column.cells)) for column in columns[1:])]
        yield self.grid([heads, *rows], numeric)
        if length < len(whole):
            yield self.paragraph(f"The first {length} of {len(whole):,} rows.")
        yield from map(self.paragraph, footnotes(table))


def _plain(cell: Any) -> str:
    caveat = isinstance(cell, Estimate) and cell.interval and cell.interval.caveat
    return cells.plain(cell) + "†" * bool(caveat)


@cache
def _step_macros() -> Any:
    return writer_environment(HtmlWriter()).get_template("blocks/steps.j2").module


class Markdown(Display):
    def heading(self, text: str) -> str:
        return f"#### {self.cell(text)}"

    def paragraph(self, text: str, lead: str = "") -> str:
        return f"**{self.cell(lead)}** " * bool(lead) + self.cell(text)

    def equation(self, worked: Equation, final: bool) -> str:
        return latex.equation(worked, final=final)

    def cell(self, text: str, symbol: str | None = None) -> str:
        # MathJax seeks $ and \ in the finished page, but never across the edge of an element.
        shown = re.sub("&#(36|92);", r"<span>\g<0></span>", str(literal(text)))
        return f"{shown} {latex.formula(symbol)}" if symbol else shown

    def grid(self, rows: Grid, numeric: Sequence[bool]) -> str:
        rule = ["--:" if right else ":--" for right in numeric]
        return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:]))


class Text(Display):
    def heading(self, text: str) -> str:
        return f"{text}\n{'=' * cell_len(text)}"

    def paragraph(self, text: str, lead: str = "") -> str:
        return textwrap.fill(one_line(f"{lead} {text}").strip(), WIDTH)

    def equation(self, worked: Equation, final: bool) -> str:
        line = "    " + plain_formulas.equation(worked, final=final)
        if len(line) <= WIDTH:
            return line
        name, *links = re.split(" (?=[=≈] )", line)
        return f"{name} " + f"\n{' ' * len(name)} ".join(links)

    def cell(self, text: str, symbol: str | None = None) -> str:
        return one_line(f"{text} {plain_formulas.formula(symbol)}" if symbol else text)

    def grid(self, rows: Grid, numeric: Sequence[bool]) -> str:
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

        def padded(text: str, width: int, right: bool) -> str:
            gap = " " * (width - cell_len(text))
            return gap + text if right else text + gap

        lines = (rows[0], ["-" * width for width in widths], *rows[1:])
        return "\n".join(
            ("    " + "  ".join(map(padded, line, widths, numeric))).rstrip() for line in lines
        )
