"""The evidence for each column's role: small rules, the strongest first.

A rule sees the claims of the rules before it, and makes its own for the columns that are left.
To recognise a new role, name it in `names.ROLE_NAMES`, or write a rule and list it here.
"""

from collections.abc import Callable, Iterable

from reportgen.read.layout.draft import Claim, Draft
from reportgen.read.layout.evidence import content, named, probabilities, stated

Rule = Callable[[Draft], Iterable[Claim]]

RULES: tuple[Rule, ...] = (
    stated.by_study_file,
    stated.by_format,
    named.variables,
    content.names_of_variables,
    stated.chosen_coders,
    named.gold,
    probabilities.per_label,
    named.models,
    named.roles,
    content.indexes,
    probabilities.of_the_reply,
    probabilities.in_place_of_a_label,
    content.margins,
)


def gathered(draft: Draft) -> Draft:
    for rule in RULES:
        draft = draft.plus(rule(draft))
    return draft
