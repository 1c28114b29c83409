"""A worksheet as CSV, or as a workbook with a drop-down of labels."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import starmap

import numpy as np

from reportgen.model.arrays import Texts
from reportgen.model.scheme import Scheme
from reportgen.model.table import Column, Table
from reportgen.read.files.place import Place
from reportgen.read.layout.worksheet import LABELS_SHEET, REASON, guarded_id
from reportgen.render.downloads import table_csv

NOTES = "coders' notes"
_EXCEL_ROWS, _EXCEL_CHARACTERS = 1_048_575, 32_767
_WIDTHS = {"id": 10, "note": 30, "text": 70, REASON: 40, NOTES: 30}


@dataclass(frozen=True)
class Worksheet:
    """The cells by heading, and the scheme of each column to fill in, for its drop-down."""

    columns: Mapping[str, Texts]
    schemes: Mapping[str, Scheme]
    title: str = "adjudication"

    def as_csv(self) -> bytes:
        columns = dict(self.columns)
        if "id" in columns:
            columns["id"] = np.array(list(map(guarded_id, columns["id"])), dtype=object)
        return table_csv(Table.of(*starmap(Column, columns.items())))

    def as_xlsx(self, place: Place) -> bytes:
        import xlsxwriter

        headings, last = list(self.columns), max(map(len, self.columns.values()))
        longest = max(len(cell) for cells in self.columns.values() for cell in cells)
        if last > _EXCEL_ROWS or longest >= _EXCEL_CHARACTERS:
            raise place.error(
                f"a sheet holds at most {_EXCEL_ROWS:,} items of {_EXCEL_CHARACTERS:,} characters. "
                "Write the worksheet as .csv."
            )
        file = io.BytesIO()
        with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
            sheet, lists = book.add_worksheet(self.title), book.add_worksheet(LABELS_SHEET)
            # The text format keeps a typed 1-2 from becoming a date, and + from starting a formula.
            text = {"num_format": "@", "valign": "top", "text_wrap": True}
            plain, bold = book.add_format(text), book.add_format(text | {"bold": True, "bottom": 1})
            to_fill = {"type": "blanks", "format": book.add_format({"bg_color": "#FFF2CC"})}
            for column, (name, cells) in enumerate(self.columns.items()):
                sheet.set_column(column, column, _WIDTHS.get(name, 16), plain)
                sheet.write_string(0, column, _literal(name), bold)
                for row, cell in enumerate(cells, 1):
                    if cell:
                        sheet.write_string(row, column, _literal(cell), plain)
            for place_in_list, (name, scheme) in enumerate(self.schemes.items()):
                column, side = headings.index(name), 2 * place_in_list
                for row, label in enumerate((name, *_choices(scheme))):
                    lists.write_string(row, side, _literal(label), plain if row else bold)
                    if definition := row and scheme.definitions.get(label):
                        lists.write_string(row, side + 1, _literal(definition), plain)
                lists.set_column(side, side, 24)
                lists.set_column(side + 1, side + 1, 70 if any(scheme.definitions.values()) else 2)
                cells_range = xlsxwriter.utility.xl_range_abs(1, side, len(_choices(scheme)), side)
                drop_down = {
                    "validate": "list",
                    "source": f"={LABELS_SHEET}!{cells_range}",
                    "show_error": not scheme.numeric and scheme.level != "set",
                }
                if scheme.choices:
                    sheet.data_validation(1, column, last, column, drop_down)
                sheet.conditional_format(1, column, last, column, to_fill)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, last, len(headings) - 1)
            sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        return file.getvalue()


def _choices(scheme: Scheme) -> list[str]:
    """Single labels, then any sets of them that a coder gave."""
    return list(dict.fromkeys([*scheme.choices, *scheme.labels]))


def _literal(cell: str) -> str:
    """XlsxWriter takes text wrapped in <r> for markup. A space, trimmed on reading, stops that."""
    return f" {cell}" if cell.startswith("<r>") else cell
