"""What the raters of each sheet are called."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from reportgen.model.notices.base import Notice
from reportgen.model.notices.reading import CodersMerged, MaybeSameCoder
from reportgen.read.content import names
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import combined
from reportgen.read.content.spelling import keyword, tidy
from reportgen.read.layout.shapes.keys import codes
from reportgen.read.layout.sheets import CONSTANTS, LabelSheet


def with_names(sheets: list[LabelSheet]) -> list[LabelSheet]:
    return _in_one_spelling(_named(sheets))


def _named(sheets: list[LabelSheet]) -> list[LabelSheet]:
    """Each rater goes by the first of their possible names that tells them from the others."""
    peers: dict[tuple[object, ...], list[LabelSheet]] = defaultdict(list)
    for sheet in sheets:
        if sheet.layout.answers:
            variables = frozenset(answers.variable for answers in sheet.layout.answers)
            peers[sheet.kind, variables, *map(sheet.constants.get, CONSTANTS)].append(sheet)
    # A column that is called the same in several files is the question's name, not a rater's.
    columns = Counter(
        name
        for sheet in sheets
        for name in {sheet.table.names[a.column] for a in sheet.layout.answers if a.rater is None}
    )
    chosen = {}
    for group in peers.values():
        options = {sheet: dict(_possible_names(sheet, columns)) for sheet in group}
        uses = Counter(option for own in options.values() for option in own.items())
        for sheet, own in options.items():
            telling = (name for how, name in own.items() if uses[how, name] == 1)
            chosen[sheet] = sheet.source.owner or next(telling, own["path"])
    return [replace(sheet, name=chosen.get(sheet, "")) for sheet in sheets]


def _possible_names(sheet: LabelSheet, columns: Counter[str]) -> Iterator[tuple[str, str]]:
    table, source = sheet.table, sheet.source
    unnamed = [answers for answers in sheet.layout.answers if answers.rater is None]
    if keyword(source.path.stem) in names.GOLD_NAMES and sheet.kind == "annotations":
        yield "gold", source.path.stem
    if len(unnamed) == 1 and sheet.format in ("table", "json") and not source.spec.columns:
        name = table.names[unnamed[0].column]
        word = keyword(name)
        generic = word in names.GENERIC_NAMES or keyword(unnamed[0].variable) in word
        if columns[name] == 1 and not generic and not names.UNNAMED.fullmatch(word):
            yield "column", name
    title = table.place.sheet or ""
    says_when = tidy(title) in sheet.constants.values()
    if title and not says_when and not names.DEFAULT_SHEET.fullmatch(keyword(title)):
        yield "sheet", tidy(title)
    yield "stem", source.path.stem
    if folder := source.path.absolute().parent.name:
        yield "folder", folder
    yield "path", f"{source.place.file} {title}".strip()


def _in_one_spelling(sheets: list[LabelSheet]) -> list[LabelSheet]:
    """Anna and ANNA are one coder, under the commoner spelling, unless both rated the same item."""
    typed = [sheet for sheet in sheets if sheet.kind == "annotations" and sheet.has("coder")]
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for column in (sheet.column("coder") for sheet in typed):
        for name, count in zip(column.values, np.bincount(column.codes).tolist(), strict=False):
            spellings[tidy(name).casefold()][tidy(name)] += count
    usual: dict[str, str] = {}
    doubts: list[Notice] = []
    for counts in (counts for counts in spellings.values() if len(counts) > 1):
        if not (shared := _items_in_common(typed, list(counts))):
            usual |= dict.fromkeys(counts, min(counts, key=lambda name: (-counts[name], name)))
        elif 2 * shared <= min(counts.values()) + 1:
            doubts.append(MaybeSameCoder(coders=list(counts), count=shared))
    sheets = [_respelt(sheet, usual) if usual and sheet in typed else sheet for sheet in sheets]
    return [_with_notices(sheet, doubts * (nth == 0)) for nth, sheet in enumerate(sheets)]


def _with_notices(sheet: LabelSheet, notices: Sequence[Notice]) -> LabelSheet:
    table = replace(sheet.table, notices=(*sheet.table.notices, *notices))
    return replace(sheet, table=table) if notices else sheet


def _items_in_common(sheets: Sequence[LabelSheet], spellings: list[str]) -> int:
    def column(role: str) -> TextColumn:
        return TextColumn.joined([sheet.column(role) for sheet in sheets])

    coder = column("coder").map(tidy)
    rows = coder.test(spellings.__contains__)
    key = "id" if all(sheet.has("id") for sheet in sheets) else "text"
    item = codes([column(role).take(rows) for role in (key, *CONSTANTS)], int(rows.sum()))
    return int(combined(item, coder.codes[rows]).max() - item.max())


def _respelt(sheet: LabelSheet, usual: dict[str, str]) -> LabelSheet:
    table, position = sheet.table, sheet.layout.about["coder"]
    typed = table.columns[position].map(tidy)
    if not (changed := [name for name in typed.distinct if usual.get(name, name) != name]):
        return sheet
    coders = list(dict.fromkeys(usual[name] for name in changed))
    notice = CodersMerged(**table.place.origin, coders=coders, count=len(changed))
    columns = list(table.columns)
    columns[position] = typed.map(lambda name: usual.get(name, name))
    return _with_notices(replace(sheet, table=replace(table, columns=tuple(columns))), [notice])
