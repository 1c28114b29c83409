"""The Jinja environments, in which all of a report's wording is set."""

from __future__ import annotations

from functools import cache
from importlib.metadata import version
from itertools import groupby
from operator import attrgetter
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined

from reportgen.model.notices.base import Notice
from reportgen.render import cells, numbers, text
from reportgen.resources import TEMPLATES

_VERSION = version("reportgen")
_ADVICE = "\0advice\0"
"""Where a notice's macro turns from what was found to what the author should do."""
_FILTERS: dict[str, Any] = {
    "counted": text.counted,
    "decimal": numbers.decimal,
    "in_sentence": text.in_sentence,
    "listed": text.listed,
    "number": numbers.number,
    "percent": numbers.percent,
    "plural": text.plural,
    "prose": text.prose,
    "quoted": text.quoted,
    "runs": lambda things, key: [list(run) for _, run in groupby(things, attrgetter(key))],
    "sentence_case": text.sentence_case,
    "shell_word": text.shell_word,
    "shortened": text.shortened,
    "spelt": text.spelt,
    "value_of": cells.value_of,
    "yaml_list": text.yaml_list,
    "yaml_text": text.yaml_text,
}


def environment(kind: str = "text", **options: Any) -> Environment:
    """For plain text, unless `options` say otherwise. Each `kind` is compiled separately."""
    made = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        # Compiling the templates would take a quarter of a small report's time.
        bytecode_cache=FileSystemBytecodeCache(pattern=f"reportgen-{_VERSION}-{kind}-%s.cache"),
        optimized=False,
        **options,
    )
    made.filters.update(_FILTERS)
    return made


@cache
def _notice_macros() -> dict[str, Any]:
    plain = environment()
    plain.globals["advice"] = _ADVICE
    files = plain.list_templates(filter_func=lambda name: name.startswith("notices/"))
    return {
        name: macro for f in files for name, macro in vars(plain.get_template(f).module).items()
    }


def _worded(notice: Notice) -> list[str]:
    worded = _notice_macros()[notice.code.replace("-", "_")](notice)
    return [text.one_line(text.prose(half)) for half in worded.partition(_ADVICE)[::2]]


def finding(notice: Notice) -> str:
    """What a notice tells a reader, as plain text."""
    return _worded(notice)[0]


def advice(notice: Notice) -> str:
    """What the author can do about it, if anything."""
    return _worded(notice)[1]


def message(notice: Notice) -> str:
    """The finding and the advice together."""
    return " ".join(filter(None, _worded(notice)))
