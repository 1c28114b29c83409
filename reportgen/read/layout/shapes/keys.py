"""Which columns together tell the rows apart, and how much alike the labels under a key are."""

from collections.abc import Sequence
from itertools import combinations
from math import prod

import numpy as np

from reportgen.model.arrays import MISSING, Ints
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import combined, first_rows
from reportgen.read.content.spelling import fold, number

SAMPLE_ROWS = 5_000
_MOST_CANDIDATES = 14
_MOST_REPEATED = 0.1
"""A key may repeat in this share of the rows, as where ratings were sent in again."""
_BINS = 5


def codes(columns: Sequence[TextColumn], length: int) -> Ints:
    """A code per combination of these columns' cells."""
    return combined(np.zeros(length, dtype=np.int32), *(column.codes for column in columns))


def repeated_share(key: Ints) -> float:
    """The share of rows whose key an earlier row has."""
    return 1 - (int(key.max()) + 1) / len(key)


def follows(column: TextColumn, key: Ints) -> bool:
    """Whether rows with one key have one value, empty cells aside."""
    first = first_rows(key, int(key.max()) + 1, column.filled)[key]
    return bool((column.codes == column.codes[first])[column.filled].all())


def completions(
    known: Sequence[TextColumn], candidates: dict[int, TextColumn], sizes: Sequence[int]
) -> list[tuple[int, ...]]:
    """The smallest sets of candidates that make a key with the known columns, the surest first.

    A key counts only if chance would not have made it one: a timestamp completes anything.
    """
    if not candidates:
        return []
    length = len(next(iter(candidates.values())))
    # A second coder may have done only a tenth of the items.
    most = max(0.75 * length, min(0.93 * length, length - 12))
    repeating = [i for i, c in candidates.items() if 1 < len(c.values) <= most]
    repeating = [i for i in repeating if candidates[i].filled.mean() > 0.95][:_MOST_CANDIDATES]
    fewest = (1 - _MOST_REPEATED) * length
    for size in sizes:
        found = {}
        for chosen in combinations(repeating, size):
            added = [candidates[i] for i in chosen]
            if prod(len(column.values) for column in (*known, *added)) >= fewest:
                found[chosen] = _surprise(known, added)
        if keys := [chosen for chosen, surprise in found.items() if surprise]:
            exact = {
                c: not repeated_share(codes([*known, *map(candidates.__getitem__, c)], length))
                for c in keys
            }
            return sorted(keys, key=lambda chosen: (not exact[chosen], -round(found[chosen], 6)))
    return []


def _surprise(known: Sequence[TextColumn], added: Sequence[TextColumn]) -> float:
    """How many rows chance would have repeated, if far fewer are; else 0."""
    length = len(added[0])
    if length > SAMPLE_ROWS:
        head = [TextColumn(c.codes[:SAMPLE_ROWS], c.values) for c in (*known, *added)]
        if repeated_share(codes(head, SAMPLE_ROWS)) > _MOST_REPEATED:
            return 0
    key = codes([*known, *added], length)
    if (repeats := repeated_share(key)) > _MOST_REPEATED:
        return 0
    expected, balanced = [], False
    for column in added:
        rest = codes([*known, *(other for other in added if other is not column)], length)
        expected.append(_alike_pairs(rest) * _alike_pairs(column.codes) / _pairs(length))
        balanced |= bool(np.ptp(np.bincount(rest)) == 0)
    least = 1.5 if balanced and not repeats else 5 + 4 * repeats * length
    return min(expected) if min(expected) >= least else 0


def _pairs(count: int) -> float:
    return count * (count - 1) / 2


def _alike_pairs(key: Ints) -> float:
    sizes = np.bincount(key).astype(float)
    return float(sizes @ (sizes - 1)) / 2


def likeness_across(columns: Sequence[TextColumn]) -> float:
    """How far the cells of one row are alike beyond chance: 0 for not at all, 1 for wholly."""
    heads = [column.take(slice(SAMPLE_ROWS)) for column in columns[:50]]
    return _likeness(TextColumn.joined(heads), np.tile(np.arange(len(heads[0])), len(heads)))


def likeness_within(columns: Sequence[TextColumn], key: Ints) -> float:
    """The same for the rows that share a key, as the mean over these columns."""
    rows = np.flatnonzero(key < SAMPLE_ROWS // 2)[: 20 * SAMPLE_ROWS]
    return float(np.mean([_likeness(column.take(rows), key[rows]) for column in columns[:50]]))


def _likeness(cells: TextColumn, group: Ints) -> float:
    """This ranks the ways to read a table and may stop a run, but never picks the coders."""
    label = _coarse(cells)
    group, label = group[label >= 0], label[label >= 0]
    if not len(label) or not (pairs := _alike_pairs(group)):
        return 0
    chance = _alike_pairs(label) / _pairs(len(label))
    observed = _alike_pairs(combined(group, label)) / pairs
    return (observed - chance) / (1 - chance) if chance < 1 else 0


def _coarse(cells: TextColumn) -> Ints:
    """A code per label, or per fifth of a fine scale, on which equal values are rare."""
    cells = cells.map(fold)
    values = np.array([number(value) for value in cells.values], dtype=float)[cells.codes]
    numeric = ~np.isnan(values)
    if len(cells.values) > 2 * _BINS and numeric.sum() > 0.9 * cells.filled.sum():
        edges = np.quantile(values[numeric], np.arange(1, _BINS) / _BINS)
        return np.where(numeric, np.searchsorted(edges, values), MISSING)
    return np.where(cells.filled, cells.codes, MISSING)
