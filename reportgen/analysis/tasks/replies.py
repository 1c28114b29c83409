"""The labels that one model gave on one split, beside gold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from reportgen.analysis.core.comparison import AlternativeTest, Benchmark
from reportgen.analysis.core.evaluation import Breakdown, Differences, Evaluation, Panel
from reportgen.analysis.core.items import by_subset, patterns
from reportgen.analysis.core.labels import scored_choices
from reportgen.analysis.core.matrix import Axis, Matrix
from reportgen.analysis.core.recorder import Estimates, Measurement, Recorder, measurements
from reportgen.analysis.gold.standard import GoldStandard, Route
from reportgen.metrics import registry
from reportgen.metrics.agreement.alpha import StabilityAlpha
from reportgen.metrics.comparison.alt_test import (
    AdvantageProbability,
    CoderComparisons,
    WinningRate,
)
from reportgen.metrics.comparison.benchmark import benchmark, shared_items
from reportgen.metrics.comparison.paired import (
    AccuracyDifference,
    McNemar,
    Rivals,
    macro_f1_difference,
)
from reportgen.metrics.core.combined import over_runs
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.tables import INVALID
from reportgen.metrics.scores.classification import Accuracy
from reportgen.metrics.scores.f1 import Macro, outcomes
from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.ratings import CodedRatings
from reportgen.model.scheme import Scheme
from reportgen.model.study import Factor, Items, Study, Variable

EPSILONS = (0.0, 0.05, 0.1, 0.15, 0.2)


@dataclass(frozen=True, eq=False)
class ErrorGroup:
    """The scored items on which the coders had `agreed`, had `disagreed`, or are `unknown`."""

    name: str
    scored: int
    wrong: Ints


def against_gold(gold: GoldStandard, replies: CodedRatings, items: Items) -> Patterns:
    """Gold as the first rater, on the items that have both gold and a reply."""
    joined = gold.ratings.beside(replies)
    scored = (gold.labels != MISSING) & (replies.per_item() > 0)
    joined = joined.where(scored[joined.item])
    data = patterns(joined.narrowed() if joined.scheme.numeric else joined, items)
    return replace(data, raters=("Gold", *(run.title for run in replies.raters)))


def over_all_runs(
    metrics: Iterable[RatingMetric], data: Patterns, **narrowing: Any
) -> list[Measurement]:
    return measurements((over_runs(m, len(data.raters) - 1) for m in metrics), data, **narrowing)


class ModelLabels(Panel):
    """`replies` holds the model's runs. The matrix and the errors are those of the first.

    `open_items` were answered but have no gold.
    """

    def __init__(
        self,
        study: Study,
        variable: Variable,
        gold: GoldStandard,
        replies: CodedRatings,
        within: Flags,
        axis: Axis,
        scope: Scope,
    ) -> None:
        # A run that answered nothing on this split is no run of it.
        active = {replies.raters[run] for run in np.unique(replies.rater)}
        self.replies = replies = replies.by(active.__contains__) if active else replies
        self.study, self.variable, self.gold, self.axis = study, variable, gold, axis
        self.scope, self.data = scope, against_gold(gold, replies, study.items)
        self.first_run = self.data.among((0, 1))
        self.metrics = registry.offered("model", self.first_run)
        answers, has_gold = replies.per_item(), gold.labels != MISSING
        self.n = self.data.n
        self.invalid = int(
            (has_gold[replies.item] & (replies.label == replies.scheme.invalid)).sum()
        )
        self.unscored = int((within & has_gold & (answers < len(replies.raters))).sum())
        self.open_items = int(((gold.routes == Route.OPEN) & (answers > 0)).sum())

    def scores(self) -> list[Measurement]:
        return over_all_runs(self.metrics, self.data)

    def design(self, offered: Estimates) -> str:
        return registry.by_design("model", self.data.scheme.level, list(offered))

    def ranked_by(self, evaluation: Evaluation) -> Estimate:
        """The headline if it was planned or ranks by nature, and else the score that is tested."""
        headline = evaluation.headline
        if headline.metric == self.variable.plan.metric or "ranks" in headline.kind.roles:
            return headline
        return next(e for e in evaluation.scores.values() if "ranks" in e.kind.roles)

    def also_ranked_by(self, evaluation: Evaluation) -> Estimate | None:
        return None if self.data.scheme.numeric else evaluation.scores.get("macro_f1")

    def by_label(self) -> Iterator[Breakdown]:
        """The counts are TP, FP, FN and TN, as means where there are several runs."""
        data, metrics = self.data, registry.offered("model by label")
        for choice in scored_choices(data.scheme, data.count @ data.label_counts):
            name, binary = data.scheme.choices[choice], data.binary(choice)
            runs = (binary.among((0, run)) for run in range(1, len(data.raters)))
            cells = np.mean([run.crosstab().toarray()[:2, :2] for run in runs], axis=0)
            in_gold, wanted = cells[0].sum(), over_all_runs(metrics, binary)
            facts = {"telling": in_gold > 0, "counts": cells.T.ravel(), "leading_metric": "f1"}
            yield Breakdown(name, in_gold, {"label": name}, wanted, **facts)

    def by_rater(self) -> Iterator[Breakdown]:
        for place, rater in enumerate(
            self.replies.raters if len(self.replies.raters) > 1 else (), 1
        ):
            run, name = self.data.among((0, place)), rater.run or str(place)
            yield Breakdown(name, run.n, {"run": name}, measurements(self.metrics, run))

    def by_subset(self, subsets: Factor, headline: Estimate) -> Iterator[Breakdown]:
        for name, replies in by_subset(self.replies, subsets):
            data = against_gold(self.gold, replies, self.study.items)
            yield Breakdown(
                name, data.n, {"subset": name}, over_all_runs(self.brief(headline), data)
            )

    def accuracy_of(self, replies: CodedRatings, variant: str) -> Measurement:
        """Of some of the model's replies alone."""
        data = against_gold(self.gold, replies, self.study.items)
        return over_all_runs([Accuracy()], data, variant=variant)[0]

    def brief(self, headline: Estimate) -> list[RatingMetric]:
        return [
            metric
            for metric in self.metrics
            if "brief for models" in metric.kind.roles or metric.kind.name == headline.metric
        ]

    def further(self, headline: Estimate) -> Iterator[Measurement]:
        data, first = self.data, self.first_run
        if self.invalid:
            metrics = (
                m for m in self.metrics if not {"counts invalid", "valid replies"} & {*m.kind.roles}
            )
            yield from over_all_runs(metrics, data.valid(), variant="valid-only")
        if first.n:
            label = np.where(first.rater == 0, first.label, self._commonest)
            constant = replace(first, label=label, raters=("Gold", "Baseline")).among((0, 1))
            yield from measurements(self.brief(headline), constant, variant="majority-baseline")
        # scikit-learn's default macro-F1 differs where the model gave a label that gold lacks.
        over_both = Macro("f1", predicted_too=True)
        counts = (outcomes(data.among((0, run))) for run in range(1, len(data.raters)))
        if over_both.applies(first) and any((c.FP * (c.TP + c.FN == 0)).any() for c in counts):
            yield from over_all_runs([over_both], data, variant="gold-and-predicted-labels")
        if len(self.replies.raters) > 1:
            yield Measurement(StabilityAlpha(), self._runs_as_coders())

    def _runs_as_coders(self) -> Patterns:
        """An invalid reply is one more label where labels have no order, and else is missing."""
        names = tuple(f"Run {rater.run}" for rater in self.replies.raters)
        data = replace(patterns(self.replies, self.study.items), raters=names)
        if data.scheme.ordered:
            return data.valid()
        return replace(data, scheme=Scheme((*data.scheme.labels, INVALID)))

    def paired_with(self, other: Self) -> tuple[Rivals, Patterns]:
        both = against_gold(self.gold, self.replies.beside(other.replies), self.study.items)
        border, names = len(self.data.raters), (str(self.scope.model), str(other.scope.model))
        rivals = Rivals(names, (range(1, border), range(border, len(both.raters))))
        return rivals, rivals.shared_items(both)

    def minus(self, other: Self) -> Differences:
        rivals, data = self.paired_with(other)
        metrics: list[RatingMetric] = [AccuracyDifference(rivals)]
        if all(Macro("f1").applies(side.first_run) for side in (self, other)):
            metrics.append(macro_f1_difference(rivals))
        return Differences(measurements(metrics, data), Measurement(McNemar(rivals), data))

    @cached_property
    def _with_coders(self) -> tuple[Patterns, int]:
        """The coders and then the runs, on what they share, and the number of coders."""
        joined, coders = (
            self.gold.independent.beside(self.replies),
            len(self.gold.independent.raters),
        )
        every = patterns(joined.narrowed() if joined.scheme.numeric else joined, self.study.items)
        titles = tuple(rater.title for rater in joined.raters)
        return replace(shared_items(every, coders), raters=titles), coders

    def benchmark(self) -> list[Measurement]:
        data, coders = self._with_coders
        if not data.n:
            return []
        human, *others = benchmark(data, coders)
        return [Measurement(human, data.among(range(coders))), *measurements(others, data)]

    def benchmark_detail(
        self, benchmark: Benchmark, evaluation: Evaluation, recorder: Recorder
    ) -> Benchmark:
        (data, coders), chosen = self._with_coders, self.study.settings.epsilon
        compared, rates = CoderComparisons.of(data, coders), {}
        for epsilon in sorted({*EPSILONS, chosen}) if compared.names else [chosen]:
            variant = None if epsilon == chosen else f"epsilon-{epsilon:g}"
            rates[epsilon] = recorder.but(variant=variant).measure(
                WinningRate(compared, epsilon), data
            )
        advantage = recorder.measure(AdvantageProbability(compared), data)
        naive = "cohen_kappa_quadratic" if data.scheme.ordered else "cohen_kappa"
        test = AlternativeTest(chosen, rates, advantage, len(compared.names))
        return replace(benchmark, naive=evaluation.scores.get(naive), test=test)

    @cached_property
    def matrix(self) -> Matrix | None:
        raters = self.gold.ratings.raters[0], self.replies.raters[0]
        return Matrix.of(self.first_run.crosstab(), self.data.scheme, self.axis, raters, self.scope)

    @property
    def _commonest(self) -> int:
        return int(self.first_run.rater_counts()[0].argmax())

    @property
    def baseline_label(self) -> str:
        return self.data.scheme.labels[self._commonest] if self.first_run.n else ""

    def accuracy_range(self, accuracy: Estimate) -> tuple[float, float]:
        """Where accuracy could lie if the open items had gold."""
        replies, undecided = self.replies, self.gold.routes == Route.OPEN
        hopeful = (undecided[replies.item] & (replies.label != replies.scheme.invalid)).sum()
        right, total = (accuracy.value or 0) * self.n, self.n + self.open_items
        return right / total, (right + hopeful / len(replies.raters)) / total

    @cached_property
    def errors(self) -> tuple[ErrorGroup, ...]:
        """To miss an average of ratings is no error, so there are none against such gold."""
        if self.data.scheme.means:
            return ()
        gold, said = self.gold, self.replies.column(0)
        scored, agreed = (said != MISSING) & (gold.labels != MISSING), gold.routes == Route.AGREED
        # Coders who were overruled together count as disagreeing: the scheme misled them.
        disagreed = (gold.coders.per_item() > 1) & ~agreed
        groups = {"agreed": agreed, "disagreed": disagreed, "unknown": ~agreed & ~disagreed}
        return tuple(
            ErrorGroup(name, int(group.sum()), np.flatnonzero(group & (said != gold.labels)))
            for name, items in groups.items()
            if (group := scored & items).any()
        )

    def invalid_replies(self) -> Counter[str]:
        """How often the model gave each invalid reply whose text is known."""
        replies, texts = self.replies, self.variable.invalid_replies
        invalid = replies.where(replies.label == replies.scheme.invalid)
        codes = [self.variable.ratings.raters.index(rater) for rater in replies.raters]
        keys = zip((codes[run] for run in invalid.rater), invalid.item.tolist(), strict=True)
        return Counter(texts[key] for key in keys if key in texts)
