"""Ratings given in Python as (coder, item, label), and how a long table is known."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from reportgen.model.arrays import MISSING, Ints
from reportgen.model.errors import InputError
from reportgen.model.ratings import looks_transposed
from reportgen.read.content.arrays import Coded, code, columns_of
from reportgen.read.content.keys import combined
from reportgen.read.content.names import LABEL_NAMES, ROLE_NAMES
from reportgen.read.content.python_checks import warn
from reportgen.read.content.spelling import keyword

_ITEM_NAMES = (*ROLE_NAMES["id"], *ROLE_NAMES["text"], "task", "unit", "subject", "doc", "document")
_TRIPLE = (
    "|".join((*ROLE_NAMES["coder"], "judge", "user", "user_id")),
    "|".join(f"{name}(_id)?" for name in _ITEM_NAMES),
    "|".join((*LABEL_NAMES, "score", "value", "answer", "annotation", "response", "tag")),
)


@dataclass(frozen=True, eq=False)
class Triples:
    """A coder, an item and a label for each triple, and which of them count as a rating."""

    coder: Coded
    item: Coded
    label: Coded
    counted: Ints

    def groups(self, groups: Any) -> Ints:
        """Each item's group, from a mapping of item to group."""
        if not isinstance(groups, Mapping | pd.Series):
            raise InputError("With triples, groups must map each item to its group. Give a dict.")
        known = dict(groups.items())
        for item in self.item.values:
            if item not in known:
                raise InputError(
                    f"groups lacks the item {item!r}. Add it, with None if it is in no group."
                )
        return code([known[item] for item in self.item.values], "groups").codes


def read_triples(triples: Any) -> Triples:
    """An exact duplicate counts once, and two labels from one coder for one item are refused."""
    try:
        columns = _by_name(triples) if isinstance(triples, pd.DataFrame) else columns_of(triples)
    except InputError:
        columns = []
    if len(columns) != 3:
        raise InputError("Give one or more triples, each of three entries: (coder, item, label).")
    coder, item, label = (code(part, "the triples") for part in columns)
    for role, column in (("coder", coder), ("item", item)):
        if column.codes.min(initial=0) == MISSING:
            raise InputError(f"Triple {column.codes.argmin()} has no {role}. Name it.")
    names = list(triples.columns) if isinstance(triples, pd.DataFrame) else []
    guessed = (
        any(isinstance(name, str) for name in names) and _named_triple(names)[:2] == [None] * 2
    )
    coders, items = len(coder.values), len(item.values)
    if looks_transposed(coders, items) if not names else guessed and coders > items:
        warn(
            f"The triples were read as {coders:,} coders and {items:,} items. If that is the wrong "
            "way round, give them in the order (coder, item, label)."
        )
    coder = _in_order_of_name(coder)
    counted = np.flatnonzero(label.codes != MISSING)
    keys = item.codes[counted].astype(np.int64) * len(coder.values) + coder.codes[counted]
    if not np.diff(np.sort(keys)).all():
        _, first, same = np.unique(keys, return_index=True, return_inverse=True)
        earlier = counted[first[same]]
        for n in np.flatnonzero(label.codes[earlier] != label.codes[counted])[:1]:
            one, other = earlier[n], counted[n]
            raise InputError(
                f"Triples {one} and {other}: coder {coder.values[coder.codes[one]]!r} gave item "
                f"{item.values[item.codes[one]]!r} both {label.values[label.codes[one]]!r} and "
                f"{label.values[label.codes[other]]!r}. Keep one, or give them as one set."
            )
        counted = counted[first]
    return Triples(coder, item, label, counted)


def is_long(table: Any) -> bool:
    """Whether the names of a table's columns show that it has a row per rating."""
    if not isinstance(table, pd.DataFrame | Mapping):
        return False
    places = _named_triple(list(table.keys()))
    if places[0] is None or places.count(None) != 1:
        return None not in places
    # In a row per item, "annotator", "label" and "model" may be three raters.
    return len(table.keys()) == 3 and _are_ratings(_named_columns(pd.DataFrame(table)))


def _named_triple(names: Sequence[Any]) -> list[int | None]:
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


def _by_name(frame: pd.DataFrame) -> list[Any]:
    """The order (coder, item, label) holds where the names give no ratings and it does."""
    named, in_order = _named_columns(frame), [column for _, column in frame.items()]
    misnamed = len(in_order) == 3 and not _are_ratings(named) and _are_ratings(in_order)
    return in_order if misnamed else named


def _are_ratings(columns: Sequence[Any]) -> bool:
    """Whether most pairs of values in the first two occur once, as those of coder and item do."""
    if not columns:
        return False
    pairs = combined(*(code(column, "the triples").codes for column in columns[:2]))
    return 2 * int((np.bincount(pairs) == 1).sum()) > len(pairs)


def _named_columns(frame: pd.DataFrame) -> list[Any]:
    """Columns whose names say nothing take, in their order, the places that are left."""
    places = _named_triple(list(frame.columns))
    unnamed = [n for n in range(frame.shape[1]) if n not in places]
    if None in places and len(unnamed) != places.count(None):
        return []
    return [frame.iloc[:, unnamed.pop(0) if n is None else n] for n in places]


def _in_order_of_name(coded: Coded) -> Coded:
    """So that nothing depends on which triple came first."""
    values = sorted(coded.values, key=str)
    place = {value: position for position, value in enumerate(values)}
    return replace(coded, codes=coded.recoded([place[v] for v in coded.values]), values=values)
