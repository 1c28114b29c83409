"""Several studies as one site: an index, and each study's report in a folder of its own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from reportgen import progress
from reportgen.analysis.core.results import StudyResults
from reportgen.render import headlines
from reportgen.render.addresses import Addresses, slugs
from reportgen.render.blocks import block_environment
from reportgen.render.html import HtmlWriter
from reportgen.render.page import Navigation, Report
from reportgen.render.pages import Lessons, render_report
from reportgen.render.text import literal
from reportgen.render.wording import environment

UNTITLED = "Annotation studies"
_TAKEN = ("assets", "search", "index")


class _FromIndex(HtmlWriter):
    """Links lead into a study's folder."""

    def __init__(self, results: StudyResults, folder: str) -> None:
        super().__init__(Addresses(results))
        self._folder = folder

    def link(self, text: Any, address: str | None, title: str | None = None) -> Markup:
        return super().link(text, address and f"{self._folder}/{address}", title)


def render_lab(
    studies: Sequence[StudyResults], lessons: Lessons, title: str | None = None
) -> Report:
    """A folder is named after its study's title, so that its address outlives a change of order."""
    titles = _distinct([own.study.title or f"Study {n}" for n, own in enumerate(studies, 1)])
    folders = slugs([*_TAKEN, *titles])
    files: dict[str, str | bytes] = {}
    navigation: Navigation = [{"All studies": "index.md"}]
    entries = []
    for name, results in progress.track(list(zip(titles, studies, strict=True)), "Writing studies"):
        report, folder = render_report(results, lessons), folders[name]
        files |= {f"{folder}/{path}": content for path, content in report.files.items()}
        navigation.append({str(literal(name)): _within(folder, report.navigation)})
        entries.append(_entry(results, name, folder))
    index = environment(markup=True).get_template("pages/lab.md.j2")
    files["index.md"] = index.render(title=title or UNTITLED, entries=entries)
    return Report(str(literal(title or UNTITLED)), files, navigation)


def _distinct(titles: list[str]) -> list[str]:
    return [
        f"{title} ({n})" if title in (*titles[: n - 1], *_TAKEN) else title
        for n, title in enumerate(titles, 1)
    ]


def _within(folder: str, navigation: Navigation) -> Navigation:
    return [
        {title: _within(folder, to) if isinstance(to, list) else f"{folder}/{to}"}
        for entry in navigation
        for title, to in entry.items()
    ]


def _entry(results: StudyResults, title: str, folder: str) -> Markup:
    blocks = block_environment(results, _FromIndex(results, folder))
    written = blocks.get_template("pages/lab-study.md.j2").render(
        title=title, coders=headlines.of_coders(results), model=headlines.of_best_model(results)
    )
    return Markup(f"{written}\n\n")
