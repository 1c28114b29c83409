"""What an English dictionary and a word's neighbours say about whether the word is a name."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Any

_ARTICLES = "the|an?|each|every|any|some|all|both|no|these|those|this|their|our|your|its"
_AUXILIARIES = "was|is|has|had|does|did|says|said|thinks|thought"
_AFTER_ARTICLE = re.compile(rf"\b(?:{_ARTICLES}) $", re.IGNORECASE)
_BEFORE_OBJECT = re.compile(rf" (?:{_ARTICLES}|as|it|them|you|we|only)\b")
# An "s" before an article is a verb's, as in "Mark labels the rest".
_BEFORE_PLURAL = re.compile(
    rf"(?: [A-Z]\w+)? (?!(?:{_AUXILIARIES})\b)\w{{2,}}s\b(?! (?:{_ARTICLES})\b)"
)
_BEFORE_VERB = re.compile(rf"['’]s\b| (?:{_AUXILIARIES})\b| [a-z]{{2,}}ed\b(?! \w+s\b)")
_SENTENCE_START = re.compile(r"(?:^|[.!?:|\n])[\W\d_]*$|[“‘\"(\[]$")
_NEAR = 60


@cache
def _dictionary() -> Any:
    from spylls.hunspell import Dictionary

    return Dictionary.from_files("en_US")


@cache
def _languages_and_dates() -> frozenset[str]:
    from babel import Locale

    english = Locale("en")
    languages = (name for code, name in english.languages.items() if len(code) == 2)
    months, days = english.months["format"]["wide"], english.days["format"]["wide"]
    return frozenset({*languages, *months.values(), *days.values()})


@lru_cache(maxsize=100_000)
def is_word(word: str) -> bool:
    """Whether it is an everyday word in lower case, as "young" is and "priya" is not."""
    return word.isascii() and bool(_dictionary().lookup(word.lower()))


def is_language_or_date(word: str) -> bool:
    """Such a word has a capital without being anyone's name."""
    return word.title() in _languages_and_dates()


def may_be_name(word: str) -> bool:
    """Whether the dictionary lists it as a name, as it does "Young", or does not know it."""
    return not is_word(word) or (len(word) > 2 and bool(_dictionary().dic.homonyms(word.title())))


def capital_is_explained(text: str, start: int) -> bool:
    """Whether any word would have a capital here: in a sentence's first place, or in a heading."""
    if _SENTENCE_START.search(text[max(0, start - _NEAR) : start]):
        return True
    line = text[max(text.rfind("\n", 0, start) + 1, start - _NEAR) : start + _NEAR]
    long_words = re.findall(r"\b[^\W\d_]{5,}\b", line.partition("\n")[0])
    return len(long_words) > 1 and not any(word.islower() for word in long_words)


def acts_as_person(text: str, start: int, end: int) -> bool:
    """Whether it owns or does something, as in "mark's turn" and "mark was away"."""
    begins_clause = re.search(r"(?:^|[^\w\s]|\n|\b(?:and|but|by|as|that)) ?$", _before(text, start))
    return bool(begins_clause and _BEFORE_VERB.match(text, end))


def is_quoted(text: str, start: int, end: int) -> bool:
    """Whether it stands alone in quotation marks, as a word does that is talked about."""
    return text[start - 1 : start] + text[end : end + 1] in ("“”", "‘’", '""', "''", "``")


def acts_as_word(text: str, start: int, end: int) -> bool:
    """Whether it describes or commands, as in "Danish writers", "in May" and "Mark each one"."""
    before = _before(text, start)
    if is_language_or_date(text[start:end]) and (
        re.search(r"(?:\b(?:in|into|since|until|during|of)|\d) $", before, re.IGNORECASE)
        or re.match(r" \d", text[end : end + 2])
    ):
        return True
    return bool(
        _AFTER_ARTICLE.search(before)
        or _BEFORE_PLURAL.match(text, end)
        or _BEFORE_OBJECT.match(text, end)
    )


def _before(text: str, start: int) -> str:
    return text[max(0, start - _NEAR) : start]
