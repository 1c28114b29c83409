"""Blocks as the HTML that a page of the site includes, and the downloads that go with them."""

from __future__ import annotations

from urllib.parse import quote

from reportgen.model.table import Table
from reportgen.render.addresses import Addresses
from reportgen.render.document import blocks as b
from reportgen.render.document.steps import MOST_ROWS_OFFERED
from reportgen.render.downloads import manuscript
from reportgen.render.downloads.exhibits import csv_file
from reportgen.render.slugs import numbered
from reportgen.render.writers.html import HtmlWriter, element, opening
from reportgen.render.writers.writer import MOST_STEP_ROWS

DOWNLOADS = "downloads"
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

    def target(self, node: b.Link | b.Value) -> tuple[str | None, str | None]:
        """The address that it leads to, and what it says when pointed at."""
        if isinstance(node, b.Link):
            return node.address and self._folder + node.address, None
        working = self._at.working(node.estimate) if self._at else None
        return working and self._folder + working, node.estimate.undefined

    def link(self, node: b.Link | b.Value) -> str:
        (address, hint), said = self.target(node), self.text(node.text)
        return element("a", said, href=address, title=hint) if address else said

    value = link

    def widget(self, widget: b.Widget) -> str:
        return widget.html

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

    def figure(self, figure: b.Figure) -> str:
        return self.captioned(figure, self.with_downloads(figure), self.anchor_of(figure))

    def with_downloads(self, figure: b.Figure) -> b.Nodes:
        """A figure's caption, and links to its files. `assets/downloads.js` adds a chart's PNG."""
        if isinstance(figure.content, Table):
            links = self._table_links(figure.content, figure.name, b.text_of(figure.children))
        else:
            links = (b.Link("SVG", self._kept(figure.name, "svg", figure.content.on_paper)),)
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
        paths = (f"{DOWNLOADS}/{stem}.{suffix}" for stem in numbered(name))
        return quote(next(p for p in paths if self.files.setdefault(p, content) == content))

    def chart(self, chart: b.Chart, figure: b.Figure) -> str:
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
