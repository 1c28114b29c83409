"""The reliability appendix as one document, which each format then sets in its own way."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import markdown
from markupsafe import Markup, escape

from reportgen.analysis.core.results import StudyResults
from reportgen.model.table import Table
from reportgen.render import charts, checklist, headlines, views
from reportgen.render.blocks import block_environment, title_of
from reportgen.render.charts import Chart
from reportgen.render.html import MOST_ROWS_OFFERED, HtmlWriter
from reportgen.render.text import one_line, prose
from reportgen.render.working import StepSetter

INK = "#000000"


class Exhibit(NamedTuple):
    """A table. `stem` names its files, and `caption` is plain text."""

    stem: str
    caption: str
    table: Table


@dataclass(frozen=True, eq=False)
class Figure:
    stem: str
    caption: str
    chart: Chart

    @cached_property
    def svg(self) -> str:
        """In black: outside a web page there is no current colour to take."""
        return str(self.chart.svg(links=False)).replace("currentColor", INK)

    @property
    def width(self) -> float:
        return float(re.findall(r' width="([\d.]+)"', self.svg)[0])


@dataclass(frozen=True)
class Appendix:
    """`body` is HTML, in which each figure is an `<img>` whose `src` is its stem.

    `methods` is the methods paragraph as plain text.
    """

    title: str
    authors: str | None
    body: str
    tables: tuple[Exhibit, ...]
    figures: dict[str, Figure]
    methods: str


class _Numberer(HtmlWriter):
    """Numbers and keeps the tables and figures, and writes no links."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[Exhibit] = []
        self.steps: list[Exhibit] = []
        self.figures: list[Figure] = []

    def figure(self, block: Any, caller: Callable[[], str]) -> Markup:
        if block is None:
            return Markup("")
        caption = Markup(prose(caller()))
        if isinstance(block, Table):
            kind, number = "Table", len(self.tables) + 1
            self.tables.append(Exhibit(f"table-{number}", caption.striptags(), block))
        else:
            kind, number = "Figure", len(self.figures) + 1
            self.figures.append(Figure(f"figure-{number}", caption.striptags(), block))
        return super().figure(block, lambda: Markup(f"<strong>{kind} {number}.</strong> {caption}"))

    def chart(self, chart: Chart, description: str) -> Markup:
        figure = self.figures[-1]
        return Markup(f'<img src="{figure.stem}" alt="{escape(figure.caption)}">')

    def step_table(self, table: Table) -> Markup:
        if len(table) <= MOST_ROWS_OFFERED:
            self.steps.append(Exhibit(f"working-{len(self.steps) + 1}", "", table))
        return super().step_table(table)


def render_appendix(results: StudyResults) -> Appendix:
    writer, best_model = _Numberer(), headlines.of_best_model(results)
    environment = block_environment(results, writer)
    environment.globals.update(
        charts=charts,
        views=views,
        checklist=checklist,
        best_model=best_model,
        headline=headlines.of_coders(results) or best_model,
        steps_of=StepSetter(writer),
    )
    template = environment.get_template("appendix/appendix.md.j2").make_module()
    paragraphs = template.methods_paragraphs().split("\n\n")  # type: ignore[attr-defined]
    authors = results.study.about.get("authors")
    return Appendix(
        title=one_line(title_of(results.study)),
        authors=authors and one_line(authors),
        body=markdown.markdown(str(template)),
        tables=(*writer.tables, *writer.steps),
        figures={figure.stem: figure for figure in writer.figures},
        methods="\n\n".join(filter(None, (Markup(p).striptags() for p in paragraphs))) + "\n",
    )
