"""What the reader guessed or left unused, which the ratings may yet give cause to doubt."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from reportgen.model.arrays import Floats, Ints
from reportgen.model.notices.base import Mark
from reportgen.model.ratings import Role

Holder = Literal["column", "table", "rows"]
Likeness = Literal["coder", "other", "odd one out", "version", "gold"] | None
Shown = Callable[[Mark, str], str | None]


@dataclass(frozen=True)
class GuessedRater:
    """A rater whom nobody stated to be one, and who has a column, a table or some rows.

    The name may be `like` that of a coder, as "Rater 2" is, or like that of anything "other",
    such as a model. It is the odd one out where the others' names form a series, and a
    version where it adds a word to another's, as "Ann new" does. A model's may be gold's heading.
    """

    name: str
    role: Role
    holder: Holder
    file: str
    sheet: str | None = None
    like: Likeness = None


@dataclass(frozen=True, eq=False)
class SpareColumn:
    """An unused column with few values, in a table whose columns of labels were guessed.

    It stands `beside` raters of one `role`, for whom the column `used` was read. Each row has an
    `item` and a position in `values`, and either may be `MISSING`. `labels` gives the label that
    each value spells or abbreviates.
    """

    name: str
    file: str
    sheet: str | None
    role: Role
    holder: Holder
    beside: tuple[str, ...]
    used: str
    item: Ints
    codes: Ints
    values: tuple[str, ...]
    labels: Ints

    @property
    def naming(self) -> dict[str, Any]:
        """The fields by which a notice names this column."""
        return {"file": self.file, "sheet": self.sheet, "column": self.name}


@dataclass(frozen=True, eq=False)
class Guesses:
    """`listed` counts the items in the coders' tables, including any that nobody labelled.

    `codes` has, for each variable whose labels only its files name, the number behind each.
    """

    raters: tuple[GuessedRater, ...] = ()
    spare: tuple[SpareColumn, ...] = ()
    listed: int = 0
    codes: Mapping[str, Floats] = field(default_factory=dict)

    def rewritten(self, showing: Callable[[str, str | None], Shown]) -> "Guesses":
        """With each text replaced by what may be shown of it, given its file and sheet."""
        raters, spare = [], []
        for rater in self.raters:
            shown = showing(rater.file, rater.sheet)
            name = shown("name" if rater.role == "model" else "coder", rater.name) or ""
            raters.append(replace(rater, name=name, **_place(rater, shown)))
        for column in self.spare:
            shown = showing(column.file, column.sheet)
            mark: Mark = "name" if column.role == "model" else "coder"
            texts: dict[str, Any] = {
                "name": shown("column", column.name) or "",
                "used": shown("column", column.used) or "",
                "beside": tuple(shown(mark, name) or "" for name in column.beside),
                "values": tuple(shown("text", value) or "…" for value in column.values),
            }
            spare.append(replace(column, **texts, **_place(column, shown)))
        return replace(self, raters=tuple(raters), spare=tuple(spare))


def _place(held: GuessedRater | SpareColumn, shown: Shown) -> dict[str, Any]:
    return {
        "file": shown("file", held.file) or "",
        "sheet": held.sheet and shown("sheet", held.sheet),
    }
