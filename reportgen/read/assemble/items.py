"""What the rows say of each item beside its labels, and whether they say the same."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.notices.base import Notice
from reportgen.model.notices.reading import TextDiffers
from reportgen.model.study import Factor, Items
from reportgen.read.align.matching import Matching
from reportgen.read.align.rows import Rows
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import combined, first_rows, repeats
from reportgen.read.content.names import SPLIT_NAMES
from reportgen.read.content.spelling import fold, keyword, natural
from reportgen.read.content.texts import Passage
from reportgen.read.files.place import quoted

EXAMPLES = 5


def make_items(matching: Matching) -> Items:
    rows, item = matching.rows, matching.item

    def first(role: str, among: Flags | bool = True) -> TextColumn:
        column = rows.column(role)
        row = first_rows(item, len(matching), (item >= 0) & column.filled & among)
        if (row >= 0).all():
            return column.take(row)
        return TextColumn.joined([column, TextColumn.constant("", 1)]).take(row)

    ids, texts = first("id", matching.by_id), first("text")
    cells = ids.cells
    mark = "#" if ids.filled.any() else ""
    cells[~ids.filled] = [f"{mark}{i + 1}" for i in np.flatnonzero(~ids.filled).tolist()]
    group = first("group")
    _refuse_two_groups(rows, item, group)
    people = rows.in_sheets(lambda sheet: sheet.source.kind != "predictions")
    return Items(
        ids=cells,
        texts=texts.cells if texts.filled.any() else None,
        group=factor(group, natural),
        subset=factor(first("subset"), natural),
        split=factor(first("split"), _split_order),
        notes=notes_of(rows, item, np.flatnonzero(people)),
        occurrence=None if ids.filled.all() else matching.occurrence + 1,
    )


def _split_order(name: str) -> tuple[int, Any]:
    word = keyword(name)
    return SPLIT_NAMES.index(word) if word in SPLIT_NAMES else len(SPLIT_NAMES), natural(name)


def factor(column: TextColumn, order: Callable[[str], Any] | None = None) -> Factor | None:
    """Without an `order`, the names stand as they first appear."""
    names = sorted(column.distinct, key=order) if order else column.distinct
    position = {name: i for i, name in enumerate(names)}
    codes = np.array([position.get(value, MISSING) for value in column.values])[column.codes]
    return Factor(codes, tuple(names)) if names else None


def items_of(passages: Sequence[Passage]) -> Items:
    """Each sentence or document as an item, numbered where it has no id."""
    ids = np.array([one.id or str(n) for n, one in enumerate(passages, 1)], dtype=object)
    group, subset, split = (
        factor(TextColumn.of([one.about.get(role, "") for one in passages]))
        for role in ("group", "subset", "split")
    )
    return Items(ids, np.array([one.text for one in passages], dtype=object), group, subset, split)


def pieces_of(wholes: Items, whole: Ints, ids: Sequence[str], texts: Sequence[str]) -> Items:
    """Words or ranges as items, each in the group, subset and split of the `whole` it lies in."""
    factors = (wholes.group, wholes.subset, wholes.split)
    group, subset, split = (one and Factor(one.codes[whole], one.names) for one in factors)
    return Items(np.array(ids, dtype=object), np.array(texts, dtype=object), group, subset, split)


def _refuse_two_groups(rows: Rows, item: Ints, group: TextColumn) -> None:
    column = rows.column("group")
    stated = np.flatnonzero(column.filled & (item >= 0))
    differing = stated[column.cells[stated] != group.cells[item[stated]]]
    if len(differing):
        row = int(differing[0])
        raise rows.error(
            row,
            f"this item is in the group {quoted(column[row])} here, and in "
            f"{quoted(group[item[row]])} elsewhere. If ids restart in each group, make them "
            'unique, or read that column as the subset: "columns: {subset: …}".',
        )


def notes_of(rows: Rows, item: Ints, chosen: Ints) -> dict[int, str]:
    """Each item's different notes in the chosen rows."""
    column = rows.column("note")
    chosen = chosen[column.filled[chosen] & (item[chosen] >= 0)]
    notes: dict[int, dict[str, None]] = {}
    for position, note in zip(item[chosen].tolist(), column.cells[chosen], strict=True):
        known = notes.setdefault(position, {})
        # A worksheet's reason starts as the notes that were there before.
        if note.startswith("; ".join(known)) and "; " in note:
            known.clear()
        known[note] = None
    return {position: "; ".join(different) for position, different in notes.items()}


def check_texts(matching: Matching) -> Iterator[Notice]:
    """Warn where one item has two texts, and refuse a file in which that is the rule."""
    rows, item, texts = matching.rows, matching.item, matching.rows.column("text")
    worded = texts.filled & (item >= 0)
    first = first_rows(item, len(matching), worded)
    shared = np.flatnonzero(worded)
    shared = shared[first[item[shared]] != shared]
    unequal = shared[texts.codes[shared] != texts.codes[first[item[shared]]]]
    folded = texts.take(np.concatenate([unequal, first[item[unequal]]])).map(fold).codes
    differing = unequal[folded[: len(unequal)] != folded[len(unequal) :]]
    differing = differing[repeats(combined(rows.sheet[differing], item[differing])) == 0]
    for sheet, in_sheet in rows.by_sheet(differing):
        row, other = int(in_sheet[0]), int(first[item[in_sheet[0]]])
        total = len(np.unique(item[shared[rows.sheet[shared] == rows.sheet[row]]]))
        if 2 * len(in_sheet) > total:
            raise rows.error(
                row,
                f"the text is {quoted(texts[row])}, but {rows.where(other, row)} has "
                f"{quoted(texts[other])} for the same item; so it is for {len(in_sheet):,} of "
                f"{total:,} shared items. If the ids mean different items, make them unique, or "
                'give the files of each batch a "split" or "subset" of their own in study.yml.',
            )
        ids = [name for example in in_sheet[:EXAMPLES] if (name := rows.column("id")[example])]
        place = sheet.table.place
        yield TextDiffers(**place.origin, count=len(in_sheet), row=rows.number(row), items=ids)
