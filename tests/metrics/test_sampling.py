"""The corrected share of a corpus, and the number of items that a study needs."""

import numpy as np
import pytest

from reportgen.metrics.agreement.kappa import CohenKappa
from reportgen.metrics.sampling.counts import (
    OPEN_EITHER,
    OPEN_OTHER,
    OTHER,
    THIS,
    UNCODED,
    LabelCounts,
    is_unlike_the_rest,
)
from reportgen.metrics.sampling.prevalence import ItemsGained, ModelShare, Prevalence, SampleShare
from reportgen.metrics.sampling.size import AssumedCoders, ItemsNeeded, LikeThese, Simulation
from reportgen.model.settings import IntervalSettings
from tests.benchmarks.decisions import CORPORA, corpus, corpus_covered, settled
from tests.metrics.studies import Study, random_study, scheme_of
from tests.metrics.test_steps import by_hand

SETTINGS = IntervalSettings()


def counted(cells):
    """From the number of items for each pair of what people said and what the model did."""
    people, model = np.repeat(list(cells), list(cells.values()), axis=0).T
    return LabelCounts.of(np.arange(len(people)), people.astype(int), model, None)


CELLS = {(THIS, 1): 15, (THIS, 0): 10, (OTHER, 1): 5, (OTHER, 0): 70}
CORPUS = CELLS | {(UNCODED, 1): 135, (UNCODED, 0): 765}


def test_the_three_shares_by_hand():
    # The covariance is 0.15 − 0.25 × 0.2, and the model's variance 0.155 × 0.845.
    weight = 0.1 / ((1 + 100 / 900) * 0.155 * 0.845)
    data = counted(CORPUS)
    found = [metric.estimate(data) for metric in (Prevalence(), SampleShare(), ModelShare())]
    assert [e.value for e in found] == pytest.approx([0.25 + weight * (0.15 - 0.2), 0.25, 0.155])
    assert [e.n for e in found] == [100, 100, 1000]
    corrected = (0.1875 - 0.2 * weight + 0.16 * weight**2) / 100 + weight**2 * 0.155 * 0.845 / 900
    assert ItemsGained().value(data) == pytest.approx(0.1875 / corrected - 100)


def test_a_large_sample_has_the_interval_of_ppi():
    interval = (
        Prevalence()
        .estimate(counted({cell: 10 * n for cell, n in CORPUS.items()}), settings=SETTINGS)
        .interval
    )
    # ppi_py 0.2.3: ppi_mean_ci, with alpha=0.05.
    assert (interval.low, interval.high) == pytest.approx((0.1931, 0.23819), abs=0.002)


@pytest.mark.parametrize(
    "cells",
    [
        {(THIS, 0): 5, (OTHER, 0): 15, (UNCODED, 0): 80},
        {(THIS, 0): 5, (OTHER, 1): 15, (UNCODED, 1): 80},
        {(THIS, 1): 5, (OTHER, 0): 15},
    ],
    ids=["constant", "contrary", "no other items"],
)
def test_a_model_that_tells_nothing_leaves_the_samples_share(cells):
    assert Prevalence().value(counted(cells)) == 0.25
    assert ItemsGained().value(counted(cells)) == pytest.approx(0)


def test_without_a_sample_there_is_no_share_and_without_a_case_still_an_interval():
    assert Prevalence().estimate(counted({(UNCODED, 1): 9})).undefined == Prevalence.needs
    unseen = counted({(OTHER, 0): 100, (UNCODED, 0): 900})
    interval = Prevalence().estimate(unseen, settings=SETTINGS).interval
    assert interval.low == 0 < 0.015 < interval.high < 0.05


@pytest.mark.parametrize("metric", [Prevalence(), SampleShare()])
def test_open_items_widen_the_interval_to_whatever_gold_they_get(metric):
    def interval(more):
        return metric.estimate(counted(CORPUS | more), settings=SETTINGS).interval

    either, neither = interval({(OPEN_EITHER, 0): 20}), interval({(OPEN_OTHER, 0): 20})
    assert either.high == pytest.approx(interval({(THIS, 0): 30}).high, abs=0.01)
    assert either.high > interval({}).high + 0.05
    assert either.low == neither.low == pytest.approx(interval({(OTHER, 0): 90}).low, abs=0.01)
    assert neither.high == pytest.approx(interval({}).high, abs=0.01)


@pytest.mark.parametrize("seed", range(12))
def test_the_steps_give_the_shares(seed):
    random = np.random.default_rng(seed)
    cells = {(said, runs): random.integers(1, 4) ** 4 for said in range(5) for runs in (0, 0.5, 1)}
    for data in (counted(cells), corpus(random, 0.05, 40, 0.95, 0.01, items=200)):
        for metric in (Prevalence(), SampleShare(), ModelShare(), ItemsGained()):
            if (estimate := metric.estimate(data)).value is not None:
                last = estimate.steps[-1].equations[-1]
                assert by_hand(last.numbers) == pytest.approx(estimate.value, abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "2%, 100 coded",
        "4%, 100 coded, a model that finds half",
        "5%, 20 groups of 10",
        "25%, 10 groups of 20",
    ],
)
def test_the_interval_covers_a_rare_label_and_groups(name):
    assert corpus_covered(CORPORA[name], 200)[0] >= 0.92


def test_a_sample_that_the_model_sees_differently_is_suspected():
    assert not is_unlike_the_rest(counted(CORPUS))
    assert is_unlike_the_rest(counted(CORPUS | {(THIS, 1): 60}))


def needed(population, margin):
    return ItemsNeeded(Simulation(CohenKappa(), population, SETTINGS), margin)


@pytest.mark.parametrize(
    ("share", "kappa", "margin"), [(0.3, 0.8, 0.1), (0.5, 0.6, 0.05), (0.1, 0.7, 0.01)]
)
@pytest.mark.slow
def test_items_needed_as_by_bloch_and_kraemer(share, kappa, margin):
    spread = (1 - kappa) * (1 - 2 * kappa) + kappa * (2 - kappa) / (2 * share * (1 - share))
    coders = AssumedCoders(scheme_of("nominal", 2), np.array([share, 1 - share]), kappa, 2)
    estimate = needed(coders, margin).estimate()
    assert estimate.value == pytest.approx((1 - kappa) * spread * (1.96 / margin) ** 2, rel=0.1)
    assert estimate.interval.low < estimate.value < estimate.interval.high
    assert by_hand(estimate.steps[-1].equations[-1].numbers) == estimate.value


def test_a_pilot_needs_its_own_size_for_its_own_margin_and_more_in_groups_of_copies():
    study = random_study(items=200)
    interval = CohenKappa().estimate(study.patterns(), settings=SETTINGS).interval
    margin = (interval.high - interval.low) / 2
    assert needed(LikeThese(study.patterns()), margin).items == pytest.approx(200, rel=0.1)
    copies = Study(study.table.repeat(4, axis=0), study.scheme, np.arange(800) // 4)
    assert needed(LikeThese(copies.patterns()), margin).items == pytest.approx(800, rel=0.1)


@pytest.mark.slow
def test_four_in_five_planned_studies_settle_their_target():
    assert settled([0.7, 0.3], 0.8, 0.667, studies=300)[1] == pytest.approx(0.8, abs=0.07)
