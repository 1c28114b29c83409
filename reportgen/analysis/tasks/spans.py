"""Labelled stretches of text, scored by matching and by two coefficients that allow for chance."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace

import numpy as np

from reportgen.analysis.core.layer import Layer, LayerPage, Task
from reportgen.analysis.tasks import categories, checks
from reportgen.analysis.tasks.categories import LabelLayer
from reportgen.analysis.tasks.matching import (
    Coefficients,
    MatchLayer,
    Pair,
    RaterAnnotations,
    RaterPairs,
    TextIndex,
)
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.agreement.unitizing import Continuum, LabelSpans, UnitizingAlpha
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sample import one_row_each
from reportgen.metrics.core.tables import INVALID
from reportgen.metrics.scores import spans as metrics
from reportgen.metrics.scores.attachment import Matches
from reportgen.metrics.scores.spans import Outcome, Overlaps, Pairing
from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.spans import Marking, Ranges, Spans
from reportgen.model.study import Study, Variable
from reportgen.model.table import Column, Table

_KINDS_OF_TEXT = ("sentence", "paragraph", "document", "text", "abstract", "essay", "utterance")


class SpanLayer(MatchLayer):
    """The spans that each rater marked in the documents."""

    name, wording, thing, label_noun = "spans", "spans", "span", "label"
    page, checks = LayerPage("Spans", "spans"), checks.OF_MATCHES
    scores = (
        *(metrics.SPAN_F1, metrics.SPAN_PRECISION, metrics.SPAN_RECALL),
        *(metrics.OVERLAP_F1, metrics.OVERLAP_PRECISION, metrics.OVERLAP_RECALL),
    )
    label_scores = scores[:4]
    has_own_rows = True

    def __init__(self, study: Study, spans: Spans) -> None:
        every, noun = np.arange(len(study.items)), study.about.get("unit", "")
        if noun not in _KINDS_OF_TEXT:
            noun = _kind_of_text(spans)
        annotations = [
            RaterAnnotations(one.rater, one.document, one.label, np.isin(every, one.documents))
            for one in spans.markings
        ]
        texts = TextIndex(noun, study.items.ids, every, study.items)
        super().__init__(study, texts, annotations, (*spans.scheme.labels, INVALID), spans.plan)
        self.spans = spans

    def columns(self) -> Iterable[Column]:
        """A row per span, and one with no offsets for a text in which a rater marked nothing."""
        items, rows = self.study.items, list[tuple[object, ...]]()
        for one in self.spans.markings:
            who, spans = astuple(one.rater), (one.document, one.start, one.end, one.label)
            for item, start, end, label in np.column_stack(spans).tolist():
                text = None if items.texts is None else items.texts[item][start:end]
                rows.append((items.ids[item], *who, start, end, self.labels[label], text))
            unmarked = np.setdiff1d(one.documents, one.document)
            rows += [(name, *who, None, None, None, None) for name in items.ids[unmarked]]
        titles = ("id", "rater", "role", "round", "run", "start", "end", "label", "text")
        return Table.of_rows(titles, rows).columns

    def _overlaps(self, pair: Pair) -> Overlaps:
        first, second = (self.spans.markings[rater] for rater in pair)
        return Overlaps(first, second, self.spans.lengths)

    def match(self, pair: Pair) -> dict[str, Matches]:
        return self._overlaps(pair).matches()

    def pairing(self, pair: Pair) -> Pairing:
        """In the texts that both raters have."""
        paired = self._overlaps(pair).pairing()
        shared = self.shared(pair)[self._of_either(pair, paired, "text")]
        return Pairing(*(column[shared] for column in paired))

    def _of_either(self, pair: Pair, paired: Pairing, field: str) -> Ints:
        """The text or the label of the first rater's span, or else of the second's."""
        first, second = (np.append(getattr(self.annotations[r], field), MISSING) for r in pair)
        return np.where(paired.first == MISSING, second[paired.second], first[paired.first])

    def disagreements(self, pairs: Sequence[Pair], within: Flags) -> Ints:
        """Spans by label and `Outcome`. Two that go together count under the first's label."""
        counts = np.zeros((len(self.labels), len(Outcome)), dtype=int)
        for pair in pairs:
            paired = self.pairing(pair)
            text, label = (self._of_either(pair, paired, field) for field in ("text", "label"))
            np.add.at(counts, (label[within[text]], paired.outcome[within[text]]), 1)
        return counts

    def coefficients(self, panel: RaterPairs) -> Coefficients:
        raters, pairs = panel.raters, panel.pairs
        if len(raters) > MOST_CODERS_PAIRED:
            return {}
        kappa = metrics.token_kappa([(raters.index(a), raters.index(b)) for a, b in pairs])
        wanted: Coefficients = {None: [(kappa, self._tokens(raters, panel.within))]}
        # α treats all its raters alike, so it cannot set one model against several coders.
        if not panel.scope.model or len(pairs) == 1:
            whole = self._continuum(raters, panel.within)
            wanted[None].append((UnitizingAlpha(), whole))
            for label in whole.labels:
                wanted[label.name] = [(UnitizingAlpha(), replace(whole, labels=(label,)))]
        return wanted

    def _tokens(self, raters: Sequence[int], within: Flags) -> Patterns:
        columns, scheme = metrics.token_labels([self.spans.markings[r] for r in raters], self.spans)
        document, groups = self.spans.tokens.document, self.texts.groups
        # One more token, which nobody rated, keeps a study with no words from being empty.
        columns = [np.append(np.where(within[document], c, MISSING), MISSING) for c in columns]
        alone = len(self.texts) + document
        group = alone if groups is None or not groups.any() else groups[document]
        group = np.append(np.where(group == MISSING, alone, group), MISSING)
        return Patterns.of_columns(columns, scheme, list(map(self.title, raters)), group)

    def _continuum(self, raters: Sequence[int], within: Flags) -> Continuum:
        spans, groups = self.spans, self.texts.groups
        used = within & np.all([self.annotations[rater].covered for rater in raters], axis=0)
        row, lengths = np.cumsum(used) - 1, spans.lengths
        markings = [spans.markings[rater] for rater in raters]
        if spans.unit == "token":
            lengths = np.bincount(spans.tokens.document, minlength=len(used))
            markings = [_in_tokens(one, spans, lengths) for one in markings]
        labels = []
        for code in np.unique(np.concatenate([one.label[used[one.document]] for one in markings])):
            chosen = ((one, (one.label == code) & used[one.document]) for one in markings)
            coders = [Ranges(row[one.document[k]], one.start[k], one.end[k]) for one, k in chosen]
            labels.append(LabelSpans.of(self.labels[code], coders, lengths[used]))
        sample = one_row_each(int(used.sum()), None if groups is None else groups[used])
        return Continuum(*sample, 1.0 * lengths[used], len(raters), tuple(labels), spans.unit)


