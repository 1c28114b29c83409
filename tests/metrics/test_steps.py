"""The working cannot drift from the number: a reader's own arithmetic gives the estimate."""

import math
import operator
from functools import reduce

import numpy as np
import pytest

from reportgen.model.expression import Apply, Number, Rest
from reportgen.model.scheme import Scheme
from reportgen.model.settings import IntervalSettings
from tests.metrics.studies import Study, every_calculation, random_study, scheme_of

BY_HAND = {
    "+": lambda *terms: math.fsum(terms),
    "*": lambda *factors: reduce(operator.mul, factors),
    "-": lambda a, b: 0.0 if math.isclose(a, b, rel_tol=1e-13) else a - b,
    "/": lambda a, b: a / b if b else math.nan,
    "^": operator.pow,
    "sqrt": math.sqrt,
    "min": min,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "ln": math.log,
    "exp": math.exp,
    "max": max,
    "binom": lambda n, k: math.comb(int(n), int(k)),
}


def by_hand(expression):
    match expression:
        case Number(value) | Rest(value):
            return value
        case Apply(sign, operands):
            return BY_HAND[sign](*map(by_hand, operands))
    raise AssertionError(f"{expression} stands where a number should")


def fixed(rows, level="ordinal", labels=3, groups=None):
    return Study(np.array(rows), scheme_of(level, labels), groups)


def on_scale(*labels):
    return random_study("interval", len(labels), 3).but(scheme=Scheme(labels, "interval"))


LEVELS = ("nominal", "ordinal", "interval", "ratio", "set")
STUDIES = {
    **{f"{level}, 2 coders": random_study(level, missing=0.1) for level in LEVELS},
    **{f"{level}, 3 coders": random_study(level, 7, 3, missing=0.1, seed=1) for level in LEVELS},
    "4 coders, groups": random_study("ordinal", raters=4, missing=0.1, groups=6),
    "few items": random_study("ordinal", raters=4, items=5, missing=0.2),
    "40 coders": random_study("ordinal", raters=40, items=35),
    "a sparse crowd": random_study(labels=15, raters=40, missing=0.9),
    "many labels": random_study(labels=200, raters=3, items=300),
    "many sets": random_study("set", labels=64, raters=3),
    "continuous": random_study("interval", labels=500, raters=4, missing=0.05),
    "continuous ratios": random_study("ratio", labels=500, raters=2),
    "tiny values": on_scale("1e-11", "2e-11", "5e-11"),
    "huge values": on_scale("1e11", "2e11", "5e11"),
    "far from zero": on_scale("1000000.1", "1000000.2", "1000000.7"),
    "one label used": fixed([[1, 1, 1]] * 40),
    "one label declared": fixed([[0, 0, 0]] * 40, labels=1),
    "one number": fixed([[0, 0, 0]] * 4, "ratio", labels=1),
    "only empty sets": fixed([[0, 0, 0]] * 4, "set"),
    "one item": fixed([[0, 1, 1]]),
    "no overlap": fixed([[0, -1, -1], [-1, 1, -1], [-1, -1, 2]]),
    "perfect": fixed([[0] * 4, [1] * 4, [2] * 4] * 12),
    "opposite": fixed([[0, 2], [2, 0]] * 4),
    "constant coders": fixed([[0, 1, 2]] * 6),
    "a silent coder": fixed([[0, 0, -1, 0], [1, 1, -1, 2], [2, 1, -1, 2]] * 12),
    "no gold": fixed([[-1, 0, 1], [-1, 1, 1], [-1, 2, 2]]),
    "one group": fixed([[0, 0, 1], [1, 1, 1], [2, 1, 2]], groups=np.zeros(3, dtype=int)),
}


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
@pytest.mark.slow
def test_every_equation_evaluates_and_the_last_gives_the_estimate(study):
    assert_steps_evaluate(every_calculation(study))


def assert_steps_evaluate(calculations):
    for metric, data in calculations:
        estimate, title = metric.estimate(data), metric.kind.title
        equations = [equation for step in estimate.steps for equation in step.equations]
        for equation in equations:
            assert by_hand(equation.numbers) == pytest.approx(equation.result, nan_ok=True), title
        for table in (step.table for step in estimate.steps if step.table is not None):
            assert len({len(column.cells) for column in table.columns}) == 1, title
        if estimate.value is None:
            assert estimate.undefined, title
            assert not equations or any(math.isnan(each.result) for each in equations), title
        else:
            tiny = 1e-9 * min(1, abs(estimate.value) or 1)
            assert float(estimate.steps[-1]) == pytest.approx(estimate.value, 1e-7, tiny), title


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
@pytest.mark.slow
def test_an_interval_has_width_holds_the_estimate_and_follows_from_its_steps(study):
    assert_intervals_hold(every_calculation(study), len(study.table))


def assert_intervals_hold(calculations, start=0):
    methods = ["auto", "auto", "bayesian", "jackknife", "percentile", "analytic", "auto"]
    for turn, (metric, data) in enumerate(calculations, start):
        settings = IntervalSettings(methods[turn % len(methods)], resamples=50)
        estimate = metric.estimate(data, settings=settings)
        lowest, highest = metric.kind.bounds
        assert estimate.value is None or lowest <= estimate.value <= highest, metric.name
        if interval := estimate.interval:
            assert lowest <= interval.low, metric.name
            assert interval.high <= highest, metric.name
            assert -math.inf < interval.low <= estimate.value <= interval.high < math.inf
            assert interval.low < interval.high
            check_interval_steps(estimate)


def check_interval_steps(estimate):
    interval, steps = estimate.interval, estimate.interval_steps
    said = estimate.kind.title, interval.method
    for equation in (equation for step in steps for equation in step.equations):
        assert by_hand(equation.numbers) == pytest.approx(equation.result), said
    for table in (step.table for step in steps if step.table is not None):
        assert len({len(column.cells) for column in table.columns}) == 1, said
    ends = [equation.result for equation in steps[-1].equations[-2:]]
    assert ends == pytest.approx([interval.low, interval.high], 1e-6, 1e-9), said
