"""One model against gold, on one split."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from reportgen.analysis.agreement import Slice
from reportgen.analysis.gold import GoldStandard, Route
from reportgen.analysis.labels import scored_choices
from reportgen.analysis.ledger import Estimates, Ledger
from reportgen.analysis.matrix import Axis, Matrix
from reportgen.metrics import registry
from reportgen.metrics.agreement.alpha import StabilityAlpha
from reportgen.metrics.core.combined import over_runs
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.tables import INVALID
from reportgen.metrics.scores.f1 import Macro, outcomes
from reportgen.model.arrays import MISSING, Flags, Floats, Ints
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.ratings import Ratings
from reportgen.model.scheme import Scheme
from reportgen.model.settings import Plan


@dataclass(frozen=True, eq=False)
class LabelScores:
    """`counts` holds TP, FP, FN and TN, as means where there are several runs."""

    name: str
    counts: Floats
    estimates: Estimates

    @property
    def support(self) -> float:
        return self.counts[0] + self.counts[2]


@dataclass(frozen=True, eq=False)
class ErrorGroup:
    """The scored items on which the coders had `agreed`, had `disagreed`, or are `unknown`."""

    name: str
    scored: int
    wrong: Ints


@dataclass(frozen=True, eq=False)
class Evaluation:
    """`replies` holds the model's runs. The matrix and the errors are those of the first.

    `open_items` were answered but have no gold, and `accuracy_range` is where accuracy could
    lie if they had.
    """

    scope: Scope
    replies: Ratings
    scores: Estimates
    headline: Estimate
    valid_only: Estimates
    baseline: Estimates
    baseline_label: str
    over_predicted_labels: Estimate | None
    labels: tuple[LabelScores, ...]
    matrix: Matrix
    runs: tuple[Slice, ...]
    stability: Estimate | None
    subsets: tuple[Slice, ...]
    errors: tuple[ErrorGroup, ...]
    invalid: int
    unscored: int
    open_items: int
    accuracy_range: tuple[float, float] | None

    @property
    def n(self) -> int:
        return self.scores["accuracy"].n

    @property
    def right(self) -> int:
        return round((self.scores["accuracy"].value or 0) * self.n)

    @property
    def weakest_label(self) -> LabelScores | None:
        known = [one for one in self.labels if one.support]
        weakest = min(known, key=lambda one: float(one.estimates["f1"]), default=None)
        return weakest if len(known) > 1 and self.right < self.n else None


def against_gold(ledger: Ledger, gold: GoldStandard, replies: Ratings) -> Patterns:
    """Gold as the first rater, on the items that have both gold and a reply."""
    joined = gold.ratings.beside(replies)
    scored = (gold.labels != MISSING) & (replies.per_item() > 0)
    joined = joined.where(scored[joined.item])
    data = ledger.patterns(joined.narrowed() if joined.scheme.numeric else joined)
    return replace(data, raters=("Gold", *(run.title for run in replies.raters)))


def evaluate_model(
    ledger: Ledger,
    gold: GoldStandard,
    replies: Ratings,
    in_split: Flags,
    axis: Axis,
    plan: Plan,
    scope: Scope,
) -> Evaluation:
    # A run that answered nothing on this split is no run of it.
    active = {replies.raters[run] for run in np.unique(replies.rater)}
    replies = replies.by(active.__contains__) if active else replies
    data = against_gold(ledger, gold, replies)
    first, runs = data.among((0, 1)), len(replies.raters)
    metrics = registry.offered("model", first)
    scores = _score(ledger, metrics, data, scope)
    labels = _per_label(ledger, data, scope)
    headline = _headline(scores, labels, plan, data.scheme)
    brief = [m for m in metrics if "brief for models" in m.kind.roles or m.name == headline.metric]
    invalid = round(data.count @ data.label_counts[:, [data.scheme.invalid]].toarray().ravel())
    but_the_rate = [metric for metric in metrics if "counts invalid" not in metric.kind.roles]
    valid = (
        _score(ledger, but_the_rate, data.valid(), scope.but(variant="valid-only"))
        if invalid
        else {}
    )
    baseline, commonest = _baseline(ledger, brief, first, scope)
    answered = replies.per_item() > 0
    undecided = gold.routes == Route.OPEN
    hopeful = (undecided[replies.item] & (replies.label != replies.scheme.invalid)).sum() / runs
    open_items = int((undecided & answered).sum())
    right, total = (scores["accuracy"].value or 0) * data.n, data.n + open_items
    return Evaluation(
        scope=scope,
        replies=replies,
        scores=scores,
        headline=headline,
        valid_only=valid,
        baseline=baseline,
        baseline_label=commonest,
        over_predicted_labels=_over_predicted_labels(ledger, data, scores, scope),
        labels=labels,
        matrix=Matrix.of(
            first.crosstab(), data.scheme, axis, (gold.ratings.raters[0], replies.raters[0]), scope
        ),
        runs=_per_run(ledger, metrics, data, replies, scope) if runs > 1 else (),
        stability=_stability(ledger, replies, scope) if runs > 1 else None,
        subsets=_per_subset(ledger, brief, gold, replies, scope),
        errors=_errors(gold, replies.column(0)),
        invalid=invalid,
        unscored=int((in_split & (gold.labels != MISSING) & (replies.per_item() < runs)).sum()),
        open_items=open_items,
        accuracy_range=(right / total, (right + hopeful) / total) if open_items else None,
    )


def _score(
    ledger: Ledger,
    metrics: Iterable[RatingMetric],
    data: Patterns,
    scope: Scope,
    worked: bool = True,
) -> Estimates:
    runs = len(data.raters) - 1
    return ledger.measure_all((over_runs(m, runs) for m in metrics), data, scope, worked=worked)


def _headline(
    scores: Estimates, labels: Iterable[LabelScores], plan: Plan, scheme: Scheme
) -> Estimate:
    positive = next((one.estimates for one in labels if one.name == plan.positive), {})
    offered = {**scores, **positive}
    return (
        offered.get(plan.metric or "")
        or offered[registry.by_design("model", scheme.level, offered)]
    )


def _per_label(ledger: Ledger, data: Patterns, scope: Scope) -> tuple[LabelScores, ...]:
    labels, runs = [], range(1, len(data.raters))
    for choice in scored_choices(data.scheme, data.count @ data.label_counts):
        name, binary = data.scheme.choices[choice], data.binary(choice)
        cells = np.mean(
            [binary.among((0, run)).crosstab().toarray()[:2, :2] for run in runs], axis=0
        )
        estimates = _score(
            ledger, registry.offered("model by label"), binary, scope.but(label=name)
        )
        labels.append(LabelScores(name, cells.T.ravel(), estimates))
    return tuple(labels)


def _baseline(
    ledger: Ledger, metrics: list[RatingMetric], data: Patterns, scope: Scope
) -> tuple[Estimates, str]:
    if not data.n:
        return {}, ""
    commonest = int(data.rater_counts()[0].argmax())
    label = np.where(data.rater == 0, data.label, commonest)
    constant = replace(data, label=label, raters=("Gold", "Baseline")).among((0, 1))
    estimates = ledger.measure_all(metrics, constant, scope.but(variant="majority-baseline"))
    return estimates, data.scheme.labels[commonest]


def _over_predicted_labels(
    ledger: Ledger, data: Patterns, scores: Estimates, scope: Scope
) -> Estimate | None:
    """scikit-learn's default macro-F1, where the model gave a label that gold does not have."""
    counts = [outcomes(data.among((0, run))) for run in range(1, len(data.raters))]
    if "macro_f1" not in scores or not any((c.FP * (c.TP + c.FN == 0)).any() for c in counts):
        return None
    variant = scope.but(variant="gold-and-predicted-labels")
    return _score(ledger, [Macro("f1", predicted_too=True)], data, variant)["macro_f1"]


