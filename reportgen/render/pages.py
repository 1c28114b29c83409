"""Which pages a study gets, and their Markdown."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from reportgen import progress
from reportgen.analysis.core.results import StudyResults
from reportgen.model.study import Prose
from reportgen.render import downloads
from reportgen.render.addresses import slugs
from reportgen.render.authors import filled_in, title_of_page
from reportgen.render.document.blocks import text_of
from reportgen.render.document.composer import Composer
from reportgen.render.document.exhibits import Exhibits
from reportgen.render.downloads.lists import label_list
from reportgen.render.items import item_data
from reportgen.render.library import glossary
from reportgen.render.outline import Outline, title_of
from reportgen.render.page import Page, Report, navigation
from reportgen.render.text import literal
from reportgen.render.working import WorkedPage, worked_pages
from reportgen.render.writers.site import SiteWriter
from reportgen.resources import TEMPLATES

Lessons = Callable[[list[WorkedPage]], tuple[list[Page], dict[str, str | bytes]]]
"""Gives the pages and files of the lessons that explain these worked pages."""
_SUMMARY, _METHODS = (
    Page(("Summary",), "index", "summary"),
    Page(("Methods",), "methods", "methods"),
)
_LISTING = Page(("Tables and figures",), "tables-and-figures", "exhibits")


def exhibits_of(results: StudyResults) -> Exhibits:
    """The tables and figures that a study's pages would show."""
    outline, exhibits = Outline(results), Exhibits()
    for page in (_SUMMARY, *outline.pages(), _METHODS):
        blocks = outline.composer.page(f"pages/{page.template}.md.j2", **page.context)
        exhibits.add(page.stem, blocks)
    return exhibits


def render_report(results: StudyResults, lessons: Lessons) -> Report:
    outline = Outline(results)
    composer, writer = outline.composer, SiteWriter(outline.at)
    worked = worked_pages(results, outline.at)
    taught, files = lessons(worked)
    made = [
        _SUMMARY,
        *outline.pages(),
        *_workings(results, worked, composer),
        *_text_views(outline),
        *_item_view(results, files),
        _METHODS,
    ]
    stems = _authors_stems(results, {page.stem for page in made + taught} | {_LISTING.stem})
    guidelines = results.study.guidelines
    outline.guidelines_page = f"{stems[-1]}.html" if guidelines else None
    # The authors' files come first, so that no download takes their place.
    for prose in _written(results):
        writer.files |= prose.attachments
    exhibits = Exhibits()
    for page in progress.track(made, "Writing pages"):
        blocks = composer.page(f"pages/{page.template}.md.j2", **page.context)
        exhibits.add(page.stem, blocks)
        writer.page(page.stem, glossary.explained(blocks, results.study))
    writer.page(_LISTING.stem, composer.page("pages/exhibits.md.j2", exhibits=exhibits, pages=made))
    authored = []
    for prose, stem in zip(_written(results), stems, strict=True):
        writer.begin(stem)
        markdown = writer.files[f"{stem}.md"] = filled_in(prose, results, lambda: exhibits, writer)
        name = "Guidelines" if prose is guidelines else title_of_page(prose, markdown)
        authored.append(Page((name,), stem, ""))
    progress.report("Writing downloads")
    files |= writer.files | outline.files
    files["results.json"] = downloads.results_json(results)
    files["estimates.csv"] = downloads.estimates_csv(results)
    files["ratings.csv"] = downloads.ratings_csv(results)
    title = str(literal(title_of(results.study)))
    return Report(title, files, navigation(_in_order([*made, _LISTING], authored) + taught))


def _item_view(results: StudyResults, files: dict[str, str | bytes]) -> Iterator[Page]:
    if results.variables:
        items = item_data(results)
        files["items-data.js"] = items.script
        files["items.js"] = (TEMPLATES / "items.js").read_bytes()
        title = (
            "Words"
            if results.variables[0].layer.folder and results.task.items_are_words
            else "Items"
        )
        # Where there are spans, ratings.csv lists those.
        download = "labels.csv" if results.study.spans else "ratings.csv"
        if results.study.spans:
            files[download] = downloads.table_csv(label_list(results))
        yield Page(
            (title,), "items", "items", {"name": title, "items": items, "download": download}
        )


def _text_views(outline: Outline) -> Iterator[Page]:
    for found in outline.results.layers:
        if title := getattr(outline.wording(found), "texts_title", None):
            outline.offer("texts.js", (TEMPLATES / "texts.js").read_bytes())
            yield Page((title,), "texts", "texts", {"v": found, "name": title})


def _workings(results: StudyResults, pages: list[WorkedPage], composer: Composer) -> Iterator[Page]:
    section = "Worked calculations"
    yield Page((section, "How to read them"), "worked", "worked-index", {"pages": pages})
    for page in pages:
        within = (page.variable,) if len(results.variables) > 1 else ()
        trail = (section, *within, text_of(composer.macro("blocks/names.j2", "worked_title", page)))
        yield Page(trail, page.stem, "worked", {"page": page})


def _written(results: StudyResults) -> list[Prose]:
    return [*results.study.pages, *filter(None, [results.study.guidelines])]


def _authors_stems(results: StudyResults, taken: set[str]) -> list[str]:
    """The authors' own pages keep their file names where they can, so their links still work."""
    stems = []
    for page in _written(results):
        stem = PurePosixPath(page.published_name).stem
        stem = stem if re.fullmatch(r"\w[\w-]*", stem) else slugs([stem])[stem]
        while stem.lower() in {*taken, "readme"}:
            stem += "-page"
        taken.add(stem.lower())
        stems.append(stem)
    return stems


def _in_order(made: list[Page], authored: list[Page]) -> list[Page]:
    """The authors' first page and the guidelines lead in; their others follow the findings."""
    guidelines = [page for page in authored if page.trail == ("Guidelines",)]
    others = [page for page in authored if page not in guidelines]
    working = next(place for place, page in enumerate(made) if page.stem == "worked")
    return [
        made[0],
        *others[:1],
        made[1],
        *guidelines,
        *made[2:working],
        *others[1:],
        *made[working:],
    ]
