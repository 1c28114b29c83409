"""Scores of dependency trees: attachment, and the collocations that trees yield."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from reportgen.metrics.core.families import ATTACHMENT, COLLOCATIONS
from reportgen.metrics.core.matches import Criterion, MatchScore, match_scores
from reportgen.model.arrays import MISSING, Ints
from reportgen.model.estimate import Kind
from reportgen.model.trees import ROOT, Parse, Trees

Matches = tuple[Ints, Ints]
"""The positions of the things that match, among the first rater's and among the second's."""

_ALIGNED = Criterion("aligned", "words", "they cover the same characters")
_ATTACHED = Criterion("attached", "words", "they are aligned and have the same head")
_LABELLED = Criterion("labelled", "words", "they are aligned and have the same head and relation")
_SAME_PAIR = Criterion("same", "pairs", "they join the same two words and are of the same type")

_conll_kind = partial(Kind, family=ATTACHMENT, source="zeman2018")
LAS = MatchScore(_conll_kind("las", "LAS", written="share"), _LABELLED)
UAS = MatchScore(_conll_kind("uas", "UAS", written="share", roles=("second",)), _ATTACHED)
WORD_F1 = MatchScore(_conll_kind("word_f1", "Word F1"), _ALIGNED)
RELATION_PRECISION, RELATION_RECALL = (
    MatchScore(Kind(score, score.capitalize(), ATTACHMENT, roles=("part",)), _LABELLED, score)
    for score in ("precision", "recall")
)
COLLOCATION_F1, COLLOCATION_PRECISION, COLLOCATION_RECALL = match_scores(
    "collocation_{}", "Collocation", COLLOCATIONS, _SAME_PAIR
)


class CollocationType(NamedTuple):
    """A type of collocation, by the word classes at both ends of a relation."""

    title: str
    head: str
    relation: str
    dependent: str
    head_first: bool = False


PATTERNS = {
    "JN": CollocationType("adjective + noun", "NOUN", "amod", "ADJ"),
    "NN": CollocationType("noun + noun", "NOUN", "compound", "NOUN"),
    "VN": CollocationType("verb + noun", "VERB", "obj", "NOUN", head_first=True),
}


def word_matches(first: Parse, second: Parse) -> dict[str, Matches]:
    _, i, j = np.intersect1d(first.item, second.item, assume_unique=True, return_indices=True)
    attached = first.head[i] == second.head[j]
    labelled = attached & (first.relation[i] == second.relation[j])
    return {
        _ALIGNED.name: (i, j),
        _ATTACHED.name: (i[attached], j[attached]),
        _LABELLED.name: (i[labelled], j[labelled]),
    }


class Collocations(NamedTuple):
    """The items of each pair's two words, and its position in `PATTERNS`."""

    head: Ints
    dependent: Ints
    pattern: Ints

    @classmethod
    def of(cls, parse: Parse, trees: Trees) -> Collocations:
        tags, relations = (np.array([*names, ""]) for names in (trees.tags, trees.relations))
        head_tag = np.where(
            parse.head == ROOT, MISSING, parse.tag[np.searchsorted(parse.item, parse.head)]
        )
        fitting = [
            (tags == one.head)[head_tag]
            & (relations == one.relation)[parse.relation]
            & (tags == one.dependent)[parse.tag]
            for one in PATTERNS.values()
        ]
        pattern = np.select(fitting, range(len(fitting)), MISSING)
        found = pattern != MISSING
        return cls(parse.head[found], parse.item[found], pattern[found])

    def matches(self, other: Collocations) -> dict[str, Matches]:
        _, i, j = np.intersect1d(self.dependent, other.dependent, return_indices=True)
        same = (self.head[i] == other.head[j]) & (self.pattern[i] == other.pattern[j])
        return {_SAME_PAIR.name: (i[same], j[same])}
