"""The layer of spans, with the two coefficients that allow for chance."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.analysis.labels import MOST_LABELS_SCORED
from reportgen.analysis.ledger import Estimates, Ledger
from reportgen.analysis.structure.layer import Layer, Listing, Pair, Units, flags
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.agreement.unitizing import Continuum, LabelSpans, UnitizingAlpha
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sample import one_row_each
from reportgen.metrics.core.tables import INVALID
from reportgen.metrics.scores import spans as metrics
from reportgen.metrics.scores.attachment import Matches
from reportgen.metrics.scores.spans import Outcome, Overlaps
from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.estimate import Scope
from reportgen.model.spans import Marking, Ranges, Spans
from reportgen.model.study import Study

_KINDS_OF_TEXT = ("sentence", "paragraph", "document", "text", "abstract", "essay", "utterance")


class Markings(Layer):
    name = "spans"
    scores = (
        *(metrics.SPAN_F1, metrics.SPAN_PRECISION, metrics.SPAN_RECALL),
        *(metrics.OVERLAP_F1, metrics.OVERLAP_PRECISION, metrics.OVERLAP_RECALL),
    )
    label_scores = scores[:4]

    def __init__(self, study: Study, spans: Spans) -> None:
        size, noun = len(study.items), study.about.get("unit", "")
        if noun not in _KINDS_OF_TEXT:
            noun = "sentence" if spans.unit == "token" else "document"
        listings = [
            Listing(own.rater, own.document, own.label, flags(own.documents, size))
            for own in spans.markings
        ]
        units = Units(noun, study.items.ids, np.arange(size), study.items)
        super().__init__(units, listings, (*spans.scheme.labels, INVALID), spans.plan)
        self.spans = spans

    def _overlaps(self, pair: Pair) -> Overlaps:
        first, second = (self.spans.markings[rater] for rater in pair)
        return Overlaps(first, second, self.spans.lengths)

    def match(self, pair: Pair) -> dict[str, Matches]:
        return self._overlaps(pair).matches()

    def outcomes(self, pair: Pair) -> list[Ints]:
        """The `Outcome` of each span of either rater; `MISSING` in a text that only one has."""
        return [
            np.where(self.shared(pair)[self.listings[rater].unit], own, MISSING)
            for rater, own in zip(pair, self._overlaps(pair).outcomes(), strict=True)
        ]

    def disagreements(self, pairs: Sequence[Pair], within: Flags) -> Ints:
        """Spans by label and `Outcome`, and in a last column those that the second alone has.

        Two spans that go together count once, under the first rater's label.
        """
        counts = np.zeros((len(self.labels), len(Outcome) + 1), dtype=int)
        for pair in pairs:
            first, second = self.outcomes(pair)
            second = np.where(second == Outcome.ALONE, len(Outcome), MISSING)
            for rater, outcome in zip(pair, (first, second), strict=True):
                own = self.listings[rater]
                counted = (outcome != MISSING) & within[own.unit]
                np.add.at(counts, (own.label[counted], outcome[counted]), 1)
        return counts

    def further(
        self, ledger: Ledger, pairs: Sequence[Pair], within: Flags, scope: Scope
    ) -> dict[str | None, Estimates]:
        raters = sorted({rater for pair in pairs for rater in pair})
        if len(raters) > MOST_CODERS_PAIRED:
            return {}
        kappa = metrics.token_kappa([(raters.index(a), raters.index(b)) for a, b in pairs])
        found: dict[str | None, Estimates] = {
            None: ledger.measure_all([kappa], self._tokens(raters, within), scope)
        }
        # α treats all its raters alike, so it cannot set one model against several coders.
        if scope.model and len(pairs) > 1:
            return found
        whole = self._continuum(raters, within)
        found[None] |= ledger.measure_all([UnitizingAlpha()], whole, scope)
        for own in sorted(whole.labels, key=lambda u: -u.spans.sum())[:MOST_LABELS_SCORED]:
            alone, narrowed = replace(whole, labels=(own,)), scope.but(label=own.name)
            found[own.name] = ledger.measure_all([UnitizingAlpha()], alone, narrowed)
        return found

    def _tokens(self, raters: Sequence[int], within: Flags) -> Patterns:
        columns, scheme = metrics.token_labels([self.spans.markings[r] for r in raters], self.spans)
        document, groups = self.spans.tokens.document, self.units.groups
        # One more token, which nobody rated, keeps a study with no words from being empty.
        columns = [np.append(np.where(within[document], c, MISSING), MISSING) for c in columns]
        own = len(self.units) + document
        group = own if groups is None or not groups.any() else groups[document]
        group = np.append(np.where(group == MISSING, own, group), MISSING)
        return Patterns.of_columns(columns, scheme, list(map(self.title, raters)), group)

    def _continuum(self, raters: Sequence[int], within: Flags) -> Continuum:
        spans, groups = self.spans, self.units.groups
        used = within & np.all([self.listings[rater].covered for rater in raters], axis=0)
        row, lengths = np.cumsum(used) - 1, spans.lengths
        markings = [spans.markings[rater] for rater in raters]
        if spans.unit == "token":
            lengths = np.bincount(spans.tokens.document, minlength=len(used))
            markings = [_in_tokens(own, spans, lengths) for own in markings]
        labels = []
        for code in np.unique(np.concatenate([own.label[used[own.document]] for own in markings])):
            chosen = ((own, (own.label == code) & used[own.document]) for own in markings)
            coders = [Ranges(row[own.document[k]], own.start[k], own.end[k]) for own, k in chosen]
            labels.append(LabelSpans.of(self.labels[code], coders, lengths[used]))
        sample = one_row_each(int(used.sum()), None if groups is None else groups[used])
        return Continuum(*sample, 1.0 * lengths[used], len(raters), tuple(labels), spans.unit)


def _in_tokens(marking: Marking, spans: Spans, lengths: Ints) -> Marking:
    before = (np.cumsum(lengths) - lengths)[marking.document]
    start, end = metrics.tokens_of(marking, spans)
    return replace(marking, start=start - before, end=end - before)
