"""Which notices a reader sees, and which of them first."""

from __future__ import annotations

from reportgen.analysis.core.results import StudyResults
from reportgen.model.notices.base import Notice

MOST_IN_SUMMARY = 4


def for_readers(results: StudyResults) -> list[Notice]:
    return [notice for notice in results.notices if notice.audience != "author"]


def limits(results: StudyResults) -> list[Notice]:
    """The few that bear on the claim: warnings first, one of each kind, the latest of that kind."""
    latest = {notice.code: notice for notice in for_readers(results)}
    limiting = (notice for notice in latest.values() if notice.limits is not None)
    return sorted(limiting, key=lambda notice: notice.limits or 0)[:MOST_IN_SUMMARY]
