"""The two ends of an interval, with the steps that lead to them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import special

from reportgen.model.step import Instruction, Instructions, solve


@dataclass(frozen=True, eq=False)
class Bounds:
    """What one `method` gives; NaN where it gives nothing.

    `steps` works them out when called, and its last two equations give `low` and `high`.
    """

    method: str
    low: float = np.nan
    high: float = np.nan
    steps: Callable[[], Iterable[Instruction]] = tuple

    def __iter__(self) -> Iterator[float]:
        return iter((self.low, self.high))

    @property
    def has_width(self) -> bool:
        return bool(self.high - self.low > 1e-9)

    def then(self, title: str, why: str, low: str, high: str, **values: Any) -> Bounds:
        """New bounds by two formulas, in which `L` and `U` stand for these."""
        known = {"L": self.low, "U": self.high, **values}
        ends = solve(f"lower = {low}", **known), solve(f"upper = {high}", **known)
        last = Instruction(title, why, *ends)
        return Bounds(self.method, ends[0].result, ends[1].result, lambda: (*self.steps(), last))

    def within(self, limits: tuple[float, float], value: float) -> Bounds:
        """Cut to the range that the metric can take, and stretched to hold its value."""
        least, most = limits
        low, high = min(value, max(least, self.low)), max(value, min(most, self.high))
        if np.allclose((low, high), (self.low, self.high), rtol=1e-12, atol=1e-12):
            return replace(self, low=low, high=high)
        lower = "min(L, x)" if low < self.low else "max(L, least)" if low > self.low else "L"
        upper = "max(U, x)" if high > self.high else "min(U, most)" if high < self.high else "U"
        why = (
            "No bound may lie beyond what the measure can be, or on the wrong side of its value x."
        )
        return self.then("Keep within range", why, lower, upper, x=value, least=least, most=most)


def widest(*each: Bounds, why: str) -> Bounds:
    """The lowest and the highest bound of several, under the method of the first.

    Of the others, only those that supply a bound are worked out.
    """
    known = [one for one in each if not np.isnan((one.low, one.high)).any()] or [each[0]]
    lowest, highest = min(known, key=lambda one: one.low), max(known, key=lambda one: one.high)

    def steps() -> Instructions:
        if len(known) > 1:
            yield Instruction("More than one interval", why)
        for n, one in enumerate(known, 1):
            for step in one.steps() if one in (known[0], lowest, highest) else ():
                yield _of_interval(step, n) if n > 1 else step
        if len(known) > 1:
            lows = {f"L_{n}": one.low for n, one in enumerate(known, 1)}
            highs = {f"U_{n}": one.high for n, one in enumerate(known, 1)}
            low = solve(f"lower = min({', '.join(lows)})", **lows)
            high = solve(f"upper = max({', '.join(highs)})", **highs)
            yield Instruction("Take the outer bounds", "The interval covers them all.", low, high)

    low, high = np.transpose([tuple(one) for one in each])
    return Bounds(each[0].method, np.fmin.reduce(low), np.fmax.reduce(high), steps)


def _of_interval(step: Instruction, number: int) -> Instruction:
    """The step, saying which interval it is for. One within the second is numbered as 2.2.

    >>> _of_interval(_of_interval(Instruction("Draw", ""), 3), 2).title
    'Draw, for interval 2.3'
    """
    title, _, inner = step.title.partition(", for interval ")
    title += f", for interval {number}" + f".{inner}" * bool(inner)
    return Instruction(title, step.sentence, *step.shown, **step.values)


def tails(confidence: float) -> tuple[float, float]:
    return (1 - confidence) / 2, (1 + confidence) / 2


def normal_point(confidence: float) -> float:
    """z, within which of its mean this share of a normal distribution lies."""
    return float(special.ndtri(tails(confidence)[1]))


def student_point(units: float, confidence: float) -> float:
    """t, the same for a mean of so many units whose spread is estimated too."""
    return float(special.stdtrit(units - 1, tails(confidence)[1]))


def percent(share: float) -> str:
    return f"{100 * share:.6g}%"
