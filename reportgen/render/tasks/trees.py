"""The tables that show trees word by word, and their tags."""

from __future__ import annotations

from collections import Counter

import numpy as np

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.results import LayerResults, StudyResults
from reportgen.analysis.tasks.matching import Pair
from reportgen.analysis.tasks.trees import CollocationLayer, Example, TreeLayer
from reportgen.metrics.core.tables import summed
from reportgen.metrics.scores.attachment import PATTERNS
from reportgen.model.arrays import Flags
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.document.blocks import Link
from reportgen.render.sections.columns import optional
from reportgen.render.tasks.matching import sides
from reportgen.render.tasks.sentences import Reading, readings, words_of

MOST_PAIRS_LISTED = 12


def example(layer: TreeLayer, chosen: Example) -> Table:
    """A row for each word, with what either rater made of it."""
    words, (first, second) = (
        words_of(layer, chosen.sentence),
        readings(layer, chosen.pair, chosen.sentence),
    )

    def spelt(own: Reading | None) -> str:
        if own is None:
            return "no such word"
        return own.relation if own.is_root else f"{own.relation} of {words.get(own.head, '…')}"

    both = [(first.get(item), second.get(item)) for item in words]
    same_head = np.array([bool(a and b and a.head == b.head) for a, b in both])
    return Table.of(
        Column("Word", list(words.values())),
        *(
            Column(layer.title(r), [spelt(own[n]) for own in both])
            for n, r in enumerate(chosen.pair)
        ),
        summed("Same head", 1.0 * same_head),
        summed("And relation", 1.0 * (same_head & [a == b for a, b in both])),
    )


def confused_relations(layer: TreeLayer, scored: Evaluation) -> Table | None:
    """Among the words with the same head."""
    counts: Counter[tuple[int, int]] = Counter()
    for pair in scored.panel.pairs:
        (i, j), (one, other) = layer.matches(pair, "attached"), (layer.annotations[r] for r in pair)
        differ = (one.label[i] != other.label[j]) & scored.panel.within[one.text[i]]
        counts.update(
            zip(one.label[i[differ]].tolist(), other.label[j[differ]].tolist(), strict=True)
        )
    if not (common := counts.most_common(MOST_PAIRS_LISTED)):
        return None
    names = (*layer.labels, "")
    return Table.of(
        *(
            Column(s, [names[codes[n]] for codes, _ in common])
            for n, s in enumerate(sides(layer, scored))
        ),
        Column("Words", [count for _, count in common]),
    )


def unshared_pairs(
    layer: CollocationLayer, pair: Pair, within: Flags, side: int, at: Addresses
) -> Table | None:
    """The commonest pairs that one side has and the other lacks, each leading to a sentence."""
    rater, chosen = pair[side], layer.unmatched(pair, within)[side]
    names = layer.named(rater, chosen)
    sentence = dict(zip(names, layer.annotations[rater].text[chosen].tolist(), strict=True))
    if not (common := Counter(names).most_common(MOST_PAIRS_LISTED)):
        return None
    return Table.of(
        Column(
            "Pair", [Link(f"{p.first} + {p.second}", at.texts(unit=sentence[p])) for p, _ in common]
        ),
        Column("Type", [PATTERNS[p.pattern].title for p, _ in common]),
        Column("Times", [count for _, count in common]),
    )


def tags(results: StudyResults, at: Addresses) -> Table | None:
    """Each column of tags: the coders' leading coefficient, and each model's accuracy."""
    found = results.variables
    if not found:
        return None

    def accuracy(own: LayerResults, model: str) -> object:
        return next((one.scores["accuracy"] for one in own.evaluations_of(model)[-1:]), None)

    def page(own: LayerResults) -> str | None:
        scored = own.splits[-1].evaluations[0].scope.model if own.splits else None
        return (
            at.page("agreement", own.name)
            if own.agreement
            else scored and at.page("model", own.name, scored)
        )

    agreed = [own.agreement.headline if own.agreement else None for own in found]
    title = next((e.kind.title for e in agreed if e), "")
    return Table.of(
        Column("Tag", [Link(own.name, page(own)) for own in found]),
        Column("Values", [len(own.variable.scheme) for own in found]),
        optional(f"Coders: {title}", agreed),
        *(
            optional(f"{m.name}: accuracy", [accuracy(own, m.name) for own in found])
            for m in results.study.models
        ),
    )
