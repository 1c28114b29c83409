"""Gives the templates a study's results, and a writer to set their blocks with."""

from __future__ import annotations

from functools import partial

from jinja2 import Environment

from reportgen.analysis.core.results import StudyResults
from reportgen.model.settings import IntervalSettings
from reportgen.model.study import Study
from reportgen.render import downloads, notices, peers, tables
from reportgen.render.addresses import Addresses
from reportgen.render.html import HtmlWriter
from reportgen.render.library import references
from reportgen.render.library.syllabus import lesson_for
from reportgen.render.math import mathml
from reportgen.render.wording import advice, environment, finding, message

UNTITLED = "Annotation report"


def title_of(study: Study) -> str:
    return study.title or UNTITLED


def writer_environment(writer: HtmlWriter) -> Environment:
    """For the macros that need no study: those that name an estimate, word it and work it out."""
    made = environment(markup=True)
    made.globals.update(
        unit="item",
        confidence=_percent(IntervalSettings()),
        figure=writer.figure,
        link=writer.link,
        value=writer.value,
        math=mathml.formula,
    )
    return made


def block_environment(results: StudyResults, writer: HtmlWriter) -> Environment:
    """For the macros in `templates/blocks`. An output with charts adds `charts` and `views`."""
    made = writer_environment(writer)
    made.filters.update(message=message, finding=finding, advice=advice)
    made.globals.update(
        results=results,
        study=results.study,
        title=title_of(results.study),
        unit=results.task.noun(results.study),
        several=len(results.variables) > 1,
        confidence=_percent(results.study.settings.intervals),
        at=writer.at or Addresses(results),
        lesson_for=lesson_for,
        script_for=partial(peers.script_for, results),
        tables=tables,
        limits=notices.limits,
        references=references,
        versions=downloads.versions,
    )
    return made


def _percent(intervals: IntervalSettings) -> str:
    return f"{100 * intervals.confidence:g}%"
