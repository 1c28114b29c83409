"""What a file format declares of itself, and what it is told of the study."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from reportgen.read.config.request import Request
from reportgen.read.config.sources import OpenFile, Source
from reportgen.read.content.table import RawTable
from reportgen.read.content.texts import AnnotatedTexts

Finding = TypeVar("Finding")


@dataclass(frozen=True, eq=False)
class Setting:
    """The study that a file is read for, which may be known to be one `of_texts`."""

    request: Request
    sources: Sequence[Source]
    of_texts: bool = False
    _findings: dict[object, Any] = field(default_factory=dict)

    @property
    def has_sets(self) -> bool:
        return any(variable.level == "set" for variable in self.request.variables.values())

    def in_all_files(self, look: Callable[[OpenFile], Finding]) -> list[Finding]:
        """What `look` finds in each file. It runs once a file, however many ask."""
        if look not in self._findings:
            self._findings[look] = [look(OpenFile(source)) for source in self.sources]
        return self._findings[look]


@dataclass(frozen=True)
class Format:
    """A kind of file: its name in a study file, how to recognise it and how to read it.

    It is known by one of its `suffixes`, unless it `recognises` files in its own way, and with
    neither it must be stated. A folder is searched for the suffixes in any case.

    It gives tables of labels, or texts with tags or spans. One that can give either says whether
    a file `marks_spans`, which makes the whole study one of texts.
    """

    name: str
    suffixes: tuple[str, ...] = ()
    recognises: Callable[[OpenFile], bool] | None = None
    read_tables: Callable[[OpenFile, Setting], list[RawTable]] | None = None
    read_texts: Callable[[OpenFile, Setting], AnnotatedTexts] | None = None
    marks_spans: Callable[[OpenFile, Setting], bool] | None = None

    def fits(self, file: OpenFile) -> bool:
        return self.recognises(file) if self.recognises else file.suffix in self.suffixes

    def holds_texts(self, file: OpenFile, setting: Setting) -> bool:
        return self.marks_spans(file, setting) if self.marks_spans else self.read_tables is None
