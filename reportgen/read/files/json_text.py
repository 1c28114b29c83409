"""Parsing JSON and JSON Lines, with numbers kept as they were typed."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from reportgen import progress
from reportgen.read.files import limits
from reportgen.read.files.place import Place, quoted

_NEXT_VALUE = re.compile(r"\S")
_UNPRINTABLE = re.compile("[\0\ud800-\udfff]")
_SAMPLE = 200
_LIKE_PYTHON = re.compile(r"""\[[-\d'"].*\]|\{['"].*\}""", re.DOTALL)
_LONGEST_LITERAL = 10_000
TOO_DEEP = f"values are nested more than {limits.NESTING} deep. Export flat records instead."


@dataclass(frozen=True)
class Json:
    """The whole `value`, with the `lines` of its records if they stand one after the other."""

    place: Place
    value: Any
    lines: Sequence[int] = ()

    @property
    def records(self) -> list[Any]:
        return self.value if isinstance(self.value, list) else [self.value]

    @property
    def numbers(self) -> Sequence[int]:
        return self.lines or range(1, len(self.records) + 1)

    @property
    def objects(self) -> list[dict[str, Any]]:
        return [record for record in self.records if isinstance(record, dict)]

    @property
    def sample(self) -> list[dict[str, Any]]:
        """The first few objects, by which to tell the format."""
        return [record for record in self.records[:_SAMPLE] if isinstance(record, dict)]


class _RepeatedKeyError(Exception):
    """An object gives one key twice, of which a parser would keep only the last."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for key, value in pairs:
            if fields[key] != value:
                raise _RepeatedKeyError(key)
    return fields


_DECODER = json.JSONDecoder(
    parse_int=str,
    parse_float=str,
    parse_constant=lambda name: None if name == "NaN" else name,
    object_pairs_hook=_object,
)


def parse_json(text: str, place: Place) -> Json:
    """One value, or several one after the other as in JSON Lines."""
    place = replace(place, unit="line")
    values, lines = [], []
    line, counted, end = 1, 0, 0
    try:
        while found := _NEXT_VALUE.search(text, end):
            line += text.count("\n", counted, found.start())
            counted = found.start()
            value, end = _DECODER.raw_decode(text, counted)
            values.append(value)
            lines.append(line)
            if len(values) % 50_000 == 0:
                progress.report(f"Reading {place.file}", end / len(text))
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip())
        cause = "it ends too early" if cut else f"{error.msg.lower()}, column {error.colno}"
        raise place.error(
            f"this is not valid JSON: {cause}. Correct it, or export the file again.", error.lineno
        ) from None
    except _RepeatedKeyError as error:
        raise place.error(
            f"the key {quoted(error.args[0])} has two different values in one object, from this "
            "line on. Keep one of them.",
            line,
        ) from None
    except RecursionError:
        raise place.error(TOO_DEEP, line) from None
    if len(values) > 1:
        return Json(place, values, lines)
    return Json(replace(place, unit="record"), values[0])


def parse_fragment(text: str) -> Any:
    """The value of JSON that stands in a cell or a reply, or None if it is not JSON."""
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError, _RepeatedKeyError):
        return None


def parse_printed(text: str) -> Any:
    """The same, or a list or dictionary as Python prints it, and so pandas writes it in a cell."""
    # Most become JSON by a change of quotation marks, which is far quicker than Python's parser.
    value = parse_fragment(text if '"' in text else text.replace("'", '"'))
    if value is None and _LIKE_PYTHON.fullmatch(text) and len(text) < _LONGEST_LITERAL:
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            return parse_fragment(json.dumps(ast.literal_eval(text)))
    return value


def as_cell(value: Any) -> str:
    """A JSON value as the text of a cell. Lists stay JSON, to be read as sets of labels."""
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", text)
