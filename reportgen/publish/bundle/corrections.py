"""Where a bundle's numbers came from a method that has since been corrected.

They are checked by the method of their own time. These remarks say what today's gives instead.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from reportgen.analysis.core.results import StudyResults
from reportgen.analysis.driver import analyse
from reportgen.model.estimate import Estimate
from reportgen.model.settings import REVISION
from reportgen.read.content.spelling import number
from reportgen.read.labels.spacing import even_steps
from reportgen.render.cells import plain

MOST_EXAMPLES = 3


def corrections(then: StudyResults, stated: set[str]) -> Iterator[str]:
    """`then` holds the results by the bundle's revision, and `stated` the ids that it has."""
    study = then.study
    if study.settings.intervals.revision >= REVISION:
        return
    intervals = replace(study.settings.intervals, revision=REVISION)
    revised = replace(study, settings=replace(study.settings, intervals=intervals))
    today = {estimate.id: estimate for estimate in analyse(revised).estimates}
    pairs = [(old, today[old.id]) for old in then.estimates if old.id in stated and old.id in today]
    yield from _listed(
        "an ICC whose denominator is negative is now undefined",
        [(old, new) for old, new in pairs if old.value is not None and new.value is None],
    )
    moved = [(old, new) for old, new in pairs if new.value is not None and _moved(old, new)]
    yield from _listed(
        "intervals with three or more coders could be too narrow where one label dominates",
        sorted(moved, key=lambda pair: -_moved(*pair)),
    )
    for layer in then.variables:
        scheme, values = layer.variable.scheme, list(map(number, layer.variable.scheme.labels))
        if scheme.level == "ordinal" and not scheme.declared and None not in values:
            if len(even_steps([value or 0 for value in values])) > len(scheme):
                yield (
                    f"Corrected since: the unused steps of “{layer.name}”, such as half points, "
                    "were closed up. They now keep their gaps, which changes weighted measures."
                )
        elif (
            layer.splits
            and layer.gold.strategy == "majority"
            and scheme.numeric
            and layer.gold.coders.narrowed().scheme.continuous
            and layer.gold.disputed.any()
        ):
            yield (
                f"Corrected since: gold for the measurements of “{layer.name}” came from an exact "
                "vote. By default it is now their mean, which changes the models' scores."
            )


def _moved(old: Estimate, new: Estimate) -> float:
    """How far a bound has moved, if enough to show in print."""
    before, after = old.interval, new.interval
    if not (before and after):
        return math.inf if before or after else 0.0
    most = max(abs(before.low - after.low), abs(before.high - after.high))
    return most if most >= 0.0005 else 0.0


def _listed(what: str, changed: list[tuple[Estimate, Estimate]]) -> Iterator[str]:
    if changed:
        shown = (
            f"{old.id}, {plain(old)}, is now {plain(new)}" for old, new in changed[:MOST_EXAMPLES]
        )
        more = f"; and {len(changed) - MOST_EXAMPLES:,} more" * (len(changed) > MOST_EXAMPLES)
        yield f"Corrected since: {what}. {'; '.join(shown)}{more}."
