"""Labelled stretches of text. The study's items are the documents that they lie in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from reportgen.model.arrays import Ints
from reportgen.model.ratings import Rater
from reportgen.model.scheme import Scheme
from reportgen.model.settings import Plan


@dataclass(frozen=True, eq=False)
class Ranges:
    """Half-open ranges of characters, each counted from the start of its document, an item."""

    document: Ints
    start: Ints
    end: Ints

    def __len__(self) -> int:
        return len(self.document)


@dataclass(frozen=True, eq=False)
class Marking(Ranges):
    """One rater's spans, which may overlap, in order of document, start, end and label.

    `documents` are those that the rater annotated, the ones left without a span included.
    """

    label: Ints
    rater: Rater
    documents: Ints


@dataclass(frozen=True, eq=False)
class Spans:
    """`lengths` counts each document's characters, and `tokens` are its words, in order.

    `unit` is what the raters chose among. Names are in each marking's `rater`. Users' text and
    ids are in `Items` alone, and no estimate reads them.
    """

    markings: tuple[Marking, ...]
    scheme: Scheme
    lengths: Ints
    tokens: Ranges
    unit: Literal["character", "token"] = "character"
    plan: Plan = field(default_factory=Plan)

    @property
    def raters(self) -> list[Rater]:
        return [marking.rater for marking in self.markings]
