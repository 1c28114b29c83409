"""Formulas as LaTeX, in the part of it that MathJax, KaTeX and pandoc all know."""

from __future__ import annotations

from reportgen.model.expression import parse
from reportgen.model.step import Equation
from reportgen.render.math import plain_formulas
from reportgen.render.math.formulas import GREEK, Notation

LONGEST_LINE = 100
"""In characters of plain text. A notebook does not break a formula, so a longer one is stacked."""
_LETTERS = {letter: rf"\{name} " for name, letter in GREEK.items()}
_FORMS = {
    "sign": " {} ",
    "": " ",
    "−": " - ",
    "×": r" \times ",
    "≈": r" \approx ",
    "brackets": r"\left({}\right)",
    "total": r"\sum_{{{}}} ",
    "rest": r"\underbrace{{{}}}_{{\text{{{}}}}}",
    "/": r"\frac{{{}}}{{{}}}",
    "^": "{{{}}}^{{{}}}",
    "sqrt": r"\sqrt{{{}}}",
    "abs": r"\left\lvert {}\right\rvert ",
    "binom": r"\binom{{{}}}{{{}}}",
}
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


class Latex(Notation):
    """The notation of formulas in Markdown."""

    def piece(self, form: str, *operands: str) -> str:
        text = operands[0]
        if form == "number" and not text.isalpha():
            # A bare comma would be set as punctuation, with a space after it.
            digits, _, power = text.replace(",", "{,}").partition(" × 10")
            return rf"{digits} \times 10^{{{power.translate(_LOWERED)}}}" if power else digits
        if form in ("number", "name"):
            return _LETTERS.get(text) or (text if len(text) == 1 else rf"\mathrm{{{text}}}")
        if form == "subscript":
            return f"{text.rstrip()}_{{{operands[1]}}}"
        return super().piece(form, *operands)


_LATEX = Latex(_FORMS)


def formula(text: str) -> str:
    """A symbol for the middle of a line of Markdown."""
    return f"${_LATEX.write(parse(text)).strip()}$"


def equation(worked: Equation, *, final: bool = False) -> str:
    """As a displayed formula in Markdown."""
    name, links = _LATEX.write(worked.name), _LATEX.links(worked, final)
    if len(plain_formulas.equation(worked, final=final)) <= LONGEST_LINE:
        return f"$${name}{''.join(links)}$$"
    stacked = r" \\ &".join(links)
    return rf"$$\begin{{aligned}} {name} &{stacked} \end{{aligned}}$$"
