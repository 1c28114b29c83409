"""An estimate beside the target that the authors set for it in advance."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from reportgen.model.estimate import Estimate

HOPELESS = 50
"""A target is too close to call if settling it would take this many times the items."""


@dataclass(frozen=True, eq=False)
class Judgement:
    """Whether an estimate reaches its target."""

    estimate: Estimate
    target: float

    def _margin(self, value: float) -> float:
        """By how much a value is on the good side of the target."""
        return self.estimate.kind.merit(value) - self.estimate.kind.merit(self.target)

    @property
    def falls_short(self) -> bool:
        return self._margin(float(self.estimate)) < -1e-12

    @property
    def verdict(self) -> Literal["met", "missed", "open", "unknown"]:
        """Only the whole interval can settle it."""
        interval = self.estimate.interval
        if interval is None:
            return "unknown"
        worst, best = sorted(map(self._margin, (interval.low, interval.high)))
        return "met" if worst >= 0 else "missed" if best < 0 else "open"

    @property
    def more_items(self) -> int | None:
        """Roughly how many would settle it if the value held: an interval narrows as 1/√n."""
        interval, value = self.estimate.interval, float(self.estimate)
        if interval is None or self.verdict != "open":
            return None
        reach = value - interval.low if value > self.target else interval.high - value
        if reach**2 >= HOPELESS * (value - self.target) ** 2:
            return None
        more = self.estimate.n * ((reach / (value - self.target)) ** 2 - 1)
        return max(5, int(float(f"{more:.{1 if more < 100 else 2}g}")))
