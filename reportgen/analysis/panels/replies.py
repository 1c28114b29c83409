"""The labels that one model gave on one split, beside gold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from reportgen.analysis.core.comparison import AlternativeTest, Benchmark
from reportgen.analysis.core.evaluation import Breakdown, Differences, Panel
from reportgen.analysis.core.items import by_subset, patterns
from reportgen.analysis.core.labels import scored_labels
from reportgen.analysis.core.matrix import Matrix
from reportgen.analysis.core.recorder import Estimates, Recorder
from reportgen.analysis.gold.standard import GOLD, GoldStandard, Route
from reportgen.metrics import registry
from reportgen.metrics.agreement.alpha import STABILITY_ALPHA
from reportgen.metrics.agreement.kappa import CohenKappa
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
from reportgen.model.ratings import CodedRatings, Probabilities, Rater
from reportgen.model.scheme import Scheme
from reportgen.model.study import Items

if TYPE_CHECKING:
    from reportgen.analysis.tasks.categories import LabelLayer

EPSILONS = (0.0, 0.05, 0.1, 0.15, 0.2)
MACRO_F1 = Macro("f1")


@dataclass(frozen=True, eq=False)
class ErrorGroup:
    """The scored items on which the coders had `agreed`, had `disagreed`, or are `unknown`."""

    name: str
    scored: int
    wrong: Ints


def _side_by_side(joined: CodedRatings, items: Items) -> Patterns:
    """Measurements are cut down to the values that occur here."""
    data = patterns(joined.narrowed() if joined.scheme.numeric else joined, items)
    return replace(data, raters=tuple(rater.title for rater in joined.raters))


def against_gold(gold: GoldStandard, replies: CodedRatings, items: Items) -> Patterns:
    """Gold as the first rater, on the items that have both gold and a reply."""
    joined = replace(gold.ratings, raters=(Rater("Gold", "gold"),)).beside(replies)
    scored = (gold.labels != MISSING) & (replies.per_item() > 0)
    return _side_by_side(joined.where(scored[joined.item]), items)


def each_run(data: Patterns) -> Iterator[Patterns]:
    """From gold and all runs, gold and one run at a time."""
    return (data.among((0, run)) for run in range(1, len(data.raters)))


def over_all_runs(
    metrics: Iterable[RatingMetric], data: Patterns, recorder: Recorder, **narrowing: str
) -> Estimates:
    means = (over_runs(metric, len(data.raters) - 1) for metric in metrics)
    return recorder.measure_all(means, data, **narrowing)


def accuracy_of(data: Patterns, recorder: Recorder, variant: str) -> Estimate:
    """Of some of a model's replies alone."""
    return recorder.measure(over_runs(Accuracy(), len(data.raters) - 1), data, variant=variant)


