"""The lessons: as a course for the project's site, and as copies that go out with a report."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from reportgen import reuse
from reportgen.model import bands
from reportgen.model.estimate import Estimate
from reportgen.model.step import solve
from reportgen.model.table import Table
from reportgen.render import cells
from reportgen.render.document.blocks import Link
from reportgen.render.document.composer import Composer
from reportgen.render.library import glossary, references
from reportgen.render.library.syllabus import LESSONS, Lesson, lessons_for
from reportgen.render.page import Files, Page, Report, navigation
from reportgen.render.working import WorkedPage
from reportgen.render.writers.site import SiteWriter
from reportgen.resources import TEMPLATES
from reportgen.teach import cases
from reportgen.teach.band_table import band_table
from reportgen.teach.exercises import PUBLIC_SEED, exercise_files

_EXPLORER_FILES = ("explorer.js", "explorer.css")


def accompanying(worked: Sequence[WorkedPage]) -> tuple[list[Page], Callable[[], Files]]:
    """The lessons that these pages link to: their places in the navigation, and their writing."""
    linked = {lesson for page in worked for lesson in lessons_for(page)}
    lessons = [lesson for lesson in LESSONS if lesson in linked]
    pages = [_page(lesson, "Lessons (teaching data)", lesson.title) for lesson in lessons]
    return pages, lambda: reuse.remembered(
        ("lessons", *lessons), lambda: _written(pages, _composer(lessons, charts=None))
    )


def course() -> Report:
    """Every lesson with its charts, the explorer, practice problems and the glossary."""
    from reportgen.render import charts

    pages = [
        Page(("Start here",), "index", "index"),
        *(_page(one, f"Lesson {n}: {one.title}") for n, one in enumerate(LESSONS, start=1)),
        Page(("Explore a 2×2 table",), "explorer", "explorer"),
        Page(("Glossary",), "glossary", "glossary"),
    ]
    files = _written(pages, _composer(LESSONS, charts))
    files |= {name: (TEMPLATES / "lessons" / name).read_bytes() for name in _EXPLORER_FILES}
    files |= exercise_files("exercises", seed=PUBLIC_SEED, solutions=True)
    pages.insert(-1, Page(("Practice problems",), "exercises", ""))
    return Report("Learn", files, navigation(pages))


def _page(lesson: Lesson, *trail: str) -> Page:
    return Page(trail, lesson.stem, "lesson", {"lesson": lesson})


def _written(pages: list[Page], composer: Composer) -> dict[str, str | bytes]:
    writer = SiteWriter()
    for page in pages:
        blocks = composer.page(f"lessons/{page.template}.md.j2", **page.context)
        writer.page(page.stem, glossary.explained(blocks))
    return writer.files


def _composer(included: Sequence[Lesson], charts: Any) -> Composer:
    """A report's copies have no `charts`, which take too long to draw."""
    in_course = charts is not None
    stems = {lesson.name: lesson.stem for lesson in included}
    stems |= {name: name for name in ("explorer", "exercises", "glossary") if in_course}

    def see(name: str, text: str) -> Link:
        """A link to a page of the course, or the words alone where that page is not there."""
        return Link(text, f"{stems[name]}.html" if name in stems else None)

    return Composer(
        in_course=in_course,
        lessons=LESSONS,
        see=see,
        charts=charts,
        case=cases.case,
        planned=cases.planned,
        solve=solve,
        part=cases.equation_for,
        alpha_by_hand=cases.alpha_by_hand,
        bands=bands,
        cite=lambda key: references.library()[key]["cite"],
        terms=glossary.terms,
        without_interval=_without_interval,
        band_table=band_table,
        grid=lambda heads, *rows: Table.of_rows(heads, rows),
        zip=zip,
        bare=cells.bare,
    )


def _without_interval(estimate: Estimate) -> Estimate:
    return replace(estimate, settings=None)
