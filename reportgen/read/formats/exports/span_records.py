"""What the formats share that list spans in JSON records."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from reportgen.model.notices.texts import OffsetsRepaired
from reportgen.read.config.sources import OpenFile
from reportgen.read.content.offsets import UTF16, from_utf16
from reportgen.read.content.texts import AnnotatedTexts, Document, Span, StatedRater
from reportgen.read.files.json_text import as_cell
from reportgen.read.formats.records import Record, item_fields

Marks = list[tuple[Any, Any, Any, Any]]
"""The start, end, label and quoted text of each span."""
Answer = tuple[StatedRater, Record, Any, Marks | None]
"""Who answered, what is known of the item, its text, and the spans: None if it was skipped."""
Answers = Callable[[Record], Iterator[Answer]]
_LIKE_SPANS = re.compile(r'"start(_offset)?"\s*:|\[\s*\[\s*\d+\s*,\s*\d+\s*,\s*"')
_SPAN_KEYS = ("entities", "label", "labels", "annotations", "spans")
MALFORMED = (AttributeError, LookupError, TypeError, ValueError)


def listed_spans(file: OpenFile) -> Answers:
    """Plain records with a text and a list of spans, as doccano exports and imports them."""
    raters = _raters_by_key(file)

    def answers(example: Record) -> Iterator[Answer]:
        about = item_fields(example, example.get("meta"))
        text = example.get("text", example.get("data"))
        for rater, keys in raters.items():
            by_user: dict[Any, Marks] = {}
            for span in (span for key in keys for span in example.get(key) or ()):
                user = span.get("user") if isinstance(span, dict) else None
                by_user.setdefault(user, []).extend(marks_of(span, text))
            for user, marks in by_user.items() or [(None, [])]:
                name = as_cell(example.get("annotator") if user is None else user)
                yield rater._replace(name=rater.name or name or None), about, text, marks

    return answers


def _raters_by_key(file: OpenFile) -> dict[StatedRater, list[str]]:
    """Spans under a key of their own, such as `pred` or `ents`, are those of a rater so named."""
    records = file.json.objects
    usual = [key for key in _SPAN_KEYS if any(key in record for record in records)]
    named = {}
    for key in dict.fromkeys(key for record in records for key in record if key not in _SPAN_KEYS):
        who, values = StatedRater.called(key), [record[key] for record in records if key in record]
        found_none = who.role and all(value == [] for value in values)
        if found_none or ((who.role or not usual) and any(map(_lists_spans, values))):
            named[who] = [key]
    return ({StatedRater(): usual} if usual else {}) | named


def _lists_spans(value: Any) -> bool:
    with suppress(*MALFORMED):
        if isinstance(value, list) and value and isinstance(value[0], list | dict):
            start, end, label, _ = marks_of(value[0], "")[0]
            return int(start) < int(end) and not str(label).isdecimal()
    return False


def marks_of(span: Any, text: Any) -> Marks:
    if isinstance(span, list):
        start, end, label = span
        return [(start, end, label, None)]
    start, end = (span[key] if key in span else span[f"{key}_offset"] for key in ("start", "end"))
    quote = span.get("text")
    # Label Studio quotes a line break as a backslash and an n.
    if quote and "\\n" in quote and quote not in (text or ""):
        quote = quote.replace("\\n", "\n")
    labels = [span["label"]] if "label" in span else span["labels"]
    return [(start, end, label, quote) for label in labels]


def any_spans(file: OpenFile, reader: Callable[[OpenFile], Answers]) -> bool:
    """Spans under a key of their own may also stand beside an item's label, and tell nothing."""
    if not _LIKE_SPANS.search(file.start):
        return False
    answers_of = reader(file)
    for record in file.json.records:
        with suppress(*MALFORMED):
            if any(m for who, *_, m in answers_of(record) if who.role or who.name not in record):
                return True
    return False


def read_spans(file: OpenFile, tool: str, answers_of: Answers) -> AnnotatedTexts:
    json = file.json
    content = AnnotatedTexts(json.place, len(json.records))
    found: dict[StatedRater, list[Document]] = {}
    for record, number in zip(json.records, json.numbers, strict=True):
        try:
            for who, about, text, marks in answers_of(record):
                if marks is None:
                    content.skipped["skipped or rejected"] += 1
                else:
                    found.setdefault(who, []).append(_document(about, text, marks, number))
        except MALFORMED:
            raise json.place.error(
                f"this is not a text with spans as {tool} writes them, each with a whole number "
                "for its start and end, and a label. Correct it, or export the file again.",
                number,
            ) from None
    if not found and not content.skipped:
        raise json.place.error(
            'no record lists any spans. Put them under "label", as in [[3, 6, "hedge"]], with an '
            "empty list for a text that has none."
        )
    # Old doccano files list no user under a text in which nobody marked anything.
    users = any(who.name and not who.role for who in found)
    unmarked = found.pop(StatedRater()) if StatedRater() in found and users else []
    if any(document.spans for document in unmarked):
        found[StatedRater()], unmarked = unmarked, []
    recounted = from_utf16([one for documents in found.values() for one in documents])
    pairs = (p for old, new in recounted.items() for p in zip(old.spans, new.spans, strict=True))
    content.notice(OffsetsRepaired(counting=UTF16), [a.line for a, b in pairs if a != b])
    for who, documents in found.items():
        in_characters = [recounted.get(one, one) for one in documents]
        content.documents[who if len(found) > 1 else StatedRater()] = in_characters + unmarked
    return content


def _document(about: Record, text: Any, marks: Marks, number: int) -> Document:
    if not isinstance(text, str | None):
        raise TypeError
    spans = [
        Span(((int(start), int(end)),), as_cell(label), number, quote and as_cell(quote))
        for start, end, label, quote in marks
    ]
    known = {key: as_cell(value) for key, value in about.items() if value is not None}
    for key in ("doc", "document", "doc_id"):
        known |= {"group": known[key]} if key in known else {}
    return Document(known.get("id"), text and as_cell(text), number, spans, about=known)
