"""What an adjudicator has entered in a worksheet so far, so that a new one can keep it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from reportgen.model.scheme import Scheme
from reportgen.read.config.sources import OpenFile, Source
from reportgen.read.config.spec import SourceSpec, VariableSpec
from reportgen.read.content.spelling import number, plain_id, tidy
from reportgen.read.content.table import RawTable
from reportgen.read.files.place import Place, listed, quoted
from reportgen.read.files.text import shown_name
from reportgen.read.formats.tables import tabular
from reportgen.read.labels.vocabulary import Vocabulary
from reportgen.read.layout.worksheet import (
    AGREED,
    FINAL,
    LABELS_SHEET,
    OCCURRENCE,
    REASON,
    as_written,
    heading,
    is_worksheet,
)

Cells = dict[str, str]


@dataclass(frozen=True)
class Earlier:
    """The rows of a worksheet: by the position of their item, and those of no present item."""

    headings: tuple[str, ...]
    by_item: Mapping[int, Cells]
    departed: Sequence[Cells]


def read_earlier(path: Path, items: Sequence[Cells], schemes: Mapping[str, Scheme]) -> Earlier:
    """`items` are the cells that identify each present item."""
    if not path.exists():
        return Earlier((), {}, [])
    table = _worksheet_in(path)
    keys = _shared_keys(table.names, items[0])
    positions = defaultdict(list)
    for position, item in enumerate(items):
        for key in {_key(item, keys), _key(item, keys, loose=True)}:
            positions[key].append(position)
    vocabularies = {
        name: _vocabulary(name, scheme, table.place) for name, scheme in schemes.items()
    }
    by_item: dict[int, Cells] = {}
    departed = []
    for row, *values in zip(table.numbers, *(c.cells for c in table.columns), strict=True):
        cells = dict(zip(table.names, values, strict=True))
        found = positions.get(_key(cells, keys)) or positions.get(_key(cells, keys, loose=True))
        if not found:
            departed.append(cells)
            continue
        if len(found) > 1 or found[0] in by_item:
            cause = "fits several items" if len(found) > 1 else "is for the same item as an earlier"
            raise table.place.error(
                f"this row {cause}{'' if len(found) > 1 else ' one'}. Keep one row per item, with "
                f"its {' and '.join(keys)} as they were written.",
                row,
            )
        for name, vocabulary in vocabularies.items():
            if is_decided(cells, name):
                _check_decision(cells[heading(FINAL, name)], vocabulary, row)
        by_item[found[0]] = cells
    return Earlier(table.names, by_item, departed)


def is_decided(cells: Cells, variable: str) -> bool:
    """Whether a person chose the final label, rather than leaving the agreed one in place."""
    final, agreed = (cells.get(heading(word, variable), "") for word in (FINAL, AGREED))
    return bool(final) and (final != agreed or bool(cells.get(REASON)))


def _worksheet_in(path: Path) -> RawTable:
    place = Place(shown_name(path))
    file = OpenFile(Source("gold", SourceSpec(file=str(path)), path, place))
    tables = [t for t in tabular.read_tables(file, ()) if t.names and t.place.sheet != LABELS_SHEET]
    worksheets = list(filter(is_worksheet, tables))
    if not worksheets:
        raise place.error(
            f'the file exists, and lacks a worksheet\'s columns "id", "{AGREED}" and "{FINAL}". '
            "Restore those headings, or write to another file."
        )
    for table in tables:
        if table is not worksheets[0] or len(set(table.names)) < len(table.names):
            added = "a repeated heading" if table is worksheets[0] else "this added sheet"
            raise table.place.error(
                f"writing the worksheet again would lose {added}. Move it to another file."
            )
    return worksheets[0]


def _shared_keys(headings: Sequence[str], item: Cells) -> list[str]:
    shared = [name for name in item if name in headings]
    naming = ("id",) if "id" in shared else ("text", OCCURRENCE)
    return [name for name in (*naming, "split", "subset") if name in shared]


def _key(cells: Cells, keys: Sequence[str], loose: bool = False) -> tuple[object, ...]:
    """A loose key still fits after a spreadsheet took the id for a number."""
    return loose, *(plain_id(tidy(cells[key])) if loose else tidy(cells[key]) for key in keys)


def _vocabulary(name: str, scheme: Scheme, place: Place) -> Vocabulary:
    labels = [] if scheme.numeric and not scheme.declared else list(scheme.choices)
    return Vocabulary(
        name, VariableSpec.model_validate({"labels": labels, "level": scheme.level}), place
    )


def _check_decision(cell: str, vocabulary: Vocabulary, row: int) -> None:
    for label in vocabulary.spellings(as_written(cell, vocabulary)) or ():
        if vocabulary.key(label) is None or (vocabulary.numeric and number(label) is None):
            allowed = f"one of {listed(vocabulary.definitions)}"
            raise vocabulary.place.error(
                f"the decision {quoted(label)} is not "
                f"{allowed if vocabulary.definitions else 'a number'}. Correct the cell, or add "
                'the label under "labels" in study.yml. The worksheet was left as it is.',
                row,
            )
