"""What every writer does: it walks the blocks, and calls the method that is named after each."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from reportgen.model.table import Table
from reportgen.render.document import blocks as b
from reportgen.render.document.grid import SetTable

MOST_STEP_ROWS = 21
SHOWN_STEP_ROWS = 8


class Writer(ABC):
    """Sets blocks in one format. What is not overridden is set as simpler blocks, or left out."""

    BETWEEN_BLOCKS = "\n\n"
    is_site = False

    def write(self, blocks: Iterable[b.Node]) -> str:
        return self.BETWEEN_BLOCKS.join(filter(None, map(self.node, blocks)))

    def line(self, pieces: Iterable[b.Node]) -> str:
        return "".join(map(self.node, pieces))

    def node(self, node: b.Node) -> str:
        if isinstance(node, str):
            return self.text(node)
        if getattr(node, "style", "") == "screen-only" and not self.is_site:
            return ""
        return getattr(self, _method(type(node).__name__), self._unadorned)(node)

    def _unadorned(self, node: b.Node) -> str:
        """A node that has no method is its text or its blocks. One with neither is left out."""
        if hasattr(node, "text"):
            return self.text(node.text)
        return self.write(getattr(node, "children", ()))

    @abstractmethod
    def text(self, text: str) -> str:
        """Escaped, so that it shows as it is."""

    @abstractmethod
    def math(self, math: b.Math) -> str: ...

    @abstractmethod
    def heading(self, heading: b.Heading, /) -> str: ...

    @abstractmethod
    def paragraph(self, paragraph: b.Paragraph, /) -> str: ...

    @abstractmethod
    def bullets(self, bullets: b.Bullets, /) -> str: ...

    @abstractmethod
    def table(self, table: SetTable) -> str: ...

    @abstractmethod
    def formula(self, formula: b.Formula) -> str: ...

    @abstractmethod
    def verbatim(self, verbatim: b.Verbatim, /) -> str: ...

    def phrase(self, phrase: b.Phrase) -> str:
        return self.line(phrase.children)

    def steps(self, steps: b.Steps, /) -> str:
        """Numbered by hand: within a list, most formats would indent every table and formula."""
        made: list[b.Node] = []
        for number, step in enumerate(steps.children, 1):
            opening, *rest = step.children
            assert isinstance(opening, b.Paragraph)
            count = () if step.style == "meaning" else (f"{number}. ",)
            title, *said = opening.children
            lead = b.Phrase((*count, *getattr(title, "children", (title,))), "strong")
            made += [b.Paragraph((lead, *said)), *rest]
        return self.write(made)

    def definition(self, definition: b.Definition) -> str:
        return self.paragraph(_led(f"{definition.name}:", " ", *definition.children))

    def callout(self, callout: b.Callout) -> str:
        return self.write([_led(callout.title), *callout.children])

    def fold(self, fold: b.Fold) -> str:
        return self.write([_led(fold.summary), *fold.children])

    def figure(self, figure: b.Figure) -> str:
        """A table under its caption. A chart is left out."""
        if not isinstance(figure.content, Table):
            return ""
        caption = self.paragraph(b.Paragraph(figure.children)) if figure.children else ""
        return self.BETWEEN_BLOCKS.join(filter(None, [caption, self.noted(figure.content)]))

    def noted(self, table: Table, *more: b.Nodes) -> str:
        """A table, with its notes and any `more` beneath."""
        laid_out = SetTable(table)
        notes = (*((note,) for note in laid_out.notes), *more)
        beneath = (self.paragraph(b.Paragraph(note, "note")) for note in notes)
        return self.BETWEEN_BLOCKS.join([self.table(laid_out), *beneath])

    def step_table(self, whole: b.StepTable) -> str:
        table = whole.table
        if len(table) <= MOST_STEP_ROWS:
            return self.noted(table)
        first = tuple(replace(c, cells=c.cells[:SHOWN_STEP_ROWS]) for c in table.columns)
        note = (f"The first {SHOWN_STEP_ROWS} of {len(table):,} rows.", *self.offer(whole))
        return self.noted(replace(table, columns=first), note)

    def offer(self, whole: b.StepTable) -> b.Nodes:
        """The words that lead to all of a table that is cut short."""
        return ()


def _led(lead: str, *rest: b.Node) -> b.Paragraph:
    return b.Paragraph((b.Phrase((lead,), "strong"), *rest))


@cache
def _method(kind: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", kind).lower()
