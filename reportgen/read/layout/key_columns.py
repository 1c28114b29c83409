"""Finding the id and the text where no column has one of their usual names."""

import re

from reportgen.read.content import names
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import combined
from reportgen.read.content.spelling import keyword
from reportgen.read.layout.coder_columns import families
from reportgen.read.layout.draft import Draft


def set_indexes_aside(draft: Draft) -> list[int]:
    """The columns that name or number the rows. They hold no labels, and one may be the id."""
    indexes = [
        column
        for column in draft.free
        if names.LIKE_AN_ID.search(_words(draft, column)) or (column == 0 and _names_rows(draft))
    ]
    if "coder" in draft.about and not indexes and not draft.about.keys() & {"id", "text"}:
        indexes = [column for column in draft.free if _is_once_per_coder(draft, column)][:1]
    for column in indexes:
        draft.set_aside(column)
    return indexes


def _is_once_per_coder(draft: Draft, position: int) -> bool:
    """Whether, with a row per rating, a column names what was rated."""
    column = draft.table.columns[position]
    if len(draft.free) < 2 or draft.keywords[position] in names.LABEL_NAMES or _is_unique(column):
        return False
    beside = [draft.table.columns[i].codes for role, i in draft.about.items() if role != "note"]
    once = combined(column.codes, *beside).max() == len(column) - 1
    return bool(once) and not draft.profile(position).is_prose


def _words(draft: Draft, column: int) -> str:
    """The column's keyword, with `sentenceID` in two words."""
    return keyword(re.sub(r"(?<=[a-z])(?=I[Dd]$)", "_", draft.table.names[column]))


def _names_rows(draft: Draft) -> bool:
    """Whether the first column, whatever it is called, gives each row a name of its own."""
    word, (first, *others) = draft.keywords[0], draft.table.columns
    if not others or word in names.LABEL_NAMES or names.LIKE_A_CODER.search(word):
        return False
    if names.UNNAMED.fullmatch(word) and draft.table.has_header:
        return True
    if "id" in draft.about or len(first.values) < len(first) or len(first) < 3:
        return False
    if _counts_up(first):
        # Ranks can count up too, but then the other coders' are the same numbers.
        alike = (other for other in others if len(other.values) == len(first))
        return not any(set(other.values) == set(first.values) for other in alike)
    own, *beside = map(draft.profile, list(draft.free)[:6])
    return len(families([own, *beside])[0]) == 1 and not own.is_prose and not own.declared_share


def _counts_up(column: TextColumn) -> bool:
    cells = column.values[column.codes[:1000]].tolist()
    return any(cells == [str(start + i) for i in range(len(cells))] for start in (0, 1))


def take_unnamed_keys(draft: Draft, indexes: list[int]) -> None:
    table, about = draft.table, draft.about
    if "text" not in about:
        has_id = "id" in about or any(_can_be_id(draft, i) for i in indexes)
        texts = (i for i in draft.free if _holds_texts(draft, i, has_id))
        draft.describe("text", next(texts, None))
    candidates = list(indexes)
    if not table.has_header and 0 in draft.free:
        candidates.append(0)
    # The most specific first: sentence_id rather than article_id.
    candidates.sort(key=lambda i: (not _ends_in_id(draft, i), -len(table.columns[i].values)))
    draft.describe("id", next((i for i in candidates if _can_be_id(draft, i)), None))
    # Where whole documents are labelled, the document is the item.
    by_document = "group" in about and not about.keys() & {"id", "text"}
    if by_document and ("coder" in about or _is_unique(table.columns[about["group"]])):
        about["id"] = about.pop("group")


def _holds_texts(draft: Draft, position: int, has_id: bool) -> bool:
    column = draft.table.columns[position]
    filled = column.filled.sum()
    profile = draft.profile(position)
    if 2 * filled <= len(column) or profile.is_numeric or profile.named_as_metadata:
        return False
    if has_id:
        # Prose after the labels, or beside a model's, is a rater's own and differs between files.
        before_labels = all(position < answers.column for answers in draft.answers)
        return profile.is_prose and before_labels and draft.role != "model"
    return profile.is_prose or not draft.table.has_header or 2 * len(column.values) > filled + 1


def _ends_in_id(draft: Draft, column: int) -> bool:
    return bool(re.search(r"(^|_)u?u?id$", _words(draft, column)))


def _is_unique(column: TextColumn) -> bool:
    return len(column.distinct) == column.filled.sum()


def _can_be_id(draft: Draft, position: int) -> bool:
    about, column = draft.about, draft.table.columns[position]
    if "text" in about and not _ends_in_id(draft, position):
        return False
    if not draft.table.has_header:
        return True
    if "coder" in about:
        # With a row per rating, a column that never repeats numbers the ratings.
        return not _is_unique(column) or len(draft.table.columns[about["coder"]].distinct) == 1
    # pandas numbers the rows of every file from 0, whatever their order.
    if (
        names.UNNAMED.fullmatch(draft.keywords[position])
        and column[0] == "0"
        and _counts_up(column)
    ):
        return False
    return _is_unique(column) or bool(about.keys() & {"split", "subset", "round", "run"})
