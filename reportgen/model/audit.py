"""What was replaced before a study was shared, and what was left that may give someone away."""

from dataclasses import dataclass
from typing import Literal

Clue = Literal["name", "address", "link", "file"]


@dataclass(frozen=True)
class Occurrence:
    """Some text, and the places where it stood. It was left there if it has no `alias`.

    `context` holds the words around it, where those are needed to judge it.
    """

    text: str
    alias: str | None
    clue: Clue
    places: tuple[str, ...]
    context: str = ""
