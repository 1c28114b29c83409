"""What a file of words or spans holds, before it is matched with any other."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from reportgen.model.notices.base import AtRows, Notice
from reportgen.model.ratings import Role
from reportgen.read.content import names
from reportgen.read.content.spelling import keyword
from reportgen.read.files.place import Place

Range = tuple[int, int]
BLANK = "_"
FLAGGED = "yes"
"""The value of an attribute that is only ever set or not."""
TREEBANK_TAGS = ("upos", "xpos", "lemma", "feats", "deprel")
SPAN_TAG = re.compile(r"O|[BIMESLU]([-_].+)?")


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
    """A word's form and range. Those of one multiword token are `fused`, and share its range."""

    form: str
    start: int
    end: int
    fused: bool = False


@dataclass(frozen=True, eq=False)
class Sentence:
    """A sentence with one rater's tags.

    `text` is squeezed. `tags` has a cell per word by variable, and `heads` counts from 1.
    """

    id: str | None
    group: str | None
    line: int
    text: str
    words: Sequence[Word]
    tags: dict[str, Sequence[str]]
    heads: Sequence[int] | None = None

    @property
    def about(self) -> dict[str, str]:
        return {"group": self.group} if self.group else {}

    @property
    def judgements(self) -> object:
        return self.tags, self.heads


class Span(NamedTuple):
    """A labelled stretch of text. `quote` is the text that the file says its pieces cover.

    `attributes` pairs names with values. `layer` is set where the tool keeps several apart.
    """

    pieces: tuple[Range, ...]
    label: str
    line: int
    quote: str | None = None
    attributes: tuple[tuple[str, str], ...] = ()
    layer: str | None = None


@dataclass(frozen=True, eq=False)
class Document:
    """A text with one rater's spans, and their `answers` to questions about all of it.

    Without a `text`, it is that of another file's document with this id.
    Sentences that were laid along one text have their place in it as `anchor`.
    """

    id: str | None
    text: str | None
    line: int
    spans: Sequence[Span]
    tokens: Sequence[Range] | None = None
    about: dict[str, str] = field(default_factory=dict)
    anchor: int | None = None
    answers: dict[str, str] = field(default_factory=dict)

    @property
    def judgements(self) -> object:
        """All that the rater said, wherever in the file it stands."""
        return {span._replace(line=0, quote=None) for span in self.spans}, self.answers


@dataclass(eq=False)
class AnnotatedTexts:
    """Each rater's tagged sentences or marked documents in one file.

    `rows` counts the lines or records that hold data, the `skipped` ones included. `rater` is the
    name that the format's conventions give to whoever the file does not name. A file that is
    `one_of_many` is accounted for together with the rest of its folder.
    """

    place: Place
    rows: int = 0
    unit: Literal["document", "sentence"] = "document"
    rater: str | None = None
    one_of_many: bool = False
    columns: Sequence[tuple[str, str]] = ()
    sentences: dict[StatedRater, list[Sentence]] = field(default_factory=dict)
    documents: dict[StatedRater, list[Document]] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    notices: list[Notice] = field(default_factory=list)
    other_checksums: list[str] = field(default_factory=list)
    """Of the files that were read along with this one."""

    def notice(self, notice: AtRows, lines: Sequence[int]) -> None:
        """Of something that happened on these lines, if it happened on any."""
        if lines:
            self.notices.append(self.place.counted(notice, lines))
