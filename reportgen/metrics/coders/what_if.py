"""What α would be without a coder, without some items, or with two labels merged.

α depends on the ratings only through their coincidences, so each answer comes from changing those
sums, and none needs a new analysis.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

import numpy as np
from scipy import sparse

from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.coders.rest import distance_to_others
from reportgen.metrics.core.families import CODERS
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import batches, dense, ratio, scatter
from reportgen.model.arrays import Floats, Ints
from reportgen.model.step import Instructions

MOST_LEVELS_MERGED = 12


class AlphaWithout(KrippendorffAlpha):
    """α of all coders but one, with an interval and the last steps of its working."""

    needs = "without this coder, no item has two ratings"

    def __init__(self, alpha: KrippendorffAlpha, coder: int) -> None:
        super().__init__(alpha.distance)
        self.coder, self.kind = coder, replace(alpha.kind, family=CODERS)

    def select(self, data: Patterns) -> Patterns:
        return data.among([other for other in range(len(data.raters)) if other != self.coder])

    def steps(self, data: Patterns) -> Instructions:
        """The study's α has laid the ratings out, and shown how they become pairs."""
        return islice(super().steps(data), 2, None)


def alpha_without_each(alpha: KrippendorffAlpha, data: Patterns) -> Floats:
    """For each coder, α of all the other coders; NaN where that is undefined."""
    row, times = data.pairs.row, data.pairs.times
    # A pair of labels, taken as an item with two ratings, adds two coincidences to α's totals.
    labels, kind = data.pair_kinds()
    as_items = Patterns.of_columns(labels, data.scheme, ("first", "second"))
    statistic = alpha.statistic(as_items)
    added = sparse.csr_array(statistic.contributions)[as_items.members()[1]] / 2

    # A choice is one label within one pattern: whoever gave it takes the same pairs away.
    choice, of_pair = data.choices()
    given, kinds = np.bincount(choice), len(labels[0])
    by_pattern = scatter(row, kind, (len(data), kinds), times) @ added
    by_choice = scatter(of_pair, kind, (len(given), kinds), 2 * times / given[of_pair]) @ added

    before = data.count / (data.sizes - 1)
    after = data.count * (data.sizes > 2) / np.maximum(data.sizes - 2, 1)
    coders = len(data.raters)
    reweighted = scatter(data.rater, data.row, (coders, len(data)), (after - before)[data.row])
    removed = scatter(data.rater, choice, (coders, len(given)), after[data.row])
    change, whole = reweighted @ by_pattern - removed @ by_choice, before @ by_pattern
    values = []
    for batch in batches(coders, statistic.width):
        totals = whole + dense(change[batch])
        values.append(statistic.formula(np.where(np.abs(totals) > 1e-11 * whole, totals, 0.0)))
    return np.concatenate(values)


def items_without_each(data: Patterns) -> Ints:
    """For each coder, the items that keep two ratings without them."""
    lost = data.by_rater((data.sizes == 2)[data.row])
    return data.n - np.rint(lost).astype(int)


def merged(data: Patterns, kept: int, dropped: int) -> Patterns:
    """The same ratings, with one label in the place of another."""
    return data.changed(label=np.where(data.label == dropped, kept, data.label))


def best_merger(data: Patterns) -> tuple[int, int, float] | None:
    """The two labels whose merging gives the highest α, and that α. On a scale, two neighbours."""
    coincidences = data.coincidences()
    margins = coincidences.sum(axis=1)
    used = np.flatnonzero(margins)
    if len(used) < 3:
        return None
    if data.scheme.level == "nominal":
        cells, n = sparse.triu(coincidences, k=1).tocoo(), margins.sum()
        first, second = cells.row, cells.col
        observed = 2 * (cells.data.sum() - cells.data)
        expected = n**2 - margins @ margins - 2 * margins[first] * margins[second]
        values = 1 - (n - 1) * ratio(observed, expected)
    elif data.scheme.level == "ordinal" and len(used) <= MOST_LEVELS_MERGED:
        first, second = used[:-1], used[1:]
        mergers = (merged(data, *pair) for pair in zip(first, second, strict=True))
        values = np.array([KrippendorffAlpha().value(merger) for merger in mergers])
    else:
        return None
    if not np.isfinite(values).any():
        return None
    best = np.nanargmax(values)
    return int(first[best]), int(second[best]), float(values[best])


def most_disputed(alpha: KrippendorffAlpha, data: Patterns, most: int) -> tuple[Ints, float]:
    """The items whose ratings lie furthest apart, and α of all the other items."""
    disagreement = data.by_pattern(distance_to_others(data)) / data.sizes
    items, rows = data.members()
    worst = np.argsort(-disagreement[rows], kind="stable")[:most]
    worst = worst[disagreement[rows[worst]] > 0]
    remaining = data.count - np.bincount(rows[worst], minlength=len(data))
    return items[worst], alpha.statistic(data).at(remaining)
