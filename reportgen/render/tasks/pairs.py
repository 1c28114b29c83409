"""The pairs of raters that a table of differences is about, and the links to what it counts."""

from __future__ import annotations

from typing import NamedTuple

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.tasks.matching import MatchLayer, Pair, RaterPairs
from reportgen.model.arrays import Flags
from reportgen.render.addresses import Addresses

MOST_TABLED = 3
MOST_SHOWN = 21
"""The pairs of seven coders. Of more, the view has only the first coder's."""


class Sides(NamedTuple):
    """Some of an evaluation's pairs, and what to call their first and their second raters."""

    scored: Evaluation
    pairs: list[Pair]
    first: str
    second: str

    @property
    def within(self) -> Flags:
        return RaterPairs.of(self.scored).within

    @property
    def are_alike(self) -> bool:
        """Whether it means nothing on which side a rater stands, as among pooled coders."""
        return len(self.pairs) > 1 and not self.scored.scope.model

    def address(self, at: Addresses, **filters: str) -> str | None:
        """Of the view of texts, narrowed to these pairs. None if it does not have them all."""
        if not set(self.pairs) <= set(shown_pairs(self.scored)):
            return None
        split = {"split": self.scored.scope.split} if self.scored.scope.split else {}
        return at.texts(pairs=key_of(self.pairs), **split, **filters)


def key_of(pairs: list[Pair]) -> str:
    return "_".join(f"{first}-{second}" for first, second in pairs)


def shown_pairs(scored: Evaluation) -> list[Pair]:
    pairs = RaterPairs.of(scored).pairs
    if len(pairs) <= MOST_SHOWN:
        return pairs
    return [pair for pair in pairs if pair[0] == pairs[0][0]][:MOST_SHOWN]


def pooled(layer: MatchLayer, scored: Evaluation) -> Sides:
    pairs, model = RaterPairs.of(scored).pairs, scored.scope.model
    first, second = (set(map(layer.title, side)) for side in zip(*pairs, strict=True))
    if len(first) == len(second) == 1:
        return Sides(scored, pairs, first.pop(), second.pop())
    if model:
        return Sides(scored, pairs, first.pop() if len(first) == 1 else "Coders", model)
    return Sides(scored, pairs, "One coder", "Another")


def tabled(layer: MatchLayer, scored: Evaluation) -> list[Sides]:
    """Each pair by itself, so that a table can name both raters; if there are many, all at once."""
    if len(pairs := RaterPairs.of(scored).pairs) > MOST_TABLED:
        return [pooled(layer, scored)]
    return [Sides(scored, [pair], *map(layer.title, pair)) for pair in pairs]


def foremost(layer: MatchLayer, scored: Evaluation) -> Sides:
    pair = RaterPairs.of(scored).pairs[0]
    return Sides(scored, [pair], *map(layer.title, pair))
