"""From each rater's documents to items that all raters share, with their spans."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from reportgen.model.arrays import MISSING, Ints
from reportgen.model.errors import InputError
from reportgen.model.notices.reading import DuplicateRows, TextDiffers
from reportgen.model.notices.texts import OffsetsRepaired, RepeatedSpans, SpansJoined, UnknownTexts
from reportgen.model.ratings import Rater
from reportgen.model.settings import Plan
from reportgen.model.spans import Marking, Ranges, Spans
from reportgen.model.study import Items, Study
from reportgen.read.align.breaks import with_common_breaks
from reportgen.read.align.copies import duplicates
from reportgen.read.align.library import DocumentIndex, DocumentMatcher
from reportgen.read.assemble.items import factor
from reportgen.read.assemble.tags import RatersTags, code_tags
from reportgen.read.config.request import Request
from reportgen.read.content.column import TextColumn
from reportgen.read.content.offsets import carried_over, checked
from reportgen.read.content.spelling import plain_id
from reportgen.read.content.texts import Document, Range, Span, squeezed
from reportgen.read.files.place import quoted
from reportgen.read.labels.vocabulary import TagVocabulary
from reportgen.read.layout.text_raters import Contribution, Held

_EXAMPLES = 3
# Punctuation, and the scripts that put no space between words, count a character as a token.
_ALONE = r"!-/:-@\[-`{-~¡«»¿،؟।॥\u2010-\u205e\u3001-\u30ff\u3400-\u9fff\uff01-\uff0f"
_TOKEN = re.compile(rf"[^\s{_ALONE}]+|\S")


@dataclass(eq=False)
class _Annotation:
    """One rater's spans by item, in one piece each and counted in the item's own text."""

    rater: Rater
    spans: dict[int, list[Span]] = field(default_factory=dict)
    contributions: dict[int, Contribution] = field(default_factory=dict)

    @cached_property
    def listed(self) -> list[tuple[int, Span]]:
        return [(item, span) for item, spans in self.spans.items() for span in spans]

    def error(self, position: int, message: str) -> InputError:
        item, span = self.listed[position]
        return self.contributions[item].content.place.error(message, span.line)


def make_study(contributions: Mapping[Rater, Sequence[Contribution]], request: Request) -> Study:
    library = DocumentIndex()
    in_tokens = all(
        contribution.content.unit == "sentence"
        for files in contributions.values()
        for contribution in files
    )
    held = {rater: _once_each(files) for rater, files in contributions.items()}
    held = with_common_breaks(held) if in_tokens else held
    annotations = [_annotation(rater, files, library) for rater, files in held.items()]
    if len(request.variables) > 1:
        raise request.place.error('spans have one set of labels. Remove "variables".')
    ((name, spec),) = request.variables.items()
    labels = [
        RatersTags(a.rater, [span.label for _, span in a.listed], a.error) for a in annotations
    ]
    coding, codes = code_tags(labels, TagVocabulary(name, spec, request.place))
    documents = library.documents
    ids = np.array([one.id or str(n) for n, one in enumerate(documents, 1)], dtype=object)
    group, subset, split = (
        factor(TextColumn.of([one.about.get(key, "") for one in documents]))
        for key in ("group", "subset", "split")
    )
    spans = Spans(
        markings=tuple(map(_marking, annotations, codes)),
        scheme=coding.scheme,
        lengths=np.array([len(text) for text in library.texts], dtype=int),
        tokens=_tokens(library),
        unit="token" if in_tokens else "character",
        plan=Plan(**spec.plan.model_dump()),
    )
    items = Items(ids, np.array(library.texts, dtype=object), group, subset, split)
    return Study(items, (), task="spans", notices=coding.notices, spans=spans)


def _once_each(contributions: Sequence[Contribution]) -> list[Held]:
    held = [
        (contribution, replace(one, about=one.about | contribution.about))
        for contribution in contributions
        for one in contribution.content.documents[contribution.who]
    ]
    texts = [squeezed(one.text or "") for _, one in held]
    # Sentences' ids often restart, while a record is known by its id and text together.
    names = [
        one.id
        and (plain_id(one.id), *one.about.items(), contribution.content.unit == "sentence" or text)
        for (contribution, one), text in zip(held, texts, strict=True)
    ]
    repeats = duplicates(names, texts)
    for (contribution, again), (_, first) in ((held[n], held[m]) for n, m in repeats.items()):
        if {span[:2] for span in again.spans} != {span[:2] for span in first.spans}:
            raise contribution.content.place.error(
                f"{quoted(again.id or '')} was annotated before by the same rater, with other "
                'spans. Keep one version, or give each its own file and "round" in study.yml.',
                again.line,
            )
        contribution.content.skipped["repeated"] += 1
        contribution.content.notice(DuplicateRows(unit=contribution.content.unit), [again.line])
    return [one for n, one in enumerate(held) if n not in repeats]


def _annotation(rater: Rater, held: Sequence[Held], library: DocumentIndex) -> _Annotation:
    annotation, matcher = _Annotation(rater), DocumentMatcher(held, library)
    by_contribution: dict[Contribution, dict[str, list[Document]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for position, (contribution, document) in enumerate(held):
        item, account = matcher.find(position), by_contribution[contribution]
        if item is None and matcher.has_another_text(document):
            account["differs"].append(document)
        elif item is None and rater.role == "model":
            account["unknown"].append(document)
        else:
            item = library.add(document) if item is None else item
            matcher.taken.add(item)
            account["taken"].append(document)
            annotation.spans[item] = _settled(document, library.texts[item], contribution)
            annotation.contributions[item] = contribution
    for contribution, account in by_contribution.items():
        _account(contribution, account)
    return annotation


def _account(contribution: Contribution, account: Mapping[str, Sequence[Document]]) -> None:
    content = contribution.content
    if len(account["differs"]) > max(1, len(account["taken"])):
        first = account["differs"][0]
        raise content.place.error(
            f"{quoted(first.id or '')} has another text than elsewhere in the study, as have most "
            "documents here, so their spans cannot be aligned. Annotate the same texts, or give "
            "different texts different ids.",
            first.line,
        )
    examples = [one.id for one in account["differs"][:_EXAMPLES] if one.id]
    for outcome, notice, reason in (
        (
            "differs",
            TextDiffers(items=examples, unit=content.unit, left_out=True),
            "texts that differ",
        ),
        ("unknown", UnknownTexts(unit=content.unit), "texts that no person annotated"),
    ):
        content.skipped[reason] += len(account[outcome])
        content.notice(notice, [one.line for one in account[outcome]])


def _settled(document: Document, text: str, contribution: Contribution) -> list[Span]:
    """The document's spans, checked, each in one piece, and counted in `text`."""
    content, marked = contribution.content, text if document.text is None else document.text
    spans, counting = checked(document.spans, marked, content.place)
    moved = [new.line for old, new in zip(document.spans, spans, strict=True) if old != new]
    content.notice(OffsetsRepaired(counting=counting or ""), moved)
    content.notice(SpansJoined(), [span.line for span in spans if len(span.pieces) > 1])
    ranges = [(min(span.pieces)[0], max(end for _, end in span.pieces)) for span in spans]
    if marked != text:
        before, ranges = ranges, carried_over(ranges, marked, text)
        moved = [span.line for span, a, b in zip(spans, before, ranges, strict=True) if a != b]
        content.notice(OffsetsRepaired(counting="other white space"), moved)
    return [span._replace(pieces=(one,)) for span, one in zip(spans, ranges, strict=True)]


def _marking(annotation: _Annotation, label: Ints) -> Marking:
    listed = annotation.listed
    places = np.array([(item, *span.pieces[0]) for item, span in listed], dtype=int).reshape(-1, 3)
    rows, first = np.unique(np.column_stack([places, label]), axis=0, return_index=True)
    for position in np.setdiff1d(np.arange(len(listed)), first):
        item, span = listed[position]
        annotation.contributions[item].content.notice(RepeatedSpans(), [span.line])
    document, start, end, label = rows[rows[:, 3] != MISSING].T
    documents = np.array(sorted(annotation.spans), dtype=int)
    return Marking(document, start, end, label, annotation.rater, documents)


def _tokens(library: DocumentIndex) -> Ranges:
    found: list[Sequence[Range]] = [
        document.tokens or [token.span() for token in _TOKEN.finditer(text)]
        for document, text in zip(library.documents, library.texts, strict=True)
    ]
    start, end = (
        np.array([token for tokens in found for token in tokens], dtype=int).reshape(-1, 2).T
    )
    return Ranges(np.repeat(np.arange(len(found)), [len(tokens) for tokens in found]), start, end)
