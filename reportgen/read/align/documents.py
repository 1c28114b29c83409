"""Places each rater's documents among the study's, with their spans checked."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from reportgen.model.errors import InputError
from reportgen.model.notices.reading import DuplicateRows, TextDiffers
from reportgen.model.notices.texts import OffsetsRepaired, SpansJoined, UnknownTexts
from reportgen.model.ratings import Rater
from reportgen.read.align.breaks import with_common_breaks
from reportgen.read.align.copies import duplicates
from reportgen.read.align.library import DocumentIndex, DocumentMatcher
from reportgen.read.content.offsets import carried_over, checked
from reportgen.read.content.spelling import plain_id
from reportgen.read.content.texts import Document, Span, squeezed
from reportgen.read.files.place import quoted
from reportgen.read.layout.text_raters import Contribution, Held

_EXAMPLES = 3


@dataclass(eq=False)
class RatersSpans:
    """One rater's documents by item. Each span is in one piece, and counted in the item's text."""

    rater: Rater
    documents: dict[int, Document] = field(default_factory=dict)
    contributions: dict[int, Contribution] = field(default_factory=dict)

    @cached_property
    def listed(self) -> list[tuple[int, Span]]:
        return [(item, span) for item, one in self.documents.items() for span in one.spans]

    def error(self, position: int, message: str) -> InputError:
        item, span = self.listed[position]
        return self.contributions[item].content.place.error(message, span.line)


def place_documents(
    contributions: Mapping[Rater, Sequence[Contribution]], in_tokens: bool
) -> tuple[DocumentIndex, list[RatersSpans]]:
    library = DocumentIndex()
    held = {rater: _once_each(files) for rater, files in contributions.items()}
    held = with_common_breaks(held) if in_tokens else held
    return library, [_annotation(rater, files, library) for rater, files in held.items()]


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
        if again.judgements != first.judgements:
            raise contribution.content.place.error(
                f"{quoted(again.id or '')} was annotated before by the same rater, with other "
                'spans. Keep one version, or give each its own file and "round" in study.yml.',
                again.line,
            )
        contribution.content.skipped["repeated"] += 1
        contribution.content.notice(DuplicateRows(unit=contribution.content.unit), [again.line])
    return [one for n, one in enumerate(held) if n not in repeats]


def _annotation(rater: Rater, held: Sequence[Held], library: DocumentIndex) -> RatersSpans:
    annotation, matcher = RatersSpans(rater), DocumentMatcher(held, library)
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
            spans = _settled(document, library.texts[item], contribution)
            annotation.documents[item] = replace(document, spans=spans)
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
