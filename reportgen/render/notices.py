"""Which notices a reader sees first."""

from __future__ import annotations

from reportgen.analysis.results import Results
from reportgen.model.notices.base import Notice

MOST_IN_SUMMARY = 4


def limits(results: Results) -> list[Notice]:
    """The few that bear on the claim: warnings first, one of each kind, the latest of that kind."""
    latest = {notice.code: notice for notice in results.notices}
    limiting = (notice for notice in latest.values() if notice.limits is not None)
    return sorted(limiting, key=lambda notice: notice.limits or 0)[:MOST_IN_SUMMARY]
