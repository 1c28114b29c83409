"""Which rows are about the same item: by id, else by text, else by position."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.notices.base import Notice
from reportgen.model.notices.reading import MatchedByPosition, MatchedByText
from reportgen.read.align.orders import Order, chosen_order, possible_orders
from reportgen.read.align.rows import Rows, codes_of
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import combined, first_rows, look_up, repeats
from reportgen.read.content.spelling import plain_id, tidy
from reportgen.read.files.place import quoted
from reportgen.read.layout.worksheet import OCCURRENCE

Columns = list[Ints]
_SCOPES = (("split", "subset"), ("split",), ("subset",), ())


@dataclass(frozen=True, eq=False)
class Matching:
    """Each row's item, or `MISSING`. Items are numbered in order of appearance.

    `occurrence` tells apart, from 0, the items that share a text, a split and a subset.
    """

    rows: Rows
    item: Ints
    by_id: Flags
    by_position: Flags
    occurrence: Ints

    def __len__(self) -> int:
        return len(self.occurrence)

    def keeping(self, kept: Flags) -> "Matching":
        """With these items alone, numbered afresh."""
        numbers = np.append(np.where(kept, np.cumsum(kept) - 1, MISSING), MISSING)
        return replace(self, item=numbers[self.item], occurrence=self.occurrence[kept])


def match_items(rows: Rows) -> tuple[Matching, list[Notice]]:
    matcher = _Matcher(rows)
    return matcher.run(), matcher.notices


class _Matcher:
    """While matching, an item is known by the row that first brought it in."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.item = np.full(len(rows), MISSING)
        self.scope = {role: rows.codes(role) for role in ("split", "subset")}
        self.notices: list[Notice] = []
        self.ids = _id_codes(rows)
        texts = rows.column("text")
        worded = [sheet for sheet in rows.sheets if sheet.has("text")]
        by_ids_alone = len(worded) < 2 and all(sheet.has("id") for sheet in worded)
        self.texts = codes_of(texts if by_ids_alone else texts.map(tidy))

    def run(self) -> Matching:
        rows, methods = self.rows, np.array(self._methods())
        by_id, by_text, by_position, by_occurrence = (
            (methods == method)[rows.sheet] for method in ("id", "text", "position", OCCURRENCE)
        )
        self._match_by_id(by_id)
        if by_text.any():
            nth = repeats(combined(self._streams(), self.texts))
            self._match_by_text(by_text & ((self.texts >= 0) | rows.labelled), nth)
        if by_position.any():
            self._match_by_position(by_position)
        if by_occurrence.any():
            nth = self._stated_occurrences(by_occurrence)
            self._match_by_text(by_occurrence & (nth >= 0), nth)
        heads = self._heads()
        renumbered = np.full(len(rows) + 1, MISSING)
        renumbered[heads] = np.arange(len(heads))
        occurrence = self._occurrences(heads, _SCOPES[0])
        return Matching(rows, renumbered[self.item], by_id, by_position, occurrence)

    def _methods(self) -> list[str]:
        """How each sheet's rows find their items, given what the other sheets can offer."""
        sheets = self.rows.sheets
        ids_lead_to_texts = any(sheet.has("id") and sheet.has("text") for sheet in sheets)
        lead = next((key for sheet in sheets for key in ("id", "text") if sheet.has(key)), None)
        seen_ids, seen_texts = (np.zeros(len(self.rows) + 1, dtype=bool) for _ in range(2))
        methods = []
        for sheet, span in self.rows.spans.items():
            ids, texts = (codes[span][codes[span] >= 0] for codes in (self.ids, self.texts))
            method = next((key for key in (OCCURRENCE, "id", "text") if sheet.has(key)), "position")
            scoped = sheet.has("split") or sheet.has("subset")
            if method == "id" and len(texts) and not seen_ids[ids].any():
                # Two projects of one tool number the same texts differently.
                no_ids_yet = lead == "text" and not seen_ids.any() and sheet.kind != "annotations"
                if (no_ids_yet or not scoped) and 2 * seen_texts[texts].sum() > len(texts):
                    method = "text"
                    if seen_ids.any():
                        self.notices.append(MatchedByText(**sheet.table.place.origin))
            elif method in ("id", "text") and method != lead and not ids_lead_to_texts:
                method = "position"
            method = "position" if sheet.source.spec.order else method
            seen_ids[ids] |= method == "id"
            seen_texts[texts] = True
            methods.append(method)
        return methods

    def _heads(self) -> Ints:
        """The row that stands for each item so far, in the order in which items appear."""
        first = first_rows(self.item, len(self.rows), self.item >= 0)
        heads = np.flatnonzero(first >= 0)
        return heads[np.argsort(first[heads])]

    def _of_items(self, codes: Ints, heads: Ints) -> Ints:
        """What the first row that says anything says of each item."""
        first = first_rows(self.item, len(self.rows), (self.item >= 0) & (codes >= 0))[heads]
        return np.where(first >= 0, codes[first], MISSING)

    def _by_scope(self, among: Flags) -> Iterator[tuple[Ints, tuple[str, ...]]]:
        """The rows that state both split and subset, then those that state less."""
        for stated in _SCOPES:
            alike = [(codes >= 0) == (role in stated) for role, codes in self.scope.items()]
            if len(chosen := np.flatnonzero(among & alike[0] & alike[1])):
                yield chosen, stated

    def _settle(
        self, chosen: Ints, stated: tuple[str, ...], heads: Ints, known: Columns, wanted: Columns
    ) -> Ints:
        """Give rows the item with their key, or a new one. Returns how many items fit each."""
        known = [*known, *(self._of_items(self.scope[role], heads) for role in stated)]
        scoped = [*wanted, *(self.scope[role][chosen] for role in stated)]
        place, fitting = look_up(known, scoped)
        if stated and len(heads):
            # An item whose split or subset is not known yet fits any.
            blank = [np.full(len(chosen), MISSING)] * len(stated)
            place, fitting = np.where(place < 0, look_up(known, wanted + blank), (place, fitting))
        key = combined(*scoped)
        new = chosen[first_rows(key, len(key))[key]]
        self.item[chosen] = np.where(place >= 0, np.append(heads, MISSING)[place], new)
        return fitting

    def _match_by_id(self, among: Flags) -> None:
        lacking = among & (self.ids < 0) & self.rows.labelled
        if lacking.any():
            raise self.rows.error(
                int(lacking.argmax()),
                "the row has a label but no id. Give it one, or delete the row if it is no item.",
            )
        for chosen, stated in self._by_scope(among & (self.ids >= 0)):
            heads = self._heads()
            fitting = self._settle(chosen, stated, heads, [self.ids[heads]], [self.ids[chosen]])
            if (fitting > 1).any():
                row = int(chosen[(fitting > 1).argmax()])
                lacks = [r for r in self.scope if r not in stated and self.scope[r].max() >= 0]
                raise self.rows.error(
                    row,
                    f"the id {quoted(self.rows.column('id')[row])} fits several items, since ids "
                    f"restart in each {' and '.join(lacks)}. Add a {lacks[0]} column to this file, "
                    f'or give it "{lacks[0]}: …" in study.yml.',
                )

    def _streams(self) -> Ints:
        """A code per run of rows that lists each item once: one rater's, or one set of raters'."""
        rows, signatures = self.rows, []
        for sheet in rows.sheets:
            sheet_rater = "" if sheet.has("coder") else sheet.name
            raters = sorted(
                (a.variable, a.role, a.rater or sheet_rater) for a in sheet.layout.answers
            )
            # A column of gold or predictions can be repeated beside each coder's labels.
            coders = [rater for rater in raters if rater[1] == "coder"]
            signatures.append(repr(coders or raters) + sheet.source.kind)
        signature = TextColumn.of(signatures).codes[rows.sheet]
        who = map(rows.codes, ("coder", "round", "run"))
        return combined(signature, *who, *self.scope.values())

    def _occurrences(self, heads: Ints, stated: tuple[str, ...]) -> Ints:
        scope = [self._of_items(self.scope[role], heads) for role in stated]
        return repeats(combined(self._of_items(self.texts, heads), *scope))

    def _match_by_text(self, among: Flags, nth: Ints) -> None:
        for chosen, stated in self._by_scope(among):
            heads = self._heads()
            known = [self._of_items(self.texts, heads), self._occurrences(heads, stated)]
            self._settle(chosen, stated, heads, known, [self.texts[chosen], nth[chosen]])

    def _stated_occurrences(self, among: Flags) -> Ints:
        column = self.rows.column(OCCURRENCE)
        stated = [int(v) if re.fullmatch(r"[0-9]{1,9}", v) else 0 for v in column.values]
        nth = np.array(stated)[column.codes] - 1
        if (wrong := among & (nth < 0) & self.rows.labelled).any():
            raise self.rows.error(
                int(wrong.argmax()),
                f'the "{OCCURRENCE}" cell should be a whole number from 1. Restore it as it was.',
            )
        return nth

    def _match_by_position(self, among: Flags) -> None:
        rows, chosen = self.rows, np.flatnonzero(among)
        streams = combined(self._streams()[chosen])
        order = np.argsort(streams, kind="stable")
        known: dict[tuple[object, ...], list[list[Order]]] = {}
        for stream in np.split(chosen[order], np.cumsum(np.bincount(streams))[:-1]):
            sheet = rows.sheet_of(stream[0])
            scope = tuple(int(codes[stream[0]]) for codes in self.scope.values())
            key = (scope, sheet.kind, *sheet.source.spec.order)
            ranks = known.get(key) or possible_orders(rows, self.item, self._within(scope), sheet)
            if not ranks:
                self.item[stream] = stream
                continue
            known[key] = ranks
            followed = chosen_order(ranks, sheet, len(stream))
            self.item[stream] = followed.items
            where, files = sheet.table.place.origin, followed.files
            self.notices.append(MatchedByPosition(**where, count=len(stream), followed=files))

    def _within(self, scope: tuple[int, ...]) -> Flags:
        """The matched rows whose items may be in this split and subset."""
        among, everything = self.item >= 0, np.arange(len(self.rows))
        for code, codes in zip(scope, self.scope.values(), strict=True):
            if code >= 0:
                stated = self._of_items(codes, everything)[self.item]
                # Where some items are said to be in it, those of no split are not.
                among &= stated == (code if (stated[among] == code).any() else MISSING)
        return among


def _id_codes(rows: Rows) -> Ints:
    ids = rows.column("id")
    typed_ids = "\n".join(["", *ids.values, ""])
    all_plain = typed_ids.isascii() and not re.search(r"\n0.|\.0\n", typed_ids)
    plain = ids if all_plain else ids.map(plain_id)
    if plain is not ids:
        # Unless some rater has both spellings, as different items.
        rater = combined(rows.sheet, rows.codes("coder"))
        typed, merged = (combined(rater, column.codes).max() for column in (ids, plain))
        ids = plain if typed == merged else ids
    return codes_of(ids)
