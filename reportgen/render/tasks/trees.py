"""The tables that show trees word by word, and their tags."""

from __future__ import annotations

from collections import Counter, defaultdict

import numpy as np

from reportgen.analysis.tasks.trees import CollocationLayer, Example, TreeLayer
from reportgen.metrics.scores.attachment import PATTERNS
from reportgen.model.table import Column, Table, summed
from reportgen.render.addresses import Addresses
from reportgen.render.document.blocks import Link
from reportgen.render.tasks.pairs import Sides
from reportgen.render.tasks.sentences import NO_RELATION, Reading, readings, words_of

MOST_PAIRS_LISTED = 12


def example(layer: TreeLayer, chosen: Example) -> Table:
    """A row for each word, with what either rater made of it."""
    words, (first, second) = (
        words_of(layer, chosen.sentence),
        readings(layer, chosen.pair, chosen.sentence),
    )

    def spelt(reading: Reading | None) -> str:
        if reading is None:
            return "no such word"
        return (
            reading.relation
            if reading.is_root
            else f"{reading.relation} of {words.get(reading.head, '…')}"
        )

    both = [(first.get(item), second.get(item)) for item in words]
    same_head = np.array([bool(a and b and a.head == b.head) for a, b in both])
    return Table.of(
        Column("Word", list(words.values())),
        *(
            Column(layer.title(r), [spelt(tree[n]) for tree in both])
            for n, r in enumerate(chosen.pair)
        ),
        summed("Same head", 1.0 * same_head),
        summed("And relation", 1.0 * (same_head & [a == b for a, b in both])),
    )


def confused_relations(layer: TreeLayer, sides: Sides, at: Addresses) -> Table | None:
    """Among the words with the same head. Each count leads to its words."""
    counts: Counter[tuple[int, ...]] = Counter()
    for pair in sides.pairs:
        (i, j), (one, other) = layer.matches(pair, "attached"), (layer.annotations[r] for r in pair)
        differ = (one.label[i] != other.label[j]) & sides.scored.panel.within[one.text[i]]
        both = np.column_stack([one.label[i[differ]], other.label[j[differ]]])
        counts.update(map(tuple, (np.sort(both) if sides.are_alike else both).tolist()))
    if not (common := counts.most_common(MOST_PAIRS_LISTED)):
        return None
    names, keys = (
        (*layer.labels, NO_RELATION),
        ("label", "other") if sides.are_alike else ("first", "second"),
    )
    first, second = ([names[codes[side]] for codes, _ in common] for side in (0, 1))
    links = [
        Link(
            f"{count:,}", sides.address(at, show="relation", **dict(zip(keys, labels, strict=True)))
        )
        for (_, count), *labels in zip(common, first, second, strict=True)
    ]
    return Table.of(
        Column(sides.first, first), Column(sides.second, second), Column("Words", links)
    )


def unshared_pairs(layer: CollocationLayer, sides: Sides, side: int, at: Addresses) -> Table | None:
    """The commonest pairs that one side has and the other lacks, each leading to its dependents."""
    (pair,) = sides.pairs
    rater, chosen = pair[side], layer.unmatched(pair, sides.scored.panel.within)[side]
    words = defaultdict(list)
    for name, word in zip(
        layer.named(rater, chosen), layer.found[rater].dependent[chosen], strict=True
    ):
        words[name].append(str(word))
    if not (common := sorted(words, key=lambda name: -len(words[name]))[:MOST_PAIRS_LISTED]):
        return None
    return Table.of(
        Column("Pair", [f"{one.first} + {one.second}" for one in common]),
        Column("Type", [PATTERNS[one.pattern].title for one in common]),
        Column(
            "Times",
            [
                Link(f"{len(words[one]):,}", sides.address(at, marks="_".join(words[one])))
                for one in common
            ],
        ),
    )
