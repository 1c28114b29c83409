"""How names, addresses and links are spelt, and how a text falls into the words of a name."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

# Scripts from U+2E80 up put no space around a name.
UNSPACED = re.compile(r"[^\W\x00-\u2e7f]+")
LETTER = r"(?:[^\W\d_\u2e80-\U0010ffff]|[\u0300-\u036f\u0900-\u0dff])"
_ADDRESS_SIGN = r"[^\W\u2e80-\U0010ffff]"
EMAIL = re.compile(
    rf"(?<!{_ADDRESS_SIGN})(?:{_ADDRESS_SIGN}(?:{_ADDRESS_SIGN}|[.+'%-]){{0,63}}|\{{[^{{}}@]{{1,200}}\}})"
    r"(?:@| ?[\[(]at[\])] ?)(?:[A-Za-z\d-]+(?:\.| ?[\[(]dot[\])] ?))+[A-Za-z]{2,}"
)
LINK = re.compile(
    r"(?:\bhttps?://|\bwww\.|\bdoi:|\b10\.\d{4,9}/|(?<![\w.@-])(?:[a-z\d-]+\.)+"
    r"(?:(?:com|org|net|edu|gov|io|ac\.[a-z]{2})\b|[a-z]{2}(?=/)))"
    r"(?:[^\s<>\"”)\]]*[^\s<>\"”)\].,;:!?'’])?"
)
TITLE = re.compile(r"\b(?:Dr|Prof|Professor|Mr|Mrs|Ms|Mx)\.? $")
ROLES = frozenset([
    "annotator", "annotation", "annotations", "coder", "coding", "rater", "rating", "ratings",
    "judge", "worker", "user", "label", "labels", "gold", "dr", "prof", "professor", "mr", "mrs",
    "ms", "phd",
])  # fmt: skip
"""Words that stand beside a name in a byline or a column's heading, and give nobody away."""
_LETTERS = re.compile(f"{LETTER}+")


class WrittenWord(NamedTuple):
    """A run of letters and where it stands. `joined` if it is part of a longer identifier."""

    text: str
    start: int
    end: int
    joined: bool

    @property
    def key(self) -> str:
        return folded(self.text)


def folded(word: str) -> str:
    """The same for every way of typing a name.

    >>> folded("MÜLLER") == folded("Muller"), folded("Søren")
    (True, 'soren')
    """
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold()).translate(_STROKED)
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


_STROKED = str.maketrans("øłđı", "oldi")


def words(text: str) -> Iterator[WrittenWord]:
    """Each word, with those in an identifier apart.

    >>> [word.text for word in words("coderFenwick_2, JXu and McHugh")]
    ['coder', 'Fenwick', 'J', 'Xu', 'and', 'McHugh']
    """
    for run in _LETTERS.finditer(text):
        letters, start = run[0], run.start()
        cuts = [0, *_humps(letters), len(letters)]
        # An underscore at a word's edge is Markdown's emphasis.
        attached = re.search(r"(\d|[^\W_]_)$", text[max(0, start - 2) : start]) or re.match(
            r"\d|_[^\W_]", text[run.end() : run.end() + 2]
        )
        joined = len(cuts) > 2 or bool(attached)
        for first, last in pairwise(cuts):
            yield WrittenWord(letters[first:last], start + first, start + last, joined)


def _humps(letters: str) -> Iterator[int]:
    if letters[1:].islower() or letters.isupper():
        return
    for place in range(1, len(letters)):
        rises = letters[place - 1].islower() or letters[place + 1 : place + 2].islower()
        if letters[place].isupper() and rises and not letters[:place].endswith(("Mc", "Mac")):
            yield place
