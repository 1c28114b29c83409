"""Layers of things that raters list in each sentence or document, which are scored by matching."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from typing import Any, NamedTuple, Self

import numpy as np

from reportgen.analysis.core.comparison import Benchmark
from reportgen.analysis.core.evaluation import MOST_CODERS_COMPARED, Breakdown, Differences, Panel
from reportgen.analysis.core.labels import MOST_LABELS_SCORED
from reportgen.analysis.core.layer import Layer
from reportgen.analysis.core.recorder import Estimates, Recorder
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.comparison.benchmark import benchmark_kinds
from reportgen.metrics.core.matches import MatchDifference, MatchScore, Tallies
from reportgen.metrics.core.metric import Calculation
from reportgen.metrics.core.sample import Sample, one_row_each
from reportgen.metrics.core.sums import Matrix, spread
from reportgen.metrics.scores.attachment import Matches
from reportgen.model.arrays import Flags, Ints, Texts
from reportgen.model.estimate import Estimate, Kind, Scope
from reportgen.model.notices.reading import TextDiffers
from reportgen.model.ratings import Rater
from reportgen.model.settings import Plan
from reportgen.model.study import Items, Study

Pair = tuple[int, int]
"""Two raters, by their position in the layer. A reference comes first."""
Coefficients = dict[str | None, list[tuple[Calculation[Any], Sample]]]
"""Metrics with their samples, for each label and, under None, for all."""
TELLING = 10
"""A label that the raters gave less often than this is not singled out."""


class RaterAnnotations(NamedTuple):
    """The text and the label of each of a rater's things, and the texts that the rater has."""

    rater: Rater
    text: Ints
    label: Ints
    covered: Flags


@dataclass(frozen=True, eq=False)
class TextIndex:
    """The sentences or documents. `item` is one item of each, which stands for it."""

    noun: str
    ids: Texts
    item: Ints
    items: Items

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def groups(self) -> Ints | None:
        return self.items.group.codes[self.item] if self.items.group else None


