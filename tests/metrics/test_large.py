"""Many labels or values must never become a dense labels × labels matrix."""

import tracemalloc

import numpy as np
import pytest

import reportgen
from reportgen.metrics.core import distances
from reportgen.metrics.intervals import resampling
from reportgen.model.settings import IntervalSettings
from tests.metrics.studies import every_calculation, random_study

LABELS = 8000
"""A matrix of bytes this wide takes 64 MB, and one of floats 512 MB."""


def peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


@pytest.fixture
def few_blocks(monkeypatch):
    monkeypatch.setattr(resampling, "MOST_CELLS", 0)
    monkeypatch.setattr(resampling, "LEAST_BLOCKS", 5)


@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval"])
@pytest.mark.slow
def test_thousands_of_labels(level, few_blocks):
    def work():
        for metric, data in every_calculation(random_study(level, LABELS, 3, items=1500)):
            estimate = metric.estimate(data, settings=IntervalSettings(resamples=20))
            assert float(estimate.steps[-1]) == pytest.approx(estimate.value)
            assert not estimate.interval or estimate.interval.low <= estimate.value

    assert peak_megabytes(work) < 40


def test_weighted_kappa_on_thousands_of_levels(few_blocks):
    def work():
        kappa = reportgen.cohen_kappa(*random_study(labels=LABELS).table.T, weights="linear")
        assert kappa.interval.low < float(kappa.steps[-1]) < kappa.interval.high

    assert peak_megabytes(work) < 40


def test_interval_alpha_of_a_hundred_thousand_values():
    table = np.random.default_rng(0).normal(size=(50_000, 2)).cumsum(axis=1)
    expected = 1 - np.mean(np.diff(table) ** 2) / (2 * table.var(ddof=1))
    assert reportgen.krippendorff_alpha(table, level="interval").value == pytest.approx(expected)


def test_distances_with_no_short_cut_refuse_too_many_values():
    numbers = np.arange(distances.MOST_VALUES_PAIRED + 2).reshape(-1, 2)
    with pytest.raises(reportgen.InputError, match="10,002 different numbers"):
        reportgen.krippendorff_alpha(numbers, level="ratio")
    with pytest.raises(reportgen.InputError, match="10,002 different sets"):
        reportgen.krippendorff_alpha(numbers, level="set", distance="masi")