def _per_run(
    ledger: Ledger, metrics: list[RatingMetric], data: Patterns, replies: Ratings, scope: Scope
) -> tuple[Slice, ...]:
    slices = []
    for position, rater in enumerate(replies.raters, start=1):
        own, name = data.among((0, position)), rater.run or str(position)
        slices.append(Slice(name, own.n, ledger.measure_all(metrics, own, scope.but(run=name))))
    return tuple(slices)


def _per_subset(
    ledger: Ledger, metrics: list[RatingMetric], gold: GoldStandard, replies: Ratings, scope: Scope
) -> tuple[Slice, ...]:
    slices = []
    for name, part, worked in ledger.subsets(replies):
        own = against_gold(ledger, gold, part)
        slices.append(
            Slice(name, own.n, _score(ledger, metrics, own, scope.but(subset=name), worked))
        )
    return tuple(slices)


def _stability(ledger: Ledger, replies: Ratings, scope: Scope) -> Estimate:
    """An invalid reply is one more label where labels have no order, and missing where they do."""
    data = replace(ledger.patterns(replies), raters=tuple(f"Run {r.run}" for r in replies.raters))
    if data.scheme.ordered:
        return ledger.measure(StabilityAlpha(), data.valid(), scope)
    scheme = Scheme((*data.scheme.labels, INVALID))
    return ledger.measure(StabilityAlpha(), replace(data, scheme=scheme), scope)


def _errors(gold: GoldStandard, said: Ints) -> tuple[ErrorGroup, ...]:
    scored = (said != MISSING) & (gold.labels != MISSING)
    agreed = gold.routes == Route.AGREED
    # Coders who were overruled together count as disagreeing: the scheme misled them.
    disagreed = (gold.coders.per_item() > 1) & ~agreed
    groups = {"agreed": agreed, "disagreed": disagreed, "unknown": ~agreed & ~disagreed}
    return tuple(
        ErrorGroup(
            name, int((scored & own).sum()), np.flatnonzero(scored & own & (said != gold.labels))
        )
        for name, own in groups.items()
        if (scored & own).any()
    )
