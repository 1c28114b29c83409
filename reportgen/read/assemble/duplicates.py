"""Leaving at most one rating per item and rater."""

from collections.abc import Iterator

import numpy as np

from reportgen.model.arrays import Flags, Ints
from reportgen.model.notice import Notice
from reportgen.read.align.rows import Rows
from reportgen.read.assemble.answers import Entries
from reportgen.read.content.keys import combined, first_rows
from reportgen.read.content.table import origin
from reportgen.read.files.place import quoted
from reportgen.read.labels.replies import is_no_reply
from reportgen.read.layout.draft import ROLE_OF_KIND


def find_repeats(rows: Rows, entries: Entries, item: Ints, label: Ints) -> tuple[Flags, Flags]:
    """Which entries give way to another, and which say again what an earlier one said."""
    key = combined(item, entries.rater)
    # A gold source overrules a Final column, and a retried request its failure.
    from_gold_source = rows.in_parts([part.source.kind == "gold" for part in rows.parts])
    strong = np.where(
        entries.by("model"), ~entries.cell.test(is_no_reply), from_gold_source[entries.row]
    )
    replaced = ~strong & (first_rows(key, len(key), strong)[key] >= 0)
    first = first_rows(key, len(key), ~replaced)[key]
    repeated = ~replaced & (first != np.arange(len(key)))
    if (conflict := repeated & (label != label[first])).any():
        entry = int(conflict.argmax())
        row, other = int(entries.row[entry]), int(entries.row[first[entry]])
        name = rows.column("id")[row]
        raise entries.error(
            rows,
            entry,
            f"but {rows.where(other, row)} has {quoted(entries.cell[first[entry]])} for the same "
            f"item{f', {quoted(name)}' if name else ''}. Keep one of the two. "
            + _remedy(rows, row, other),
        )
    return replaced, repeated


def _remedy(rows: Rows, row: int, other: int) -> str:
    part = rows.part_of(row)
    if not part.table.has_header:
        return (
            "If the file has a row per rating, name its columns in study.yml, as in "
            '"header: [item, coder, label]".'
        )
    if (
        part.kind == "annotations"
        and part is not rows.part_of(other)
        and part.layout.answers[0].rater
    ):
        return (
            "If the files are different coders' and the columns questions, list those under "
            '"variables" in study.yml; if the items were labelled again, give each its "round".'
        )
    again = "run" if part.kind == "predictions" else "round"
    return (
        f'If the item was labelled again, give each time its "{again}"; if ids restart, give each '
        'stretch its "split" or "subset": in a column of that name, or in study.yml.'
    )


def duplicate_notices(rows: Rows, duplicates: Flags) -> Iterator[Notice]:
    """A notice per part that has rows which only repeat a rating."""
    for position in np.unique(rows.part[duplicates]):
        span = rows.span(position)
        own = np.flatnonzero(duplicates[span]) + span.start
        fields = {"count": len(own), "row": rows.number(int(own[0]))}
        yield Notice("duplicate-rows", origin(rows.parts[position].table.place) | fields)


def is_own_rating(rows: Rows, entries: Entries) -> Flags:
    """Whether an entry is what its source is for: gold beside each coder's label may repeat."""
    own = np.zeros(len(entries.row), dtype=bool)
    for kind, role in ROLE_OF_KIND.items():
        of_kind = rows.in_parts([part.kind == kind for part in rows.parts])
        own |= of_kind[entries.row] & entries.by(role)
    return own
