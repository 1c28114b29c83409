"""Equations for a screen of any width: in pieces of MathML, between which a line may break.

A browser never breaks a formula. So a long fraction is two boxes of such pieces with a rule
between them, and a long root a box behind its sign, which the style sheet sets.
"""

from __future__ import annotations

import re

from reportgen.model.expression import Expression
from reportgen.model.step import Equation
from reportgen.render.math import plain_formulas
from reportgen.render.math.formulas import Notation, chain
from reportgen.render.math.mathml import MATHML, MathML

WIDEST = 20
"""Of an unbroken piece, in digits. It then fits on a phone, indented and after a name."""
_OPEN, _CLOSE = '<math displaystyle="true">', "</math>"
_BREAK = _CLOSE + _OPEN
_FRACTION = (
    f'{_CLOSE}<span class="fraction"><span>{_OPEN}{{}}{_CLOSE}</span>'
    '<span role="img" aria-label="divided by"></span>'
    f"<span>{_OPEN}{{}}{_CLOSE}</span></span>{_OPEN}"
)
_ROOT = '<span class="root"><span role="img" aria-label="square root of"></span>'
_IN_LINE = {
    "brackets": '<mo stretchy="false">(</mo>{}<mo stretchy="false">)</mo>',
    "sqrt": f"{_CLOSE}{_ROOT}{_OPEN}{{}}{_CLOSE}</span>{_OPEN}",
    "abs": '<mo stretchy="false">|</mo>{}<mo stretchy="false">|</mo>',
    "^": '{}<msup><mspace height="0.8em"></mspace><mrow>{}</mrow></msup>',
}
"""What would otherwise enclose its operand, and so cannot run over several lines."""
_SIGN_AND_FRACTION = re.compile(
    f'{_OPEN}<mo form="infix">.</mo>{_CLOSE}<span class="fraction">'
    '(?:(?!"fraction").)*?</math></span></span>'
)


class _Ruler(Notation):
    """Writes about as many characters as a formula is wide, in digits."""

    def sign(self, text: str) -> str:
        return text * 2

    def piece(self, form: str, *operands: str) -> str:
        if form in ("/", "binom", "rest"):
            return " " * (form != "rest") + max(operands, key=len)
        return super().piece(form, *operands)


class _Wrapping(MathML):
    """Writes what is narrow enough in one piece, and breaks the rest before its signs."""

    def write(self, expression: Expression | str) -> str:
        is_breakable = getattr(expression, "operator", "binom") != "binom"
        is_broken = is_breakable and len(_RULER.write(expression)) > WIDEST
        return super().write(expression) if is_broken else MATHML.write(expression)

    def sign(self, text: str) -> str:
        infix = super().sign(text).replace("<mo>", '<mo form="infix">')
        return infix + _BREAK if text == "," else _BREAK + infix if text else infix

    def piece(self, form: str, *operands: str) -> str:
        if form == "/":
            return _FRACTION.format(*operands)
        if _CLOSE in "".join(operands):
            return _IN_LINE[form].format(*operands)
        return super().piece(form, *operands)


_WIDTHS = {"subscript": "{}{}", "total": "∑{} ", "^": " {}{}", "sqrt": " {}", "abs": " {}"}
_RULER, _WRAPPING = _Ruler(plain_formulas.FORMS | _WIDTHS), _Wrapping(MATHML.forms)


def _link(relation: str, side: Expression | str) -> str:
    """A root stays on the line of the sign before it."""
    written = _WRAPPING.sign(relation) + _WRAPPING.write(side)
    if getattr(side, "operator", None) == "sqrt" and _ROOT in written:
        return f'{_CLOSE}<span class="unbroken">{_OPEN}{written}{_CLOSE}</span>{_OPEN}'
    return written


def equation(worked: Equation, *, final: bool = False) -> str:
    first, *others = (_link(relation, side) for relation, side in chain(worked, final))
    line = MATHML.write(worked.name) + first.removeprefix(_BREAK) + "".join(others)
    pieces = (_OPEN + line + _CLOSE).replace(_OPEN + _CLOSE, "")
    return _SIGN_AND_FRACTION.sub(r'<span class="unbroken">\g<0></span>', pieces)
