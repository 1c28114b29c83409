"""One file of a study: found, opened, and parsed by its format."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from reportgen.model.notices.base import Notice
from reportgen.model.notices.reading import GuessedEncoding
from reportgen.read.config.spec import Kind, SourceSpec
from reportgen.read.content.table import RawTable
from reportgen.read.content.texts import AnnotatedTexts
from reportgen.read.files import limits
from reportgen.read.files.json_text import Json, parse_json
from reportgen.read.files.place import Place
from reportgen.read.files.text import decoded, read_bytes, with_line_feeds

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,15}[^\x00-\x7f](?:\w|[^\x00-\x7f]){0,15}")
CURATOR = "CURATION_USER"
"""The user under whose name INCEpTION and WebAnno export the adjudicated annotations."""
_START = 200_000

Content = TypeVar("Content")


@dataclass(frozen=True)
class Source:
    """One file, and what it was named for.

    `owner` is the rater's name where the folders give one: the folder's if there is one per rater,
    and the file's if there is one per `document`. A DataFrame is its own `frame`.
    """

    kind: Kind
    spec: SourceSpec
    path: Path
    place: Place
    owner: str | None = None
    document: str | None = None
    frame: Any = None


class OpenFile:
    """A source's content. It is decoded and parsed at most once, whichever formats look at it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.kind, self.spec, self.place = source.kind, source.spec, source.place
        self.suffix = source.path.suffix.lower()
        if source.frame is None:
            self.data = read_bytes(source.path, self.place, limits.FILE_BYTES)
        else:
            self.suffix, self.data = ".csv", source.frame.to_csv().encode(errors="replace")
        self.checksum = hashlib.sha256(self.data).hexdigest()
        self.notices: tuple[Notice, ...] = ()

    @cached_property
    def text(self) -> str:
        text, guessed = decoded(self.data, self.place, self.spec.encoding)
        if guessed and (word := _FOREIGN_WORD.search(text)):
            self.notices = (GuessedEncoding(file=self.place.file, encoding=guessed, word=word[0]),)
        if not text or text.isspace():
            raise self.place.error("the file is empty. Save or export it again.")
        return with_line_feeds(text)

    @cached_property
    def start(self) -> str:
        """Enough of the text to tell its format by. Workbooks and CSV files are tables anyway."""
        is_table = self.is_workbook or self.suffix == ".csv"
        return "" if is_table or not self.data.strip() else self.text[:_START].lstrip(" \n")

    @property
    def line_place(self) -> Place:
        return replace(self.place, unit="line")

    @property
    def is_workbook(self) -> bool:
        zip_or_old_excel = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
        return self.data.startswith(zip_or_old_excel)

    @property
    def is_json(self) -> bool:
        if self.is_workbook or self.suffix in JSON_SUFFIXES:
            return not self.is_workbook
        return "".join(self.text[:200].split()).startswith(('{"', '[{"', '["'))

    @cached_property
    def json(self) -> Json:
        return parse_json(self.text, self.place)

    def has_record(self, fits: Callable[[dict[str, Any]], object]) -> bool:
        """Whether it is JSON, and one of its first objects fits."""
        return self.is_json and any(map(fits, self.json.sample))


@dataclass(frozen=True, eq=False)
class ParsedFile(Generic[Content]):
    """What a format, named here, made of a file."""

    source: Source
    format: str
    checksum: str
    content: Content
    notices: tuple[Notice, ...] = ()


TableFile = ParsedFile[list[RawTable]]
TextFile = ParsedFile[AnnotatedTexts]
