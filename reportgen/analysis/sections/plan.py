"""Plan: whether the study reached the target that its authors set in advance."""

from __future__ import annotations

from dataclasses import replace

from reportgen.analysis.core.judgement import Judgement
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.model.errors import InputError
from reportgen.model.estimate import Estimate
from reportgen.model.notices.checks import BelowTarget, PlanForModels, PlanWaits, UnknownPositive


def judgements(found: LayerResults, recorder: Recorder) -> tuple[Judgement, ...] | None:
    """A plan applies to the coders if its metric is one of theirs, and else to the models."""
    plan, coders = found.layer.plan, found.agreement
    if plan.positive and not any(plan.positive in s.choices for s in recorder.study.schemes):
        recorder.notice(UnknownPositive(label=plan.positive))
    judged = [one.headline for one in found.leading if plan.metric in (None, one.headline.metric)]
    if coders and coders.headline in judged:
        judged = [coders.headline]
    elif plan.metric and not judged:
        _await_or_refuse(found, plan.metric, recorder)
    elif coders and plan.metric and plan.metric in found.layer.possible_metrics("coders"):
        recorder.notice(PlanForModels(metric=plan.metric, instead=coders.headline.metric))
    if plan.target is None:
        return None
    return tuple(_judged(estimate, plan.target, recorder) for estimate in judged) or None


def _await_or_refuse(found: LayerResults, metric: str, recorder: Recorder) -> None:
    """A plan is written in advance, and may name a metric for which the data are still to come."""
    of_coders, of_models = (metric in found.layer.possible_metrics(s) for s in ("coders", "model"))
    if found.rounds if of_coders else found.splits or not of_models:
        offered = dict.fromkeys(name for one in found.leading for name in one.scores)
        raise InputError(
            f'The study file\'s "plan" names the metric "{metric}", which this study does not '
            f"have. Choose one of {', '.join(offered)}; a metric of one label, such as f1, also "
            'needs "positive".'
        )
    recorder.notice(PlanWaits(metric=metric, lacking="coders" if of_coders else "models"))


def _judged(estimate: Estimate, target: float, recorder: Recorder) -> Judgement:
    if target > (most := estimate.kind.bounds[1]):
        raise InputError(
            f'The study file\'s "plan" has the target {target:g}, but {estimate.metric} is at most '
            f"{most:g}. Write a percentage as a share, such as 0.8 for 80%."
        )
    judgement = Judgement(estimate, target)
    if judgement.falls_short:
        notice = BelowTarget(
            value=float(estimate),
            target=target,
            measure=estimate.kind.title,
            settled=judgement.verdict == "missed",
        )
        recorder.notice(notice, estimate.scope)
    if size := judgement.planned_size():
        return replace(judgement, items_needed=recorder.keep(size.estimate(estimate.scope)))
    return judgement
