"""Following the rows of a list through deletions, insertions and changes, by their content."""

from collections.abc import Hashable, Sequence

import numpy as np

from reportgen.model.arrays import Ints, Texts

_MOST_COMPARISONS = 30_000_000
_LEAST_KEPT = 0.75


def certain_pairs(old: Sequence[Hashable], new: Sequence[Hashable]) -> dict[int, int]:
    """Where each old row now is, if every shortest way from one list to the other agrees on it.

    >>> certain_pairs("abcd", "acd")
    {0: 0, 2: 1, 3: 2}

    Either of two equal neighbours may be the one that went:

    >>> certain_pairs("abbc", "abc")
    {0: 0, 3: 2}

    A row that was changed in its place stays there:

    >>> certain_pairs("abcd", "axcd")
    {0: 0, 1: 1, 2: 2, 3: 3}
    """
    codes: dict[Hashable, int] = {}
    before, after = (np.array([codes.setdefault(x, len(codes)) for x in xs]) for xs in (old, new))
    if not 0 < len(old) * len(new) <= _MOST_COMPARISONS:
        return {}
    if len(old) == len(new) and np.array_equal(np.sort(before), np.sort(after)):
        # The same rows in another order were sorted, and their places say nothing.
        return dict(enumerate(range(len(old)))) if np.array_equal(before, after) else {}
    ahead, behind = _common(before, after), still_common(before, after)
    kept, shorter = int(ahead[-1, -1]), min(len(old), len(new))
    if kept < min(_LEAST_KEPT * shorter, shorter - 1):
        return {}
    if len(old) == len(new) and (before == after).sum() == kept:
        return dict(enumerate(range(len(old))))
    on_a_way = (before[:, None] == after) & (ahead[:-1, :-1] + behind[1:, 1:] == kept - 1)
    rows, places = np.nonzero(on_a_way)
    step = ahead[rows, places]
    alone = np.bincount(step)[step] == 1
    return dict(zip(rows[alone].tolist(), places[alone].tolist(), strict=True))


def still_common(first: Ints | Texts, second: Ints | Texts) -> Ints:
    """The length of the longest common subsequence of every two endings."""
    return _common(first[::-1], second[::-1])[::-1, ::-1]


def _common(first: Ints | Texts, second: Ints | Texts) -> Ints:
    """The length of the longest common subsequence of every two beginnings."""
    lengths = np.zeros((len(first) + 1, len(second) + 1), dtype=np.int16)
    for row, code in enumerate(first):
        reached = np.maximum(lengths[row, 1:], lengths[row, :-1] + (second == code))
        lengths[row + 1, 1:] = np.maximum.accumulate(reached)
    return lengths
