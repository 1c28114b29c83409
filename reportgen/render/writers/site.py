"""Blocks as the Markdown of a MkDocs page, with charts and formulas in files that it includes."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby
from urllib.parse import quote

from reportgen.model.table import Table
from reportgen.render.addresses import Addresses
from reportgen.render.document import blocks as b
from reportgen.render.document.grid import SetTable
from reportgen.render.slugs import numbered
from reportgen.render.writers.html import element, opening
from reportgen.render.writers.included import SiteHtmlWriter, fold_opening
from reportgen.render.writers.markdown import MarkdownWriter, fenced, indented

INCLUDE = "--8<-- "
"""Begins a line that the extension `pymdownx.snippets` replaces with a file."""
INCLUDES = "includes"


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
        """A link to a template leads to its page, and a line that would include a file is text."""
        markdown = re.sub(r"(\]\([^():\s]+\.md)\.j2(?=[#)])", r"\1", markdown)
        return re.sub(r"(?m)^([ \t]*)(?=;*-+8<-+(?:[ \t]|\r?$))", r"\1;", markdown)

    def begin(self, stem: str) -> None:
        """What is written from now on belongs to this page."""
        self._page, self._subject = stem, "part"
        self._html.anchors.clear()

    def write(self, blocks: Iterable[b.Node]) -> str:
        """Neighbours that Markdown cannot express share one included file."""
        in_markdown = super().write
        written = (
            self._included(self._html.write(run), self._subject) if included else in_markdown(run)
            for included, run in groupby(blocks, key=_is_included)
        )
        return "\n\n".join(filter(None, written))

    def link(self, node: b.Link | b.Value) -> str:
        """To the page's source, by which MkDocs and GitHub both find it."""
        (address, hint), said = self._html.target(node), self.text(node.text)
        if not address:
            return said
        source = re.sub(r"^([^?#]*)\.html(?=$|[?#])", r"\1.md", address)
        title = f' "{self.text(hint).replace(chr(34), "&quot;")}"' if hint else ""
        return f"[{said}]({quote(source, safe='/?#&=%+:,')}{title})"

    value = link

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

    def definition(self, one: b.Definition) -> str:
        return f"{self.opening_line((one.name,))}\n:   {self.opening_line(one.children)}"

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
        return element("div", "", "anchor", id=anchor.name)

    def figure(self, figure: b.Figure) -> str:
        said = self.line(self._html.with_downloads(figure))
        caption, anchor = element("figcaption", said, markdown="span"), self._html.anchor_of(figure)
        if isinstance(figure.content, Table):
            return _around("figure", f"{caption}\n{self.noted(figure.content)}", "table", id=anchor)
        drawing = self._included(self._html.chart(figure.content, figure), figure.name)
        return _around("figure", f"{drawing}\n\n{caption}", "chart", id=anchor)

    def table(self, table: SetTable) -> str:
        kinds = {"dense": table.dense, "prose": "prose" in table.settings, "summed": table.totals}
        style = " ".join(["scroll data", *(kind for kind, holds in kinds.items() if holds)])
        return _around("div", super().table(table), style, tabindex="0")

    def _included(self, html: str, subject: str) -> str:
        names = (f"{INCLUDES}/{self._page}/{stem}.html" for stem in numbered(subject or "part"))
        name = next(name for name in names if name not in self.files)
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
