"""Turns the names of studies, models and variables into pieces of an address."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from hashlib import sha256
from itertools import count

LONGEST = 40
MOST_BYTES = 80
"""Two such pieces must fit into one file's name."""
_UNACCENTED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ß": "ss"}
)


def slugs(names: Iterable[str], taken: Collection[str] = ()) -> dict[str, str]:
    """For each name, a different piece of a file name, whatever the order of the names.

    Names that would share one are told apart by a few characters that depend on the name alone.

    >>> list(slugs(["Études, 2024", "ヘッジの研究", "gpt-4", "GPT 4"]).values())
    ['etudes-2024', 'ヘッジの研究', 'gpt-4', 'gpt-4-3eb04f']
    """
    plain = {name: _slug(name) for name in names}
    uses = Counter(plain.values())
    return {
        name: slug
        if slug and slug not in taken and (uses[slug] == 1 or slug == name)
        else f"{slug or 'x'}-{sha256(name.encode(errors='replace')).hexdigest()[:6]}"
        for name, slug in plain.items()
    }


def numbered(stem: str) -> Iterator[str]:
    """The names to try until one is free: "a", "a-2", "a-3" and so on."""
    return (f"{stem}-{n}" if n > 1 else stem for n in count(1))


def _slug(name: str) -> str:
    """Latin letters lose their accents, and other scripts stay, as their readers need them."""
    letters = map(_plain, unicodedata.normalize("NFKC", name).lower().translate(_UNACCENTED))
    slug = "-".join("".join(letters).split())[:LONGEST]
    return slug.encode()[:MOST_BYTES].decode(errors="ignore")


def _plain(character: str) -> str:
    if unicodedata.category(character)[0] not in "LNM":
        return " "
    base = unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() else "" if "\u0300" <= base <= "\u036f" else character
