"""Formulas as LaTeX, in the part of it that MathJax, KaTeX and pandoc all know."""

from __future__ import annotations

import re

from reportgen.model.expression import parse
from reportgen.model.step import Equation
from reportgen.render.math import plain_formulas
from reportgen.render.math.formulas import GREEK, Notation, chain

LONGEST_LINE = 100
"""In characters of plain text. A notebook does not break a formula, so a longer one is stacked."""
_LETTERS = {letter: rf"\{name} " for name, letter in GREEK.items()}
_SIGNS = {"−": "-", "×": r"\times", "≈": r"\approx"}
_LAYOUTS = {
    "/": r"\frac{{{}}}{{{}}}",
    "^": "{{{}}}^{{{}}}",
    "sqrt": r"\sqrt{{{}}}",
    "abs": r"\left\lvert {}\right\rvert ",
    "binom": r"\binom{{{}}}{{{}}}",
}
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


class Latex(Notation):
    """The notation of formulas in Markdown."""

    def number(self, text: str) -> str:
        if text.isalpha():
            return self.name(text)
        # A bare comma would be set as punctuation, with a space after it.
        return re.sub(
            r" × 10(.+)",
            lambda match: rf" \times 10^{{{match[1].translate(_LOWERED)}}}",
            text.replace(",", "{,}"),
        )

    def name(self, text: str) -> str:
        return _LETTERS.get(text) or (text if len(text) == 1 else rf"\mathrm{{{text}}}")

    def sign(self, text: str) -> str:
        return f" {_SIGNS.get(text, text)} " if text else " "

    def brackets(self, inner: str) -> str:
        return rf"\left({inner}\right)"

    def subscript(self, base: str, index: str) -> str:
        return f"{base.rstrip()}_{{{index}}}"

    def total(self, index: str) -> str:
        return rf"\sum_{{{index}}} "

    def rest(self, subtotal: str, note: str) -> str:
        return rf"\underbrace{{{subtotal}}}_{{\text{{{note}}}}}"

    def layout(self, operator: str, *operands: str) -> str:
        return _LAYOUTS[operator].format(*operands)


_LATEX = Latex()


def formula(text: str) -> str:
    """A symbol for the middle of a line of Markdown."""
    return f"${_LATEX.write(parse(text)).strip()}$"


def equation(worked: Equation, *, final: bool = False) -> str:
    """As a displayed formula in Markdown."""
    name = _LATEX.write(worked.name)
    links = [_LATEX.sign(sign) + _LATEX.write(side) for sign, side in chain(worked, final)]
    if len(plain_formulas.equation(worked, final=final)) <= LONGEST_LINE:
        return f"$${name}{''.join(links)}$$"
    stacked = r" \\ &".join(links)
    return rf"$$\begin{{aligned}} {name} &{stacked} \end{{aligned}}$$"
