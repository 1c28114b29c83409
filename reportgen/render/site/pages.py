"""Which pages a study gets, and their Markdown."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath

from reportgen import parallel
from reportgen.analysis.core.results import StudyResults
from reportgen.read.content.keys import grouped
from reportgen.render import downloads
from reportgen.render.document import blocks as b
from reportgen.render.document.exhibits import Exhibits
from reportgen.render.downloads.results import labels_csv, listed_layer
from reportgen.render.library import glossary
from reportgen.render.library.syllabus import LESSONS
from reportgen.render.outline import Outline, beneath, title_of
from reportgen.render.page import BrowserData, Files, Page, Report, navigation
from reportgen.render.site.authors import filled_in, title_of_page
from reportgen.render.site.items import item_data
from reportgen.render.slugs import slugs
from reportgen.render.text import literal
from reportgen.render.working import WorkedPage
from reportgen.render.writers.site import SiteWriter
from reportgen.resources import TEMPLATES

Job = Callable[[SiteWriter], None]
Lessons = Callable[[list[WorkedPage]], tuple[list[Page], Callable[[], Files]]]
"""Gives the pages of the lessons that explain these worked pages, and a way to write them."""
_SUMMARY = Page(("Summary",), "index", "summary")
_METHODS = Page(("Methods",), "methods", "methods")
_LISTING = Page(("Tables and figures",), "tables-and-figures", "exhibits")


def exhibits_of(results: StudyResults) -> Exhibits:
    """The tables and figures that a study's pages would show."""
    outline, exhibits = Outline(results), Exhibits()
    for page in (_SUMMARY, *outline.pages(), _METHODS):
        exhibits.add(page.stem, _composed(outline, page))
    return exhibits


def render_report(results: StudyResults, lessons: Lessons) -> Report:
    outline, exhibits = Outline(results), Exhibits()
    findings = [_SUMMARY, *outline.pages(), _METHODS]
    made = _by_variable(outline, [*findings[:-1], *_workings(outline), *_views(outline), _METHODS])
    taken = {page.stem for page in (*made, _LISTING)} | {lesson.stem for lesson in LESSONS}
    stems, guidelines = _authors_stems(results, taken), results.study.guidelines
    outline.guidelines_page = f"{stems[-1]}.html" if guidelines else None
    composed: dict[str, b.Nodes] = {}

    def compose_findings(writer: SiteWriter) -> None:
        for page in findings:
            composed[page.stem] = _composed(outline, page)
            exhibits.add(outline.at.gathered_on(page.variable) or page.stem, composed[page.stem])

    def write(page: Page, writer: SiteWriter) -> None:
        blocks = _blocks(outline, page, composed)
        writer.page(page.stem, glossary.explained(blocks, results.study))

    def write_downloads(writer: SiteWriter) -> None:
        writer.files["results.json"] = downloads.results_json(results)
        writer.files["estimates.csv"] = downloads.estimates_csv(results)
        writer.files["ratings.csv"] = downloads.ratings_csv(results)

    # The authors' files come first, so that no download takes their place.
    writer = SiteWriter(outline.at)
    for prose in results.study.writing:
        writer.files |= prose.attachments
    writer.files |= outline.offered()
    taught, lesson_files = lessons(outline.worked_pages)
    # The first job is always this process's own, so the tables and figures are gathered here.
    jobs: list[Job] = [compose_findings, *(partial(write, page) for page in made)]
    jobs += [lambda to: to.files.update(lesson_files()), write_downloads]
    _do_all(jobs, outline, writer)
    listing = outline.composer.page("pages/exhibits.md.j2", exhibits=exhibits, pages=made)
    writer.page(_LISTING.stem, listing)
    authored = []
    for prose, stem in zip(results.study.writing, stems, strict=True):
        writer.begin(stem)
        markdown = writer.files[f"{stem}.md"] = filled_in(prose, results, lambda: exhibits, writer)
        name = "Guidelines" if prose is guidelines else title_of_page(prose, markdown)
        authored.append(Page((name,), stem, ""))
    listed = _in_order([*(page for page in made if not page.gathered), _LISTING], authored)
    return Report(str(literal(title_of(results.study))), writer.files, navigation(listed + taught))


