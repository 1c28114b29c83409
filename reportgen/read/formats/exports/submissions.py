"""What an annotator handed in for one item, in the same terms whichever tool exported it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from reportgen.model.errors import InputError
from reportgen.model.notices.base import Notice
from reportgen.model.notices.exports import UnscoredJudgements
from reportgen.read.content.keys import grouped
from reportgen.read.content.texts import Span, StatedRater
from reportgen.read.files.json_text import Json, as_cell
from reportgen.read.files.place import Place
from reportgen.read.formats.records import MALFORMED, BadSpanError, Record, read_records

ASIDE = {"predictions", "drafts", "rejected answers", "free texts"}
"""What an export of texts may hold though nobody found a span in it."""


@dataclass(eq=False)
class Submission:
    """One rater's work on one item.

    `item` has its id, text, group, subset and split, as far as they are known. `answers` are the
    labels of the whole item by question, and `unscored` names the kind of each other judgement.
    """

    item: Record
    rater: StatedRater = field(default_factory=StatedRater)
    skipped: bool = False
    answers: Record = field(default_factory=dict)
    spans: list[Span] = field(default_factory=list)
    note: str = ""
    unscored: list[str] = field(default_factory=list)
    record: int = 0

    @property
    def is_empty(self) -> bool:
        return not self.spans and all(answer in (None, []) for answer in self.answers.values())


@dataclass(eq=False)
class Export:
    """All submissions in one file, and what its tool has to say of them."""

    tool: str
    place: Place
    records: int
    submissions: list[Submission]
    notices: list[Notice] = field(default_factory=list)

    @classmethod
    def of(cls, json: Json, tool: str, read: Callable[[Record], Iterable[Submission]]) -> "Export":
        submissions = []
        by_record = read_records(json, tool, lambda record: list(read(record)))
        for of_record, number in zip(by_record, json.numbers, strict=True):
            for submission in of_record:
                submission.record = number
                submissions.append(submission)
        return cls(tool, json.place, len(json.records), submissions)

    @property
    def marks_spans(self) -> bool:
        return any(submission.spans for submission in self.submissions)

    def all_notices(self) -> list[Notice]:
        """The tool's own, and one for each kind of judgement that is not scored."""
        records = grouped((kind, one.record) for one in self.submissions for kind in one.unscored)
        unscored = (self.place.counted(UnscoredJudgements(kind=k), n) for k, n in records.items())
        return [*self.notices, *unscored]

    def nothing_to_score(self) -> InputError:
        kinds = Counter(kind for submission in self.submissions for kind in submission.unscored)
        if not kinds:
            return self.place.error(
                f"nobody annotated anything in this {self.tool} export. Export it again once they "
                "have, or leave it out."
            )
        held = " and ".join(f"{kind} ({count:,})" for kind, count in kinds.most_common())
        advice = " Name it with --pred to score its predictions." * ("predictions" in kinds)
        return self.place.error(
            f"this {self.tool} export holds only {held}. What can be scored is labels for whole "
            f"items, and spans in a text.{advice}"
        )


def spans_in(listed: Iterable[Any], text: Any) -> list[Span]:
    """Each is `[start, end, label]`, or an object with those and perhaps the covered text."""
    try:
        return [span for one in listed for span in _spans(one, text)]
    except MALFORMED:
        raise BadSpanError from None


def _spans(listed: Any, text: Any) -> Sequence[Span]:
    if isinstance(listed, list):
        listed = dict(zip(("start", "end", "label"), listed, strict=True))
    start, end = (int(listed.get(key, listed.get(f"{key}_offset"))) for key in ("start", "end"))
    quote = as_cell(listed.get("text"))
    # Label Studio quotes a line break as a backslash and an n.
    if "\\n" in quote and quote not in (text or ""):
        quote = quote.replace("\\n", "\n")
    labels = [listed["label"]] if "label" in listed else listed["labels"]
    return [Span(((start, end),), as_cell(label), 0, quote or None) for label in labels]
