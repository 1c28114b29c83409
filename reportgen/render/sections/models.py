"""The tables of a model's page."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.panels.replies import ErrorGroup, ModelLabels
from reportgen.metrics.core.tables import names
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Link, bare, percentage
from reportgen.render.sections.columns import (
    estimate_columns,
    item_columns,
    measure_columns,
    model_link,
    optional,
    unequal_sizes,
    without_intervals,
)
from reportgen.render.text import shortened

MOST_EXAMPLES = 6
MOST_NOTED = 20
MOST_WITH_INTERVALS = 3
"""A table of labels has no room for more. The others' are with their working."""
_GROUPS = {
    "agreed": "Coders agreed",
    "disagreed": "Coders disagreed, or were overruled",
    "unknown": "One coder, or none",
}


def brief(evaluation: Evaluation) -> list[str]:
    numeric = ModelLabels.of(evaluation).replies.scheme.numeric
    role = "brief for numbers" if numeric else "brief for models"
    usual = (name for name, score in evaluation.scores.items() if role in score.kind.roles)
    return [*usual, evaluation.headline.metric]


def overview(evaluations: Sequence[Evaluation], at: Addresses) -> Table:
    """A row per model."""
    rows = [{**one.scores, one.headline.metric: one.headline} for one in evaluations]
    invalid = Column("Invalid", [bare(one.scores["invalid_rate"]) for one in evaluations])
    return Table.of(
        Column("Model", [model_link(one.scope, at) for one in evaluations]),
        unequal_sizes(evaluations),
        *estimate_columns(rows, brief(evaluations[0])),
        invalid if any(ModelLabels.of(one).invalid for one in evaluations) else None,
    )


def scores(evaluation: Evaluation) -> Table:
    shown = {name: e for name, e in evaluation.scores.items() if not e.kind.family.apart}
    return Table.of(
        *measure_columns("Measure", [("Model", shown)]),
        optional("Valid replies only", [evaluation.valid_only.get(metric) for metric in shown]),
        optional("Baseline", [bare(evaluation.baseline.get(metric)) for metric in shown]),
    )


def splits(evaluations: Sequence[Evaluation]) -> Table:
    return Table.of(
        Column("Split", [one.scope.split for one in evaluations]),
        Column("Items", [one.n for one in evaluations]),
        *estimate_columns([one.scores for one in evaluations], brief(evaluations[0])),
    )


def labels(evaluation: Evaluation) -> Table:
    scores = estimate_columns([one.estimates for one in evaluation.labels])
    counts = np.round([one.counts for one in evaluation.labels], 1)
    return Table.of(
        Column("Label", [one.name for one in evaluation.labels]),
        *(Column(name, counts[:, place]) for place, name in enumerate(("TP", "FP", "FN", "TN"))),
        *scores[:MOST_WITH_INTERVALS],
        *map(without_intervals, scores[MOST_WITH_INTERVALS:]),
    )


def invalid(evaluation: Evaluation) -> Table:
    common = ModelLabels.of(evaluation).invalid_replies().most_common(MOST_EXAMPLES)
    rows = [(shortened(text, 200) or "(empty)", times) for text, times in common]
    return Table.of_rows(("Reply", "Times"), rows)


def errors(evaluation: Evaluation, at: Addresses) -> Table:
    scope, panel = evaluation.scope, ModelLabels.of(evaluation)
    model = at.rater(scope, panel.replies.raters[0])
    rows = []
    for one in panel.errors:
        link = Link(_GROUPS[one.name], at.items(scope, wrong=model, coders=one.name))
        rows.append((link, one.scored, len(one.wrong), percentage(len(one.wrong) / one.scored)))
    return Table.of_rows(("Items", "Scored", "Errors", "Error rate"), rows)


def error_examples(
    results: LayerResults, evaluation: Evaluation, group: ErrorGroup, at: Addresses
) -> Table:
    """The errors that the authors remarked on, then others from across the data."""
    study = results.layer.study
    notes = next(model.notes for model in study.models if model.name == evaluation.scope.model)
    noted = np.isin(group.wrong, list(notes))
    others = group.wrong[~noted]
    room = min(len(others), max(0, MOST_EXAMPLES - int(noted.sum())))
    spread = others[np.linspace(0, len(others) - 1, room).astype(int)]
    chosen = np.append(group.wrong[noted][:MOST_NOTED], spread)
    replies = ModelLabels.of(evaluation).replies
    return Table.of(
        *item_columns(results, chosen, at, coders=group.name == "disagreed"),
        Column("Model", names(replies.scheme, replies.column(0)[chosen])),
        optional("Authors’ note", [notes.get(item) for item in chosen]),
    )


def codebook(layers: Sequence[LayerResults], at: Addresses) -> Table:
    """A row per variable, with its best model."""
    scores = (one.split.leading_score for one in layers if one.split)
    rows = [(e.scope.variable, model_link(e.scope, at), e.n, e.kind.title, e) for e in scores]
    return Table.of_rows(("Variable", "Model", "Items", "Score", "Value"), rows)
