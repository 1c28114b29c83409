"""Noticing items that come again in a table that has no ids to give them away."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice

import numpy as np

from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspicions import MaybePastedTwice, MaybeStacked
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import combined, first_rows
from reportgen.read.content.spelling import number
from reportgen.read.layout.sheets import LabelSheet

SHORTEST_STRETCH = 8
FEWEST_ITEMS = 20
_SCOPES = {"id", "coder", "variable", "round", "run", "split", "subset"}

Columns = Mapping[str, TextColumn]


def repeated_items(sheet: LabelSheet) -> Iterator[Notice]:
    table, labels = sheet.saved, {answers.column for answers in sheet.layout.answers}
    ids = sheet.column("id").values if sheet.has("id") else None
    # Repeated ids speak for themselves.
    is_settled = ids is not None and (len(ids) < len(sheet.table) or sheet.layout.is_stated("id"))
    if not (is_settled or sheet.kind == "predictions" or table.is_worksheet):
        others = {table.names[i]: c for i, c in enumerate(table.columns) if i not in labels}
        yield from islice(chain(_pasted(sheet, others), _stacked(sheet, others)), 1)


def _pasted(sheet: LabelSheet, others: Columns) -> Iterator[Notice]:
    """A short text may well recur with the same labels, but hardly many on end."""
    table = sheet.saved
    if not any(0.45 * len(table) < len(cells.values) < len(table) for cells in others.values()):
        return
    # The rows may have been numbered afterwards.
    key = combined(*(cells.codes for cells in table.columns if len(cells.values) < len(table)))
    behind = np.arange(len(key)) - first_rows(key, len(key))[key]
    starts = np.flatnonzero(np.diff(behind > 0, prepend=False))
    lengths = np.diff(starts, append=len(key)) * (behind[starts] > 0)
    if not len(starts):
        return
    start, length = starts[lengths.argmax()], lengths.max()
    different = len(np.unique(key[start : start + length]))
    # Where words are the items, many rows repeat some earlier one.
    usual = ((behind > 0).sum() - length + 1) / (len(key) - length + 1)
    if different >= SHORTEST_STRETCH and len(key) * (2 * usual) ** different < 1e-3:
        yield MaybePastedTwice(
            **table.place.origin,
            count=int(length),
            row=int(table.numbers[start]),
            earlier=int(table.numbers[start - behind[start]]),
        )


def _stacked(sheet: LabelSheet, others: Columns) -> Iterator[Notice]:
    """The column that best names the items names each equally often."""
    filled = {name: cells for name, cells in others.items() if cells.filled.all()}
    # A count or a running number differs between rows, and says nothing of what they are.
    naming = [
        name
        for name, cells in filled.items()
        if len(cells.values) >= FEWEST_ITEMS and (_times(cells) or number(cells[0]) is None)
    ]
    if not naming or sheet.layout.about.keys() & _SCOPES:
        return
    column = max(naming, key=lambda name: len(filled[name].values))
    items = filled[column]
    if not (times := _times(items)):
        return
    few = (name for name, cells in filled.items() if times <= len(cells.values) <= times + 1)
    by = next(
        (n for n in few if combined(items.codes, filled[n].codes).max() + 1 == len(items)), ""
    )
    # Turns 1, 2 and 3 of a dialogue are items of their own, and so may be neighbouring rows.
    nested = filled[by][0][-1].isdigit() if by else items[0] == items[1]
    if sheet.has("text") or not nested:
        count = int((np.bincount(items.codes) == times).sum())
        yield MaybeStacked(
            **sheet.table.place.origin, column=column, by=by, count=count, times=times
        )


def _times(cells: TextColumn) -> int:
    """In how many rows nearly every value stands, if in more than one; else 0."""
    values = np.bincount(np.bincount(cells.codes))
    return int(values.argmax()) if values[2:].max(initial=0) >= 0.9 * values.sum() else 0
