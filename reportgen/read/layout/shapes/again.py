"""Tables in which the same coders label the same ids again: variables, rounds or batches."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from reportgen.read.content.column import TextColumn
from reportgen.read.content.spelling import fold
from reportgen.read.layout.draft import Draft
from reportgen.read.layout.evidence.content import counts_up
from reportgen.read.layout.shapes import keys
from reportgen.read.layout.shapes.files import cells_beside, never_repeating
from reportgen.read.layout.shapes.fit import CLEAR_LEAD, variable_name

_MOST_CORRECTED = 0.1
"""Tables that differ in no more than this share of their labels are copies of one table."""


def told_apart(draft: Draft) -> Sequence[Draft]:
    """The ways in which the table can differ from such others; itself, if there are none."""
    coded = [answers.column for answers in draft.answers]
    has_coders = "coder" in draft.about or all(answers.rater for answers in draft.answers)
    if not (draft.expected.beside and _may_be_variable(draft) and has_coders):
        return [draft]
    if draft.columns("split", "subset", "round", "variable") or draft.vocabulary.level == "set":
        return [draft]
    item = draft.columns("id") or draft.columns("text") or _other_key(draft, coded)
    if not (key := [*item, *draft.columns("coder")]):
        return [draft]
    pairs = cells_beside(draft, key, [*coded, *draft.free, *draft.columns("text")])
    if not pairs.keys() >= set(coded) or not _differ(draft, [pairs[i] for i in coded]):
        return [draft]
    name = _own_name(draft)
    rounds, batches = (replace(draft, keys={role: name}) for role in ("round", "subset"))
    variables = _as_variable(draft, name)
    if np.mean([keys.likeness_across(pairs[i]) for i in coded]) > CLEAR_LEAD:
        return [rounds, variables]
    labels = [{fold(x) for i in coded for x in pairs[i][side].distinct} for side in (0, 1)]
    other_labels = 2 * len(labels[0] & labels[1]) < len(labels[0] | labels[1])
    # Ids that merely count the rows say nothing of the items, unless another column goes along.
    same_items = not counts_up(TextColumn.of(draft.table.columns[key[0]].distinct)) or any(
        len(ours.distinct) > 1 and (ours.cells == theirs.cells).all()
        for ours, theirs in pairs.values()
    )
    return [variables] if other_labels or same_items else [variables, batches]


def _other_key(draft: Draft, coded: Sequence[int]) -> list[int]:
    """A column that no name or place marks as the id, but that names the rows of the others too."""
    unique = never_repeating(draft, (i for i in range(len(draft.table.columns)) if i not in coded))
    return next(([i] for i in unique if cells_beside(draft, [i], coded)), [])


def _differ(draft: Draft, pairs: Sequence[Sequence[TextColumn]]) -> bool:
    def meant(cell: str) -> str:
        return "|".join(map(draft.vocabulary.fold, draft.vocabulary.labels_in(cell)))

    ours, theirs = (TextColumn.joined([pair[i] for pair in pairs]).map(meant) for i in (0, 1))
    both = ours.filled & theirs.filled
    return bool((ours.cells != theirs.cells)[both].sum() > _MOST_CORRECTED * both.sum())


def _own_name(draft: Draft) -> str:
    place = draft.table.place
    is_shared = any(table.place.sheet == place.sheet for table in draft.expected.beside)
    return place.sheet if place.sheet and not is_shared else PurePath(place.file).stem


def _may_be_variable(draft: Draft) -> bool:
    return draft.may_be_codebook and {a.variable for a in draft.answers} == set(draft.variables)


def _as_variable(draft: Draft, name: str) -> Draft:
    return draft.plus(
        replace(claim, answers=replace(claim.answers, variable=variable_name(name)))
        for claim in draft.claims
        if claim.answers
    )
