"""Parquet files, as pandas, R and Hugging Face's data sets write them."""

import io
import math
from typing import Any

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.table import RawTable, check_size
from reportgen.read.files import limits
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.records import table_of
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
        records = stored.read().to_pylist()
    except (pyarrow.ArrowException, OSError):
        raise file.place.error(
            "this cannot be read as a Parquet file. Save it again, or as CSV."
        ) from None
    return [table_of(file.place, list(map(_as_text, records)), range(1, len(records) + 1))]


def _as_text(value: Any) -> Any:
    """The value as JSON is parsed here, with text in the place of each number."""
    if isinstance(value, dict):
        return {key: _as_text(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_text, value))
    if (
        value is None
        or isinstance(value, bytes)
        or (isinstance(value, float) and math.isnan(value))
    ):
        return None
    return cell_text(value)


FORMAT = Format("parquet", (".parquet",), read_tables=read)
