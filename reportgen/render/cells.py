"""The kinds of cell in a report's tables beside text and numbers, and each as plain text."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Real
from typing import Any

from reportgen.model.estimate import Estimate
from reportgen.render import numbers


@dataclass(frozen=True)
class Link:
    """Text that leads to `address` where the output has such a place."""

    text: str
    address: str | None


@dataclass(frozen=True)
class Code:
    """A name or a command, in a typewriter face."""

    text: str


@dataclass(frozen=True)
class Value:
    """An estimate as it is printed, leading to its working where the output has that."""

    text: str
    estimate: Estimate


@dataclass(frozen=True)
class Rounded:
    """A number as it is printed, and in full for the downloads."""

    text: str
    value: float


def bare(estimate: Estimate | None) -> Value | None:
    """Without its interval."""
    return Value(value_of(estimate), estimate) if estimate else None


def percentage(share: float) -> Rounded:
    return Rounded(numbers.percent(share), share)


def fixed(value: float, places: int) -> Rounded:
    return Rounded(numbers.decimal(value, places), value)


def places_of(estimate: Estimate) -> int:
    return 0 if estimate.kind.written == "count" else 3


def value_of(estimate: Estimate) -> str:
    if estimate.value is not None and estimate.kind.written == "p-value":
        return numbers.p_value(estimate.value)
    if estimate.value is not None and estimate.kind.written == "signed":
        return numbers.signed(estimate.value)
    return numbers.decimal(estimate.value, places_of(estimate))


def interval_of(estimate: Estimate) -> str:
    """Empty where there is none."""
    if (interval := estimate.interval) is None:
        return ""
    low, high = (numbers.decimal(end, places_of(estimate)) for end in (interval.low, interval.high))
    return f"[{low}, {high}]"


def is_numeric(cell: Any) -> bool:
    if isinstance(cell, Link):
        return cell.text.replace(",", "").isdecimal()
    return isinstance(cell, Real | Rounded | Value | Estimate)


def plain(cell: Any) -> str:
    match cell:
        case None:
            return ""
        case Link(text) | Code(text) | Value(text) | Rounded(text):
            return text
        case Estimate():
            return f"{value_of(cell)} {interval_of(cell)}".strip()
        case Real():
            return numbers.pencil(float(cell))
    return str(cell)
