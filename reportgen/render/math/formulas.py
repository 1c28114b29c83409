"""An equation as the chain that a reader follows, in any notation."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from reportgen.model.expression import Apply, Expression, Number, Rest, Sum, Symbol, evaluate
from reportgen.model.step import Equation
from reportgen.render import numbers

GREEK = {
    "alpha": "α", "delta": "δ", "Delta": "Δ", "epsilon": "ε", "kappa": "κ",
    "omega": "ω", "pi": "π", "rho": "ρ",
}  # fmt: skip
DIGITS, MOST_DIGITS = 4, 15
LEAST_COUNT = 10
"""A whole result this large is a count, and gets no decimals."""


def chain(equation: Equation, final: bool = False) -> list[tuple[str, Expression | str]]:
    """Symbols, numbers, then the result, spelt with three decimals if it is the `final` one.

    Each comes after its sign, `=` or `≈`.
    Numbers get as many digits as it takes for the line, as printed, to give the printed result.
    """
    result, unrounded = equation.result, _is_exact(equation.numbers)
    spell = _final if final else partial(_interim, result)
    for digits in range(DIGITS, MOST_DIGITS):
        shown = _shown(equation.numbers, None if unrounded else digits)
        if spell(float(evaluate(shown))) == spell(result):
            break
    links = [("=", equation.symbols)] if equation.symbols != equation.numbers else []
    if not isinstance(equation.numbers, Number):
        links.append(("=" if unrounded else "≈", shown))
    links += [("=", side) for side in _simplified(equation) if side != shown]
    exact = numbers.is_short(result) and (not final or math.isclose(result, round(result, 3)))
    return [*links, ("=" if exact or math.isnan(result) else "≈", spell(result))]


def _final(value: float) -> str:
    if value >= LEAST_COUNT and float(value).is_integer():
        return numbers.number(value)
    if 0 < abs(value) < 0.0005 and not math.isclose(value, 0, abs_tol=1e-15):
        return numbers.number(numbers.approximate(value))
    return numbers.decimal(value)


def _interim(result: float, value: float) -> str:
    """A value, to the precision at which the result is shown."""
    if numbers.is_short(result):
        return numbers.number(round(value, 4))
    if numbers.fraction(result):
        return numbers.decimal(value)
    return numbers.number(numbers.approximate(value, DIGITS))


def _simplified(equation: Equation) -> list[Expression]:
    """A quotient with both its lines worked out, then the result as a fraction, where short."""
    sides: list[Expression] = []
    if isinstance(equation.numbers, Apply) and equation.numbers.operator == "/":
        lines = [float(evaluate(line)) for line in equation.numbers.operands]
        if all(map(numbers.is_short, lines)):
            sides.append(Apply("/", tuple(Number(round(line, 4)) for line in lines)))
    if not numbers.is_short(equation.result) and numbers.fraction(equation.result):
        sides.append(_shown(Number(equation.result), None))
    return list(dict.fromkeys(sides))


def _is_exact(expression: Expression) -> bool:
    """Whether no number needs rounding. Fractions are shown only then."""
    match expression:
        case Apply(operands=operands):
            return all(map(_is_exact, operands))
        case Rest(value):
            return numbers.is_short(value)
    return numbers.is_exact(float(evaluate(expression)))


def _shown(expression: Expression, digits: int | None) -> Expression:
    """With each number rounded to `digits`, or with None as an exact decimal or fraction."""
    match expression:
        case Number(value) | Rest(value) if numbers.is_short(value):
            return replace(expression, value=round(value, 4))
        case Number(value) if digits is None and (exact := numbers.fraction(value)):
            return Apply("/", (Number(exact.numerator), Number(exact.denominator)))
        case Number(value) | Rest(value):
            return replace(expression, value=numbers.approximate(value, digits or DIGITS))
        case Apply(operator, operands):
            return Apply(operator, tuple(_shown(operand, digits) for operand in operands))
    return expression


class Notation:
    """Decides where brackets and signs go, while its `forms` say how each piece is written.

    It has a form for a number, a name, a sign, brackets, a subscript, a total (Σ), the rest of a
    sum, and each of `/`, `^`, `sqrt`, `abs` and `binom`. A sign may have a form of its own.
    """

    def __init__(self, forms: Mapping[str, str]) -> None:
        self.forms = forms

    def piece(self, form: str, *operands: str) -> str:
        return self.forms[form].format(*operands)

    def sign(self, text: str) -> str:
        """One of + − × = ≈ < and the comma, or the empty text between two factors."""
        return self.forms[text] if text in self.forms else self.piece("sign", text)

    def links(self, equation: Equation, final: bool) -> list[str]:
        """What follows an equation's name."""
        return [self.sign(sign) + self.write(side) for sign, side in chain(equation, final)]

    def write(self, expression: Expression | str) -> str:
        match expression:
            case str(text):
                return self._signed(text)
            case Number(value):
                return self._signed(numbers.number(value))
            case Symbol(text):
                base, _, index = text.partition("_")
                letter = self.piece("name", GREEK.get(base, base))
                return self.piece("subscript", letter, self._index(index)) if index else letter
            case Rest(value, terms):
                subtotal = self._wrapped(Number(value), _is_negative)
                return self.piece("rest", subtotal, f"{terms:,} more terms")
            case Sum(body, index):
                return self.piece("total", self._index(index)) + self._wrapped(body, _is_additive)
            case Apply("+"):
                return self.sign("+").join(self.terms(expression))
            case Apply("-", (left, right)):
                return self.write(left) + self.sign("−") + self._wrapped(right, _is_loose)
            case Apply("*", (left, right)):
                sign = self.sign("" if _goes_without_sign(left, right) else "×")
                return self._wrapped(left, _is_additive) + sign + self._wrapped(right, _is_loose)
            case Apply("^", (left, right)):
                return self.piece("^", self._wrapped(left, _is_compound), self.write(right))
            case Apply("min" | "max" | "ln" | "exp" | "floor" | "ceil" as function, operands):
                arguments = self.sign(",").join(map(self.write, operands))
                return self.piece("name", function) + self.piece("brackets", arguments)
        return self.piece(expression.operator, *map(self.write, expression.operands))

    def terms(self, side: Expression | str) -> list[str]:
        """Those of a sum, each as it stands between the plus signs. All else is one term."""
        if not isinstance(side, Apply) or side.operator != "+":
            return [self.write(side)]
        first, *others = side.operands
        return [self.write(first), *(self._wrapped(term, _is_negative) for term in others)]

    def _wrapped(self, expression: Expression, needed: Callable[[Expression], bool]) -> str:
        written = self.write(expression)
        return self.piece("brackets", written) if needed(expression) else written

    def _signed(self, text: str) -> str:
        return self.sign("−") * (text[0] == "−") + self.piece("number", text.removeprefix("−"))

    def _index(self, text: str) -> str:
        if len(text) > 3 and text.isalpha():
            return self.piece("name", text)
        return "".join(
            self.sign(c) if c == "<" else self.piece("number" if c.isdigit() else "name", c)
            for c in text
        )


def _is_additive(expression: Expression) -> bool:
    return isinstance(expression, Apply) and expression.operator in ("+", "-")


def _is_negative(expression: Expression) -> bool:
    if isinstance(expression, Apply) and expression.operator == "*":
        return _is_negative(expression.operands[0])
    return isinstance(expression, Number) and expression.value < 0


def _is_loose(expression: Expression) -> bool:
    return _is_additive(expression) or _is_negative(expression)


def _is_compound(expression: Expression) -> bool:
    return isinstance(expression, Apply | Sum) or _is_negative(expression)


def _goes_without_sign(left: Expression, right: Expression) -> bool:
    """As in 2 TP and n (n − 1), but never between numbers, or after a word."""
    while isinstance(left, Apply) and left.operator == "*":
        left = left.operands[-1]
    base = left.name.partition("_")[0] if isinstance(left, Symbol) else ""
    is_quotient = isinstance(right, Apply) and right.operator == "/"
    return _has_symbol(right) and len(GREEK.get(base, base)) < 2 and not is_quotient


def _has_symbol(expression: Expression) -> bool:
    if isinstance(expression, Apply):
        return any(map(_has_symbol, expression.operands))
    return isinstance(expression, Symbol | Sum)
