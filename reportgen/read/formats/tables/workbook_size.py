"""Measuring a workbook before it is loaded: a small file can stand for a huge sheet."""

import io
import re
import zipfile
from typing import IO
from xml.parsers import expat

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.table import check_size
from reportgen.read.files import limits
from reportgen.read.files.place import Place

_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')
_BLOCK_BYTES = 4_000_000


def check_archive(file: OpenFile) -> None:
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if size > limits.UNPACKED_WORKBOOK_BYTES:
            raise file.place.error(
                f"the workbook unpacks to {size // limits.MEGABYTE:,} MB, beyond the limit of "
                f"{limits.UNPACKED_WORKBOOK_BYTES // limits.MEGABYTE} MB. Save its sheets as CSV."
            )
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                with archive.open(name) as member:
                    check_size(file.place, *_extent(member), limits.WORKBOOK_CELLS)
            elif name == "content.xml":
                parser = expat.ParserCreate()
                parser.StartElementHandler = _OpenDocumentExtent(file.place).enter
                with archive.open(name) as member:
                    parser.ParseFile(member)


def _extent(sheet: IO[bytes]) -> tuple[int, int]:
    """The last row and column of an Excel sheet that hold anything."""
    rows, columns, tail = 0, 0, b""
    while block := sheet.read(_BLOCK_BYTES):
        cells, tail = _FILLED_CELL.findall(tail + block), block[-200:]
        if cells:
            rows = max(rows, int(cells[-1][1]))
            for letters in {letters for letters, _ in cells}:
                column = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))
                columns = max(columns, column)
    return rows, columns


class _OpenDocumentExtent:
    """Follows the sheets, in which one element can stand for any number of rows or cells."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.row = self.column = self.width = 0

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.row = self.width = 0
        elif tag == "table:table-row":
            self.row += _times(attributes, "rows")
            self.column = 0
        elif tag.endswith("table-cell"):
            self.column += _times(attributes, "columns")
            if "office:value-type" in attributes:
                self.width = max(self.width, self.column)
                check_size(self.place, self.row, self.width, limits.WORKBOOK_CELLS)


def _times(attributes: dict[str, str], direction: str) -> int:
    stated = attributes.get(f"table:number-{direction}-repeated", "1")
    return int(stated[:18]) if stated.isdecimal() else 1
