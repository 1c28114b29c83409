"""The lines of other libraries that give a worked page's numbers from the report's `ratings.csv`.

An estimate gets a line only where that library follows the same convention on these very data.
"""

from __future__ import annotations

from reportgen.analysis.core.results import StudyResults
from reportgen.model.estimate import Estimate
from reportgen.render.peers import coders, models
from reportgen.render.peers.script import Script
from reportgen.render.peers.sheet import RatingsSheet
from reportgen.render.working import WorkedPage


def script_for(results: StudyResults, page: WorkedPage) -> Script | None:
    shown = next((one for one in results.variables if one.name == page.variable), None)
    if shown is None or not (sheet := RatingsSheet(results, shown)).reads_back:
        return None
    if not shown.layer.pools_labels:
        return _of_first_word(sheet, page)
    if not (wanted := [estimate for estimate in page.main if _is_plain(estimate)]):
        return None
    wholes = {e: e.scope.but(label=None, coders=None, sole_pair=False) for e in wanted}
    scope = wholes[wanted[0]]
    recipe = models.contrast if scope.versus else models.scores if scope.model else coders.agreement
    found = recipe(sheet, scope)
    return found.script([e for e in wanted if wholes[e] == scope]) if found else None


def _of_first_word(sheet: RatingsSheet, page: WorkedPage) -> Script | None:
    """No library pools α over words, but one can confirm a single word's."""
    folded = (estimate for group in page.folded.values() for estimate in group)
    first = next((e for e in folded if e.scope.subset and e.value is not None), None)
    found = first and coders.within_word(sheet, first.scope)
    return found.script([first]) if first and found else None


def _is_plain(estimate: Estimate) -> bool:
    scope = estimate.scope
    narrowed = scope.subset or scope.run or scope.variant or (scope.coders and not scope.sole_pair)
    return estimate.value is not None and not narrowed
