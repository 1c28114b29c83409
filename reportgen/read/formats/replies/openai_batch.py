"""The output and error files of OpenAI's Batch API."""

from collections.abc import Iterator

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.table import RawTable
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.records import Record, export_table
from reportgen.read.labels.replies import failure


def recognises(file: OpenFile) -> bool:
    return file.is_json and any(
        "custom_id" in line and (_is_output(line) or _is_request(line)) for line in file.json.sample
    )


def _is_output(line: Record) -> bool:
    return "response" in line and any(isinstance(line.get(k), dict) for k in ("response", "error"))


def _is_request(line: Record) -> bool:
    return line.keys() == {"custom_id", "method", "url", "body"}


def read(file: OpenFile, setting: Setting) -> list[RawTable]:
    if all(map(_is_request, file.json.sample)):
        raise file.place.error(
            "these are the requests of a batch, and hold no replies. Give its output file."
        )
    return [export_table(file.json, "OpenAI's Batch API", _rows)]


def _rows(line: Record) -> Iterator[Record]:
    yield {"custom_id": line["custom_id"], "label": _reply(line) or failure("no text")}


def _reply(line: Record) -> str | None:
    response = line.get("response") or {}
    body = response.get("body") or {}
    status = response.get("status_code", "200")
    error = line.get("error") or body.get("error")
    if error or not status.startswith("2") or not body:
        return failure((error or {}).get("code") or f"status {status}")
    if "output" in body:
        return _responses_reply(body["output"])
    choice = body["choices"][0]
    message = choice.get("message") or {"content": choice["text"]}
    if calls := message.get("tool_calls"):
        call = calls[0]
        return call["custom"]["input"] if call.get("custom") else call["function"]["arguments"]
    return message.get("content") or message.get("refusal")


def _responses_reply(output: list[Record]) -> str:
    """The Responses endpoint lists reasoning, commentary and tool calls beside the answer."""
    for item in output:
        if item.get("type") in ("function_call", "custom_tool_call"):
            return item["arguments" if item["type"] == "function_call" else "input"]
    answers = (item for item in output if item.get("phase") != "commentary")
    parts = [part for item in answers for part in item.get("content") or ()]
    text = "".join(part["text"] for part in parts if part["type"] == "output_text")
    return text or "".join(part["refusal"] for part in parts if part["type"] == "refusal")


FORMAT = Format("openai-batch", recognises=recognises, read_tables=read)
