"""The tables that show trees word by word, and their tags."""

from __future__ import annotations

from collections import Counter

import numpy as np

from reportgen.analysis.tasks.trees import CollocationLayer, Example, TreeLayer
from reportgen.metrics.scores.attachment import PATTERNS
from reportgen.model.table import Column, Table, summed
from reportgen.model.trees import ROOT
from reportgen.read.content.keys import grouped
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Link
from reportgen.render.tasks.pairs import Sides
from reportgen.render.tasks.sentences import NO_RELATION, Reading, fault, readings, words_of

MOST_PAIRS_LISTED = 12


def example(layer: TreeLayer, chosen: Example) -> Table:
    """A row for each word, with what either rater made of it."""
    words = words_of(layer, chosen.sentence)
    first, second = trees = readings(layer, chosen.pair, chosen.sentence)

    def spelt(reading: Reading | None) -> str:
        if reading is None:
            return "no such word"
        return reading.relation + f" of {words.get(reading.head, '…')}" * (reading.head != ROOT)

    faults = [fault(first.get(item), second.get(item)) for item in words]
    return Table.of(
        Column("Word", list(words.values())),
        *(
            Column(layer.title(rater), [spelt(tree.get(item)) for item in words])
            for rater, tree in zip(chosen.pair, trees, strict=True)
        ),
        summed("Same head", np.array([one in (None, "relation") for one in faults], float)),
        summed("And relation", np.array([one is None for one in faults], float)),
    )


def confused_relations(layer: TreeLayer, sides: Sides, at: Addresses) -> Table:
    """Among the words with the same head. Each count leads to its words."""
    counts: Counter[tuple[int, ...]] = Counter()
    for pair in sides.pairs:
        (i, j), (one, other) = layer.matches(pair, "attached"), (layer.annotations[r] for r in pair)
        differ = (one.label[i] != other.label[j]) & sides.within[one.text[i]]
        both = np.column_stack([one.label[i[differ]], other.label[j[differ]]])
        counts.update(map(tuple, (np.sort(both) if sides.are_alike else both).tolist()))
    names, rows = (*layer.labels, NO_RELATION), []
    first, second = ("label", "other") if sides.are_alike else ("first", "second")
    for (a, b), count in counts.most_common(MOST_PAIRS_LISTED):
        address = sides.address(at, show="relation", **{first: names[a], second: names[b]})
        rows.append((names[a], names[b], Link(f"{count:,}", address)))
    return Table.of_rows((sides.first, sides.second, "Words"), rows)


def unshared_pairs(layer: CollocationLayer, sides: Sides, side: int, at: Addresses) -> Table:
    """The commonest pairs that one side has and the other lacks, each leading to its dependents."""
    (pair,) = sides.pairs
    rater, chosen = pair[side], layer.unmatched(pair, sides.within)[side]
    dependents = map(str, layer.found[rater].dependent[chosen])
    words = grouped(zip(layer.named(rater, chosen), dependents, strict=True))
    rows = []
    for one in sorted(words, key=lambda name: -len(words[name]))[:MOST_PAIRS_LISTED]:
        times = Link(f"{len(words[one]):,}", sides.address(at, marks="_".join(words[one])))
        rows.append((f"{one.first} + {one.second}", PATTERNS[one.pattern].title, times))
    return Table.of_rows(("Pair", "Type", "Times"), rows)
