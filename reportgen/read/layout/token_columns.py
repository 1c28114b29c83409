"""The names of the columns of a file with a token to a line, and what each of them holds."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from reportgen.model.ratings import Role
from reportgen.read.config.spec import SourceSpec
from reportgen.read.content import names
from reportgen.read.content.spelling import keyword
from reportgen.read.content.texts import SPAN_TAG, TREEBANK_TAGS, StatedRater, TokenBlock
from reportgen.read.files.place import Place, listed, quoted, suggestion

SOLE_VARIABLE = "tag"
_TOKEN_NAMES = ("text", "token", "word", "form", "tokens", "words")
_UNTAGGED = (
    *names.ROLE_NAMES["id"],
    *names.ROLE_NAMES["note"],
    *("sentence", "sentence_id", "sent_id", "token_id", "index"),
)
_TAG_NAMES = ("tag", "tags", *names.LABEL_NAMES)
_LAYER = re.compile(r"(layer|column|ner|ne|chunk|bio|iob|entity|span)s?(_?\d+|_tags?)?")
_SENTENCES_THAT_REPEAT_EVERY_TAG = 20
_STATED_ROLES: dict[str, Role | None] = {"coders": "coder", "gold": "gold", "models": "model"}


def take_header(
    found: Sequence[TokenBlock], spec: SourceSpec, variables: Collection[str]
) -> list[str]:
    """Takes the header's line out of the first block, if the file has one."""
    if _has_header(found, spec, variables):
        found[0].numbers.pop(0)
        own = found[0].rows.pop(0)
        return spec.header or own[: _width(own)]
    widths = Counter(_width(row) for block in found for row in block.rows)
    return spec.header or [f"column {n}" for n in range(1, widths.most_common(1)[0][0] + 1)]


def _width(row: Sequence[str]) -> int:
    return max((n for n, cell in enumerate(row, 1) if cell), default=1)


def _has_header(found: Sequence[TokenBlock], spec: SourceSpec, variables: Collection[str]) -> bool:
    cells = [cell.removeprefix("#") or cell for cell in found[0].rows[0]]
    first = [keyword(cell) for cell in cells]
    stated = {keyword(name) for own in spec.columns.values() for name in own}
    known = {*_TOKEN_NAMES, *stated, *map(keyword, [*variables, *(spec.header or ())])}
    plain = cells[0].islower() or all(cell.istitle() and len(cell) > 1 for cell in cells)
    plain |= first[0] == "token" or len(found) >= _SENTENCES_THAT_REPEAT_EVERY_TAG
    if not (known & set(first) and (plain or stated or any(map(_is_tag_name, first[1:])))):
        return False
    # "Text NOUN" opens a sentence, and "text pos" a table: a header's names do not come again.
    uses = Counter(cell for block in found[:200] for row in block.rows for cell in enumerate(row))
    return all(
        uses[column, cell] <= 1 and not SPAN_TAG.fullmatch(cell)
        for column, cell in enumerate(cells)
        if cell not in ("B", "") and keyword(cell) not in _TOKEN_NAMES
    )


def _is_tag_name(word: str) -> bool:
    usual = (*names.KNOWN_NAMES, *_TOKEN_NAMES, *_TAG_NAMES, *TREEBANK_TAGS, "pos")
    return word in usual or bool(names.LIKE_A_CODER.search(word) or _LAYER.fullmatch(word))


def _column(name: str, header: Sequence[str], place: Place) -> int:
    words = [keyword(one) for one in header]
    if keyword(name) not in words:
        raise place.error(f"there is no column {quoted(name)}. {suggestion(name, header)}")
    return words.index(keyword(name))


def token_column(
    header: Sequence[str], found: Sequence[TokenBlock], spec: SourceSpec, place: Place
) -> int:
    """The one that is named so, else the first that does more than number the lines."""
    if stated := spec.columns.get("text"):
        return _column(stated[0], header, place)
    named = (n for n, name in enumerate(header) if keyword(name) in _TOKEN_NAMES)
    worded = (n for n in range(len(header) - 1) if not _holds_numbers(found, n))
    return next(named, next(worded, 0))


def _holds_numbers(found: Sequence[TokenBlock], column: int) -> bool:
    return all(row[column].isdecimal() for block in found for row in block.rows)


def tag_columns(header: Sequence[str], found: Sequence[TokenBlock], token: int) -> list[int]:
    return [
        n
        for n, name in enumerate(header)
        if n != token and keyword(name) not in _UNTAGGED
        if n > token or not (names.UNNAMED.fullmatch(keyword(name)) and _holds_numbers(found, n))
    ]


def without_metadata(
    header: Sequence[str], values: Mapping[int, set[str]], variables: Collection[str]
) -> list[int]:
    """A confidence or the like goes by its name, and by holding none of the others' tags."""
    suspects = {
        column
        for column in values
        if names.LIKE_METADATA.search(keyword(name := header[column]))
        and keyword(name) not in (*names.GOLD_NAMES, *map(keyword, variables))
    }
    tags = {tag for column in values.keys() - suspects for tag in values[column] if tag}
    return [n for n, own in values.items() if n not in suspects or own & tags or not tags]


def roles_of(
    header: Sequence[str],
    usable: Sequence[int],
    spec: SourceSpec,
    variables: Collection[str],
    place: Place,
) -> dict[int, tuple[StatedRater, str]]:
    """Each column's rater and variable. Several BIO columns of one rater are layers."""
    sole = next(iter(variables)) if len(variables) == 1 else SOLE_VARIABLE
    roles = {}
    for role, columns in spec.columns.items():
        if role not in (known := ["text", "label", *_STATED_ROLES, *variables]):
            raise place.error(f'"columns" has no role {quoted(role)}. Use {listed(known)}.')
        for name in columns if role != "text" else ():
            who = StatedRater(name, _STATED_ROLES[role]) if role in _STATED_ROLES else StatedRater()
            roles[_column(name, header, place)] = who, role if role in variables else sole
    if roles:
        return roles
    for column in usable:
        name, word = header[column], keyword(header[column])
        if (who := StatedRater.called(name)).role:
            roles[column] = who, sole
        elif word in _TAG_NAMES or (len(usable) == 1 and _LAYER.fullmatch(word)):
            roles[column] = StatedRater(), sole
        elif word in (*TREEBANK_TAGS, "pos") or name in variables or _LAYER.fullmatch(word):
            roles[column] = StatedRater(), name
        else:
            roles[column] = StatedRater(name), sole
    # Beside columns that are named for raters, the others describe the tokens.
    return {column: role for column, role in roles.items() if role[0].name} or roles
