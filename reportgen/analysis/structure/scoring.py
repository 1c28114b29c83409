"""Within one layer: coders against each other, and models against gold, coders and each other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from reportgen.analysis.agreement import MOST_CODERS_COMPARED, Slice
from reportgen.analysis.labels import MOST_LABELS_SCORED
from reportgen.analysis.ledger import MOST_SUBSETS_WORKED, Estimates, Ledger
from reportgen.analysis.structure.findings import Contest, Findings, LabelCounts, Scored, Yardstick
from reportgen.analysis.structure.layer import Layer, Pair
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.core.matches import MatchDifference, MatchScore, benchmark_kinds
from reportgen.model.arrays import Flags
from reportgen.model.estimate import Estimate, Kind, Scope


def analyse_layer(ledger: Ledger, layer: Layer) -> Findings:
    return _Scorer(ledger, layer).run()


@dataclass(frozen=True)
class _Scorer:
    ledger: Ledger
    layer: Layer

    def run(self) -> Findings:
        rounds = tuple(self._rounds())
        coders = self._raters("coder")
        latest = self.layer.listings[coders[-1]].rater.round if coders else None
        latest = rounds[-1].scope.round if rounds else latest
        coders = self._raters("coder", round=latest)
        contests = (
            self._contest(coders, in_split[self.layer.units.item], name)
            for name, in_split in self.ledger.splits()
        )
        return Findings(self.layer, self.layer.plan, rounds, tuple(c for c in contests if c.models))

    def _raters(self, role: str, **wanted: str | None) -> list[int]:
        return [
            position
            for position, own in enumerate(self.layer.listings)
            if own.rater.role == role and all(getattr(own.rater, k) == v for k, v in wanted.items())
        ]

    def _sharing(self, pairs: Sequence[Pair], within: Flags) -> list[Pair]:
        """The pairs that have a text in common; if none does, one, to say so."""
        return [p for p in pairs if (within & self.layer.shared(p)).any()] or list(pairs[:1])

    def _rounds(self) -> Iterator[Scored]:
        everything = np.ones(len(self.layer.units), dtype=bool)
        for name in self.ledger.study.rounds or (None,):
            if pairs := list(combinations(self._raters("coder", round=name), 2)):
                yield self._scored(pairs, everything, Scope(self.layer.name, round=name))

    def _contest(self, coders: Sequence[int], within: Flags, split: str | None) -> Contest:
        """Without gold, a model is scored against each coder in turn."""
        reference, scope = self._raters("gold") or coders, Scope(self.layer.name, split=split)
        models, yardsticks = [], []
        for model in self.ledger.study.models:
            runs, own = self._raters("model", name=model.name), scope.but(model=model.name)
            pairs = list(product(reference, runs))
            if pairs and (split is None or self.layer.used(pairs, within).any()):
                models.append(self._scored(pairs, within, own))
                yardsticks += self._yardstick(coders, runs, within, own)
        differences = tuple(self._difference(b, a, within) for a, b in combinations(models, 2))
        return Contest(split, tuple(models), differences, tuple(yardsticks))

    def _measure(
        self,
        scores: Sequence[MatchScore],
        pairs: Sequence[Pair],
        within: Flags,
        scope: Scope,
        label: int | None = None,
        worked: bool = True,
    ) -> Estimates:
        """Precision and recall need a reference, which one coder is not for another."""
        scores = [score for score in scores if scope.model or score.score == "f1"]
        names = dict.fromkeys(score.criterion.name for score in scores)
        data = {name: self.layer.tallies(pairs, within, name, label) for name in names}
        return {
            s.kind.name: self.ledger.measure(s, data[s.criterion.name], scope, worked=worked)
            for s in scores
        }

    def _scored(self, pairs: Sequence[Pair], within: Flags, scope: Scope) -> Scored:
        layer, pairs = self.layer, self._sharing(pairs, within)
        scores = self._measure(layer.scores, pairs, within, scope)
        further = layer.further(self.ledger, pairs, within, scope)
        labels = tuple(self._labels(pairs, within, scope, further))
        scores |= further.get(None, {})
        positive = next((one.estimates for one in labels if one.name == layer.plan.positive), {})
        planned = {**scores, **positive}.get(layer.plan.metric or "")
        return Scored(
            scope=scope,
            pairs=tuple(pairs),
            within=within,
            scores=scores,
            headline=planned or scores[layer.scores[0].kind.name],
            counts=self._counts(pairs, within),
            labels=labels,
            parts=tuple(self._parts(pairs, within, scope)) if len(pairs) > 1 else (),
            subsets=tuple(self._subsets(pairs, within, scope)),
        )

    def _counts(
        self, pairs: Sequence[Pair], within: Flags, label: int | None = None
    ) -> tuple[int, int, int]:
        data = self.layer.tallies(pairs, within, self.layer.scores[0].criterion.name, label)
        both, first, second = (round(total.sum()) for total in data.totals())
        return both, first, second

    def _labels(
        self,
        pairs: Sequence[Pair],
        within: Flags,
        scope: Scope,
        further: dict[str | None, Estimates],
    ) -> Iterator[LabelCounts]:
        layer, used = self.layer, self.layer.used(pairs, within)
        listings = [layer.listings[rater] for rater in {r for pair in pairs for r in pair}]
        given = np.concatenate([own.label[used[own.unit] & (own.label >= 0)] for own in listings])
        counts = np.bincount(given, minlength=len(layer.labels))
        common = np.argsort(-counts, kind="stable")[:MOST_LABELS_SCORED]
        for code in common[counts[common] > 0].tolist():
            name = layer.labels[code]
            found = self._measure(layer.label_scores, pairs, within, scope.but(label=name), code)
            yield LabelCounts(
                name, self._counts(pairs, within, code), found | further.get(name, {})
            )

    def _parts(self, pairs: Sequence[Pair], within: Flags, scope: Scope) -> Iterator[Slice]:
        """Each pair of coders, or each run of a model."""
        layer, raters = self.layer, len({rater for pair in pairs for rater in pair})
        parts: dict[tuple[str, Scope], list[Pair]] = {}
        for pair in pairs if raters <= MOST_CODERS_COMPARED else ():
            names, run = (
                (layer.title(pair[0]), layer.title(pair[1])),
                layer.listings[pair[1]].rater.run,
            )
            if not scope.model:
                parts[" and ".join(names), scope.but(coders=names)] = [pair]
            elif run:
                parts.setdefault((run, scope.but(run=run)), []).append(pair)
        for (name, narrowed), own in parts.items():
            worked = raters <= MOST_CODERS_PAIRED
            found = self._measure(layer.scores, own, within, narrowed, worked=worked)
            yield Slice(name, int(layer.used(own, within).sum()), found)

    def _subsets(self, pairs: Sequence[Pair], within: Flags, scope: Scope) -> Iterator[Slice]:
        layer, subset = self.layer, self.ledger.study.items.subset
        for code, name in enumerate(subset.names if subset else ()):
            assert subset
            own = layer.used(pairs, within & (subset.codes[layer.units.item] == code))
            if own.any():
                worked, narrowed = len(subset.names) <= MOST_SUBSETS_WORKED, scope.but(subset=name)
                found = self._measure(layer.scores[:1], pairs, own, narrowed, worked=worked)
                yield Slice(name, int(own.sum()), found)

    def _subtract(
        self,
        kind: Kind,
        sides: dict[str, Sequence[Pair]],
        within: Flags,
        scope: Scope,
    ) -> Estimate:
        (name, first), (other, second) = sides.items()
        score = self.layer.scores[0]
        data = self.layer.tallies([*first, *second], within, score.criterion.name)
        difference = MatchDifference(kind, score, (name, other), len(first))
        return self.ledger.measure(difference, data, scope)

    def _difference(self, one: Scored, other: Scored, within: Flags) -> Estimate:
        layer, kind = self.layer, self.layer.scores[0].kind.difference()
        both = layer.used(one.pairs, within) & layer.used(other.pairs, within)
        sides: dict[str, Sequence[Pair]] = {str(own.scope.model): own.pairs for own in (one, other)}
        return self._subtract(kind, sides, both, one.scope.but(versus=other.scope.model))

    def _yardstick(
        self, coders: Sequence[int], runs: Sequence[int], within: Flags, scope: Scope
    ) -> list[Yardstick]:
        """Like with like: one score over pairs of coders, and over pairs of coder and model."""
        layer, score = self.layer, self.layer.scores[0]
        people, mixed = list(combinations(coders, 2)), list(product(coders, runs))
        if not people or not (both := layer.used(people, within) & layer.used(mixed, within)).any():
            return []
        people, mixed = self._sharing(people, both), self._sharing(mixed, both)
        *kinds, kind = benchmark_kinds(score.kind)
        human, model = (
            self._measure([score.declaring(side)], pairs, both, scope)[side.name]
            for side, pairs in zip(kinds, (people, mixed), strict=True)
        )
        gap = self._subtract(kind, {"the model": mixed, "the coders": people}, both, scope)
        return [Yardstick(human, model, gap)]
