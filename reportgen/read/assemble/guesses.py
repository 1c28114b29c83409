"""Handing over what was guessed and what was left unused, for the analysis to doubt."""

from collections.abc import Iterator, Sequence
from os.path import commonprefix

import numpy as np

from reportgen.model.arrays import MISSING, Ints
from reportgen.model.guesses import GuessedRater, Guesses, Holder, Likeness, SpareColumn
from reportgen.model.scheme import Scheme
from reportgen.model.study import Variable
from reportgen.read.align.rows import Rows, codes_of
from reportgen.read.assemble.value_labels import codes_behind
from reportgen.read.config.request import Request
from reportgen.read.content import names
from reportgen.read.content.spelling import fold, keyword, number, tidy
from reportgen.read.layout.draft import ROLE_OF_KIND, Answers, Strength
from reportgen.read.layout.sheets import LabelSheet

_MOST_RATERS = 200
_MOST_SPARE = 50


def guesses_of(
    rows: Rows, item: Ints, variables: Sequence[Variable], listed: int, request: Request
) -> Guesses:
    """`item` gives each row's item."""
    raters: dict[tuple[str, str], GuessedRater] = {}
    spare: list[SpareColumn] = []
    known = {keyword(rater.name) for variable in variables for rater in variable.ratings.raters}
    sheets, coders_stated = rows.sheets[:_MOST_RATERS], bool(request.coders)
    gold = {s.table.names[a.column] for s in sheets for a in s.layout.answers if a.role == "gold"}
    for sheet in sheets:
        is_named = not sheet.table.is_worksheet and sheet.table.coders_known and _answers(sheet)
        if not is_named or (coders_stated and sheet.kind == "annotations" and _has_columns(sheet)):
            continue
        if not (coders_stated and sheet.kind == "annotations"):
            raters |= {
                (rater.name, rater.role): rater for rater in _guessed_raters(sheet, known, gold)
            }
        if len(variables) == 1 and len(spare) < _MOST_SPARE and not _are_stated(sheet):
            spare += _spare_columns(sheet, item[rows.spans[sheet]], variables[0].scheme)
    undeclared = (v for v in variables if not request.variables[v.name].labels)
    codes = {v.name: codes_behind(v.name, v.scheme, sheets) for v in undeclared}
    codes = {name: numbers for name, numbers in codes.items() if not np.isnan(numbers).any()}
    return Guesses(tuple(raters.values()), tuple(spare[:_MOST_SPARE]), listed, codes)


def _answers(sheet: LabelSheet) -> list[Answers]:
    return [a for a in sheet.layout.answers if a.role == ROLE_OF_KIND[sheet.kind]]


def _has_columns(sheet: LabelSheet) -> bool:
    return len({answers.rater for answers in _answers(sheet)}) > 1


def _are_stated(sheet: LabelSheet) -> bool:
    columns = {answers.column for answers in _answers(sheet)}
    claims = (claim for claim in sheet.layout.claims if claim.column in columns)
    return any(claim.strength >= Strength.FORMAT for claim in claims)


def _holder(sheet: LabelSheet) -> Holder:
    return "column" if _has_columns(sheet) else "rows" if sheet.has("coder") else "table"


def _names(sheet: LabelSheet) -> list[str]:
    if _holder(sheet) == "rows":
        return list(map(tidy, sheet.column("coder").distinct[:_MOST_RATERS]))
    return list(dict.fromkeys(tidy(a.rater or sheet.name) for a in _answers(sheet)))


def _guessed_raters(sheet: LabelSheet, known: set[str], gold: set[str]) -> Iterator[GuessedRater]:
    holder, place = _holder(sheet), sheet.table.place
    if holder != "column" or not _are_stated(sheet):
        role, raters = ROLE_OF_KIND[sheet.kind], _names(sheet)
        for name in raters:
            like = _likeness(name, raters if holder == "column" else [], known)
            like = "gold" if (role, holder) == ("model", "column") and name in gold else like
            # Without a header, the names are ours.
            like = like if sheet.table.has_header or holder != "column" else None
            yield GuessedRater(name, role, holder, place.file, place.sheet, like)


def _likeness(name: str, headings: list[str], known: set[str]) -> Likeness:
    word = keyword(name)
    if headings and (word == "label" or names.LIKE_A_MODELS_NAME.search(word)):
        return "other"
    if word.rpartition("_")[0] in known:
        return "version"
    if names.LIKE_A_CODER.search(word):
        return "coder"
    others = [keyword(heading) for heading in headings if heading != name]
    stem = commonprefix(others) if len(others) > 1 else ""  # noqa: RUF071 (no paths)
    in_series = len(stem) > 1 and all(len(other) <= len(stem) + 2 for other in others)
    return "odd one out" if in_series and not word.startswith(stem) else None


def _spare_columns(sheet: LabelSheet, item: Ints, scheme: Scheme) -> Iterator[SpareColumn]:
    table, used, answers = sheet.table, sheet.layout.used, _answers(sheet)
    # A column called gold is known for what it is.
    used |= {c.column for c in sheet.layout.claims if c.reason in ("other-source", "stated")}
    used |= {claim.column for claim in sheet.layout.claims if claim.reason == "second-gold"}
    for position, column in enumerate(table.columns):
        if position not in used and 1 < len(column.values) <= 3 * len(scheme) + 20:
            cells = column.map(lambda cell: fold(cell.strip("\"'. ")))
            values = tuple(cells.values)
            yield SpareColumn(
                table.names[position],
                table.place.file,
                table.place.sheet,
                ROLE_OF_KIND[sheet.kind],
                _holder(sheet),
                tuple(_names(sheet)),
                table.names[answers[0].column],
                item,
                codes_of(cells),
                values,
                _spelt(values, scheme),
            )


def _spelt(values: Sequence[str], scheme: Scheme) -> Ints:
    """The label that each value is, or alone begins."""
    labels = {fold(label): code for code, label in enumerate(scheme.labels)}

    def spelt(value: str) -> int:
        if value in labels or not value or number(value) is not None or len(labels) > 100:
            return labels.get(value, MISSING)
        begun = [
            c for label, c in labels.items() if label.startswith(value) or value.startswith(label)
        ]
        return begun[0] if len(begun) == 1 else MISSING

    return np.array(list(map(spelt, values)))
