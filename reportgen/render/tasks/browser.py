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
from reportgen.render.page import BrowserData
from reportgen.render.tasks.arcs import drawing
from reportgen.render.tasks.highlights import ShownPassage, SpanComparison, highlighted, passages
from reportgen.render.tasks.pairs import key_of, pooled, shown_pairs
from reportgen.render.tasks.sentences import fault, readings, words_of

MOST_BYTES = 9_000_000
EXAMPLES = 3
_SEARCHED = 500
_UNLIKE = (Outcome.BOUNDARY, Outcome.LABEL, Outcome.FIRST, Outcome.SECOND, Outcome.BOTH)
"""The ways to disagree, the most telling first."""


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
    """One sentence, or one passage of the `document` so numbered. `html` is safe to insert."""

    document: int
    text: str
    facts: list[Fact]
    html: Markup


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


def _cards(
    layer: MatchLayer, findings: LayerResults, total: int, made: Iterable[Card]
) -> BrowserData:
    """As many as a browser handles with ease."""
    split_of = np.full(len(layer.texts), None, dtype=object)
    for name, within in splits(layer.texts.items).items():
        split_of[within[layer.texts.item]] = name
    rows, size = [], 0
    for document, text, facts, html in made:
        place = {"id": layer.texts.ids[document], "split": split_of[document]}
        card = {**place, "text": text, "facts": facts, "html": html}
        row = json.dumps(card, ensure_ascii=False, separators=(",", ":"))
        if (size := size + len(row.encode()) + 2) > MOST_BYTES:
            break
        rows.append(row)
    choices = json.dumps(list(_choices(layer, findings).items()))
    script = f"window.reportPairs = {choices};\nwindow.reportCards = [\n"
    return BrowserData(script + ",\n".join(rows) + "];\n", len(rows), total)


def of_trees(layer: TreeLayer, findings: LayerResults) -> BrowserData:
    """Those with a difference first."""
    pairs = _pairs(findings)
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
                kind = fault(first, second) or "exact"
                facts.append(Fact(key_of([pair]), kind, one, other, [item]))
        return Card(sentence, " ".join(words.values()), facts, drawing(layer, pair, sentence))

    return _cards(layer, findings, len(order), (card(text, pair) for _, text, pair in order))


def of_spans(layer: SpanLayer, findings: LayerResults) -> BrowserData:
    """Those with a difference first."""
    found = sorted(passages(layer, _pairs(findings)), key=lambda passage: not passage.differs)

    def fact(compared: SpanComparison) -> Fact:
        pair, outcome, *marks = compared.pair, compared.outcome, compared.first, compared.second
        first, second = (layer.labels[mark.label] if mark else None for mark in marks)
        numbers = [mark.number for mark in marks if mark]
        return Fact(key_of([pair]), outcome.name.lower(), first, second, numbers)

    def card(one: ShownPassage) -> Card:
        return Card(one.document, one.text, list(map(fact, one.compared)), highlighted(layer, one))

    return _cards(layer, findings, len(found), map(card, found))


def examples(layer: SpanLayer, findings: LayerResults) -> list[Markup]:
    """Short passages that between them show the kinds of disagreement."""
    found = sorted(islice(passages(layer, _pairs(findings)), _SEARCHED), key=lambda p: len(p.text))
    chosen: list[ShownPassage] = []
    for outcome in (*_UNLIKE, Outcome.EXACT):
        showing = (p for p in found if any(one.outcome == outcome for one in p.compared))
        chosen += islice((passage for passage in showing if passage not in chosen), 1)
    return [highlighted(layer, passage) for passage in chosen[:EXAMPLES]]
