"""Whether the study reached the target that its authors set in advance."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from reportgen.analysis.ledger import Ledger
from reportgen.model.errors import InputError
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.notices.checks import BelowTarget, PlanForModels, PlanWaits
from reportgen.model.settings import Plan

HOPELESS = 50
"""A target is too close to call if settling it would take this many times the items."""


@dataclass(frozen=True, eq=False)
class Judgement:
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


class Side(NamedTuple):
    """The coders, or the models: their headlines, and the metrics that they have or could have."""

    headlines: Sequence[Estimate]
    measured: Collection[str]
    possible: Collection[str]


def judge(
    ledger: Ledger, plan: Plan, scope: Scope, coders: Side, models: Side
) -> tuple[Judgement, ...]:
    """The plan applies to the coders if its metric is one of theirs, and else to the models."""
    own, others = (
        [e for e in s.headlines if plan.metric in (None, e.metric)] for s in (coders, models)
    )
    judged = own or others
    if plan.metric and not judged:
        _await_or_refuse(ledger, plan.metric, scope, coders, models)
    elif not own and coders.headlines and plan.metric in coders.possible:
        ledger.notice(
            PlanForModels(metric=plan.metric or "", instead=coders.headlines[0].metric), scope
        )
    if plan.target is None:
        return ()
    judgements = tuple(Judgement(estimate, plan.target) for estimate in judged)
    for judgement in judgements:
        _check_target(ledger, judgement)
    return judgements


def _await_or_refuse(ledger: Ledger, metric: str, scope: Scope, coders: Side, models: Side) -> None:
    """A plan is written in advance, and may name a metric for which the data are still to come."""
    side = coders if metric in coders.possible else models
    if side.headlines or metric not in side.possible:
        offered = dict.fromkeys([*coders.measured, *models.measured])
        raise InputError(
            f'The study file\'s "plan" names the metric "{metric}", which this study does not '
            f"have. Choose one of {', '.join(offered)}; a metric of one label, such as f1, also "
            'needs "positive".'
        )
    ledger.notice(PlanWaits(metric=metric, lacking="coders" if side is coders else "models"), scope)


def _check_target(ledger: Ledger, judgement: Judgement) -> None:
    estimate, target = judgement.estimate, judgement.target
    if target > (most := estimate.kind.bounds[1]):
        raise InputError(
            f'The study file\'s "plan" has the target {target:g}, but {estimate.metric} is at most '
            f"{most:g}. Write a percentage as a share, such as 0.8 for 80%."
        )
    if judgement.falls_short:
        ledger.notice(
            BelowTarget(
                settled=judgement.verdict == "missed",
                value=float(estimate),
                target=target,
                measure=estimate.kind.title,
            ),
            estimate.scope,
        )
