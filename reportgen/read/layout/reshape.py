"""Bringing a table of any shape into the one that later stages read.

There a row is about one item, and a column of labels about one variable. Columns keep their
places, and any that are made up come after them.
"""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from reportgen.read.config.request import UNNAMED_VARIABLE
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import first_rows, repeats
from reportgen.read.content.spelling import keyword
from reportgen.read.content.table import RawTable
from reportgen.read.labels.probabilities import LabelProbabilities
from reportgen.read.layout.draft import (
    CONFIDENCE,
    ITEMS,
    LABEL,
    PROBABILITIES,
    Answers,
    Draft,
    Layout,
    Strength,
)
from reportgen.read.layout.shapes.fit import variable_name
from reportgen.read.layout.shapes.grid import items_and_questions
from reportgen.read.layout.shapes.keys import codes, follows

Shaped = tuple[RawTable, Layout]
_MOST_VARIABLES = 500


def reshaped(draft: Draft, layout: Layout) -> Shaped:
    shaped = draft.table, layout
    for step in _STEPS:
        shaped = step(draft, *shaped)
    return shaped


def _with_column(table: RawTable, layout: Layout, role: str, cells: TextColumn) -> Shaped:
    about = {**layout.about, role: len(table.columns)}
    table = replace(table, names=(*table.names, role), columns=(*table.columns, cells))
    return table, replace(layout, about=about)


def _key(table: RawTable, layout: Layout, *roles: str) -> np.ndarray:
    scopes = (*roles, "split", "subset", "round", "run", "variable")
    return codes([table.columns[layout.about[r]] for r in scopes if r in layout.about], len(table))


def _joined_id(draft: Draft, table: RawTable, layout: Layout) -> Shaped:
    """An id in several columns, such as a document and a sentence's number in it."""
    halves = [table.columns[i] for i in sorted(layout.columns("id"))]
    if len(halves) < 2:
        return table, layout
    key = codes(halves, len(table))
    firsts = first_rows(key, int(key.max()) + 1).tolist()
    ids = TextColumn.of([" / ".join(filter(None, (h[row] for h in halves))) for row in firsts])
    return _with_column(table, layout, "id", ids.take(key))


