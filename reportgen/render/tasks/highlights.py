"""Each rater's spans highlighted on the text, passage by passage."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from reportgen.analysis.tasks.matching import Pair
from reportgen.analysis.tasks.spans import SpanLayer
from reportgen.metrics.scores.spans import Outcome
from reportgen.model.arrays import MISSING
from reportgen.read.content.keys import grouped
from reportgen.render.tasks.pairs import key_of
from reportgen.render.text import literal

COLOURS = 6
DEEPEST = 4
SHORTEST_PASSAGE = 100
LONGEST_PASSAGE = 500
_SENTENCE_END = re.compile(r"\n\s*|(?<=[.!?])\s+(?=[^a-z\d])|(?<=[。।])")
MOST_NAMED = 4
_DIFFERENCES = {
    Outcome.BOUNDARY: "other boundary",
    Outcome.LABEL: "other label",
    Outcome.BOTH: "other boundary and label",
}
_HIDDEN = "·"


class Mark(NamedTuple):
    """A span. `number` tells it from every other rater's, and `outcomes` are by pair of raters."""

    start: int
    end: int
    label: int
    number: int
    outcomes: dict[Pair, Outcome]


class SpanComparison(NamedTuple):
    """What became of one span, or of two that go together."""

    pair: Pair
    outcome: Outcome
    first: Mark | None
    second: Mark | None


class ShownPassage(NamedTuple):
    """`marks` has the spans of each rater who annotated the document, from the passage's start."""

    document: int
    text: str
    marks: dict[int, list[Mark]]
    compared: list[SpanComparison]

    @property
    def differs(self) -> bool:
        return any(one.outcome != Outcome.EXACT for one in self.compared)


def passages(layer: SpanLayer, pairs: Sequence[Pair]) -> Iterator[ShownPassage]:
    """The stretches that hold a span, cut at the ends of sentences and never inside a span."""
    raters = sorted({*layer.raters("gold"), *(rater for pair in pairs for rater in pair)})
    numbers, marks = count(), {}
    by_document: dict[int, list[tuple[int, Mark]]] = defaultdict(list)
    for rater in raters:
        spans = layer.spans.markings[rater]
        rows = np.column_stack([spans.start, spans.end, spans.label]).tolist()
        marks[rater] = [Mark(start, end, label, next(numbers), {}) for start, end, label in rows]
        for document, mark in zip(spans.document.tolist(), marks[rater], strict=True):
            by_document[document].append((rater, mark))
    compared = _compared(layer, pairs, marks)
    for document, listed in sorted(by_document.items()):
        text = _text(layer, document)
        cuts = _cuts(text, [mark for _, mark in listed])
        present = [rater for rater in raters if layer.annotations[rater].covered[document]]
        places = np.searchsorted(cuts, [mark.start for _, mark in listed], side="right") - 1
        for place, within in sorted(grouped(zip(places.tolist(), listed, strict=True)).items()):
            start, end = cuts[place : place + 2]
            lines: dict[int, list[Mark]] = {rater: [] for rater in present}
            for rater, mark in within:
                lines[rater].append(mark._replace(start=mark.start - start, end=mark.end - start))
            here = [one for _, mark in within for one in compared[mark.number]]
            yield ShownPassage(document, text[start:end], lines, here)


def _compared(
    layer: SpanLayer, pairs: Sequence[Pair], marks: Mapping[int, Sequence[Mark]]
) -> dict[int, list[SpanComparison]]:
    """Each comparison under the number of its first span. Fills in the marks' outcomes."""
    found = defaultdict(list)
    for pair in pairs:
        for code, *places in np.column_stack(layer.pairing(pair)).tolist():
            first, second = (
                marks[r][n] if n != MISSING else None for r, n in zip(pair, places, strict=True)
            )
            both = [mark for mark in (first, second) if mark]
            found[both[0].number].append(SpanComparison(pair, Outcome(code), first, second))
            for mark in both:
                mark.outcomes[pair] = Outcome(code)
    return found


def _text(layer: SpanLayer, document: int) -> str:
    """Where the text is withheld, a dot for each of its letters."""
    if (texts := layer.texts.items.texts) is not None:
        return texts[document]
    tokens, shown = layer.spans.tokens, [" "] * layer.spans.lengths[document]
    inside = slice(*np.searchsorted(tokens.document, [document, document + 1]))
    for start, end in zip(tokens.start[inside], tokens.end[inside], strict=True):
        shown[start:end] = _HIDDEN * (end - start)
    return "".join(shown)


def _cuts(text: str, marks: Sequence[Mark]) -> list[int]:
    depth = np.zeros(len(text) + 2, dtype=int)
    np.add.at(depth, [mark.start + 1 for mark in marks], 1)
    np.add.at(depth, [mark.end for mark in marks], -1)
    inside, cuts = np.cumsum(depth) > 0, [0]
    ends = {found.end() for found in _SENTENCE_END.finditer(text)}
    spaces = re.finditer(r"\s+", text) if len(text) > LONGEST_PASSAGE else ()
    for place in sorted(ends | {found.end() for found in spaces}):
        enough = SHORTEST_PASSAGE if place in ends else LONGEST_PASSAGE
        if place - cuts[-1] >= enough and not inside[place] and place < len(text):
            cuts.append(place)
    return [*cuts, len(text)]


def highlighted(layer: SpanLayer, passage: ShownPassage) -> Markup:
    lines = "".join(
        f'<dt data-rater="{rater}">{literal(layer.title(rater))}</dt>'
        f'<dd data-rater="{rater}">{_line(passage.text, marks, partial(_tag, layer, rater))}</dd>'
        for rater, marks in passage.marks.items()
    )
    return Markup(f'<dl class="spans" data-search-exclude="">{lines}</dl>')


def _line(text: str, marks: Sequence[Mark], tag: Callable[[Mark], str]) -> str:
    """Overlapping spans lie on one another; brackets and a label at the end tell them apart."""
    outer_first = sorted(marks, key=lambda mark: (mark.start, -mark.end))
    opening = defaultdict(list, grouped((mark.start, mark) for mark in outer_first))
    closing = defaultdict(list, grouped((mark.end, mark) for mark in reversed(outer_first)))
    written: list[str] = []
    active: list[Mark] = []
    for start, end in pairwise(sorted({0, len(text), *opening, *closing})):
        active = [mark for mark in active if mark.end > start] + opening[start]
        written += (f'<b class="c{mark.label % COLOURS}">[</b>' for mark in opening[start])
        layers = [f'<mark class="c{mark.label % COLOURS}">' for mark in active[-DEEPEST:]]
        written += [*layers, literal(text[start:end]), "</mark>" * len(layers)]
        written += (f'<b class="c{mark.label % COLOURS}">]{tag(mark)}</b>' for mark in closing[end])
    return "".join(written)


def _tag(layer: SpanLayer, rater: int, mark: Mark) -> str:
    """The span's label, and how it differs from each other rater's; among many, without names."""
    differences: dict[str, list[Pair]] = defaultdict(list)
    for pair, outcome in mark.outcomes.items():
        other = layer.title(sum(pair) - rater) if len(mark.outcomes) <= MOST_NAMED else "another"
        if outcome != Outcome.EXACT:
            differences[f"{_DIFFERENCES.get(outcome, 'not')} in {other}"].append(pair)
    said = "".join(
        f' <i data-pairs="{key_of(pairs)}">{literal(words)}</i>'
        for words, pairs in differences.items()
    )
    return f'<small data-mark="{mark.number}">{literal(layer.labels[mark.label])}{said}</small>'