class MatchLayer(Layer):
    """`scores` are for the whole and `label_scores` for each label, the headline first.

    `thing` is what the raters list, such as a span, and `label_noun` what its label is called.
    """

    scores: Sequence[MatchScore]
    label_scores: Sequence[MatchScore]
    thing: str
    label_noun: str

    def __init__(
        self,
        study: Study,
        texts: TextIndex,
        annotations: Sequence[RaterAnnotations],
        labels: Sequence[str],
        plan: Plan,
    ) -> None:
        self.study, self.texts, self.annotations = study, texts, annotations
        self.labels, self.plan = labels, plan
        self._matches: dict[Pair, dict[str, Matches]] = {}

    @abstractmethod
    def match(self, pair: Pair) -> dict[str, Matches]:
        """By the name of each criterion that the scores use."""

    def coefficients(self, panel: RaterPairs) -> Coefficients:
        """What is measured beside the counts of matches."""
        return {}

    def raters(self, role: str, **wanted: str | None) -> list[int]:
        return [
            place
            for place, (rater, *_) in enumerate(self.annotations)
            if rater.role == role and all(getattr(rater, k) == v for k, v in wanted.items())
        ]

    @cached_property
    def latest_coders(self) -> list[int]:
        """Those of the last round that has two, or else of the last coder's round."""
        each = [self.raters("coder", round=name) for name in self.study.rounds or (None,)]
        last = [self.annotations[coder].rater.round for coder in self.raters("coder")[-1:]]
        alone = self.raters("coder", round=last[0]) if last else []
        return next((coders for coders in reversed(each) if len(coders) > 1), alone)

    def coders(self, round: str | None) -> Panel | None:
        pairs = list(combinations(self.raters("coder", round=round), 2))
        everything = np.ones(len(self.texts), dtype=bool)
        return RaterPairs(self, pairs, everything, Scope(self.name, round=round)) if pairs else None

    def model(self, name: str, split: str | None, within: Flags) -> Panel | None:
        """Without gold, a model is scored against each coder in turn."""
        pairs = list(
            product(self.raters("gold") or self.latest_coders, self.raters("model", name=name))
        )
        within = within[self.texts.item]
        if not pairs or (split is not None and not self.used(pairs, within).any()):
            return None
        return RaterPairs(self, pairs, within, Scope(self.name, split=split, model=name))

    def possible_metrics(self, side: str) -> Collection[str]:
        return [score.kind.name for score in self.scores if side == "model"]

    def matches(self, pair: Pair, criterion: str = "") -> Matches:
        if pair not in self._matches:
            self._matches[pair] = self.match(pair)
        return self._matches[pair][criterion or self.scores[0].criterion.name]

    def title(self, rater: int) -> str:
        who = self.annotations[rater].rater
        return "Gold" if who.role == "gold" else who.title

    def label_title(self, label: str) -> str:
        return label

    def shared(self, pair: Pair) -> Flags:
        return self.annotations[pair[0]].covered & self.annotations[pair[1]].covered

    def used(self, pairs: Sequence[Pair], within: Flags) -> Flags:
        return within & np.any([self.shared(pair) for pair in pairs], axis=0)

    def unexplained(self, left_out: Flags) -> int:
        """How many texts are left out; 0 if the warning on texts that differ accounts for them."""
        differing = (n.count for n in self.study.notices if isinstance(n, TextDiffers))
        return int(left_out.sum()) if left_out.sum() > max(differing, default=0) else 0

    def unmatched(self, pair: Pair, within: Flags) -> Matches:
        """The things of the first rater that the second lacks, and the reverse."""
        inside = within & self.shared(pair)
        first, second = (
            np.setdiff1d(np.flatnonzero(inside[self.annotations[rater].text]), matched)
            for rater, matched in zip(pair, self.matches(pair), strict=True)
        )
        return first, second

    def tallies(
        self, pairs: Sequence[Pair], within: Flags, criterion: str = "", label: int | None = None
    ) -> Tallies:
        """Without a `criterion`, by that of the headline."""
        used = self.used(pairs, within)
        row, lines = np.cumsum(used) - 1, int(used.sum())

        def counted(side: int, matched: bool = False) -> Matrix:
            rows = []
            for pair in pairs:
                listed = self.annotations[pair[side]]
                things = self.matches(pair, criterion)[side] if matched else slice(None)
                text = listed.text[things]
                text = text if label is None else text[listed.label[things] == label]
                rows.append(row[text[(used & self.shared(pair))[text]]])
            column = np.repeat(np.arange(len(pairs)), list(map(len, rows)))
            return spread(np.concatenate(rows), column, (lines, len(pairs)))

        groups = self.texts.groups
        return Tallies(
            *one_row_each(lines, None if groups is None else groups[used], self.texts.ids[used]),
            both=counted(0, matched=True),
            first=counted(0),
            second=counted(1),
            pairs=tuple((self.title(a), self.title(b)) for a, b in pairs),
            unit=self.texts.noun,
            ids=self.texts.ids[used] if label is None else None,
        )


