"""Counts by two labels, on an axis short enough to draw."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Sparse
from reportgen.metrics.core.tables import INVALID
from reportgen.model.arrays import Floats, Ints
from reportgen.model.estimate import Scope
from reportgen.model.ratings import Rater
from reportgen.model.scheme import Scheme

MOST_PLACES = 20
MOST_SETS = 12
BINS = 10


def commonest(counts: Floats | Ints, most: int) -> Ints:
    """The positions of the highest counts, in order. Of two that tie, the earlier is taken."""
    return np.sort(np.argsort(-counts, kind="stable")[:most])


@dataclass(frozen=True, eq=False)
class Axis:
    """A place for each label. Rare labels share one, as do neighbouring values on a long scale.

    `pooled` is the place of the rare labels, and the last place is for invalid replies.
    """

    names: tuple[str, ...]
    places: dict[str, int]
    pooled: int | None = None

    @classmethod
    def of(cls, scheme: Scheme, code_counts: Floats | Ints) -> Axis:
        room = MOST_SETS if scheme.level == "set" else MOST_PLACES
        places: Ints
        pooled = None
        if len(scheme) <= room:
            names, places = list(scheme.labels), np.arange(len(scheme))
        elif scheme.ordered:
            names, places = _bins(scheme)
        else:
            common = commonest(code_counts[: len(scheme)], room - 1)
            names = [*(scheme.labels[code] for code in common), "(other)"]
            places = np.full(len(scheme), room - 1)
            places[common], pooled = np.arange(room - 1), room - 1
        return cls(
            (*names, INVALID), dict(zip(scheme.labels, places.tolist(), strict=True)), pooled
        )

    def with_means(self, scheme: Scheme) -> Axis:
        """With each mean of ratings in the place of the nearest rating, or the higher of two."""
        rated = np.argsort(scheme.values[: len(scheme) - scheme.means])
        values, means = scheme.values[rated], range(len(rated), len(scheme))
        nearest = rated[
            np.searchsorted((values[:-1] + values[1:]) / 2, scheme.values[means], "right")
        ]
        places = {
            scheme.labels[m]: self.places[scheme.labels[n]]
            for m, n in zip(means, nearest, strict=True)
        }
        return replace(self, places=self.places | places)

    def place(self, scheme: Scheme) -> Ints:
        """The place of each code of a scheme, the invalid one included."""
        return np.array([*map(self.places.get, scheme.labels), len(self.names) - 1])


def _bins(scheme: Scheme) -> tuple[list[str], Ints]:
    if scheme.numeric:
        edges = np.linspace(scheme.values.min(), scheme.values.max(), BINS + 1)
        names = [f"{low:.3g} to {high:.3g}" for low, high in pairwise(edges)]
        if len(set(names)) == BINS:
            return names, np.digitize(scheme.values, edges[1:-1])
    bins = np.array_split(np.argsort(scheme.values), BINS)
    places = np.empty(len(scheme), dtype=int)
    for place, codes in enumerate(bins):
        places[codes] = place
    return [f"{scheme.labels[codes[0]]} to {scheme.labels[codes[-1]]}" for codes in bins], places


class Slip(NamedTuple):
    """How many `times` the first rater's label met another from the second."""

    first: str
    second: str
    times: int


def _commonest_slips(cells: Sparse, scheme: Scheme) -> tuple[Slip, ...]:
    """The fullest cells of two different labels, before any are pooled. None holds one item."""
    slips = np.where(cells.row == cells.col, 0, cells.data)
    fullest = np.flatnonzero((slips == slips.max(initial=0)) & (slips >= 2))
    labels = (*scheme.labels, INVALID)
    return tuple(Slip(labels[cells.row[n]], labels[cells.col[n]], round(slips[n])) for n in fullest)


@dataclass(frozen=True, eq=False)
class Matrix:
    """`raters` are those of the rows and of the columns, or None for any two coders.

    `rows` and `columns` are the places on the axis that are shown.
    """

    axis: Axis
    rows: Ints
    columns: Ints
    counts: Floats
    raters: tuple[Rater, Rater] | None
    scope: Scope
    commonest_slips: tuple[Slip, ...] = ()

    @classmethod
    def of(cls, data: Patterns, axis: Axis, raters: tuple[Rater, ...], scope: Scope) -> Matrix:
        """The items by two raters' labels; for any other number of raters, the coincidences."""
        pair = raters if len(raters) == 2 else None
        cells, scheme = (data.crosstab() if pair else data.coincidences()).tocoo(), data.scheme
        place, size = axis.place(scheme), len(axis.names)
        counts = np.zeros((size, size))
        np.add.at(counts, (place[cells.row], place[cells.col]), cells.data)
        shown = counts.sum(axis=0) + counts.sum(axis=1) > 0
        if scheme.ordered:
            shown[place[:-1]] = True
        columns = np.flatnonzero(shown)
        rows = columns[columns < size - 1]
        slips = _commonest_slips(cells, scheme)
        return cls(axis, rows, columns, counts[np.ix_(rows, columns)], pair, scope, slips)
