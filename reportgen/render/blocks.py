"""Gives the templates a study's results, and a writer to set their blocks with."""

from __future__ import annotations

import re
from functools import partial

from jinja2 import Environment

from reportgen.analysis.results import Results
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
_UNITS = {"tokens": "word", "dependencies": "word", "senses": "use"}


def title_of(study: Study) -> str:
    return study.title or UNTITLED


def unit_of(study: Study) -> str:
    """What to call an item in a sentence: the authors' word for it, if that is a word or two."""
    unit = study.about.get("unit", "")
    if re.fullmatch(r"[a-z-]+( [a-z-]+)?", unit):
        return unit
    if study.spans:
        return "sentence" if study.spans.unit == "token" else "document"
    return _UNITS.get(study.task, "item")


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


def block_environment(results: Results, writer: HtmlWriter) -> Environment:
    """For the macros in `templates/blocks`. An output with charts adds `charts` and `views`."""
    made = writer_environment(writer)
    made.filters.update(message=message, finding=finding, advice=advice)
    made.globals.update(
        results=results,
        study=results.study,
        title=title_of(results.study),
        unit=unit_of(results.study),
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
