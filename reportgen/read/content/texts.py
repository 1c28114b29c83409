"""What a file of words or spans holds, before it is matched with any other."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reportgen.model.notice import Notice
from reportgen.model.ratings import Role
from reportgen.read.content import names
from reportgen.read.content.spelling import keyword
from reportgen.read.files.place import Place

Range = tuple[int, int]


def squeezed(text: str) -> str:
    """Without the white space, on which tokenisers and editors differ."""
    return "".join(text.replace("\ufeff", "").split())


class StatedRater(NamedTuple):
    """What a file itself says of a rater. Most say nothing, and are one rater's."""

    name: str | None = None
    role: Role | None = None

    @classmethod
    def called(cls, name: str) -> "StatedRater":
        """The rater of a column or key, with a role if its name gives one."""
        word = keyword(name)
        by_model = word in names.MODEL_NAMES or names.LIKE_A_MODEL.search(word)
        return cls(name, "gold" if word in names.GOLD_NAMES else "model" if by_model else None)


class TokenBlock(NamedTuple):
    """A sentence of a file with a token to a line: the number and the cells of each line."""

    id: str | None
    group: str | None
    numbers: list[int]
    rows: list[list[str]]


class Word(NamedTuple):
    """The words of one multiword token are `fused`, and each has the whole token's range."""

    form: str
    start: int
    end: int
    fused: bool = False


@dataclass(frozen=True, eq=False)
class Sentence:
    """`text` is squeezed. `tags` has a cell per word by variable, and `heads` counts from 1."""

    id: str | None
    group: str | None
    line: int
    text: str
    words: Sequence[Word]
    tags: dict[str, Sequence[str]]
    heads: Sequence[int] | None = None


class Span(NamedTuple):
    """`quote` is the text that the file says its pieces cover."""

    pieces: tuple[Range, ...]
    label: str
    line: int
    quote: str | None = None


@dataclass(frozen=True, eq=False)
class Document:
    """Without a `text`, it is that of another file's document with this id.

    Sentences that were laid along one text have their place in it as `anchor`.
    """

    id: str | None
    text: str | None
    line: int
    spans: Sequence[Span]
    tokens: Sequence[Range] | None = None
    about: dict[str, str] = field(default_factory=dict)
    anchor: int | None = None


@dataclass(eq=False)
class AnnotatedTexts:
    """`rows` counts the lines or records that hold data, the `skipped` ones included."""

    place: Place
    rows: int = 0
    columns: Sequence[tuple[str, str]] = ()
    sentences: dict[StatedRater, list[Sentence]] = field(default_factory=dict)
    documents: dict[StatedRater, list[Document]] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    notices: list[Notice] = field(default_factory=list)
    other_checksums: list[str] = field(default_factory=list)
    """Of the files that were read along with this one."""

    def notice(self, code: str, lines: Sequence[int], **fields: Any) -> None:
        """Of something that happened on these lines, if it happened on any."""
        if lines:
            where = {"file": self.place.file, "sheet": None, "position": self.place.unit}
            self.notices.append(
                Notice(code, {**where, "count": len(lines), "row": min(lines), **fields})
            )
