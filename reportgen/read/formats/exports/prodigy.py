"""Prodigy's db-out: a line per answer, from the choice or the classification interface."""

import re
from collections.abc import Iterator

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.table import RawTable
from reportgen.read.content.texts import StatedRater
from reportgen.read.files.json_text import as_cell
from reportgen.read.formats.exports.span_records import (
    Answer,
    Answers,
    marks_of,
    read_spans,
)
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.records import NotClassLabelsError, Record, export_table, item_fields

_STARTING_TIME = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d")


def recognises(file: OpenFile) -> bool:
    return file.is_json and any(
        ("answer" in task or "spans" in task) and ("_input_hash" in task or "_task_hash" in task)
        for task in file.json.sample
    )


def read(file: OpenFile, setting: Setting) -> list[RawTable]:
    questions = {as_cell(task.get("label")) for task in file.json.objects if "accept" not in task}
    return [export_table(file.json, "Prodigy", lambda task: _rows(task, len(questions) > 1))]


def annotator_of(task: Record) -> str:
    """A session without a name is called by the time at which it began, which names nobody."""
    name = as_cell(task.get("_annotator_id") or task.get("_session_id"))
    return "" if _STARTING_TIME.fullmatch(name) else name


def _rows(task: Record, several_questions: bool) -> Iterator[Record]:
    row = {"id": task.get("_input_hash"), "text": task.get("text")}
    row |= item_fields(task.get("meta"), task)
    row["coder"] = annotator_of(task)
    answer = task["answer"]
    if answer not in ("accept", "reject", "ignore"):
        raise KeyError(answer)
    if "accept" in task or "options" in task:
        row["label"] = task.get("accept") if answer == "accept" else None
    elif "label" in task:
        # The coder accepted or rejected one suggested label. Each label is a question of its own.
        row["label"] = None if answer == "ignore" else answer
        if several_questions:
            row["subset"] = task["label"]
    elif answer == "accept":
        raise NotClassLabelsError
    yield row


def _spans(file: OpenFile) -> Answers:
    def answers(task: Record) -> Iterator[Answer]:
        about = {"id": task.get("_input_hash")} | item_fields(task.get("meta"), task)
        text, who = task.get("text"), annotator_of(task)
        spans = (mark for span in task.get("spans") or () for mark in marks_of(span, text))
        accepted = task.get("answer", "accept") == "accept"
        yield StatedRater(who or None), about, text, list(spans) if accepted else None

    return answers


def _marks_spans(file: OpenFile) -> bool:
    """Spans may also be shown beside a question about the whole item."""
    unasked = (task for task in file.json.objects if not {"options", "accept", "label"} & set(task))
    return any(task.get("spans") and task.get("answer", "accept") == "accept" for task in unasked)


FORMAT = Format(
    "prodigy",
    recognises=recognises,
    read_tables=read,
    read_texts=lambda file, _: read_spans(file, "Prodigy", _spans(file)),
    marks_spans=_marks_spans,
)