class VariableBesideSpans(LabelLayer):
    """A label of whole documents, or an attribute of spans, whose items are the shared ranges."""

    folder = "Variables"

    def __init__(self, study: Study, variable: Variable) -> None:
        # A range that a rater did not mark counts against their spans, and not once more here.
        left_out = (checks.unscored_items, checks.unpaired_items) if variable.items else ()
        wanted = [check for check in categories.CHECKS if check not in left_out]
        super().__init__(replace(study, items=variable.items or study.items), variable, wanted)


class SpanTask(Task):
    """The items are sentences or documents. A coder's folder of them names no file as a source."""

    name, ids_name_files = "spans", True

    def layers(self, study: Study) -> Iterator[Layer]:
        if study.spans:
            yield SpanLayer(study, study.spans)
        yield from (VariableBesideSpans(study, variable) for variable in study.variables)

    def noun(self, study: Study) -> str:
        """Beside documents, an attribute has ranges for its items."""
        return self.item if any(v.items for v in study.variables) else super().noun(study)

    def item_noun(self, study: Study) -> str:
        return _kind_of_text(study.spans) if study.spans else self.item


def _kind_of_text(spans: Spans) -> str:
    return "sentence" if spans.unit == "token" else "document"


def _in_tokens(marking: Marking, spans: Spans, lengths: Ints) -> Marking:
    before = (np.cumsum(lengths) - lengths)[marking.document]
    start, end = metrics.tokens_of(marking, spans)
    return replace(marking, start=start - before, end=end - before)
