"""The scheme that Python values suggest, and their codes in it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from reportgen.model.arrays import MISSING, Ints
from reportgen.model.errors import InputError
from reportgen.model.scheme import Level, Scheme, spelt_together
from reportgen.read.content.arrays import Coded, code, members, refuse_indicator_rows
from reportgen.read.files.place import listed
from reportgen.read.labels.spacing import even_steps

MOST_LEVELS_SPANNED = 100_000


@dataclass(frozen=True, eq=False)
class Labelled:
    """`columns` hold codes in `scheme`, and `choices` are its single labels as they were given."""

    scheme: Scheme
    columns: list[Ints]
    choices: tuple[Any, ...]


def label(
    people: Sequence[Coded], replies: Sequence[Coded], level: Level | None, labels: Any
) -> Labelled:
    """A person's label outside the scheme is refused, and a model's reply there is invalid."""
    labels = _declared(people, labels)
    level = level or _evident_level(people)
    numeric, everyone = level in ("interval", "ratio"), [*people, *replies]
    key = _number if numeric or (level == "ordinal" and labels is None) else _name
    for column in everyone if level == "set" else ():
        refuse_indicator_rows(column.values, column.name)
    for column in filter(None, [*people, labels]) if key is _number else ():
        _require_numbers(column, level)
    if labels is not None:
        known = _by_key(labels.values, key)
        _refuse_others(people, known, key, level)
    else:
        given = [value for column in people for value in column.values]
        if numeric:
            given += [v for column in replies for v in column.values if _fits(v, level)]
        elif level == "set":
            given = [member for value in given for member in members(value)]
        known = _by_key(sorted(given, key=_order), key)
        known = _spanning(known) if level == "ordinal" else known

    codes = {name: position for position, name in enumerate(known)}
    shown = [_name(name) for name in known] if key is _number else _shown(known)
    scheme = Scheme(tuple(shown), level, labels is not None)
    if level == "set":
        return Labelled(*_as_sets(everyone, codes, scheme), tuple(known.values()))
    columns = [c.recoded([codes.get(key(v), scheme.invalid) for v in c.values]) for c in everyone]
    return Labelled(scheme, columns, tuple(known.values()))


def _declared(people: Sequence[Coded], labels: Any) -> Coded | None:
    """The declared labels in their order: those given, else an ordered Categorical's."""
    orders = {column.order for column in people if column.order is not None}
    if labels is None and len(orders) > 1:
        raise InputError("The ordered Categoricals differ in their categories. Give labels=[…].")
    if labels is None and not orders:
        return None
    coded = code(orders.pop() if labels is None else labels, "labels")
    names = {_name(value) for value in coded.values}
    if not names or MISSING in coded.codes or len(names) < len(coded):
        raise InputError("labels is empty, repeats a label or holds None. List each label once.")
    return Coded("labels", np.arange(len(coded)), [coded.values[place] for place in coded.codes])


def _evident_level(people: Sequence[Coded]) -> Level:
    if any(isinstance(value, frozenset) for column in people for value in column.values):
        return "set"
    return "ordinal" if any(column.order for column in people) else "nominal"


def _name(value: Any) -> str:
    """The text by which labels are matched: 1, 1.0, True and "1" are one label."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, frozenset):
        return "{" + ", ".join(map(_name, sorted(value, key=_order))) + "}"
    if isinstance(value, float | int | np.bool_ | Real | Decimal) and _number(value) is not None:
        number: Any = value
        return str(int(number)) if float(number).is_integer() else str(value)
    return str(value)


def _shown(known: dict[Any, Any]) -> list[str]:
    return [str(v) if isinstance(v, bool | np.bool_) else name for name, v in known.items()]


def _number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def _order(value: Any) -> tuple[float, str]:
    number = _number(value)
    return (math.inf, _name(value)) if number is None else (number, str(value))


def _by_key(values: Iterable[Any], key: Any) -> dict[Any, Any]:
    known: dict[Any, Any] = {}
    for value in values:
        known.setdefault(key(value), value)
    return known


def _fits(value: Any, level: Level) -> bool:
    number = _number(value)
    return number is not None and (number >= 0 or level != "ratio")


def _require_numbers(column: Coded, level: Level) -> None:
    for value in column.values:
        if _fits(value, level):
            continue
        if level == "ordinal":
            remedy = "is no number, and order is never guessed. Give labels=[…], lowest first."
        elif _number(value) is None:
            remedy = f'is no finite number, as level "{level}" needs. Correct it, or use None.'
        else:
            remedy = 'is below 0, which level "ratio" does not allow. Use level="interval".'
        raise InputError(f"{column.place(value)}: {value!r} {remedy}")


def _spanning(known: dict[Any, Any]) -> dict[Any, Any]:
    """With the whole numbers, or such steps as half points, that lie between those used."""
    if not known or not all(number.is_integer() for number in known):
        return {step: known.get(step, step) for step in even_steps(known)} or known
    low, high = int(min(known)), int(max(known))
    if high - low >= max(MOST_LEVELS_SPANNED, len(known)):
        raise InputError(
            f"The whole numbers from {low:,} to {high:,} are too many levels for an ordinal "
            'scale. List the levels in labels=[…], or use level="interval".'
        )
    return {float(n): known.get(n, n) for n in range(low, high + 1)}


def _refuse_others(people: Sequence[Coded], known: dict[Any, Any], key: Any, level: Level) -> None:
    for column in people:
        for value in column.values:
            for one in members(value) if level == "set" else [value]:
                if key(one) not in known:
                    raise InputError(
                        f"{column.place(value)}: {one!r} is not one of "
                        f"{listed(map(repr, known.values()))}. Correct it, or add it to labels."
                    )


def _as_sets(
    columns: Sequence[Coded], places: dict[Any, int], singles: Scheme
) -> tuple[Scheme, list[Ints]]:
    """The scheme of those sets of the single labels that were given, and the codes in it."""
    given = [
        [frozenset(places.get(_name(m), MISSING) for m in members(v)) for v in column.values]
        for column in columns
    ]
    sets = sorted({each for column in given for each in column if MISSING not in each}, key=sorted)
    codes, elements = {each: position for position, each in enumerate(sets)}, singles.labels
    names = ("{" + spelt_together((elements[m] for m in sorted(s)), ", ") + "}" for s in sets)
    scheme = replace(singles, labels=tuple(names), elements=elements, members=tuple(sets))
    return scheme, [
        column.recoded([codes.get(each, scheme.invalid) for each in column_sets])
        for column, column_sets in zip(columns, given, strict=True)
    ]
