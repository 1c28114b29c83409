"""How far apart two labels are, and the agreement weights that follow from it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.metrics.core.sums import Matrix, batches, dense, spread
from reportgen.model.arrays import Floats, Ints
from reportgen.model.errors import InputError
from reportgen.model.scheme import Scheme

Weighting = Literal["linear", "quadratic"] | None
Credit = Weighting | Literal["listed"]
"""How near misses count: by a scale's weights, or by the distances that a study lists."""

DISTANCES = "distances"
"""The variant of an estimate that takes the listed distances."""
MOST_VALUES_PAIRED = 10_000
"""The cost of a distance with no short cut grows with the square of the distinct values."""


class Distance(ABC):
    """How far apart two labels are, by their codes."""

    @abstractmethod
    def between(self, first: Ints, second: Ints) -> Floats: ...

    @abstractmethod
    def towards(self, amounts: Floats) -> Floats:
        """For each label c, Σ_k amounts_k δ_ck, without ever holding the whole matrix δ."""

    def across(self, first: Floats, second: Floats) -> Floats:
        """Σ_c Σ_k first_c second_k δ_ck."""
        return (first * self.towards(second)).sum(axis=-1)


class Nominal(Distance):
    """0 for equal labels, and 1 for any others."""

    def between(self, first: Ints, second: Ints) -> Floats:
        return (first != second).astype(float)

    def towards(self, amounts: Floats) -> Floats:
        return amounts.sum(axis=-1, keepdims=True) - amounts


@dataclass(frozen=True, eq=False)
class Absolute(Distance):
    """The difference between two values."""

    values: Floats

    def between(self, first: Ints, second: Ints) -> Floats:
        return np.abs(self.values[first] - self.values[second])

    def towards(self, amounts: Floats) -> Floats:
        order = np.argsort(self.values)
        values, amounts = self.values[order], amounts[..., order]
        count, total = np.cumsum(amounts, axis=-1), np.cumsum(amounts * values, axis=-1)
        sums = values * (2 * count - count[..., -1:]) - (2 * total - total[..., -1:])
        return sums[..., np.argsort(order)]


@dataclass(frozen=True, eq=False)
class Squared(Distance):
    """The squared difference between two values. `values` may hold a batch of lines."""

    values: Floats

    def between(self, first: Ints, second: Ints) -> Floats:
        return (self.values[..., first] - self.values[..., second]) ** 2

    def towards(self, amounts: Floats) -> Floats:
        total = amounts.sum(axis=-1, keepdims=True)
        mean = (amounts * self.values).sum(axis=-1, keepdims=True) / np.where(total, total, 1)
        squares = (self.values - mean) ** 2
        return total * squares + (amounts * squares).sum(axis=-1, keepdims=True)


class Listed(Distance):
    """The distances that the authors gave to some pairs of labels. All other pairs are at 1."""

    def __init__(self, scheme: Scheme) -> None:
        code = {label: place for place, label in enumerate(scheme.labels)}
        pairs = [(code[a], code[b], 1 - d) for a, b, d in scheme.distances if {a, b} <= code.keys()]
        same = [(place, place, 0.5) for place in range(len(scheme))]
        first, second, nearness = map(np.array, zip(*pairs, *same, strict=True))
        half = spread(first, second, (len(scheme), len(scheme)), nearness)
        self.nearness = half + half.T

    def between(self, first: Ints, second: Ints) -> Floats:
        first, second = map(np.array, np.broadcast_arrays(first, second))
        return 1 - self.nearness[first, second] if first.size else np.zeros(first.shape)

    def towards(self, amounts: Floats) -> Floats:
        near = amounts.reshape(-1, amounts.shape[-1]) @ self.nearness
        return amounts.sum(axis=-1, keepdims=True) - near.reshape(amounts.shape)


class Pairwise(Distance):
    """A distance whose sums can only be had by visiting every pair of labels in use."""

    too_many: str

    def block(self, rows: Ints, columns: Ints) -> Floats:
        return self.between(rows[:, None], columns[None, :])

    def towards(self, amounts: Floats) -> Floats:
        """0 for a label that no line of amounts holds."""
        used = np.flatnonzero(np.atleast_2d(amounts).any(axis=0))
        if len(used) > MOST_VALUES_PAIRED:
            raise InputError(self.too_many.format(found=len(used), most=MOST_VALUES_PAIRED))
        sums, held = np.zeros(amounts.shape), amounts[..., used]
        for part in batches(len(used), 8 * len(used)):
            sums[..., used[part]] = held @ self.block(used, used[part])
        return sums


