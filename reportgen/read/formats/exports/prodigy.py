"""Prodigy's db-out: a line per answer, to choices, to a yes-or-no question or with spans."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from os.path import commonprefix

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.keys import grouped
from reportgen.read.content.texts import StatedRater
from reportgen.read.files.json_text import as_cell
from reportgen.read.formats.exports.conversion import tool_format
from reportgen.read.formats.exports.submissions import Export, Submission, spans_in
from reportgen.read.formats.format import Setting
from reportgen.read.formats.records import Record, item_fields

_STARTING_TIME = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d")
_YES_OR_NO = ("classification", "ner", "spans", "pos", "dep", "text", "html", "image", "audio")
"""The interfaces in which nothing can be changed, so that the answer itself is the judgement."""
_UNSCORED = {"relations": "relations", "audio_spans": "stretches of sound or video"}


def _is_task(task: Record) -> bool:
    return ("answer" in task or "spans" in task) and ("_input_hash" in task or "_task_hash" in task)


def read(file: OpenFile, setting: Setting) -> Export:
    answers = _Answers(file, of_spans=setting.of_texts)
    export = Export.of(file.json, "Prodigy", answers.submissions)
    if answers.of_spans and any(map(answers.is_yes_or_no, file.json.objects)):
        raise file.place.error(
            "these answers accept or reject one suggestion each, and mark no spans. To score "
            'them as labels, give them without "task" and without files of spans.'
        )
    _name_annotators(export.submissions, file.source.path.stem, setting.request.coders or ())
    return export


class _Answers:
    """Reads a file's answers, knowing what questions all of them were to."""

    def __init__(self, file: OpenFile, of_spans: bool) -> None:
        tasks, self.of_spans, self.kind = file.json.objects, of_spans, file.kind
        rejects = any(task.get("answer") == "reject" for task in tasks)
        one_each = all(len(_listed(task, "spans")) == 1 for task in tasks)
        # Old versions record no interface. Those for marking spans always have tokens.
        self.only_suggestions = rejects and one_each and not any("tokens" in t for t in tasks)
        # Finished annotations are often stored under the interface that merely displays them.
        self.only_shows_spans = not rejects and (of_spans or not one_each)
        self.labels = {_suggested_label(task) for task in tasks if self.is_yes_or_no(task)}
        self.shown: dict[str, set[str]] = defaultdict(set)
        for task in (task for task in tasks if _interface(task) == "choice"):
            self.shown[as_cell(task.get("_input_hash"))].add(_suggested_places(task))

    def is_yes_or_no(self, task: Record) -> bool:
        if "accept" in task or "options" in task:
            return False
        interface = _interface(task)
        unrecorded = not interface and self.only_suggestions
        if self.only_shows_spans and interface in ("ner", "spans"):
            return False
        return interface in _YES_OR_NO or unrecorded or ("label" in task and "tokens" not in task)

    def submissions(self, task: Record) -> Iterator[Submission]:
        """A review holds the reviewer's decision, and the answers that it was made from."""
        versions = task.get("versions") if self.kind == "annotations" else None
        for version in versions or ():
            for session in version["sessions"]:
                yield self._submission(version, task, _annotator(session))
        session = _annotator(task.get("_annotator_id") or task.get("_session_id"))
        yield self._submission(task, task, StatedRater(role="gold") if versions else session)

    def _submission(self, answer: Record, task: Record, rater: StatedRater) -> Submission:
        verdict = answer.get("answer", "accept")
        if verdict not in ("accept", "reject", "ignore"):
            raise ValueError(verdict)
        submission = Submission(self._item(task), rater, skipped=verdict == "ignore")
        if submission.skipped:
            return submission
        if self.is_yes_or_no(task):
            submission.answers["label"] = verdict
        elif verdict == "reject":
            submission.skipped, submission.unscored = True, ["rejected answers"]
        else:
            self._take_work(answer, submission)
        return submission

    def _take_work(self, answer: Record, submission: Submission) -> None:
        asked = "accept" in answer or "options" in answer
        if asked:
            submission.answers["choice" if self.of_spans else "label"] = answer.get("accept", [])
        spans = answer.get("spans") or ()
        if any("points" in span for span in spans):
            submission.unscored += ["regions of images"] * len(spans)
        elif not asked or self.of_spans:
            submission.spans = spans_in(spans, answer.get("text"))
        elif _interface(answer) == "blocks":
            submission.unscored += ["spans"] * len(spans)
        submission.unscored += [
            kind for key, kind in _UNSCORED.items() for _ in answer.get(key) or ()
        ]
        submission.unscored += ["free texts"] * bool(answer.get("user_input"))

    def _item(self, task: Record) -> Record:
        """A question about one suggestion in a text is an item of its own."""
        item = {"id": task.get("_input_hash"), "text": task.get("text")}
        item |= item_fields(task.get("meta"), task)
        yes_or_no = self.is_yes_or_no(task)
        if yes_or_no and len(self.labels) > 1:
            item["subset"] = _suggested_label(task)
        several = len(self.shown.get(as_cell(task.get("_input_hash")), ())) > 1
        if (yes_or_no or several) and (places := _suggested_places(task)):
            item |= {"id": f"{as_cell(item['id'])}:{places}", "text": _with_brackets(task)}
        return item