def _do_all(jobs: list[Job], outline: Outline, writer: SiteWriter) -> None:
    """Each job on its own, so that any core can take it, and again if its files' names clash."""

    def done(job: Job, to: SiteWriter | None = None) -> Files:
        job(to := to or SiteWriter(outline.at))
        to.files |= outline.offered()
        return to.files

    for job, files in zip(jobs, parallel.shared_out(done, jobs, "Writing pages"), strict=True):
        if all(writer.files.get(name, content) == content for name, content in files.items()):
            writer.files |= files
        else:
            done(job, writer)


def _composed(outline: Outline, page: Page) -> b.Nodes:
    return outline.composer.page(f"pages/{page.template}.md.j2", **page.context)


def _blocks(outline: Outline, page: Page, composed: dict[str, b.Nodes]) -> b.Nodes:
    if not page.gathered:
        return composed.get(page.stem) or _composed(outline, page)
    blocks: list[b.Node] = [b.Heading(page.trail[-1:], 1)]
    for within in page.gathered:
        shown = _blocks(outline, within, composed)
        said = tuple(block for block in shown if not isinstance(block, b.PageOptions))
        blocks += (b.Anchor(within.stem), *beneath(said, 2))
    return tuple(blocks)


def _by_variable(outline: Outline, pages: list[Page]) -> list[Page]:
    """A large codebook's pages become one for each variable, and a list of those."""
    if not outline.at.by_variable:
        return pages
    gathered = grouped((outline.at.gathered_on(page.variable), page) for page in pages)
    others = gathered.pop(None)
    wholes = [
        Page((str(within[0].variable),), str(stem), "", {}, within[0].variable, tuple(within))
        for stem, within in gathered.items()
    ]
    listing = Page(("Variables",), "variables", "variables", {"pages": wholes})
    return [*others[:2], listing, *wholes, *others[2:]]


def _views(outline: Outline) -> Iterator[Page]:
    results = outline.results
    for found in results.layers:
        if title := getattr(outline.wording(found), "texts_title", None):
            outline.offer("texts.js", (TEMPLATES / "texts.js").read_bytes())
            yield Page((title,), "texts", "texts", {"v": found, "name": title})
    if results.variables:
        are_words = results.variables[0].layer.folder and results.task.items_are_words
        title = "Words" if are_words else "Items"
        context = {"name": title, "offer_items": partial(_offer_items, outline)}
        yield Page((title,), "items", "items", context)


def _offer_items(outline: Outline) -> tuple[BrowserData, str]:
    """The items, and the file that has them all. They are costly, so their page asks for them."""
    items = item_data(outline.results)
    outline.offer("items-data.js", items.script)
    outline.offer("items.js", (TEMPLATES / "items.js").read_bytes())
    if listed_layer(outline.results):
        return items, outline.offer("labels.csv", labels_csv(outline.results))
    return items, "ratings.csv"


def _workings(outline: Outline) -> Iterator[Page]:
    section, pages = "Worked calculations", outline.worked_pages
    yield Page((section, "How to read them"), "worked", "worked-index", {"pages": pages})
    for page in pages:
        within = (page.variable,) if len(outline.results.variables) > 1 else ()
        title = b.text_of(outline.composer.macro("blocks/names.j2", "worked_title", page))
        yield Page((section, *within, title), page.stem, "worked", {"page": page}, page.variable)


def _authors_stems(results: StudyResults, taken: set[str]) -> list[str]:
    """The authors' own pages keep their file names where they can, so their links still work."""
    stems = []
    for page in results.study.writing:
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
    opening = [made[0], *others[:1], made[1], *guidelines]
    return [*opening, *made[2:working], *others[1:], *made[working:]]
