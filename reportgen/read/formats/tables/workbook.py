"""Excel and OpenDocument workbooks."""

from __future__ import annotations

import io
import zipfile
import zlib
from dataclasses import replace
from datetime import datetime, time
from typing import TYPE_CHECKING
from xml.parsers.expat import ExpatError

from reportgen import progress
from reportgen.read.config.sources import OpenFile
from reportgen.read.content.column import TextColumn
from reportgen.read.content.table import Grid, check_size
from reportgen.read.files import limits
from reportgen.read.files.place import Place, quoted, suggestion
from reportgen.read.formats.tables.workbook_size import check_archive

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_DAMAGED = (zipfile.BadZipFile, zlib.error, ExpatError, EOFError, RuntimeError, OSError)


def read_workbook(file: OpenFile) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    try:
        if file.data.startswith(b"PK"):
            check_archive(file)
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        names = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        return [
            _grid(book.get_sheet_by_name(name), replace(file.place, sheet=name))
            for name in progress.track(_chosen(names, file), f"Reading {file.place.file}")
        ]
    except (CalamineError, *_DAMAGED):
        if file.suffix == ".zip":
            raise file.place.error("this is an archive. Unpack it, and give its folder.") from None
        raise file.place.error(
            "this is not a workbook that can be read: it is damaged, has a password, or is "
            "another kind of file. Open it and save it again as .xlsx or CSV."
        ) from None


def _chosen(names: list[str], file: OpenFile) -> list[str]:
    wanted = file.spec.sheet
    if not names:
        raise file.place.error("the workbook has no sheet of cells. Save it again with the table.")
    if wanted is None:
        return names
    if chosen := [name for name in names if name.strip().casefold() == wanted.casefold()]:
        return chosen
    raise file.place.error(f"there is no sheet {quoted(wanted)}. {suggestion(wanted, names)}")


def _grid(sheet: CalamineSheet, place: Place) -> Grid:
    last_row, last_column = sheet.end or (0, 0)
    check_size(place, last_row + 1, last_column + 1, limits.WORKBOOK_CELLS)
    rows = sheet.to_python(skip_empty_area=False)
    # A cell merged down several rows, such as a document's name, holds for each of them.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        if left <= last_column:
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    columns = (
        TextColumn.of([cell_text(cell) for cell in cells]) for cells in zip(*rows, strict=True)
    )
    return Grid(place, tuple(column.map(str.strip) for column in columns))


def cell_text(cell: object) -> str:
    """A cell as the spreadsheet shows it by default: the id 7 is stored as 7.0."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e18 else f"{cell:.15g}"
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell)
