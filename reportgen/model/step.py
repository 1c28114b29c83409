"""One step of a worked calculation: data that evaluates."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from reportgen.model.arrays import Floats, Ints
from reportgen.model.expression import Expression, Symbol, evaluate, parse, substitute
from reportgen.model.table import Column, Table


@dataclass(frozen=True)
class Equation:
    """A name, its formula in symbols, the same with the numbers put in, and the result."""

    name: Expression
    symbols: Expression
    numbers: Expression
    result: float

    @property
    def symbol(self) -> str:
        assert isinstance(self.name, Symbol)
        return self.name.name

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


class Instruction:
    """A step as a metric words it, before its formulas are worked out.

    It shows a table or the columns of one, then formulas; None stands for nothing. A symbol in a
    formula is one of the `values`, else a column, else whatever it last stood for in any step.
    """

    def __init__(
        self,
        title: str,
        sentence: str,
        *shown: Table | Column | Histogram | Equation | str | None,
        **values: Any,
    ) -> None:
        self.title, self.sentence, self.shown, self.values = title, sentence, shown, values

    @property
    def table(self) -> Table | None:
        if columns := tuple(one for one in self.shown if isinstance(one, Column)):
            return Table(columns)
        return next((one for one in self.shown if isinstance(one, Table)), None)


Instructions = Iterator[Instruction]


def work_out(instructions: Iterable[Instruction], **known: Any) -> Iterator[Step]:
    """Each step in turn, with what is `known` from the start and from the steps before it.

    >>> count = Instruction("Count", "", Column("Agreed", [10, 30], "a"), "A = sum(a, c)")
    >>> divide = Instruction("Divide", "", "p = A / n")
    >>> [float(step) for step in work_out([count, divide], n=50)]
    [40.0, 0.8]
    """
    for instruction in instructions:
        table, equations = instruction.table, []
        columns = {
            one.symbol: one.cells for one in (() if table is None else table.columns) if one.symbol
        }
        for formula in (one for one in instruction.shown if isinstance(one, str | Equation)):
            given = known | columns | instruction.values
            equations.append(solve(formula, **given) if isinstance(formula, str) else formula)
            known[equations[-1].symbol] = equations[-1].result
        # Where a formula works out one line as an example, its symbol stays the whole column's.
        known |= instruction.values | columns
        histogram = next((one for one in instruction.shown if isinstance(one, Histogram)), None)
        yield Step(instruction.title, instruction.sentence, tuple(equations), table, histogram)


def results(instructions: Iterable[Instruction], **known: Any) -> dict[str, float]:
    """What the formulas of these steps give, by symbol."""
    return {
        one.symbol: one.result for step in work_out(instructions, **known) for one in step.equations
    }
