"""A metric as a formula over totals, and the array helpers that such formulas share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from reportgen.model.arrays import MISSING, Floats, Ints

Sparse = Any
Matrix = Any
"""A numpy or a sparse array: setting up a sparse one costs more than a small study’s sums."""
FEW_CELLS = 30_000
CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True, eq=False)
class Statistic:
    """What each row of a sample adds to the totals, and the formula over those totals.

    The formula takes a batch of totals, one per line, and gives NaN where it is undefined.
    """

    contributions: Matrix
    formula: Callable[[Floats], Floats]

    @classmethod
    def of(cls, formula: Callable[..., Floats], *amounts: Any) -> Statistic:
        """Each amount is a vector, or a matrix with a line per row; the formula gets totals."""
        flat = [amount.ndim == 1 for amount in amounts]
        blocks = [amount[:, None] if amount.ndim == 1 else amount for amount in amounts]
        spans = list(pairwise(np.cumsum([0, *(block.shape[1] for block in blocks)])))

        def over(totals: Floats) -> Floats:
            pieces = zip(spans, flat, strict=True)
            with np.errstate(all="ignore"):
                return formula(*(totals[:, a] if one else totals[:, a:b] for (a, b), one in pieces))

        if any(map(sparse.issparse, blocks)) and blocks[0].shape[0] * spans[-1][1] > FEW_CELLS:
            blocks = [sparse.csr_array(block, dtype=float) for block in blocks]
            return cls(sparse.hstack(blocks, format="csr"), over)
        return cls(np.hstack([dense(block) for block in blocks], dtype=float), over)

    @classmethod
    def mean(cls, amount: Any) -> Statistic:
        """The mean over the items of an amount that is given for each row."""
        return cls.of(ratio, amount, np.ones(len(amount)))

    @classmethod
    def combining(cls, combine: Callable[[Floats], Floats], each: Sequence[Statistic]) -> Statistic:
        """One value from several statistics of the same rows; `combine` gets a column for each."""

        def formula(*totals: Floats) -> Floats:
            values = [one.formula(sums) for one, sums in zip(each, totals, strict=True)]
            return combine(np.stack(values, axis=-1))

        return cls.of(formula, *(one.contributions for one in each))

    @classmethod
    def linear(cls, value: float, influence: Floats) -> Statistic:
        """A value that moves by the mean of the rows' influences, which is 0 in the sample itself.

        It stands in, in a large sample, for a formula that needs every row's weight.
        """
        ones = np.ones(len(influence))
        return cls.of(lambda moved, n: value + moved / n, np.nan_to_num(influence), ones)

    @property
    def width(self) -> int:
        return self.contributions.shape[1]

    def totals(self, weights: Floats) -> Floats:
        return weights @ self.contributions

    def at(self, weights: Floats) -> float:
        return float(self.formula(self.totals(weights[None, :]))[0])

    def lifted(self, rows: Ints) -> Statistic:
        """The same over a sample in which each row counts as one of `rows` here, or `MISSING`."""
        used = np.flatnonzero(rows != MISSING)
        lift = spread(used, rows[used], (len(rows), self.contributions.shape[0]))
        return Statistic(lift @ self.contributions, self.formula)


def ratio(top: Any, bottom: Any) -> Floats:
    """NaN where the divisor is zero but for rounding. Keep the divisor's scale near 1 or above."""
    return top / np.where(np.abs(bottom) < 1e-11, np.nan, bottom)


def shares(counts: Floats) -> Floats:
    """Each entry over the total of its line, or 0 on an empty line."""
    total = counts.sum(axis=-1, keepdims=True)
    return counts / np.where(total > 1e-11, total, np.inf)


def mean_of_defined(values: Floats) -> Floats:
    return ratio(np.nansum(values, axis=-1), np.isfinite(values).sum(axis=-1))


def tally(index: Ints, amounts: Any, length: int = 0) -> Floats:
    """The sum of the amounts at each index."""
    return np.bincount(index, amounts, length).astype(float, copy=False)


def scatter(row: Ints, column: Ints, shape: tuple[int, int], amount: Any = 1.0) -> Sparse:
    """A sparse matrix with `amount` added at each row and column."""
    amounts = np.broadcast_to(np.asarray(amount, dtype=float), row.shape)
    return sparse.csr_array((amounts, (row, column)), shape=shape)


def spread(row: Ints, column: Ints, shape: tuple[int, int], amount: Any = 1.0) -> Matrix:
    """As `scatter`, but a numpy array where that is small or well filled."""
    if shape[0] * shape[1] > max(FEW_CELLS, 2 * len(row)):
        return scatter(row, column, shape, amount)
    amounts = np.broadcast_to(amount, row.shape)
    return tally(row * shape[1] + column, amounts, shape[0] * shape[1]).reshape(shape)


def dense(matrix: Matrix) -> Floats:
    return matrix.toarray() if sparse.issparse(matrix) else matrix


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """The different keys in order, and each key's position among them."""
    if len(keys) and keys.min() >= 0 and keys.max() < 4 * len(keys) + 1024:
        present = np.bincount(keys) > 0
        return np.flatnonzero(present), (np.cumsum(present) - 1)[keys]
    return np.unique(keys, return_inverse=True)


def alike(values: Floats) -> tuple[Floats, Ints]:
    """As `distinct`, for numbers of any size that may differ by rounding alone."""
    relative = values / (np.abs(values).max(initial=0) or 1)
    _, first, position = np.unique(relative.round(11), return_index=True, return_inverse=True)
    return values[first], position


def runs(low: Ints, high: Ints) -> tuple[Ints, Ints]:
    """Every number from each `low` up to its `high`, and the position of the range it is from."""
    sizes = np.maximum(high - low, 0)
    owner = np.repeat(np.arange(len(low)), sizes)
    return owner, np.arange(len(owner)) + (low - np.cumsum(sizes) + sizes)[owner]


def batches(length: int, width: int) -> list[slice]:
    """Slices of `length` lines, few enough at a time that lines of this width fit in memory."""
    size = max(1, CELLS_AT_ONCE // max(1, width))
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]
