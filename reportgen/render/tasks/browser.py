"""The data behind the view of sentences or passages, which `structure.js` filters."""

from __future__ import annotations

import json
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.tasks.matching import Pair
from reportgen.analysis.tasks.spans import SpanLayer
from reportgen.analysis.tasks.trees import TreeLayer
from reportgen.metrics.scores.spans import Outcome
from reportgen.render.tasks.arcs import drawing
from reportgen.render.tasks.highlights import Passage, highlighted, passages
from reportgen.render.tasks.sentences import fault, readings, words_of

MOST_BYTES = 9_000_000
MOST_PAIRS = 7
EXAMPLES = 3
_SEARCHED = 500


class Card(NamedTuple):
    """`facts` pair a kind of difference with the label concerned. `html` is safe to insert."""

    unit: int
    id: str
    view: str
    text: str
    facts: list[tuple[str, str]]
    html: Markup


class Cards(NamedTuple):
    script: str
    shown: int
    total: int


def shown_pairs(findings: LayerResults) -> list[Pair]:
    """The first coder with each other, and each model's first run with its reference."""

    def of(scored: Evaluation) -> Iterable[Pair]:
        first = scored.panel.pairs[0]
        return (
            [first] if scored.scope.model else (p for p in scored.panel.pairs if p[0] == first[0])
        )

    return [pair for scored in findings.leading for pair in islice(of(scored), MOST_PAIRS)]


def _cards(total: int, made: Iterable[Card]) -> Cards:
    """As many as a browser handles with ease."""
    rows, size = [], 0
    for card in made:
        row = json.dumps(card._asdict(), ensure_ascii=False, separators=(",", ":"))
        size += len(row.encode()) + 2
        if size > MOST_BYTES:
            break
        rows.append(row)
    return Cards("window.reportCards = [\n" + ",\n".join(rows) + "];\n", len(rows), total)


def of_trees(layer: TreeLayer, findings: LayerResults) -> Cards:
    """Those with a difference first."""
    pairs = shown_pairs(findings)
    alike = {pair: sum(layer.faults(pair).values(), np.int64(0)) == 0 for pair in pairs}
    order = sorted(
        (bool(alike[pair][sentence]), sentence, pair)
        for pair in pairs
        for sentence in np.flatnonzero(layer.shared(pair)).tolist()
    )

    def card(sentence: int, pair: Pair) -> Card:
        words, (first, second) = words_of(layer, sentence), readings(layer, pair, sentence)
        facts = {
            (fault(first.get(item), second.get(item)) or "exact", own.relation)
            for tree in (first, second)
            for item, own in tree.items()
        }
        view, text = " and ".join(map(layer.title, pair)), " ".join(words.values())
        html = drawing(layer, pair, sentence)
        return Card(sentence, layer.texts.ids[sentence], view, text, sorted(facts), html)

    return _cards(len(order), (card(sentence, pair) for _, sentence, pair in order))


def of_spans(layer: SpanLayer, findings: LayerResults) -> Cards:
    """Those with a difference first."""
    found = sorted(passages(layer, shown_pairs(findings)), key=lambda passage: not passage.differs)
    cards = (
        Card(
            passage.document,
            layer.texts.ids[passage.document],
            "",
            passage.text,
            sorted(
                {
                    (Outcome(mark.outcome).name.lower(), layer.labels[mark.label])
                    for own in passage.marks.values()
                    for mark in own
                    if mark.outcome >= 0
                }
            ),
            highlighted(layer, passage),
        )
        for passage in found
    )
    return _cards(len(found), cards)


def examples(layer: SpanLayer, findings: LayerResults) -> list[Markup]:
    """Short passages that between them show the kinds of disagreement."""
    found = sorted(
        islice(passages(layer, shown_pairs(findings)), _SEARCHED), key=lambda p: len(p.text)
    )
    chosen: list[Passage] = []
    for outcome in (Outcome.BOUNDARY, Outcome.LABEL, Outcome.ALONE, Outcome.BOTH, Outcome.EXACT):
        showing = (
            p for p in found if any(m.outcome == outcome for o in p.marks.values() for m in o)
        )
        chosen += islice((passage for passage in showing if passage not in chosen), 1)
    return [highlighted(layer, passage) for passage in chosen[:EXAMPLES]]
