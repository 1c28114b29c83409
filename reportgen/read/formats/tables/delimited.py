"""CSV and its relatives, as spreadsheets, R and pandas write them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

import numpy as np

from reportgen import progress
from reportgen.read.config.sources import OpenFile
from reportgen.read.content.column import ColumnBuilder, TextColumn
from reportgen.read.content.table import Grid, check_size
from reportgen.read.files import limits
from reportgen.read.files.formulas import as_typed
from reportgen.read.files.place import Place

_STATED_SEPARATOR = re.compile(r'"?sep=([^\w"\\\n])"?[,;\t]*\n', re.IGNORECASE)
_OPENING_QUOTE = re.compile(r'"(?<![^,;\t|\n]")')
_GUARD = re.compile(r"""'(?<![^,;\t|\n"]')[\s'=+\-@]""")
_ONE_COLUMN = "\0"
_SAMPLE_LINES = 100
_SAMPLE_CHARACTERS = 20_000
_CHUNK_ROWS = 1_000
_QUOTE_REMEDY = 'Put the whole cell in quotation marks and double those inside it: "a ""b"" c".'


def read_delimited(file: OpenFile) -> Grid:
    text = file.text
    stated = _STATED_SEPARATOR.match(text)
    if stated:
        text = text[stated.end() - 1 :]
    dialect = _dialect(_sample(text), file.spec.delimiter or (stated[1] if stated else None), file)
    # The csv module's limit is global, and lower than a long document.
    limit = csv.field_size_limit(limits.FILE_BYTES)
    try:
        columns, lengths = _columns(_chunks(text, dialect, file.place), file.place)
    finally:
        csv.field_size_limit(limit)
    if _GUARD.search(text):
        columns = [column.map(as_typed) for column in columns]
    grid = Grid(file.place, tuple(column.map(str.strip) for column in columns), np.array(lengths))
    if text.count("\n") >= len(grid):
        _refuse_swallowed_rows(grid, dialect["delimiter"])
    return grid


def _columns(chunks: Iterator[list[list[str]]], place: Place) -> tuple[list[TextColumn], list[int]]:
    """The columns, and how many cells each row had."""
    builders: list[ColumnBuilder] = []
    lengths: list[int] = []
    for rows in chunks:
        start = len(lengths)
        lengths += map(len, rows)
        width = max(len(builders), *lengths[start:])
        check_size(place, len(lengths), width)
        builders += [ColumnBuilder() for _ in range(width - len(builders))]
        for builder, cells in zip(builders, zip_longest(*rows, fillvalue=""), strict=False):
            builder.pad(start)
            builder.extend(cells)
    for builder in builders:
        builder.pad(len(lengths))
    return [builder.column() for builder in builders], lengths


def _sample(text: str) -> str:
    """The first lines, and some with quotation marks however late those come."""
    sample = _lines_from(text, 0)
    quote = _OPENING_QUOTE.search(text)
    if quote and quote.start() >= len(sample):
        sample += _lines_from(text, text.rfind("\n", 0, quote.start()) + 1)
    return sample.lstrip("\n")


def _lines_from(text: str, start: int) -> str:
    lines = text[start : start + _SAMPLE_CHARACTERS].split("\n")
    whole = lines if len(lines) < 3 else lines[:-1]
    return "\n".join(whole[:_SAMPLE_LINES]) + "\n"


def _dialect(sample: str, stated: str | None, file: OpenFile) -> dict[str, Any]:
    """The arguments of `csv.reader`, as clevercsv finds them."""
    import clevercsv

    marks = "\t" if file.suffix in (".tsv", ".tab") and "\t" in sample else ",;\t|"
    candidates = [stated] if stated else [mark for mark in marks if mark in sample]
    detected = clevercsv.Detector().detect(sample, delimiters=candidates or [","])
    if not detected and len(candidates) > 1:
        raise file.place.error(
            "the delimiter between cells is unclear. State it in study.yml, as in "
            'delimiter: ";", or add a first line "sep=;".'
        )
    delimiter = detected.delimiter if detected and len(candidates) > 1 else "".join(candidates)
    # clevercsv takes a quoted cell with a line break for bare text. Only tabs do without quoting.
    closes = delimiter != "\t" and (f'"{delimiter}' in sample or '"\n' in sample)
    bare = detected and not detected.quotechar and not closes
    # A file that doubles quotation marks escapes nothing, though JSON in its cells has backslashes.
    doubles = re.search(rf'[^\\\s{re.escape(delimiter or "")}]""', sample)
    dialect: dict[str, Any] = {
        "delimiter": delimiter or _ONE_COLUMN,
        "quoting": csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        "escapechar": "\\" if detected and detected.escapechar == "\\" and not doubles else None,
        "skipinitialspace": True,
    }
    widths = [len(row) for row in csv.reader(io.StringIO(sample), **dialect) if row]
    # A list of replies has commas here and there, which divide nothing.
    if not stated and 2 * widths.count(1) > len(widths) and sum(w > 2 for w in widths) < 2:
        spaced = file.suffix != ".csv" and _is_spaced(sample)
        dialect["delimiter"] = " " if spaced else _ONE_COLUMN
    return dialect


def _is_spaced(sample: str) -> bool:
    """Whether spaces divide the cells, as R writes them, and not the words of "very good"."""
    rows = [line.split() for line in sample.split("\n")[1:] if line.strip()]
    return len(set(map(len, rows))) == 1 and any(len(r) > 2 or not r[0].isalpha() for r in rows)


def _chunks(text: str, dialect: dict[str, Any], place: Place) -> Iterator[list[list[str]]]:
    data = text.encode()
    stream = io.BytesIO(data)
    reader = csv.reader(io.TextIOWrapper(stream, "utf-8", newline="\n"), strict=True, **dialect)
    done = 0
    while True:
        rows: list[list[str]] = []
        try:
            rows.extend(islice(reader, _CHUNK_ROWS))
        except csv.Error:
            raise place.error(
                f"a quotation mark opens a cell, but none closes it at its end. {_QUOTE_REMEDY}",
                done + len(rows) + 1,
            ) from None
        if not rows:
            return
        done += len(rows)
        progress.report(f"Reading {place.file}", stream.tell() / len(data))
        yield rows


def _refuse_swallowed_rows(grid: Grid, separator: str) -> None:
    """Two bare quotation marks make one valid cell of all the rows between them."""
    width = len(grid.columns)
    known: dict[int, set[str]] = {}
    for position, column in enumerate(grid.columns):
        for cell in (value for value in column.values if "\n" in value and separator in value):
            whole = separator * position + cell + separator * (width - 1 - position)
            rows = [line.split(separator) for line in whole.split("\n") if line]
            if any(len(row) != width for row in rows):
                continue
            known = known or {i: set(other.distinct) for i, other in enumerate(grid.columns)}
            if any(row[i] in known[i] for row in rows for i in known if i != position):
                raise grid.place.error(
                    f"a quotation mark opens a cell that swallows the next rows. {_QUOTE_REMEDY}",
                    int(column.equals(cell).argmax()) + 1,
                )
