"""Noticing rows that were pasted twice into a table that has no ids to give them away."""

from collections.abc import Iterator

import numpy as np

from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspicions import MaybePastedTwice
from reportgen.read.content.keys import combined, first_rows
from reportgen.read.layout.sheets import LabelSheet

SHORTEST_STRETCH = 8


def pasted_rows(sheet: LabelSheet) -> Iterator[Notice]:
    """A short text may well recur with the same labels, but hardly many in the same order."""
    table, labels = sheet.saved, {answers.column for answers in sheet.layout.answers}
    if sheet.has("id") or sheet.kind == "predictions" or table.is_worksheet:
        return
    others = (cells for i, cells in enumerate(table.columns) if i not in labels)
    if not any(0.45 * len(table) < len(cells.values) < len(table) for cells in others):
        return
    key = combined(*(cells.codes for cells in table.columns))
    behind = np.arange(len(key)) - first_rows(key, len(key))[key]
    starts = np.flatnonzero(np.diff(behind, prepend=0))
    lengths = np.diff(starts, append=len(key)) * (behind[starts] > 0)
    if lengths.max(initial=0) >= SHORTEST_STRETCH:
        start = starts[lengths.argmax()]
        yield MaybePastedTwice(
            **table.place.origin,
            count=int(lengths.max()),
            row=int(table.numbers[start]),
            earlier=int(table.numbers[start - behind[start]]),
        )
