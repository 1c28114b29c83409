"""Formulas as plain text on one line, for a terminal."""

from __future__ import annotations

import re

from reportgen.model.expression import parse
from reportgen.model.step import Equation
from reportgen.render.math.formulas import Notation, chain

_POWERS = {"2": "²", "3": "³"}
_INNERMOST = re.compile(r"\([^()]*\)")


class PlainText(Notation):
    """The notation of formulas in a terminal."""

    def number(self, text: str) -> str:
        return text

    def name(self, text: str) -> str:
        return text

    def sign(self, text: str) -> str:
        return {"": " ", ",": ", ", "<": "<"}.get(text, f" {text} ")

    def brackets(self, inner: str) -> str:
        return f"({inner})"

    def subscript(self, base: str, index: str) -> str:
        return f"{base}_{index}"

    def total(self, index: str) -> str:
        return f"Σ_{index} "

    def rest(self, subtotal: str, note: str) -> str:
        return f"{subtotal} [{note}]"

    def layout(self, operator: str, *operands: str) -> str:
        first, *others = map(self._as_one, operands)
        if operator == "/":
            return first + (" / " if "(" in first + others[0] else "/") + others[0]
        if operator == "^":
            return first + _POWERS.get(others[0], f"^{others[0]}")
        if operator == "abs":
            return f"|{operands[0]}|"
        return f"√{first}" if operator == "sqrt" else f"C({', '.join(operands)})"

    def _signed(self, text: str) -> str:
        return text

    def _as_one(self, text: str) -> str:
        """In brackets, unless it reads as one thing without them."""
        outside = text
        while _INNERMOST.search(outside):
            outside = _INNERMOST.sub("", outside)
        return self.brackets(text) if re.search("[ /]", outside) else text


_PLAIN = PlainText()


def formula(text: str) -> str:
    return _PLAIN.write(parse(text))


def equation(worked: Equation, *, final: bool = False) -> str:
    links = (_PLAIN.sign(sign) + _PLAIN.write(side) for sign, side in chain(worked, final))
    return _PLAIN.write(worked.name) + "".join(links)
