"""The roles of a table's columns: the claims made for them, and the layout that those add up to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

from reportgen.model.arrays import Flags
from reportgen.model.errors import InputError
from reportgen.model.ratings import Role
from reportgen.read.config.request import UNNAMED_VARIABLE
from reportgen.read.config.spec import Kind, SourceSpec
from reportgen.read.content.column import TextColumn
from reportgen.read.content.spelling import keyword
from reportgen.read.content.table import RawTable
from reportgen.read.labels.vocabulary import Vocabulary
from reportgen.read.layout.profiles import Profile

ROLE_OF_KIND: dict[Kind, Role] = {"annotations": "coder", "gold": "gold", "predictions": "model"}
# The roles that several columns can have. An index numbers the rows, and may turn out to be the id.
LABEL, ITEMS, INDEX, IGNORED = "label", "items", "index", "ignored"
PROBABILITIES, CONFIDENCE = "probabilities", "confidence"


class NoLabelsError(InputError):
    """A table has no column of labels. On one sheet among several, that is no mistake."""


class Strength(IntEnum):
    """What a claim rests on. A stronger claim to a column or a role keeps a weaker one out."""

    CONTENT = 0
    NAME = 1
    FORMAT = 2
    STATED = 3


@dataclass(frozen=True, eq=False)
class Answers:
    """A column of labels. Without a `rater`, the coder column or the source names them.

    Where a table has a row per answer, `rows` flags those that answer this variable.
    """

    column: int
    variable: str
    role: Role
    rater: str | None = None
    rows: Flags | None = None


@dataclass(frozen=True)
class Claim:
    """A role proposed for a column. The `reason` is a code, which the Data page words."""

    column: int
    role: str
    strength: Strength
    reason: str
    answers: Answers | None = None


@dataclass(frozen=True, eq=False)
class Layout:
    """One way to read a table. `about` gives the column of each role that is not a label.

    `claims` are about the columns of the file as it was saved, and `keys` is whatever else a
    source must state to be read in this way.
    """

    about: Mapping[str, int] = field(default_factory=dict)
    answers: Sequence[Answers] = ()
    claims: Sequence[Claim] = ()
    keys: Mapping[str, str] = field(default_factory=dict)

    @property
    def used(self) -> set[int]:
        claimed = (claim.column for claim in self.claims if claim.role not in (INDEX, IGNORED))
        return {*self.about.values(), *(answers.column for answers in self.answers), *claimed}

    def columns(self, role: str) -> list[int]:
        return [claim.column for claim in self.claims if claim.role == role]

    def is_stated(self, role: str) -> bool:
        return any(c.role == role and c.strength == Strength.STATED for c in self.claims)

    def with_role(self, role: str, column: int, reason: str) -> Layout:
        """The layout with this role given to this column instead, for what it holds."""
        about = {other: i for other, i in self.about.items() if i != column} | {role: column}
        claims = [claim for claim in self.claims if claim.role != role and claim.column != column]
        claims.append(Claim(column, role, Strength.CONTENT, reason))
        return replace(self, about=about, claims=claims)


@dataclass(frozen=True)
class Expectations:
    """What the rest of the study says about any one table.

    `beside` are other raters' tables, `alone` says that there is no other table of any kind,
    and `labels` are columns of other tables that are known to hold labels.
    """

    vocabularies: Mapping[str, Vocabulary]
    coders: Sequence[str]
    senses: bool
    beside: Sequence[RawTable] = ()
    alone: bool = True
    labels: Sequence[Profile] = ()


@dataclass(frozen=True, eq=False)
class Draft:
    """A table with the claims accepted so far."""

    table: RawTable
    kind: Kind
    spec: SourceSpec
    expected: Expectations
    claims: tuple[Claim, ...] = ()
    keys: Mapping[str, str] = field(default_factory=dict)
    _profiles: dict[int, Profile] = field(default_factory=dict)

    @property
    def role(self) -> Role:
        """Whose labels the source is for."""
        return ROLE_OF_KIND[self.kind]

    @property
    def variables(self) -> list[str]:
        return list(self.expected.vocabularies)

    @property
    def vocabulary(self) -> Vocabulary:
        return next(iter(self.expected.vocabularies.values()))

    @property
    def may_be_codebook(self) -> bool:
        """Whether the table may bring variables of its own, since the study names none."""
        has_others = any(answers.role != "coder" for answers in self.answers)
        return self.variables == [UNNAMED_VARIABLE] and self.role == "coder" and not has_others

    @property
    def has_one_label(self) -> bool:
        """Whether a rater needs only one column of labels."""
        return len(self.variables) == 1 or "variable" in self.about

    @cached_property
    def keywords(self) -> list[str]:
        return [keyword(name) for name in self.table.names]

    @cached_property
    def free(self) -> list[int]:
        """The columns that hold something and have no role yet."""
        claimed = {claim.column for claim in self.claims}
        columns = enumerate(self.table.columns)
        return [i for i, column in columns if i not in claimed and column.filled.any()]

    @cached_property
    def about(self) -> dict[str, int]:
        single = (
            c for c in self.claims if c.role not in (LABEL, ITEMS, PROBABILITIES, INDEX, IGNORED)
        )
        return {claim.role: claim.column for claim in single}

    @cached_property
    def answers(self) -> list[Answers]:
        return [claim.answers for claim in self.claims if claim.answers]

    def columns(self, *roles: str) -> list[int]:
        return [claim.column for claim in self.claims if claim.role in roles]

    def cells(self, columns: Iterable[int]) -> list[TextColumn]:
        return [self.table.columns[i] for i in columns]

    def is_stated(self, column: int) -> bool:
        return any(c.column == column and c.strength >= Strength.FORMAT for c in self.claims)

    def has(self, role: Role) -> bool:
        return any(answers.role == role for answers in self.answers)

    def named(self, wanted: Iterable[str]) -> int | None:
        """The free column with the first of these names."""
        return next((i for name in wanted for i in self.free if self.keywords[i] == name), None)

    def profile(self, column: int) -> Profile:
        if column not in self._profiles:
            name, cells = self.table.names[column], self.table.columns[column]
            self._profiles[column] = Profile.of(column, name, cells, self.vocabulary)
        return self._profiles[column]

    def label(
        self,
        column: int,
        strength: Strength,
        reason: str,
        *,
        variable: str | None = None,
        role: Role | None = None,
        rater: str | None = None,
    ) -> Claim:
        """A claim that a column holds labels: by default the source's own, of its one variable."""
        # A gold or prediction source gives that alone, whatever else its file holds.
        if self.kind != "annotations" and role not in (None, self.role):
            return Claim(column, IGNORED, strength, "other-source")
        answers = Answers(column, variable or self.variables[0], role or self.role, rater)
        return Claim(column, LABEL, strength, reason, answers)

    def plus(self, claims: Iterable[Claim]) -> Draft:
        """The draft with these claims, which take their columns from any earlier ones."""
        if not (claims := tuple(claims)):
            return self
        taken = {claim.column for claim in claims}
        return replace(self, claims=(*(c for c in self.claims if c.column not in taken), *claims))

    def finished(self) -> Layout:
        answers = sorted(self.answers, key=lambda answers: answers.column)
        return Layout(self.about, answers, self.claims, self.keys)
