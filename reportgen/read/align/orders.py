"""The order in which a file without ids or texts may list the items."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

import numpy as np

from reportgen.model.arrays import Flags, Ints
from reportgen.read.align.rows import Rows
from reportgen.read.files.place import listed, quoted, suggestion
from reportgen.read.layout.sheets import LabelSheet


@dataclass(frozen=True, eq=False)
class Order:
    """Items as one sheet lists them, or as several do one after the other."""

    items: Ints
    sheets: tuple[LabelSheet, ...]

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(sheet.table.place.file for sheet in self.sheets))


def orders(rows: Rows, item: Ints, among: Flags, sheets: list[LabelSheet]) -> list[Order]:
    """What these sheets list together: all of their items, and those with a label."""
    chosen = np.concatenate([np.r_[rows.spans[sheet]] for sheet in sheets])
    chosen = chosen[among[chosen]]
    listings = []
    for these in filter(len, (chosen, chosen[rows.labelled[chosen]])):
        firsts = these[np.sort(np.unique(item[these], return_index=True)[1])]
        listing = tuple(rows.sheets[n] for n in dict.fromkeys(rows.sheet[firsts].tolist()))
        listings.append(Order(item[firsts], listing))
    return listings


def possible_orders(rows: Rows, item: Ints, among: Flags, sheet: LabelSheet) -> list[list[Order]]:
    """The orders that a sheet may follow. One of an earlier rank goes before any of a later."""
    matched = [rows.sheets[n] for n in np.unique(rows.sheet[among])]
    of_all = partial(orders, rows, item, among)
    if sheet.source.spec.order:
        return [of_all(list(_stated(sheet, matched)))]
    # A worksheet has its disagreements first, which is nobody else's order.
    people = [one for one in matched if one.kind != "predictions"] or matched
    people = [one for one in people if not one.table.is_worksheet] or people
    if not people:
        return []
    gold = [one for one in people if one.kind == "gold"]

    def of_each(sheets: list[LabelSheet]) -> list[Order]:
        return [order for one in sheets for order in of_all([one])]

    if sheet.kind != "predictions":
        return [[order] for order in (*of_all(people), *of_each(gold))]
    all_gold = of_all(gold) if len(gold) > 1 else []
    return [of_each(gold), [*of_all(people), *all_gold, *of_each(people)]]


def _stated(sheet: LabelSheet, matched: list[LabelSheet]) -> Iterator[LabelSheet]:
    for name in sheet.source.spec.order:
        fitting = [one for one in matched if PurePath(one.table.place.file) == PurePath(name)]
        if not fitting:
            raise sheet.table.place.error(
                f'its "order" is {quoted(name)}, which is none of the files that list its items. '
                + suggestion(name, (one.table.place.file for one in matched))
            )
        yield from fitting


def chosen_order(ranks: list[list[Order]], sheet: LabelSheet, length: int) -> Order:
    """The one order of this length, in the first rank that has any."""
    place = sheet.table.place
    for rank in ranks:
        if not (fitting := [order for order in rank if len(order.items) == length]):
            continue
        first, *others = fitting
        for unordered in (s for s in (sheet, *first.sheets) if not s.table.in_order):
            raise unordered.table.place.error(
                "its replies come in any order, and share no id or text with the other files. Give "
                'each request a "key", and each item the same id.'
            )
        for other in others:
            if not np.array_equal(other.items, first.items):
                one, another = (listed(order.files) for order in (first, other))
                raise place.error(
                    f"it has no ids or texts, and its {length:,} labels could follow the order of "
                    f"{one} or that of {another}. Give it an id column, or say which in study.yml: "
                    f"{{file: {place.file}, order: [{one}]}} or order: [{another}]."
                )
        return first
    nearest = next(order for rank in ranks for order in rank)
    raise place.error(
        f"it has {length:,} labels, but {listed(nearest.files)} has {len(nearest.items):,} items. "
        "With no id or text in common they are matched by position, which needs equal lengths. "
        f"Give both files an id column{_by_split(ranks, sheet, length)}."
    )


def _by_split(ranks: list[list[Order]], sheet: LabelSheet, length: int) -> str:
    """How splits could settle it, where one has this length or several files may each be one."""
    listing = dict.fromkeys(one for rank in ranks for order in rank for one in order.sheets)
    sizes = Counter(name for one in listing for name in one.column("split").cells if name)
    if fitting := [name for name, size in sizes.items() if size == length]:
        stated = " or ".join(f"{{file: {sheet.table.place.file}, split: {s}}}" for s in fitting[:3])
        return f"; or, if it is for one split, say so in study.yml: {stated}"
    are_parts = not sizes and len(listing) > 1 and sum(len(s.table) for s in listing) == length
    files = listed(one.table.place.file for one in listing)
    return f'; or, in study.yml, give each of {files} its "split"' if are_parts else ""
