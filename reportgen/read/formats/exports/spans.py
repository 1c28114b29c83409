"""Spans in the JSON that Label Studio, doccano and Prodigy export."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.offsets import UTF16, from_utf16
from reportgen.read.content.texts import AnnotatedTexts, Document, Span, StatedRater
from reportgen.read.files.json_text import as_cell
from reportgen.read.formats.exports import label_studio, prodigy
from reportgen.read.formats.records import Record, item_fields

Marks = list[tuple[Any, Any, Any, Any]]
"""The start, end, label and quoted text of each span."""
Answer = tuple[StatedRater, Record, Any, Marks | None]
"""Who answered, what is known of the item, its text, and the spans: None if it was skipped."""
Answers = Callable[[Record], Iterator[Answer]]
_SPAN_KEYS = ("entities", "label", "labels", "annotations", "spans")
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError)


def _label_studio(file: OpenFile) -> Answers:
    by_model = label_studio.is_read_for_predictions(file)
    marked = next(filter(None, map(_marked_field, file.json.objects)), None)

    def answers(task: Record) -> Iterator[Answer]:
        data = task["data"]
        about = {"id": task.get("id")} | item_fields(data)
        text = data[marked] if marked in data else label_studio.text_of(data)
        for annotation in label_studio.annotations_of(task, by_model) or [{"skipped": True}]:
            who = StatedRater(as_cell(label_studio.author_of(annotation, by_model)) or None)
            values = [result.get("value", {}) for result in annotation.get("result", ())]
            marks = [mark for value in values if "labels" in value for mark in _marks(value, text)]
            yield who, about, text, None if label_studio.is_cancelled(annotation) else marks

    return answers


def _marked_field(task: Record) -> str | None:
    """The field of the data that a span lies in, where the project names its text after it."""
    with suppress(*_MALFORMED):
        by_coders = label_studio.annotations_of(task, by_model=False)
        for annotation in by_coders or task.get("predictions") or ():
            for result in annotation["result"]:
                if "labels" in result["value"] and result["to_name"] in task["data"]:
                    return str(result["to_name"])
    return None


def _doccano(file: OpenFile) -> Answers:
    raters = _raters_by_key(file)

    def answers(example: Record) -> Iterator[Answer]:
        about = item_fields(example, example.get("meta"))
        text = example.get("text", example.get("data"))
        for rater, keys in raters.items():
            by_user: dict[Any, Marks] = {}
            for span in (span for key in keys for span in example.get(key) or ()):
                user = span.get("user") if isinstance(span, dict) else None
                by_user.setdefault(user, []).extend(_marks(span, text))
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
    with suppress(*_MALFORMED):
        if isinstance(value, list) and value and isinstance(value[0], list | dict):
            start, end, label, _ = _marks(value[0], "")[0]
            return int(start) < int(end) and not str(label).isdecimal()
    return False


def _prodigy(file: OpenFile) -> Answers:
    def answers(task: Record) -> Iterator[Answer]:
        about = {"id": task.get("_input_hash")} | item_fields(task.get("meta"), task)
        text, who = task.get("text"), prodigy.annotator_of(task)
        spans = (mark for span in task.get("spans") or () for mark in _marks(span, text))
        accepted = task.get("answer", "accept") == "accept"
        yield StatedRater(who or None), about, text, list(spans) if accepted else None

    return answers


def _marks(span: Any, text: Any) -> Marks:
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


TOOLS: dict[str, tuple[str, Callable[[OpenFile], Answers]]] = {
    "label-studio": ("Label Studio", _label_studio),
    "doccano": ("doccano", _doccano),
    "prodigy": ("Prodigy", _prodigy),
}


def tool_of(file: OpenFile) -> str:
    """Plain records with a list of spans are doccano's, which also imports them."""
    if any(isinstance(record.get("data"), dict) for record in file.json.sample):
        return "label-studio"
    return "prodigy" if any("_input_hash" in record for record in file.json.sample) else "doccano"


def holds_spans(file: OpenFile) -> bool:
    """Spans may also stand beside an item's label: in Prodigy, or under a key of their own."""
    tool = tool_of(file)
    answers_of = TOOLS[tool][1](file)
    for record in file.json.records:
        try:
            asked = tool == "prodigy" and {"options", "accept", "label"} & set(record)
            telling = (m for who, *_, m in answers_of(record) if who.role or who.name not in record)
            if not asked and any(telling):
                return True
        except _MALFORMED:
            continue
    return False


def read(file: OpenFile, tool: str) -> AnnotatedTexts:
    json, (title, reader) = file.json, TOOLS[tool]
    reading, answers_of = AnnotatedTexts(json.place, len(json.records)), reader(file)
    found: dict[StatedRater, list[Document]] = {}
    for record, number in zip(json.records, json.numbers, strict=True):
        try:
            for who, about, text, marks in answers_of(record):
                if marks is None:
                    reading.skipped["skipped or rejected"] += 1
                else:
                    found.setdefault(who, []).append(_document(about, text, marks, number))
        except _MALFORMED:
            raise json.place.error(
                f"this is not a text with spans as {title} writes them, each with a whole number "
                "for its start and end, and a label. Correct it, or export the file again.",
                number,
            ) from None
    if not found and not reading.skipped:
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
    reading.notice("offsets-repaired", [a.line for a, b in pairs if a != b], counting=UTF16)
    for who, documents in found.items():
        own = [recounted.get(one, one) for one in documents]
        reading.documents[who if len(found) > 1 else StatedRater()] = own + unmarked
    return reading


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
