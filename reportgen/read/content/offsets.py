"""Checks offsets against the text, and finds out how a tool counted where they do not fit."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from reportgen.model.errors import InputError
from reportgen.read.content.texts import Passage, Range, Span, squeezed
from reportgen.read.files.place import Place, quoted

UTF16 = "UTF-16 units"
_TELLING = 3
"""So many more spans must cover whole words before offsets that fit are counted otherwise."""
# Scripts that put no space between words have no such place.
_WITHIN_A_WORD = re.compile(r"[^\W\u0e00-\u0eff\u2e80-\U0010ffff]{2}")
# The first character's offset, and the width of each.
_COUNTINGS: dict[str, tuple[int, Callable[[str], int]]] = {
    UTF16: (0, lambda character: 1 + (character > "\uffff")),
    "bytes": (0, lambda character: len(character.encode(errors="replace"))),
    "line breaks as one character": (0, lambda character: int(character != "\r")),
    "line breaks as two characters": (0, lambda character: 1 + (character == "\n")),
    "a byte order mark": (1, len),
}


def checked(spans: Sequence[Span], text: str, place: Place) -> tuple[Sequence[Span], str | None]:
    """The spans with offsets in characters, and what else they had counted, if anything."""
    # Tools quote white space in their own ways, but it may not excuse a wrong counting.
    for compared in (str, squeezed):
        if all(_fits(span, text, compared) for span in spans):
            return spans, None
        for name in _COUNTINGS if all(span.quote for span in spans) else ():
            recounted = _recounted(spans, text, name)
            if all(_fits(span, text, compared) for span in recounted):
                return recounted, name
    raise _misfit(next(span for span in spans if not _fits(span, text, squeezed)), text, place)


def from_utf16(documents: Sequence[Passage]) -> dict[Passage, Passage]:
    """One file's documents in characters, if their offsets, which quote nothing, count UTF-16.

    Some versions of doccano count an emoji twice. That shows in spans that cut their words.
    """
    texts = {one: one.text for one in documents if one.text and max(one.text) > "\uffff"}
    texts = {one: text for one, text in texts.items() if not all(s.quote for s in one.spans)}
    found = {one: replace(one, spans=_recounted(one.spans, t, UTF16)) for one, t in texts.items()}

    def fit(versions: Iterable[Passage]) -> bool:
        return all(_fits(span, one.text or "", squeezed) for one in versions for span in one.spans)

    gain = sum(map(_whole_words, found.values())) - sum(map(_whole_words, found))
    return found if fit(found.values()) and gain >= (_TELLING if fit(found) else 1) else {}


def _whole_words(document: Passage) -> int:
    """How many pieces neither cut a word nor begin or end in white space."""
    text = document.text or ""
    return sum(
        0 <= start < end <= len(text)
        and not (text[start].isspace() or text[end - 1].isspace())
        and not any(n and _WITHIN_A_WORD.match(text, n - 1) for n in (start, end))
        for span in document.spans
        for start, end in span.pieces
    )


def _covered(span: Span, text: str) -> str:
    return " ".join(text[start:end] for start, end in span.pieces)


def _fits(span: Span, text: str, compared: Callable[[str], str]) -> bool:
    inside = all(0 <= start < end <= len(text) for start, end in span.pieces)
    return inside and (not span.quote or compared(span.quote) == compared(_covered(span, text)))


def _recounted(spans: Sequence[Span], text: str, counting: str) -> list[Span]:
    first, width = _COUNTINGS[counting]
    at = {offset: n for n, offset in enumerate(accumulate(map(width, text), initial=first))}
    return [
        span._replace(pieces=tuple((at.get(a, -1), at.get(b, -1)) for a, b in span.pieces))
        for span in spans
    ]


def _misfit(span: Span, text: str, place: Place) -> InputError:
    start, end = span.pieces[0][0], span.pieces[-1][1]
    if any(first >= last for first, last in span.pieces):
        cause = "which covers nothing: the end must lie after the start"
    elif any(first < 0 or last > len(text) for first, last in span.pieces):
        cause = f"but its text has only {len(text):,} characters"
    else:
        cause = f"where the text has {quoted(_covered(span, text))}, not {quoted(span.quote or '')}"
    return place.error(
        f"the span {quoted(span.label)} runs from {start} to {end}, {cause}. Correct the "
        "offsets, or restore the text that was annotated.",
        span.line,
    )


def carried_over(ranges: Sequence[Range], source: str, target: str) -> list[Range]:
    """The same ranges in a text that differs from theirs only in white space.

    >>> carried_over([(2, 5)], "a may b", "a   may b")
    [(4, 7)]
    """
    old, new = (
        np.array([n for n, character in enumerate(text) if squeezed(character)], dtype=int)
        for text in (source, target)
    )
    if not len(new):
        return [(0, 1)] * len(ranges)
    first, after = np.searchsorted(old, np.array(ranges, dtype=int).reshape(-1, 2)).T
    first = np.minimum(first, len(new) - 1)
    last = np.maximum(after - 1, first)
    return list(zip(new[first].tolist(), (new[last] + 1).tolist(), strict=True))
