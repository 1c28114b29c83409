"""Label Studio's JSON export: a task per item, with an annotation per coder."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.table import RawTable
from reportgen.read.content.texts import StatedRater
from reportgen.read.files.json_text import as_cell
from reportgen.read.formats.exports.span_records import (
    MALFORMED,
    Answer,
    Answers,
    any_spans,
    marks_of,
    read_spans,
)
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.records import NotClassLabelsError, Record, export_table, item_fields

_CLASS_CONTROLS = ("choices", "rating", "number", "taxonomy")
# An uploaded file gets a random prefix, which differs from project to project.
_UPLOAD = re.compile(r"^/data/upload/(\d+/)?([0-9a-f]{8}-)?")


def recognises(file: OpenFile) -> bool:
    return file.is_json and any(
        isinstance(task.get("data"), dict)
        and ("annotations" in task or "completions" in task or "predictions" in task)
        for task in file.json.sample
    )


def read(file: OpenFile, setting: Setting) -> list[RawTable]:
    by_model = is_read_for_predictions(file)
    return [export_table(file.json, "Label Studio", lambda task: _rows(task, by_model))]


def is_read_for_predictions(file: OpenFile) -> bool:
    """Named as a model's file, an export with no predictions gives its annotations instead."""
    return file.kind == "predictions" and any(task.get("predictions") for task in file.json.objects)


def annotations_of(task: Record, by_model: bool) -> Any:
    return task.get("predictions") if by_model else task.get("annotations", task.get("completions"))


def author_of(annotation: Record, by_model: bool) -> Any:
    who = annotation.get("model_version" if by_model else "completed_by")
    return who.get("email") or who.get("id") if isinstance(who, dict) else who


def is_cancelled(annotation: Record) -> bool:
    return bool(annotation.get("was_cancelled") or annotation.get("skipped"))


def _rows(task: Record, by_model: bool) -> Iterator[Record]:
    item = {"id": task.get("id"), "text": text_of(task["data"])} | item_fields(task["data"])
    given = annotations_of(task, by_model)
    if not given and not by_model:
        yield item
    for annotation in given or ():
        answers = {} if is_cancelled(annotation) else _answers(annotation["result"])
        yield item | {"coder": author_of(annotation, by_model)} | answers


def text_of(data: Record) -> Any:
    others = (value for key, value in data.items() if not item_fields({key: value}))
    text = data.get("text") or data.get("sentence") or next(others, None)
    return _UPLOAD.sub("", text) if isinstance(text, str) else None


def _answers(results: list[Record]) -> Record:
    """A column per control, by the name that the project gave it."""
    answers: Record = {}
    for result in results:
        control, value = result["type"], result.get("value", {})
        if control == "textarea":
            answers["note"] = " ".join(value["text"])
        elif control in _CLASS_CONTROLS and not {"start", "x"} & set(value):
            answer = value[control]
            if control == "taxonomy":
                answer = [" > ".join(path) for path in answer]
            answers.setdefault("answers", {})[result["from_name"]] = answer
    if results and not answers:
        raise NotClassLabelsError
    return answers


def _spans(file: OpenFile) -> Answers:
    by_model = is_read_for_predictions(file)
    marked = next(filter(None, map(_marked_field, file.json.objects)), None)

    def answers(task: Record) -> Iterator[Answer]:
        data = task["data"]
        about = {"id": task.get("id")} | item_fields(data)
        text = data[marked] if marked in data else text_of(data)
        for annotation in annotations_of(task, by_model) or [{"skipped": True}]:
            who = StatedRater(as_cell(author_of(annotation, by_model)) or None)
            values = [result.get("value", {}) for result in annotation.get("result", ())]
            marks = [
                mark for value in values if "labels" in value for mark in marks_of(value, text)
            ]
            yield who, about, text, None if is_cancelled(annotation) else marks

    return answers


def _marked_field(task: Record) -> str | None:
    """The field of the data that a span lies in, where the project names its text after it."""
    with suppress(*MALFORMED):
        by_coders = annotations_of(task, by_model=False)
        for annotation in by_coders or task.get("predictions") or ():
            for result in annotation["result"]:
                if "labels" in result["value"] and result["to_name"] in task["data"]:
                    return str(result["to_name"])
    return None


FORMAT = Format(
    "label-studio",
    recognises=recognises,
    read_tables=read,
    read_texts=lambda file, _: read_spans(file, "Label Studio", _spans(file)),
    marks_spans=lambda file: any_spans(file, _spans),
)
