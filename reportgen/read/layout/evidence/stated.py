"""The roles that the study file, the command or the file's format gives."""

from collections.abc import Iterator

from reportgen.model.ratings import Role
from reportgen.read.config.spec import HeadingsByRater
from reportgen.read.content import names
from reportgen.read.content.spelling import keyword
from reportgen.read.files.place import quoted, suggestion
from reportgen.read.layout.draft import (
    CONFIDENCE,
    IGNORED,
    ITEMS,
    PROBABILITIES,
    Claim,
    Draft,
    NoLabelsError,
    Strength,
)

_RATERS: dict[str, Role] = {"coders": "coder", "gold": "gold", "models": "model"}
_SINGLE = (*names.ROLE_NAMES, "variable", CONFIDENCE)


def by_study_file(draft: Draft) -> Iterator[Claim]:
    for role, columns in draft.spec.columns.items():
        yield from _claims(draft, role, columns, Strength.STATED)


def by_format(draft: Draft) -> Iterator[Claim]:
    taken = {claim.column for claim in draft.claims}
    for role, columns in draft.table.roles.items():
        if role not in draft.spec.columns:
            claims = _claims(draft, role, columns, Strength.FORMAT)
            yield from (claim for claim in claims if claim.column not in taken)


def chosen_coders(draft: Draft) -> Iterator[Claim]:
    """In a table with a column per coder, one that --coders names is a coder in any case."""
    wide = draft.named(names.ROLE_NAMES["coder"]) is None and "coder" not in draft.about
    chosen = {name.casefold() for name in draft.expected.coders}
    if draft.role == "coder" and wide and not draft.has("coder") and draft.has_one_label:
        for column in draft.free:
            # One that is misspelt in letter case alone is then suggested by its right name.
            if (name := draft.table.names[column]).casefold() in chosen:
                yield draft.label(column, Strength.STATED, "stated", rater=name)


def _claims(draft: Draft, role: str, headings: list[str], strength: Strength) -> Iterator[Claim]:
    reason, place = strength.name.lower(), draft.table.place
    columns = [_position(draft, name, role) for name in headings]
    one_label = len(draft.variables) == 1 or "variable" in draft.spec.columns
    of_sole_variable = ["label", *_RATERS] if one_label else []
    if role in draft.variables or role in of_sole_variable:
        variable = role if role in draft.variables else draft.variables[0]
        whose = draft.role if role == variable else _RATERS.get(role, draft.role)
        by_column = len(columns) > 1 or (role != variable and role in ("coders", "models"))
        named = isinstance(headings, HeadingsByRater)
        raters = getattr(headings, "raters", [draft.table.names[i] for i in columns])
        for column, rater in zip(columns, raters, strict=True):
            yield draft.label(
                column,
                strength,
                reason,
                variable=variable,
                role="gold" if named and rater == "gold" else whose,
                rater=rater if named or by_column else None,
            )
    elif role not in (*_SINGLE, ITEMS, PROBABILITIES, IGNORED):
        roles = [*_SINGLE, ITEMS, PROBABILITIES, IGNORED, *draft.variables, *of_sole_variable]
        raise place.error(f'"columns" has no role {quoted(role)}. {suggestion(role, roles)}')
    elif role != IGNORED and (
        not columns or (len(columns) > 1 and role not in ("id", ITEMS, PROBABILITIES))
    ):
        raise place.error(f'"columns" gives {len(columns)} columns as {role}. Name one.')
    else:
        yield from (Claim(column, role, strength, reason) for column in columns)


def _position(draft: Draft, name: str, role: str) -> int:
    table = draft.table
    for wanted, among in ((name, table.names), (keyword(name), draft.keywords)):
        if wanted in among:
            return among.index(wanted)
    raise NoLabelsError(
        f'{table.place.at()}: there is no column {quoted(name)}, which "columns" gives as {role}. '
        f"{suggestion(name, table.names)}"
    )
