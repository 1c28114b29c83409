"""The results of Anthropic's Message Batches API."""

from collections.abc import Iterator

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.table import RawTable
from reportgen.read.files.json_text import as_cell
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.records import Record, export_table
from reportgen.read.labels.replies import failure


def recognises(file: OpenFile) -> bool:
    return file.is_json and any(
        "custom_id" in line and isinstance(line.get("result"), dict) and "type" in line["result"]
        for line in file.json.sample
    )


def read(file: OpenFile, setting: Setting) -> list[RawTable]:
    return [export_table(file.json, "Anthropic's Message Batches API", _rows)]


def _rows(line: Record) -> Iterator[Record]:
    yield {"custom_id": line["custom_id"], "label": _reply(line["result"]) or failure("no text")}


def _reply(result: Record) -> str:
    return text_of(result["message"]) if "message" in result else failure(result["type"])


def text_of(message: Record) -> str:
    """What the model gave its tool, or else what it wrote."""
    blocks = message["content"]
    calls = [as_cell(block["input"]) for block in blocks if block["type"] == "tool_use"]
    return calls[0] if calls else "".join(b["text"] for b in blocks if b["type"] == "text")


FORMAT = Format("anthropic-batch", recognises=recognises, read_tables=read)
