"""Measures a panel: as a whole, and by label, pair of coders, run and subset."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from reportgen.analysis.core.evaluation import Breakdown, Evaluation, Panel
from reportgen.analysis.core.recorder import Recorder
from reportgen.model.settings import Plan

MOST_SUBSETS_WORKED = 40
"""With more subsets, each gets its values only."""


def evaluate(panel: Panel, plan: Plan, recorder: Recorder) -> Evaluation:
    recorder, subsets = recorder.at(panel.scope), recorder.study.items.subset
    scores = recorder.measure_all(panel.scores())
    labels = _measured(panel.by_label(), recorder)
    positive = next((one.estimates for one in labels if one.name == plan.positive), {})
    offered = scores | {name: e for name, e in positive.items() if name not in scores}
    design = panel.design(offered)
    headline = panel.planned(plan.metric, scores, positive) or offered[design]
    further = tuple(recorder.measure(*wanted) for wanted in panel.further(headline))
    raters = _measured(panel.by_rater(), recorder)
    by_subset = _measured(
        panel.by_subset(subsets, headline) if subsets else (),
        recorder.but(worked=not subsets or len(subsets.names) <= MOST_SUBSETS_WORKED),
    )
    return Evaluation(panel, scores, design, headline, labels, further, raters, by_subset)


def _measured(breakdowns: Iterable[Breakdown], recorder: Recorder) -> tuple[Breakdown, ...]:
    return tuple(
        replace(
            one,
            estimates=recorder.but(worked=one.worked, **one.narrowing).measure_all(one.wanted),
            wanted=(),
        )
        for one in breakdowns
    )