def _items_down(draft: Draft, table: RawTable, layout: Layout) -> Shaped:
    """A column per item becomes a row per rating."""
    if not (items := layout.columns(ITEMS)):
        return table, layout
    if "coder" not in layout.about:
        numbered = TextColumn.of([f"Row {number}" for number in table.numbers])
        table, layout = _with_column(table, layout, "coder", numbered)
    headings = [table.names[i] for i in items]
    if len(set(headings)) < len(headings):
        headings = [f"{nth}. {heading}" for nth, heading in enumerate(headings, 1)]
    labels = TextColumn.joined([table.columns[i] for i in items])
    rows = np.tile(np.arange(len(table)), len(items))
    about = {role: i for role, i in layout.about.items() if role in ("coder", "round", "run")}
    empty = TextColumn.constant("", len(rows))
    kept = (c.take(rows) if i in about.values() else empty for i, c in enumerate(table.columns))
    answers = [Answers(len(table.columns), draft.variables[0], draft.role)]
    table = replace(
        table, names=(*table.names, "label"), columns=(*kept, labels), numbers=table.numbers[rows]
    )
    layout = replace(layout, about=about, answers=answers)
    column = np.repeat(np.arange(len(items)), len(rows) // len(items))
    is_codebook = len(draft.variables) > 1 or any(c.reason == "questions" for c in layout.claims)
    if is_codebook and (pairs := items_and_questions(headings)):
        headings, questions = map(list, zip(*pairs, strict=True))
        table, layout = _with_column(
            table, layout, "variable", TextColumn.of(questions).take(column)
        )
    return _with_column(table, layout, "id", TextColumn.of(headings).take(column))


def _variables_apart(draft: Draft, table: RawTable, layout: Layout) -> Shaped:
    """With a row per answer, each variable has its own rows of the column of labels."""
    if "variable" not in layout.about:
        return table, layout
    asked = table.columns[layout.about["variable"]]
    if draft.variables == [UNNAMED_VARIABLE]:
        asked = asked.map(variable_name)
    else:
        declared = {keyword(name): name for name in draft.variables}
        asked = asked.map(
            lambda name: declared.get(keyword(name), declared.get(keyword(variable_name(name)), ""))
        )
    if len(asked.values) > _MOST_VARIABLES:
        raise table.place.error(
            f"its column of variables names {len(asked.values):,}, beyond the limit of "
            f'{_MOST_VARIABLES}. Check "variable" under "columns" in study.yml.'
        )
    answers = [
        replace(answers, variable=name, rows=asked.equals(name))
        for name in asked.distinct
        for answers in layout.answers
    ]
    return table, replace(_keyed(layout), answers=answers)


def _keyed(layout: Layout) -> Layout:
    """Where an item has several rows of one coder, its repeated text is not a further item."""
    has_only_text = "id" not in layout.about and "text" in layout.about
    return (
        replace(layout, about={**layout.about, "id": layout.about["text"]})
        if has_only_text
        else layout
    )


def _numbered_ratings(draft: Draft, table: RawTable, layout: Layout) -> Shaped:
    """With no record of who gave a rating, each item's ratings are numbered."""
    if not draft.spec.unnamed:
        return table, layout
    table = replace(table, coders_known=False)
    if any(answers.rater for answers in layout.answers if answers.role == draft.role):
        return table, layout
    layout = _keyed(layout)
    if "id" not in layout.about:
        raise table.place.error(
            '"unnamed" needs a column that says which item each rating is of. Name it in '
            'study.yml, as in "columns: {id: HEADING}".'
        )
    nth = repeats(_key(table, layout, "id"))
    coders = TextColumn.of([f"Rating {n + 1}" for n in range(nth.max() + 1)]).take(nth)
    return _with_column(table, layout, "coder", coders)


def _codes_as_sets(draft: Draft, table: RawTable, layout: Layout) -> Shaped:
    """With a row per applied code, each of a coder's rows for an item gets all of its codes."""
    vocabularies = draft.expected.vocabularies
    sets = [
        a for a in layout.answers if vocabularies.get(a.variable, draft.vocabulary).level == "set"
    ]
    if len(sets) != 1 or sets[0].rater or not layout.about.keys() & {"id", "text"}:
        return table, layout
    column, vocabulary = sets[0].column, vocabularies.get(sets[0].variable, draft.vocabulary)
    cells = table.columns[column]
    labels = [vocabulary.spellings(cell) or [] for cell in cells.values]
    # Without ids, a repeated text in one coder's own file is a further item.
    if max(map(len, labels)) > 1 or not layout.about.keys() & {"id", "coder"}:
        return table, layout
    key = _key(table, _keyed(layout), "id", "coder")
    if follows(cells, key):
        return table, layout
    applied: dict[int, list[str]] = defaultdict(list)
    for group, code in zip(key.tolist(), cells.codes.tolist(), strict=True):
        applied[group] += labels[code]
    joined = TextColumn.of(
        [json.dumps(own, ensure_ascii=False) * bool(own) for own in applied.values()]
    )
    columns = (*table.columns[:column], joined.take(key), *table.columns[column + 1 :])
    further = repeats(key) > 0
    return replace(table, columns=columns).without(further, "further code"), _keyed(layout)


def _blanks_filled(draft: Draft, table: RawTable, layout: Layout) -> Shaped:
    """Where a blank means a label, as beside ticks, it is written out."""
    columns = list(table.columns)
    for answers in layout.answers:
        blank = draft.expected.vocabularies.get(answers.variable, draft.vocabulary).spec.blank
        if blank is None or answers.role != draft.role or answers.role == "model":
            continue
        keys = [table.columns[layout.about[r]].filled for r in ("id", "text") if r in layout.about]
        if not keys and table.skipped["empty"]:
            raise table.place.error(
                '"blank" is stated, but without ids an empty row cannot be told from an item that '
                "nobody ticked. Add a column of ids."
            )
        cells = columns[answers.column]
        empty = ~cells.filled & (np.any(keys, axis=0) if keys else True)
        empty &= True if answers.rows is None else answers.rows
        padded = TextColumn.of([*cells.values, blank])
        columns[answers.column] = padded.take(np.where(empty, len(cells.values), cells.codes))
    return replace(table, columns=tuple(columns)), layout


def _likeliest_labels(draft: Draft, table: RawTable, layout: Layout) -> Shaped:
    """Probabilities belong to one column of replies, which is made from them if there is none."""
    sure = [claim for claim in layout.claims if claim.role in (PROBABILITIES, CONFIDENCE)]
    replies = [answers for answers in layout.answers if answers.role == "model"]
    if sure and (len(replies) != 1 or draft.vocabulary.level == "set"):
        if any(claim.strength == Strength.STATED for claim in sure):
            raise table.place.error(
                f'"{sure[0].role}" under "columns" needs one model that gives an item one label. '
                "List the file once for each model, with that model's columns."
            )
        about = {role: column for role, column in layout.about.items() if role != CONFIDENCE}
        return table, replace(
            layout, about=about, claims=[c for c in layout.claims if c not in sure]
        )
    if not any(claim.answers for claim in sure):
        return table, layout
    columns = sorted(layout.columns(PROBABILITIES))
    stated = LabelProbabilities.of([table.names[i] for i in columns], draft.cells(columns))
    beside = (column.values for other in draft.expected.beside for column in other.columns)
    elsewhere = [value for values in beside if len(values) <= len(columns) + 1 for value in values]
    stated = stated.named_as([*elsewhere, *draft.vocabulary.definitions])
    made = replace(replies[0], column=len(table.columns))
    table = replace(
        table, names=(*table.names, LABEL), columns=(*table.columns, stated.likeliest())
    )
    answers = [made if one is replies[0] else one for one in layout.answers]
    claims = [replace(claim, answers=None) if claim in sure else claim for claim in layout.claims]
    return table, replace(layout, answers=answers, claims=claims)


_STEPS: tuple[Callable[[Draft, RawTable, Layout], Shaped], ...] = (
    _likeliest_labels,
    _joined_id,
    _items_down,
    _codes_as_sets,
    _variables_apart,
    _numbered_ratings,
    _blanks_filled,
)
