"""Signs that a label means something else than it was taken to."""

from collections.abc import Sequence

from reportgen.model.notices.base import (
    Coder,
    ItemId,
    Label,
    Name,
    Notice,
)
from reportgen.model.notices.suspicions import AboutOneRater, BothWays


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


class MaybeMissingCode(BothWays):
    """Labels in a `count` of cells are unlike the others, which may run from `low` to `high`.

    An `idle` one falls on any kind of item.
    """

    code, title = "maybe-missing-code", "A code that may mean “missing”"
    severity = "warning"

    labels: Sequence[Label]
    count: int
    low: float | None = None
    high: float | None = None
    idle: bool = False


class MaybeTicks(BothWays):
    """Everyone, or one `coder`, gave one label and left a `count` of cells that may be `blank`.

    Some may have ticked in other `spellings`.
    """

    code, title = "maybe-ticks", "Blanks that may mean “no”"
    severity = "warning"

    label: Label
    count: int
    coder: Coder = ""
    blank: Label = ""
    spellings: Sequence[Label] = ()


class NoSharedLabel(BothWays):
    """Coders used no label that another used. Their `spellings` go with these `labels`."""

    code, title = "no-shared-label", "No shared label"
    severity = "warning"

    coders: Sequence[Coder]
    spellings: Sequence[Label] = ()
    labels: Sequence[Label] = ()


class MaybeSameLabel(BothWays):
    """No two coders agree on these `spellings`, which go with these `labels`."""

    code, title = "maybe-same-label", "Two names for one label"
    severity = "warning"

    spellings: Sequence[Label]
    labels: Sequence[Label]


class MaybeOtherCodes(AboutOneRater):
    """A rater agrees far better if their `spellings` mean these `labels`."""

    code, title = "maybe-other-codes", "Codes that may mean other labels"
    severity = "warning"

    spellings: Sequence[Label]
    labels: Sequence[Label]
    everyone: Sequence[Coder]


class MaybeFilledDown(BothWays):
    """A coder gave one label to a `count` of items on end, though the others did not."""

    code, title = "maybe-filled-down", "A long run of one label"
    severity = "warning"

    coder: Coder
    label: Label
    count: int
    first: ItemId
    last: ItemId


class NumbersWithoutOrder(Notice):
    """Many numbers were read as labels in no order."""

    code, title = "numbers-without-order", "Numbers without order"
    severity = "warning"

    count: int


class GoldOnlyLabel(Notice):
    """Gold has labels that no coder used or, if it stands only `beside_models`, none of those."""

    code, title = "gold-only-label", "A label that only gold has"
    severity = "warning"

    labels: Sequence[Label]
    beside_models: bool = False
