"""A table from Python with a column per coder, and signs that it was meant otherwise."""

import inspect
import re
import warnings
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any

import numpy as np
import pandas as pd

from reportgen.model.errors import InputError
from reportgen.model.ratings import looks_transposed
from reportgen.read.content.arrays import Coded, code, columns_of, members, require_same_length
from reportgen.read.content.names import ROLE_NAMES
from reportgen.read.content.spelling import keyword

TELLING_ROWS = 6
MOST_COLUMNS_PAIRED = 8
_NO_CODER = "|".join([*ROLE_NAMES["id"], *ROLE_NAMES["text"], r"unnamed_\d+"])
_FOR_TRIPLES = "For a row per rating, give Ratings.from_triples(table), or use reportgen.analyse."


def warn(message: str) -> None:
    """Through `warnings`, at the caller's own line."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("reportgen."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def read_table(table: Any) -> tuple[tuple[str, ...], list[Coded]]:
    """The coders' names and their columns, from a row per item or a mapping of coder to column."""
    if isinstance(table, pd.DataFrame | Mapping):
        named = [(str(name), column) for name, column in table.items()]
    else:
        named = [(f"Coder {n}", column) for n, column in enumerate(columns_of(table), start=1)]
    if len(named) < 2:
        raise InputError(
            f"The table has {len(named)} column{'s' * (not named)}, and agreement needs two "
            "coders or more. Give a row per item and a column per coder."
        )
    for name, _ in named:
        if re.fullmatch(_NO_CODER, keyword(name)):
            raise InputError(
                f'The column "{name}" describes the items, and would count as a coder. Give the '
                "coders' columns alone, or for a row per rating, Ratings.from_triples(table)."
            )
    columns = [code(column, f'column "{name}"') for name, column in named]
    require_same_length(*columns)
    if looks_transposed(len(columns), len(columns[0])):
        warn(
            f"The table was read as {len(columns[0]):,} items and {len(columns):,} coders. If its "
            "rows are coders, transpose it.",
        )
    return tuple(name for name, _ in named), columns


def check_indexes(columns: Sequence[Coded]) -> None:
    indexed = [column for column in columns if column.index is not None]
    for first, other in pairwise(indexed):
        if not first.index.equals(other.index):
            warn(
                f"{first.name} and {other.name} have different indexes, but were matched by "
                "position. To match them by index, align them first, as with a.align(b); if "
                "position is meant, give .to_numpy()."
            )
            return


def check_coders(columns: Sequence[Coded], numeric: bool) -> None:
    """Warns of a table in which some column is no coder's, whatever the columns are called."""
    if len(columns[0]) < TELLING_ROWS:
        return
    for first, second in (
        combinations(columns, 2) if 2 < len(columns) <= MOST_COLUMNS_PAIRED else ()
    ):
        if _are_key(first, second):
            warn(
                f"Each pair of values in {first.name} and {second.name} occurs once, as those "
                f"of item and coder do, but both were read as coders. {_FOR_TRIPLES}"
            )
            return
    # Where every column is full of values of its own, they are measurements.
    few_values = min(len(column.values) for column in columns) <= len(columns[0]) / 2
    for column in columns if numeric or few_values else ():
        if _is_apart(column, [other for other in columns if other is not column], numeric):
            warn(
                f"Most values in {column.name} are unlike those of every other column, but it was "
                f"read as a coder. Give the coders' columns alone. {_FOR_TRIPLES}"
            )
            return


def _are_key(first: Coded, second: Coded) -> bool:
    """Whether the two nearly fill a grid of unequal sides, with no cell taken twice."""
    fewer, more = sorted((len(first.values), len(second.values)))
    if not (2 * fewer <= more < len(first) <= fewer * more <= 2 * len(first)):
        return False
    cells = (first.codes.astype(np.int64) + 1) * (more + 1) + second.codes + 1
    return len(np.unique(cells)) == len(cells)


def _is_apart(column: Coded, others: Sequence[Coded], numeric: bool) -> bool:
    if not column.values or len(others) > 50:
        return False
    theirs = [value for other in others for value in other.values]
    if numeric:
        known, values = np.array(theirs, dtype=float), np.array(column.values, dtype=float)
        if not (reach := np.ptp(known) if theirs else 0):
            return False
        apart = (values < known.min() - reach) | (values > known.max() + reach)
    else:
        seen = {str(member) for value in theirs for member in members(value) or [value]} | set(
            theirs
        )
        each = (members(value) or [value] for value in column.values)
        apart = np.array([not any(m in seen or str(m) in seen for m in held) for held in each])
    rated = column.codes[column.codes >= 0] if apart.any() else ()
    return bool(theirs) and len(rated) >= TELLING_ROWS and 2 * apart[rated].sum() > len(rated)
