"""The blocks of a document, and the pieces of a line within them. A plain `str` is text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from reportgen.model.step import Equation
from reportgen.model.table import Table
from reportgen.render.cells import Code as Code
from reportgen.render.cells import Link as Link
from reportgen.render.cells import Value as Value

if TYPE_CHECKING:
    # Altair is slow to load, and a terminal needs no chart.
    from reportgen.render.charts import Chart as Chart


@dataclass(frozen=True)
class Block:
    """A part of a document that stands on lines of its own."""


@dataclass(frozen=True)
class Phrase:
    """Words set apart. The `style` is strong, emphasis, interval, number, aside, warning or
    screen-only, which only the site shows."""

    children: Nodes
    style: str


@dataclass(frozen=True)
class Math:
    """A symbol or a short formula, written as `solve` takes it."""

    text: str


@dataclass(frozen=True)
class Term:
    """A word from the glossary, with its meaning."""

    text: str
    meaning: str


Inline = Phrase | Link | Value | Code | Math | Term
"""A piece of a line."""
Node = str | Inline | Block
Nodes = tuple[Node, ...]


@dataclass(frozen=True)
class Heading(Block):
    """The title of a page, at level 1, or of a part of it."""

    children: Nodes
    level: int


@dataclass(frozen=True)
class Paragraph(Block):
    """Running text. A `style` is lead, byline, kicker, note, reference or screen-only."""

    children: Nodes
    style: str = ""


@dataclass(frozen=True)
class Box(Block):
    """Blocks that belong together. The site's style sheet knows them by their `style`."""

    children: Nodes
    style: str = ""


@dataclass(frozen=True)
class Bullets(Block):
    """A list, with a `Box` for each of its points."""

    children: tuple[Box, ...]
    numbered: bool = False


@dataclass(frozen=True)
class Steps(Block):
    """A worked calculation, with a `Box` for each step. `name` names its files."""

    children: tuple[Box, ...]
    name: str


@dataclass(frozen=True)
class Quote(Block):
    """Paragraphs to be quoted."""

    children: Nodes


@dataclass(frozen=True)
class Definition(Block):
    """A name, and a line that explains it."""

    children: Nodes
    name: str


@dataclass(frozen=True)
class Callout(Block):
    """A remark that stands out from the text. Its `style` is info or warning."""

    children: Nodes
    style: str
    title: str


@dataclass(frozen=True)
class Fold(Block):
    """Blocks that the site shows when the reader opens their `summary`."""

    children: Nodes
    summary: str
    open: bool = False
    anchor: str | None = None
    style: str = ""
    searched: bool = True


@dataclass(frozen=True, eq=False)
class Figure(Block):
    """A table or a chart, with `children` for its caption. Its files have its stable `name`."""

    children: Nodes
    content: Table | Chart
    name: str

    @property
    def kind(self) -> str:
        return "table" if isinstance(self.content, Table) else "figure"


@dataclass(frozen=True, eq=False)
class StepTable(Block):
    """The table within a step, of which only the first rows are shown if it is long."""

    table: Table
    name: str


@dataclass(frozen=True)
class Formula(Block):
    """A worked equation. The `final` one has three decimals, and a `brief` one only its result."""

    equation: Equation
    final: bool = False
    brief: bool = False


@dataclass(frozen=True)
class Verbatim(Block):
    """Lines kept as they are: a program in some `language`, or else a prompt."""

    text: str
    language: str | None = None


@dataclass(frozen=True)
class Anchor(Block):
    """A place for links to lead to."""

    name: str


@dataclass(frozen=True)
class Widget(Block):
    """HTML that only the site shows, such as the item browser."""

    html: str


@dataclass(frozen=True)
class PageOptions(Block):
    """Whether a page of the site has a table of contents, and whether the search finds it."""

    toc: bool = True
    search: bool = True


def walk(nodes: Iterable[Node], skipping: tuple[type, ...] = ()) -> Iterator[Node]:
    """Every node, each before those within it, but none within the kinds that it is `skipping`."""
    for node in nodes:
        yield node
        if not isinstance(node, skipping):
            yield from walk(getattr(node, "children", ()), skipping)


def rewritten(nodes: Iterable[Node], change: Callable[[Node], Nodes | None]) -> Nodes:
    """With each node replaced by what `change` gives. Where that is None, it looks within."""
    made: list[Node] = []
    for node in nodes:
        if (changed := change(node)) is not None:
            made += changed
        elif children := getattr(node, "children", ()):
            made.append(replace(node, children=rewritten(children, change)))  # type: ignore[type-var]
        else:
            made.append(node)
    return tuple(made)


def text_of(nodes: Iterable[Node]) -> str:
    """The words alone, on one line, without those that only the site shows.

    >>> text_of([Paragraph(("It is ", Phrase((Link("met", "plan.html"),), "strong"), "."))])
    'It is met.'
    """

    def words(node: Node) -> str:
        if isinstance(node, str) or getattr(node, "style", "") == "screen-only":
            return node if isinstance(node, str) else ""
        said = getattr(node, "text", "") + "".join(map(words, getattr(node, "children", ())))
        return f"{said} " if isinstance(node, Block) else said

    return " ".join(filter(None, "".join(map(words, nodes)).split(" ")))
