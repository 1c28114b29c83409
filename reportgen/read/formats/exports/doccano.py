"""doccano's JSON Lines: a file per user, or in old versions one file with every user's labels."""

from collections.abc import Iterator

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.table import RawTable
from reportgen.read.formats.exports.span_records import (
    any_spans,
    listed_spans,
    read_spans,
)
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.records import NotClassLabelsError, Record, export_table, item_fields


def recognises(file: OpenFile) -> bool:
    return file.is_json and any(
        "annotation_approver" in example
        or ("Comments" in example and ("label" in example or "entities" in example))
        or (isinstance(example.get("data"), str) and isinstance(example.get("label"), list))
        for example in file.json.sample
    )


def read(file: OpenFile, setting: Setting) -> list[RawTable]:
    return [export_table(file.json, "doccano", _rows)]


def _rows(example: Record) -> Iterator[Record]:
    item = {"text": example.get("text", example.get("data"))}
    item |= item_fields(example, example.get("meta"))
    comments = [c["comment"] if isinstance(c, dict) else c for c in example.get("Comments") or ()]
    item["note"] = " ".join(comments)
    by_user: dict[str, list[str]] = {}
    for annotation in example.get("annotations", ()):
        if "start_offset" in annotation:
            raise NotClassLabelsError
        by_user.setdefault(annotation["user"], []).append(annotation["label"])
    labels = example.get("label", example.get("labels", example.get("cats")))
    if labels is None and example.get("entities"):
        raise NotClassLabelsError
    if isinstance(labels, list) and any(isinstance(label, list) for label in labels):
        raise NotClassLabelsError
    for user, chosen in by_user.items() or [("", labels)]:
        yield item | {"coder": user, "label": chosen}


FORMAT = Format(
    "doccano",
    recognises=recognises,
    read_tables=read,
    read_texts=lambda file, _: read_spans(file, "doccano", listed_spans(file)),
    marks_spans=lambda file: any_spans(file, listed_spans),
)
