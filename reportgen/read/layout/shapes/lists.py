"""The shape in which one cell lists all of an item's ratings, with no record of who gave them."""

from dataclasses import replace
from itertools import zip_longest

from reportgen.read.config.spec import SourceSpec
from reportgen.read.content import names
from reportgen.read.content.column import TextColumn
from reportgen.read.content.spelling import keyword
from reportgen.read.content.table import RawTable
from reportgen.read.files.place import quoted
from reportgen.read.labels.vocabulary import Vocabulary, listed_in
from reportgen.read.layout.profiles import Profile, families
from reportgen.read.layout.shapes.fit import CLEAR_LEAD
from reportgen.read.layout.shapes.keys import likeness_across

_MOST_RATINGS = 100
_TELLING_ROWS = 30


def with_lists_spread(table: RawTable, spec: SourceSpec, vocabulary: Vocabulary) -> RawTable:
    """With a column for each place in the lists, if those are ratings and nothing else could be.

    A set names no label twice, and the places of a row of indicators do not go together.
    """
    # A study file may name the columns that are made here.
    made = {"coders"} if set(table.names).isdisjoint(spec.columns.get("coders", ())) else set()
    stated = spec.columns.keys() - {*names.ROLE_NAMES, "gold", "ignored", *made}
    is_open = not (table.roles or stated)
    if not is_open or vocabulary.level == "set" or len(table) < _TELLING_ROWS * (not spec.unnamed):
        return table
    lists = [i for i, column in enumerate(table.columns) if _holds_lists(column)]
    unstated = [i for i in lists if table.names[i] not in spec.named_columns]
    if len(unstated) != 1 or _has_other_raters(table, lists, vocabulary):
        return table
    (at,) = unstated
    heading, cells = table.names[at], table.columns[at]
    listed = [listed_in(cell) or [] for cell in cells.values]
    if not 1 < max(map(len, listed)) <= _MOST_RATINGS:
        return table
    places = [TextColumn.of(one).take(cells.codes) for one in zip_longest(*listed, fillvalue="")]
    if not spec.unnamed and likeness_across(places) <= CLEAR_LEAD:
        return table
    if (broken := cells.filled & ~cells.test(_is_list)).any():
        raise table.place.error(
            f"the column {quoted(heading)} lists each item's ratings, but "
            f'{quoted(cells[int(broken.argmax())])} is no list. Write it as ["a", "b"].',
            int(table.numbers[broken.argmax()]),
        )
    coders = [f"{heading} / {nth + 1}" for nth in range(len(places))]
    return replace(
        table,
        names=(*table.names[:at], *coders, *table.names[at + 1 :]),
        columns=(*table.columns[:at], *places, *table.columns[at + 1 :]),
        roles={"coders": coders},
        supplied=(*table.supplied, *coders),
        coders_known=False,
    )


def _holds_lists(column: TextColumn) -> bool:
    if not any(cell[:1] == "[" for cell in column.values[:5]):
        return False
    return bool(column.test(_is_list).sum() > 0.9 * column.filled.sum())


def _is_list(cell: str) -> bool:
    return "{" not in cell and listed_in(cell) is not None


def _has_other_raters(table: RawTable, lists: list[int], vocabulary: Vocabulary) -> bool:
    """Whether a column names coders, or two hold the same few labels."""
    columns = enumerate(zip(table.names, table.columns, strict=True))
    few = [Profile.of(i, name, c, vocabulary) for i, (name, c) in columns if i not in lists]
    few = [p for p in few if len(p.labels) > 1 and not (p.is_varied or p.is_prose or p.is_dates)]
    is_named = any(keyword(name) in names.ROLE_NAMES["coder"] for name in table.names)
    return is_named or len(families(few)) < len(few)
