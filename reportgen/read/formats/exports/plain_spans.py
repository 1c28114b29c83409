"""Plain records with a text and a list of spans, as scripts write them and doccano imports them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from reportgen.read.config.sources import OpenFile
from reportgen.read.config.spec import as_list
from reportgen.read.content.texts import AnnotatedTexts, StatedRater
from reportgen.read.files.json_text import as_cell
from reportgen.read.formats.exports.conversion import as_texts, may_list_spans
from reportgen.read.formats.exports.submissions import Export, Submission, spans_in
from reportgen.read.formats.format import Setting
from reportgen.read.formats.records import MALFORMED, Record, item_fields

_SPAN_KEYS = ("entities", "label", "labels", "annotations", "spans")
_CLASS_KEYS = ("cats", "label", "labels")


def marks_spans(file: OpenFile, setting: Setting) -> bool:
    """Spans under a key of their own, or beside an item's label, are evidence for that label."""
    if file.spec.format or not may_list_spans(file):
        return False
    records = file.json.objects
    if any(_is_class(record.get(key)) for record in records for key in ("label", "labels")):
        return False
    by_rater = _keys_by_rater(records)
    keys = [key for who in by_rater if who.role or not who.name for key in by_rater[who]]
    return any(_lists_spans(record.get(key)) for record in records for key in keys)


def read_texts(file: OpenFile, setting: Setting) -> AnnotatedTexts:
    keys = _keys_by_rater(file.json.objects)
    if not keys:
        raise file.json.place.error(
            'no record lists any spans. Put them under "label", as in [[3, 6, "hedge"]], with an '
            "empty list for a text that has none."
        )
    export = Export.of(file.json, "doccano", lambda record: _submissions(record, keys))
    return as_texts(with_unmarked_texts(export))


def _submissions(record: Record, keys: dict[StatedRater, list[str]]) -> Iterator[Submission]:
    """`keys` are those under which each rater's spans stand. A span may name its own user."""
    text = record.get("text", record.get("data"))
    item = {"text": text} | item_fields(record, record.get("meta"))
    for rater, listed in keys.items():
        by_user: dict[Any, list[Any]] = {}
        for key in (key for key in listed if not _is_class(record.get(key))):
            for span in record.get(key) or ():
                user = span.get("user") if isinstance(span, dict) else None
                by_user.setdefault(user, []).append(span)
        for user, spans in by_user.items() or [(None, [])]:
            name = rater.name or as_cell(record.get("annotator") if user is None else user)
            submission = Submission(item, rater._replace(name=name or None))
            submission.spans = spans_in(spans, text)
            if not rater.name:
                submission.answers = {k: record[k] for k in _CLASS_KEYS if _is_class(record.get(k))}
                submission.unscored = ["relations"] * len(record.get("relations") or ())
            yield submission


def with_unmarked_texts(export: Export) -> Export:
    """Where spans name their users, a text in which nobody marked anything counts for them all."""
    users = dict.fromkeys(s.rater for s in export.submissions if s.rater.name and not s.rater.role)
    unnamed = [one for one in export.submissions if one.rater == StatedRater()]
    if users and not any(one.spans for one in unnamed):
        export.submissions = [one for one in export.submissions if one.rater != StatedRater()]
        export.submissions += [replace(one, rater=user) for user in users for one in unnamed]
    return export


def _keys_by_rater(records: list[Record]) -> dict[StatedRater, list[str]]:
    """Spans under a key of their own, such as `pred` or `ents`, are those of a rater so named."""
    usual = [key for key in _SPAN_KEYS if any(isinstance(r.get(key), list) for r in records)]
    named = {}
    for key in dict.fromkeys(key for record in records for key in record if key not in _SPAN_KEYS):
        who, values = StatedRater.called(key), [record[key] for record in records if key in record]
        found_none = who.role and all(value == [] for value in values)
        if found_none or ((who.role or not usual) and any(map(_lists_spans, values))):
            named[who] = [key]
    return ({StatedRater(): usual} if usual else {}) | named


def _is_class(value: Any) -> bool:
    return bool(value) and all(isinstance(label, str) for label in as_list(value))


def _lists_spans(value: Any) -> bool:
    with suppress(*MALFORMED):
        if isinstance(value, list) and value and isinstance(value[0], list | dict):
            return bool(spans_in(value[:1], ""))
    return False
