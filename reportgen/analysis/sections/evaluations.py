"""Agreement and Models: the coders of each round, and each model against gold on each split."""

from __future__ import annotations

from reportgen.analysis.core.evaluation import Evaluation, Panel
from reportgen.analysis.core.items import splits
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults, SplitResults
from reportgen.model.settings import Plan

MOST_SUBSETS_WORKED = 40
"""With more subsets, each gets its values only."""


def of_coders(found: LayerResults, recorder: Recorder) -> tuple[Evaluation, ...] | None:
    """An evaluation for each round that has two coders."""
    panels = filter(None, map(found.layer.coders, recorder.study.rounds or (None,)))
    return tuple(evaluate(panel, found.layer.plan, recorder) for panel in panels) or None


def of_models(found: LayerResults, recorder: Recorder) -> tuple[SplitResults, ...] | None:
    """The results of each split on which some model can be scored."""
    layer, study, scored = found.layer, recorder.study, []
    for split, within in splits(study.items).items():
        panels = filter(None, (layer.model(one.name, split, within) for one in study.models))
        if evaluations := tuple(evaluate(panel, layer.plan, recorder) for panel in panels):
            scored.append(SplitResults(split, evaluations))
    return tuple(scored) or None


def evaluate(panel: Panel, plan: Plan, recorder: Recorder) -> Evaluation:
    """Measures a panel: as a whole, and by label, pair of coders, run and subset."""
    recorder, subsets = recorder.at(panel.scope), recorder.study.items.subset
    scores, labels = panel.scores(recorder), tuple(panel.by_label(recorder))
    positive = next((one.estimates for one in labels if one.name == plan.positive), {})
    offered = scores | {name: e for name, e in positive.items() if name not in scores}
    design = panel.design(offered)
    headline = panel.planned(plan.metric, scores, positive) or offered[design]
    ranking = (e for e in (headline, *scores.values()) if "ranks" in e.kind.roles)
    ranked_by = headline if headline.metric == plan.metric else next(ranking, headline)
    further, raters = tuple(panel.further(headline, recorder)), tuple(panel.by_rater(recorder))
    of_subsets = recorder.but(worked=not subsets or len(subsets.names) <= MOST_SUBSETS_WORKED)
    by_subset = tuple(panel.by_subset(headline, of_subsets))
    return Evaluation(
        panel, scores, design, headline, ranked_by, labels, further, raters, by_subset
    )
