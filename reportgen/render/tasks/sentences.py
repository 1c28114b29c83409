"""One sentence of the trees, word by word."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from reportgen.analysis.tasks.matching import Pair
from reportgen.analysis.tasks.trees import TreeLayer

NO_RELATION = "_"


class Reading(NamedTuple):
    """What one rater made of one word."""

    head: int
    relation: str


def _items(layer: TreeLayer, sentence: int) -> range:
    return range(*np.searchsorted(layer.trees.sentence, [sentence, sentence + 1]))


def words_of(layer: TreeLayer, sentence: int) -> dict[int, str]:
    """The words of all raters by item, or their numbers where the text is withheld."""
    texts, items = layer.texts.items.texts, _items(layer, sentence)
    return {item: f"w{n}" if texts is None else texts[item] for n, item in enumerate(items, 1)}


def readings(layer: TreeLayer, pair: Pair, sentence: int) -> list[dict[int, Reading]]:
    items, names, found = _items(layer, sentence), (*layer.labels, NO_RELATION), []
    for parse in (layer.trees.parses[rater] for rater in pair):
        words = slice(*np.searchsorted(parse.item, [items.start, items.stop]))
        rows = np.column_stack([parse.item[words], parse.head[words], parse.relation[words]])
        found.append({item: Reading(head, names[code]) for item, head, code in rows.tolist()})
    return found


def fault(one: Reading | None, other: Reading | None) -> str | None:
    """How two readings of a word differ, if they do."""
    if one is None or other is None:
        return "words"
    return "head" if one.head != other.head else "relation" if one != other else None
