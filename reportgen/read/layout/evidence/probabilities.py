"""The columns in which a model says how sure it is."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from reportgen.read.content import names
from reportgen.read.labels.probabilities import (
    CONFIDENCE_NAMES,
    PREFIXED,
    LabelProbabilities,
    as_object,
    confidences,
    numbers_in,
)
from reportgen.read.layout.draft import CONFIDENCE, PROBABILITIES, Answers, Claim, Draft, Strength

_SAMPLE = slice(2000)


def _may_have_them(draft: Draft) -> bool:
    single = len(draft.variables) == 1 and "variable" not in draft.about
    return draft.role == "model" and single and draft.vocabulary.level != "set"


def per_label(draft: Draft) -> Iterator[Claim]:
    """Columns such as `p_hedge`, a column of objects, or numbers that add up to 1 in each row."""
    if not _may_have_them(draft) or draft.columns(PROBABILITIES):
        return
    table = draft.table
    cells = {i: table.columns[i].take(_SAMPLE) for i in draft.free}
    numbers = {i: numbers_in(column) for i, column in cells.items()}
    numeric = [i for i in cells if 2 * np.isfinite(numbers[i]).sum() > cells[i].filled.sum()]

    def add_up(columns: list[int]) -> bool:
        found = LabelProbabilities.of(
            [table.names[i] for i in columns], [cells[i] for i in columns]
        )
        return found.usable > 0.5 and len(found.labels) > 1

    prefixed = [i for i in numeric if PREFIXED.fullmatch(table.names[i])]
    # One such column may as well be a p-value, or the rating itself.
    lone = len(prefixed) == 1 and (
        draft.vocabulary.numeric
        or not add_up(prefixed)
        or draft.keywords[prefixed[0]] in ("p_value", "p_val")
    )
    if prefixed and not lone:
        yield from (Claim(i, PROBABILITIES, Strength.NAME, "name") for i in prefixed)
        return
    aside = (*CONFIDENCE_NAMES, *names.GENERIC_NAMES)
    fractions = [
        i for i in numeric if draft.keywords[i] not in aside and np.nanmax(numbers[i]) <= 1
    ]
    objects = ([i] for i in cells if any(map(as_object, cells[i].values[:20])))
    # Whole numbers alone could be two models' labels, and one such column may be the reply.
    fine = [i for i in fractions if (numbers[i] % 1 > 0).any()]
    shares = [i for i in fractions if i in fine or not (numbers[i] > 0).any()]
    bare = [columns for columns in (shares, fractions) if len(columns) > 1 and fine]
    found = next(filter(add_up, (*objects, *bare)), ())
    yield from (Claim(i, PROBABILITIES, Strength.CONTENT, "adds-up") for i in found)


def of_the_reply(draft: Draft) -> Iterator[Claim]:
    """A confidence stands beside a label, and a `score` counts as one only beside a word."""
    if not _may_have_them(draft) or CONFIDENCE in draft.about or draft.columns(PROBABILITIES):
        return
    is_labelled = draft.has("model") or draft.named(names.GENERIC_NAMES) is not None
    score = ("score",) * (is_labelled and draft.vocabulary.level == "nominal")
    column = draft.named((*CONFIDENCE_NAMES, *score))
    if column is not None and (
        is_labelled or (len(draft.free) > 1 and not draft.vocabulary.numeric)
    ):
        cells = draft.table.columns[column].take(_SAMPLE)
        usable = np.isfinite(confidences(numbers_in(cells)))
        is_rating = (
            draft.keywords[column] == "score" and not (np.abs(numbers_in(cells) - 0.5) < 0.5).any()
        )
        if 2 * usable.sum() > cells.filled.sum() and not is_rating:
            yield Claim(column, CONFIDENCE, Strength.NAME, "name")


def in_place_of_a_label(draft: Draft) -> Iterator[Claim]:
    """With no column named like a label, the probabilities are the reply."""
    stated = [claim for claim in draft.claims if claim.role == PROBABILITIES]
    labels = (
        draft.named((*names.LABEL_NAMES, *names.REPLY_NAMES)) is not None and draft.role == "model"
    )
    if stated and not draft.has("model") and not labels:
        rater = None if draft.role == "model" else "model"
        yield replace(
            stated[0], answers=Answers(stated[0].column, draft.variables[0], "model", rater)
        )
