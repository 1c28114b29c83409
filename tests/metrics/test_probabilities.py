"""The scores of probabilities, against scikit-learn, scipy and simulation."""

import numpy as np
import pytest
from scipy.spatial import distance
from sklearn import calibration, metrics

from reportgen.metrics.probabilities import ranking
from reportgen.metrics.probabilities.calibration import ErrorIfCalibrated
from reportgen.metrics.probabilities.distributions import IfSharesWereKnown
from reportgen.metrics.probabilities.forecasts import MeanOfRuns, RunSamples
from reportgen.model.settings import IntervalSettings
from tests.metrics.studies import of_probabilities, random_forecasts
from tests.metrics.test_steps import assert_intervals_hold, assert_steps_evaluate

STUDIES = {
    "few items": random_forecasts(12, [1, 1]),
    "three labels": random_forecasts(90, [1, 0.5, 2], sharpness=2),
    "ties": random_forecasts(200, [3, 3, 3], decimals=2),
    "many items": random_forecasts(3000, [0.5] * 4, sharpness=0.7),
}
ODD = {
    "one item": (np.array([0]), np.array([[0.7, 0.3]]), np.array([[1, 1]])),
    "certain and right": (
        np.arange(6) % 2,
        np.eye(2)[np.arange(6) % 2],
        2 * np.eye(2)[np.arange(6) % 2],
    ),
    "certain and wrong": (np.arange(6) % 2, np.eye(2)[np.arange(1, 7) % 2], np.ones((6, 2))),
    "no idea": (np.ones(5, dtype=int), np.full((5, 2), 0.5), np.ones((5, 2))),
}


def by_other_tools(gold, shares, votes):
    right, sure = shares.argmax(axis=1) == gold, shares.max(axis=1).round(9)
    coders, labels = votes / votes.sum(axis=1, keepdims=True), range(shares.shape[1])
    hits, claimed = calibration.calibration_curve(right, sure - 1e-10, n_bins=10)
    items = np.histogram(sure - 1e-10, bins=10, range=(0, 1))[0]
    return {
        "brier": sum(metrics.brier_score_loss(gold == c, shares[:, c]) for c in labels),
        "log_loss": metrics.log_loss(gold, shares, labels=labels),
        "auroc": metrics.roc_auc_score(gold == 0, shares[:, 0].round(12)),
        "average_precision": metrics.average_precision_score(gold == 0, shares[:, 0].round(12)),
        "calibration_error": np.average(np.abs(hits - claimed), weights=items[items > 0]),
        "total_variation": np.mean([*map(distance.cityblock, coders, shares)]) / 2,
        "jensen_shannon": distance.jensenshannon(coders, shares, 2, axis=1).mean(),
    }


def with_yardsticks(study):
    found = of_probabilities(*study)
    known = [(IfSharesWereKnown(m), data) for m, data in list(found.values())[-2:]]
    return [*found.values(), *known, (ErrorIfCalibrated(), found["calibration_error"][1])]


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_values_are_those_of_other_tools(study):
    ours = {name: m.estimate(data).value for name, (m, data) in of_probabilities(*study).items()}
    assert ours == pytest.approx(by_other_tools(*study))


@pytest.mark.parametrize("study", (STUDIES | ODD).values(), ids=STUDIES | ODD)
@pytest.mark.slow
def test_steps_evaluate_and_intervals_hold(study):
    assert_steps_evaluate(with_yardsticks(study))
    for start in range(4):
        assert_intervals_hold(with_yardsticks(study), start)


def test_item_order_changes_neither_a_value_nor_an_interval():
    def found(study):
        estimates = [
            m.estimate(d, settings=IntervalSettings(resamples=100))
            for m, d in with_yardsticks(study)
        ]
        return [(estimate.value, estimate.interval) for estimate in estimates]

    assert found(STUDIES["ties"]) == found([column[::-1] for column in STUDIES["ties"]])


def test_an_impossible_gold_label_leaves_the_log_loss_undefined():
    metric, data = of_probabilities(*ODD["certain and wrong"])["log_loss"]
    assert "infinite" in metric.estimate(data).undefined


@pytest.mark.parametrize("name", ["auroc", "average_precision"])
def test_influences_give_nearly_the_interval_that_reweighting_does(name, monkeypatch):
    metric, data = of_probabilities(*random_forecasts(500, [1, 1]))[name]
    exact = tuple(metric.jackknife(data, IntervalSettings()))
    monkeypatch.setattr(ranking, "MOST_ROWS_DRAWN", 0)
    assert tuple(metric.jackknife(data, IntervalSettings())) == pytest.approx(
        exact, abs=0.03 * np.ptp(exact)
    )


@pytest.mark.parametrize("items", [40, 4000])
def test_the_error_of_a_calibrated_model_is_what_simulation_gives(items):
    data = of_probabilities(*random_forecasts(items, [1, 1]))["calibration_error"][1]
    sure, bins = data.confidence[data.real], np.eye(10)[data.bin[data.real]]
    right = np.random.default_rng(0).random((1000, items)) < sure
    simulated = np.abs((right - sure) @ bins).sum(axis=1).mean() / items
    assert ErrorIfCalibrated().estimate(data).value == pytest.approx(simulated, rel=0.04)


@pytest.mark.parametrize(("prior", "coders"), [([0.3] * 3, 2), ([2, 1, 0.5], 5), ([1, 4], 20)])
@pytest.mark.parametrize("name", ["total_variation", "jensen_shannon"])
def test_the_yardstick_is_what_the_true_shares_do_score(name, prior, coders):
    metric, data = of_probabilities(*random_forecasts(4000, prior, coders=coders))[name]
    yardstick = IfSharesWereKnown(metric).estimate(data).value
    assert yardstick == pytest.approx(metric.estimate(data).value, rel=0.05)


@pytest.mark.parametrize("groups", [None, np.arange(90) % 9])
def test_runs_are_scored_one_by_one_and_averaged(groups):
    gold, shares, votes = STUDIES["three labels"]
    flatter = (shares + 0.2) / 1.6
    runs = [of_probabilities(gold, each, votes, groups) for each in (shares, flatter)]
    expected = [by_other_tools(gold, each, votes) for each in (shares, flatter)]
    for name, (metric, first) in runs[0].items():
        mean = MeanOfRuns(metric), RunSamples.of({"1": first, "2": runs[1][name][1]})
        assert mean[0].value(mean[1]) == pytest.approx((expected[0][name] + expected[1][name]) / 2)
        assert mean[0].statistic(mean[1]).at(mean[1].count) == pytest.approx(mean[0].value(mean[1]))
        assert_steps_evaluate([mean])
        assert_intervals_hold([mean] * 6)
