"""From a table's judgements to variables: which of them count, and the ratings that they make."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.notices.base import Notice
from reportgen.model.notices.decisions import CorpusUndeclared
from reportgen.model.study import Variable
from reportgen.read.align.matching import Matching
from reportgen.read.align.rows import Rows
from reportgen.read.assemble.account import RowAccount, RowOutcome
from reportgen.read.assemble.duplicates import find_repeats, intended_rows
from reportgen.read.assemble.judgements import Judgements
from reportgen.read.assemble.probabilities import ProbabilityReader, with_other_labels
from reportgen.read.content.spelling import fold, number
from reportgen.read.files import limits
from reportgen.read.files.place import listed, quoted, suggestion
from reportgen.read.labels.coding import too_many_labels
from reportgen.read.labels.vocabulary import Vocabulary

MANY_MORE, LEAST_UNCODED = 2, 100
"""With this many times the coded items, and at least so many, a model has labelled a corpus."""


def rated_items(
    matching: Matching,
    judgements: Mapping[str, Judgements],
    vocabularies: Mapping[str, Vocabulary],
    is_sample: bool,
) -> tuple[Matching, list[Notice]]:
    """Those that a person gave a label; where they are a sample, all that a model did too."""
    rows = matching.rows
    rated, replied = np.zeros((2, len(matching) + 1), dtype=bool)
    # A worksheet brings in no item, unless it is all there is.
    alone = all(sheet.table.is_worksheet or sheet.kind == "predictions" for sheet in rows.sheets)
    counted = rows.in_sheets(lambda sheet: alone or not sheet.table.is_worksheet)
    for name, answers in judgements.items():
        people = answers.where(~answers.by("model") & counted[answers.row])
        if (count := len(people.cell.values)) > limits.FINE_LABELS:
            raise people.error(rows, 0, too_many_labels(count, limits.FINE_LABELS))
        given = vocabularies[name].given(people.cell.values.tolist())[people.cell.codes]
        if not given.any():
            raise rows.sheets[0].table.place.error(
                f"no person gave any {name}, here or in another file: those cells are empty or "
                'count as missing. Check the file, and "missing" and "columns" in study.yml.'
            )
        rated[matching.item[people.row[given]]] = True
        replied[matching.item[answers.row[answers.by("model")]]] = True
    # The last place took the rows of no item.
    rated, replied = rated[:-1], replied[:-1]
    kept = matching.keeping(rated)
    _refuse_strangers(rows, kept.item)
    if is_sample:
        return matching.keeping(rated | replied), []
    uncoded = int((replied & ~rated).sum())
    is_corpus = uncoded >= max(LEAST_UNCODED, MANY_MORE * len(kept))
    return kept, [CorpusUndeclared(coded=len(kept), uncoded=uncoded)] if is_corpus else []


def make_variable(
    given: Judgements, vocabulary: Vocabulary, matching: Matching, account: RowAccount, senses: bool
) -> tuple[Variable, list[Notice]]:
    rows, known = matching.rows, matching.item[given.row] >= 0
    in_worksheet = rows.in_sheets(lambda sheet: sheet.table.is_worksheet)
    # A person's row can only lack an item by saying that its label is missing.
    left_out = ~known & given.cell.filled & (given.by("model") | in_worksheet[given.row])
    account.record(given.row[left_out], RowOutcome.UNKNOWN_ITEM)
    given = with_other_labels(rows, given.where(known), vocabulary)
    _refuse_new_decisions(rows, given, in_worksheet[given.row], vocabulary)
    coded = given.coded(matching.item[given.row], vocabulary, partial(given.error, rows), senses)
    coded = coded.where(coded.label != MISSING)
    replaced, repeated = find_repeats(rows, coded)
    taken = coded.where(~replaced & ~repeated)
    account.record(coded.row[replaced], RowOutcome.REPLACED)
    account.record(coded.row[repeated], RowOutcome.DUPLICATE)
    account.record(taken.row, RowOutcome.TAKEN)
    account.repeats[intended_rows(rows, coded.where(repeated))] = True
    reader = ProbabilityReader(rows, vocabulary, coded.scheme)
    sure = reader.by_rater(taken)
    variable = taken.as_variable(vocabulary, len(matching))
    by_code = {n: sure[rater] for n, rater in enumerate(variable.ratings.raters) if rater in sure}
    return replace(variable, probabilities=by_code), [*coded.notices, *reader.notices]


def _refuse_strangers(rows: Rows, item: Ints) -> None:
    """A prediction file or worksheet that fits no item at all is the wrong file."""
    for sheet, span in rows.spans.items():
        if (sheet.kind == "predictions" or sheet.table.is_worksheet) and (item[span] < 0).all():
            key = "id" if sheet.has("id") else "text"
            unknown, others = sheet.column(key).distinct, rows.column(key).take(item >= 0).distinct
            raise sheet.table.place.error(
                f"none of its items is one that a person labelled: its {key}s are "
                f"{listed(unknown[:3])}, theirs {listed(others[:3])}. Use the same {key}s, "
                'splits and subsets in both, or name the right column under "columns".'
            )


def _refuse_new_decisions(
    rows: Rows, judgements: Judgements, decided: Flags, vocabulary: Vocabulary
) -> None:
    """With no declared labels, a slip in a worksheet would become a label of its own."""
    if vocabulary.definitions or vocabulary.numeric or not decided.any():
        return
    labels_in = vocabulary.labels_in
    cells = judgements.cell.take(~decided & ~judgements.by("model")).distinct
    used = {fold(label): label for cell in cells for label in labels_in(cell)}
    steps = [number(key) or 0 for key in used] if vocabulary.level == "ordinal" else []

    def is_new(label: str) -> bool:
        value = number(label)
        between = bool(steps) and value is not None and min(steps) <= value <= max(steps)
        return fold(label) not in used and not between

    new = decided & judgements.cell.test(lambda cell: any(map(is_new, labels_in(cell))))
    if used and new.any():
        judgement = int(new.argmax())
        label = next(filter(is_new, labels_in(judgements.cell[judgement])))
        raise rows.error(
            judgements.row[judgement],
            f"the decision {quoted(label)} is a label that no coder used. "
            f"{suggestion(label, sorted(used.values()))} "
            'To add a label, declare them all under "labels" in study.yml.',
        )
