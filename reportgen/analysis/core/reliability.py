"""Whether coders agree well enough, by the convention that goes with their coefficient."""

from __future__ import annotations

from typing import Literal, NamedTuple

from reportgen.model.estimate import Estimate
from reportgen.model.rounding import rounded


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
    interval = estimate.interval
    bounds = (interval.low, interval.high) if interval else (least - 1, firm + 1)
    value, low, high = (float(rounded(one, scale.places)) for one in (estimate.value, *bounds))
    if low >= firm:
        return Reliability("yes", scale.author, firm)
    if low >= least:
        return Reliability("tentative", scale.author, firm)
    if high < least:
        return Reliability("no", scale.author, least)
    return Reliability("probably" if value >= least else "not shown", scale.author, least)
