"""When two spellings are the same label or name, and the order in which they are listed."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal

_NUMBER = re.compile(r"[+-]?([0-9]{1,30}(\.[0-9]{1,30})?|\.[0-9]{1,30})([eE][+-]?[0-9]{1,2})?")
_WHOLE_NUMBER = re.compile(r"([0-9]+)(\.0)?")
_TENTH = re.compile(r"([0-9]+)\.([1-9][0-9]{0,5}0)")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\u00ad\u200e\u200f]")
_DIGITS = re.compile(r"([0-9]{1,30})")
_WORD_BREAK = re.compile(r"[\s_.:?()\-]+")


def tidy(text: str) -> str:
    """The text without differences that nobody can see."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(text.split())


def with_point(number: str) -> str:
    """A number as Python writes it, though typed with a decimal comma or in full-width digits."""
    return unicodedata.normalize("NFKC", number).replace(",", ".").replace("−", "-")


def number(text: str) -> float | None:
    """The value of a number written with a decimal point or comma."""
    plain = with_point(text) if len(text) < 70 else ""
    return float(plain) if _NUMBER.fullmatch(plain) else None


def fold(text: str) -> str:
    """What spellings share if they differ only in letter case, or are the same number.

    >>> fold("Hedge ") == fold("HEDGE"), fold("1,50") == fold("1.5")
    (True, True)
    """
    folded = unicodedata.normalize("NFKC", tidy(text)).casefold()
    if number(folded) is None:
        return folded
    return f"{Decimal(with_point(folded)).normalize() + 0:f}"


def fold_outline(text: str) -> str:
    """As `fold`, but the digits after a point are a number of their own: 1.10 follows 1.9.

    >>> fold_outline("1.10") == fold_outline("1.1"), fold_outline("1.0") == fold_outline("1")
    (False, True)
    """
    return tidy(text) if _TENTH.fullmatch(tidy(text)) else fold(text)


def is_outline(labels: Collection[str]) -> bool:
    """Whether labels count on after the point, since each such as 1.10 has its 1.9."""
    tenths = [found for label in labels if (found := _TENTH.fullmatch(label))]
    return bool(tenths) and all(f"{found[1]}.{int(found[2]) - 1}" in labels for found in tenths)


def is_rounded(name: str) -> bool:
    """Whether an id is what a spreadsheet makes of a long number, as 1.23457E+18 is."""
    return "E+" in name and number(name) is not None


def plain_id(typed: str) -> str:
    """Spreadsheets turn the id 007 into 7, and pandas turns 7 into 7.0."""
    if typed[:1] == "0" or typed.endswith(".0"):
        whole = _WHOLE_NUMBER.fullmatch(typed)
        return (whole[1].lstrip("0") or "0") if whole else typed
    return typed if typed.isascii() else unicodedata.normalize("NFKC", tidy(typed))


def keyword(name: str) -> str:
    """A column's or sheet's name as it is compared: `Item ID` is `item_id`."""
    return _WORD_BREAK.sub("_", tidy(name).casefold()).strip("_")


def natural(text: str) -> tuple[int, float, list[str | int], str]:
    """A sort key: numbers by value, then words, with `c2` before `C10`."""
    if (value := number(text)) is not None:
        return 0, value, [], text
    pieces = _DIGITS.split(text.casefold())
    return 1, 0, [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)], text
