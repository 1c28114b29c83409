"""What an annotation tool's files hold beside the judgements that were scored."""

from typing import Literal

from reportgen.model.notices.base import AtRows, Coder, InFile, Name, Notice, Term

Reason = Literal["one rater", "unmatched", "not listed"]


class UnscoredJudgements(AtRows):
    """Judgements of a `kind` that is not scored, in so many `files`, of which this is the first."""

    code, title = "unscored-judgements", "Judgements that are not scored"

    kind: Term
    files: int = 1


class UnscoredValues(Notice):
    """Values of a question or attribute beside spans, which there is nothing to compare with."""

    code, title = "unscored-values", "Values that are not scored"

    variable: Name
    count: int
    reason: Reason


class NothingAnnotated(InFile):
    """A project member's file holds no label, and was left out."""

    code, title = "nothing-annotated", "A member who annotated nothing"
    severity, limits = "warning", None


class NothingMarked(Notice):
    """A coder marked no span in any of `count` texts."""

    code, title = "nothing-marked", "A coder who marked nothing"
    severity = "warning"

    coder: Coder
    count: int


class EmptyDocuments(Notice):
    """A coder marked nothing in `count` documents, in which the others have `spans` or more."""

    code, title = "empty-documents", "Documents that a coder may only have opened"
    severity = "warning"

    coder: Coder
    count: int
    spans: int


class MaybeUnseenTexts(AtRows):
    """A file ends in a long run of texts without a label."""

    code, title = "maybe-unseen-texts", "Texts that may not have been seen"
    severity = "warning"


class AllGroundTruth(InFile):
    """So many annotations are flagged as ground truth that the flag was not heeded."""

    code, title = "all-ground-truth", "Ground truth read as coders’ labels"
    severity = "warning"


class AnnotatedTwice(AtRows):
    """One account annotated tasks twice, in the same way."""

    code, title = "annotated-twice", "Tasks annotated twice"
    severity = "warning"
