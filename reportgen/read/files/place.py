"""Where in the input something is, and the pieces that error messages are made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import TypedDict

from reportgen.model.errors import InputError
from reportgen.model.notices.base import AtRows, Notice


class FileFields(TypedDict):
    """The fields by which a notice names a file and sheet."""

    file: str
    sheet: str | None


@dataclass(frozen=True)
class Place:
    """A file or one of its sheets. `unit` is what its positions are called."""

    file: str
    sheet: str | None = None
    unit: str = "row"

    def at(self, number: int | None = None) -> str:
        sheet = "" if self.sheet is None else f', sheet "{self.sheet}"'
        return self.file + sheet + ("" if number is None else f", {self.unit} {number}")

    def seen_from(self, other: "Place", number: int) -> str:
        """A position, without its file where a message has just named that."""
        return f"{self.unit} {number}" if self == other else self.at(number)

    def error(self, message: str, number: int | None = None) -> InputError:
        return InputError(f"{self.at(number)}: {message}")

    @property
    def origin(self) -> FileFields:
        return {"file": self.file, "sheet": self.sheet}

    def counted(self, notice: AtRows, numbers: Sequence[int]) -> Notice:
        """The notice of something that happened at these positions."""
        return replace(
            notice, **self.origin, position=self.unit, count=len(numbers), row=min(numbers)
        )


def quoted(text: str) -> str:
    """A user's text on one line, cut short where it is long."""
    line = " ".join(text[:200].split())
    return f'"{line}"' if len(line) <= 60 else f'"{line[:59]}…"'


def listed(names: Iterable[str], most: int = 12) -> str:
    shown = [quoted(name)[1:-1] for name in names]
    rest = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """A sentence with the nearest choice, or with all of them where none is near."""
    by_case = {choice.casefold(): choice for choice in choices}
    if near := get_close_matches(wrong.casefold(), by_case, n=1):
        return f'Did you mean "{by_case[near[0]]}"?'
    return f"Choose from {listed(by_case.values(), most=25)}."
