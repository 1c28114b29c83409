"""Leaving one rating per item and rater, where rows come twice."""

import numpy as np

from reportgen.model.arrays import Flags, Ints
from reportgen.read.align.rows import Rows
from reportgen.read.assemble.judgements import CodedJudgements, Judgements
from reportgen.read.content.keys import combined, first_rows
from reportgen.read.content.spelling import is_rounded
from reportgen.read.files.place import quoted
from reportgen.read.labels.replies import is_no_reply
from reportgen.read.layout.draft import ROLE_OF_KIND


def find_repeats(rows: Rows, judgements: CodedJudgements) -> tuple[Flags, Flags]:
    """Which judgements give way to another, and which say again what an earlier one said."""
    key, label = combined(judgements.item, judgements.rater), judgements.label
    if key.max(initial=-1) + 1 == len(key):
        return np.zeros(len(key), dtype=bool), np.zeros(len(key), dtype=bool)
    # A gold source overrules a Final column, and a retried request its failure.
    from_gold_source = rows.in_sheets(lambda sheet: sheet.source.kind == "gold")
    strong = np.where(
        judgements.by("model"), ~judgements.cell.test(is_no_reply), from_gold_source[judgements.row]
    )
    replaced = ~strong & (first_rows(key, len(key), strong)[key] >= 0)
    first = first_rows(key, len(key), ~replaced)[key]
    repeated = ~replaced & (first != np.arange(len(key)))
    if (conflict := repeated & (label != label[first])).any():
        judgement = int(conflict.argmax())
        row, other = int(judgements.row[judgement]), int(judgements.row[first[judgement]])
        name = rows.column("id")[row]
        raise judgements.error(
            rows,
            judgement,
            f"but {rows.where(other, row)} has {quoted(judgements.cell[first[judgement]])} "
            f"for the same item{f', {quoted(name)}' if name else ''}. Keep one of the two. "
            + _remedy(rows, row, other),
        )
    return replaced, repeated


def _remedy(rows: Rows, row: int, other: int) -> str:
    sheet = rows.sheet_of(row)
    if is_rounded(rows.column("id")[row]):
        return "A spreadsheet has rounded the ids: import that column as text, and save again."
    if not sheet.table.has_header:
        return (
            "If the file has a row per rating, name its columns in study.yml, as in "
            '"header: [item, coder, label]".'
        )
    by_coders, named = sheet.kind == "annotations", sheet.layout.answers[0].rater
    if by_coders and named and sheet is not rows.sheet_of(other):
        return (
            "If the files are different coders' and the columns questions, list those under "
            '"variables" in study.yml; if the items were labelled again, give each its "round".'
        )
    again = "run" if sheet.kind == "predictions" else "round"
    others = ' If an item can have several labels, a row for each, write "level: set".'
    if sheet.kind == "predictions":
        others = ""
    elif by_coders and not named and not sheet.has("coder"):
        others = ' If the rows are ratings by different people, add "unnamed: true" to the source.'
    return (
        f'If the item was labelled again, give each time its "{again}"; if ids restart, give each '
        f'stretch its "split" or "subset": in a column of that name, or in study.yml.{others}'
    )


def intended_rows(rows: Rows, judgements: Judgements) -> Ints:
    """Of the judgements that their source is for: gold beside each coder's label may repeat."""
    meant = np.array([ROLE_OF_KIND[sheet.kind] for sheet in rows.sheets])
    roles = np.array([rater.role for rater in judgements.raters])
    return judgements.row[meant[rows.sheet[judgements.row]] == roles[judgements.rater]]
