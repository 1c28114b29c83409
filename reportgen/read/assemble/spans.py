"""From each rater's documents to items that all raters share, with their spans."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from reportgen.model.arrays import MISSING
from reportgen.model.errors import InputError
from reportgen.model.ratings import Rater
from reportgen.model.settings import Plan
from reportgen.model.spans import Marking, Ranges, Spans
from reportgen.model.study import Items, Study
from reportgen.read.align.breaks import with_common_breaks
from reportgen.read.align.copies import duplicates
from reportgen.read.align.library import DocumentIndex, DocumentMatcher
from reportgen.read.config.request import Request
from reportgen.read.content.offsets import carried_over, checked
from reportgen.read.content.spelling import plain_id
from reportgen.read.content.texts import Document, Range, Span, squeezed
from reportgen.read.files.place import quoted
from reportgen.read.labels.tags import Tagset, factor
from reportgen.read.labels.vocabulary import Vocabulary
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
    shares: dict[int, Contribution] = field(default_factory=dict)


def make_study(shares: Mapping[Rater, Sequence[Contribution]], request: Request) -> Study:
    library = DocumentIndex()
    in_tokens = all(share.file.format == "bio" for own in shares.values() for share in own)
    held = {rater: _once_each(own) for rater, own in shares.items()}
    held = with_common_breaks(held) if in_tokens else held
    annotations = [_annotation(rater, own, library) for rater, own in held.items()]
    if len(request.variables) > 1:
        raise request.place.error('spans have one set of labels. Remove "variables".')
    ((name, spec),) = request.variables.items()
    cells = (span.label for own in annotations for spans in own.spans.values() for span in spans)
    tagset = Tagset.of(cells, Vocabulary(name, spec, request.place), any_case=True)
    documents = library.documents
    ids = np.array([one.id or str(n) for n, one in enumerate(documents, 1)], dtype=object)
    group, subset, split = (
        factor([one.about.get(key) for one in documents]) for key in ("group", "subset", "split")
    )
    spans = Spans(
        markings=tuple(_marking(annotation, tagset) for annotation in annotations),
        scheme=tagset.scheme,
        lengths=np.array([len(text) for text in library.texts], dtype=int),
        tokens=_tokens(library),
        unit="token" if in_tokens else "character",
        plan=Plan(**spec.plan.model_dump()),
    )
    items = Items(ids, np.array(library.texts, dtype=object), group, subset, split)
    return Study(items, (), task="spans", notices=tuple(tagset.notices), spans=spans)


def _once_each(shares: Sequence[Contribution]) -> list[Held]:
    held = [
        (share, replace(one, about=one.about | share.about))
        for share in shares
        for one in share.reading.documents[share.who]
    ]
    texts = [squeezed(one.text or "") for _, one in held]
    # Sentences' ids often restart, while a record is known by its id and text together.
    names = [
        one.id and (plain_id(one.id), *one.about.items(), share.file.format == "bio" or text)
        for (share, one), text in zip(held, texts, strict=True)
    ]
    repeats = duplicates(names, texts)
    for (share, again), (_, first) in ((held[n], held[m]) for n, m in repeats.items()):
        if {span[:2] for span in again.spans} != {span[:2] for span in first.spans}:
            raise share.reading.place.error(
                f"{quoted(again.id or '')} was annotated before by the same rater, with other "
                'spans. Keep one version, or give each its own file and "round" in study.yml.',
                again.line,
            )
        share.reading.skipped["repeated"] += 1
        share.reading.notice("duplicate-rows", [again.line], unit=_unit(share))
    return [one for n, one in enumerate(held) if n not in repeats]


def _unit(share: Contribution) -> str:
    return "sentence" if share.file.format == "bio" else "document"


def _annotation(rater: Rater, held: Sequence[Held], library: DocumentIndex) -> _Annotation:
    annotation, matcher = _Annotation(rater), DocumentMatcher(held, library)
    by_share: dict[Contribution, dict[str, list[Document]]] = defaultdict(lambda: defaultdict(list))
    for position, (share, document) in enumerate(held):
        item, account = matcher.find(position), by_share[share]
        if item is None and matcher.has_another_text(document):
            account["differs"].append(document)
        elif item is None and rater.role == "model":
            account["unknown"].append(document)
        else:
            item = library.add(document) if item is None else item
            matcher.taken.add(item)
            account["taken"].append(document)
            annotation.spans[item] = _settled(document, library.texts[item], share)
            annotation.shares[item] = share
    for share, account in by_share.items():
        _account(share, account)
    return annotation


def _account(share: Contribution, account: Mapping[str, Sequence[Document]]) -> None:
    reading = share.reading
    if len(account["differs"]) > max(1, len(account["taken"])):
        first = account["differs"][0]
        raise reading.place.error(
            f"{quoted(first.id or '')} has another text than elsewhere in the study, as have most "
            "documents here, so their spans cannot be aligned. Annotate the same texts, or give "
            "different texts different ids.",
            first.line,
        )
    for outcome, code, reason in (
        ("differs", "text-differs", "texts that differ"),
        ("unknown", "unknown-texts", "texts that no person annotated"),
    ):
        reading.skipped[reason] += len(account[outcome])
        examples = [one.id for one in account[outcome][:_EXAMPLES] if one.id]
        lines = [one.line for one in account[outcome]]
        reading.notice(code, lines, items=examples, unit=_unit(share), left_out=True)


def _settled(document: Document, text: str, share: Contribution) -> list[Span]:
    """The document's spans, checked, each in one piece, and counted in `text`."""
    reading, own = share.reading, text if document.text is None else document.text
    spans, counting = checked(document.spans, own, reading.place)
    moved = [new.line for old, new in zip(document.spans, spans, strict=True) if old != new]
    reading.notice("offsets-repaired", moved, counting=counting)
    reading.notice("spans-joined", [span.line for span in spans if len(span.pieces) > 1])
    ranges = [(min(span.pieces)[0], max(end for _, end in span.pieces)) for span in spans]
    if own != text:
        before, ranges = ranges, carried_over(ranges, own, text)
        moved = [span.line for span, a, b in zip(spans, before, ranges, strict=True) if a != b]
        reading.notice("offsets-repaired", moved, counting="other white space")
    return [span._replace(pieces=(one,)) for span, one in zip(spans, ranges, strict=True)]


