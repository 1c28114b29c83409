"""The lessons: as a course for the project's site, and as copies that go out with a report."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from reportgen.model import bands
from reportgen.model.estimate import Estimate
from reportgen.model.table import Column, Table
from reportgen.render import cells, numbers
from reportgen.render.blocks import writer_environment
from reportgen.render.html import HtmlWriter
from reportgen.render.library import glossary, references
from reportgen.render.library.syllabus import LESSONS, Lesson, lesson_for
from reportgen.render.math import mathml
from reportgen.render.page import Page, Report, navigation
from reportgen.render.text import literal
from reportgen.render.working import StepSetter, WorkedPage
from reportgen.resources import TEMPLATES
from reportgen.teach import cases
from reportgen.teach.exercises import exercise_page

_EXPLORER_FILES = ("explorer.js", "explorer.css")


def accompanying(worked: Sequence[WorkedPage]) -> tuple[list[Page], dict[str, str | bytes]]:
    """The lessons that these pages link to: their places in the navigation, and their files."""
    linked = {lesson_for(page) for page in worked}
    lessons = [lesson for lesson in LESSONS if lesson in linked]
    pages = [_page(lesson, "Lessons (teaching data)", lesson.title) for lesson in lessons]
    return pages, _written(pages, _environment(lessons, charts=None))


def course() -> Report:
    """Every lesson with its charts, the explorer, practice problems and the glossary."""
    from reportgen.render import charts

    pages = [
        Page(("Start here",), "index", "index"),
        *(_page(one, f"Lesson {n}: {one.title}") for n, one in enumerate(LESSONS, start=1)),
        Page(("Explore a 2×2 table",), "explorer", "explorer"),
        Page(("Glossary",), "glossary", "glossary"),
    ]
    files = _written(pages, _environment(LESSONS, charts))
    files |= {name: (TEMPLATES / "lessons" / name).read_bytes() for name in _EXPLORER_FILES}
    files["exercises.md"] = exercise_page(seed=0, solutions=True)
    pages.insert(-1, Page(("Practice problems",), "exercises", ""))
    return Report("Learn", files, navigation(pages))


def _page(lesson: Lesson, *trail: str) -> Page:
    return Page(trail, lesson.stem, "lesson", {"lesson": lesson})


def _written(pages: list[Page], environment: Environment) -> dict[str, str | bytes]:
    files: dict[str, str | bytes] = {}
    for page in pages:
        markdown = environment.get_template(f"lessons/{page.template}.md.j2").render(page.context)
        files[f"{page.stem}.md"] = glossary.explained(re.sub(r"\n{3,}", "\n\n", markdown).lstrip())
    return files


def _environment(included: Sequence[Lesson], charts: Any) -> Environment:
    """A report's copies have no `charts`, which take too long to draw."""
    writer, in_course = HtmlWriter(), charts is not None
    stems = {lesson.name: lesson.stem for lesson in included}
    stems |= {name: name for name in ("explorer", "exercises", "glossary") if in_course}

    def see(name: str, text: str) -> Markup:
        """A link to a page of the course, or the words alone where that page is not there."""
        words = literal(text)
        return Markup(f'<a href="{stems[name]}.html">{words}</a>') if name in stems else words

    made = writer_environment(writer)
    made.globals.update(
        in_course=in_course,
        lessons=LESSONS,
        see=see,
        charts=charts,
        case=cases.case,
        part=cases.equation_for,
        alpha_by_hand=cases.alpha_by_hand,
        bands=bands,
        cite=lambda key: references.library()[key]["cite"],
        terms=glossary.terms,
        equation=mathml.equation,
        new_setter=lambda: StepSetter(writer),
        without_interval=_without_interval,
        band_table=_band_table,
        grid=_grid,
        zip=zip,
        bare=cells.Bare,
    )
    return made


def _without_interval(estimate: Estimate) -> Estimate:
    return replace(estimate, settings=None)


def _grid(heads: Sequence[str], *rows: Sequence[Any]) -> Table:
    return Table(tuple(Column(head, cells) for head, *cells in zip(heads, *rows, strict=True)))


def _band_table(*scales: bands.Scale) -> Table:
    """Each scale's words from the highest down, with where each begins."""
    columns = []
    for scale in scales:
        (_, lowest), *others = scale.bands
        words = [f"from {numbers.decimal(start, scale.places)}: {word}" for start, word in others]
        columns.append(Column(scale.author, [*reversed(words), f"below that: {lowest}"]))
    return Table(tuple(columns))
