"""The scheme that Python values suggest, and their codes in it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from reportgen.model.arrays import MISSING, Ints
from reportgen.model.errors import InputError
from reportgen.model.scheme import Level, Scheme, spelt_together
from reportgen.read.content.arrays import Coded, code, members, refuse_indicator_rows
from reportgen.read.labels.spacing import even_steps

MOST_LEVELS_SPANNED = 100_000
MOST_LABELS_NAMED = 12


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
    if level == "set":
        return _label_sets(people, replies, labels)
    numeric = level in ("interval", "ratio")
    key = _number if numeric or (level == "ordinal" and labels is None) else _name
    if key is _number:
        for column in [*people, *([labels] if labels else [])]:
            _require_numbers(column, level)
    if labels is not None:
        known = _by_key(labels.values, key)
    else:
        given = [value for column in people for value in column.values]
        if numeric:
            given += [v for column in replies for v in column.values if _fits(v, level)]
        known = _by_key(sorted(given, key=_order), key)
        if level == "ordinal":
            known = _spanning(known)
    codes = {name: position for position, name in enumerate(known)}
    columns = []
    for column in [*people, *replies]:
        new = [codes.get(key(value), len(codes)) for value in column.values]
        if column in people and len(codes) in new:
            raise _outside(column, column.values[new.index(len(codes))], known.values())
        columns.append(column.recoded(new))
    shown = [_name(name) for name in known] if key is _number else _shown(known)
    return Labelled(Scheme(tuple(shown), level, labels is not None), columns, tuple(known.values()))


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


def _outside(column: Coded, value: Any, labels: Iterable[Any], within: Any = None) -> InputError:
    names = [repr(each) for each in labels]
    listed = ", ".join(names[:MOST_LABELS_NAMED]) + ", …" * (len(names) > MOST_LABELS_NAMED)
    return InputError(
        f"{column.place(value if within is None else within)}: {value!r} is not one of {listed}. "
        "Correct it, or add it to labels."
    )


def _label_sets(
    people: Sequence[Coded], replies: Sequence[Coded], labels: Coded | None
) -> Labelled:
    everyone = [*people, *replies]
    for column in everyone:
        refuse_indicator_rows(column.values, column.name)
    used = (each for column in people for value in column.values for each in members(value))
    known = _by_key(labels.values if labels else sorted(used, key=_order), _name)
    places = {name: position for position, name in enumerate(known)}
    for column in people:
        for value in column.values:
            for member in members(value):
                if _name(member) not in places:
                    raise _outside(column, member, known.values(), within=value)
    given = [
        [frozenset(places.get(_name(m), MISSING) for m in members(v)) for v in column.values]
        for column in everyone
    ]
    sets = sorted({each for column in given for each in column if MISSING not in each}, key=sorted)
    codes, elements = {each: position for position, each in enumerate(sets)}, _shown(known)
    names = tuple(
        "{" + spelt_together((elements[m] for m in sorted(each)), ", ") + "}" for each in sets
    )
    scheme = Scheme(names, "set", labels is not None, {}, tuple(elements), tuple(sets))
    columns = [
        column.recoded([codes.get(each, scheme.invalid) for each in column_sets])
        for column, column_sets in zip(everyone, given, strict=True)
    ]
    return Labelled(scheme, columns, tuple(known.values()))
