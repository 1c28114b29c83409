"""The pencil test: each equation is read back from its MathML, as printed, and worked out."""

import math
import re
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from reportgen.model.step import solve
from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render import numbers
from reportgen.render.math import mathml, plain_formulas

EXAMPLES = sorted(path.parent for path in Path(__file__).parents[2].glob("data/*/study.yml"))
SIGNS = {"−": "-", "×": "*"}
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
FUNCTIONS = {
    "sqrt": math.sqrt,
    "comb": math.comb,
    "min": min,
    "max": max,
    "abs": abs,
    "ln": math.log,
}


def as_python(node):
    parts = [as_python(child) for child in node]
    match node.tag:
        case "mn":
            return node.text.replace(",", "").replace(" × 10", "e").translate(RAISED)
        case "mo" | "mi" | "mtext":
            return SIGNS.get(node.text, node.text)
        case "mfrac":
            return ("comb({},{})" if node.get("linethickness") else "(({})/({}))").format(*parts)
        case "msup":
            return "({})**({})".format(*parts)
        case "msqrt":
            return f"sqrt({''.join(parts)})"
        case "mrow" if parts and parts[0] == parts[-1] == "|":
            return f"abs({''.join(parts[1:-1])})"
        case "munder":
            return parts[0]
    return "".join(parts)


def sides(markup):
    """What follows each = or ≈ and holds no symbol."""
    line = as_python(ElementTree.fromstring(f"<p>{markup}</p>"))
    after = re.split("[=≈]", line)[1:]
    return [
        s
        for s in after
        if not re.search(r"[^\W\d]|∑", re.sub(r"sqrt|comb|min|max|abs|ln|e-", "", s))
    ]


def check(equation, final):
    if math.isnan(equation.result):
        assert "undefined" in mathml.equation(equation, final=final)
        return
    *working, printed = sides(mathml.equation(equation, final=final))
    half_a_unit = 0.5 * 10.0 ** Decimal(printed).as_tuple().exponent
    for line in [*working, repr(equation.result)]:
        assert abs(eval(line, FUNCTIONS) - float(printed)) <= half_a_unit * (1 + 1e-6), line


def check_all(results):
    worked = [e for e in results.estimates if e.working and e.n]
    assert worked
    for estimate in worked:
        equations = [equation for step in estimate.steps for equation in step.equations]
        for equation in equations:
            check(equation, final=equation is equations[-1])
        if estimate.value is not None:
            assert equations[-1].result == pytest.approx(estimate.value, abs=1e-9), estimate.id


@pytest.mark.parametrize(
    "folder", [f for f in EXAMPLES if f.name != "cefr-sp"], ids=lambda f: f.name
)
@pytest.mark.slow
def test_every_line_of_every_example_gives_its_printed_result(folder):
    check_all(compute([folder], Options()))


@pytest.mark.parametrize(
    ("level", "labels", "coders"),
    [("nominal", 14, 3), ("ordinal", 6, 2), ("interval", 150, 3), ("ratio", 7, 2), ("set", 3, 2)],
)
@pytest.mark.slow
def test_every_line_holds_where_no_fraction_is_short(analysed, level, labels, coders):
    random = np.random.default_rng(labels)
    truth = random.integers(labels, size=1013)

    def rater():
        codes = np.clip(truth + random.integers(-1, 2, len(truth)), 0, labels - 1) + 1
        return [f"{c}|{t}" if level == "set" else str(c) for c, t in zip(codes, truth, strict=True)]

    columns = {name: rater() for name in [*"ABC"[:coders], "gold", "pred"]}
    columns["pred"][:3] = ["unsure"] * 3
    check_all(analysed(f"level: {level}\n" + "separator: '|'" * (level == "set"), **columns))


def test_kappa_is_set_as_a_textbook_sets_it():
    kappa = solve("kappa = (p_o - p_e) / (1 - p_e)", p_o=0.8, p_e=0.58)
    assert sides(mathml.equation(kappa, final=True)) == [
        "((0.8-0.58)/(1-0.58))",
        "((0.22)/(0.42))",
        "((11)/(21))",
        "0.524",
    ]


def test_negative_numbers_are_bracketed():
    line = mathml.equation(solve("x = a - b ** 2 * c", a=-1, b=-2, c=-3))
    assert sides(line) == ["-1-((-2))**(2)*(-3)", "11"]


def test_numbers_get_the_digits_that_a_small_difference_needs():
    kappa = solve("kappa = (p_o - p_e) / (1 - p_e)", p_o=0.99991234567, p_e=0.99981234567)
    assert sides(mathml.equation(kappa, final=True))[-1] == "0.533"
    check(kappa, final=True)


@pytest.mark.parametrize(("value", "text"), [(-0.0001, "0.000"), (0.0005, "0.001"), (1, "1.000")])
def test_three_decimals_round_halves_up_and_have_no_negative_zero(value, text):
    assert numbers.decimal(value) == text


def test_a_line_of_rounded_numbers_has_no_more_digits_than_its_result_needs():
    worked = solve("p = a + b", a=0.123456789, b=7 / 60 - 0.123456789)
    assert plain_formulas.equation(worked) == "p = a + b ≈ 0.1235 + (−0.0068) = 7/60 ≈ 0.117"
