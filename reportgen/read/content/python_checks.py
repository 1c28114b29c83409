"""Signs that a table or Series from Python was meant otherwise than it is read."""

from __future__ import annotations

import inspect
import re
import warnings
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from reportgen.read.content.names import LABEL_NAMES, ROLE_NAMES
from reportgen.read.content.spelling import keyword

if TYPE_CHECKING:
    from reportgen.read.content.arrays import Coded

TELLING_ROWS = 6
MOST_COLUMNS_PAIRED = 8
_ITEM_NAMES = (*ROLE_NAMES["id"], *ROLE_NAMES["text"], "task", "unit", "subject", "doc", "document")
_TRIPLE = (
    "|".join((*ROLE_NAMES["coder"], "judge", "user", "user_id")),
    "|".join(f"{name}(_id)?" for name in _ITEM_NAMES),
    "|".join((*LABEL_NAMES, "score", "value", "answer", "annotation", "response", "tag")),
)
_FOR_TRIPLES = "For a row per rating, give Ratings.from_triples(table), or use reportgen.analyse."


def warn(message: str) -> None:
    """Through `warnings`, at the caller's own line."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("reportgen."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def named_triple(names: Sequence[Any]) -> list[int | None]:
    """The columns whose names say that they hold the coder, the item and the label."""
    words = [keyword(str(name)) for name in names]
    found = [[n for n, word in enumerate(words) if re.fullmatch(role, word)] for role in _TRIPLE]
    # An item may be given by its id and by its text.
    by_id = [n for n in found[1] if words[n] not in ROLE_NAMES["text"]]
    found[1] = by_id or found[1]
    # In an experiment, the subject or the id in the first column is the person who answers.
    if not found[0] and words and re.fullmatch("id|subject(_id)?", words[0]):
        found[1] = [n for n in found[1] if n]
    return [places[0] if len(places) == 1 else None for places in found]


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
    if len(columns) <= MOST_COLUMNS_PAIRED:
        for first, second in combinations(columns, 2):
            if len(columns) > 2 and _are_key(first, second):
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
        reach = np.ptp(known) if len(known) else 0
        apart = (
            (values < known.min() - reach) | (values > known.max() + reach)
            if reach
            else values < -np.inf
        )
    else:
        seen = {str(member) for value in theirs for member in _members(value)} | set(theirs)
        apart = np.array(
            [not any(m in seen or str(m) in seen for m in _members(v)) for v in column.values]
        )
    rated = column.codes[column.codes >= 0] if apart.any() else ()
    return bool(theirs) and len(rated) >= TELLING_ROWS and 2 * apart[rated].sum() > len(rated)


def _members(value: Any) -> Any:
    return value or (value,) if isinstance(value, frozenset | tuple) else (value,)
