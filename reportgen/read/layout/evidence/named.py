"""The roles that columns have by their names."""

import re
from collections.abc import Iterator, Sequence

from reportgen.model.ratings import Role
from reportgen.read.config.request import UNNAMED_VARIABLE
from reportgen.read.content import names
from reportgen.read.content.spelling import keyword
from reportgen.read.layout.draft import IGNORED, Claim, Draft, Strength

NAME = Strength.NAME
_NAMED_RATERS: dict[Role, Sequence[str]] = {"gold": names.GOLD_NAMES, "model": names.MODEL_NAMES}


def variables(draft: Draft) -> Iterator[Claim]:
    """Columns such as `move`, `gold_move` and `move (Ann)`."""
    if draft.variables == [UNNAMED_VARIABLE] or "variable" in draft.about:
        return
    # The longest first, so that `move_type` is not taken for a rater's `move`.
    for variable in sorted(draft.variables, key=len, reverse=True):
        if not any((a.variable, a.role) == (variable, draft.role) for a in draft.answers):
            claims = list(_of_variable(draft, variable))
            draft = draft.plus(claims)
            yield from claims


def _of_variable(draft: Draft, variable: str) -> Iterator[Claim]:
    raters = {
        column: rater
        for column in draft.free
        if (rater := _beside(variable, draft.table.names[column])) is not None
    }
    marked = {
        column: role
        for column, rater in raters.items()
        for role, usual in _NAMED_RATERS.items()
        if keyword(rater) in usual
    }
    for column, role in marked.items():
        rater = raters[column] if draft.kind == "annotations" else None
        yield draft.label(column, NAME, "variable", variable=variable, role=role, rater=rater)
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
        yield draft.label(column, NAME, "variable", variable=variable, rater=rater or None)


def _beside(variable: str, name: str) -> str | None:
    """What a column's name has before or after the variable's, or None if it lacks that."""
    word, gap = r"[\s_.-]*".join(map(re.escape, keyword(variable).split("_"))), r"[\s_.:()?/\-]"
    pattern = rf"{word}(?:{gap}+(.*?)\)?)?|(.*?){gap}+{word}\)?"
    found = re.fullmatch(pattern, name[:200], re.IGNORECASE)
    return (found[1] or found[2] or "") if found else None


def gold(draft: Draft) -> Iterator[Claim]:
    """The first of the columns with such a name. Whether another differs is for the resolver."""
    words = draft.keywords
    columns = [i for name in names.GOLD_NAMES for i, word in enumerate(words) if word == name]
    # A gold source's own column counts even while it is empty.
    claimed = {claim.column for claim in draft.claims}
    columns = [i for i in columns if i in draft.free or (draft.role == "gold" and i not in claimed)]
    for nth, column in enumerate(columns if draft.has_one_label else ()):
        if nth or draft.has("gold"):
            yield Claim(column, IGNORED, NAME, "second-gold")
        else:
            yield draft.label(column, NAME, "name", role="gold")


def models(draft: Draft) -> Iterator[Claim]:
    words = draft.keywords
    columns = [
        i
        for i in (draft.free if draft.has_one_label else ())
        if words[i] in names.MODEL_NAMES
        or (names.LIKE_A_MODEL.search(words[i]) and not names.LIKE_METADATA.search(words[i]))
    ]
    plain = [i for i in columns if words[i] in names.MODEL_NAMES][:1]
    chosen = [] if draft.has("model") else plain or columns
    for column in columns:
        by_column = draft.kind == "annotations" or len(chosen) > 1
        rater = draft.table.names[column] if by_column else None
        if column in chosen:
            yield draft.label(column, NAME, "name", role="model", rater=rater)
        else:
            yield Claim(column, IGNORED, NAME, "second-model")


def roles(draft: Draft) -> Iterator[Claim]:
    """Names such as `id`, `text` and `annotator`."""
    words = {i: names.in_words(draft.table.names[i]) for i in draft.free}
    usual = dict(names.ROLE_NAMES)
    if any(word in usual["coder"] for word in words.values()):
        # With a row per rating, "id" beside "item" numbers the ratings.
        usual["id"] = ("item_id", "item", *usual["id"])
    if draft.expected.senses:
        usual["subset"] += names.SENSE_WORD_NAMES
    found = {
        role: next((i for name in wanted for i, word in words.items() if word == name), None)
        for role, wanted in usual.items()
        if role not in draft.about
    }
    if draft.role == "model" and (model := draft.named(["model"])) is not None:
        # Files for two prompts name the same model, so a lone name does not tell raters apart.
        if len(draft.table.columns[model].distinct) > 1 and found.get("coder", model) is None:
            found["coder"] = model
        else:
            yield Claim(model, IGNORED, NAME, "constant")
    if (note := found.get("note")) is not None and draft.profile(note).is_numeric:
        # In German and French, a note is a mark.
        del found["note"]
    yield from (Claim(i, role, NAME, "name") for role, i in found.items() if i is not None)
