"""The roles that columns have by what they hold, whatever they are called."""

import re
from collections.abc import Iterator

from reportgen.read.config.request import UNNAMED_VARIABLE
from reportgen.read.content import names
from reportgen.read.content.column import TextColumn
from reportgen.read.content.spelling import keyword
from reportgen.read.layout.draft import IGNORED, INDEX, ITEMS, Claim, Draft, Strength
from reportgen.read.layout.profiles import families

CONTENT = Strength.CONTENT
_MOST_VARIABLES = 200


def names_of_variables(draft: Draft) -> Iterator[Claim]:
    """With a row per answer, a column says which of the study's variables each row is about."""
    if draft.answers or "variable" in draft.about or draft.variables == [UNNAMED_VARIABLE]:
        return
    wanted, columns = set(map(keyword, draft.variables)), draft.table.columns
    few = (i for i in draft.free if 1 < len(columns[i].values) <= _MOST_VARIABLES)
    naming = [i for i in few if wanted <= set(map(keyword, columns[i].values))]
    yield from (Claim(i, "variable", CONTENT, "names-variables") for i in naming[:1])


def indexes(draft: Draft) -> Iterator[Claim]:
    """The columns that name or number the rows. They hold no labels, and one may be the id."""
    for column in draft.free:
        if names.LIKE_AN_ID.search(names.in_words(draft.table.names[column])):
            yield Claim(column, INDEX, Strength.NAME, "not-the-id")
        elif column == 0 and _names_rows(draft):
            yield Claim(column, INDEX, CONTENT, "not-the-id")


def margins(draft: Draft) -> Iterator[Claim]:
    """In a table with a header, a column without a heading holds jottings in the margin."""
    for column in draft.free if draft.table.has_header else ():
        if names.UNNAMED.fullmatch(draft.keywords[column]):
            yield Claim(column, IGNORED, CONTENT, "no-heading")


def _names_rows(draft: Draft) -> bool:
    """Whether the first column, whatever it is called, gives each row a name of its own."""
    word, (first, *others) = draft.keywords[0], draft.table.columns
    if not others or word in names.LABEL_NAMES or names.LIKE_A_CODER.search(word):
        return False
    if names.UNNAMED.fullmatch(word) and draft.table.has_header:
        return True
    if "id" in draft.about or len(first.values) < len(first) or len(first) < 3:
        return False
    if counts_up(first):
        # Ranks can count up too, but then the other coders' are the same numbers.
        alike = (other for other in others if len(other.values) == len(first))
        return not any(set(other.values) == set(first.values) for other in alike)
    profile, *beside = map(draft.profile, draft.free[:6])
    apart = len(next(f for f in families([profile, *beside]) if profile in f)) == 1
    return apart and not profile.is_prose and not profile.declared_share


def counts_up(column: TextColumn) -> bool:
    cells = column.values[column.codes[:1000]].tolist()
    start = int(cells[0]) if cells[0].isdecimal() and len(cells[0]) < 19 else 0
    return (start < 2 or len(cells) > 9) and cells == [str(start + i) for i in range(len(cells))]


def with_id_and_text(draft: Draft) -> Draft:
    """Once the labels are known: the id and the text, where no name has given them."""
    if draft.columns(ITEMS):
        return draft
    table, candidates = draft.table, draft.columns(INDEX)
    if "text" not in draft.about:
        has_id = "id" in draft.about or any(_can_be_id(draft, i) for i in candidates)
        text = next((i for i in draft.free if _holds_texts(draft, i, has_id)), None)
        draft = draft if text is None else draft.plus([Claim(text, "text", CONTENT, "texts")])
    if not table.has_header and 0 in draft.free:
        candidates.append(0)
    # The most specific first: sentence_id rather than article_id.
    candidates.sort(key=lambda i: (not _ends_in_id(draft, i), -len(table.columns[i].values)))
    about = draft.about
    candidates = [] if "id" in about else [i for i in candidates if _can_be_id(draft, i)]
    # Where whole documents are labelled, the document is the item.
    if "group" in about and not about.keys() & {"id", "text"}:
        whole = "coder" in about or _is_unique(table.columns[about["group"]])
        candidates += [about["group"]] if whole else []
    return draft.plus(Claim(i, "id", CONTENT, "names-items") for i in candidates[:1])


def _holds_texts(draft: Draft, position: int, has_id: bool) -> bool:
    column, profile = draft.table.columns[position], draft.profile(position)
    other_kind = profile.is_numeric or profile.is_dates or profile.named_as_metadata
    if profile.filled_share <= 0.5 or other_kind:
        return False
    if has_id:
        # Prose after the labels, or beside a model's, is a rater's own and differs between files.
        before_labels = all(position < answers.column for answers in draft.answers)
        return profile.is_prose and before_labels and draft.role != "model"
    varied = 2 * len(column.values) > column.filled.sum() + 1
    return profile.is_prose or not draft.table.has_header or bool(varied)


def _ends_in_id(draft: Draft, column: int) -> bool:
    return bool(re.search(r"(^|_)u?u?id$", names.in_words(draft.table.names[column])))


def _is_unique(column: TextColumn) -> bool:
    return bool(len(column.distinct) == column.filled.sum())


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
    unnamed = names.UNNAMED.fullmatch(draft.keywords[position])
    if unnamed and column[0] == "0" and counts_up(column):
        return False
    return _is_unique(column) or bool(about.keys() & {"split", "subset", "round", "run"})
