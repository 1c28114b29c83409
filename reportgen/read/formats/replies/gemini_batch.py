"""The output of Gemini's Batch API, and of batch predictions on Vertex AI."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.table import RawTable
from reportgen.read.files.json_text import as_cell
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.records import Record, export_table
from reportgen.read.formats.replies.anthropic_batch import text_of
from reportgen.read.labels.replies import failure

_RESPONSE_KEYS = {"candidates", "promptFeedback", "prompt_feedback"}
_ID_KEYS = ("key", "custom_id", "id", "item_id")


def recognises(file: OpenFile) -> bool:
    return file.is_json and any(
        (isinstance(line.get("response"), dict) and line["response"].keys() & _RESPONSE_KEYS)
        or line.keys() >= {"processed_time", "status"}
        or (isinstance(line.get("response"), dict) and _is_claudes(line))
        for line in file.json.sample
    )


def _is_claudes(line: Record) -> bool:
    return "custom_id" in line and isinstance(line["response"].get("content"), list)


def read(file: OpenFile, setting: Setting) -> list[RawTable]:
    table = export_table(file.json, "Gemini's Batch API", _rows)
    # Only Vertex repeats the request, and only Vertex answers in any order.
    return [replace(table, in_order=not any("request" in line for line in file.json.sample))]


def _rows(line: Record) -> Iterator[Record]:
    request = line.get("request") or {}
    holders = (line, line.get("metadata") or {}, request.get("labels") or {})
    ids = [holder[key] for holder in holders for key in _ID_KEYS if key in holder]
    ids += [value for key, value in holders[-1].items() if key.endswith("id")]
    item = {"custom_id": ids[0]} if ids else {"text": _prompt(request)}
    yield item | {"label": _reply(line) or failure("no text")}


def _prompt(request: Record) -> str:
    turns = request.get("contents") or [{}]
    last = turns[-1] if isinstance(turns, list) else turns
    return "".join(part.get("text") or "" for part in last.get("parts") or ())


def _reply(line: Record) -> str:
    response = line.get("response") or {}
    if "content" in response:
        # Vertex runs Anthropic's models too.
        return text_of(response)
    if not response.get("candidates"):
        return failure("blocked" if response.keys() & _RESPONSE_KEYS else "error")
    parts = (response["candidates"][0].get("content") or {}).get("parts") or ()
    calls = [call for p in parts if (call := p.get("functionCall") or p.get("function_call"))]
    if calls:
        return as_cell(calls[0].get("args"))
    return "".join(part.get("text") or "" for part in parts if not part.get("thought"))


FORMAT = Format("gemini-batch", recognises=recognises, read_tables=read)
