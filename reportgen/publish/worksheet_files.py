"""A worksheet as CSV, or as a workbook with a drop-down of labels."""

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass

from reportgen.model.scheme import Scheme
from reportgen.read.files.formulas import as_text
from reportgen.read.files.place import Place
from reportgen.read.layout.worksheet import LABELS_SHEET, REASON, guarded_id
from reportgen.read.worksheets.coding import Cells

NOTES = "coders' notes"
_EXCEL_ROWS, _EXCEL_CHARACTERS = 1_048_575, 32_767
_WIDTHS = {"id": 10, "note": 30, "text": 70, REASON: 40, NOTES: 30}


@dataclass(frozen=True)
class Worksheet:
    """The rows to write, and the scheme of each column to fill in, for its drop-down."""

    headings: list[str]
    rows: list[Cells]
    schemes: Mapping[str, Scheme]
    title: str = "adjudication"

    def as_csv(self) -> bytes:
        file = io.StringIO()
        writer = csv.writer(file)
        writer.writerow(map(as_text, self.headings))
        for cells in self.rows:
            cells = cells | {"id": guarded_id(cells.get("id", ""))}
            writer.writerow(as_text(cells.get(name, "")) for name in self.headings)
        # The byte order mark tells Excel that this is UTF-8.
        return file.getvalue().encode("utf-8-sig")

    def as_xlsx(self, place: Place) -> bytes:
        import xlsxwriter

        longest = max(len(cell) for row in self.rows for cell in row.values())
        if len(self.rows) > _EXCEL_ROWS or longest >= _EXCEL_CHARACTERS:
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
            to_fill = book.add_format({"bg_color": "#FFF2CC"})
            last = len(self.rows)
            for column, name in enumerate(self.headings):
                sheet.set_column(column, column, _WIDTHS.get(name, 16), plain)
                sheet.write_string(0, column, _literal(name), bold)
                for row, cells in enumerate(self.rows, 1):
                    if cell := cells.get(name):
                        sheet.write_string(row, column, _literal(cell), plain)
            for place_in_list, (name, scheme) in enumerate(self.schemes.items()):
                column, side = self.headings.index(name), 2 * place_in_list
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
                sheet.conditional_format(
                    1, column, last, column, {"type": "blanks", "format": to_fill}
                )
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, last, len(self.headings) - 1)
            sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        return file.getvalue()


def _choices(scheme: Scheme) -> list[str]:
    """Single labels, then any sets of them that a coder gave."""
    return list(dict.fromkeys([*scheme.choices, *scheme.labels]))


def _literal(cell: str) -> str:
    """XlsxWriter takes text wrapped in <r> for markup. A space, trimmed on reading, stops that."""
    return f" {cell}" if cell.startswith("<r>") else cell
