"""The data files of SPSS and Stata, with their value labels and declared missing codes."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.spelling import fold, number, tidy
from reportgen.read.content.table import RawTable, check_size
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.tables.workbook import cell_text

ValueLabels = dict[str, str]


def _read(
    program: str, reader: str, file: OpenFile, setting: Setting, **options: bool
) -> list[RawTable]:
    """A code that is declared missing becomes an empty cell, and its label is left out."""
    import pyreadstat

    read, path = getattr(pyreadstat, reader), str(file.source.path)
    arguments = {"output_format": "dict", "encoding": file.spec.encoding, **options}
    try:
        about = read(path, metadataonly=True, **arguments)[1]
        check_size(file.place, about.number_rows or 0, about.number_columns)
        columns, about = read(path, **arguments)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise file.place.error(
            f"this cannot be read as a file of {program} ({error}). Save it again, or as CSV."
        ) from None
    cells, value_labels = {}, {}
    for name, values in columns.items():
        missing = about.missing_ranges.get(name, ())
        cells[name] = [_code(value, missing) for value in values]
        # Stata's missing codes .a to .z can have labels too.
        numeric = about.readstat_variable_types[name] != "string"
        value_labels[name] = {
            code: tidy(label)
            for value, label in about.variable_value_labels.get(name, {}).items()
            if isinstance(value, str) != numeric and (code := _code(value, missing))
        }
    return [with_value_labels(RawTable.of(file.place, cells), value_labels, setting)]


def is_absent(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _code(value: Any, missing: Any) -> str:
    absent = is_absent(value) or any(span["lo"] <= value <= span["hi"] for span in missing)
    return "" if absent else cell_text(value)


def with_value_labels(
    table: RawTable, value_labels: Mapping[str, ValueLabels], setting: Setting
) -> RawTable:
    """With labels in place of codes, in each column whose labels name all that it holds."""
    columns = table.by_name
    used = {name: set(column.distinct) for name, column in columns.items()}
    unused = {
        name: labels for name, labels in value_labels.items() if _wants_codes(setting, labels)
    }
    naming = {
        name: labels
        for name, labels in value_labels.items()
        if name in used.keys() - unused.keys()
        and used[name] <= labels.keys()
        and len({fold(label) for label in labels.values() if label}) == len(labels) > 0
    }
    # A coder's column that was never given labels must still look like the others.
    bare = [codes for name, codes in used.items() if name not in naming and len(codes) > 1]
    for name, labels in naming.items():
        if not any(2 * len(codes & labels.keys()) > len(codes) < len(table) for codes in bare):
            columns[name] = columns[name].map({"": "", **labels}.__getitem__)
    return replace(table.with_columns(columns), value_labels=naming, unused_labels=unused)


def _wants_codes(setting: Setting, labels: ValueLabels) -> bool:
    """Whether the study calculates with the codes, or speaks of them and not of their labels."""
    are_words = None in map(number, labels.values())
    codes = labels.keys() - set(labels.values())
    return any(
        (are_words and spec.level in ("interval", "ratio"))
        or codes & {*spec.labels, *spec.aliases, *spec.missing}
        for spec in setting.request.variables.values()
    )


SPSS = Format(
    "spss", (".sav", ".zsav"), read_tables=partial(_read, "SPSS", "read_sav", user_missing=True)
)
STATA = Format("stata", (".dta",), read_tables=partial(_read, "Stata", "read_dta"))
