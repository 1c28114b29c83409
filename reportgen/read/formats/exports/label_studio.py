"""Label Studio's JSON export: a task per item, with an annotation per coder."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from reportgen.model.notices.exports import AllGroundTruth, AnnotatedTwice
from reportgen.read.config.sources import JSON_SUFFIXES, OpenFile
from reportgen.read.content.keys import grouped
from reportgen.read.content.texts import StatedRater
from reportgen.read.files.json_text import Json, as_cell
from reportgen.read.files.place import quoted
from reportgen.read.formats.exports.conversion import tool_format
from reportgen.read.formats.exports.label_studio_results import is_in_text, take_results, with_type
from reportgen.read.formats.exports.submissions import Export, Submission
from reportgen.read.formats.format import Setting
from reportgen.read.formats.records import MALFORMED, Record, item_fields

# An uploaded file gets a random prefix, which differs from project to project.
_UPLOAD = re.compile(r"^/data/upload/(\d+/)?([0-9a-f]{8}-)?")
_MOSTLY = 0.8


def recognises(file: OpenFile) -> bool:
    return file.is_json and any(
        isinstance(task.get("data"), dict)
        and ("annotations" in task or "completions" in task or "predictions" in task)
        for task in _tasks(file.json).sample
    )


def _tasks(json: Json) -> Json:
    """The API lists them under "tasks"."""
    listed = json.value.get("tasks") if isinstance(json.value, dict) else None
    return Json(json.place, listed) if isinstance(listed, list) else json


def read(file: OpenFile, setting: Setting, tasks: Json | None = None) -> Export:
    """The file's own tasks, or the `tasks` that its rows stand for."""
    tasks = tasks or _tasks(file.json)
    project = _Project(tasks, file, setting)
    export = Export.of(tasks, "Label Studio", project.submissions)
    if project.flags_all and file.kind == "annotations":
        export.notices.append(AllGroundTruth(**file.place.origin))
    if len({span.layer for one in export.submissions for span in one.spans}) == 1:
        # A lone control may have another name in each coder's project.
        for one in export.submissions:
            one.spans = [span._replace(layer=None) for span in one.spans]
    _once_each(export)
    return export


class _Project:
    """What all the tasks together show of a project, whose settings are not exported."""

    def __init__(self, tasks: Json, file: OpenFile, setting: Setting) -> None:
        predictions = [one for task in tasks.objects for one in _listed(task.get("predictions"))]
        # Named as a model's file, an export with no predictions gives its annotations instead.
        self.by_model = file.kind == "predictions" and bool(predictions)
        if self.by_model and not all(isinstance(one, dict) for one in predictions):
            raise file.place.error(
                "the export holds only the ids of its predictions, as Label Studio's Export button "
                "writes them. Give the file that they were imported from, or save what the API "
                "returns for /api/tasks?project=ID&fields=all&page_size=N."
            )
        also_model = any(
            s.kind == "predictions" and s.path == file.source.path for s in setting.sources
        )
        self.counts_predictions = not self.by_model and not also_model
        given = [[a for a in self._given(task) if isinstance(a, dict)] for task in tasks.objects]
        flags = [
            [bool(a.get("ground_truth")) for a in listed if not _is_cancelled(a)]
            for listed in given
        ]
        # Imported annotations are all flagged, unless the imported file says otherwise.
        self.flags_all = any(map(any, flags)) and (all(map(all, flags)) or max(map(sum, flags)) > 1)
        self.has_gold = file.kind != "predictions" and not self.flags_all and any(map(any, flags))
        self.only_gold = self.has_gold and file.kind == "gold"
        self.marked, self.fields, self.choices = None, list[str](), list[str]()
        with suppress(*MALFORMED):
            self._survey(tasks.objects, given, setting)

    def _given(self, task: Record) -> list[Any]:
        annotations = task.get("annotations", task.get("completions"))
        return _listed(task.get("predictions") if self.by_model else annotations)

    def _survey(self, tasks: list[Record], given: list[list[Record]], setting: Setting) -> None:
        """Finds the text that is marked, the fields that were shown and the controls of choices."""
        pairs = [
            (task["data"], result)
            for task, annotations in zip(tasks, given, strict=True)
            for annotation in annotations
            for result in annotation.get("result") or ()
        ]
        spans = [(data, result) for data, result in pairs if is_in_text(result)]
        targets = Counter(result.get("to_name") for _, result in spans or pairs)
        self.marked = targets.most_common(1)[0][0] if targets else None
        quotes = [
            (data, r["value"].get("text")) for data, r in spans if r.get("to_name") == self.marked
        ]
        self.fields = _text_fields([task["data"] for task in tasks], self.marked, quotes)
        if len(self.fields) == 1 and not quotes and len(setting.sources) > 1:
            self.fields += _telling_field(self.fields[0], setting.in_all_files(_data_without_ids))
        whole = (r for _, r in pairs if set(r.get("value", ())) in ({"choices"}, {"taxonomy"}))
        self.choices = list(dict.fromkeys(with_type(result)["from_name"] for result in whole))

    def submissions(self, task: Record) -> Iterator[Submission]:
        data = task["data"]
        texts = [
            _UPLOAD.sub("", data[key]) for key in self.fields if isinstance(data.get(key), str)
        ]
        item = {"id": data.get("import_id", task.get("id")), "text": " | ".join(texts) or None}
        item |= item_fields(data)
        handed_in = [self._submission(annotation, item) for annotation in self._given(task)]
        if self.only_gold:
            handed_in = [one for one in handed_in if one.rater.role]
        if not handed_in and self.by_model:
            return
        handed_in = handed_in or [Submission(item, skipped=True)]
        predictions = _listed(task.get("predictions")) if self.counts_predictions else []
        aside = ["predictions"] * len(predictions) + ["drafts"] * len(_listed(task.get("drafts")))
        handed_in[0].unscored += aside
        yield from handed_in

    def _submission(self, annotation: Record, item: Record) -> Submission:
        who = annotation.get("model_version" if self.by_model else "completed_by")
        name = as_cell(who.get("email") or who.get("id") if isinstance(who, dict) else who)
        submission = Submission(item, StatedRater(name or None), _is_cancelled(annotation))
        if not submission.skipped:
            if self.has_gold and annotation.get("ground_truth"):
                submission.rater = StatedRater(role="gold")
            # A control in which nothing was ticked leaves no result.
            submission.answers = {control: [] for control in self.choices}
            take_results(annotation["result"], self.marked, submission)
        return submission


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _is_cancelled(annotation: Record) -> bool:
    return bool(annotation.get("was_cancelled") or annotation.get("skipped"))


