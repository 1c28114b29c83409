"""The data behind the view of sentences or passages, which `texts.js` filters."""

from __future__ import annotations

import json
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from reportgen.analysis.core.items import splits
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.tasks.matching import MatchLayer, Pair
from reportgen.analysis.tasks.spans import SpanLayer
from reportgen.analysis.tasks.trees import TreeLayer
from reportgen.metrics.scores.spans import Outcome
from reportgen.render.tasks.arcs import drawing
from reportgen.render.tasks.highlights import Passage, SpanComparison, highlighted, passages
from reportgen.render.tasks.pairs import key_of, pooled, shown_pairs
from reportgen.render.tasks.sentences import fault, readings, words_of

MOST_BYTES = 9_000_000
EXAMPLES = 3
_SEARCHED = 500
_TELLING_FIRST = (
    Outcome.BOUNDARY,
    Outcome.LABEL,
    Outcome.FIRST,
    Outcome.SECOND,
    Outcome.BOTH,
    Outcome.EXACT,
)


class Fact(NamedTuple):
    """What two raters made of one span or word. Tables count these, and the view finds them.

    `first` and `second` are their labels, and `marks` the numbers of its parts in the drawing.
    """

    pair: str
    kind: str
    first: str | None
    second: str | None
    marks: list[int]


class Card(NamedTuple):
    """One sentence or passage. `html` is safe to insert."""

    id: str
    split: str | None
    text: str
    facts: list[Fact]
    html: Markup


class Cards(NamedTuple):
    """The script that holds the cards, and how many of them it has room for."""

    script: str
    shown: int
    total: int


def _pairs(findings: LayerResults) -> list[Pair]:
    return [pair for scored in findings.leading for pair in shown_pairs(scored)]


def _choices(layer: MatchLayer, findings: LayerResults) -> dict[str, tuple[str, str, str]]:
    """A title and the two sides, for each evaluation's pairs together and for each pair."""
    found = {}
    for scored in findings.leading:
        pairs, sides = shown_pairs(scored), pooled(layer, scored)
        found[key_of(pairs)] = scored.scope.model or "The coders", sides.first, sides.second
        for pair in pairs:
            first, second = map(layer.title, pair)
            found[key_of([pair])] = f"{first} and {second}", first, second
    return found


def _splits(layer: MatchLayer) -> list[str | None]:
    names = np.full(len(layer.texts), None, dtype=object)
    for name, within in splits(layer.texts.items).items():
        names[within[layer.texts.item]] = name
    return names.tolist()


def _cards(choices: dict[str, tuple[str, str, str]], total: int, made: Iterable[Card]) -> Cards:
    """As many as a browser handles with ease."""
    rows, size = [], 0
    for card in made:
        row = json.dumps(card._asdict(), ensure_ascii=False, separators=(",", ":"))
        size += len(row.encode()) + 2
        if size > MOST_BYTES:
            break
        rows.append(row)
    script = f"window.reportPairs = {json.dumps(list(choices.items()))};\nwindow.reportCards = [\n"
    return Cards(script + ",\n".join(rows) + "];\n", len(rows), total)


def of_trees(layer: TreeLayer, findings: LayerResults) -> Cards:
    """Those with a difference first."""
    pairs, split = _pairs(findings), _splits(layer)
    alike = {pair: sum(layer.faults(pair).values(), np.int64(0)) == 0 for pair in pairs}
    order = sorted(
        (bool(alike[pair][sentence]), sentence, pair)
        for pair in pairs
        for sentence in np.flatnonzero(layer.shared(pair)).tolist()
    )

    def card(sentence: int, pair: Pair) -> Card:
        words, trees, facts = words_of(layer, sentence), readings(layer, pair, sentence), []
        for item in words:
            first, second = (tree.get(item) for tree in trees)
            if first or second:
                one, other = (reading.relation if reading else None for reading in (first, second))
                facts.append(
                    Fact(key_of([pair]), fault(first, second) or "exact", one, other, [item])
                )
        text, html = " ".join(words.values()), drawing(layer, pair, sentence)
        return Card(layer.texts.ids[sentence], split[sentence], text, facts, html)

    cards = (card(sentence, pair) for _, sentence, pair in order)
    return _cards(_choices(layer, findings), len(order), cards)


def of_spans(layer: SpanLayer, findings: LayerResults) -> Cards:
    """Those with a difference first."""
    found = sorted(passages(layer, _pairs(findings)), key=lambda passage: not passage.differs)
    split = _splits(layer)

    def fact(compared: SpanComparison) -> Fact:
        pair, outcome, *marks = compared.pair, compared.outcome, compared.first, compared.second
        first, second = (layer.labels[mark.label] if mark else None for mark in marks)
        return Fact(
            key_of([pair]), outcome.name.lower(), first, second, [m.number for m in marks if m]
        )

    def card(passage: Passage) -> Card:
        document, facts = passage.document, list(map(fact, passage.compared))
        html = highlighted(layer, passage)
        return Card(layer.texts.ids[document], split[document], passage.text, facts, html)

    return _cards(_choices(layer, findings), len(found), map(card, found))


def examples(layer: SpanLayer, findings: LayerResults) -> list[Markup]:
    """Short passages that between them show the kinds of disagreement."""
    found = sorted(islice(passages(layer, _pairs(findings)), _SEARCHED), key=lambda p: len(p.text))
    chosen: list[Passage] = []
    for outcome in _TELLING_FIRST:
        showing = (p for p in found if any(one.outcome == outcome for one in p.compared))
        chosen += islice((passage for passage in showing if passage not in chosen), 1)
    return [highlighted(layer, passage) for passage in chosen[:EXAMPLES]]
