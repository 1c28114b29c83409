"""Models against each other and against the coders, each checked by a plain calculation."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import accuracy_score, f1_score
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.comparison.alt_test import CoderComparisons, WinningRate, yekutieli
from reportgen.metrics.comparison.benchmark import shared_items
from reportgen.metrics.comparison.paired import Holm, McNemar, Rivals
from reportgen.metrics.core.combined import MeanOverRuns
from reportgen.metrics.scores.classification import Accuracy
from tests.metrics.studies import Study, of_a_benchmark, of_rivals, random_study, scheme_of, values


@pytest.mark.parametrize("items", [20, 400])
def test_two_models_on_the_items_that_both_answered(items):
    study = random_study(raters=3, items=items, missing=0.1).with_invalid_replies(2)
    gold, new, old = study.table[(study.table >= 0).all(axis=1)].T
    macro = [f1_score(gold, said, labels=np.unique(gold), average="macro") for said in (new, old)]
    found = dict(values(of_rivals(study, (1, 1))))
    assert found["Difference in macro-F1"] == pytest.approx(macro[0] - macro[1])
    assert found["Difference in accuracy"] == pytest.approx(
        accuracy_score(gold, new) - accuracy_score(gold, old)
    )
    outcomes = stats.contingency.crosstab(new == gold, old == gold).count
    assert found["p-value"] == pytest.approx(mcnemar(outcomes, exact=True).pvalue)


@pytest.mark.parametrize("runs", [(1, 1), (3, 2)])
def test_signs_are_flipped_by_group(runs):
    study = random_study(raters=1 + sum(runs), groups=8, seed=3)
    right = study.table[:, 1:] == study.table[:, :1]
    lead = right[:, : runs[0]].mean(axis=1) - right[:, runs[0] :].mean(axis=1)
    leads = np.bincount(study.groups, lead)
    totals = np.abs(np.array(list(product((-1, 1), repeat=len(leads)))) @ leads)
    expected = np.mean(totals >= abs(leads.sum()) - 1e-9)
    assert dict(values(of_rivals(study, runs)))["p-value"] == pytest.approx(expected)


def test_signs_are_flipped_with_very_many_runs():
    """Of four items, one model leads on all: two of the sixteen ways are as uneven."""
    table = np.ones((4, 52), dtype=int)
    table[:, 0] = 0
    table[:, 1:51] = np.arange(50) >= np.array([[1], [7], [20], [49]])
    data = Study(table, scheme_of("nominal", 2)).patterns()
    assert McNemar(Rivals(("a", "b"), (range(1, 51), [51]))).value(data) == 2 / 16


@pytest.mark.slow
def test_corrections_for_several_tests():
    p_values, data = np.array([0.04, 0.001, 0.011, 0.011, 0.6, 0.009]), random_study().patterns()
    ours = [Holm(p, p_values).value(data) for p in p_values]
    assert ours == pytest.approx(multipletests(p_values, method="holm")[1])
    assert list(yekutieli(p_values)[1]) == list(multipletests(p_values, method="fdr_by")[0])


def test_a_mean_over_runs_counts_only_items_with_gold():
    table = np.array([[0, 0, 0], [1, 1, 0], [1, -1, 1], [-1, 1, 1]])
    mean = MeanOverRuns(Accuracy()).estimate(Study(table, scheme_of("nominal", 2)).patterns())
    assert (mean.value, mean.n) == (pytest.approx((2 / 2 + 2 / 3) / 2), 3)


@pytest.mark.parametrize("level", ["nominal", "ordinal"])
def test_alpha_among_runs_leaves_invalid_replies_out(level):
    """Without code 2, D_o = 2/6 and D_e = 18/30."""
    table = np.array([[0, 0, 2], [1, 1, 2], [0, 1, 2], [2, 2, 1]])
    alpha = KrippendorffAlpha().estimate(Study(table, scheme_of(level, 2)).patterns())
    assert (alpha.value, alpha.n) == (pytest.approx(4 / 9), 3)


def benchmarked(level):
    """Four coders and a model, and the rows with two coders or more and a reply."""
    study = random_study(level, 5, 5, items=70, missing=0.2, seed=2).with_invalid_replies(1)
    study.table[20:, 3] = -1
    table = study.table
    return study, table[((table[:, :4] >= 0).sum(axis=1) >= 2) & (table[:, 4] >= 0)]


def credit(scheme):
    values = scheme.values
    near = 1 - (np.subtract.outer(values, values) / np.ptp(values)) ** 2
    return np.pad(near if scheme.ordered else np.eye(len(scheme)), (0, 1))


@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval"])
def test_the_benchmark_is_kappa_over_pairs(level):
    study, rows = benchmarked(level)
    weights = credit(study.scheme)
    shares = [np.bincount(own[own >= 0], minlength=6) / (own >= 0).sum() for own in rows.T]

    def kappa(pairs):
        credits = [[weights[r[a], r[b]] for a, b in pairs if min(r[a], r[b]) >= 0] for r in rows]
        observed = np.mean([np.mean(each) for each in credits])
        expected = np.mean([shares[a] @ weights @ shares[b] for a, b in pairs])
        return (observed - expected) / (1 - expected)

    human, model = kappa(list(combinations(range(4), 2))), kappa([(c, 4) for c in range(4)])
    found = [value for _, value in values(of_a_benchmark(study, 1))]
    assert found[:3] == pytest.approx([human, model, model - human])


@pytest.mark.parametrize("level", ["nominal", "interval"])
def test_the_alternative_annotator_test(level):
    study, rows = benchmarked(level)
    weights, leads, advantages = credit(study.scheme), [], []
    for coder in range(3):  # The fourth has too few items to be tested.
        wins = []
        for row in rows[rows[:, coder] >= 0]:
            others = [row[other] for other in range(4) if other != coder and row[other] >= 0]
            own, model = (weights[row[who], others].mean().round(12) for who in (coder, 4))
            wins.append((own >= model, model >= own))
        own, model = np.array(wins, dtype=float).T
        leads.append(own - model)
        advantages.append(model.mean())
    assert values(of_a_benchmark(study, 1))[-1][1] == pytest.approx(np.mean(advantages))
    data = shared_items(study.patterns(), 4)
    comparisons = CoderComparisons.of(data, 4)
    for epsilon in (0.1, 0.3, 0.4, 0.6):
        p_values = [stats.ttest_1samp(lead, epsilon, alternative="less").pvalue for lead in leads]
        assert comparisons.p_values(epsilon) == pytest.approx(p_values)
        passed = multipletests(p_values, method="fdr_by")[0]
        assert WinningRate(comparisons, epsilon).value(data) == passed.mean()
