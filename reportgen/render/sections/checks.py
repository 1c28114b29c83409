"""Which notices a reader sees, and which of them first."""

from __future__ import annotations

from reportgen.analysis.core.results import StudyResults
from reportgen.model.notices.base import Notice
from reportgen.read.content.keys import grouped

MOST_IN_SUMMARY = 4


def for_readers(results: StudyResults) -> list[Notice]:
    """With those of one kind together."""
    by_code = grouped((one.code, one) for one in results.notices if one.audience != "author")
    return [notice for alike in by_code.values() for notice in alike]


def limits(results: StudyResults) -> list[Notice]:
    """The few that bear most on the claim, one of each kind.

    The claim is about the last round, the last split and the best model, so a notice about any
    other comes after all the rest. Otherwise warnings come first, and of those the widest.
    """
    leading = [
        one.scope.narrowing.items()
        for layer in results.main
        for one in (layer.agreement, layer.split and layer.split.best)
        if one
    ]

    def place(notice: Notice) -> tuple[bool, int, float]:
        about = {(key, name) for key, name in notice.where.items() if key != "variable"}
        return not any(about <= one for one in leading), notice.limits or 0, -notice.affected

    chosen: dict[str, Notice] = {}
    for notice in sorted((n for n in for_readers(results) if n.limits is not None), key=place):
        chosen.setdefault(notice.code, notice)
    return list(chosen.values())[:MOST_IN_SUMMARY]


def other_variables(results: StudyResults, notice: Notice) -> int:
    """How many further variables have a notice of this kind."""
    alike = {one.where.get("variable") for one in results.notices if one.code == notice.code}
    return len(alike - {None, notice.where.get("variable")})
