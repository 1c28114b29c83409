"""Corpus: how common each label is among all that a model labelled, corrected by the sample."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.items import splits
from reportgen.analysis.core.labels import scored_labels
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.gold.standard import Route
from reportgen.analysis.sections.evaluations import MOST_SUBSETS_WORKED
from reportgen.metrics.core.sums import tally
from reportgen.metrics.sampling import counts
from reportgen.metrics.sampling.counts import LabelCounts
from reportgen.metrics.sampling.prevalence import ItemsGained, ModelShare, Prevalence, SampleShare
from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.estimate import Estimate
from reportgen.model.notices.decisions import NoCorpus, NoShares, SampleUnlikeCorpus
from reportgen.model.study import Factor


@dataclass(frozen=True, eq=False)
class ThreeShares:
    """One label's share, in the corpus or a subset: by the model, by the sample, and by both."""

    label: str
    subset: str | None
    model: Estimate
    sample: Estimate
    corrected: Estimate
    gained: Estimate | None

    @property
    def miscount(self) -> float:
        return float(self.model) - float(self.corrected)

    @property
    def is_miscounted(self) -> bool:
        """Whether the model's count lies outside the corrected interval."""
        interval = self.corrected.interval
        return bool(interval and not interval.low <= float(self.model) <= interval.high)


@dataclass(frozen=True, eq=False)
class CorpusShares:
    """The shares by one model. `open` items were sampled but have no gold, and `left_out` ones
    were coded in other splits.

    `focus` is the planned label, or else that which the model miscounts most for its size.
    """

    model: str
    split: str | None
    labels: tuple[ThreeShares, ...]
    subsets: tuple[ThreeShares, ...]
    focus: ThreeShares
    open: int
    left_out: int
    invalid: int

    @property
    def coded(self) -> int:
        return self.focus.sample.n

    @property
    def items(self) -> int:
        return self.focus.model.n


def by_each_model(found: LayerResults, recorder: Recorder) -> tuple[CorpusShares, ...] | None:
    """The shares by each model that labelled more than people did, the best model first."""
    if not (recorder.study.settings.random_sample and found.layer.details_labels and found.split):
        return None
    evaluations = [one for one in found.split.ranking if one.n]
    uncoded = found.gold.routes == Route.UNRATED
    replies = (found.variable.ratings.of_model(str(one.scope.model)) for one in evaluations)
    beyond = [one for one, its in zip(evaluations, replies, strict=True) if uncoded[its.item].any()]
    if evaluations and not beyond:
        recorder.notice(NoCorpus())
    shares = [corpus_shares(found, one, recorder) for one in beyond]
    if shares and not any(shares):
        recorder.notice(NoShares())
    return tuple(filter(None, shares)) or None


def corpus_shares(
    found: LayerResults, evaluation: Evaluation, recorder: Recorder
) -> CorpusShares | None:
    gold, items, scheme = found.gold, recorder.study.items, found.variable.scheme
    model, split = str(evaluation.scope.model), evaluation.scope.split
    replies, recorder = found.variable.ratings.of_model(model), recorder.but(model=model)
    runs, uncoded = replies.per_item(), gold.routes == Route.UNRATED
    # Coded items of other splits may have shaped the prompt, and are no random sample.
    corpus = np.flatnonzero((runs > 0) & (uncoded | splits(items)[split]))
    groups = items.group_codes
    choices = scored_labels(scheme, gold.ratings.code_counts() + replies.code_counts())
    if not choices:
        return None
    subsets = _by_subset(corpus, uncoded, items.subset)
    is_small = len(subsets) * len(choices) <= 3 * MOST_SUBSETS_WORKED
    labels, in_subsets, unlike = [], [], []
    for choice, label, _ in choices:
        holds = scheme.holds(choice)
        proposed = tally(gold.coders.item, holds[gold.coders.label], len(items)) > 0
        settled = np.where(holds[gold.labels], counts.THIS, counts.OTHER)
        unsettled = np.where(proposed, counts.OPEN_EITHER, counts.OPEN_OTHER)
        people = np.select([uncoded, gold.labels != MISSING], [counts.UNCODED, settled], unsettled)
        said = tally(replies.item, holds[replies.label], len(items)) / np.maximum(runs, 1)
        whole = LabelCounts.of(corpus, people[corpus], said[corpus], groups)
        labels.append(_three_shares(whole, recorder.but(label=label)))
        unlike += [label] * counts.is_unlike_the_rest(whole, tests=len(choices))
        worked = is_small or label == found.layer.plan.positive
        for name, within in subsets.items():
            data = LabelCounts.of(within, people[within], said[within], groups)
            narrower = recorder.but(label=label, subset=name, worked=worked)
            in_subsets.append(_three_shares(data, narrower))
    sampled = np.where(uncoded[corpus], counts.UNCODED, counts.OTHER)
    uneven = [
        name
        for name, within in list(subsets.items())[:MOST_SUBSETS_WORKED]
        if counts.is_unlike_the_rest(
            LabelCounts.of(corpus, sampled, 1.0 * np.isin(corpus, within), groups), len(subsets)
        )
    ]
    if unlike or uneven:
        recorder.notice(SampleUnlikeCorpus(labels=unlike, subsets=uneven))
    planned = (one for one in labels if one.label == found.layer.plan.positive)
    focus = next(planned, None) or max(labels, key=_relative_miscount)
    undecided = int((gold.routes[corpus] == Route.OPEN).sum())
    invalid = int(replies.code_counts()[scheme.invalid])
    left_out = int((runs > 0).sum()) - len(corpus)
    return CorpusShares(
        model, split, tuple(labels), tuple(in_subsets), focus, undecided, left_out, invalid
    )


def _by_subset(corpus: Ints, uncoded: Flags, subset: Factor | None) -> dict[str, Ints]:
    """None unless the uncoded items have subsets too, as there would be nothing to correct."""
    if subset is None or (subset.codes[corpus[uncoded[corpus]]] == MISSING).all():
        return {}
    within = {name: corpus[subset.codes[corpus] == code] for code, name in enumerate(subset.names)}
    return {name: items for name, items in within.items() if len(items)}


def _three_shares(data: LabelCounts, recorder: Recorder) -> ThreeShares:
    scope = recorder.scope
    return ThreeShares(
        str(scope.label),
        scope.subset,
        corrected=recorder.measure(Prevalence(), data),
        sample=recorder.measure(SampleShare(), data, variant="sample-only"),
        model=recorder.measure(ModelShare(), data, variant="model-only"),
        gained=None if scope.subset else recorder.measure(ItemsGained(), data),
    )


def _relative_miscount(shares: ThreeShares) -> tuple[bool, float]:
    size = float(shares.model) + float(shares.corrected)
    return shares.is_miscounted, abs(shares.miscount) / (size**0.5 or 1)
