"""Which notices a reader sees first."""

from __future__ import annotations

from reportgen.analysis.core.results import StudyResults
from reportgen.model.notices.base import Notice

MOST_IN_SUMMARY = 4


def limits(results: StudyResults) -> list[Notice]:
    """The few that bear on the claim: warnings first, one of each kind, the latest of that kind."""
    latest = {notice.code: notice for notice in results.notices}
    limiting = (notice for notice in latest.values() if notice.limits is not None)
    return sorted(limiting, key=lambda notice: notice.limits or 0)[:MOST_IN_SUMMARY]
