"""Names on a chart: how wide they are, and how they are cut short and still told apart."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from reportgen.render.text import one_line, shortened

FONT_SIZE = 12
LONGEST_NAME = 32
_ORDER_DIGITS = 4
_MINUS = " − "
NAME_FROM_KEY = f"slice(datum.label, {_ORDER_DIGITS})"


def shown_names(names: Sequence[str], longest: int = LONGEST_NAME) -> list[str]:
    """Cut at the end or, where two would then read alike, before the place where they differ.

    >>> shown_names(["epistemic hedge, modal verb", "epistemic hedge, adverb", "none"], 16)
    ['epist…modal verb', 'epistemic…adverb', 'none']
    """
    whole = list(map(one_line, names))
    if whole and all(name.count(_MINUS) == 1 for name in whole) and max(map(len, whole)) > longest:
        # A difference must keep something of both its sides.
        sides = shown_names([side for n in whole for side in n.split(_MINUS)], longest // 2 - 1)
        return [_MINUS.join(pair) for pair in zip(sides[::2], sides[1::2], strict=True)]
    alike = defaultdict(set)
    for name in whole:
        alike[shortened(name, longest)].add(name)
    shown = {}
    for cut, group in alike.items():
        for name in group:
            rivals = sorted(group - {name})
            start = max((_shared_length(name, other) for other in rivals), default=0)
            start = min(start, len(name) - 4)
            word = name.rfind(" ", max(0, start - 4), start) + 1 or start
            tail = shortened(name[word:], longest - 4)
            keep = len(name) <= longest or not rivals
            shown[name] = cut if keep else f"{name[: longest - 1 - len(tail)]}…{tail}"
    # Names that differ in several places may meet again, and are then left whole.
    cuts = list(shown.values())
    return [shown[name] if cuts.count(shown[name]) == 1 else name for name in whole]


def _shared_length(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))


def keys(names: Sequence[str], longest: int = LONGEST_NAME) -> list[str]:
    """Keys that sort in the order given, differ even if the names do not, and are never code."""
    return [f"{n:0{_ORDER_DIGITS}}{name}" for n, name in enumerate(shown_names(names, longest))]


def text_width(names: Sequence[str], longest: int = LONGEST_NAME) -> int:
    """Room for the longest name, in a reader's font and in scripts that Vega mismeasures."""
    widths = (sum(map(_ems, name)) for name in shown_names(names, longest))
    return round(FONT_SIZE * max(widths, default=0))


def _ems(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "mwMW%…":
        return 1.0
    return 0.37 if character in "fijlrt .,:;'’-()" else 0.72 if character.isupper() else 0.62
