"""Formulas as MathML, which browsers typeset with no script."""

from __future__ import annotations

import re
from functools import lru_cache

from markupsafe import Markup

from reportgen.model.expression import Apply, Expression, parse
from reportgen.model.step import Equation
from reportgen.render.math.formulas import Notation, chain

_LAYOUTS = {
    "/": "<mfrac><mrow>{}</mrow><mrow>{}</mrow></mfrac>",
    "^": "<msup><mrow>{}</mrow><mrow>{}</mrow></msup>",
    "sqrt": "<msqrt>{}</msqrt>",
    "abs": "<mrow><mo>|</mo>{}<mo>|</mo></mrow>",
    "binom": '<mrow><mo>(</mo><mfrac linethickness="0">{}{}</mfrac><mo>)</mo></mrow>',
}
_SUBSCRIPTED = re.compile("<msub>(.*)</msub>")


class MathML(Notation):
    """The notation of formulas in a web page."""

    def number(self, text: str) -> str:
        return f"<mn>{text}</mn>"

    def name(self, text: str) -> str:
        return f"<mi>{text}</mi>"

    def sign(self, text: str) -> str:
        return (
            f"<mo>{text.replace('<', '&lt;')}</mo>" if text else '<mspace width="0.17em"></mspace>'
        )

    def brackets(self, inner: str) -> str:
        fence = "<mo>" if "<mfrac" in inner else '<mo stretchy="false">'
        return f"<mrow>{fence}(</mo>{inner}{fence})</mo></mrow>"

    def subscript(self, base: str, index: str) -> str:
        return f"<msub>{base}<mrow>{index}</mrow></msub>"

    def total(self, index: str) -> str:
        return f"<munder><mo>∑</mo><mrow>{index}</mrow></munder>"

    def rest(self, subtotal: str, note: str) -> str:
        braced = f"<munder><mrow>{subtotal}</mrow><mo>⏟</mo></munder>"
        return f"<munder>{braced}<mtext>{note}</mtext></munder>"

    def layout(self, operator: str, *operands: str) -> str:
        if operator == "^" and (pieces := _SUBSCRIPTED.fullmatch(operands[0])):
            return f"<msubsup>{pieces[1]}<mrow>{operands[1]}</mrow></msubsup>"
        return _LAYOUTS[operator].format(*operands)


_MATHML = MathML()


def formula(text: str) -> Markup:
    """A symbol or a short formula for the middle of a line, written as `solve` takes it."""
    return Markup(f"<math>{_MATHML.write(parse(text))}</math>")


@lru_cache(maxsize=4096)
def equation(worked: Equation, *, final: bool = False, brief: bool = False) -> Markup:
    """In several pieces, since browsers break lines between them but never within one."""
    links, name = chain(worked, final), _MATHML.write(worked.name)
    pieces = []
    for relation, side in links[-1:] if brief else links:
        first, *others = _terms(side)
        pieces += [name + _infix(relation, first=not name) + first]
        pieces += [_infix("+", first=True) + term for term in others]
        name = ""
    return Markup("".join(f'<math displaystyle="true">{piece}</math>' for piece in pieces))


def _terms(side: Expression | str) -> list[str]:
    if not isinstance(side, Apply) or side.operator != "+":
        return [_MATHML.write(side)]
    # Each term is written as it would be after a plus sign, with brackets if it needs them.
    lead = _MATHML.write(side.operands[0]) + _MATHML.sign("+")
    later = (_MATHML.write(Apply("+", (side.operands[0], term))) for term in side.operands[1:])
    return [_MATHML.write(side.operands[0]), *(term.removeprefix(lead) for term in later)]


def _infix(sign: str, first: bool) -> str:
    return f'<mo form="infix">{sign}</mo>' if first else _MATHML.sign(sign)
