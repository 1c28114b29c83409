"""The shape in which each rater has a file or sheet, with the same headings as the others'."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from reportgen.read.config.request import UNNAMED_VARIABLE
from reportgen.read.content import names
from reportgen.read.content.column import TextColumn
from reportgen.read.content.spelling import keyword
from reportgen.read.layout.draft import INDEX, Draft, Strength
from reportgen.read.layout.evidence.content import counts_up
from reportgen.read.layout.profiles import Profile, is_akin
from reportgen.read.layout.shapes import keys
from reportgen.read.layout.shapes.candidates import label_families
from reportgen.read.layout.shapes.columns import column_per_rater
from reportgen.read.layout.shapes.fit import CLEAR_LEAD, Fit, stands_alone
from reportgen.read.layout.shapes.rows import as_codebook, without_constants

_TELLING_ROWS = 20


def file_per_coder(draft: Draft) -> list[Fit]:
    """Other tables have the same items under the same headings, which are then questions."""
    if draft.answers or draft.named(names.LABEL_NAMES) is not None or len(draft.free) < 2:
        return []
    columns = draft.table.columns
    unique = [
        i
        for i in (*draft.columns("group"), *draft.free)
        if len(columns[i].values) > 0.95 * len(columns[i])
    ]
    naming = draft.columns("id") or draft.columns("text") or draft.columns(INDEX) or unique
    free = {i: columns[i] for i in draft.free if draft.expected.beside}
    found = [tuple(naming[:1])] if naming else keys.completions([], free, (2,))
    # Rows may have been sorted and numbered anew, so names are surer than running numbers.
    if naming and not draft.is_stated(naming[0]) and counts_up(columns[naming[0]]):
        profiles = map(draft.profile, never_repeating(draft, draft.free))
        found = [(p.position,) for p in profiles if not (p.is_numeric or p.is_dates)][:2] + found
    pairs = next(filter(None, (cells_beside(draft, key, draft.free) for key in found[:3])), {})
    if not pairs:
        return []
    same = [i for i, (ours, theirs) in pairs.items() if (ours.cells == theirs.cells).all()]
    # Replies often come with a copy of gold, which is no property of the item.
    answered = [i for i in pairs if i not in same and keys.likeness_across(pairs[i]) > CLEAR_LEAD]
    if draft.role == "model":
        answered += _answering_others(draft, (i for i in draft.free if i not in pairs))
    if draft.role != "coder" and not answered:
        return []
    if draft.role == "gold" and draft.variables == [UNNAMED_VARIABLE]:
        asked = [p.position for group in label_families(draft, wide=False) for p in group]
        if len(asked := [i for i in asked if i in answered]) > 1:
            return [Fit(as_codebook(draft, asked))]
    draft = without_constants(draft, {"of-item": same})
    wide = column_per_rater(draft)
    labels = sorted({answers.column for fit in wide for answers in fit.draft.answers})
    shared = len(labels) > 1 and set(labels) <= set(pairs) and not set(labels) <= set(same)
    if not (shared and draft.may_be_codebook):
        return wide
    if all(draft.profile(i).named_as_coder for i in labels):
        return wide
    every = [p.position for group in label_families(draft, wide=False) for p in group]
    every = [i for i in every if i in pairs]
    likeness = float(np.mean([keys.likeness_across(pairs[i]) for i in every]))
    codebook = Fit(as_codebook(draft, every), likeness)
    if len(varying := [i for i in every if i not in same]) == 1:
        # The other column came with the data, unless the coders never differ on it.
        alone = draft.plus([draft.label(varying[0], Strength.CONTENT, "varies")])
        return [Fit(alone, 1), codebook]
    if len(wide) > 1 or wide[0].likeness < CLEAR_LEAD:
        return [codebook]
    # The same coders may have labelled the same items again.
    if stands_alone(wide[0], [codebook]):
        return wide
    # Every table must rank the two alike, so its own columns' likeness does not count.
    return [codebook, replace(wide[0], likeness=float(likeness < CLEAR_LEAD))]


def never_repeating(draft: Draft, columns: Iterable[int]) -> list[int]:
    """Those with a different value in every row, if the rows are too many for that to be luck."""
    table = draft.table
    return [i for i in columns if len(table.columns[i].distinct) == len(table) >= _TELLING_ROWS]


def _answering_others(draft: Draft, columns: Iterable[int]) -> list[int]:
    """Those that hold the labels of a column that only another table has."""
    few = [p for p in map(draft.profile, columns) if len(p.labels) > 1 and not p.is_varied]
    theirs = [
        Profile.of(0, name, cells, draft.vocabulary)
        for other in (draft.expected.beside[:5] if few else ())
        for name, cells in other.by_name.items()
        if name not in draft.table.names
    ]
    return [profile.position for profile in few if is_akin(profile, theirs)]


def cells_beside(
    draft: Draft, key: Sequence[int], columns: Sequence[int]
) -> dict[int, tuple[TextColumn, TextColumn]]:
    """Each of these columns beside its namesakes in other tables, on the rows that they share."""
    table, headings = draft.table, [draft.keywords[i] for i in key]
    heads = (column.take(slice(2_000)).cells for column in draft.cells(key))
    row_of = {name: row for row, name in enumerate(zip(*heads, strict=True)) if any(name)}
    found: dict[int, list[tuple[TextColumn, TextColumn]]] = {}
    for other in draft.expected.beside[:5]:
        theirs = dict(zip(map(keyword, other.names), other.columns, strict=True))
        if not theirs.keys() >= set(headings):
            continue
        ids = zip(*(theirs[heading].cells for heading in headings), strict=True)
        rows = np.array([row_of.get(name, -1) for name in ids])
        if (rows >= 0).sum() < max(2, min(len(row_of), len(other)) // 10):
            continue
        for i in columns:
            if draft.keywords[i] in theirs:
                ours = table.columns[i].take(rows[rows >= 0])
                found.setdefault(i, []).append((ours, theirs[draft.keywords[i]].take(rows >= 0)))
    return {
        i: (TextColumn.joined([p[0] for p in pairs]), TextColumn.joined([p[1] for p in pairs]))
        for i, pairs in found.items()
    }
