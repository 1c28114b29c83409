"""Correlations, differences, one-way ICCs and listed distances, against other tools."""

import krippendorff
import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from statsmodels.stats import inter_rater

import reportgen
from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.agreement.kappa import CohenKappa
from reportgen.metrics.registry import METRICS
from reportgen.metrics.scales import ranks
from reportgen.metrics.scales.one_way import OneWayIcc
from reportgen.model.settings import IntervalSettings
from tests.metrics.studies import random_study
from tests.metrics.test_steps import assert_steps_evaluate


def by_other_tools(x, y):
    r = stats.pearsonr(x, y)[0]
    # Lin's own form: r times a factor for the shifts in scale and in location.
    scale, location = x.std() / y.std(), (x.mean() - y.mean()) / np.sqrt(x.std() * y.std())
    return {
        "pearson_r": r,
        "spearman_rho": stats.spearmanr(x, y)[0],
        "kendall_tau_b": stats.kendalltau(x, y)[0],
        "lin_ccc": r * 2 / (scale + 1 / scale + location**2),
        "rmse": metrics.mean_squared_error(x, y) ** 0.5,
        "mean_difference": np.mean(y - x),
    }


@pytest.mark.parametrize(("items", "decimals"), [(8, 0), (60, 0), (60, 3), (900, 1), (900, 4)])
def test_values_are_scipys(items, decimals):
    random = np.random.default_rng(items)
    x = random.normal(5, 2, items).round(decimals)
    y = (0.8 * x + random.normal(2, 1, items)).round(decimals)
    ours = reportgen.agreement({"A": x, "B": y}, level="interval")
    for name, value in by_other_tools(x, y).items():
        assert ours[name].value == pytest.approx(value), name
        assert float(ours[name].steps[-1]) == pytest.approx(value), name


def test_ordinal_labels_count_as_positions_and_invalid_replies_only_in_rmse():
    gold, said = ["lo", "mid", "hi", "hi", "lo"], ["mid", "mid", "hi", "mid", "?"]
    ours = reportgen.evaluate(gold, said, level="ordinal", labels=["lo", "mid", "hi"])
    expected = by_other_tools(np.array([1, 2, 3, 3]), np.array([2, 2, 3, 2]))
    assert ours["rmse"].value == pytest.approx(((1 + 0 + 0 + 1 + 2**2) / 5) ** 0.5)
    for name in expected.keys() - {"rmse"}:
        assert (ours[name].value, ours[name].n) == (pytest.approx(expected[name]), 4)


@pytest.mark.parametrize("name", ["spearman_rho", "kendall_tau_b"])
@pytest.mark.parametrize("groups", [0, 12])
def test_influences_give_nearly_the_interval_that_reweighting_does(name, groups, monkeypatch):
    data = random_study("interval", 40, items=280, groups=groups).patterns()
    exact = tuple(METRICS[name].jackknife(data, IntervalSettings()))
    monkeypatch.setattr(ranks, "MOST_ROWS_REWEIGHTED", 0)
    linear = tuple(METRICS[name].jackknife(data, IntervalSettings()))
    assert linear == pytest.approx(exact, abs=0.03 * np.ptp(exact))


def test_an_icc_with_a_negative_denominator_is_undefined():
    """MS_R is 1/3, MS_C is 0 and MS_E is 6.4, so MS_R + (MS_C − MS_E) / 6 is below 0."""
    ours = reportgen.agreement([[1, 5], [5, 1], [1, 5], [5, 1], [3, 3], [4, 4]], level="interval")
    assert ours["icc_2_k"].value is None
    assert "denominator" in ours["icc_2_k"].undefined
    assert ours["icc_2_1"].value < 0


@pytest.mark.parametrize("missing", [0.0, 0.5])
def test_one_way_iccs_follow_from_scipys_f(missing):
    study = random_study("interval", 9, raters=6, missing=missing)
    rated = [study.scheme.values[row[row >= 0]] for row in study.table if (row >= 0).sum() > 1]
    f, sizes = stats.f_oneway(*rated).statistic, np.array([len(row) for row in rated])
    k = (sizes.sum() - sizes @ sizes / sizes.sum()) / (len(sizes) - 1)
    single, averaged = (OneWayIcc(each).estimate(study.patterns()) for each in (False, True))
    assert (single.value, single.n) == (pytest.approx((f - 1) / (f + k - 1)), len(rated))
    assert averaged.value == pytest.approx(1 - 1 / f)


def test_without_gaps_the_one_way_interval_is_that_of_shrout_and_fleiss():
    data, settings = random_study("interval", 9, raters=3).patterns(), IntervalSettings("analytic")
    for metric in (OneWayIcc(False), OneWayIcc(True)):
        ours, usual = (
            m.estimate(data, settings=settings).interval for m in (metric, METRICS[metric.name])
        )
        assert (ours.low, ours.high) == pytest.approx((usual.low, usual.high))


@pytest.mark.parametrize("labels", [4, 200])
def test_listed_distances_are_krippendorffs_and_statsmodels(labels):
    apart = 1 - np.eye(labels)
    apart[[0, 1, 1, 3], [1, 0, 3, 1]] = 0.25, 0.25, 0.5, 0.5
    study = random_study(labels=4, raters=3, missing=0.1).but(
        scheme=random_study(labels=labels).scheme
    )
    theirs = krippendorff.alpha(
        np.where(study.table < 0, np.nan, study.table).T,
        value_domain=range(4),
        level_of_measurement=lambda first, second, **_: apart[first, second],
    )
    assert KrippendorffAlpha("listed").estimate(study.patterns()).value == pytest.approx(theirs)
    pair = study.table[(study.table[:, :2] >= 0).all(axis=1), :2]
    table = metrics.confusion_matrix(*pair.T)
    kappa = inter_rater.cohens_kappa(table, weights=apart[:4, :4], return_results=False)
    assert CohenKappa("listed").estimate(study.patterns((0, 1))).value == pytest.approx(kappa)
    assert_steps_evaluate(
        (m, study.patterns((0, 1))) for m in (KrippendorffAlpha("listed"), CohenKappa("listed"))
    )


def test_specificity_is_the_recall_of_the_other_items():
    gold, said = random_study().table.T
    for label, ours in reportgen.evaluate(gold, said).per_label.items():
        theirs = metrics.recall_score(gold != label, said != label)
        assert ours["specificity"].value == pytest.approx(theirs)
