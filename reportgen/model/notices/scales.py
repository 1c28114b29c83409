"""What limits the results on an ordered scale."""

from collections.abc import Sequence

from reportgen.model.notices.base import Label, Name, Notice


class UnevenSteps(Notice):
    """Numbers with uneven gaps were spaced evenly, as an ordinal scale's labels are."""

    code, title = "uneven-steps", "Uneven steps taken as even"
    severity = "warning"

    variable: Name
    labels: Sequence[Label]


class FewCompleteItems(Notice):
    """The measures that need every coder rest on `count` of the `total` items."""

    code, title = "few-complete-items", "Few items that every coder rated"
    severity = "warning"
    limits = 8

    count: int
    total: int
