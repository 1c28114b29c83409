"""From what a template wrote to blocks.

The template's own words are Markdown. All else reaches the parser in a form that it cannot act
on: printed text with its punctuation masked, and each ready-made node as a placeholder.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from reportgen.render.document import blocks as b
from reportgen.render.text import unmasked

# Of the private use plane that `text.one_line` keeps out of users' text.
_OPEN, _CLOSE = "\U0010fe00", "\U0010fe01"
_PLACEHOLDER = re.compile(rf"{_OPEN}(\d+){_CLOSE}")
_MARKDOWN = MarkdownIt("zero").enable(
    ["backticks", "blockquote", "emphasis", "entity", "escape", "heading", "list"]
)
_STYLES = {"strong_open": "strong", "em_open": "emphasis"}


class MarkdownParser:
    """Gives out placeholders, and parses the Markdown that holds them."""

    def __init__(self) -> None:
        self._held: list[b.Node] = []

    def placeholder(self, node: b.Node) -> Markup:
        """A block's has blank lines about it, which end the paragraph before."""
        self._held.append(node)
        gap = "\n\n" * isinstance(node, b.Block)
        return Markup(f"{gap}{_OPEN}{len(self._held) - 1}{_CLOSE}{gap}")

    def blocks(self, markdown: str) -> b.Nodes:
        return tuple(self._blocks(iter(_MARKDOWN.parse(_joined(markdown)))))

    def line(self, markdown: str) -> b.Nodes:
        """The pieces of a caption or a title, however many lines it was written on."""
        return self._line(_MARKDOWN.parseInline(_joined(markdown).strip())[0])

    def pieces(self, written: str) -> Iterator[b.Node]:
        """Texts, still masked, and the nodes between them. Nothing is read as Markdown."""
        for place, piece in enumerate(_PLACEHOLDER.split(written)):
            yield self._held[int(piece)] if place % 2 else piece

    def _blocks(self, tokens: Iterator[Token]) -> Iterator[b.Node]:
        """Up to the token that closes the block at hand."""
        for token in tokens:
            if token.nesting < 0:
                return
            if token.type == "inline":
                yield from self._line(token)
                continue
            within = tuple(self._blocks(tokens))
            match token.type.removesuffix("_open"):
                case "heading":
                    yield b.Heading(within, int(token.tag[1]))
                case "paragraph":
                    yield from _paragraphs(within)
                case "blockquote":
                    yield b.Quote(within)
                case "list_item":
                    yield b.Box(within)
                case kind:
                    points = tuple(point for point in within if isinstance(point, b.Box))
                    yield b.Bullets(points, numbered=kind == "ordered_list")

    def _line(self, token: Token) -> b.Nodes:
        return _trimmed(self._inlines(iter(token.children or ())))

    def _inlines(self, tokens: Iterator[Token]) -> b.Nodes:
        found: list[b.Node] = []
        for token in tokens:
            if token.nesting < 0:
                break
            if token.type in _STYLES:
                found.append(b.Phrase(self._inlines(tokens), _STYLES[token.type]))
            elif token.type == "code_inline":
                found.append(b.Code(unmasked(token.content)))
            else:
                found += self.pieces(token.content)
        return tuple(_merged(found))


def _joined(markdown: str) -> str:
    """A template may put the punctuation that ends a clause on a line of its own."""
    return re.sub(r" *\n[ \n]*(?=[.,;:)])", "", markdown)


def _merged(nodes: Iterable[b.Node]) -> Iterator[b.Node]:
    for is_text, run in groupby(nodes, key=lambda node: isinstance(node, str)):
        if not is_text:
            yield from run
        elif text := re.sub(r"[ \n]+", " ", unmasked("".join(map(str, run)))):
            yield text


def _trimmed(line: Sequence[b.Node]) -> b.Nodes:
    pieces = list(line)
    if pieces and isinstance(pieces[0], str):
        pieces[0] = pieces[0].lstrip(" ")
    if pieces and isinstance(pieces[-1], str):
        pieces[-1] = pieces[-1].rstrip(" ")
    return tuple(piece for piece in pieces if piece != "")


def _paragraphs(line: b.Nodes) -> Iterator[b.Node]:
    """Blocks, and a paragraph of whatever stands between them."""
    for is_block, run in groupby(line, key=lambda node: isinstance(node, b.Block)):
        if is_block:
            yield from run
        elif words := _trimmed(list(run)):
            yield b.Paragraph(words)
