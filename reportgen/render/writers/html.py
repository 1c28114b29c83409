"""Blocks as HTML that stands alone: with no links, and with its charts drawn in black."""

from __future__ import annotations

from html import escape

from reportgen.model.table import Table
from reportgen.render.document import blocks as b
from reportgen.render.document.grid import Line, SetTable
from reportgen.render.math import mathml, wrapping
from reportgen.render.writers.writer import Writer

_TAGS = {"strong": "strong", "emphasis": "em", "interval": "small"}


def opening(tag: str, style: str = "", **attributes: str | bool | None) -> str:
    """An element's opening tag. A true attribute has no value, and a false one is left out.

    >>> opening("details", "working", open=True, data_search_exclude=False, id='"')
    '<details class="working" open id="&quot;">'
    """
    written = [
        name.replace("_", "-") + ("" if said is True else f'="{escape(said)}"')
        for name, said in {"class": style, **attributes}.items()
        if said
    ]
    return f"<{' '.join([tag, *written])}>"


def element(tag: str, inner: str, style: str = "", **attributes: str | bool | None) -> str:
    return f"{opening(tag, style, **attributes)}{inner}</{tag}>"


class HtmlWriter(Writer):
    """Writes HTML."""

    BETWEEN_BLOCKS = "\n"

    def text(self, text: str) -> str:
        return escape(text, quote=False)

    def phrase(self, phrase: b.Phrase) -> str:
        tag, inner = _TAGS.get(phrase.style), self.line(phrase.children)
        return element(tag, inner) if tag else element("span", inner, phrase.style)

    def code(self, code: b.Code) -> str:
        return element("code", self.text(code.text))

    def math(self, math: b.Math) -> str:
        return str(mathml.formula(math.text))

    def term(self, term: b.Term) -> str:
        return element("abbr", self.text(term.text), title=term.meaning)

    def heading(self, heading: b.Heading) -> str:
        return element(f"h{heading.level}", self.line(heading.children))

    def paragraph(self, paragraph: b.Paragraph) -> str:
        return element("p", self.line(paragraph.children), paragraph.style)

    def box(self, box: b.Box) -> str:
        return element("div", self.write(box.children), box.style)

    def quote(self, quote: b.Quote) -> str:
        return element("blockquote", self.write(quote.children))

    def bullets(self, bullets: b.Bullets) -> str:
        return element("ol" if bullets.numbered else "ul", self._points(bullets.children))

    def steps(self, steps: b.Steps, /) -> str:
        return element("ol", self._points(steps.children), "steps")

    def verbatim(self, verbatim: b.Verbatim) -> str:
        style = "" if verbatim.language else "prompt"
        return element("pre", element("code", self.text(verbatim.text)), style)

    def formula(self, formula: b.Formula) -> str:
        worked, final = formula.equation, formula.final
        if formula.brief:
            drawn = mathml.equation(worked, final=final, brief=True)
            return element("div", drawn, "result", data_search_exclude=self.is_site)
        drawn = (wrapping if self.is_site else mathml).equation(worked, final=final)
        return element("div", drawn, "equation", tabindex="0", data_search_exclude=self.is_site)

    def figure(self, figure: b.Figure) -> str:
        return self.captioned(figure, figure.children)

    def captioned(self, figure: b.Figure, said: b.Nodes, anchor: str = "") -> str:
        caption = element("figcaption", self.line(said))
        if isinstance(figure.content, Table):
            return element("figure", caption + self.noted(figure.content), "table", id=anchor)
        return element("figure", self.chart(figure.content, figure) + caption, "chart", id=anchor)

    def chart(self, chart: b.Chart, figure: b.Figure) -> str:
        described = f'<svg role="img" aria-label="{escape(b.text_of(figure.children))}" '
        return chart.picture.replace("<svg ", described, 1)

    def table(self, table: SetTable) -> str:
        head = "".join(
            element("th", self.line(cell), setting, scope="col")
            for cell, setting in zip(table.head, table.settings, strict=True)
        )
        if table.across:
            span = str(len(table.head) - 1)
            over = element("th", self.text(table.across), "across", colspan=span)
            head = f"<td></td>{over}</tr>\n<tr>{head}"
        body = "\n".join(
            self._row(row, table, diagonal=place if table.across else None)
            for place, row in enumerate(table.rows, 1)
        )
        foot = element("tfoot", self._row(table.totals, table)) if table.totals else ""
        inner = element("table", f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>{foot}")
        return element("div", inner, "scroll data" + " dense" * table.dense, tabindex="0")

    def _row(self, row: Line, table: SetTable, diagonal: int | None = None) -> str:
        cells = [element("th", self.line(row[0]), table.settings[0], scope="row")]
        for place in range(1, len(row)):
            setting = "number same" if place == diagonal else table.settings[place]
            cells.append(f'<td class="{setting}">{self.line(row[place])}</td>')
        # The site's search would join the words of cells that touch.
        return f"<tr>{' '.join(cells)}</tr>"

    def _points(self, points: tuple[b.Box, ...]) -> str:
        return "\n".join(element("li", self.write(one.children), one.style) for one in points)
