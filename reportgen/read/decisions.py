"""What an adjudicator has entered in a worksheet so far, so that a new one can keep it."""

import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from reportgen.model.scheme import Scheme
from reportgen.read.config.sources import OpenFile, Source
from reportgen.read.config.spec import SourceSpec, VariableSpec
from reportgen.read.content.spelling import number
from reportgen.read.content.table import RawTable
from reportgen.read.files.place import Place, listed, quoted
from reportgen.read.files.text import shown_name
from reportgen.read.formats.tables import tabular
from reportgen.read.labels.vocabulary import Vocabulary
from reportgen.read.layout.worksheet import (
    AGREED,
    FINAL,
    LABELS_SHEET,
    as_written,
    heading,
    is_worksheet,
)
from reportgen.read.worksheets.coding import Cells
from reportgen.read.worksheets.placing import Placement, is_decided


@dataclass(frozen=True)
class Earlier:
    """The rows of a worksheet: by their item, and those of no present item."""

    headings: tuple[str, ...]
    by_item: Mapping[int, Cells]
    departed: Sequence[Cells]


def read_earlier(
    path: Path, present: Mapping[int, Cells], schemes: Mapping[str, Scheme]
) -> Earlier:
    if not path.exists():
        return Earlier((), {}, [])
    table = _worksheet_in(path)
    vocabularies = {name: _vocabulary(name, schemes[name], table.place) for name in schemes}
    placement = Placement(table, present, vocabularies)
    by_item, departed = {}, []
    for row, cells in enumerate(placement.stored):
        if row not in placement.item:
            departed.append(placement.set_aside(row))
            continue
        for name, vocabulary in vocabularies.items():
            if is_decided(cells, name):
                _check_decision(cells[heading(FINAL, name)], vocabulary, table.numbers[row])
        by_item[placement.item[row]] = cells
    return Earlier(table.names, by_item, departed)


def holds_more_than_values(path: Path) -> bool:
    """Whether a worksheet has comments, formulas or pictures, which are not read."""
    if not zipfile.is_zipfile(path):
        return bool(re.search(rb'(^|[,;\t\n])"?=', path.read_bytes()))
    with zipfile.ZipFile(path) as book:
        return any(
            re.search("comments|drawings", name, re.IGNORECASE)
            or (name.startswith("xl/worksheets/") and re.search(rb"<(\w+:)?f[ >]", book.read(name)))
            for name in book.namelist()
        )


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


def _vocabulary(name: str, scheme: Scheme, place: Place) -> Vocabulary:
    labels = [] if scheme.numeric and not scheme.declared else list(scheme.choices)
    spec = VariableSpec.model_validate({"labels": labels, "level": scheme.level})
    return Vocabulary(name, spec, place)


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
