"""From the YAML of a study file to its keys, with the line of any mistake."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from reportgen.read.config.spec import StudySpec
from reportgen.read.files import limits
from reportgen.read.files.place import Place, quoted
from reportgen.read.files.text import decode, read_bytes

Keys = tuple[str | int, ...]
Spec = TypeVar("Spec", bound=BaseModel)

_TOO_DEEP = f"values are nested more than {limits.NESTING} deep. Check the brackets and aliases."
_EXPECTED = {
    "string_type": "should be one piece of text; put it in quotation marks if it holds : [ or {",
    "list_type": "should be a list, as in [a, b]",
    "dict_type": "should be a mapping, as in {key: value}",
    "model_type": "should be a mapping, as in {key: value}",
    "bool_parsing": "should be true or false",
    "float_parsing": "should be a number, as in 0.8",
    "int_parsing": "should be a whole number",
    "missing": "is needed",
}


def load_study_file(path: Path, shown: str) -> StudySpec:
    place = Place(shown, unit="line")
    text = decode(read_bytes(path, place, limits.STUDY_FILE_BYTES), place)
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise place.error(
            f"this is not valid YAML ({getattr(error, 'problem', 'it holds a control character')})"
            ". Indent with spaces, and put quotation marks round text that holds : # * [ or {.",
            mark.line + 1 if mark else None,
        ) from None
    except RecursionError:
        raise place.error(_TOO_DEEP) from None
    if not isinstance(root, yaml.MappingNode):
        raise place.error('a study file holds keys and values, such as "annotations: coding.csv".')
    lines: dict[Keys, int] = {}
    return validated(StudySpec, _plain(root, (), lines, place), place, lines)


def validated(model: type[Spec], given: Any, place: Place, lines: Mapping[Keys, int] = {}) -> Spec:
    """The first mistake is refused, with its line if that is known."""
    try:
        return model.model_validate(given)
    except ValidationError as error:
        keys, message = _explain(error.errors()[0])
        raise place.error(message, _line_of(keys, lines)) from None


def _explain(error: ErrorDetails) -> tuple[Keys, str]:
    """Which keys lead to a mistake, and a sentence about it."""
    keys, context = error["loc"], error.get("ctx", {})
    path = ".".join(key for key in keys if isinstance(key, str))
    if error["type"] == "unknown_key":
        key, under = context["key"], f' under "{path}"' if path else ""
        return (*keys, key), f"there is no key {quoted(key)}{under}. {context['advice']}"
    general = error["msg"].removeprefix("Input ").replace("Value error,", "is wrong:")
    given = f", not {quoted(error['input'])}" if isinstance(error["input"], str) else ""
    return keys, f'"{path}" {_EXPECTED.get(error["type"], general)}{given}.'


def _line_of(keys: Keys, lines: Mapping[Keys, int]) -> int | None:
    # A lone source is validated as the first of a list, which the file does not have.
    line = lines.get(keys) or lines.get(tuple(key for key in keys if key != 0))
    return line if line or not keys else _line_of(keys[:-1], lines)


def _plain(node: yaml.Node, keys: Keys, lines: dict[Keys, int], place: Place) -> Any:
    """The node as dicts, lists and text. The line of each is added to `lines`."""
    line = lines.setdefault(keys, node.start_mark.line + 1)
    if len(keys) > limits.NESTING:
        raise place.error(_TOO_DEEP, line)
    if len(lines) > limits.STUDY_FILE_VALUES:
        raise place.error(
            f"its aliases expand to more than {limits.STUDY_FILE_VALUES:,} values. "
            "Use fewer aliases within aliases.",
            line,
        )
    if isinstance(node, yaml.ScalarNode):
        return node.value
    if isinstance(node, yaml.SequenceNode):
        return [_plain(entry, (*keys, i), lines, place) for i, entry in enumerate(node.value)]
    mapping: dict[str, Any] = {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise place.error("a key must be text. Put it in quotation marks.", line)
        if key.value in mapping:
            raise place.error(
                f"{quoted(key.value)} is given twice. Keep one; for several files, list them.", line
            )
        lines[*keys, key.value] = line
        mapping[key.value] = _plain(value, (*keys, key.value), lines, place)
    # YAML's merge key brings in another mapping's entries.
    return mapping.pop("<<") | mapping if isinstance(mapping.get("<<"), dict) else mapping
