"""What a file of words or spans holds, before it is matched with any other."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from reportgen.model.errors import InputError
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


def in_group(name: str | None) -> dict[str, str]:
    """What is known `about` a passage of this group, or of none."""
    return {"group": name} if name else {}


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
    about: dict[str, str]
    numbers: list[int]
    rows: list[list[str]]


class Word(NamedTuple):
    """A word's form and range. Those of one multiword token are `fused`, and share its range."""

    form: str
    start: int
    end: int
    fused: bool = False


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


@dataclass(eq=False, slots=True)
class Passage:
    """A sentence or a document, with what one rater said of it in the file of its `origin`.

    Without a `text`, it is that of another file's passage with this id. `about` holds its group,
    subset and split, as far as they are known.
    """

    origin: "AnnotatedTexts"
    id: str | None
    text: str | None
    line: int
    about: dict[str, str] = field(default_factory=dict)

    spans: Sequence[Span] = ()
    tokens: Sequence[Range] | None = None
    answers: dict[str, str] = field(default_factory=dict)
    """To questions about all of it."""
    anchor: int | None = None
    """Its place in the common text, once sentences with spans were laid along one."""

    words: Sequence[Word] = ()
    tags: dict[str, Sequence[str]] = field(default_factory=dict)
    """By variable, a cell for each word."""
    heads: Sequence[int] | None = None
    """For each word, that of its head, counted from 1."""

    characters: str = field(init=False)
    """The text, squeezed."""

    def __post_init__(self) -> None:
        self.characters = squeezed(self.text or "")

    @property
    def judgements(self) -> object:
        """All that the rater said, wherever in the file it stands."""
        spans = {span._replace(line=0, quote=None) for span in self.spans}
        return spans, self.answers, self.tags, self.heads

    def error(self, message: str) -> InputError:
        return self.origin.place.error(message, self.line)


@dataclass(eq=False)
class AnnotatedTexts:
    """Each rater's passages in one file.

    `rows` counts the lines or records that hold data, the `skipped` ones included. `rater` is the
    name that the format's conventions give to whoever the file does not name. A file that is
    `one_of_many` is accounted for together with the rest of its folder.
    """

    place: Place
    rows: int = 0
    unit: Literal["document", "sentence"] = "document"
    holds: Literal["spans", "tagged words"] = "spans"
    rater: str | None = None
    one_of_many: bool = False
    columns: Sequence[tuple[str, str]] = ()
    passages: dict[StatedRater, list[Passage]] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    notices: list[Notice] = field(default_factory=list)
    other_checksums: list[str] = field(default_factory=list)
    """Of the files that were read along with this one."""

    def notice(self, notice: AtRows, lines: Sequence[int]) -> None:
        """Of something that happened on these lines, if it happened on any."""
        if lines:
            self.notices.append(self.place.counted(notice, lines))
