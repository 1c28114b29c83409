"""One step of a worked calculation: data that evaluates."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from reportgen.model.arrays import Floats, Ints
from reportgen.model.expression import Expression, evaluate, parse, substitute
from reportgen.model.table import Table


@dataclass(frozen=True)
class Equation:
    """A name, its formula in symbols, the same with the numbers put in, and the result."""

    name: Expression
    symbols: Expression
    numbers: Expression
    result: float

    def __float__(self) -> float:
        return self.result


def solve(equation: str, **values: Any) -> Equation:
    """Work an equation out from the values of its symbols. Dividing by zero gives NaN.

    >>> solve("p_o = sum(n_cc, c) / n", n_cc=[10, 30], n=50).result
    0.8
    """
    name, formula = (parse(side.strip()) for side in equation.split("=", 1))
    known = {key: v.result if isinstance(v, Equation) else v for key, v in values.items()}
    numbers = substitute(formula, known)
    return Equation(name, formula, numbers, float(evaluate(numbers)))


@dataclass(frozen=True, eq=False)
class Histogram:
    """How many draws fell between each two `edges`, and the bounds that were read from them."""

    edges: Floats
    counts: Ints
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Step:
    """`sentence` says why, in plain text. Label names stay out of the equations."""

    title: str
    sentence: str
    equations: tuple[Equation, ...] = ()
    table: Table | None = None
    histogram: Histogram | None = None

    def __float__(self) -> float:
        return self.equations[-1].result
