"""Disagreement: a model beside the coders' shares, and by how far the coders agreed."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.core.labels import MOST_LABELS_SCORED
from reportgen.analysis.core.recorder import Estimates, Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.panels.forecasts import forecasts, origin_of, over_runs
from reportgen.analysis.panels.replies import ModelLabels, accuracy_of
from reportgen.metrics.core.sums import Sparse, scatter, shares
from reportgen.metrics.probabilities.distributions import (
    TRUE_SHARES,
    IfSharesWereKnown,
    JensenShannon,
    LabelDistributions,
    TotalVariation,
)
from reportgen.model.arrays import Flags
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.ratings import CodedRatings

CLEAR_MAJORITY = 2 / 3


@dataclass(frozen=True, eq=False)
class AgainstCoders:
    """One model on the items that have several ratings.

    `distances` are between the coders' shares and its own, which come from so many `runs` or else
    from its probabilities. `yardsticks` are what the true shares would score.
    """

    scope: Scope
    accuracies: tuple[Estimate, ...]
    distances: Estimates
    yardsticks: Estimates
    runs: int


def against_coders(
    found: LayerResults, recorder: Recorder
) -> dict[str | None, AgainstCoders] | None:
    """Each model's results on its last split; every split is measured."""
    if not (found.layer.details_labels and found.splits and found.gold.disputed.any()):
        return None
    scheme = found.gold.independent.narrowed().scheme
    if scheme.level == "set" or scheme.continuous:
        return None
    votes = _votes(found.gold.independent)
    sizes, most = votes.sum(axis=1), votes.max(axis=1).toarray().ravel()
    clear = most >= CLEAR_MAJORITY * sizes - 1e-9
    groups = {
        "coders-unanimous": (sizes > 1) & (most == sizes),
        "coders-mostly-agreed": clear & (most < sizes),
        "coders-split": (sizes > 1) & ~clear,
    }
    # With two coders the table of errors says the same, and a mean is seldom hit exactly.
    telling = sizes.max() > 2 and not found.variable.scheme.numeric
    by_model = {}
    for model in map(ModelLabels.of, found.evaluations):
        of_model = recorder.at(model.scope)
        accuracies = _accuracies(model, groups, of_model) if telling else ()
        finding = AgainstCoders(model.scope, accuracies, *_distances(model, votes, of_model))
        if finding.accuracies or finding.distances:
            by_model[model.scope.model] = finding
    return by_model or None


def _votes(ratings: CodedRatings) -> Sparse:
    """How often each item got each label, with invalid replies last."""
    labels = len(ratings.scheme) - ratings.scheme.means
    return scatter(ratings.item, np.minimum(ratings.label, labels), (ratings.n_items, labels + 1))


def _accuracies(
    model: ModelLabels, groups: dict[str, Flags], recorder: Recorder
) -> tuple[Estimate, ...]:
    replies = model.replies
    each = {
        name: model.against_gold(replies.where(chosen[replies.item]))
        for name, chosen in groups.items()
    }
    scored = {name: data for name, data in each.items() if data.n}
    if len(scored) < 2:
        return ()
    return tuple(accuracy_of(data, recorder, name) for name, data in scored.items())


def _distances(
    model: ModelLabels, votes: Sparse, recorder: Recorder
) -> tuple[Estimates, Estimates, int]:
    replies, shared = model.replies, votes.sum(axis=1) > 1
    items, runs = forecasts(model, shared)
    given = {name: run.shares for name, run in runs.items() if run.shares is not None}
    counted = 0 if given else len(replies.raters)
    if counted > 1 and votes.shape[1] <= MOST_LABELS_SCORED:
        items = np.flatnonzero(shared & (replies.per_item() > 1))
        given = {"": shares(_votes(replies)[items].toarray())}
    if not given or not len(items):
        return {}, {}, 0
    origin, metrics = origin_of(items, recorder.study.items), (TotalVariation(), JensenShannon())
    each = {
        name: LabelDistributions.of(origin, votes[items].toarray(), run)
        for name, run in given.items()
    }
    distances, first = over_runs(metrics, each, recorder), next(iter(each.values()))
    known = recorder.measure_all(map(IfSharesWereKnown, metrics), first, variant=TRUE_SHARES)
    return distances, known, counted
