"""The works that a report's methods come from."""

from __future__ import annotations

from functools import cache

import yaml

from reportgen.analysis.core.results import StudyResults
from reportgen.model.bands import Scale
from reportgen.resources import TEMPLATES

Reference = dict[str, str]
_OF_INTERVALS = {"bayesian": "rubin1981", "wilson": "wilson1927", "analytic": "gwet2014"}


@cache
def library() -> dict[str, Reference]:
    """By key, with BibTeX's field names, `type`, and `cite` for the mention in running text."""
    return yaml.load((TEMPLATES / "references.yml").read_text(encoding="utf-8"), yaml.BaseLoader)


def scales_used(results: StudyResults) -> list[Scale]:
    return list(dict.fromkeys(scale for e in results.estimates for scale in e.kind.scales))


def interval_methods(results: StudyResults) -> list[str]:
    return list(dict.fromkeys(e.interval.method for e in results.estimates if e.interval))


def cited(results: StudyResults) -> dict[str, Reference]:
    keys = {estimate.kind.source for estimate in results.estimates}
    keys |= {scale.source for scale in scales_used(results)}
    keys |= {_OF_INTERVALS.get(method) for method in interval_methods(results)}
    return {key: library()[key] for key in sorted(filter(None, keys))}
