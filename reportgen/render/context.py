"""Gives the templates a study's results."""

from __future__ import annotations

from functools import partial
from typing import Any

from reportgen.analysis.core.results import StudyResults
from reportgen.model.settings import IntervalSettings
from reportgen.model.study import Study
from reportgen.render import downloads, notices, peers, tables
from reportgen.render.addresses import Addresses
from reportgen.render.document.composer import Composer
from reportgen.render.library import references
from reportgen.render.library.syllabus import lesson_for
from reportgen.render.wording import message

UNTITLED = "Annotation report"


def title_of(study: Study) -> str:
    return study.title or UNTITLED


def study_composer(results: StudyResults, **more: Any) -> Composer:
    """For the templates about a study. An output with charts adds `charts` and `views`."""
    made = Composer(
        results=results,
        study=results.study,
        title=title_of(results.study),
        unit=results.task.noun(results.study),
        several=len(results.variables) > 1,
        confidence=_percent(results.study.settings.intervals),
        at=Addresses(results),
        lesson_for=lesson_for,
        script_for=partial(peers.script_for, results),
        tables=tables,
        limits=notices.limits,
        references=references,
        versions=downloads.versions,
        **more,
    )
    made.environment.filters["message"] = message
    return made


def _percent(intervals: IntervalSettings) -> str:
    return f"{100 * intervals.confidence:g}%"
