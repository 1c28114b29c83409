"""Each rater's spans highlighted on the text, passage by passage."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from reportgen.analysis.tasks.matching import Pair
from reportgen.analysis.tasks.spans import SpanLayer
from reportgen.metrics.scores.spans import Outcome
from reportgen.model.arrays import MISSING
from reportgen.render.text import literal

COLOURS = 6
DEEPEST = 4
SHORTEST_PASSAGE = 100
LONGEST_PASSAGE = 500
_SENTENCE_END = re.compile(r"\n\s*|(?<=[.!?])\s+(?=[^a-z\d])|(?<=[。।])")
_HIDDEN = "·"


class Mark(NamedTuple):
    start: int
    end: int
    label: int
    outcome: int


class Passage(NamedTuple):
    """`marks` has the spans of each rater who annotated the document, from the passage's start."""

    document: int
    text: str
    marks: dict[int, list[Mark]]

    @property
    def differs(self) -> bool:
        return any(mark.outcome > Outcome.EXACT for own in self.marks.values() for mark in own)


def passages(layer: SpanLayer, pairs: Sequence[Pair]) -> Iterator[Passage]:
    """The stretches that hold a span, cut at the ends of sentences and never inside a span."""
    raters = [r for r, own in enumerate(layer.annotations) if own.rater.role == "gold"]
    raters = sorted({*raters, *(rater for pair in pairs for rater in pair)})
    worst = {rater: np.full(len(layer.spans.markings[rater]), MISSING) for rater in raters}
    for pair in pairs:
        for rater, outcomes in zip(pair, layer.outcomes(pair), strict=True):
            worst[rater] = np.maximum(worst[rater], outcomes)
    by_document: dict[int, list[tuple[int, Mark]]] = defaultdict(list)
    for rater in raters:
        own = layer.spans.markings[rater]
        rows = np.column_stack([own.document, own.start, own.end, own.label, worst[rater]])
        for document, *mark in rows.tolist():
            by_document[document].append((rater, Mark(*mark)))
    for document, marks in sorted(by_document.items()):
        text = _text(layer, document)
        cuts = _cuts(text, [mark for _, mark in marks])
        present = [rater for rater in raters if layer.annotations[rater].covered[document]]
        found: dict[int, dict[int, list[Mark]]] = defaultdict(lambda: defaultdict(list))
        places = np.searchsorted(cuts, [mark.start for _, mark in marks], side="right") - 1
        for place, (rater, mark) in zip(places.tolist(), marks, strict=True):
            moved = mark._replace(start=mark.start - cuts[place], end=mark.end - cuts[place])
            found[place][rater].append(moved)
        for place, within in sorted(found.items()):
            yield Passage(
                document, text[cuts[place] : cuts[place + 1]], {r: within[r] for r in present}
            )


def _text(layer: SpanLayer, document: int) -> str:
    """Where the text is withheld, a dot for each of its letters."""
    if (texts := layer.texts.items.texts) is not None:
        return texts[document]
    tokens, shown = layer.spans.tokens, [" "] * layer.spans.lengths[document]
    own = slice(*np.searchsorted(tokens.document, [document, document + 1]))
    for start, end in zip(tokens.start[own], tokens.end[own], strict=True):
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


def highlighted(layer: SpanLayer, passage: Passage) -> Markup:
    lines = "".join(
        f"<dt>{literal(layer.title(rater))}</dt><dd>{_line(passage.text, own, layer.labels)}</dd>"
        for rater, own in passage.marks.items()
    )
    return Markup(f'<dl class="spans" data-search-exclude="">{lines}</dl>')


def _line(text: str, marks: Sequence[Mark], labels: Sequence[str]) -> str:
    """Overlapping spans lie on one another; brackets and a label at the end tell them apart."""
    opening: dict[int, list[Mark]] = defaultdict(list)
    closing: dict[int, list[Mark]] = defaultdict(list)
    for mark in sorted(marks, key=lambda mark: (mark.start, -mark.end)):
        opening[mark.start].append(mark)
        closing[mark.end].insert(0, mark)
    written: list[str] = []
    active: list[Mark] = []
    for start, end in pairwise(sorted({0, len(text), *opening, *closing})):
        active = [mark for mark in active if mark.end > start] + opening[start]
        written += (f'<b class="c{mark.label % COLOURS}">[</b>' for mark in opening[start])
        layers = [f'<mark class="c{mark.label % COLOURS}">' for mark in active[-DEEPEST:]]
        written += [*layers, literal(text[start:end]), "</mark>" * len(layers)]
        written += (_closing(mark, labels[mark.label]) for mark in closing[end])
    return "".join(written)


def _closing(mark: Mark, label: str) -> str:
    differs = mark.outcome > Outcome.EXACT
    tag = f'<small class="differs">≠ {literal(label)}' if differs else f"<small>{literal(label)}"
    return f'<b class="c{mark.label % COLOURS}">]{tag}</small></b>'