class RaterPairs(Panel):
    """Pairs of raters, `within` some texts: all pairs of coders, or a model with its reference."""

    def __init__(
        self, layer: MatchLayer, pairs: Sequence[Pair], within: Flags, scope: Scope
    ) -> None:
        # Pairs with no text in common are left out; if all are, one stays, to say so.
        self.pairs = [p for p in pairs if (within & layer.shared(p)).any()] or list(pairs[:1])
        self.layer, self.within, self.scope, self.unit = layer, within, scope, layer.texts.noun
        self.raters = sorted({rater for pair in self.pairs for rater in pair})
        self.used = layer.used(self.pairs, within)
        self.n = int(self.used.sum())
        if scope.model:
            known = np.any([layer.annotations[first].covered for first, _ in self.pairs], axis=0)
            self.unscored = layer.unexplained(known & within & ~self.used)
        else:
            coders = (
                layer.annotations[c].covered for c in layer.raters("coder", round=scope.round)
            )
            self.unpaired = layer.unexplained(np.sum(list(coders), axis=0) == 1)

    def _counts(self, label: int | None = None) -> list[int]:
        """The matches, the first raters' things and the second's, over all pairs."""
        data = self.layer.tallies(self.pairs, self.within, label=label)
        return [round(total.sum()) for total in data.totals()]

    counts = cached_property(_counts)

    @cached_property
    def _coefficients(self) -> Coefficients:
        return self.layer.coefficients(self)

    def _scored(
        self, scores: Sequence[MatchScore], recorder: Recorder, label: int | None = None
    ) -> Estimates:
        """Precision and recall need a reference, which one coder is not for another."""
        scores = [score for score in scores if self.scope.model or score.score == "f1"]
        criteria = dict.fromkeys(score.criterion.name for score in scores)
        data = {name: self.layer.tallies(self.pairs, self.within, name, label) for name in criteria}
        return {score.name: recorder.measure(score, data[score.criterion.name]) for score in scores}

    def _beside(self, recorder: Recorder) -> Estimates:
        """The coefficients of the recorder's label, or of the whole."""
        wanted = self._coefficients.get(recorder.scope.label, ())
        return {metric.name: recorder.measure(metric, sample) for metric, sample in wanted}

    def scores(self, recorder: Recorder) -> Estimates:
        return self._scored(self.layer.scores, recorder) | self._beside(recorder)

    @cached_property
    def label_counts(self) -> dict[int, Ints]:
        """How often each rater gave each label, in the texts that are compared."""
        listed = {rater: self.layer.annotations[rater] for rater in self.raters}
        given = {r: one.label[self.used[one.text] & (one.label >= 0)] for r, one in listed.items()}
        return {r: np.bincount(one, minlength=len(self.layer.labels)) for r, one in given.items()}

    def by_label(self, recorder: Recorder) -> Iterator[Breakdown]:
        layer, times = self.layer, np.sum(list(self.label_counts.values()), axis=0)
        common = np.argsort(-times, kind="stable")[:MOST_LABELS_SCORED]
        for code in common[times[common] > 0].tolist():
            of_label, counts = recorder.but(label=layer.labels[code]), self._counts(code)
            estimates = self._scored(layer.label_scores, of_label, code) | self._beside(of_label)
            telling = sum(counts[1:]) >= TELLING * len(self.pairs)
            yield Breakdown(layer.labels[code], times[code], estimates, telling, counts)

    def by_rater(self, recorder: Recorder) -> Iterator[Breakdown]:
        if len(self.pairs) < 2 or len(self.raters) > MOST_CODERS_COMPARED:
            return
        layer, recorder = self.layer, recorder.but(worked=len(self.raters) <= MOST_CODERS_PAIRED)
        runs: dict[str, list[Pair]] = {}
        for pair in self.pairs:
            if not self.scope.model:
                names = layer.title(pair[0]), layer.title(pair[1])
                yield self._part(" and ".join(names), [pair], recorder.but(coders=names))
            elif run := layer.annotations[pair[1]].rater.run:
                runs.setdefault(run, []).append(pair)
        yield from (self._part(run, pairs, recorder.but(run=run)) for run, pairs in runs.items())

    def _part(self, name: str, pairs: list[Pair], recorder: Recorder) -> Breakdown:
        part = RaterPairs(self.layer, pairs, self.within, self.scope)
        return Breakdown(name, part.n, part._scored(self.layer.scores, recorder))

    def by_subset(self, headline: Estimate, recorder: Recorder) -> Iterator[Breakdown]:
        if not (subsets := recorder.study.items.subset):
            return
        score, of_text = self.layer.scores[0], subsets.codes[self.layer.texts.item]
        for code, name in enumerate(subsets.names):
            if (inside := self.used & (of_text == code)).any():
                data = self.layer.tallies(self.pairs, inside)
                yield Breakdown(name, data.n, recorder.measure_all([score], data, subset=name))

    def _subtracting(self, other: RaterPairs, kind: Kind, names: tuple[str, str]) -> Differences:
        data = self.layer.tallies([*self.pairs, *other.pairs], self.used & other.used)
        difference = MatchDifference(kind, self.layer.scores[0], names, len(self.pairs))
        return Differences(data, [difference])

    def minus(self, other: Self) -> Differences:
        names = str(self.scope.model), str(other.scope.model)
        return self._subtracting(other, self.layer.scores[0].kind.difference(), names)

    def benchmark(self, scores: Estimates, recorder: Recorder) -> Benchmark | None:
        """Like with like: one score over pairs of coders, and over pairs of coder and model."""
        layer, score, coders = self.layer, self.layer.scores[0], self.layer.latest_coders
        runs = layer.raters("model", name=self.scope.model)
        sides = list(combinations(coders, 2)), list(product(coders, runs))
        if not (both := layer.used(sides[0], layer.used(sides[1], self.within))).any():
            return None
        people, mixed = (RaterPairs(layer, pairs, both, self.scope) for pairs in sides)
        human, model, gap = benchmark_kinds(score.kind)
        data, (difference,), _ = mixed._subtracting(people, gap, ("the model", "the coders"))
        return Benchmark(
            recorder.measure(score.declaring(human), layer.tallies(people.pairs, both)),
            recorder.measure(score.declaring(model), layer.tallies(mixed.pairs, both)),
            recorder.measure(difference, data),
        )
