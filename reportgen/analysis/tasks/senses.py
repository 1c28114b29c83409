"""Word senses. A sense belongs to its word, so no coefficient or matrix mixes the words' labels."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from reportgen.analysis.core.comparison import Benchmark
from reportgen.analysis.core.evaluation import Differences, Panel
from reportgen.analysis.core.items import patterns
from reportgen.analysis.core.layer import Layer, LayerPage, Task
from reportgen.analysis.core.recorder import Estimates, Recorder
from reportgen.analysis.panels.coders import CoderLabels
from reportgen.analysis.panels.replies import ModelLabels, over_all_runs
from reportgen.analysis.tasks import checks
from reportgen.analysis.tasks.categories import LabelLayer
from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.agreement.kappa import CohenKappa
from reportgen.metrics.agreement.observed import PercentAgreement
from reportgen.metrics.agreement.senses import Consent, MeanConsent, StratifiedAlpha
from reportgen.metrics.comparison.paired import AccuracyDifference
from reportgen.metrics.core.metric import Metric, RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sample import one_row_each
from reportgen.metrics.core.sums import distinct, scatter, tally
from reportgen.metrics.scores.classification import Accuracy, InvalidRate
from reportgen.model.arrays import MISSING
from reportgen.model.errors import InputError
from reportgen.model.estimate import Estimate
from reportgen.model.ratings import CodedRatings, Rater
from reportgen.model.scheme import Scheme
from reportgen.model.study import Factor, Study

_SIDES = ("human", "model", "gap")
_CHECKS = (
    checks.unpaired_items,
    checks.unscored_items,
    checks.invalid_replies,
    checks.constant_coders,
    checks.recoded_items,
    checks.gold_ties,
    checks.reused_test_split,
)


def _words(study: Study) -> Factor:
    assert study.items.subset
    return study.items.subset


class CoderSenses(CoderLabels):
    """The coders of one round, with chance taken within each word."""

    matrix = None
    by_label, by_rater, design = Panel.by_label, Panel.by_rater, Panel.design

    def scores(self, recorder: Recorder) -> Estimates:
        ratings, words, width = self.ratings, _words(self.study), len(self.ratings.scheme)
        senses, sense = distinct(words.codes[ratings.item].astype(np.int64) * width + ratings.label)
        scheme = Scheme(tuple(ratings.scheme.labels[code] for code in senses % width))
        apart = patterns(replace(ratings, label=sense, scheme=scheme), self.study.items)
        alpha = recorder.measure(StratifiedAlpha(senses // width, words.names), apart)
        return {alpha.metric: alpha} | recorder.measure_all([PercentAgreement()], self.data)

    def in_subset(
        self, ratings: CodedRatings, headline: Estimate
    ) -> tuple[Sequence[Metric[Patterns]], Patterns]:
        # Labels that are declared for the study are those of all words together.
        senses = replace(ratings, scheme=replace(ratings.scheme, declared=False)).narrowed()
        data = patterns(senses, self.study.items)
        metrics = KrippendorffAlpha(), PercentAgreement(), CohenKappa()
        return [metric for metric in metrics if metric.applies(data)], data


class ModelSenses(ModelLabels):
    """One model, judged by its accuracy over all words and on each."""

    matrix = None
    by_label, by_rater, design = Panel.by_label, Panel.by_rater, Panel.design

    def scores(self, recorder: Recorder) -> Estimates:
        return over_all_runs([Accuracy(), InvalidRate()], self.data, recorder)

    def brief(self, headline: Estimate) -> list[RatingMetric]:
        return [Accuracy()]

    def further(self, headline: Estimate, recorder: Recorder) -> Iterator[Estimate]:
        """The baseline always gives a word its most frequent sense in gold."""
        gold, words, scheme = self.gold, _words(self.study), self.replies.scheme
        items = np.flatnonzero((gold.labels != MISSING) & (self.replies.per_item() > 0))
        counts = scatter(words.codes[items], gold.labels[items], (len(words.names), len(scheme)))
        label = counts.argmax(axis=1)[words.codes[items]]
        guesses = replace(gold.ratings, item=items, rater=0 * items, label=label)
        data = self.against_gold(replace(guesses, raters=(Rater("Baseline"),)))
        yield recorder.measure(Accuracy(), data, variant="majority-baseline")

    def minus(self, other: Self) -> Differences:
        rivals, data = self.paired_with(other)
        return Differences(data, [AccuracyDifference(rivals)])

    def benchmark(self, scores: Estimates, recorder: Recorder) -> Benchmark | None:
        coders, replies, group = self.gold.coders, self.replies, self.study.items.group
        size, answers = coders.per_item(), replies.per_item()
        if not len(used := np.flatnonzero((size > 1) & (answers > 0))):
            return None
        votes = scatter(coders.item, coders.label, (coders.n_items, len(coders.scheme) + 1))
        pairs, size = (votes * votes).sum(axis=1)[used] - size[used], size[used]
        siding = tally(replies.item, votes[replies.item, replies.label], coders.n_items)[used]
        data = Consent(
            *one_row_each(len(used), group.codes[used] if group else None),
            human=pairs / (size * (size - 1)),
            model=siding / (size * answers[used]),
        )
        human, model, gap = recorder.measure_all(map(MeanConsent, _SIDES), data).values()
        return Benchmark(human, model, gap)


class SenseLayer(LabelLayer):
    """The one variable of a study of senses, whose subsets are the words."""

    wording, page, details_labels = "senses", LayerPage("Senses", "senses"), False
    pools_labels = False
    coder_panel, model_panel = CoderSenses, ModelSenses

    def possible_metrics(self, side: str) -> Collection[str]:
        return [(StratifiedAlpha if side == "coders" else Accuracy).kind.name]


class Senses(Task):
    """The items are uses of words, each with a set of senses of its own."""

    name, item = "senses", "use"

    def layers(self, study: Study) -> Iterator[Layer]:
        if len(study.variables) > 1 or study.variables[0].scheme.level != "nominal":
            raise InputError(
                'The study file: "task: senses" takes one sense for each item, in no order. Remove '
                '"level" and "variables", or remove "task" to analyse the words as subsets.'
            )
        yield SenseLayer(study, study.variables[0], _CHECKS)