class ModelLabels(Panel):
    """`replies` holds the model's runs. The matrix and the errors are those of the first.

    `open_items` were answered but have no gold.
    """

    def __init__(
        self, layer: LabelLayer, replies: CodedRatings, within: Flags, scope: Scope
    ) -> None:
        # A run that answered nothing on this split is no run of it.
        active = {replies.raters[run] for run in np.unique(replies.rater)}
        self.replies = replies = replies.by(active.__contains__) if active else replies
        self.study, self.variable, self.gold = layer.study, layer.variable, layer.gold
        self.axis, self.scope, self.data = layer.axis, scope, self.against_gold(replies)
        self.first_run = self.data.among((0, 1))
        self.metrics = registry.offered("model", self.first_run)
        answers, has_gold = replies.per_item(), self.gold.labels != MISSING
        self.n = self.data.n
        self.invalid = int(replies.where(has_gold[replies.item]).code_counts()[-1])
        self.unscored = int((within & has_gold & (answers < len(replies.raters))).sum())
        self.open_items = int(((self.gold.routes == Route.OPEN) & (answers > 0)).sum())

    def against_gold(self, replies: CodedRatings) -> Patterns:
        return against_gold(self.gold, replies, self.study.items)

    def scores(self, recorder: Recorder) -> Estimates:
        return over_all_runs(self.metrics, self.data, recorder)

    def design(self, offered: Iterable[str]) -> str:
        return registry.by_design("model", self.data.scheme.level, list(offered))

    def also_ranked_by(self, scores: Estimates) -> Estimate | None:
        return None if self.data.scheme.numeric else scores.get(MACRO_F1.name)

    def by_label(self, recorder: Recorder) -> Iterable[Breakdown]:
        """The counts are TP, FP, FN and TN, as means where there are several runs."""
        data, metrics = self.data, registry.offered("model by label")
        for choice, name, _ in scored_labels(data.scheme, data.margins()):
            binary = data.binary(choice)
            cells = np.mean([run.crosstab().toarray()[:2, :2] for run in each_run(binary)], axis=0)
            in_gold, scores = cells[0].sum(), over_all_runs(metrics, binary, recorder, label=name)
            yield Breakdown(name, in_gold, scores, telling=in_gold > 0, counts=cells.T.ravel())

    def by_rater(self, recorder: Recorder) -> Iterable[Breakdown]:
        if len(self.replies.raters) > 1:
            for name, run in zip(self.run_names, each_run(self.data), strict=True):
                yield Breakdown(name, run.n, recorder.measure_all(self.metrics, run, run=name))

    def by_subset(self, headline: Estimate, recorder: Recorder) -> Iterator[Breakdown]:
        for name, replies in by_subset(self.replies, self.study.items):
            data, brief = self.against_gold(replies), self.brief(headline)
            yield Breakdown(name, data.n, over_all_runs(brief, data, recorder, subset=name))

    @property
    def run_names(self) -> list[str]:
        return [rater.run or str(place) for place, rater in enumerate(self.replies.raters, 1)]

    @property
    def codes(self) -> Ints:
        """Each run's position among all the variable's raters."""
        return np.array([*map(self.variable.ratings.raters.index, self.replies.raters)], dtype=int)

    @property
    def probabilities(self) -> dict[int, Probabilities]:
        """Of each run that gives any, by its position among the runs."""
        given = self.variable.probabilities
        return {run: given[code] for run, code in enumerate(self.codes.tolist()) if code in given}

    def brief(self, headline: Estimate) -> list[RatingMetric]:
        leading = headline.metric
        return [m for m in self.metrics if "brief for models" in m.kind.roles or m.name == leading]

    def further(self, headline: Estimate, recorder: Recorder) -> Iterator[Estimate]:
        data, first = self.data, self.first_run
        if self.invalid:
            metrics = (
                m for m in self.metrics if not {"counts invalid", "valid replies"} & {*m.kind.roles}
            )
            yield from over_all_runs(metrics, data.valid(), recorder, variant="valid-only").values()
        if first.n:
            label = np.where(first.rater == 0, first.label, self._commonest)
            constant = replace(first, label=label, raters=("Gold", "Baseline")).among((0, 1))
            for metric in self.brief(headline):
                yield recorder.measure(metric, constant, variant="majority-baseline")
        # scikit-learn's default macro-F1 differs where the model gave a label that gold lacks.
        over_both, counts = Macro("f1", predicted_too=True), map(outcomes, each_run(data))
        if over_both.applies(first) and any((c.FP * (c.TP + c.FN == 0)).any() for c in counts):
            mean = over_runs(over_both, len(self.replies.raters))
            yield recorder.measure(mean, data, variant="gold-and-predicted-labels")
        if len(self.replies.raters) > 1:
            yield recorder.measure(STABILITY_ALPHA, self._runs_as_coders())

    def _runs_as_coders(self) -> Patterns:
        """An invalid reply is one more label where labels have no order, and else is missing."""
        names = tuple(f"Run {rater.run}" for rater in self.replies.raters)
        data = replace(patterns(self.replies, self.study.items), raters=names)
        if data.scheme.ordered:
            return data.valid()
        return replace(data, scheme=Scheme((*data.scheme.labels, INVALID)))

    def paired_with(self, other: Self) -> tuple[Rivals, Patterns]:
        both = self.against_gold(self.replies.beside(other.replies))
        border, names = len(self.data.raters), (str(self.scope.model), str(other.scope.model))
        rivals = Rivals(names, (range(1, border), range(border, len(both.raters))))
        return rivals, rivals.shared_items(both)

    def minus(self, other: Self) -> Differences:
        rivals, data = self.paired_with(other)
        metrics: list[RatingMetric] = [AccuracyDifference(rivals)]
        if all(MACRO_F1.applies(side.first_run) for side in (self, other)):
            metrics.append(macro_f1_difference(rivals))
        return Differences(data, metrics, McNemar(rivals))

    def benchmark(self, scores: Estimates, recorder: Recorder) -> Benchmark | None:
        joined, coders = (
            self.gold.independent.beside(self.replies),
            len(self.gold.independent.raters),
        )
        data = shared_items(_side_by_side(joined, self.study.items), coders)
        if not data.n:
            return None
        human, model, gap = benchmark(data, coders)
        return Benchmark(
            recorder.measure(human, data.among(range(coders))),
            recorder.measure(model, data),
            recorder.measure(gap, data),
            naive=scores.get(CohenKappa("quadratic" if data.scheme.ordered else None).name),
            test=_alternative_test(data, coders, recorder),
        )

    @cached_property
    def matrix(self) -> Matrix | None:
        return Matrix.of(self.first_run, self.axis, (GOLD, self.replies.raters[0]), self.scope)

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
        keys = zip(self.codes[invalid.rater].tolist(), invalid.item.tolist(), strict=True)
        return Counter(texts[key] for key in keys if key in texts)


def _alternative_test(data: Patterns, coders: int, recorder: Recorder) -> AlternativeTest:
    compared, chosen, rates = CoderComparisons.of(data, coders), recorder.study.settings.epsilon, {}
    for epsilon in sorted({*EPSILONS, chosen}) if compared.names else [chosen]:
        variant = None if epsilon == chosen else f"epsilon-{epsilon:g}"
        rates[epsilon] = recorder.measure(WinningRate(compared, epsilon), data, variant=variant)
    advantage = recorder.measure(AdvantageProbability(compared), data)
    return AlternativeTest(chosen, rates, advantage, len(compared.names))