def _text_fields(
    data: Sequence[Record], target: str | None, quotes: Sequence[tuple[Record, Any]]
) -> list[str]:
    """The field that was shown: the one that spans quote, else by its name, else the richest.

    Where that one repeats, as a premise does beside its hypotheses, a second tells items apart.
    """
    pairs = (pair for fields in data for pair in fields.items())
    texts = grouped((key, v) for key, v in pairs if isinstance(v, str) and key != "import_id")
    quoted_from = Counter(
        key
        for fields, quote in quotes[:200]
        for key in texts
        if quote and as_cell(quote) in as_cell(fields.get(key))
    )
    keys = sorted(
        (key for key in texts if key == target or not item_fields({key: ""})),
        key=lambda key: (
            quoted_from[key],
            key == target,
            key in ("text", "sentence"),
            sum(map(len, set(texts[key]))),
        ),
        reverse=True,
    )
    if len(keys) < 2 or quotes or len(set(texts[keys[0]])) >= _MOSTLY * len(data):
        return keys[:1]
    worded = [key for key in keys[1:] if 2 * sum(" " in text for text in texts[key]) > len(data)]
    return keys[:1] + [key for key in worded if len(set(texts[key])) > len(set(texts[keys[0]]))][:1]


def _data_without_ids(file: OpenFile) -> list[Record]:
    """The tasks' data, if only their texts can match them with those of another project."""
    if file.suffix not in JSON_SUFFIXES or not recognises(file):
        return []
    data = [
        task["data"] for task in _tasks(file.json).objects if isinstance(task.get("data"), dict)
    ]
    return [] if any("id" in item_fields(one) or "import_id" in one for one in data) else data


def _telling_field(shown: str, projects: Sequence[Sequence[Record]]) -> list[str]:
    """Where a text repeats, the field that best tells its tasks apart in all projects alike."""
    projects = [data for data in projects if data]
    if len(projects) < 2:
        return []

    def shared(key: str) -> int:
        pairs = ({(as_cell(one.get(shown)), as_cell(one.get(key))) for one in d} for d in projects)
        return sum(count > 1 for count in Counter(chain.from_iterable(pairs)).values())

    keys = {key for data in projects for key, value in data[0].items() if isinstance(value, str)}
    best = max([shown, *sorted(key for key in keys if not item_fields({key: ""}))], key=shared)
    return [best] if best != shown else []


def _once_each(export: Export) -> None:
    """One account can submit several annotations of a task, each in a tab of its own."""
    first: dict[tuple[int, StatedRater], Submission] = {}
    repeats = set()
    for one in (one for one in export.submissions if not one.skipped):
        earlier = first.setdefault((one.record, one.rater), one)
        if earlier is one:
            continue
        if (earlier.answers, set(earlier.spans)) != (one.answers, set(one.spans)):
            who = f"the account {quoted(one.rater.name)}" if one.rater.name else "one account"
            raise export.place.error(
                f"{who} annotated this task twice, in different ways. Delete one of the two in "
                "Label Studio; if they are different people's, give each person an account or a "
                'project, or correct "completed_by" in the file.',
                one.record,
            )
        repeats.add(one)
    if repeats:
        export.submissions = [one for one in export.submissions if one not in repeats]
        export.notices.append(
            export.place.counted(AnnotatedTwice(), [one.record for one in repeats])
        )


FORMAT = tool_format("label-studio", recognises, read)
