"""An estimate beside a bar: another value, the authors' target, or the field's convention."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from reportgen.metrics.sampling.size import ItemsNeeded, items_like_these
from reportgen.model.estimate import Estimate
from reportgen.model.rounding import rounded

HOPELESS = 50
"""A target is too close to call if the interval clears it only with this many times the items."""
Verdict = Literal["better", "worse", "open", "unknown"]


def _margins(estimate: Estimate, bar: float) -> list[float]:
    """By how much the worst and the best value in its interval beat the bar; none without one."""
    kind, interval = estimate.kind, estimate.interval
    return [merit - kind.merit(bar) for merit in kind.merits(*interval)] if interval else []


def verdict_on(estimate: Estimate, bar: float = 0) -> Verdict:
    """On which side of the bar the whole interval lies."""
    if not (margins := _margins(estimate, bar)):
        return "unknown"
    return "better" if min(margins) > 0 else "worse" if max(margins) < 0 else "open"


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
        if not (margins := _margins(self.estimate, self.target)):
            return "unknown"
        return "met" if min(margins) >= 0 else "missed" if max(margins) < 0 else "open"

    def planned_size(self) -> ItemsNeeded | None:
        """Of a study that would probably settle the target, if the value held."""
        interval, gap = self.estimate.interval, float(self.estimate) - self.target
        if interval is None or self.verdict != "open" or self.asks_perfection:
            return None
        if ((interval.high - interval.low) / 2) ** 2 >= HOPELESS * gap**2:
            return None
        return items_like_these(self.estimate, abs(gap), -1 if gap > 0 else 1)


class Reliability(NamedTuple):
    """A verdict, with the `author` of the convention and the `bar` that decided it.

    Only a whole interval gives "yes", "tentative" or "no". Where it lies on both sides of the bar,
    the value makes it "probably" or "not shown".
    """

    verdict: Literal["yes", "tentative", "probably", "not shown", "no"]
    author: str
    bar: float


def reliability(estimate: Estimate) -> Reliability | None:
    """None where there is no value, or no convention."""
    scale = next((one for one in estimate.kind.scales if one.enough), None)
    if scale is None or scale.enough is None or estimate.value is None:
        return None
    least, firm = scale.enough
    bounds = estimate.interval or (least - 1, firm + 1)
    value, low, high = (float(rounded(one, scale.places)) for one in (estimate.value, *bounds))
    if low >= firm:
        return Reliability("yes", scale.author, firm)
    if low >= least:
        return Reliability("tentative", scale.author, firm)
    if high < least:
        return Reliability("no", scale.author, least)
    return Reliability("probably" if value >= least else "not shown", scale.author, least)
