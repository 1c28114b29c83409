"""A study's results for a terminal, from the same blocks as its pages."""

from __future__ import annotations

from rich.console import RenderableType

from reportgen.analysis.core.results import StudyResults
from reportgen.model.study import Study
from reportgen.render.outline import Outline
from reportgen.render.sections import data
from reportgen.render.text import counted, one_line
from reportgen.render.writers.plain import TerminalWriter


def report(results: StudyResults, place: str) -> list[RenderableType]:
    """What the sections say in one place: "terminal", "headline", or "advice" for the author."""
    blocks = Outline(results).blocks(place, level=1 if place == "terminal" else None)
    return list(TerminalWriter().renderables(blocks))


def account(study: Study) -> list[str]:
    """A line for each file: what was read from it, and the role of each column."""
    lines = []
    for source in study.sources:
        read = f"{counted(source.ratings, 'label')} from {counted(source.rows, 'row')}"
        read = ", ".join(filter(None, [read, data.left_out(source.skipped)]))
        roles = f". Columns: {data.roles(source)}" * bool(source.columns)
        lines.append(one_line(f"{data.source_name(source)}: {read}{roles}"))
    return lines
