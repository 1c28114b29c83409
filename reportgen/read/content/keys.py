"""Grouping and looking up rows by their keys."""

from collections.abc import Iterable
from typing import TypeVar

import numpy as np
import pandas as pd

from reportgen.model.arrays import MISSING, Flags, Ints

Key = TypeVar("Key")
Value = TypeVar("Value")


def grouped(pairs: Iterable[tuple[Key, Value]]) -> dict[Key, list[Value]]:
    """The values under each key, in order of appearance."""
    groups: dict[Key, list[Value]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def combined(*columns: Ints) -> Ints:
    """One code per distinct combination, numbered in order of appearance. Codes may be -1."""
    key: Ints = np.zeros(len(columns[0]), dtype=np.int64)
    telling = [column for column in columns if len(column) and column.min() != column.max()]
    for column in telling:
        width = int(column.max()) + 2
        if int(key.max()) * width > 8 * len(key):
            key = _renumbered(key)
        key = key * width + column + 1
    return _renumbered(key) if telling else key


def _renumbered(key: Ints) -> Ints:
    size = int(key.max()) + 1
    if size > 8 * len(key):
        return pd.factorize(key)[0]
    # Where keys are dense, an array is several times faster than a hash table.
    first = first_rows(key, size)[key]
    return (np.cumsum(first == np.arange(len(key))) - 1)[first]


def first_rows(codes: Ints, size: int, among: Flags | None = None) -> Ints:
    """For each code below `size`, the first row that has it, or `MISSING`."""
    rows = np.arange(len(codes)) if among is None else np.flatnonzero(among)
    first = np.full(size, len(codes))
    np.minimum.at(first, codes if among is None else codes[rows], rows)
    first[first == len(codes)] = MISSING
    return first


def repeats(codes: Ints) -> Ints:
    """For each row, how many earlier rows have its code."""
    order = np.argsort(codes, kind="stable")
    sizes = np.bincount(codes)
    earlier = np.empty(len(codes), dtype=np.int64)
    earlier[order] = np.arange(len(codes)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return earlier


def look_up(known: list[Ints], wanted: list[Ints]) -> tuple[Ints, Ints]:
    """For each wanted key, the first known row that has it or `MISSING`, and how many have it."""
    key = combined(*(np.concatenate(pair) for pair in zip(known, wanted, strict=True)))
    have, want = np.split(key, [len(known[0])])
    return first_rows(have, len(key))[want], np.bincount(have, minlength=len(key))[want]
