"""Which item each row of a worksheet is for, though the coding may have changed since.

A row with an id goes by that, unless texts or labels show that the items were numbered anew. One
without goes by its text, its place among the items with that text and the coders' labels stored
in it. Where those leave a doubt, it is for no item.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache, partial

from reportgen.read.align.sequences import certain_pairs
from reportgen.read.content.keys import grouped
from reportgen.read.content.spelling import fold, is_rounded, natural, plain_id, tidy
from reportgen.read.content.table import RawTable
from reportgen.read.labels.vocabulary import Vocabulary
from reportgen.read.layout.worksheet import AGREED, FINAL, OCCURRENCE, REASON, as_id, heading
from reportgen.read.worksheets.coding import Cells, as_rows, choice_headings
from reportgen.read.worksheets.renumbering import are_renumbered

UNPLACED = "?"
"""The occurrence of a decision whose item cannot be told, or the mark before its former id."""


def is_decided(cells: Cells, variable: str) -> bool:
    """Whether a person chose the final label, rather than leaving the agreed one in place."""
    final, agreed = (cells.get(heading(word, variable), "") for word in (FINAL, AGREED))
    return bool(final) and (final != agreed or bool(cells.get(REASON)))


class Placement:
    """A worksheet's `stored` rows, and by the position of each the `item` that it is for.

    The ids of the `displaced` rows have passed to other items, and their own cannot be found.
    """

    def __init__(
        self, table: RawTable, present: Mapping[int, Cells], vocabularies: Mapping[str, Vocabulary]
    ) -> None:
        columns = {name: c.map(as_id) if name == "id" else c for name, c in table.by_name.items()}
        self.stored = as_rows({name: column.cells for name, column in columns.items()})
        self.table, self.present = table, present
        sample = next(iter(present.values()))
        self.shared = [name for name in sample if name in table.names]
        self.scope = [name for name in ("split", "subset") if name in self.shared]
        self.variables = list(vocabularies)
        self._compared: dict[str, Callable[[str], str]] = {}
        for variable, vocabulary in vocabularies.items():
            for name in _comparable(table.names, sample, variable):
                self._compared[name] = cache(partial(_as_compared, vocabulary))
        self.item: dict[int, int] = {}
        self.displaced: set[int] = set()
        if "id" in self.shared:
            self._place_by_id()
        else:
            self._place_by_content()

    def has_changed(self, row: int) -> bool:
        """Whether the coders' labels are no longer those that a placed row shows."""
        return self._labels(self.stored[row]) != self._labels(self.present[self.item[row]])

    def set_aside(self, row: int) -> Cells:
        """A row of no item, so written that it cannot pass for the one that has its number now."""
        cells = self.stored[row]
        if "id" not in cells:
            return cells | {OCCURRENCE: UNPLACED}
        is_bare = row in self.displaced and "text" not in self.shared
        return cells | {"id": UNPLACED + cells["id"].removeprefix(UNPLACED)} if is_bare else cells

    def _labels(self, cells: Cells) -> tuple[str, ...]:
        return tuple(spelling(cells[name]) for name, spelling in self._compared.items())

    def _key(self, cells: Cells, name: str, spelling: Callable[[str], str] = str) -> Hashable:
        scope = (cells[column].casefold() for column in self.scope)
        return spelling(tidy(cells[name])) if name in self.shared else "", *scope

    def _items_by(
        self, name: str, spelling: Callable[[str], str] = str
    ) -> dict[Hashable, list[int]]:
        return grouped((self._key(row, name, spelling), item) for item, row in self.present.items())

    def _place_by_id(self) -> None:
        exact, loose = self._items_by("id"), self._items_by("id", plain_id)
        worded = self._items_by("text")
        for row, cells in enumerate(self.stored):
            fitting = exact.get(self._key(cells, "id")) or loose.get(
                self._key(cells, "id", plain_id)
            )
            if not fitting and is_rounded(cells["id"]):
                fitting = worded.get(self._key(cells, "text")) if cells.get("text") else None
                if not fitting and any(self._entered(cells)):
                    raise self._error(row, f"has an id that a spreadsheet rounded, {cells['id']}")
            if fitting and len(fitting) > 1:
                raise self._error(row, "fits several items")
            if fitting:
                self.item[row] = fitting[0]
        if "text" in self.shared:
            self._follow_texts(worded)
        self._refuse_twins(self.item)
        if "text" not in self.shared:
            self._follow_labels(worded)

    def _follow_labels(self, in_scope: Mapping[Hashable, list[int]]) -> None:
        """Where the labels have passed to other ids, and there are no texts, ids say nothing."""
        unplaced = (row for row in range(len(self.stored)) if row not in self.item)
        self.displaced = {row for row in unplaced if self.stored[row]["id"].startswith(UNPLACED)}
        listed = (pair for pair in self._in_order_of_ids() if pair[0] not in self.displaced)
        for scope, rows in grouped((self._key(cells, "text"), n) for n, cells in listed).items():
            items = sorted(in_scope.get(scope, []), key=lambda i: natural(self.present[i]["id"]))
            old = [self._labels(self.stored[row]) for row in rows]
            new = [self._labels(self.present[item]) for item in items]
            if are_renumbered(old, new, sum(r in self.item and self.has_changed(r) for r in rows)):
                for row in rows:
                    self.item.pop(row, None)
                self._follow(rows, items)
                self.displaced |= set(rows) - self.item.keys()

    def _in_order_of_ids(self) -> list[tuple[int, Cells]]:
        return sorted(enumerate(self.stored), key=lambda pair: natural(pair[1]["id"]))

    def _follow_texts(self, worded: Mapping[Hashable, list[int]]) -> None:
        """Where a text has passed to another id, ids say nothing. Else a new one is an edit."""
        in_order = self._in_order_of_ids()
        groups = grouped((self._key(cells, "text"), n) for n, cells in in_order if cells["text"])
        differing = {
            row: then in worded or now in groups
            for then, rows in groups.items()
            for row in rows
            if row in self.item and (now := self._key(self.present[self.item[row]], "text")) != then
        }
        if not any(differing.values()):
            return
        by_id = dict(self.item)
        # Only a row that was set aside at the foot may share its id with another.
        sole = (n for text, rows in groups.items() if len(worded.get(text, ())) == 1 for n in rows)
        self._refuse_twins({row: by_id[row] for row in sorted(sole) if row in by_id})
        self.item = {row: item for row, item in by_id.items() if row not in differing}
        for text, rows in groups.items():
            items = worded.get(text, [])
            if items and sorted(self.item.get(row, -1) for row in rows) != items:
                for row in rows:
                    self.item.pop(row, None)
                if len(rows) == len(items) == 1:
                    self.item[rows[0]] = items[0]
                else:
                    self._follow(rows, items)
        self.displaced = by_id.keys() - self.item.keys()

    def _place_by_content(self) -> None:
        stated = {row: self._occurrence(row) for row in range(len(self.stored))}
        in_order = sorted(filter(stated.get, stated), key=stated.__getitem__)
        groups = grouped((self._key(self.stored[row], "text"), row) for row in in_order)
        worded = self._items_by("text")
        for key, rows in groups.items():
            self._refuse_twins({row: stated[row] for row in rows})
            items = worded.get(key, [])
            nth = {
                int(self.present[item].get(OCCURRENCE, n)): item for n, item in enumerate(items, 1)
            }
            in_place = {row: nth[stated[row]] for row in rows if stated[row] in nth}
            self.item |= in_place
            if len(in_place) < len(rows) or any(map(self.has_changed, rows)):
                for row in in_place:
                    del self.item[row]
                self._follow(rows, items)

    def _follow(self, rows: Sequence[int], items: Sequence[int]) -> None:
        """Place the rows of one text, after items were deleted, added, changed or sorted."""
        old = [self._labels(self.stored[row]) for row in rows]
        new = [self._labels(self.present[item]) for item in items]
        pairs = certain_pairs(old, new)
        taken = set(pairs.values())
        unpaired = grouped((labels, n) for n, labels in enumerate(old) if n not in pairs)
        free = grouped((labels, n) for n, labels in enumerate(new) if n not in taken)
        nothing_new = Counter(new) <= Counter(old)
        for labels, before in unpaired.items():
            # Among rows that say the same, it does not matter which is whose.
            entered = {self._entered(self.stored[rows[position]]) for position in before}
            if len(entered) == 1 and (nothing_new or not any(entered.pop())):
                pairs.update(zip(before, free.get(labels, ()), strict=False))
        self.item |= {rows[before]: items[after] for before, after in pairs.items()}

    def _entered(self, cells: Cells) -> tuple[str, ...]:
        finals = (cells[heading(FINAL, v)] if is_decided(cells, v) else "" for v in self.variables)
        return *finals, cells.get(REASON, "")

    def _occurrence(self, row: int) -> int:
        """From 1, or 0 for a row that is for no item."""
        cells = self.stored[row]
        stated = plain_id(cells.get(OCCURRENCE, "1" if "text" in self.shared else UNPLACED))
        if stated.isascii() and stated.isdecimal() and 0 < len(stated) < 10 and int(stated):
            return int(stated)
        if stated != UNPLACED and any(self._entered(cells)):
            raise self.table.place.error(
                f'the "{OCCURRENCE}" cell should be a whole number from 1. Restore it as it was.',
                self.table.numbers[row],
            )
        return 0

    def _refuse_twins(self, item_of: Mapping[int, int]) -> None:
        first: dict[int, int] = {}
        for row, item in item_of.items():
            if first.setdefault(item, row) != row:
                raise self._error(row, "is for the same item as an earlier one")

    def _error(self, row: int, cause: str) -> Exception:
        keys = ["id" if "id" in self.shared else OCCURRENCE, *self.scope]
        return self.table.place.error(
            f"this row {cause}. Keep one row per item, with its {' and '.join(keys)} as written.",
            self.table.numbers[row],
        )


def _as_compared(vocabulary: Vocabulary, cell: str) -> str:
    return fold(vocabulary.meant(cell))


def _comparable(headings: Collection[str], present: Cells, variable: str) -> list[str]:
    """The columns that say what coders chose, then as now. Some coders may since be left out."""
    then, now = (set(choice_headings(dict.fromkeys(h, ""), variable)) for h in (headings, present))
    agreed = [heading(AGREED, variable)] if then <= now or not then & now else []
    return [*sorted(then & now), *(name for name in agreed if name in headings)]
