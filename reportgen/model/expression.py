"""Formulas as small trees, which can be both printed and evaluated."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any

import numpy as np

MOST_TERMS = 10
"""A longer sum shows its first terms and the subtotal of the rest."""
FIRST_TERMS = 4


@dataclass(frozen=True)
class Number:
    """A number that was put in."""

    value: float


@dataclass(frozen=True)
class Symbol:
    """`p_o` is a p with the subscript o, and `kappa` a Greek letter."""

    name: str


@dataclass(frozen=True)
class Rest:
    """The subtotal of the terms that a long sum does not show."""

    value: float
    terms: int


@dataclass(frozen=True)
class Apply:
    """An operator or a function, with its operands."""

    operator: str
    operands: tuple[Expression, ...]


@dataclass(frozen=True)
class Sum:
    """A Σ over `index`."""

    body: Expression
    index: str


Expression = Number | Symbol | Rest | Apply | Sum


def _subtract(left: Any, right: Any) -> Any:
    # Without this, 1 - p_e could be 1e-16 where it is 0, and 0/0 would get a value.
    difference = left - right
    return np.where(np.abs(difference) <= 1e-13 * np.abs(right), 0.0, difference)


def _divide(left: Any, right: Any) -> Any:
    return left / np.where(right == 0, np.nan, right)


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": lambda *terms: reduce(np.add, terms),
    "*": lambda *factors: reduce(np.multiply, factors),
    "-": _subtract,
    "/": _divide,
    "^": np.power,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "ln": np.log,
    "exp": np.exp,
    "floor": np.floor,
    "ceil": np.ceil,
    "min": lambda *values: reduce(np.minimum, values),
    "max": lambda *values: reduce(np.maximum, values),
    "binom": np.vectorize(lambda n, k: float(math.comb(int(n), int(k)))),
}
_SIGNS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}


@cache
def parse(formula: str) -> Expression:
    """Read a formula written as Python, in which `sum(body, index)` is a Σ."""
    return _convert(ast.parse(formula, mode="eval").body)


def _convert(node: ast.expr) -> Expression:
    match node:
        case ast.Constant(value=int(value) | float(value)):
            return Number(float(value))
        case ast.Name(id=name):
            return Symbol(name)
        case ast.BinOp(left=left, op=sign, right=right):
            return Apply(_SIGNS[type(sign)], (_convert(left), _convert(right)))
        case ast.Call(func=ast.Name(id="sum"), args=[body, index]):
            return Sum(_convert(body), ast.unparse(index).replace(" ", ""))
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return Apply(name, tuple(map(_convert, arguments)))
    raise ValueError(f"not a formula: {ast.unparse(node)}")


def evaluate(expression: Expression, values: Mapping[str, Any] | None = None) -> Any:
    match expression:
        case Number(value) | Rest(value):
            return np.float64(value)
        case Symbol(name):
            return np.asarray((values or {})[name], dtype=float)
        case Sum(body):
            return np.sum(evaluate(body, values))
        case Apply(operator, operands):
            return _OPERATIONS[operator](*(evaluate(operand, values) for operand in operands))


def calculate(formula: str, values: Mapping[str, Any]) -> Any:
    """The result of a formula, for arrays of values too."""
    return evaluate(parse(formula), values)


def substitute(
    expression: Expression, values: Mapping[str, Any], term: int | None = None
) -> Expression:
    """Put the numbers in. Inside a Σ, a symbol bound to an array gives one `term` per entry."""
    match expression:
        case Symbol(name):
            value = values[name]
            return Number(float(value[term] if np.ndim(value) else value))
        case Apply(operator, operands):
            return Apply(operator, tuple(substitute(one, values, term) for one in operands))
        case Sum(body):
            return _write_out(body, values)
    return expression


def _write_out(body: Expression, values: Mapping[str, Any]) -> Expression:
    results = np.atleast_1d(evaluate(body, values))
    shown = len(results) if len(results) <= MOST_TERMS else FIRST_TERMS
    terms = [substitute(body, values, term) for term in range(shown)]
    if shown < len(results):
        terms.append(Rest(float(results[shown:].sum()), len(results) - shown))
    if len(terms) > 1:
        return Apply("+", tuple(terms))
    return terms[0] if terms else Number(0.0)
