"""Blocks as JSON for `templates/appendix/appendix.typ`, so that no text is ever read as Typst."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from reportgen.model.table import Table
from reportgen.render.document import blocks as b
from reportgen.render.document.grid import Line, SetTable
from reportgen.render.math import mathml
from reportgen.render.writers.writer import Writer

MOST_ROWS_UNBROKEN = 12
LONGEST_UNBROKEN = 1200
LONGEST_NAME = 45


def _object(kind: str, children: str = "", **fields: Any) -> str:
    return f'{json.dumps({"kind": kind, **fields})[:-1]}, "children": [{children}]}}'


class TypstWriter(Writer):
    """Writes JSON values with commas between them: strings, and objects that name their `kind`."""

    BETWEEN_BLOCKS = ","

    def line(self, pieces: Iterable[b.Node]) -> str:
        return self.write(pieces)

    def text(self, text: str) -> str:
        return json.dumps(text)

    def phrase(self, phrase: b.Phrase) -> str:
        return _object(phrase.style, self.line(phrase.children))

    def math(self, math: b.Math) -> str:
        return _object("math", formula=_tree(fromstring(mathml.formula(math.text))))

    def _as_it_is(self, node: b.Node) -> str:
        """With the name of its class for its kind, and with all its fields."""
        fields = dict(vars(node))
        within = self.write(fields.pop("children", ()))
        return _object(type(node).__name__.lower(), within, **fields)

    box = bullets = code = heading = paragraph = steps = verbatim = _as_it_is

    def formula(self, formula: b.Formula) -> str:
        pieces = mathml.equation(formula.equation, final=formula.final, brief=formula.brief)
        return _object("formula", pieces=list(map(_tree, fromstring(f"<all>{pieces}</all>"))))

    def figure(self, figure: b.Figure) -> str:
        caption = _object("caption", self.line(figure.children), above=figure.kind == "table")
        if isinstance(figure.content, Table):
            is_long = _is_long(SetTable(figure.content))
            return _object("figure", f"{caption},{self.noted(figure.content)}", long=is_long)
        svg, width, said = figure.content.picture, figure.content.width, b.text_of(figure.children)
        chart = _object("chart", svg=svg, width=width, description=said)
        return _object("figure", f"{chart},{caption}", long=False)

    def table(self, table: SetTable) -> str:
        columns = [[b.text_of(row[n]) for row in table.rows] for n in range(len(table.head))]
        return _object(
            "table",
            ",".join(map(self._row, table.lines())),
            across=table.across,
            summed=bool(table.totals),
            long=_is_long(table),
            numeric=[setting == "number" for setting in table.settings],
            prose=[any(len(cell) > LONGEST_NAME for cell in column) for column in columns],
        )

    def _row(self, row: Line) -> str:
        return f"[{','.join(f'[{self.line(cell)}]' for cell in row)}]"


def _is_long(table: SetTable) -> bool:
    length = sum(len(b.text_of(cell)) for row in table.rows for cell in row)
    return len(table.rows) > MOST_ROWS_UNBROKEN or length > LONGEST_UNBROKEN


def _tree(element: Element) -> dict[str, Any]:
    """Of MathML, which `formulas.typ` sets."""
    text, children = "".join(element.itertext()), list(map(_tree, element))
    return {"tag": element.tag, "attributes": element.attrib, "text": text, "children": children}
