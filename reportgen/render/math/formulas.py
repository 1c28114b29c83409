"""An equation as the chain that a reader follows, in any notation."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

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


class Equal(NamedTuple):
    """One link of a chain: `=` or `≈`, and what follows it. A result comes already spelt."""

    relation: str
    side: Expression | str


def chain(equation: Equation, final: bool = False) -> list[Equal]:
    """Symbols, numbers, then the result, which has three decimals if it is the `final` one.

    Numbers get as many digits as it takes for the line, as printed, to give the printed result.
    """
    result, unrounded = equation.result, _is_exact(equation.numbers)
    spell = _final if final else partial(_interim, result)
    for digits in range(DIGITS, MOST_DIGITS):
        shown = _shown(equation.numbers, None if unrounded else digits)
        if spell(float(evaluate(shown))) == spell(result):
            break
    links = [Equal("=", equation.symbols)] if equation.symbols != equation.numbers else []
    if not isinstance(equation.numbers, Number):
        links.append(Equal("=" if unrounded else "≈", shown))
    links += [Equal("=", side) for side in _simplified(equation) if side != shown]
    exact = numbers.is_short(result) and (not final or math.isclose(result, round(result, 3)))
    return [*links, Equal("=" if exact or math.isnan(result) else "≈", spell(result))]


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


class Notation(ABC):
    """Decides where brackets and signs go. A subclass says only how each piece is written."""

    @abstractmethod
    def number(self, text: str) -> str: ...

    @abstractmethod
    def name(self, text: str) -> str:
        """A letter, Latin or Greek, or a word."""

    @abstractmethod
    def sign(self, text: str) -> str:
        """One of + − × = ≈ < and the comma, or the empty text between two factors."""

    @abstractmethod
    def brackets(self, inner: str) -> str: ...

    @abstractmethod
    def subscript(self, base: str, index: str) -> str: ...

    @abstractmethod
    def total(self, index: str) -> str:
        """A Σ over an index."""

    @abstractmethod
    def rest(self, subtotal: str, note: str) -> str: ...

    @abstractmethod
    def layout(self, operator: str, *operands: str) -> str:
        """One of `/`, `^`, `sqrt`, `abs` and `binom`."""

    def write(self, expression: Expression | str) -> str:
        match expression:
            case str(text):
                return self._signed(text)
            case Number(value):
                return self._signed(numbers.number(value))
            case Symbol(text):
                base, _, index = text.partition("_")
                letter = self.name(GREEK.get(base, base))
                return self.subscript(letter, self._index(index)) if index else letter
            case Rest(value, terms):
                return self.rest(
                    self._wrapped(Number(value), _is_negative), f"{terms:,} more terms"
                )
            case Sum(body, index):
                return self.total(self._index(index)) + self._wrapped(body, _is_additive)
            case Apply():
                return self._apply(expression.operator, expression.operands)

    def _apply(self, operator: str, operands: tuple[Expression, ...]) -> str:
        first, *others = operands
        if operator == "+":
            return self.write(first) + "".join(
                self.sign("+") + self._wrapped(o, _is_negative) for o in others
            )
        if operator == "-":
            return self.write(first) + self.sign("−") + self._wrapped(others[0], _is_loose)
        if operator == "*":
            left, right = self._wrapped(first, _is_additive), self._wrapped(others[0], _is_loose)
            return left + self.sign("" if _goes_without_sign(first, others[0]) else "×") + right
        if operator == "^":
            return self.layout("^", self._wrapped(first, _is_compound), self.write(others[0]))
        if operator in ("min", "max", "ln", "exp", "floor", "ceil"):
            return self.name(operator) + self.brackets(
                self.sign(",").join(map(self.write, operands))
            )
        return self.layout(operator, *map(self.write, operands))

    def _wrapped(self, expression: Expression, needed: Callable[[Expression], bool]) -> str:
        return (
            self.brackets(self.write(expression)) if needed(expression) else self.write(expression)
        )

    def _signed(self, text: str) -> str:
        return self.sign("−") + self.number(text[1:]) if text[0] == "−" else self.number(text)

    def _index(self, text: str) -> str:
        if len(text) > 3 and text.isalpha():
            return self.name(text)
        write = {True: self.number, False: self.name}
        return "".join(self.sign(c) if c == "<" else write[c.isdigit()](c) for c in text)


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
    return _has_symbol(right) and len(GREEK.get(base, base)) < 2 and not _is_quotient(right)


def _is_quotient(expression: Expression) -> bool:
    return isinstance(expression, Apply) and expression.operator == "/"


def _has_symbol(expression: Expression) -> bool:
    if isinstance(expression, Apply):
        return any(map(_has_symbol, expression.operands))
    return isinstance(expression, Symbol | Sum)
