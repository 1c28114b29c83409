"""A way to read a table, with how likely it is."""

from dataclasses import dataclass

from reportgen.read.content import names
from reportgen.read.content.spelling import tidy
from reportgen.read.layout.draft import Draft


@dataclass(frozen=True, eq=False)
class Fit:
    """A draft in which the labels are found. `likeness` ranks it among others: see `keys`."""

    draft: Draft
    likeness: float = 0


def variable_name(heading: str) -> str:
    """What a study file calls the variable under this heading, which must not be a role."""
    name = tidy(heading).lower()
    taken = (*names.ROLE_NAMES, "variable", "items", "coders", "gold", "models")
    return f"{name} label" if name in taken else name
