"""Which words of two tokenisations of one text are the same, by the CoNLL 2018 scorer's rules."""

from collections.abc import Iterator, Sequence

import numpy as np

from reportgen.read.align.sequences import still_common
from reportgen.read.content.texts import Word

_LARGEST_TABLE = 1_000_000


def aligned(first: Sequence[Word], second: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """Words with the same characters; around a multiword token, words with the same form.

    >>> fused = [Word("do", 0, 5, True), Word("not", 0, 5, True), Word("go", 5, 7)]
    >>> list(aligned(fused, [Word("do", 0, 2), Word("n't", 2, 5), Word("go", 5, 7)]))
    [(0, 0), (2, 2)]
    """
    i = j = 0
    while i < len(first) and j < len(second):
        one, other = first[i], second[j]
        if one.fused or other.fused:
            reach = one.end if one.fused else other.end
            i += not one.fused and one.start < other.start
            j += not other.fused and other.start < one.start
            ends = _stretch(first, second, i, j, reach)
            for a, b in _common_forms(first[i : ends[0]], second[j : ends[1]]):
                yield i + a, j + b
            i, j = ends
        elif one.start == other.start and one.end == other.end:
            yield i, j
            i, j = i + 1, j + 1
        elif one.start <= other.start:
            i += 1
        else:
            j += 1


def _stretch(
    first: Sequence[Word], second: Sequence[Word], i: int, j: int, reach: int
) -> tuple[int, int]:
    """Where the words end that a multiword token, and any that overlap it, reach over."""

    def inside(words: Sequence[Word], n: int) -> bool:
        return n < len(words) and (
            words[n].start < reach if words[n].fused else words[n].end <= reach
        )

    while inside(first, i) or inside(second, j):
        if j == len(second) or (i < len(first) and first[i].start <= second[j].start):
            word, i = first[i], i + 1
        else:
            word, j = second[j], j + 1
        reach = max(reach, word.end) if word.fused else reach
    return i, j


def _common_forms(first: Sequence[Word], second: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """A longest common subsequence, whatever the letter case."""
    a, b = ([word.form.lower() for word in words] for words in (first, second))
    if a == b or len(a) * len(b) > _LARGEST_TABLE:
        yield from ((n, n) for n, (x, y) in enumerate(zip(a, b, strict=False)) if x == y)
        return
    longest = still_common(np.array(a, dtype=object), np.array(b, dtype=object))
    i = j = 0
    while i < len(a) and j < len(b):
        if a[i] == b[j]:
            yield i, j
            i, j = i + 1, j + 1
        elif longest[i, j] == longest[i + 1, j]:
            i += 1
        else:
            j += 1
