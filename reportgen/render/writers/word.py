"""Blocks as the HTML that pandoc turns into a Word file: styles by name, and widths worked out."""

from __future__ import annotations

import re
from base64 import b64encode
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from rich.cells import cell_len
from vl_convert import svg_to_png

from reportgen.model.table import Table
from reportgen.render.document import blocks as b
from reportgen.render.document.grid import Line, SetTable
from reportgen.render.math import mathml
from reportgen.render.writers.html import HtmlWriter, element, opening
from reportgen.render.writers.writer import Writer

CHARACTERS_IN_LINE = 104
MATH_IN_LINE = 68
INCHES_PER_PIXEL, WIDEST_INCHES = 0.62 / 72, 5.8
_STYLES = {"kicker": "Kicker", "lead": "Abstract", "note": "Note", "reference": "Bibliography"}


def _styled(name: str, *paragraphs: str) -> str:
    return element("div", "".join(element("p", one) for one in paragraphs), custom_style=name)


class WordWriter(HtmlWriter):
    """Says in pandoc's terms what a style sheet says to a browser."""

    # In a list, pandoc would indent the text of every cell in a step's table.
    steps = Writer.steps

    def phrase(self, phrase: b.Phrase) -> str:
        if phrase.style == "interval":
            return self.line(phrase.children).replace(" ", "\u00a0")
        return super().phrase(phrase) + "\u2002" * (phrase.style == "number")

    def math(self, math: b.Math) -> str:
        return _written(fromstring(mathml.formula(math.text)))

    def heading(self, heading: b.Heading) -> str:
        """pandoc sets the title and the authors itself, from the page's head."""
        return super().heading(heading) if heading.level > 1 else ""

    def paragraph(self, paragraph: b.Paragraph) -> str:
        if paragraph.style in _STYLES:
            return _styled(_STYLES[paragraph.style], self.line(paragraph.children))
        return super().paragraph(paragraph) if paragraph.style != "byline" else ""

    def verbatim(self, verbatim: b.Verbatim) -> str:
        return _styled("Prompt", self.text(verbatim.text).replace("\n", "<br>"))

    def figure(self, figure: b.Figure) -> str:
        caption = self.line(figure.children)
        if isinstance(figure.content, Table):
            return _styled("Table Caption", caption) + self.noted(figure.content)
        return self.chart(figure.content, figure) + _styled("Image Caption", caption)

    def chart(self, chart: b.Chart, figure: b.Figure) -> str:
        source = f"data:image/png;base64,{b64encode(svg_to_png(chart.on_paper, scale=3)).decode()}"
        width = f"{min(WIDEST_INCHES, chart.width * INCHES_PER_PIXEL):.2f}in"
        picture = opening("img", src=source, alt=b.text_of(figure.children), width=width)
        return _styled("Figure", picture)

    def table(self, table: SetTable) -> str:
        def row(cells: Line, tag: str = "td") -> str:
            sides = ("right" if setting == "number" else "left" for setting in table.settings)
            pairs = zip(map(self.line, cells), sides, strict=True)
            return element("tr", "".join(element(tag, cell, align=side) for cell, side in pairs))

        head = row(table.head, "th")
        if table.across:
            span = str(len(table.head) - 1)
            over = element("th", self.text(table.across), colspan=span, align="center")
            head = f"<tr><td></td>{over}</tr>{head}"
        widths = "".join(opening("col", width=f"{share:.1%}") for share in _shares(table))
        body = element("tbody", "".join(map(row, table.rows)))
        foot = element("tfoot", row(table.totals)) if table.totals else ""
        return element("table", element("colgroup", widths) + element("thead", head) + body + foot)

    def formula(self, formula: b.Formula) -> str:
        """LibreOffice breaks no formula, so the pieces are joined into formulas that fit a line."""
        pieces = mathml.equation(formula.equation, final=formula.final, brief=formula.brief)
        lines: list[Element] = []
        for piece in fromstring(f"<all>{pieces}</all>"):
            if not lines or _math_width(lines[-1]) + _math_width(piece) > MATH_IN_LINE:
                lines.append(Element("math", display="block"))
                if len(lines) > 1:
                    # A formula that starts with a sign is an error there.
                    SubElement(lines[-1], "mtext").text = "\u2060"
            lines[-1].extend(piece)
        return _styled("Equation", *map(_written, lines))


def _shares(table: SetTable) -> list[float]:
    """Without widths, LibreOffice makes all columns alike. Each gets at least its longest word."""
    columns = [list(map(b.text_of, column)) for column in zip(*table.lines(), strict=True)]
    words = [re.findall(r"\[.*?\]|\S{1,20}", "\n".join(column)) for column in columns]
    least = [max(map(cell_len, column), default=0) + 4 for column in words]
    wanted = [max(map(cell_len, column)) + 4 for column in columns]
    spare, lacking = max(0, CHARACTERS_IN_LINE - sum(least)), sum(wanted) - sum(least)
    given = min(1, spare / lacking) if lacking else 0
    widths = [low + given * (high - low) for low, high in zip(least, wanted, strict=True)]
    return [width / max(CHARACTERS_IN_LINE, sum(widths)) for width in widths]


def _written(formula: Element) -> str:
    for node in formula.iter():
        # Otherwise a word is spaced as a product of letters, and 1,000 as a list.
        if node.tag in ("mi", "mn") and re.search(r"[a-zA-Z]{2}|,", node.text or ""):
            node.tag = "mtext"
    return tostring(formula, encoding="unicode", method="html")


def _math_width(node: Element) -> float:
    """Roughly, in digits."""
    widths = [_math_width(child) for child in node]
    if node.tag in ("mfrac", "munder"):
        return max(widths) + 0.5
    sign = node.tag == "mo" and node.text not in ("(", ")")
    return (2.2 if sign else len(node.text or "")) + sum(widths)
