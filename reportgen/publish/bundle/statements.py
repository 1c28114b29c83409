"""What a bundle's documents state, cut into sentences and rows with their figures apart."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from html.parser import HTMLParser

from reportgen.model import bands

# Not the digits of a name or a version, as in F1, gpt-4o and 0.1.0.
NUMBER = re.compile(
    r"(?<![\w.])(?:[−+]|(?<![\w-])-)?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e-\d+)?(?!\w|\.\d)"
)
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])")
_NUMBERING = re.compile(r"\b(?:Table|Figure) \d+\.? ?")
_CELL = " | "


@dataclass(frozen=True)
class Statement:
    """A sentence, a formula, a chart's labels, or a table's row under its `heading`."""

    file: str
    text: str
    heading: str = ""

    @cached_property
    def figures(self) -> list[str]:
        """Its numbers, and the words such as "moderate" that stand for one."""
        return _figure().findall(self.text)

    @cached_property
    def wording(self) -> str:
        """All but the figures, and the noun after each, which the authors may have chosen."""
        return _figure().sub("#", re.sub(r"(?<=\d) [a-z]+s\b", "", f"{self.heading}: {self.text}"))

    def stands_alone(self, figure: str) -> bool:
        """Whether the figure is in a cell or an interval with no words, as no author's is."""
        pieces = [*self.text.split(_CELL), *re.findall(r"\[.*?\]", self.text)]
        return any(figure in one and not re.search(r"[^\W\de]", one) for one in pieces)


@cache
def _figure() -> re.Pattern[str]:
    scales = [scale for scale in vars(bands).values() if isinstance(scale, bands.Scale)]
    words = sorted({word for scale in scales for _, word in scale.bands})
    return re.compile(rf"{NUMBER.pattern}|\b(?:{'|'.join(words)})\b")


def statements(members: Mapping[str, bytes]) -> Iterator[Statement]:
    """Those with a figure, in the appendix, the methods paragraph, the tables and the charts."""
    for name, content in members.items():
        if re.fullmatch(r"appendix\.html|methods\.txt|tables/.*\.(csv|tex)|figures/.*\.svg", name):
            read = _READERS[name.rpartition(".")[2]]
            for heading, text in read(content.decode("utf-8-sig", errors="replace")):
                text = _NUMBERING.sub("", " ".join(text.split()))
                statement = Statement(name, text, " ".join(heading.split()))
                if NUMBER.search(statement.text):
                    yield statement


def _in_prose(text: str) -> Iterator[tuple[str, str]]:
    return (("", sentence) for sentence in _SENTENCE_END.split(text))


def _in_csv(text: str) -> Iterator[tuple[str, str]]:
    try:
        heading, *rows = [_CELL.join(row) for row in csv.reader(io.StringIO(text))] or [""]
    except csv.Error:
        heading, *rows = text.splitlines()
    return ((heading, row) for row in rows)


def _in_latex(text: str) -> Iterator[tuple[str, str]]:
    heading = ""
    for line in re.sub(r"\{([][])\}", r"\1", text).replace("$-$", "−").splitlines():
        if line.endswith(r"\\") and r"\multicolumn" not in line:
            row = line.removesuffix(r"\\").replace(r"\dag{}", "").replace(" & ", _CELL)
            yield heading, row if heading else ""
            heading = heading or row
        elif line.startswith(r"\caption"):
            yield from _in_prose(line)


class _MarkupReader(HTMLParser):
    """Collects the text of HTML or SVG, block by block."""

    BLOCKS = frozenset(
        ["p", "li", "div", "dd", "dt", "figcaption", "caption", "h1", "h2", "h3", "h4", "g", "svg"]
    )
    UNSEEN = frozenset(["style", "script", "title", "annotation"])

    def __init__(self) -> None:
        super().__init__()
        self.passages: list[tuple[str, str]] = []
        self._text, self._heading = "", ""
        self._in_row = self._in_head = self._in_axis = self._unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr" or (tag in self.BLOCKS and not self._in_row):
            self._end_block()
        if tag == "g":
            self._in_axis = "role-mark" not in (dict(attrs).get("class") or "")
        self._text += _CELL if tag in ("td", "th") and self._text.strip() else ""
        self._text += " " if tag in ("text", "br") or tag.startswith("m") else ""
        self._in_row |= tag == "tr"
        self._in_head |= tag == "thead"
        self._unseen = tag in self.UNSEEN or (tag == "text" and self._in_axis)

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        self._in_head &= tag != "thead"
        if tag == "tr":
            if self._in_head:
                self._heading = self._text
            else:
                self.passages.append((self._heading, self._text))
            self._text, self._in_row = "", False
        elif tag in ("h2", "h3"):
            # The sections' numbers depend on which there are.
            self._text = ""
        elif tag in self.BLOCKS and not self._in_row:
            self._end_block()

    def handle_data(self, data: str) -> None:
        self._text += "" if self._unseen else data

    def _end_block(self) -> None:
        self.passages += _in_prose(self._text)
        self._text = ""


def _in_markup(text: str) -> Iterator[tuple[str, str]]:
    reader = _MarkupReader()
    reader.feed(f"{text}</p>")
    return iter(reader.passages)


_READERS = {
    "txt": _in_prose,
    "csv": _in_csv,
    "tex": _in_latex,
    "html": _in_markup,
    "svg": _in_markup,
}
