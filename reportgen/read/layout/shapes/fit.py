"""A way to read a table, with how likely it is."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.read.content import names
from reportgen.read.content.spelling import tidy
from reportgen.read.layout.draft import Draft
from reportgen.read.layout.shapes.keys import SAMPLE_ROWS

CLEAR_LEAD = 0.15
"""By how much the likeness of one reading must lead another's to be more than luck."""


@dataclass(frozen=True, eq=False)
class Fit:
    """A draft in which the labels are found. `likeness` ranks it among others: see `keys`."""

    draft: Draft
    likeness: float = 0


def stands_alone(fit: Fit, rivals: Sequence[Fit]) -> bool:
    """Whether its raters clearly have something in common, and those of no rival have."""
    rows = min(len(fit.draft.table), SAMPLE_ROWS)
    luck = 2 / rows**0.5
    unrelated = all(rival.likeness < max(0.05, luck) for rival in rivals)
    return rows >= 30 and unrelated and fit.likeness > max(CLEAR_LEAD, luck)


def without_outclassed(fits: Sequence[Fit]) -> list[Fit]:
    """Less those whose raters agree by chance alone, if the raters of another clearly agree."""
    return [fit for fit in fits if not any(stands_alone(other, [fit]) for other in fits)]


def variable_name(heading: str) -> str:
    """What a study file calls the variable under this heading, which must not be a role."""
    name = tidy(heading).lower()
    taken = (*names.ROLE_NAMES, "variable", "items", "coders", "gold", "models")
    return f"{name} label" if name in taken else name