def _marking(annotation: _Annotation, tagset: Tagset) -> Marking:
    listed = [(item, span) for item, spans in annotation.spans.items() for span in spans]

    def refuse(position: int, message: str) -> InputError:
        item, span = listed[position]
        return annotation.shares[item].reading.place.error(message, span.line)

    by_person = annotation.rater.role != "model"
    label = tagset.coded([span.label for _, span in listed], refuse if by_person else None)
    places = np.array([(item, *span.pieces[0]) for item, span in listed], dtype=int).reshape(-1, 3)
    rows, first = np.unique(np.column_stack([places, label]), axis=0, return_index=True)
    for position in np.setdiff1d(np.arange(len(listed)), first):
        item, span = listed[position]
        annotation.shares[item].reading.notice("repeated-spans", [span.line])
    document, start, end, label = rows[rows[:, 3] != MISSING].T
    documents = np.array(sorted(annotation.spans), dtype=int)
    return Marking(document, start, end, label, annotation.rater, documents)


def _tokens(library: DocumentIndex) -> Ranges:
    found: list[Sequence[Range]] = [
        document.tokens or [token.span() for token in _TOKEN.finditer(text)]
        for document, text in zip(library.documents, library.texts, strict=True)
    ]
    start, end = np.array([token for own in found for token in own], dtype=int).reshape(-1, 2).T
    return Ranges(np.repeat(np.arange(len(found)), [len(own) for own in found]), start, end)
