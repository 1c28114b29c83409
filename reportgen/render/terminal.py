"""A study's results for a terminal, from the same blocks as its pages."""

from __future__ import annotations

from rich.console import RenderableType

from reportgen.analysis.core.results import StudyResults
from reportgen.model.study import Study
from reportgen.render import tables
from reportgen.render.context import study_composer
from reportgen.render.text import counted, one_line
from reportgen.render.writers.plain import TerminalWriter


def report(results: StudyResults, template: str) -> list[RenderableType]:
    """The paragraphs and tables of a template in `templates/terminal`."""
    return list(
        TerminalWriter().renderables(study_composer(results).page(f"terminal/{template}.j2"))
    )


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
