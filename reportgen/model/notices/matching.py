"""Notices about which rows of different files are the same item."""

from typing import Literal

from reportgen.model.notices.base import AtRows, ColumnName, File, InFile


class MatchedByColumn(InFile):
    """Rows were matched by a column that the `other` file shares, though it is not called id."""

    code, title = "matched-by-column", "Matched by a shared column"

    column: ColumnName
    other: File


class MisalignedItems(InFile):
    """Replies fit people's labels far better if matched in another way.

    `now` and `then` are accuracies, or correlations if `numeric`. The ids or rows may be ahead by
    a `step`, or the replies may follow the `other` file, be sorted by id, or be numbered by theirs.
    """

    code, title = "misaligned-items", "Replies that may belong to other items"
    severity = "warning"

    numeric: bool
    now: float
    then: float
    how: Literal["ids", "rows", "file", "sorted", "numbered"]
    step: int = 0
    other: File = ""


class AtChanceByPosition(InFile):
    """Replies that were matched by their order alone fit no better than shuffled ones would."""

    code, title = "at-chance-by-position", "Replies that may be in another order"
    severity = "warning"

    numeric: bool
    now: float


class OutdatedWorksheet(AtRows):
    """Coders changed labels after the worksheet was written, on `decided` items among others."""

    code, title = "outdated-worksheet", "A worksheet older than the coding"
    severity = "warning"

    decided: int


class UnplacedDecisions(AtRows):
    """Decisions in a worksheet without ids, whose items can no longer be told."""

    code, title = "unplaced-decisions", "Decisions that fit no item"
    severity = "warning"
