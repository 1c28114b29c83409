"""A small seeded part of the simulation, in settings where the usual methods fail."""

import pytest

from tests.benchmarks.coverage import DESIGNS, LEAST, calculation, simulate
from tests.benchmarks.simulated import Design, Forecaster


@pytest.mark.parametrize(
    ("design", "metric", "items"),
    [
        (Design("nominal", "90/10", 2, 0.85), "cohen_kappa", 20),
        (Design("nominal", "90/10", 8, 0.09), "krippendorff_alpha", 40),
        (Forecaster((1, 1, 1), 1.0), "calibration_error", 50),
        (Design("nominal", "90/10", 3, 0.85), "specific_agreement", 20),
        (Design("ordinal", "top-heavy", 2, 0.6), "icc_2_1", 50),
        (Design("nominal", "equal", 2, 0.6, groups=3), "accuracy", 200),
    ],
    ids=str,
)
@pytest.mark.slow
def test_default_intervals_cover(design, metric, items):
    (tally,) = simulate(design, [metric], [items], studies=150, resamples=400)
    assert tally.coverage() >= LEAST


def test_a_simulated_population_has_the_kappa_of_its_design():
    design = next(iter(DESIGNS))
    metric, data = calculation("cohen_kappa", design.population().patterns, design.coders)
    assert metric.estimate(data).value == pytest.approx(design.reliability, abs=0.005)
