"""What to try next, for the author alone: the few changes that would gain most.

Its figures are exploratory, so none becomes an estimate of the study.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.panels.coders import CoderLabels
from reportgen.analysis.sections.coders import alpha_of
from reportgen.metrics.coders import what_if
from reportgen.metrics.sampling.size import items_like_these
from reportgen.model.estimate import Estimate

MOST_SUGGESTIONS, LEAST_GAIN = 3, 0.01
RELIABLE = 0.8
"""Without a target, a study whose whole interval lies above this needs no advice."""
MOST_ITEMS, ONE_ITEM_IN = 10, 20
MARGINS = (0.1, 0.05)


@dataclass(frozen=True)
class Suggestion:
    """A change, with the labels, coder or items that it `names`.

    `value` is the α that it would give, and `gain` the rise. With more items, `value` is the margin
    that so many `items` would give, and `gain` the rise of the interval's lower end.
    """

    change: Literal["merge", "coder", "discuss", "items"]
    gain: float
    value: float
    names: tuple[str, ...] = ()
    items: int = 0


@dataclass(frozen=True, eq=False)
class NextSteps:
    """Nothing is worked out until it is shown, since most outputs are not for the author."""

    found: LayerResults

    @property
    def alpha(self) -> Estimate:
        return alpha_of(self.found)[1]

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        worthwhile = (one for one in self._candidates() if one.gain >= LEAST_GAIN)
        return sorted(worthwhile, key=lambda one: -one.gain)[:MOST_SUGGESTIONS]

    def _candidates(self) -> Iterator[Suggestion]:
        assert self.found.agreement
        data, (metric, alpha) = CoderLabels.of(self.found.agreement).data, alpha_of(self.found)
        now, items = float(alpha), self.found.layer.study.items
        if merger := what_if.best_merger(data):
            *codes, value = merger
            labels = tuple(data.scheme.labels[int(code)] for code in codes)
            yield Suggestion("merge", value - now, value, labels)
        coders = self.found.findings.get("coders")
        for coder in coders.team.differing[:1] if coders and coders.team else ():
            value = float(coder.without)
            yield Suggestion("coder", value - now, value, (coder.name,))
        # A table of counts has no items to look at.
        if items.texts is not None or items.occurrence is None:
            most = min(MOST_ITEMS, data.n // ONE_ITEM_IN)
            disputed, value = what_if.most_disputed(metric, data, most)
            yield Suggestion("discuss", value - now, value, tuple(items.ids[disputed]))
        if interval := alpha.interval:
            half = (interval.high - interval.low) / 2
            for margin in [margin for margin in MARGINS if 1.2 * margin < half][:1]:
                if needed := items_like_these(alpha, margin):
                    gain = (now - interval.low) * (1 - margin / half)
                    yield Suggestion("items", gain, margin, items=needed.items)


def next_steps(found: LayerResults, recorder: Recorder) -> NextSteps | None:
    """Applies where the coders' agreement is not yet shown to be enough."""
    if not (found.layer.details_labels and found.agreement):
        return None
    if judgement := found.judgement_of(found.agreement):
        return NextSteps(found) if judgement.verdict in ("missed", "open") else None
    interval = alpha_of(found)[1].interval
    return NextSteps(found) if interval and interval.low < RELIABLE else None
