"""From sequences, arrays and DataFrames to codes."""

from __future__ import annotations

import struct
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count
from numbers import Real
from operator import iconcat
from typing import Any

import numpy as np
import pandas as pd

from reportgen.model.arrays import MISSING, Ints
from reportgen.model.errors import InputError
from reportgen.read.content.indicators import indicator_rows

_ROW = (list, tuple, np.ndarray)


@dataclass(frozen=True, eq=False)
class Coded:
    """A sequence as positions in its distinct `values`, or `MISSING`.

    `order` holds the categories of an ordered Categorical, and `index` is a Series'.
    """

    name: str
    codes: Ints
    values: list[Any]
    order: tuple[Any, ...] | None = None
    index: Any = None

    def __len__(self) -> int:
        return len(self.codes)

    def recoded(self, new: list[int]) -> Ints:
        if new == list(range(len(new))):
            return self.codes
        smallest = np.min_scalar_type(-1 - max(new))
        return np.array([*new, MISSING], dtype=smallest).take(self.codes)

    def place(self, value: Any) -> str:
        """Where a value first occurs, for a message."""
        position = int(np.argmax(self.codes == self.values.index(value)))
        return f"{self.name}, position {position}"


def code(sequence: Any, name: str) -> Coded:
    """None, NaN and pandas' NA are missing, and equal values such as 1 and 1.0 share a code."""
    coded = _code(sequence, name)
    return replace(coded, index=sequence.index) if isinstance(sequence, pd.Series) else coded


def _code(sequence: Any, name: str) -> Coded:
    if isinstance(getattr(sequence, "dtype", None), pd.CategoricalDtype):
        categorical = pd.Categorical(sequence)
        categories, coded = categorical.categories.tolist(), code(categorical.codes, name)
        used = [categories[place] for place in coded.values if place != MISSING]
        codes = coded.codes - (len(used) < len(coded.values))
        return Coded(name, codes, used, tuple(categories) if categorical.ordered else None)
    if isinstance(sequence, list | tuple) and (few := _few_values(sequence, name)) is not None:
        return few
    array = _as_array(sequence, name)
    if isinstance(array, np.ndarray) and len(array):
        if array.dtype.kind in "iuf" and (whole := _small_whole_numbers(array)):
            return Coded(name, *whole)
        if array.dtype.kind == "U":
            return _fixed_width_text(array, name)
    try:
        codes, values = pd.factorize(array)
    except TypeError:
        refuse_indicator_rows(array, name)
        codes, values = pd.factorize(_objects([_hashable(cell, name) for cell in array]))
    if values.dtype.kind == "f" and values.dtype.itemsize < 8:
        # A float32's 0.1 is meant as 0.1, not as 0.10000000149.
        values = np.asarray(values).astype(str).astype(float)
    return Coded(name, codes, values.tolist())


def _few_values(cells: Sequence[Any], name: str) -> Coded | None:
    """Up to 256 different values are coded sooner than a list of them becomes an array."""
    places: dict[Any, int] = defaultdict(count().__next__)
    try:
        codes = np.frombuffer(bytes(map(places.__getitem__, cells)), np.uint8)
    except (TypeError, ValueError):
        return None
    distinct = code(_objects(places), name)
    return replace(distinct, codes=distinct.codes.astype(np.int16).take(codes))


def _as_array(sequence: Any, name: str) -> Any:
    if isinstance(sequence, str | bytes | Mapping | Set) or not isinstance(sequence, Iterable):
        raise InputError(
            f"{name} is of type {type(sequence).__name__}. Give a list, an array or a Series."
        )
    if (dimensions := getattr(sequence, "ndim", 1)) != 1:
        raise InputError(
            f"{name} has {dimensions} dimensions. Give a single column. Of a row of indicators or "
            "probabilities, take the label with argmax(axis=1), or give the ticked ones as a set."
        )
    if isinstance(sequence, np.ma.MaskedArray):
        return _objects(sequence.tolist())
    if isinstance(sequence, pd.Series | pd.Index):
        return sequence.to_numpy() if isinstance(sequence.dtype, np.dtype) else sequence.array
    if isinstance(sequence, np.ndarray):
        return sequence if sequence.dtype.kind in "biufUO" else sequence.astype(object)
    return _objects(sequence)


def _objects(cells: Iterable[Any]) -> Any:
    listed = cells if isinstance(cells, list) else list(cells)
    if listed and type(listed[0]) is int:
        with suppress(struct.error):
            return np.frombuffer(struct.pack(f"{len(listed)}q", *listed), np.int64)
    # np.array would turn NaN among texts into "nan", and a list of lists into a table.
    return np.fromiter(listed, object, len(listed))


