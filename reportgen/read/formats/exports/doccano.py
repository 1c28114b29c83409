"""doccano's JSON Lines: a file per member, or in old versions one file with every user's labels."""

from collections.abc import Iterator, Sequence

from reportgen.model.notices.exports import MaybeUnseenTexts, NothingAnnotated
from reportgen.read.config.sources import OpenFile
from reportgen.read.config.spec import as_list
from reportgen.read.content.texts import StatedRater
from reportgen.read.files.json_text import as_cell
from reportgen.read.formats.exports.conversion import tool_format
from reportgen.read.formats.exports.plain_spans import with_unmarked_texts
from reportgen.read.formats.exports.submissions import Export, Submission, spans_in
from reportgen.read.formats.format import Setting
from reportgen.read.formats.records import Record, item_fields

_LABEL_KEYS = ("label", "labels", "cats", "entities", "annotations")
_UNSCORED = {
    "relations": "relations",
    "bbox": "regions of images",
    "segmentation": "regions of images",
}
_UNLIKELY = 0.001
_SHORTEST_STRETCH = 5


def _is_example(example: Record) -> bool:
    return (
        "annotation_approver" in example
        or (
            isinstance(example.get("Comments"), list)
            and any(key in example for key in (*_LABEL_KEYS, *_UNSCORED))
        )
        or (isinstance(example.get("data"), str) and isinstance(example.get("label"), list))
    )


def read(file: OpenFile, setting: Setting) -> Export:
    export = Export.of(file.json, "doccano", _submissions)
    if export.marks_spans:
        for submission in export.submissions:
            # An empty list is then one of spans, unless it stands under "cats".
            submission.answers = {k: v for k, v in submission.answers.items() if v or k == "cats"}
        with_unmarked_texts(export)
    if file.kind != "annotations" or any(one.rater.name for one in export.submissions):
        return export
    # Every member of a project gets a file with all its texts, whether they saw them or not.
    marked = [not one.is_empty or bool(one.unscored) for one in export.submissions]
    wanted = file.spec.name or file.source.path.stem in (setting.request.coders or ())
    if not any(marked) and not wanted and len(setting.sources) > 1:
        export.submissions = []
        export.notices.append(NothingAnnotated(file=file.place.file))
    elif (export.marks_spans or setting.has_sets) and (count := _unseen(marked)):
        unseen = [one.record for one in export.submissions[-count:]]
        export.notices.append(export.place.counted(MaybeUnseenTexts(), unseen))
    return export


def _unseen(marked: Sequence[bool]) -> int:
    """How many texts at the end have no label, if that is too many to be chance."""
    count = marked[::-1].index(True) if any(marked) else 0
    seen = len(marked) - count
    share_empty = (seen - sum(marked) + 1) / (seen + 2)
    return count if count >= _SHORTEST_STRETCH and share_empty**count < _UNLIKELY else 0


def _submissions(example: Record) -> Iterator[Submission]:
    text = example.get("text", example.get("data", example.get("filename")))
    item = {"text": text} | item_fields(example, example.get("meta"))
    by_user: dict[str, Submission] = {}

    def of_user(label: object = None) -> Submission:
        user = as_cell(label.get("user")) if isinstance(label, dict) else ""
        return by_user.setdefault(user, Submission(item, StatedRater(user or None)))

    for key in (key for key in _LABEL_KEYS if example.get(key) is not None):
        question = "cats" if key == "cats" else "label"
        labels = as_list(example[key])
        if not labels and key in ("label", "labels", "cats"):
            of_user().answers[question] = []
        for label in labels:
            if isinstance(label, list) or (isinstance(label, dict) and "start_offset" in label):
                of_user(label).spans += spans_in([label], text)
            elif isinstance(label, dict) and "label" not in label:
                of_user(label).unscored.append("free texts")
            else:
                chosen = label["label"] if isinstance(label, dict) else label
                of_user(label).answers.setdefault(question, []).append(chosen)
    first = next(iter(by_user.values()), None) or of_user()
    first.unscored += [kind for key, kind in _UNSCORED.items() for _ in example.get(key) or ()]
    comments = [c["comment"] if isinstance(c, dict) else c for c in example.get("Comments") or ()]
    first.note = " ".join(comments)
    yield from by_user.values()


FORMAT = tool_format("doccano", lambda file: file.has_record(_is_example), read)
