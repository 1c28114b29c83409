"""Disagreement: a model beside the coders' shares, and by how far the coders agreed."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.forecasts import forecasts, origin_of, over_runs
from reportgen.analysis.core.labels import MOST_LABELS_SCORED
from reportgen.analysis.core.recorder import Estimates, Recorder, measurements
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.sections.section import Section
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


class DisagreementSection(Section):
    """Finds each model's results on its last split; every split is measured."""

    name, title, template = "disagreement", "Where the coders disagree", "disagreement"

    def applies(self, found: LayerResults) -> bool:
        if not (found.layer.details_labels and found.splits and found.gold.disputed.any()):
            return False
        scheme = found.gold.independent.narrowed().scheme
        return scheme.level != "set" and not scheme.continuous

    def compute(
        self, found: LayerResults, recorder: Recorder
    ) -> dict[str | None, AgainstCoders] | None:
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
        for model in found.evaluations:
            of_model = recorder.at(model.scope)
            accuracies = _accuracies(model, groups if telling else {}, of_model)
            distances, yardsticks, runs = _distances(found, model, votes, of_model)
            if accuracies or distances:
                by_model[model.scope.model] = AgainstCoders(
                    model.scope, accuracies, distances, yardsticks, runs
                )
        return by_model or None


def _votes(ratings: CodedRatings) -> Sparse:
    """How often each item got each label, with invalid replies last."""
    labels = len(ratings.scheme) - ratings.scheme.means
    return scatter(ratings.item, np.minimum(ratings.label, labels), (ratings.n_items, labels + 1))


def _accuracies(
    model: Evaluation, groups: dict[str, Flags], recorder: Recorder
) -> tuple[Estimate, ...]:
    panel, replies = model.panel, model.panel.replies
    each = (
        panel.accuracy_of(replies.where(chosen[replies.item]), name)
        for name, chosen in groups.items()
    )
    wanted = [one for one in each if one.sample.n]
    return tuple(recorder.measure(*one) for one in wanted) if len(wanted) > 1 else ()


def _distances(
    found: LayerResults, model: Evaluation, votes: Sparse, recorder: Recorder
) -> tuple[Estimates, Estimates, int]:
    replies, shared = model.panel.replies, votes.sum(axis=1) > 1
    items, runs = forecasts(found.variable, replies, shared)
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
    known = measurements(
        map(IfSharesWereKnown, metrics), next(iter(each.values())), variant=TRUE_SHARES
    )
    return over_runs(metrics, each, recorder), recorder.measure_all(known), counted
