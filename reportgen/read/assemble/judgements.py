"""The long form: a judgement per row and column of labels, with its rater and its cell as typed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from reportgen.model.arrays import Flags, Ints
from reportgen.model.errors import InputError
from reportgen.model.ratings import Rater, Role
from reportgen.read.align.rows import Rows
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import combined, first_rows
from reportgen.read.content.names import GOLD_NAMES
from reportgen.read.content.spelling import keyword, natural, tidy
from reportgen.read.files.place import quoted
from reportgen.read.layout.draft import ROLE_OF_KIND, Answers
from reportgen.read.layout.sheets import LabelSheet

GOLD = "gold"


@dataclass(frozen=True, eq=False)
class Judgements:
    """One variable's judgements. People's empty cells have none; a model's is an empty reply."""

    row: Ints
    rater: Ints
    cell: TextColumn
    raters: tuple[Rater, ...]

    def where(self, keep: Flags) -> Judgements:
        if keep.all():
            return self
        return replace(self, row=self.row[keep], rater=self.rater[keep], cell=self.cell.take(keep))

    def by(self, role: Role) -> Flags:
        return np.array([rater.role == role for rater in self.raters], dtype=bool)[self.rater]

    def error(self, rows: Rows, judgement: int, message: str) -> InputError:
        """The message follows who gave what."""
        rater = self.raters[self.rater[judgement]]
        who = "the gold label is" if rater.role == "gold" else f"{rater.name} gave"
        return rows.error(self.row[judgement], f"{who} {quoted(self.cell[judgement])}, {message}")


def gather_judgements(rows: Rows, variables: Sequence[str]) -> dict[str, Judgements]:
    """All variables share one list of raters, in the order given."""
    raters: dict[Rater, int] = {}
    found: dict[str, list[tuple[Ints, Ints, TextColumn]]] = {name: [] for name in variables}
    for position, sheet in enumerate(rows.sheets):
        for answers in sheet.layout.answers:
            column = sheet.table.columns[answers.column]
            given = _asked(sheet, column) if answers.role == "model" else column.filled
            answered = np.flatnonzero(given if answers.rows is None else given & answers.rows)
            rater = _raters(sheet, answers, answered, raters)
            found[answers.variable].append(
                (answered + rows.starts[position], rater, column.take(answered))
            )
    _refuse_mixed_rounds(rows, list(raters))
    judgements = {}
    for name, pieces in found.items():
        if not pieces:
            raise rows.sheets[0].table.place.error(
                f'neither this nor any other file has a column for the variable "{name}". Name it '
                f'under "columns", as in "columns: {{{name}: …}}", or remove the variable.'
            )
        row, who, cells = zip(*pieces, strict=True)
        judgements[name] = Judgements(
            np.concatenate(row), np.concatenate(who), TextColumn.joined(cells), tuple(raters)
        )
    return judgements


def _asked(sheet: LabelSheet, replies: TextColumn) -> Flags:
    """A model was not run on a split in which its column is empty throughout."""
    split = sheet.column("split").codes
    return np.isin(split, split[replies.filled]) | ~replies.filled.any()


def _raters(sheet: LabelSheet, answers: Answers, answered: Ints, raters: dict[Rater, int]) -> Ints:
    """The rater of each of these rows, who is added to `raters` when first met."""
    by_column = sheet.has("coder") and answers.rater is None and answers.role != "gold"
    by_column &= answers.role == ROLE_OF_KIND[sheet.kind]
    names = (
        sheet.column("coder")
        if by_column
        else TextColumn.constant(answers.rater or sheet.name, len(sheet.table))
    )
    times = sheet.column("run" if answers.role == "model" else "round")
    key = combined(names.codes[answered], times.codes[answered])
    firsts = answered[first_rows(key, int(key.max(initial=-1)) + 1)].tolist()
    # Rounds called "pilot" and "main" have no order but that of the rows.
    numbered = all(any(map(str.isdigit, time)) for time in times.distinct)
    appearance = {time: i for i, time in enumerate(dict.fromkeys(times[row] for row in firsts))}

    def order(code: int) -> tuple[object, ...]:
        time = times[firsts[code]]
        # Models keep the order given, which is the order in which they were tried.
        name = 0 if answers.role == "model" else natural(names[firsts[code]])
        return natural(time) if numbered else appearance[time], name

    codes = np.zeros(len(firsts), dtype=np.int32)
    for code in sorted(range(len(firsts)), key=order):
        name, time = tidy(names[firsts[code]]), tidy(times[firsts[code]]) or None
        if not name:
            raise sheet.table.place.error(
                f"the row does not say which {answers.role} gave its label. Fill that cell in.",
                sheet.table.numbers[firsts[code]],
            )
        if answers.role == "model":
            rater = Rater(name, "model", run=time)
        elif answers.role == "gold" or (answers.rater is None and keyword(name) in GOLD_NAMES):
            rater = Rater(GOLD, "gold", round=time)
        else:
            rater = Rater(name, round=time)
        codes[code] = raters.setdefault(rater, len(raters))
    return codes[key]


def _refuse_mixed_rounds(rows: Rows, raters: Sequence[Rater]) -> None:
    rounds = [rater.round for rater in raters if rater.role == "coder"]
    if None in rounds and any(rounds):
        coded = [any(a.role == "coder" for a in sheet.layout.answers) for sheet in rows.sheets]
        lacking = rows.in_sheets(coded) & rows.labelled & ~rows.column("round").filled
        raise rows.error(
            int(lacking.argmax()),
            "these labels belong to no round, while others do. Give them one: in a round column, "
            'in the name of the sheet, as in "round 2", or under "round" in study.yml.',
        )