def refuse_indicator_rows(cells: Iterable[Any], name: str) -> None:
    """As a set, `[1, 0, 0]` would be the same as `[0, 1, 0]`."""

    def bits(cell: Any) -> list[bool] | None:
        is_row = isinstance(cell, _ROW) and len(cell) > 1
        fits = is_row and all(isinstance(v, Real | np.bool_) and v in (0, 1) for v in cell)
        return list(map(bool, cell)) if fits else None

    if indicator_rows([bits(cell) for cell in cells if pd.isna(cell) is not True]):
        raise InputError(
            f"{name} holds indicator rows, with a zero or a one for each label. Give each item's "
            "labels as a set, as MultiLabelBinarizer.inverse_transform does."
        )


def members(value: Any) -> Collection[Any]:
    """The labels in a set. Any other value is one."""
    return value if isinstance(value, frozenset | tuple) else (value,)


def _hashable(cell: Any, name: str) -> Any:
    try:
        label = frozenset(cell) if isinstance(cell, set | list | np.ndarray) else cell
        hash(label)
    except TypeError:
        raise InputError(
            f"{name} holds {cell!r}, which is no label. Give texts, numbers or sets of them."
        ) from None
    return label


def _small_whole_numbers(array: Any) -> tuple[Ints, list[Any]] | None:
    """The usual labels, coded by counting, which is several times faster than hashing."""
    array = np.ascontiguousarray(array)
    low, high = np.fmin.reduce(array).item(), np.fmax.reduce(array).item()
    if not -1000 < low <= high < 30_000:
        return None
    below = int(low) - 1
    filled = np.fmax(array, below) if array.dtype.kind == "f" else array
    slots = filled.astype(np.int16)
    if array.dtype.kind == "f" and not np.array_equal(slots, filled):
        return None
    slots -= below
    top = int(high) - below
    # The first few thousand usually show that every number up to the highest is used.
    for part in (slots[:5000], slots):
        used = np.flatnonzero(np.bincount(part)[1:]) + 1
        if len(used) == top:
            return slots - 1, (used + below).tolist()
    new = np.full(top + 1, MISSING, dtype=np.int16)
    new[used] = np.arange(len(used))
    return new.take(slots), (used + below).tolist()


def _fixed_width_text(array: Any, name: str) -> Coded:
    """Coded by a hash of the characters, to spare a Python string for every cell."""
    letters = np.ascontiguousarray(array).view(np.uint32).reshape(len(array), -1)
    factors = np.random.default_rng(0).integers(2**32, size=letters.shape[1], dtype=np.uint32)
    codes, hashes = pd.factorize(letters @ (factors | 1))
    examples = np.empty(len(hashes), dtype=int)
    examples[codes] = np.arange(len(codes))
    values = array[examples]
    if not np.array_equal(letters[examples].take(codes, axis=0), letters):
        codes, values = pd.factorize(array.astype(object))
    coded = Coded(name, codes, values.tolist())
    if "nan" in coded.values:
        raise InputError(
            f'{coded.place("nan")} is the text "nan", which numpy makes of NaN among texts. '
            "Build the array with dtype=object, or give a list."
        )
    return coded


def require_same_length(*columns: Coded) -> None:
    for column in columns[1:]:
        if len(column) != len(columns[0]):
            raise InputError(
                f"{columns[0].name} has {len(columns[0]):,} entries and {column.name} has "
                f"{len(column):,}. They are matched by position, so give one entry per item, "
                "with None where there is none."
            )


def columns_of(table: Any) -> list[Any]:
    if isinstance(table, np.ndarray) and table.ndim == 2:
        return list(table.T if np.ma.isMaskedArray(table) else np.asarray(table).T)
    rows = list(table) if isinstance(table, Iterable) else [table]
    kinds = set(map(type, rows))
    if isinstance(table, np.ndarray) or not all(issubclass(kind, _ROW) for kind in kinds):
        raise InputError(
            "The table is not made of rows. Give a DataFrame, a two-dimensional array or a list "
            "of lists, with a row per item and a column per coder."
        )
    widths = set(map(len, rows))
    if len(widths) > 1:
        odd = next(n for n, row in enumerate(rows) if len(row) != len(rows[0]))
        raise InputError(
            f"Row {odd} has {len(rows[odd])} entries and row 0 has {len(rows[0])}. Give every "
            "row one entry per coder, with None for a missing rating."
        )
    cells, width = reduce(iconcat, rows, list[Any]()), max(widths, default=0)
    return [cells[n::width] for n in range(width)]
