"""Users' text kept as text, and the small grammar that the templates need."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from markupsafe import Markup, escape

from reportgen.render.numbers import number

# What the templates' Markdown or HTML would act on, and spaces and signs that would undo emphasis.
_ACTIVE = re.compile(r"""[\\`*_<>&"'#]|^[-+:]|(?<=\d)[.)](?!\S)""")
_MASK = 0x10FF00
"""A masked character is this far along, in the last private use plane."""
_MASKED, _EDGE = re.compile("[\U0010ff00-\U0010ff7f]"), chr(_MASK)
_CONTROL = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff\U0010fe00-\U0010ff7f]+"
)
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def one_line(text: str) -> str:
    """Without line breaks, or the control characters that would steer a terminal or a parser."""
    return _CONTROL.sub(" ", text)


def literal(text: Any) -> Markup:
    """For HTML that is put together by hand."""
    return escape(one_line(str(text)))


def masked(value: Any) -> Markup:
    """What a macro wrote stays as it is. In all else, Markdown can find nothing to act on.

    >>> "*" in masked("*a*"), unmasked(masked("*a*"))
    (False, '*a*')
    """
    if isinstance(value, Markup):
        return value
    text = _ACTIVE.sub(lambda match: chr(_MASK + ord(match[0])), one_line(str(value)))
    # Emphasis cannot begin or end in a space, so such text gets an edge that passes for a letter.
    return Markup(f"{_EDGE * text[:1].isspace()}{text}{_EDGE * text[-1:].isspace()}")


def unmasked(text: str, escaped: Callable[[str], str] = str) -> str:
    return _MASKED.sub(lambda match: escaped(chr(ord(match[0]) - _MASK).strip("\0")), str(text))


def joined(things: Iterable[Any], between: str = "") -> str:
    """Where one of them is a macro's output, the others are masked."""
    every = list(things)
    if any(isinstance(thing, Markup) for thing in every):
        return Markup(str(masked(between)).join(map(masked, every)))
    return between.join(map(str, every))


def prose(text: str) -> str:
    """One line from the many that a template spreads a sentence over.

    >>> prose("It is high\\n  , and\\nsure\\n.\\n")
    'It is high, and sure.'
    """
    gap = r"(?:[ \n]*\n[ \n]*| {2,})([.,;:)]?)"
    joined = re.sub(gap, lambda match: match[1] or " ", text).strip()
    return Markup(joined) if isinstance(text, Markup) else joined


def listed(things: Iterable[Any], most: int = 6, word: str = "and") -> str:
    """
    >>> listed("abc"), listed("abcde", 2)
    ('a, b and c', 'a, b and 3 more')
    """
    every = list(things)
    if len(every) > most + 1:
        every = [*every[:most], f"{len(every) - most:,} more"]
    *first, last = every or [""]
    return joined([joined(first, ", "), last], f" {word} ") if first else joined([last])


def quoted(things: str | Iterable[str], most: int = 6) -> str:
    return listed([f"“{t}”" for t in ([things] if isinstance(things, str) else things)], most)


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def plural(noun: str) -> str:
    """
    >>> plural("sentence"), plural("reply"), plural("essay"), plural("speech")
    ('sentences', 'replies', 'essays', 'speeches')
    """
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    if noun.endswith("is"):
        return noun[:-2] + "es"
    if re.search(r"(ss|us|x|z|ch|sh)$", noun):
        return noun + "es"
    return noun if noun.endswith("s") else noun + "s"


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun if count == 1 else plural(noun)}"


def spelt(count: int, noun: str = "") -> str:
    """In words if it is small, and with the noun if there is one."""
    word = _WORDS[count] if count < len(_WORDS) else number(count)
    return f"{word} {noun if count == 1 else plural(noun)}" if noun else word


def sentence_case(text: str) -> str:
    """For the start of a sentence. A Greek letter has no capital that means the same."""
    return text[:1].upper() + text[1:] if text[:1].isascii() else text


def in_sentence(title: str) -> str:
    """A metric's title for the middle of a sentence: names and abbreviations keep their capitals.

    >>> in_sentence("Quadratic κ"), in_sentence("Cohen’s κ"), in_sentence("ICC(2,1)")
    ('quadratic κ', 'Cohen’s κ', 'ICC(2,1)')
    """
    return title[0].lower() + title[1:] if re.match(r"[A-Z][a-z]+([ -]|$)", title) else title


def shell_word(text: str) -> str:
    """A word of a command, in the quotation marks that every shell knows if it needs any."""
    return text if re.fullmatch(r"[\w,.+/-]+", text) else json.dumps(text, ensure_ascii=False)


def yaml_text(text: str) -> str:
    """
    >>> print(yaml_text("Ann Lee"), yaml_text("-99"), yaml_text("3,17"))
    Ann Lee -99 "3,17"
    """
    plain = re.fullmatch(r"-?\w([\w ./()+-]*[\w)])?", text)
    return text if plain else json.dumps(text, ensure_ascii=False)


def yaml_list(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(yaml_text, texts))}]"
