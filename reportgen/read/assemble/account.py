"""What became of every row and column."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum

import numpy as np

from reportgen.model.arrays import Ints
from reportgen.model.notice import Notice
from reportgen.model.study import SourceAccount
from reportgen.read.align.rows import Rows
from reportgen.read.config.request import UNNAMED_VARIABLE
from reportgen.read.content.names import LIKE_A_MODELS_NAME
from reportgen.read.content.spelling import keyword
from reportgen.read.content.table import origin
from reportgen.read.layout.sheets import Part


class Fate(IntEnum):
    """Of the fates of a row's cells, the last in this order is the row's."""

    NO_LABEL = 0
    CODER_NOT_CHOSEN = 1
    UNKNOWN_ITEM = 2
    REPLACED = 3
    DUPLICATE = 4
    TAKEN = 5


class Fates:
    """The fate of each row, and how many labels of each part met each fate."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.fate = np.zeros(len(rows), dtype=np.int8)
        self.labels = np.zeros((len(Fate), len(rows.parts)), dtype=np.int64)

    def record(self, row: Ints, fate: Fate) -> None:
        """One label in each of these rows met this fate."""
        self.fate[row] = np.maximum(self.fate[row], fate)
        self.labels[fate] += np.bincount(self.rows.part[row], minlength=len(self.rows.parts))

    def accounts(self, parts: Sequence[Part]) -> tuple[SourceAccount, ...]:
        position = {part: i for i, part in enumerate(self.rows.parts)}
        return tuple(self._account(part, position.get(part)) for part in parts)

    def _account(self, part: Part, position: int | None) -> SourceAccount:
        table = part.table
        skipped = Counter(table.skipped)
        taken = ratings = blanks = 0
        if position is None:
            skipped["not a table of labels"] = len(table)
        else:
            # An export's record or a printed table's row can stand for many rows here.
            fates = np.full(table.numbers.max(initial=0) + 1, -1, dtype=np.int8)
            np.maximum.at(fates, table.numbers, self.fate[self.rows.span(position)])
            counts = np.bincount(fates[fates >= 0], minlength=len(Fate)).tolist()
            skipped.update({f.name.lower().replace("_", " "): counts[f] for f in list(Fate)[:-1]})
            taken, ratings = counts[Fate.TAKEN], int(self.labels[Fate.TAKEN, position])
            blanks = len(table) * len(part.layout.answers) - int(self.labels[:, position].sum())
        return SourceAccount(
            file=table.place.file,
            sheet=table.place.sheet,
            format=part.format,
            checksum=part.checksum,
            columns=tuple(zip(table.names, roles_of(part), strict=True)),
            rows=taken + skipped.total(),
            skipped=dict(+skipped),
            ratings=ratings,
            blanks=blanks,
        )

    def notices(self, parts: Sequence[Part]) -> Iterator[Notice]:
        # One file can be both the gold and a prediction, with other columns each time.
        used: dict[tuple[str, str | None], set[int]] = defaultdict(set)
        for part in parts:
            used[part.checksum, part.table.place.sheet] |= part.layout.used
        for part in parts:
            table, taken = part.table, used[part.checksum, part.table.place.sheet]
            if part.layout.answers:
                yield from table.notices
                ignored = [
                    name
                    for i, name in enumerate(table.names)
                    if i not in taken and table.columns[i].filled.any()
                ]
                if ignored:
                    yield Notice("ignored-columns", origin(table.place) | {"columns": ignored})
                if doubtful := _doubtful_coders(part):
                    yield Notice("maybe-not-a-coder", origin(table.place) | {"columns": doubtful})
                yield from _maybe_counts(part)
            elif len(table) and not taken:
                yield Notice("skipped-sheet", origin(table.place))
        for position, part in enumerate(self.rows.parts):
            if count := int((self.fate[self.rows.span(position)] == Fate.UNKNOWN_ITEM).sum()):
                yield Notice("unknown-items", origin(part.table.place) | {"count": count})


def _doubtful_coders(part: Part) -> list[str]:
    """Columns taken for coders by their content, though named unlike the others."""
    coders = [a.rater for a in part.layout.answers if a.role == "coder" and a.rater]
    doubtful = [
        name
        for name in dict.fromkeys(coders)
        if keyword(name) == "label" or LIKE_A_MODELS_NAME.search(keyword(name))
    ]
    return [] if part.source.spec.columns or set(doubtful) == set(coders) else doubtful


def _maybe_counts(part: Part) -> Iterator[Notice]:
    """Coders' ratings do not add up to the same total in every row, but counts per label do."""
    coders = [a.column for a in part.layout.answers if a.role == "coder"]
    columns = [part.table.columns[column] for column in coders]
    small = (len(c.values) < 100 and all(map(str.isdecimal, c.values)) for c in columns)
    if len(coders) < 2 or len(part.table) < 5 or part.source.spec.columns or not all(small):
        return
    totals = sum(column.values.astype(float)[column.codes] for column in columns)
    if np.ptp(totals) == 0 and np.max(totals) > 1 and any(len(c.values) > 1 for c in columns):
        fields = {"columns": [part.table.names[c] for c in coders], "total": float(np.max(totals))}
        yield Notice("maybe-counts", origin(part.table.place) | fields)


def roles_of(part: Part) -> list[str]:
    roles = ["ignored"] * len(part.table.names)
    for role, column in part.layout.about.items():
        roles[column] = role
    variables: dict[int, list[str]] = defaultdict(list)
    for answers in part.layout.answers:
        whose = answers.role if answers.rater or answers.role == "gold" else "label"
        variables[answers.column].append(answers.variable)
        asked = ", ".join(variables[answers.column])
        roles[answers.column] = whose if asked == UNNAMED_VARIABLE else f"{whose} ({asked})"
    return roles
