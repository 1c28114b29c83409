"""Which column is what: first as the study file says, then by name, then by content."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from reportgen.model.ratings import Role
from reportgen.read.config.request import UNNAMED_VARIABLE
from reportgen.read.config.spec import Kind
from reportgen.read.content import names
from reportgen.read.content.spelling import keyword
from reportgen.read.content.table import RawTable
from reportgen.read.files.place import listed, quoted, suggestion
from reportgen.read.layout.draft import Draft, Expectations, Layout, NoLabelsError
from reportgen.read.layout.key_columns import set_indexes_aside, take_unnamed_keys
from reportgen.read.layout.label_columns import take_labels

_STATED_RATERS: dict[str, Role] = {"coders": "coder", "gold": "gold", "models": "model"}
_NAMED_RATERS: dict[Role, Sequence[str]] = {"gold": names.GOLD_NAMES, "model": names.MODEL_NAMES}


def assign_roles(
    table: RawTable, kind: Kind, stated: Mapping[str, list[str]], expected: Expectations
) -> Layout:
    draft = Draft(table, kind, expected)
    for role, columns in {**table.roles, **stated}.items():
        _take_stated(draft, role, [_position(draft, name, role) for name in columns])
    if draft.variables != [UNNAMED_VARIABLE]:
        # The longest first, so that `move_type` is not taken for a rater's `move`.
        for variable in sorted(draft.variables, key=len, reverse=True):
            _take_variable(draft, variable)
    if len(draft.variables) == 1:
        _take_chosen_coders(draft)
        _take_gold_and_models(draft)
    _take_named_roles(draft)
    indexes = set_indexes_aside(draft)
    if not draft.has(draft.role):
        take_labels(draft)
    take_unnamed_keys(draft, indexes)
    if not draft.answers:
        raise NoLabelsError(f"{table.place.at()}: {_why_no_labels(draft)}")
    layout = draft.finished()
    _refuse_twins(table, layout)
    return layout


def _position(draft: Draft, name: str, role: str) -> int:
    table = draft.table
    for wanted, among in ((name, table.names), (keyword(name), draft.keywords)):
        if wanted in among:
            return among.index(wanted)
    raise NoLabelsError(
        f'{table.place.at()}: there is no column {quoted(name)}, which "columns" gives as {role}. '
        f"{suggestion(name, table.names)}"
    )


def _take_stated(draft: Draft, role: str, columns: list[int]) -> None:
    place, variables = draft.table.place, draft.variables
    of_sole_variable = ["label", *_STATED_RATERS] if len(variables) == 1 else []
    if role in variables or role in of_sole_variable:
        variable = role if role in variables else variables[0]
        whose = draft.role if role == variable else _STATED_RATERS.get(role, draft.role)
        by_column = len(columns) > 1 or (role != variable and role in ("coders", "models"))
        for column in columns:
            draft.answer(column, variable, whose, draft.table.names[column] if by_column else None)
    elif role not in names.ROLE_NAMES:
        roles = [*names.ROLE_NAMES, *variables, *of_sole_variable]
        raise place.error(f'"columns" has no role {quoted(role)}. {suggestion(role, roles)}')
    elif len(columns) != 1:
        raise place.error(f'"columns" gives {len(columns)} columns as {role}. Name one.')
    else:
        draft.describe(role, columns[0])


def _take_variable(draft: Draft, variable: str) -> None:
    """Columns such as `move`, `gold_move` and `move (Ann)`."""
    if any((a.variable, a.role) == (variable, draft.role) for a in draft.answers):
        return
    raters = {
        column: rater
        for column in draft.free
        if (rater := _beside(variable, draft.table.names[column])) is not None
    }
    marked = {
        column: role
        for column, rater in raters.items()
        for role, own in _NAMED_RATERS.items()
        if keyword(rater) in own
    }
    for column, role in marked.items():
        draft.answer(
            column, variable, role, raters[column] if draft.kind == "annotations" else None
        )
    if draft.role in marked.values():
        return
    rest = {
        column: rater
        for column, rater in raters.items()
        if column not in marked and not names.LIKE_METADATA.search(keyword(rater))
    }
    # Beside a column for the variable itself, others are about it: `move_source`.
    plain = {column: rater for column, rater in rest.items() if not rater}
    for column, rater in (plain or rest).items():
        draft.answer(column, variable, draft.role, rater or None)


def _beside(variable: str, name: str) -> str | None:
    """What a column's name has before or after the variable's, or None if it lacks that."""
    word, gap = r"[\s_.-]*".join(map(re.escape, keyword(variable).split("_"))), r"[\s_.:()\-]"
    pattern = rf"{word}(?:{gap}+(.*?)\)?)?|(.*?){gap}+{word}\)?"
    found = re.fullmatch(pattern, name[:200], re.IGNORECASE)
    return (found[1] or found[2] or "") if found else None


def _take_chosen_coders(draft: Draft) -> None:
    """In a table with a column per coder, one that --coders names is a coder in any case."""
    wide = draft.named(names.ROLE_NAMES["coder"]) is None and "coder" not in draft.about
    chosen = {name.casefold() for name in draft.expected.coders}
    if draft.role == "coder" and wide and not draft.has("coder"):
        for column in list(draft.free):
            # One that is misspelt in letter case alone is then suggested by its right name.
            if (name := draft.table.names[column]).casefold() in chosen:
                draft.answer(column, draft.variables[0], "coder", name)


def _take_gold_and_models(draft: Draft) -> None:
    variable, words = draft.variables[0], draft.keywords
    gold = [i for name in names.GOLD_NAMES for i, word in enumerate(words) if word == name]
    # A gold source's own column counts even while it is empty.
    gold = [i for i in gold if i in draft.free or draft.role == "gold"]
    if gold and not draft.has("gold"):
        if draft.role != "model":
            _refuse_rival_gold(draft.table, gold)
        draft.answer(gold[0], variable, "gold")
    models = [
        i
        for i in draft.free
        if words[i] in names.MODEL_NAMES
        or (names.LIKE_A_MODEL.search(words[i]) and not names.LIKE_METADATA.search(words[i]))
    ]
    plain = [i for i in models if words[i] in names.MODEL_NAMES][:1]
    chosen = [] if draft.has("model") else plain or models
    for column in chosen:
        by_column = draft.kind == "annotations" or len(chosen) > 1
        draft.answer(column, variable, "model", draft.table.names[column] if by_column else None)
    for column in [*gold, *models]:
        draft.set_aside(column)


def _refuse_rival_gold(table: RawTable, columns: list[int]) -> None:
    first, *others = (table.columns[column].map(str.casefold) for column in columns)
    for position, other in zip(columns[1:], others, strict=True):
        if (differs := first.filled & other.filled & (first.cells != other.cells)).any():
            one, another = table.names[columns[0]], table.names[position]
            raise table.place.error(
                f"{quoted(one)} and {quoted(another)} differ, and either could be gold. Say which "
                f'in study.yml, as in "columns: {{gold: {listed([another])}}}".',
                int(table.numbers[differs.argmax()]),
            )


def _take_named_roles(draft: Draft) -> None:
    if draft.named(names.ROLE_NAMES["coder"]) is not None:
        # With a row per rating, "id" beside "item" numbers the ratings.
        draft.describe("id", draft.named(("item_id", "item")))
    for role, own in names.ROLE_NAMES.items():
        draft.describe(role, draft.named(own))
    if draft.expected.senses:
        draft.describe("subset", draft.named(names.SENSE_WORD_NAMES))
    if draft.role == "model" and (model := draft.named(["model"])) is not None:
        # Files for two prompts name the same model, so a lone name does not tell raters apart.
        if len(draft.table.columns[model].distinct) > 1:
            draft.describe("coder", model)
        draft.set_aside(model)


def _refuse_twins(table: RawTable, layout: Layout) -> None:
    uses = Counter(table.names)
    for answers in layout.answers:
        if uses[name := table.names[answers.column]] > 1:
            raise table.place.error(
                f"{uses[name]} columns are called {quoted(name)}. Give each its own name, in the "
                'file or under "header".'
            )
    for role, column in layout.about.items():
        name, cells = table.names[column], table.columns[column].cells
        twins = (c for other, c in zip(table.names, table.columns, strict=True) if other == name)
        if role != "note" and uses[name] > 1 and any((c.cells != cells).any() for c in twins):
            raise table.place.error(
                f"{uses[name]} columns are called {quoted(name)}, and they differ. Keep one table "
                "on a sheet, with one row for each item."
            )


def _why_no_labels(draft: Draft) -> str:
    table, variables = draft.table, draft.variables
    if not len(table):
        return "the table is empty, with no row of labels. Save or export it again."
    empty = [name for name, c in zip(table.names, table.columns, strict=True) if not c.distinct]
    if usual := [name for name in empty if keyword(name) in names.LABEL_NAMES]:
        return f"the column {quoted(usual[0])} is empty. Fill it in, or leave this file out."
    wanted = "labels" if len(variables) == 1 else f"any of {listed(variables)}"
    return (
        f"none of the columns ({listed(table.names)}) is seen to hold {wanted}"
        f"{f'; nothing stands under {listed(empty)}' if empty else ''}. If one does, name it in "
        f'study.yml, as in "columns: {{{variables[0]}: {listed(table.names[-1:])}}}".'
    )
