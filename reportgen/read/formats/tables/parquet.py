"""Parquet files, as pandas, R and Hugging Face's data sets write them."""

import io
import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.table import RawTable, check_size
from reportgen.read.files import limits
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.records import MALFORMED, table_of
from reportgen.read.formats.tables.statistical import ValueLabels, is_absent, with_value_labels
from reportgen.read.formats.tables.workbook import cell_text


def read(file: OpenFile, setting: Setting) -> list[RawTable]:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise file.place.error(
            "reading Parquet needs pyarrow. Install reportgen with the extra [parquet], or run: "
            "pip install pyarrow"
        ) from None
    try:
        stored = ParquetFile(io.BytesIO(file.data))
        about = stored.metadata
        check_size(file.place, about.num_rows, about.num_columns)
        unpacked = sum(about.row_group(n).total_byte_size for n in range(about.num_row_groups))
        if unpacked > limits.FILE_BYTES:
            raise file.place.error(
                f"unpacked, it is beyond the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB. "
                "Leave out the columns that are not needed."
            )
        arrow = stored.read()
        records = arrow.to_pylist()
    except (pyarrow.ArrowException, OSError):
        raise file.place.error(
            "this cannot be read as a Parquet file. Save it again, or as CSV."
        ) from None
    table = table_of(file.place, list(map(_as_text, records)))
    if classes := _class_names(arrow.schema.metadata):
        # Hugging Face writes -1 for an item whose label is withheld.
        columns = table.by_name
        for name in classes.keys() & columns.keys():
            columns[name] = columns[name].map(lambda code: "" if code == "-1" else code)
        table = with_value_labels(table.with_columns(columns), classes, setting)
    return [replace(table, value_labels={**table.value_labels, **_scales(arrow)})]


def _class_names(metadata: Any) -> dict[str, ValueLabels]:
    """By column, the names that a Hugging Face data set gives to its class numbers."""
    with suppress(*MALFORMED):
        features = json.loads(metadata[b"huggingface"])["info"]["features"]
        return {
            column: {str(code): str(name) for code, name in enumerate(feature["names"])}
            for column, feature in features.items()
            if isinstance(feature, dict) and "names" in feature
        }
    return {}


def _scales(arrow: Any) -> dict[str, ValueLabels]:
    """By column, the levels of an ordered factor. Its codes are not shown, so no file has them."""
    return {
        name: {
            f"level {n}": cell_text(level)
            for n, level in enumerate(column.combine_chunks().dictionary.to_pylist())
        }
        for name, column in zip(arrow.column_names, arrow.columns, strict=True)
        if getattr(column.type, "ordered", False)
    }


def _as_text(value: Any) -> Any:
    """The value as JSON is parsed here, with text in the place of each number."""
    if isinstance(value, dict):
        return {key: _as_text(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_text, value))
    return None if is_absent(value) or isinstance(value, bytes) else cell_text(value)


FORMAT = Format("parquet", (".parquet",), read_tables=read)
