"""Every figure in reference.toml, through the public functions."""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
from scipy import stats

import reportgen
from reportgen.model.expression import Symbol
from reportgen.model.settings import IntervalSettings

CASES = tomllib.loads(Path(__file__).with_name("reference.toml").read_text(encoding="utf-8"))


def table_of(case):
    def rating(cell):
        if cell == ".":
            return None
        return set(cell.split("+")) - {"{}"} if case["level"] == "set" else cell

    for row in case["rows"].split(", "):
        cells, _, times = row.partition(" *")
        yield from [[rating(cell) for cell in cells.split()]] * int(times or 1)


def figures_of(case):
    for line in case["figures"].splitlines():
        metric, value, *others = line.partition(" | ")[0].split()
        for name, figure in [("value", value), *(other.split("=") for other in others)]:
            yield metric, name, None if figure == "undefined" else float(Fraction(figure))


def our_figure(result, name):
    if name == "value":
        return result.value
    if name in ("low", "high"):
        return getattr(result.confidence_interval(method="analytic"), name)
    if name == "se":
        working = result._estimate.working
        low, high = working.calculation.analytic(working.data, IntervalSettings())
        return (high - low) / 2 / stats.t.ppf(0.975, result.n - 1)
    equations = [equation for step in result.steps for equation in step.equations]
    return next((each.result for each in equations if each.name == Symbol(name)), None)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_figures_match_other_tools(case):
    table = list(table_of(case))
    results = reportgen.agreement(table, level=case["level"], labels=case["labels"].split())
    expected = {(metric, name): figure for metric, name, figure in figures_of(case)}
    found = {(metric, name): our_figure(results[metric], name) for metric, name in expected}
    for key, figure in expected.items():
        assert found[key] == (None if figure is None else pytest.approx(figure, 1e-8, 2e-8)), key
    assert all(bool(result.undefined) == (result.value is None) for result in results.values())
