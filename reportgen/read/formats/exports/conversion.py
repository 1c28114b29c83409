"""A tool's export as a table of labels, or as documents with spans."""

import re
from collections.abc import Callable
from dataclasses import replace

from reportgen.model.notices.texts import OffsetsRepaired
from reportgen.read.config.request import UNNAMED_VARIABLE
from reportgen.read.config.sources import OpenFile
from reportgen.read.content.names import LABEL_NAMES, LIKE_METADATA
from reportgen.read.content.offsets import UTF16, from_utf16
from reportgen.read.content.spelling import keyword
from reportgen.read.content.table import RawTable
from reportgen.read.content.texts import AnnotatedTexts, Passage, StatedRater
from reportgen.read.files.json_text import as_cell
from reportgen.read.formats.exports.submissions import ASIDE, Export, Submission
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.records import filled_table, malformed

_LIKE_SPANS = re.compile(r'"start(_offset)?"+\s*:|\[\s*\[\s*\d+\s*,\s*\d+\s*,\s*"')


def tool_format(
    name: str, recognises: Callable[[OpenFile], bool], read: Callable[[OpenFile, Setting], Export]
) -> Format:
    """The format of a tool whose exports may hold labels for whole items, spans, or both."""
    return Format(
        name,
        recognises=recognises,
        read_tables=lambda file, setting: as_tables(read(file, setting), file, setting),
        read_texts=lambda file, setting: as_texts(read(file, setting)),
        marks_spans=lambda file, setting: may_list_spans(file) and read(file, setting).marks_spans,
    )


def may_list_spans(file: OpenFile) -> bool:
    """A quick look, which spares most files a second reading."""
    return bool(_LIKE_SPANS.search(file.text))


def as_tables(export: Export, file: OpenFile, setting: Setting) -> list[RawTable]:
    """A row per submission, with any gold beside it. An export with no submission gives none."""
    if not export.submissions:
        file.notices += tuple(export.notices)
        return []
    empty_sets = setting.has_sets and any(one.answers for one in export.submissions)
    if not empty_sets and all(replace(one, spans=[]).is_empty for one in export.submissions):
        if not export.marks_spans:
            raise export.nothing_to_score()
        raise export.place.error(
            f"this {export.tool} export marks spans, where labels for whole items are expected. "
            'Write "task: spans" in study.yml.'
        )
    for submission in export.submissions:
        submission.unscored += ["spans"] * len(submission.spans)
    questions = list(dict.fromkeys(name for one in export.submissions for name in one.answers))
    asked = _asked(questions, file, setting)
    table = _table(export, asked)
    stated = setting.request.spec.variables or file.spec.columns
    roles = {}
    if len(asked) == 1 and not file.spec.columns and len(setting.request.variables) == 1:
        roles = {UNNAMED_VARIABLE: asked} if asked[0] in table.names else {}
    variables = tuple(asked) if len(asked) > 1 and not stated else ()
    return [replace(table, roles=roles, variables=variables, notices=tuple(export.all_notices()))]


def _asked(questions: list[str], file: OpenFile, setting: Setting) -> list[str]:
    """The questions to score. A confidence or a flag beside the label is none, unless stated."""
    stated = [*setting.request.spec.variables, *file.spec.named_columns]
    named = [name for name in questions if keyword(name) in map(keyword, stated)]
    usual = [name for word in LABEL_NAMES for name in questions if keyword(name) == word][:1]
    plain = [name for name in questions if not LIKE_METADATA.search(keyword(name))]
    return named or usual or plain or questions


def _table(export: Export, asked: list[str]) -> RawTable:
    gold = {one.record: one for one in export.submissions if one.rater.role == "gold"}
    others = [one for one in export.submissions if one.rater.role != "gold"]
    alone = gold.keys() - {one.record for one in others}
    listed = [one for one in export.submissions if one.rater.role != "gold" or one.record in alone]
    # A lone annotator's id is the same in everyone's own export, and names nobody.
    several = len({one.rater.name for one in others} - {None}) > 1
    rows = []
    for one in listed:
        row = dict(one.item)
        if one.rater.role != "gold":
            row |= {"coder": one.rater.name} if several else {}
            # Nested, so that a question may be called "text" or "id" too.
            row |= {"answers": one.answers, "note": one.note}
        for name in asked if one.record in gold else ():
            row[f"gold_{name}" if len(asked) > 1 else "gold"] = gold[one.record].answers.get(name)
        rows.append(row)
    return filled_table(export.place, rows, [one.record for one in listed])


def as_texts(export: Export) -> AnnotatedTexts:
    content = AnnotatedTexts(export.place, export.records, notices=export.all_notices())
    if not export.submissions:
        content.skipped["with no annotation"] = export.records
        return content
    if all(one.is_empty for one in export.submissions) and (
        all(one.skipped for one in export.submissions)
        or any(set(one.unscored) - ASIDE for one in export.submissions)
    ):
        raise export.nothing_to_score()
    by_rater: dict[StatedRater, list[Passage]] = {}
    for submission in export.submissions:
        if submission.skipped:
            content.skipped["skipped or rejected"] += 1
        else:
            by_rater.setdefault(submission.rater, []).append(
                _passage(submission, content, export.tool)
            )
    recounted = from_utf16([one for documents in by_rater.values() for one in documents])
    pairs = (p for old, new in recounted.items() for p in zip(old.spans, new.spans, strict=True))
    content.notice(OffsetsRepaired(counting=UTF16), [a.line for a, b in pairs if a != b])
    # A lone annotator's id is the same in everyone's own export, and names nobody.
    lone = sum(who.role is None for who in by_rater) == 1
    for who, documents in by_rater.items():
        unnamed = (len(by_rater) == 1 and who.role != "gold") or (lone and who.role is None)
        in_characters = [recounted.get(one, one) for one in documents]
        content.passages[StatedRater() if unnamed else who] = in_characters
    return content


def _passage(submission: Submission, content: AnnotatedTexts, tool: str) -> Passage:
    text, number = submission.item.get("text"), submission.record
    if not isinstance(text, str | None):
        raise malformed(content.place, tool, number)
    about = {k: as_cell(v) for k, v in submission.item.items() if k != "text" and v is not None}
    for key in ("doc", "document", "doc_id"):
        about |= {"group": about[key]} if key in about else {}
    spans = [span._replace(line=number) for span in submission.spans]
    answers = {name: as_cell(answer) for name, answer in submission.answers.items()}
    text = text and as_cell(text)
    return Passage(content, about.get("id"), text, number, about, spans, answers=answers)
