"""The results of one annotation in Label Studio: answers, spans and what is said of each span."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from reportgen.read.config.spec import as_list
from reportgen.read.files.json_text import as_cell
from reportgen.read.formats.exports.submissions import Submission, spans_in
from reportgen.read.formats.records import Record

CLASS_CONTROLS = ("choices", "rating", "number", "taxonomy", "pairwise")
_UNSCORED = {
    "relation": "relations",
    "textarea": "free texts",
    "hypertextlabels": "regions of HTML",
    "paragraphlabels": "regions of dialogues",
    "timeserieslabels": "stretches of time series",
    "timelinelabels": "stretches of sound or video",
    "videorectangle": "regions of videos",
    "ranker": "rankings",
    "datetime": "dates",
}
_OF_IMAGES = {"x", "points", "rle", "vertices"}
_OF_REGIONS = {"start", "startOffset", "sequence", "ranges", *_OF_IMAGES}


def take_results(results: Sequence[Record], marked: str | None, submission: Submission) -> None:
    """`marked` is the name of the text whose spans are read."""
    regions: dict[object, list[Record]] = defaultdict(list)
    for position, result in enumerate(map(with_type, results)):
        control, value = result["type"], result.get("value", {})
        if _OF_REGIONS & set(value):
            place = as_cell(value.get("start")), as_cell(value.get("end"))
            regions[result.get("id", position), *place].append(result)
        elif control in CLASS_CONTROLS:
            submission.answers[result["from_name"]] = answer_in(result)
        elif control == "textarea":
            submission.note = " ".join(filter(None, [submission.note, *as_list(value["text"])]))
            submission.unscored.append("free texts")
        else:
            submission.unscored.append(_UNSCORED.get(control, "results of other controls"))
    for region in regions.values():
        _take_region(region, marked, submission)


def with_type(result: Record) -> Record:
    """Scripts that write predictions may leave the control's type to the key of its value."""
    control = result.get("type") or control_of(result["value"])
    return result | {"type": control, "from_name": as_cell(result.get("from_name")) or "label"}


def control_of(value: Record) -> str | None:
    return next((key for key in value if key in CLASS_CONTROLS or key.endswith("labels")), None)


def is_in_text(result: Record) -> bool:
    """Whether its start and end count characters. In sound they are seconds."""
    value = result.get("value", {})
    whole = all(as_cell(value.get(key)).lstrip("-").isdecimal() for key in ("start", "end"))
    elsewhere = {"original_length", "channel", "startOffset", "instant"} & {*result, *value}
    return whole and not elsewhere


def answer_in(result: Record) -> Any:
    control, value = result["type"], result["value"]
    if control == "taxonomy":
        return [" > ".join(path) for path in value[control]]
    return value["selected" if control == "pairwise" else control]


def _take_region(region: Sequence[Record], marked: str | None, submission: Submission) -> None:
    """The results about one region share its id. A taxonomy can label a span by itself."""
    first = region[0]
    if not is_in_text(first):
        kind = _UNSCORED.get(first["type"], "stretches of sound or video")
        submission.unscored.append(
            "regions of images" if _OF_IMAGES & set(first["value"]) else kind
        )
        return
    if first.get("to_name") != marked:
        submission.unscored.append("spans in a second text")
        return
    chosen = [result for result in region if result["type"] in CLASS_CONTROLS]
    labelling = [result for result in region if result["value"].get("labels")]
    labelling = labelling or [result for result in chosen if result["type"] == "taxonomy"][:1]
    attributes = tuple(
        (result["from_name"], as_cell(answer_in(result)))
        for result in chosen
        if result not in labelling
    )
    for result in labelling:
        labels = result["value"].get("labels") or answer_in(result)
        spans = spans_in([result["value"] | {"labels": labels}], submission.item["text"])
        layer = result["from_name"]
        submission.spans += [span._replace(attributes=attributes, layer=layer) for span in spans]
    submission.unscored += ["spans without a label"] * (not labelling)
    others = (result["type"] for result in region if result["type"] in _UNSCORED)
    submission.unscored += [_UNSCORED[control] for control in others]
