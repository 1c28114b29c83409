"""Taking the wrapping off a model's reply. A label is never searched for inside prose."""

import re
from collections.abc import Iterator

from reportgen.read.content.names import LABEL_NAMES, MODEL_NAMES
from reportgen.read.content.spelling import keyword
from reportgen.read.files.json_text import as_cell, parse_fragment

_FAILED = "(request failed: "
_FENCED = re.compile(r"```(?:[\w-]*[ \t]*\n|json)?(.*)```", re.DOTALL)
_QUOTES = "\"'`“”„‘’‚«»「」『』"
_FINAL_PUNCTUATION = ".,;:!?…。、！？"
_MOST_LAYERS = 12


def failure(reason: str) -> str:
    """What stands for the reply to a request that failed."""
    return f"{_FAILED}{reason})"


def is_no_reply(reply: str) -> bool:
    return not reply or reply.startswith(_FAILED)


def readings(reply: str, variable: str) -> Iterator[str]:
    """The reply, then each layer within it, since a label may itself end in a full stop.

    >>> list(readings('"Hedge."', "label"))
    ['"Hedge."', 'Hedge.', 'Hedge']
    """
    for _ in range(_MOST_LAYERS):
        if not reply:
            return
        yield reply
        reply = _unwrapped(reply, variable).strip()


def _unwrapped(reply: str, variable: str) -> str:
    """One layer less, or nothing when there is none to take off."""
    if fenced := _FENCED.fullmatch(reply):
        return fenced[1]
    if reply[0] == "{" and isinstance(fields := parse_fragment(reply), dict):
        by_keyword = {keyword(key): value for key, value in fields.items()}
        for name in (keyword(variable), *LABEL_NAMES, *MODEL_NAMES):
            if name in by_keyword:
                return as_cell(by_keyword[name])
        # A lone field is the label, unless the study asks several named questions.
        return as_cell(*fields.values()) if len(fields) == 1 and variable == "label" else ""
    if reply[0] in _QUOTES and reply[-1] in _QUOTES:
        return reply[1:-1]
    return reply[:-1] if reply[-1] in _FINAL_PUNCTUATION else ""
