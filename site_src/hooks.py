"""Adds to the manual what is made at build time: lessons, example reports, the API reference."""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Iterator
from functools import cache
from html import unescape
from typing import Any

from latex2mathml.converter import convert
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

import reportgen
from reportgen.analysis.core.results import StudyResults
from reportgen.publish.report import compute
from reportgen.publish.site.project import assets
from reportgen.publish.site.shortcut import Shortcut
from reportgen.read import Options
from reportgen.render.document.composer import Composer
from reportgen.render.page import Report, in_folder
from reportgen.render.site.pages import render_report
from reportgen.render.writers.site import SiteWriter
from reportgen.resources import EXAMPLES
from reportgen.teach import lessons

REFERENCE = "<!-- The reference is made here, from the docstrings. -->"
CODE_WIDTH = 70
FORMULA = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)


def on_config(config: MkDocsConfig) -> None:
    config.plugins["shortcut"] = Shortcut()
    parts = _generated(tuple(config.extra["examples"]))
    sections = [
        {report.title: in_folder(folder, report.navigation)} for folder, report in parts.items()
    ]
    learn, examples, *reports = sections
    examples["Examples"] += reports
    config.nav = [*(config.nav or ()), learn, examples]


def on_files(files: Files, config: MkDocsConfig) -> None:
    made: dict[str, str | bytes] = dict(assets())
    for folder, report in _generated(tuple(config.extra["examples"])).items():
        made |= {f"{folder}/{name}": content for name, content in report.files.items()}
    for path, content in made.items():
        files.append(File.generated(config, path, content=content))


@event_priority(-50)  # After the shortcut, which restores each page's content.
def on_page_content(html: str, page: Page, **_: Any) -> str:
    """The manual's formulas, which GitHub reads as LaTeX, become MathML that needs no script."""
    return html if page.file.generated_by else FORMULA.sub(_as_mathml, html)


def _as_mathml(formula: re.Match[str]) -> str:
    display = "block" if formula[1] == "div" else "inline"
    return convert(unescape(formula[2]), display=display)


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    # A search for a term should find the manual and the lessons before the examples.
    if page.file.src_uri.count("/") > 1:
        page.meta["search"] = {"boost": 0.1} | page.meta.get("search", {})
    return markdown.replace(REFERENCE, _reference()) if REFERENCE in markdown else markdown


@cache
def _generated(examples: tuple[str, ...]) -> dict[str, Report]:
    """By folder. Kept, so that `mkdocs serve` is quick to show a change to the manual."""
    results = {name: compute([EXAMPLES / name], Options()) for name in examples}
    reports = {
        f"examples/{name}": render_report(found, lessons.accompanying)
        for name, found in results.items()
    }
    return {"learn": lessons.course(), "examples": _overview(results), **reports}


def _overview(results: dict[str, StudyResults]) -> Report:
    studies = {name: found.study for name, found in results.items()}
    page = SiteWriter().page("index", Composer().page("pages/examples.md.j2", studies=studies))
    return Report("Examples", {"index.md": page}, [{"All examples": "index.md"}])


def _reference() -> str:
    """Functions first, then the classes that they take, return and raise."""
    public = {name: getattr(reportgen, name) for name in reportgen.__all__}
    documented = sorted(
        (name for name in public if callable(public[name])),
        key=lambda name: inspect.isclass(public[name]),
    )
    return "\n\n".join(part for name in documented for part in _entry(name, public[name]))


def _entry(name: str, thing: Any) -> Iterator[str]:
    yield f"### `{name}`"
    if not inspect.isclass(thing):
        call = f"reportgen.{name}{_parameters(thing)}"
        yield f"```python\n{textwrap.fill(call, CODE_WIDTH, subsequent_indent='    ')}\n```"
    yield _described(thing)
    for member in vars(thing) if inspect.isclass(thing) else ():
        attribute = getattr(thing, member) if not member.startswith("_") else None
        if inspect.isroutine(attribute) or isinstance(attribute, property):
            call = _parameters(attribute) if inspect.isroutine(attribute) else ""
            yield f"`{member}{call}`\n:{textwrap.indent(_described(attribute), '    ')[1:]}"


def _parameters(function: Any) -> str:
    """Without the annotations, which the docstring puts into words."""
    every = inspect.signature(function).parameters.values()
    plain = [one.replace(annotation=one.empty) for one in every if one.name != "self"]
    return str(inspect.Signature(plain))


def _described(thing: Any) -> str:
    """The docstring as Markdown, with its examples fenced and its symbols' subscripts lowered."""
    text = re.sub(r"\b([pD])_([oe])\b", r"\1<sub>\2</sub>", inspect.getdoc(thing) or "")
    return re.sub(r"(?m)^>>> .*(?:\n.+)*", r"```pycon\n\g<0>\n```", text)
