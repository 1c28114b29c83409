"""Signs that a column or a row is something else than it was taken for."""

from collections.abc import Sequence
from typing import Literal

from reportgen.model.notices.base import (
    AtRows,
    Coder,
    ColumnName,
    InFile,
    ItemId,
    Label,
    Name,
    Notice,
)


class BothWays(Notice):
    """A doubt that gives a figure's `value` as the files were read, and what it is `otherwise`.

    The figure is Krippendorff's α for coders, and accuracy for a model.
    """

    value: float | None = None
    otherwise: float | None = None


CoderSign = Literal["name", "version", "selective", "few", "derived", "chance", "copy", "consensus"]


class MaybeNotACoder(BothWays):
    """Some `coders` show a `sign` of being something else. `others` are the rest of `everyone`."""

    code, title = "maybe-not-a-coder", "Perhaps not a coder"
    severity = "warning"

    sign: CoderSign
    coders: Sequence[Coder]
    others: Sequence[Coder]
    everyone: Sequence[Coder]


class MaybeSeveralVariables(BothWays):
    """The `coders` agree among themselves, and so do the `others`. With neither, nobody agrees.

    They have a column each, or `tables`.
    """

    code, title = "maybe-several-variables", "Columns that may be different variables"
    severity = "warning"

    coders: Sequence[Coder]
    others: Sequence[Coder]
    everyone: Sequence[Coder]
    tables: bool = False


class UnusedCoder(BothWays, InFile):
    """An unused column goes with the `coders`' labels, once its `spellings` are those `labels`."""

    code, title = "unused-coder", "An unused column that may be a coder"
    severity = "warning"

    column: ColumnName
    coders: Sequence[Coder]
    spellings: Sequence[Label]
    labels: Sequence[Label]


class OtherUnit(InFile):
    """An unused column rises and falls with the `coders`' ratings, at a `ratio` of their size."""

    code, title = "maybe-other-unit", "An unused column that may be a coder with another unit"
    severity = "warning"

    column: ColumnName
    coders: Sequence[Coder]
    ratio: float


class UnusedLabels(BothWays, InFile):
    """An unused column may hold the real labels of a coder or model, and not the one `used`."""

    code, title = "unused-labels", "An unused column that may hold the labels"
    severity = "warning"

    column: ColumnName
    used: ColumnName
    spellings: Sequence[Label] = ()
    labels: Sequence[Label] = ()
    role: Literal["coder", "model"]


class MaybeCopiedGold(BothWays, InFile):
    """A column taken for a model never differs from gold, unlike the `others` beside it.

    Or it says where gold and another model differ, and is a `verdict_on` that one. Or it is
    `constant`.
    """

    code, title = "maybe-copied-gold", "A column that may be no model"
    severity = "warning"

    model: Name
    others: Sequence[Name]
    verdict_on: Name = ""
    constant: bool = False


class MaybeSummaryRow(BothWays):
    """A `count` of items have `labels` of a kind that no other has."""

    code, title = "maybe-summary-row", "A row that may be no item"
    severity = "warning"

    items: Sequence[ItemId]
    count: int
    labels: Sequence[Label]


class MaybeCounts(InFile):
    """The coders' columns add up to the same `total` in every row."""

    code, title = "maybe-counts", "Ratings that may be counts"
    severity = "warning"

    columns: Sequence[ColumnName]
    total: float


class MaybeTransposed(BothWays):
    """A `count` of coders and a `total` of items look as if each were the other."""

    code, title = "maybe-transposed", "A table that may be turned round"
    severity = "warning"

    count: int
    total: int


class AboutOneRater(BothWays):
    """A doubt about either a `coder` or a `model`."""

    coder: Coder = ""
    model: Name = ""


class MaybeSlipped(AboutOneRater):
    """A rater's labels for the items from `first` to `last` seem to stand a `step` too low."""

    code, title = "maybe-slipped", "Labels that may have slipped a row"
    severity = "warning"

    first: ItemId
    last: ItemId
    step: int


class MaybeSameItem(BothWays):
    """A `count` of ids are spelt nearly as others are, like these two `items`."""

    code, title = "maybe-same-item", "Two ids for one item"
    severity = "warning"

    items: Sequence[ItemId]
    count: int


class MaybeOddStretch(BothWays):
    """For a `count` of items on end, a coder is always `agreeing` with another, or by chance.

    Or all coders are `unanimous` there.
    """

    code, title = "maybe-odd-stretch", "A run of items unlike the rest"
    severity = "warning"

    coder: Coder
    agreeing: bool
    count: int
    first: ItemId
    last: ItemId
    everyone: Sequence[Coder]
    unanimous: bool = False


class MaybeTrainedOn(BothWays, InFile):
    """An unused `column` marks off a `count` of items: as "train", or as free of `errors`."""

    code, title = "maybe-trained-on", "Items that a model may have been trained on"
    severity = "warning"

    model: Name
    column: ColumnName
    count: int
    errors: int = 0


class MaybeOtherItems(BothWays):
    """Coders with a table each agree by chance alone."""

    code, title = "maybe-other-items", "Tables that may be wrongly matched"
    severity = "warning"

    everyone: Sequence[Coder]


class IdenticalCoders(Notice):
    """The coders never differ, on many items."""

    code, title = "identical-coders", "Coders who never differ"
    severity = "warning"

    everyone: Sequence[Coder]


class NeverAgreeing(Notice):
    """The coders never agree, though chance alone would often make them."""

    code, title = "never-agreeing", "Coders who never agree"
    severity = "warning"

    everyone: Sequence[Coder]


class MaybeStacked(InFile):
    """Each of a `count` of values of a `column` has several rows, which `by` may tell apart."""

    code, title = "maybe-stacked", "Items that may stand in several rows"
    severity = "warning"

    column: ColumnName
    by: ColumnName = ""
    count: int
    times: int


class MaybePastedTwice(AtRows):
    """A stretch of rows repeats others, its first the one in row `earlier`."""

    code, title = "maybe-pasted-twice", "Rows that may have been pasted twice"
    severity = "warning"

    earlier: int


class UnmatchedGold(Notice):
    """No item with gold has any other label."""

    code, title = "unmatched-gold", "Unmatched gold"
    severity = "warning"

    count: int
