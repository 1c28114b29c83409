"""Finds one estimate by its metric and scope, for pages, authors and Python alike."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from reportgen.model.errors import InputError
from reportgen.model.estimate import NARROWING, Estimate, Scope

KEYS = ("variable", "coders", *NARROWING)
MOST_CHOICES = 40
_NEVER_IMPLIED = ("subset", "run", "variant", "coder")
"""An estimate that one of these narrows is never what a call without it means."""


class NoSuchEstimate(InputError, LookupError):
    """No estimate, or more than one, has the metric and scope asked for."""


def look_up(
    estimates: Sequence[Estimate], metric: str, scope: Mapping[str, Any], leading: Sequence[Scope]
) -> Estimate:
    """`leading` holds the scopes of the round and the split that the report leads with."""
    found = [e for e in estimates if e.metric == metric]
    if not found:
        choices = _choices(metric, (e.metric for e in estimates))
        raise NoSuchEstimate(f'This study has no metric "{metric}". {choices}')
    for key, value in scope.items():
        if key not in KEYS:
            raise NoSuchEstimate(f'An estimate has no "{key}". {_choices(key, KEYS)}')
        wanted = _as_stored(key, value)
        if not (narrowed := [e for e in found if _value(e, key) == wanted]):
            choices = _choices(str(wanted), (_value(e, key) for e in found))
            raise NoSuchEstimate(f'This study has no {metric} with {key} "{wanted}". {choices}')
        found = narrowed
    omitted = [key for key in KEYS if key not in scope]
    for key in ("subset", "run", "variant", "model", "label", "coders", "coder", "versus"):
        # The coders' κ is meant before a model's, and the whole before a part.
        if key in omitted:
            found = [e for e in found if _is_whole(e, key)] or found
    elsewhere = set()
    for key in {"round", "split"}.intersection(omitted):
        leads = {(one.variable, getattr(one, key)) for one in leading}
        led = [e for e in found if _is_whole(e, key) or (e.scope.variable, _value(e, key)) in leads]
        elsewhere |= set() if led else {key}
        found = led or found
    unclear = [
        key
        for key in omitted
        if len({_value(e, key) for e in found}) > 1
        or (key in {*_NEVER_IMPLIED, *elsewhere} and not _is_whole(found[0], key))
    ]
    if unclear:
        each = (f"{key} ({_listed(_value(e, key) for e in found)})" for key in unclear)
        raise NoSuchEstimate(f"Say which {metric} is meant, by {' and '.join(each)}.")
    return found[0]


def _value(estimate: Estimate, key: str) -> str | None:
    return _as_stored(key, getattr(estimate.scope, key))


def _as_stored(key: str, value: Any) -> str | None:
    """A pair is the same in either order, and round 2 is round "2"."""
    if key == "coders" and isinstance(value, tuple | list | set):
        return " & ".join(sorted(map(str, value)))
    return None if value is None else str(value)


def _is_whole(estimate: Estimate, key: str) -> bool:
    return _value(estimate, key) is None or (key == "coders" and estimate.scope.sole_pair)


def _choices(given: str, offered: Iterable[str | None]) -> str:
    names = list(dict.fromkeys(filter(None, offered)))
    if not names:
        return "Leave it out."
    near = get_close_matches(given, names, 1) or [n for n in names if given.lower() in n.lower()]
    return (
        "".join(f'Did you mean "{name}"? ' for name in near[:1]) + f"There are: {_listed(names)}."
    )


def _listed(names: Iterable[str | None]) -> str:
    distinct = list(dict.fromkeys(filter(None, names)))
    more = f" and {len(distinct) - MOST_CHOICES} more" * (len(distinct) > MOST_CHOICES)
    return ", ".join(distinct[:MOST_CHOICES]) + more
