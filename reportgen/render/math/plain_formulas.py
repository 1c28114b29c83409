"""Formulas as plain text on one line, for a terminal."""

from __future__ import annotations

import re

from reportgen.model.expression import parse
from reportgen.model.step import Equation
from reportgen.render.math.formulas import Notation

FORMS = {
    "number": "{}",
    "name": "{}",
    "sign": " {} ",
    "": " ",
    ",": ", ",
    "<": "<",
    "brackets": "({})",
    "subscript": "{}_{}",
    "total": "Σ_{} ",
    "rest": "{} [{}]",
    "abs": "|{}|",
    "binom": "C({}, {})",
}
_POWERS = {"2": "²", "3": "³"}
_INNERMOST = re.compile(r"\([^()]*\)")


class PlainText(Notation):
    """The notation of formulas in a terminal."""

    def piece(self, form: str, *operands: str) -> str:
        if form in self.forms:
            return super().piece(form, *operands)
        first, *others = map(self._as_one, operands)
        if form == "/":
            return first + (" / " if "(" in first + others[0] else "/") + others[0]
        return first + _POWERS.get(others[0], f"^{others[0]}") if form == "^" else f"√{first}"

    def _signed(self, text: str) -> str:
        return text

    def _as_one(self, text: str) -> str:
        """In brackets, unless it reads as one thing without them."""
        outside = text
        while _INNERMOST.search(outside):
            outside = _INNERMOST.sub("", outside)
        return f"({text})" if re.search("[ /]", outside) else text


_PLAIN = PlainText(FORMS)


def formula(text: str) -> str:
    return _PLAIN.write(parse(text))


def equation(worked: Equation, *, final: bool = False) -> str:
    return _PLAIN.write(worked.name) + "".join(_PLAIN.links(worked, final))
