"""The roles of a table's columns, finished or still being worked out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from reportgen.model.errors import InputError
from reportgen.model.ratings import Role
from reportgen.read.config.spec import Kind
from reportgen.read.content.spelling import keyword
from reportgen.read.content.table import RawTable
from reportgen.read.labels.vocabulary import Vocabulary
from reportgen.read.layout.coder_columns import Profile

ROLE_OF_KIND: dict[Kind, Role] = {"annotations": "coder", "gold": "gold", "predictions": "model"}


class NoLabelsError(InputError):
    """A table has no column of labels. On one sheet among several, that is no mistake."""


@dataclass(frozen=True)
class Answers:
    """A column of labels. Without a `rater`, the coder column or the source names them."""

    column: int
    variable: str
    role: Role
    rater: str | None = None


@dataclass(frozen=True)
class Layout:
    """`about` gives the column of each role that is not a label, such as id and split."""

    about: Mapping[str, int] = field(default_factory=dict)
    answers: Sequence[Answers] = ()

    @property
    def used(self) -> set[int]:
        return {*self.about.values(), *(answers.column for answers in self.answers)}


@dataclass(frozen=True)
class Expectations:
    """What the rest of the study says about any one table."""

    vocabularies: Mapping[str, Vocabulary]
    coders: Sequence[str]
    senses: bool
    lone_table: bool = True


class Draft:
    """A layout in the making. `free` holds the filled columns that have no role yet, in order."""

    def __init__(self, table: RawTable, kind: Kind, expected: Expectations) -> None:
        self.table, self.kind, self.expected = table, kind, expected
        self.role = ROLE_OF_KIND[kind]
        self.variables = list(expected.vocabularies)
        self.keywords = [keyword(name) for name in table.names]
        self.free = dict.fromkeys(
            i for i, column in enumerate(table.columns) if column.filled.any()
        )
        self.about: dict[str, int] = {}
        self.answers: list[Answers] = []

    def has(self, role: Role) -> bool:
        return any(answers.role == role for answers in self.answers)

    def named(self, wanted: Iterable[str]) -> int | None:
        """The free column with the first of these names."""
        return next((i for name in wanted for i in self.free if self.keywords[i] == name), None)

    def profile(self, column: int) -> Profile:
        vocabulary = self.expected.vocabularies[self.variables[0]]
        return Profile.of(column, self.table.names[column], self.table.columns[column], vocabulary)

    def set_aside(self, column: int) -> None:
        self.free.pop(column, None)

    def describe(self, role: str, column: int | None) -> None:
        if column is not None and role not in self.about:
            self.about[role] = column
            self.set_aside(column)

    def answer(self, column: int, variable: str, role: Role, rater: str | None = None) -> None:
        # A gold or prediction source gives that alone, whatever else its file holds.
        if self.kind == "annotations" or role == self.role:
            self.answers.append(Answers(column, variable, role, rater))
        self.set_aside(column)

    def finished(self) -> Layout:
        return Layout(self.about, sorted(self.answers, key=lambda answers: answers.column))
