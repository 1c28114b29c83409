import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

import reportgen
from reportgen.metrics.intervals import resampling
from reportgen.metrics.intervals.proportions import wilson
from tests.metrics.studies import random_study

A = ["+"] * 15 + ["-"] * 35
B = ["+"] * 10 + ["-"] * 5 + ["+"] * 5 + ["-"] * 30


def ends(interval):
    return interval.low, interval.high


def test_perfect_agreement_on_a_few_items_leaves_doubt():
    interval = reportgen.cohen_kappa(list("xy" * 6), list("xy" * 6)).interval
    assert 0.3 < interval.low < 0.95
    assert interval.high == 1


def test_the_seed_moves_a_bound_little():
    kappa = reportgen.cohen_kappa(A, B)
    bounds = [ends(kappa.confidence_interval(seed=seed)) for seed in range(20)]
    assert 0 < np.std(bounds, axis=0).max() < 0.015


def test_the_percentile_interval_is_scipy_s_bootstrap():
    gold, said = random_study(items=200).table.T
    options = {"method": "percentile", "n_resamples": 4000, "random_state": 0}
    theirs = stats.bootstrap([np.abs(gold - said)], np.mean, **options).confidence_interval
    error = reportgen.evaluate(gold, said, level="ordinal")["mae"]
    ours = error.confidence_interval(method="percentile", resamples=4000)
    assert ends(ours) == pytest.approx(theirs, abs=0.011)


def test_the_jackknife_deletes_whole_groups_and_works_on_fisher_s_z():
    study = random_study(groups=6)
    kappa = cohen_kappa_score(*study.table.T)
    deleted = [cohen_kappa_score(*study.table[study.groups != group].T) for group in range(6)]
    reach = stats.t.ppf(0.975, 5) * np.sqrt(5 * np.var(deleted)) / (1 - kappa**2)
    ours = reportgen.cohen_kappa(*study.table.T, groups=study.groups)
    expected = np.tanh(np.arctanh(kappa) + np.array([-reach, reach]))
    assert ends(ours.confidence_interval(method="jackknife")) == pytest.approx(expected)


def test_deleting_blocks_comes_close_to_deleting_items(monkeypatch):
    table = random_study(labels=300, items=2000).table
    alpha = reportgen.krippendorff_alpha(table, level="interval")
    width = np.ptp(ends(alpha.interval))
    monkeypatch.setattr(resampling, "MOST_CELLS", 100_000)
    in_blocks = np.ptp(ends(alpha.confidence_interval()))
    assert in_blocks != width
    assert in_blocks == pytest.approx(width, rel=0.15)


def test_groups_that_are_alike_do_not_narrow_an_interval():
    alone = reportgen.cohen_kappa(A * 3, B * 3).interval
    grouped = reportgen.cohen_kappa(A * 3, B * 3, groups=np.arange(150) // 50).interval
    assert ends(grouped) == ends(alone)


@pytest.mark.parametrize(("groups", "says"), [(1, "one group"), (2, "two groups")])
def test_too_few_groups_get_a_caveat(groups, says):
    assert says in reportgen.cohen_kappa(A, B, groups=np.arange(50) % groups).interval.caveat


def test_wilson_s_bound_for_one_hit_is_poisson_s():
    """Brown, Cai and DasGupta's bound is −log(1 − α) / n."""
    assert wilson(1, 20, 0.95).low == pytest.approx(-np.log(0.95) / 20)
    assert wilson(19, 20, 0.95).high == pytest.approx(1 + np.log(0.95) / 20)


def test_f1_has_a_beta_interval():
    scores = reportgen.evaluate(A, B).per_label["+"]
    x = np.array(stats.beta.interval(0.95, 10.5, 10.5))
    assert ends(scores["f1"].interval) == pytest.approx(2 * x / (1 + x))


def test_an_icc_s_interval_is_never_narrower_than_the_f_interval():
    table = np.random.default_rng(0).lognormal(size=(40, 3)).cumsum(axis=1)
    icc = reportgen.agreement(table, level="interval")["icc_3_1"]
    exact = icc.confidence_interval(method="analytic")
    assert (exact.method, icc.interval.method) == ("f", "jackknife")
    assert icc.interval.low <= exact.low
    assert icc.interval.high >= exact.high
