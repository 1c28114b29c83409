import math

import pytest

from reportgen.model.expression import Apply, Number, Rest, Symbol, parse
from reportgen.model.step import Instruction, results, solve
from reportgen.model.table import Column


def test_an_equation_keeps_its_symbols_its_numbers_and_its_result():
    equation = solve("p = a / n", a=40, n=solve("n = 2 * m", m=25))
    assert equation.name == Symbol("p")
    assert equation.symbols == Apply("/", (Symbol("a"), Symbol("n")))
    assert equation.numbers == Apply("/", (Number(40), Number(50)))
    assert float(equation) == 0.8


def test_a_long_sum_shows_its_first_terms_and_the_rest():
    equation = solve("s = sum(x, i)", x=list(range(1, 101)))
    assert equation.numbers.operands == (*map(Number, (1, 2, 3, 4)), Rest(5040, 96))
    assert equation.result == 5050


@pytest.mark.parametrize(("terms", "shown"), [([], 0), ([7], 7)])
def test_a_sum_of_one_term_or_none_is_a_number(terms, shown):
    assert solve("s = sum(x, i)", x=terms).numbers == Number(shown)


def test_two_sums_may_differ_in_length():
    assert solve("s = sum(x, i) / sum(y, j)", x=[1, 2, 3], y=[4]).result == 1.5


def test_a_divisor_that_is_zero_but_for_rounding_gives_no_value():
    assert math.isnan(solve("k = 1 / (p - q)", p=0.1 + 0.2, q=0.3).result)


def test_text_that_is_no_formula_is_refused():
    with pytest.raises(ValueError, match="not a formula"):
        parse("a[0]")


def test_a_symbol_is_a_value_else_a_column_else_what_it_last_stood_for():
    instructions = [
        Instruction("", "", Column("Sizes", [1, 2], "x"), "a = sum(x, i) / n"),
        Instruction("", "", Column("Sizes", [5, 7], "x"), "b = a * x", x=10),
        Instruction("", "", "c = sum(x, i) + b + n", n=100),
        Instruction("", "", "d = n"),
    ]
    assert results(instructions, n=2) == {"a": 1.5, "b": 15, "c": 127, "d": 100}


def test_working_out_one_line_of_a_column_leaves_the_column_its_symbol():
    instruction = Instruction("", "", Column("Squares", [4, 9], "s"), "s = 2 ** 2", "S = sum(s, i)")
    assert results([instruction, Instruction("", "", "T = sum(s, i)")]) == {
        "s": 4,
        "S": 13,
        "T": 13,
    }