def _interface(task: Record) -> str:
    return as_cell(task.get("view_id") if "versions" in task else task.get("_view_id"))


def _listed(task: Record, key: str) -> list[Record]:
    listed = task.get(key)
    return [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []


def _suggested_label(task: Record) -> str:
    labels = (
        as_cell(one.get("label")) for one in (task, *_listed(task, "spans"), *_listed(task, "arcs"))
    )
    return " + ".join(dict.fromkeys(filter(None, labels)))


def _suggested_places(task: Record) -> str:
    keys = ("start", "end", "head", "child", "points")
    marks = (*_listed(task, "spans"), *_listed(task, "arcs"))
    return ",".join("-".join(as_cell(mark[key]) for key in keys if key in mark) for mark in marks)


def _with_brackets(task: Record) -> str | None:
    text = as_cell(task.get("text"))
    spans = [(int(s["start"]), int(s["end"])) for s in _listed(task, "spans") if "start" in s]
    for start, end in sorted(spans, reverse=True) if text else ():
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text or None


def _annotator(session: object) -> StatedRater:
    """A session without a name is called by the time at which it began, which names nobody."""
    name = as_cell(session)
    return StatedRater(None if not name or _STARTING_TIME.fullmatch(name) else name)


def _name_annotators(
    submissions: Sequence[Submission], file_stem: str, chosen: Collection[str]
) -> None:
    """A session is called DATASET-NAME, so one person has several where data sets were merged.

    One that is `chosen` as a coder by its whole name keeps that name.
    """
    items: dict[str, set[str]] = defaultdict(set)
    for one in submissions:
        if one.rater.name:
            items[one.rater.name].add(repr(one.item))
    shared = commonprefix(list(items))  # noqa: RUF071 (no paths)
    dataset = (
        f"{file_stem}-" if shared.startswith(f"{file_stem}-") else shared[: shared.rfind("-") + 1]
    )
    by_ending = grouped((session.rpartition("-")[2], session) for session in items)
    names = {}
    for ending, sessions in by_ending.items():
        answered = [items[session] for session in sessions]
        one_person = len(sessions) > 1 and len(set().union(*answered)) == sum(map(len, answered))
        for session in sessions:
            name = ending if one_person else session.removeprefix(dataset)
            names[session] = session if session in chosen or not name or name.isdecimal() else name
    for one in submissions:
        if one.rater.name:
            one.rater = StatedRater(names[one.rater.name])


FORMAT = tool_format("prodigy", lambda file: file.has_record(_is_task), read)
