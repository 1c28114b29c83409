"""Taking the wrapping off a model's reply. A label is never searched for inside prose."""

import re
from collections.abc import Iterator

from reportgen.read.content.names import LABEL_NAMES, MODEL_NAMES, REPLY_NAMES
from reportgen.read.content.spelling import keyword
from reportgen.read.files.json_text import as_cell, parse_printed

_FAILED = "(request failed: "
_FENCED = re.compile(r"```(?:[\w-]*[ \t]*\n|json)?(.*)```", re.DOTALL)
_END_OF_THOUGHT = re.compile(r"</think(?:ing)?>|\[/think\]", re.IGNORECASE)
_TAGGED = re.compile(r"<([\w-]+)>(.*)</\1>", re.DOTALL)
_FIRST_TAG = re.compile(r"<([\w-]+)>.*?</\1>(?=.)", re.DOTALL)
_BOXED = re.compile(r"\${0,2}\\(?:boxed|text|textbf)\{(.*)\}\${0,2}", re.DOTALL)
_EMPHASISED = re.compile(r"(\*{1,3}|_{1,3})(.+)\1", re.DOTALL)
_LEAD_IN = re.compile(r"[*_#]{0,4} ?([^\W_][\w -]{0,40}?)[*_]{0,3} ?[:：](?:[*_]{1,3}(?=\s))?")
_ANSWER_NAMES = (*LABEL_NAMES, *MODEL_NAMES, "final_answer", "final_label", "answer")
_LEAD_INS = {*_ANSWER_NAMES, *REPLY_NAMES, "category", "class", "classification", "result", "score"}
_ASIDE = re.compile("reason|rationale|expla|justif|thought|think|analysis|evidence|confiden")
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
    # Some chat templates put the opening tag in the prompt, so only the closing one counts.
    if len(pieces := _END_OF_THOUGHT.split(reply)) > 1:
        return pieces[-1]
    if (first := _FIRST_TAG.match(reply)) and _ASIDE.match(keyword(first[1])):
        return reply[first.end() :]
    if fenced := _FENCED.fullmatch(reply) or _BOXED.fullmatch(reply):
        return fenced[1]
    if reply[0] == "{" and isinstance(fields := parse_printed(reply), dict):
        return as_cell(_answer_in({keyword(key): value for key, value in fields.items()}, variable))
    if enclosed := _TAGGED.fullmatch(reply):
        # A tag named after another question of a codebook does not answer this one.
        name = keyword(enclosed[1])
        fits = variable == "label" or name in (*_LEAD_INS, keyword(variable))
        return enclosed[2] if fits and not _ASIDE.match(name) else ""
    lead_in, emphasised = _LEAD_IN.match(reply), _EMPHASISED.fullmatch(reply)
    if emphasised and emphasised[1] not in emphasised[2]:
        return emphasised[2]
    if lead_in and keyword(lead_in[1]) in (*_LEAD_INS, keyword(variable)):
        opened = reply[0] in "*_" and lead_in[0].count(reply[0] * 2) == 1
        # In **Answer: yes**. the emphasis closes after the label.
        return reply[0] * 2 * opened + reply[lead_in.end() :].strip()
    if reply[0] in _QUOTES and reply[-1] in _QUOTES:
        return reply[1:-1]
    return reply[:-1] if reply[-1] in _FINAL_PUNCTUATION else ""


def _answer_in(fields: dict[str, object], variable: str) -> object:
    """The field of a JSON object that answers this variable, or None."""
    for name in (keyword(variable), *_ANSWER_NAMES):
        if name in fields:
            return fields[name]
    # A lone field beside the reasoning is the label, unless the study asks named questions.
    others = [value for name, value in fields.items() if not _ASIDE.search(name)]
    others = others or list(fields.values())
    return others[0] if len(others) == 1 and variable == "label" else None
