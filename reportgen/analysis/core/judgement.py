"""An estimate beside the target that the authors set for it in advance."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from reportgen.metrics.sampling.size import ItemsNeeded, items_like_these
from reportgen.model.estimate import Estimate

HOPELESS = 50
"""A target is too close to call if the interval clears it only with this many times the items."""


@dataclass(frozen=True, eq=False)
class Judgement:
    """Whether an estimate reaches its target."""

    estimate: Estimate
    target: float
    items_needed: Estimate | None = None

    def _margin(self, value: float) -> float:
        """By how much a value is on the good side of the target."""
        return self.estimate.kind.merit(value) - self.estimate.kind.merit(self.target)

    @property
    def falls_short(self) -> bool:
        return self._margin(float(self.estimate)) < -1e-12

    @property
    def asks_perfection(self) -> bool:
        """No interval lies wholly at such a target, so no sample can show it to be met."""
        kind = self.estimate.kind
        return self.target in kind.bounds and all(self._margin(end) <= 0 for end in kind.bounds)

    @property
    def verdict(self) -> Literal["met", "missed", "open", "unknown"]:
        """Only the whole interval can settle it."""
        interval = self.estimate.interval
        if interval is None:
            return "unknown"
        worst, best = sorted(map(self._margin, (interval.low, interval.high)))
        return "met" if worst >= 0 else "missed" if best < 0 else "open"

    def planned_size(self) -> ItemsNeeded | None:
        """Of a study that would probably settle the target, if the value held."""
        interval, gap = self.estimate.interval, float(self.estimate) - self.target
        if interval is None or self.verdict != "open" or self.asks_perfection:
            return None
        if ((interval.high - interval.low) / 2) ** 2 >= HOPELESS * gap**2:
            return None
        return items_like_these(self.estimate, abs(gap), -1 if gap > 0 else 1)
