"""Cuts every rater's BIO tokens into the same sentences: those of the first who has the text."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise

import numpy as np

from reportgen.model.arrays import Flags
from reportgen.model.ratings import Rater
from reportgen.read.align.passages import CommonText
from reportgen.read.content.texts import Passage, Range, Span, squeezed


def with_common_breaks(raters: Mapping[Rater, Sequence[Passage]]) -> dict[Rater, list[Passage]]:
    """A break that would cut someone's token or span is given up."""
    text, placed = CommonText(), {}
    for rater, sentences in raters.items():
        starts = text.place(sentences, may_add=True).starts
        placed[rater] = [replace(one, anchor=starts.get(one)) for one in sentences]
    is_break = np.zeros(text.starts[-1] + 1, dtype=bool)
    is_break[text.starts] = True
    for one in chain.from_iterable(placed.values()):
        for start, end in _uncuttable(one) if _spans_a_break(one, is_break) else ():
            is_break[start + 1 : end] = False
    ids = {start: one.id for start, one in zip(text.starts, text.sentences, strict=False)}
    recut: dict[Rater, list[Passage]] = {rater: [] for rater in placed}
    for rater, sentences in placed.items():
        runs: list[list[Passage]] = []
        for one in sentences:
            if not runs or one.anchor is None or is_break[one.anchor]:
                runs.append([])
            runs[-1].append(one)
        for whole in map(_joined, runs):
            recut[rater] += (
                _cut(whole, is_break, ids) if _spans_a_break(whole, is_break) else [whole]
            )
    return recut


def _spans_a_break(one: Passage, is_break: Flags) -> bool:
    size = len(one.characters)
    return one.anchor is not None and bool(is_break[one.anchor + 1 : one.anchor + size].any())


def _places(one: Passage) -> list[int]:
    """Where each offset of a sentence lies in the text of all, which has no white space."""
    return list(accumulate(map(len, map(squeezed, one.text or "")), initial=one.anchor or 0))


def _uncuttable(one: Passage) -> list[Range]:
    places, ranges = _places(one), [*(one.tokens or ()), *(span.pieces[0] for span in one.spans)]
    return [(places[start], places[end]) for start, end in ranges]


def _joined(sentences: Sequence[Passage]) -> Passage:
    if len(sentences) == 1:
        return sentences[0]
    spans: list[Span] = []
    tokens: list[Range] = []
    for one in sentences:
        offset = tokens[-1][1] + 1 if tokens else 0
        spans += [span._replace(pieces=_moved(span.pieces, offset)) for span in one.spans]
        tokens += _moved(one.tokens or (), offset)
    text = " ".join(one.text or "" for one in sentences)
    return replace(sentences[0], text=text, spans=spans, tokens=tokens)


def _cut(whole: Passage, is_break: Flags, ids: Mapping[int, str | None]) -> Iterator[Passage]:
    places, tokens = _places(whole), whole.tokens or ()
    spans = sorted(whole.spans, key=lambda span: span.pieces)
    starts = [span.pieces[0][0] for span in spans]
    openers = [n for n, (start, _) in enumerate(tokens) if is_break[places[start]]]
    for first, after in pairwise([*openers, len(tokens)]):
        start, end = tokens[first][0], tokens[after - 1][1]
        within = spans[bisect_left(starts, start) : bisect_left(starts, end)]
        yield replace(
            whole,
            id=ids[places[start]],
            text=(whole.text or "")[start:end],
            spans=[span._replace(pieces=_moved(span.pieces, -start)) for span in within],
            tokens=_moved(tokens[first:after], -start),
            anchor=places[start],
        )


def _moved(ranges: Sequence[Range], offset: int) -> tuple[Range, ...]:
    return tuple((start + offset, end + offset) for start, end in ranges)