@dataclass(frozen=True, eq=False)
class Relative(Pairwise):
    """The difference between two values relative to their sum, squared."""

    values: Floats
    too_many = (
        "The ratings hold {found:,} different numbers, and α at level ratio can compare at most "
        "{most:,}. Round them to three significant digits, or use level interval."
    )

    def between(self, first: Ints, second: Ints) -> Floats:
        c, k = self.values[first], self.values[second]
        return ((c - k) / np.maximum(c + k, np.finfo(float).tiny)) ** 2


class Jaccard(Pairwise):
    """The share of two sets' labels that only one of them holds."""

    too_many = (
        "The ratings hold {found:,} different sets, and α with partial overlap can compare at most "
        "{most:,}. Merge rare labels, use a sample of the items, or make each label a variable."
    )

    def __init__(self, scheme: Scheme) -> None:
        self.holds = membership(scheme)
        self.sizes = self.holds.sum(axis=1)

    def shared(self, first: Ints, second: Ints) -> Floats:
        """The size of each pair's intersection."""
        return (self.holds[first] * self.holds[second]).sum(axis=1)

    def factor(self, shared: Floats, first: Floats, second: Floats) -> Floats:
        """What the overlap counts for, from the sizes of the intersection and of the sets."""
        return np.ones(())

    def between(self, first: Ints, second: Ints) -> Floats:
        first, second = np.broadcast_arrays(first, second)
        return self._from_sizes(self.shared(first, second), self.sizes[first], self.sizes[second])

    def block(self, rows: Ints, columns: Ints) -> Floats:
        shared = dense(self.holds[rows] @ self.holds[columns].T)
        return self._from_sizes(shared, self.sizes[rows, None], self.sizes[columns])

    def _from_sizes(self, shared: Floats, first: Floats, second: Floats) -> Floats:
        either = first + second - shared
        return (either - shared * self.factor(shared, first, second)) / np.maximum(either, 1)


class Masi(Jaccard):
    """Jaccard's distance, with less credit where the sets cross."""

    def factor(self, shared: Floats, first: Floats, second: Floats) -> Floats:
        """1 for equal sets, 2/3 where one holds the other, 1/3 where they cross."""
        return (1.0 + (shared == first) + (shared == second)) / 3


def membership(scheme: Scheme) -> Matrix:
    """A line per code, the invalid one included, with a 1 for each single label that it gives."""
    shape = (len(scheme) + 1, len(scheme.choices))
    if scheme.level != "set":
        return spread(np.arange(len(scheme)), np.arange(len(scheme)), shape)
    cells = [(code, member) for code, members in enumerate(scheme.members) for member in members]
    codes, members = np.array(cells, dtype=int).reshape(-1, 2).T
    return spread(codes, members, shape)


def midranks(counts: Floats) -> Floats:
    """Where the middle of each label's ratings lies, with all ratings lined up in order."""
    return np.cumsum(counts, axis=-1) - counts / 2


def span(scheme: Scheme) -> float:
    """The distance between the two ends of an ordered scale; 1 where it has only one label."""
    return (float(np.ptp(scheme.values)) if len(scheme) else 0.0) or 1.0


def unit_values(scheme: Scheme) -> Floats:
    """The labels' values, moved and shrunk to lie between 0 and 1."""
    return (scheme.values - scheme.values.min(initial=np.inf)) / span(scheme)


def distance_named(name: str | None, scheme: Scheme) -> Distance:
    """That of a weighting, of a numeric level or between sets. Any other name gives `Nominal`."""
    match name:
        case "linear":
            return Absolute(unit_values(scheme))
        case "quadratic":
            return Squared(unit_values(scheme))
        case "interval":
            return Squared(scheme.values)
        case "ratio":
            return Relative(scheme.values)
        case "jaccard":
            return Jaccard(scheme)
        case "masi":
            return Masi(scheme)
        case "listed":
            return Listed(scheme)
    return Nominal()


class Weights:
    """Credit for a pair of labels: 1 if equal, down to 0 if furthest apart or invalid."""

    def __init__(self, scheme: Scheme, weighting: Credit = None) -> None:
        self.invalid, self.distance = scheme.invalid, distance_named(weighting, scheme)

    def between(self, first: Ints, second: Ints) -> Floats:
        valid = (first != self.invalid) & (second != self.invalid)
        return valid * (1 - self.distance.between(first * valid, second * valid))

    def across(self, first: Floats, second: Floats) -> Floats:
        """Σ_c Σ_k first_c second_k w_ck, for amounts per code."""
        first, second = first[..., : self.invalid], second[..., : self.invalid]
        return first.sum(axis=-1) * second.sum(axis=-1) - self.distance.across(first, second)
