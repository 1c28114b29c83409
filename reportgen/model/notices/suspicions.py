"""Signs that a file was meant otherwise than it was read."""

from collections.abc import Sequence

from reportgen.model.notices.base import (
    Coder,
    ColumnName,
    InFile,
    Label,
    Name,
    Notice,
)


class MaybeMissing(Notice):
    """Labels look like marks for no label."""

    code, title = "maybe-missing", "A label that may mean “missing”"
    severity = "warning"

    variable: Name
    labels: Sequence[Label]
    count: int


class MaybeSeveralLabels(Notice):
    """Labels look like lists of labels."""

    code, title = "maybe-several-labels", "A label that may be several"
    severity = "warning"

    variable: Name
    labels: Sequence[Label]


class MaybeNotACoder(InFile):
    """Columns among the coders are named like a model or the final label."""

    code, title = "maybe-not-a-coder", "A column that may be no coder"
    severity = "warning"

    columns: Sequence[ColumnName]


class MaybeCounts(InFile):
    """The coders' columns add up to the same `total` in every row."""

    code, title = "maybe-counts", "Ratings that may be counts"
    severity = "warning"

    columns: Sequence[ColumnName]
    total: float


class MaybeTransposed(Notice):
    """There are `count` coders, and a `total` of far fewer items."""

    code, title = "maybe-transposed", "A table that may be turned round"
    severity = "warning"

    count: int
    total: int


class NoSharedLabel(Notice):
    """Coders used no label that another used."""

    code, title = "no-shared-label", "No shared label"
    severity = "warning"

    coders: Sequence[Coder]


class NumbersWithoutOrder(Notice):
    """Many numbers were read as labels in no order."""

    code, title = "numbers-without-order", "Numbers without order"
    severity = "warning"

    count: int


class GoldOnlyLabel(Notice):
    """Gold has labels that no coder used."""

    code, title = "gold-only-label", "A label that only gold has"
    severity = "warning"

    labels: Sequence[Label]


class UnmatchedGold(Notice):
    """No item with gold has any other label."""

    code, title = "unmatched-gold", "Unmatched gold"
    severity = "warning"

    count: int
