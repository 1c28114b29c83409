"""The few estimates that stand for a whole study."""

from __future__ import annotations

from reportgen.analysis.core.results import StudyResults
from reportgen.model.estimate import Estimate


def of_coders(results: StudyResults) -> Estimate | None:
    """Of a codebook, the weakest variable's."""
    found = results.main[0] if results.with_own_page else results.weakest
    found = found or next((one for one in results.main if one.agreement), None)
    return found.agreement.headline if found and found.agreement else None


def of_best_model(results: StudyResults) -> Estimate | None:
    """Of a codebook, on the first variable that a model answered."""
    split = next((one.split for one in results.main if one.split), None)
    if split is None:
        return None
    return split.comparison.ranking[0] if split.comparison else split.evaluations[0].headline
