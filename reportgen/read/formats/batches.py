"""The replies of models, as the batch interfaces of OpenAI, Anthropic and Google return them."""

from collections.abc import Callable
from dataclasses import replace

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.table import RawTable
from reportgen.read.files.json_text import as_cell
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.records import Record, filled_table, read_records
from reportgen.read.labels.replies import failure

_GEMINI_KEYS = {"candidates", "promptFeedback", "prompt_feedback"}
_ID_KEYS = ("key", "custom_id", "id", "item_id")


def _replies(
    file: OpenFile,
    service: str,
    reply_in: Callable[[Record], str | None],
    item_in: Callable[[Record], Record] = lambda line: {"custom_id": line["custom_id"]},
) -> RawTable:
    """A row for each line, with its item and its reply."""

    def row(line: Record) -> Record:
        return item_in(line) | {"label": reply_in(line) or failure("no text")}

    json = file.json
    return filled_table(json.place, list(read_records(json, service, row)), json.numbers)


def _read_openai(file: OpenFile, setting: Setting) -> list[RawTable]:
    if all(map(_is_request, file.json.sample)):
        raise file.place.error(
            "these are the requests of a batch, and hold no replies. Give its output file."
        )
    return [_replies(file, "OpenAI's Batch API", _openai_reply)]


def _is_openai(line: Record) -> bool:
    answered = any(isinstance(line.get(key), dict) for key in ("response", "error"))
    return (answered and line.keys() >= {"custom_id", "response"}) or _is_request(line)


def _is_request(line: Record) -> bool:
    return line.keys() == {"custom_id", "method", "url", "body"}


def _openai_reply(line: Record) -> str | None:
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


def _read_anthropic(file: OpenFile, setting: Setting) -> list[RawTable]:
    return [_replies(file, "Anthropic's Message Batches API", _anthropic_reply)]


def _is_anthropic(line: Record) -> bool:
    return "custom_id" in line and isinstance(line.get("result"), dict) and "type" in line["result"]


def _anthropic_reply(line: Record) -> str:
    result = line["result"]
    return _claudes_text(result["message"]) if "message" in result else failure(result["type"])


def _claudes_text(message: Record) -> str:
    """What the model gave its tool, or else what it wrote."""
    blocks = message["content"]
    calls = [as_cell(block["input"]) for block in blocks if block["type"] == "tool_use"]
    return calls[0] if calls else "".join(b["text"] for b in blocks if b["type"] == "text")


def _read_gemini(file: OpenFile, setting: Setting) -> list[RawTable]:
    table = _replies(file, "Gemini's Batch API", _gemini_reply, _gemini_item)
    # Only Vertex repeats the request, and only Vertex answers in any order.
    return [replace(table, in_order=not file.has_record(lambda line: "request" in line))]


def _is_gemini(line: Record) -> bool:
    """Of Gemini's Batch API, or of batch predictions on Vertex AI."""
    response = line["response"] if isinstance(line.get("response"), dict) else {}
    is_claudes = "custom_id" in line and isinstance(response.get("content"), list)
    by_vertex = is_claudes or line.keys() >= {"processed_time", "status"}
    return by_vertex or not _GEMINI_KEYS.isdisjoint(response)


def _gemini_item(line: Record) -> Record:
    """Its id, or else its prompt."""
    request = line.get("request") or {}
    holders = (line, line.get("metadata") or {}, request.get("labels") or {})
    ids = [holder[key] for holder in holders for key in _ID_KEYS if key in holder]
    ids += [value for key, value in holders[-1].items() if key.endswith("id")]
    if ids:
        return {"custom_id": ids[0]}
    turns = request.get("contents") or [{}]
    last = turns[-1] if isinstance(turns, list) else turns
    return {"text": "".join(part.get("text") or "" for part in last.get("parts") or ())}


def _gemini_reply(line: Record) -> str:
    response = line.get("response") or {}
    if "content" in response:
        # Vertex runs Anthropic's models too.
        return _claudes_text(response)
    if not response.get("candidates"):
        return failure("blocked" if response.keys() & _GEMINI_KEYS else "error")
    parts = (response["candidates"][0].get("content") or {}).get("parts") or ()
    calls = [call for p in parts if (call := p.get("functionCall") or p.get("function_call"))]
    if calls:
        return as_cell(calls[0].get("args"))
    return "".join(part.get("text") or "" for part in parts if not part.get("thought"))


OPENAI = Format("openai-batch", (), lambda file: file.has_record(_is_openai), _read_openai)
ANTHROPIC = Format(
    "anthropic-batch", (), lambda file: file.has_record(_is_anthropic), _read_anthropic
)
GEMINI = Format("gemini-batch", (), lambda file: file.has_record(_is_gemini), _read_gemini)
