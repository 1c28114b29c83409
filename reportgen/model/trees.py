"""Dependency trees over the study's items, which are the words of all raters, aligned."""

from __future__ import annotations

from dataclasses import dataclass, field

from reportgen.model.arrays import Ints, Texts
from reportgen.model.ratings import Rater
from reportgen.model.settings import Plan

ROOT = -1
"""The head of a word that depends on no other."""


@dataclass(frozen=True, eq=False)
class Parse:
    """One rater's trees. `item`, `head`, `relation` and `tag` have an entry per word, by item.

    Words that two raters' files align are the same item. `head` is the item of the word's head,
    or `ROOT`. `relation` and `tag` are positions in the names that `Trees` holds. `sentences` are
    those of `Trees` whose text this rater has, wherever the rater put the breaks.
    """

    rater: Rater
    item: Ints
    head: Ints
    relation: Ints
    tag: Ints
    sentences: Ints


@dataclass(frozen=True, eq=False)
class Trees:
    """`sentence` gives each item's position in `sentence_ids`; a sentence's items are adjacent.

    Names are in each parse's `rater`, and ids in `sentence_ids`. Users' text is elsewhere: the
    words are `Items.texts`, and their lemmas are the labels of the variable called `lemma`. No
    estimate depends on either, as long as different lemmas keep different labels.
    """

    parses: tuple[Parse, ...]
    sentence: Ints
    sentence_ids: Texts
    relations: tuple[str, ...]
    tags: tuple[str, ...]
    plan: Plan = field(default_factory=Plan)

    @property
    def raters(self) -> list[Rater]:
        return [parse.rater for parse in self.parses]
