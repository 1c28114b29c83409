"""Blocks as the Markdown of a MkDocs page, with charts and formulas in files that it includes."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING
from urllib.parse import quote

from reportgen.model.table import Table
from reportgen.render.addresses import Addresses
from reportgen.render.document import blocks as b
from reportgen.render.document.grid import SetTable, set_table
from reportgen.render.document.steps import MOST_ROWS_OFFERED
from reportgen.render.downloads import manuscript
from reportgen.render.downloads.exhibits import csv_file, svg_file
from reportgen.render.writers.html import HtmlWriter, element, opening
from reportgen.render.writers.markdown import MarkdownWriter, fenced, indented
from reportgen.render.writers.writer import MOST_STEP_ROWS

if TYPE_CHECKING:
    from reportgen.render.charts import Chart

INCLUDE = "--8<-- "
"""Begins a line that the extension `pymdownx.snippets` replaces with a file."""
INCLUDES, DOWNLOADS = "includes", "downloads"
SMALLEST_SCALE = 0.92
"""A chart shrinks to fit a narrow screen until its text has 11 pixels, and then scrolls."""


class SiteHtmlWriter(HtmlWriter):
    """Writes the HTML that a page includes. `files` gathers the downloads that it links to."""

    is_site = True

    def __init__(self, at: Addresses | None, folder: str) -> None:
        self._at, self._folder = at, folder
        self.files: dict[str, str | bytes] = {}
        self.anchors: set[str] = set()
        self._offered: dict[str | bytes, str] = {}
        self._folded = 0

    def address(self, node: b.Link | b.Value) -> str | None:
        if isinstance(node, b.Link):
            return node.address and self._folder + node.address
        working = self._at.working(node.estimate) if self._at else None
        return working and self._folder + working

    def link(self, link: b.Link) -> str:
        address, said = self.address(link), self.text(link.text)
        return element("a", said, href=address) if address else said

    def value(self, value: b.Value) -> str:
        address, said = self.address(value), self.text(value.text)
        return element("a", said, href=address, title=value.estimate.undefined) if address else said

    def widget(self, widget: b.Widget) -> str:
        return widget.html

    def anchor(self, anchor: b.Anchor) -> str:
        return element("div", "", "anchor", id=anchor.name)

    def fold(self, fold: b.Fold) -> str:
        summary = element("summary", self.text(fold.summary))
        self._folded += 1
        within = self.write(fold.children)
        self._folded -= 1
        return f"{fold_opening(fold)}{summary}\n{within}\n</details>"

    def anchor_of(self, figure: b.Figure) -> str:
        """By which links find a figure. It is empty if the page has shown that figure before."""
        anchor = f"{figure.kind}-{figure.name}"
        shown = anchor in self.anchors
        self.anchors.add(anchor)
        return "" if shown else anchor

    def caption(self, figure: b.Figure) -> str:
        return self.line(self.with_downloads(figure))

    def with_downloads(self, figure: b.Figure) -> b.Nodes:
        """A figure's caption, and links to its files. `assets/downloads.js` adds a chart's PNG."""
        if isinstance(figure.content, Table):
            links = self._table_links(figure.content, figure.name, b.text_of(figure.children))
        else:
            links = (b.Link("SVG", self._kept(figure.name, "svg", svg_file(figure.content))),)
        return *figure.children, " ", b.Phrase(links, "downloads")

    def step_table(self, whole: b.StepTable) -> str:
        shown = super().step_table(whole)
        # A file for each of a report's thousands of folded steps would slow its build.
        if self._at and not self._folded and len(whole.table) <= MOST_STEP_ROWS:
            links = self._table_links(whole.table, whole.name, "")
            shown += element("div", self.line(links), "downloads")
        return element("div", shown, data_search_exclude=True)

    def offer(self, whole: b.StepTable) -> b.Nodes:
        if not self._at or len(whole.table) > MOST_ROWS_OFFERED:
            return ()
        content = csv_file(whole.table)
        if content not in self._offered:
            self._offered[content] = self._kept(whole.name, "csv", content)
        return " ", b.Link("Download the whole table.", self._offered[content])

    def _table_links(self, table: Table, name: str, caption: str) -> b.Nodes:
        csv = self._kept(name, "csv", csv_file(table))
        latex = self._kept(name, "tex", manuscript.table(table, caption, name))
        return b.Link("CSV", csv), " ", b.Link("LaTeX", latex)

    def _kept(self, name: str, suffix: str, content: str | bytes) -> str:
        """The address of a download, which never takes the place of another file."""
        path, count = f"{DOWNLOADS}/{name}.{suffix}", 1
        while self.files.setdefault(path, content) != content:
            path = f"{DOWNLOADS}/{name}-{(count := count + 1)}.{suffix}"
        return quote(path)

    def chart(self, chart: Chart, figure: b.Figure) -> str:
        """Drawn for the column and, where it can be, for a phone. The style sheet shows one."""
        narrow = chart.for_phone and chart.for_phone()
        drawings = {"wide": chart, "narrow": narrow} if narrow else {"": chart}
        said, written = b.text_of(figure.children), ""
        for style, drawn in drawings.items():
            size = f"--width:{drawn.width:.0f}px;--least:{drawn.width * SMALLEST_SCALE:.0f}px"
            tag = opening("svg", role="group", aria_label=said, data_fits=style)[:-1]
            svg = str(drawn.svg(links=bool(self._at)))
            written += svg.replace("<svg", f'{tag} style="{size}"', 1)
        return element("div", written, "scroll", tabindex="0", data_search_exclude=True)


def fold_opening(fold: b.Fold, markdown: bool = False) -> str:
    shown = {"id": fold.anchor, "open": fold.open, "data_search_exclude": not fold.searched}
    return opening("details", fold.style, **shown, markdown=markdown)


class SiteWriter(MarkdownWriter):
    """Writes pages for MkDocs. `files` gathers what they include, and the downloads.

    Estimates link to their working where there are addresses, `at`, and every link leads into
    `folder`.
    """

    is_site = True

    def __init__(self, at: Addresses | None = None, folder: str = "") -> None:
        self._html = SiteHtmlWriter(at, folder and f"{folder}/")
        self.files = self._html.files
        self._page = self._subject = ""

    def page(self, stem: str, blocks: b.Nodes) -> str:
        """Adds a page to `files`, and returns it too."""
        self.begin(stem)
        options = [block for block in blocks if isinstance(block, b.PageOptions)]
        matter = "hide: [toc]\n" * any(not one.toc for one in options)
        matter += "search: {exclude: true}\n" * any(not one.search for one in options)
        page = f"---\n{matter}---\n\n" * bool(matter) + self.write(blocks) + "\n"
        self.files[f"{stem}.md"] = page
        return page

    def authors_markdown(self, markdown: str) -> str:
        """A line that would include a file shows as it was typed."""
        return re.sub(r"(?m)^([ \t]*)(?=;*-+8<-+(?:[ \t]|\r?$))", r"\1;", markdown)

    def begin(self, stem: str) -> None:
        """What is written from now on belongs to this page."""
        self._page, self._subject = stem, "part"
        self._html.anchors.clear()

    def write(self, blocks: Iterable[b.Node]) -> str:
        """Neighbours that Markdown cannot express share one included file."""
        written = []
        for included, run in groupby(blocks, key=_is_included):
            if included:
                written.append(self._included(self._html.write(run), self._subject))
            else:
                written.append(super().write(run))
        return "\n\n".join(filter(None, written))

    def link(self, link: b.Link) -> str:
        return self._linked(link.text, self._html.address(link))

    def value(self, value: b.Value) -> str:
        return self._linked(value.text, self._html.address(value), value.estimate.undefined)

    def phrase(self, phrase: b.Phrase) -> str:
        if phrase.style in ("strong", "emphasis"):
            return super().phrase(phrase)
        inner = self.line(phrase.children)
        if phrase.style == "interval":
            return element("small", inner)
        return element("span", inner, phrase.style, data_search_exclude=phrase.style == "downloads")

    def math(self, math: b.Math) -> str:
        # At the start of a line, a bare formula would be taken for a block.
        return element("span", self._html.math(math).replace("|", "&vert;"))

    def term(self, term: b.Term) -> str:
        return element("abbr", self.text(term.text), title=term.meaning)

    def heading(self, heading: b.Heading) -> str:
        self._subject = "-".join(re.findall("[a-z0-9]+", b.text_of([heading]).lower()))[:40]
        return super().heading(heading)

    def paragraph(self, paragraph: b.Paragraph) -> str:
        if paragraph.style:
            return element("p", self.line(paragraph.children), paragraph.style, markdown=True)
        return super().paragraph(paragraph)

    def box(self, box: b.Box) -> str:
        return _around("div", self.write(box.children), box.style)

    def steps(self, steps: b.Steps) -> str:
        points = []
        for number, step in enumerate(steps.children, 1):
            self._subject = f"{steps.name}-step-{number}"
            points.append(_around("li", self.write(step.children), step.style, markdown="block"))
        return "\n".join([opening("ol", "steps", markdown=True), *points, "</ol>"])

    def definitions(self, definitions: b.Definitions) -> str:
        pairs = (
            f"{self.opening_line((one.name,))}\n:   {self.opening_line(one.children)}"
            for one in definitions.children
        )
        return _around("div", "\n\n".join(pairs), "facts")

    def callout(self, callout: b.Callout) -> str:
        title = self.text(callout.title)
        return f'!!! {callout.style} "{title}"\n\n{indented(self.write(callout.children))}'

    def fold(self, fold: b.Fold) -> str:
        summary = element("summary", self.text(fold.summary), markdown="span")
        within = self.write(fold.children)
        return f"{fold_opening(fold, markdown=True)}\n{summary}\n\n{within}\n\n</details>"

    def verbatim(self, verbatim: b.Verbatim) -> str:
        return fenced(verbatim.text, verbatim.language or "{ .text .prompt }")

    def formula(self, formula: b.Formula) -> str:
        return self.write([formula])

    def anchor(self, anchor: b.Anchor) -> str:
        return self._html.anchor(anchor)

    def figure(self, figure: b.Figure) -> str:
        said = self.line(self._html.with_downloads(figure))
        caption, anchor = element("figcaption", said, markdown="span"), self._html.anchor_of(figure)
        if isinstance(figure.content, Table):
            table = self.noted(set_table(figure.content))
            return _around("figure", f"{caption}\n{table}", "table", id=anchor)
        drawing = self._included(self._html.chart(figure.content, figure), figure.name)
        return _around("figure", f"{drawing}\n\n{caption}", "chart", id=anchor)

    def table(self, table: SetTable) -> str:
        kinds = {"dense": table.dense, "prose": "prose" in table.settings, "summed": table.totals}
        style = " ".join(["scroll data", *(kind for kind, holds in kinds.items() if holds)])
        return _around("div", super().table(table), style, tabindex="0")

    def _linked(self, said: str, address: str | None, title: str | None = None) -> str:
        """To the page's source, by which MkDocs and GitHub both find it."""
        if not address:
            return self.text(said)
        source = re.sub(r"^([^?#]*)\.html(?=$|[?#])", r"\1.md", address)
        hint = f' "{self.text(title).replace(chr(34), "&quot;")}"' if title else ""
        return f"[{self.text(said)}]({quote(source, safe='/?#&=%+:,')}{hint})"

    def _included(self, html: str, subject: str) -> str:
        stem, count = f"{INCLUDES}/{self._page}/{subject or 'part'}", 1
        name = f"{stem}.html"
        while name in self.files:
            name = f"{stem}-{(count := count + 1)}.html"
        self.files[name] = f"{html}\n"
        return f'{INCLUDE}"{name}"'


def _around(tag: str, inner: str, style: str, markdown: str | bool = True, **more: str) -> str:
    """An element whose content is still read as Markdown."""
    return f"{opening(tag, style, **more, markdown=markdown)}\n\n{inner}\n\n</{tag}>"


def _is_included(block: b.Node) -> bool:
    match block:
        case b.Fold(style=style):
            return style == "working"
        case b.Figure(content=Table(across=across)):
            return bool(across)
        case b.Verbatim(text):
            # Even within a fence, such a line would be taken for an inclusion.
            return "8<" in text
    return isinstance(block, b.Formula | b.StepTable | b.Widget)
