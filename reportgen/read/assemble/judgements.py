"""The long form: a judgement per cell of labels, as typed, then coded, then as a variable."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Self, TypeVar

import numpy as np

from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.errors import InputError
from reportgen.model.ratings import CodedRatings, Rater, Role
from reportgen.model.settings import Plan
from reportgen.model.study import Variable
from reportgen.read.align.documents import RatersSpans
from reportgen.read.align.rows import Rows
from reportgen.read.align.word_items import Annotation
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import combined, first_rows
from reportgen.read.content.names import GOLD_NAMES
from reportgen.read.content.spelling import keyword, natural, tidy
from reportgen.read.files.place import quoted
from reportgen.read.labels.coding import Coding, Refusal, code_labels
from reportgen.read.labels.vocabulary import Vocabulary
from reportgen.read.layout.draft import ROLE_OF_KIND, Answers
from reportgen.read.layout.sheets import LabelSheet

GOLD = "gold"
Tagger = TypeVar("Tagger", Annotation, RatersSpans)
_ROLE_ORDER = ("coder", "gold", "model")


@dataclass(frozen=True, eq=False)
class Judgements:
    """One variable's judgements. People's empty cells have none; a model's is an empty reply."""

    row: Ints
    rater: Ints
    cell: TextColumn
    raters: tuple[Rater, ...]

    def where(self, keep: Flags) -> Self:
        if keep.all():
            return self
        arrays: dict[str, Any] = {
            k: v[keep] for k, v in vars(self).items() if type(v) is np.ndarray
        }
        return replace(self, cell=self.cell.take(keep), **arrays)

    def by(self, role: Role) -> Flags:
        return np.array([rater.role == role for rater in self.raters], dtype=bool)[self.rater]

    def error(self, rows: Rows, judgement: int, message: str) -> InputError:
        """The message follows who gave what."""
        rater = self.raters[self.rater[judgement]]
        who = "the gold label is" if rater.role == "gold" else f"{rater.name} gave"
        return rows.error(self.row[judgement], f"{who} {quoted(self.cell[judgement])}, {message}")

    def coded(
        self, item: Ints, vocabulary: Vocabulary, refuse: Refusal, senses: bool = False
    ) -> CodedJudgements:
        """`item` gives each judgement's, and `refuse` makes the error for one."""
        coding = code_labels(self.cell, self.by("model"), vocabulary, refuse, senses)
        return CodedJudgements(**vars(self), **vars(coding), item=item)


@dataclass(frozen=True, eq=False)
class CodedJudgements(Judgements, Coding):
    """Judgements with their items, and the codes of their labels."""

    item: Ints

    def of_each_rater(self) -> list[Ints]:
        return [self.label[self.rater == code] for code in range(len(self.raters))]

    def as_variable(
        self, vocabulary: Vocabulary, n_items: int, plan: Plan | None = None
    ) -> Variable:
        """Its ratings are in order of rater and item, whatever the shape of the files."""
        rated = self.where(self.label != MISSING)
        active = np.unique(rated.rater).tolist()
        active.sort(key=lambda code: _ROLE_ORDER.index(self.raters[code].role))
        recode = np.zeros(len(self.raters), dtype=np.int64)
        recode[active] = np.arange(len(active))
        item, rater, label = rated.item, recode[rated.rater], rated.label
        order = np.argsort(rater * n_items + item, kind="stable")
        invalid = order[label[order] == self.scheme.invalid]
        keys = zip(rater[invalid].tolist(), item[invalid].tolist(), strict=True)
        replies = dict(zip(keys, rated.cell.take(invalid).cells.tolist(), strict=True))
        raters = tuple(self.raters[code] for code in active)
        ratings = CodedRatings(item, rater, label, self.scheme, raters, n_items).where(order)
        return Variable(
            vocabulary.name, ratings, plan or vocabulary.plan(self.scheme.choices), replies
        )


def code_tags(tags: Mapping[Tagger, Sequence[str]], vocabulary: Vocabulary) -> CodedJudgements:
    """Each rater's tags of words or labels of spans. A row is a position among one rater's."""
    taggers, sizes = list(tags), list(map(len, tags.values()))
    given = Judgements(
        row=np.concatenate(list(map(np.arange, sizes))),
        rater=np.repeat(np.arange(len(sizes)), sizes),
        cell=TextColumn.of(list(chain.from_iterable(tags.values()))),
        raters=tuple(tagger.rater for tagger in tags),
    )

    def refuse(n: int, message: str) -> InputError:
        said = f"the label is {quoted(given.cell[n])}, {message}"
        return taggers[given.rater[n]].error(given.row[n], said)

    return given.coded(np.concatenate([tagger.item for tagger in tags]), vocabulary, refuse)


def gather_judgements(rows: Rows, variables: Sequence[str]) -> dict[str, Judgements]:
    """All variables share one list of raters, in the order given."""
    raters: dict[Rater, int] = {}
    by_variable: dict[str, list[tuple[Ints, Ints, TextColumn]]] = {name: [] for name in variables}
    for sheet, span in rows.spans.items():
        for answers in sheet.layout.answers:
            column = sheet.table.columns[answers.column]
            given = _asked(sheet, column) if answers.role == "model" else column.filled
            answered = np.flatnonzero(given if answers.rows is None else given & answers.rows)
            rater = _raters(sheet, answers, answered, raters)
            by_variable[answers.variable].append(
                (answered + span.start, rater, column.take(answered))
            )
    _refuse_mixed_rounds(rows, list(raters))
    judgements = {}
    for name, pieces in by_variable.items():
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
    name_of_all = TextColumn.constant(answers.rater or sheet.name, len(sheet.table))
    names = sheet.column("coder") if by_column else name_of_all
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
        coded = rows.in_sheets(lambda sheet: any(a.role == "coder" for a in sheet.layout.answers))
        lacking = coded & rows.labelled & ~rows.column("round").filled
        raise rows.error(
            int(lacking.argmax()),
            "these labels belong to no round, while others do. Give them one: in a round column, "
            'in the name of the sheet, as in "round 2", or under "round" in study.yml.',
        )
