"""Formulas as MathML, which browsers typeset with no script."""

from __future__ import annotations

import re
from functools import lru_cache

from markupsafe import Markup

from reportgen.model.expression import parse
from reportgen.model.step import Equation
from reportgen.render.math.formulas import Notation, chain

_FORMS = {
    "number": "<mn>{}</mn>",
    "name": "<mi>{}</mi>",
    "sign": "<mo>{}</mo>",
    "": '<mspace width="0.17em"></mspace>',
    "<": "<mo>&lt;</mo>",
    "subscript": "<msub>{}<mrow>{}</mrow></msub>",
    "total": "<munder><mo>∑</mo><mrow>{}</mrow></munder>",
    "rest": "<munder><munder><mrow>{}</mrow><mo>⏟</mo></munder><mtext>{}</mtext></munder>",
    "/": "<mfrac><mrow>{}</mrow><mrow>{}</mrow></mfrac>",
    "^": "<msup><mrow>{}</mrow><mrow>{}</mrow></msup>",
    "sqrt": "<msqrt>{}</msqrt>",
    "abs": "<mrow><mo>|</mo>{}<mo>|</mo></mrow>",
    "binom": '<mrow><mo>(</mo><mfrac linethickness="0">{}{}</mfrac><mo>)</mo></mrow>',
}
_SUBSCRIPTED = re.compile("<msub>(.*)</msub>")


class MathML(Notation):
    """The notation of formulas in a web page."""

    def piece(self, form: str, *operands: str) -> str:
        if form == "brackets":
            fence = "<mo>" if "<mfrac" in operands[0] else '<mo stretchy="false">'
            return f"<mrow>{fence}(</mo>{operands[0]}{fence})</mo></mrow>"
        if form == "^" and (subscripted := _SUBSCRIPTED.fullmatch(operands[0])):
            return f"<msubsup>{subscripted[1]}<mrow>{operands[1]}</mrow></msubsup>"
        return super().piece(form, *operands)


MATHML = MathML(_FORMS)


def formula(text: str) -> Markup:
    """A symbol or a short formula for the middle of a line, written as `solve` takes it."""
    return Markup(f"<math>{MATHML.write(parse(text))}</math>")


@lru_cache(maxsize=4096)
def equation(worked: Equation, *, final: bool = False, brief: bool = False) -> Markup:
    """In several pieces, since browsers break lines between them but never within one."""
    links, name = chain(worked, final), MATHML.write(worked.name)
    terms = [
        ("+" if place else relation, term)
        for relation, side in (links[-1:] if brief else links)
        for place, term in enumerate(MATHML.terms(side))
    ]
    pieces = [f'<mo form="infix">{sign}</mo>{term}' for sign, term in terms]
    pieces[0] = name + MATHML.sign(terms[0][0]) + terms[0][1]
    return Markup("".join(f'<math displaystyle="true">{piece}</math>' for piece in pieces))
