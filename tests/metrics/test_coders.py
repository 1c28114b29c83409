"""Each coder against the rest, checked with other tools and by counting every case."""

from itertools import combinations, product

import krippendorff
import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.contingency_tables import SquareTable, mcnemar
from statsmodels.stats.inter_rater import cohens_kappa

from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.coders import what_if
from reportgen.metrics.coders.differing import CoderTest, examine_coders
from reportgen.metrics.coders.margins import KappaMax, StuartMaxwell
from reportgen.metrics.coders.rest import KappaWithRest, Preference, Severity
from reportgen.model.settings import IntervalSettings
from tests.benchmarks.decisions import TEAMS, named
from tests.metrics.studies import Study, random_study, scheme_of
from tests.metrics.test_steps import by_hand

LEVELS = ("nominal", "ordinal", "interval", "ratio")


def peers_alpha(table, scheme):
    values = np.where(table < 0, np.nan, scheme.values[table])
    return krippendorff.alpha(values.T, level_of_measurement=scheme.level)


def from_counts(counts, groups=None):
    cells = np.repeat(np.arange(np.size(counts)), np.ravel(counts))
    table = np.stack(np.divmod(cells, len(counts)), axis=1)
    return Study(table, scheme_of("nominal", len(counts)), groups).patterns()


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("raters", "missing"), [(3, 0), (4, 0.4), (30, 0.9)])
def test_alpha_without_each_coder_is_that_of_the_others(level, raters, missing):
    study = random_study(level, 6, raters, missing=missing)
    tables = [np.delete(study.table, coder, axis=1) for coder in range(raters)]
    found = what_if.alpha_without_each(KrippendorffAlpha(), study.patterns())
    assert found == pytest.approx([peers_alpha(table, study.scheme) for table in tables])
    items = [((table >= 0).sum(axis=1) > 1).sum() for table in tables]
    assert what_if.items_without_each(study.patterns()).tolist() == items


def test_alpha_without_the_only_dissenter_or_the_only_partner_is_undefined():
    for rows in ([[0, 0, 1], [0, 0, 0], [0, 0, 2]], [[0, -1, 0], [-1, 1, 1], [2, -1, 1]]):
        data = Study(np.array(rows), scheme_of("interval", 3)).patterns()
        assert np.isnan(what_if.alpha_without_each(KrippendorffAlpha(), data)[2])


@pytest.mark.parametrize("level", ["nominal", "ordinal"])
def test_the_best_merger_is_the_best_of_all_that_are_tried_out(level):
    study = random_study(level, 5, 3, missing=0.2, seed=3)
    pairs = [(a, b) for a, b in combinations(range(5), 2) if level == "nominal" or b == a + 1]
    tried = {
        (a, b): peers_alpha(np.where(study.table == b, a, study.table), study.scheme)
        for a, b in pairs
    }
    first, second, value = what_if.best_merger(study.patterns())
    assert (first, second) == max(tried, key=tried.get)
    assert value == pytest.approx(max(tried.values()))
    assert what_if.best_merger(random_study(level, labels=2).patterns()) is None


def test_the_most_disputed_items_are_left_out_of_alpha():
    study = random_study(raters=4)
    data = study.patterns()
    items, value = what_if.most_disputed(KrippendorffAlpha(), data, 5)
    agreeing = (study.table[:, :, None] == study.table[:, None]).sum(axis=(1, 2))
    assert sorted(agreeing[items]) == sorted(agreeing)[:5]
    assert value == pytest.approx(peers_alpha(np.delete(study.table, items, 0), study.scheme))


@pytest.mark.parametrize(("level", "weights"), [("nominal", None), ("ordinal", "quadratic")])
def test_kappa_with_the_rest_is_cohens_over_a_coders_pairs(level, weights):
    study, expected = random_study(level, raters=5, missing=0.4), []
    for coder in range(5):
        pairs = [
            (row[coder], other, 1 / ((row >= 0).sum() - 1))
            for row in study.table[study.table[:, coder] >= 0]
            for other in np.delete(row, coder)
            if other >= 0
        ]
        first, second, worth = zip(*pairs, strict=True)
        expected.append(cohen_kappa_score(first, second, weights=weights, sample_weight=worth))
    data = study.patterns()
    assert KappaWithRest().of_every_coder(data) == pytest.approx(expected)
    assert [KappaWithRest(n).estimate(data).value for n in range(5)] == pytest.approx(expected)


def test_kappa_with_the_rest_of_sets_that_only_one_coder_gave():
    # The sets are a, b and a + b. MASI puts a + b at 2/3 from either, and a at 1 from b.
    data = Study(np.array([[3, 1], [1, 1], [2, 2]]), scheme_of("set", 4)).patterns()
    expected = 1 - (2 / 3 / 3) / ((2 / 3 + 1 / 3 + 2 / 3) / 3)
    assert KappaWithRest(0).estimate(data).value == pytest.approx(expected)
    assert KappaWithRest().of_every_coder(data) == pytest.approx([expected] * 2)


def test_leanings_by_hand():
    data = Study(np.array([[2, 0, 1], [2, 2, -1], [-1, 0, 0]]), scheme_of("ordinal", 3)).patterns()
    assert Severity().of_every_coder(data) == pytest.approx([1.5 / 2, -1.5 / 3, 0])
    assert Preference(2).of_every_coder(data) == pytest.approx([1 / 2, -0.5 / 3, -0.5 / 2])


@pytest.mark.parametrize("seed", range(4))
def test_two_coders_shares_as_statsmodels_has_them(seed):
    counts = np.random.default_rng(seed).integers(1, 20, (seed + 2, seed + 2))
    data = from_counts(counts)
    assert KappaMax().value(data) == pytest.approx(cohens_kappa(counts).kappa_max)
    assert StuartMaxwell().value(data) == pytest.approx(SquareTable(counts).homogeneity().pvalue)


def test_a_label_without_disagreement_takes_no_degree_of_freedom():
    expected = mcnemar([[9, 8], [2, 9]], exact=False, correction=False).pvalue
    data = from_counts([[9, 8, 0], [2, 9, 0], [0, 0, 5]])
    assert StuartMaxwell().value(data) == pytest.approx(expected)
    assert StuartMaxwell().value(from_counts([[4, 0], [0, 4]])) == 1


def test_a_difference_in_one_group_is_no_habit():
    counts, groups = [[20, 20], [0, 20]], np.arange(60) // 20
    assert StuartMaxwell().value(from_counts(counts)) < 0.001
    # One group's difference, squared, over itself: χ² is 1.
    assert StuartMaxwell().value(from_counts(counts, groups)) == pytest.approx(0.3173, abs=1e-4)


def test_kappas_maximum_may_be_one_unless_the_shares_clearly_differ():
    def high(counts):
        return KappaMax().estimate(from_counts(counts), settings=IntervalSettings()).interval.high

    assert high([[20, 6], [3, 20]]) == 1
    assert high([[20, 26], [3, 20]]) < 0.8


def test_the_chance_of_an_excess_is_near_that_of_all_exchanges():
    table = np.array([[1, 0, 0]] * 6 + [[0, 1, 0]] * 2 + [[0, 0, 0]] * 5)
    evidence = examine_coders(Study(table, scheme_of("nominal", 2)).patterns(), [0, 1])[0]
    exact = np.mean([turns.count(0) >= 6 for turns in product(range(3), repeat=8)])
    assert (evidence.favoured, evidence.leaning.total) == (1, pytest.approx(6 - 8 / 3))
    assert evidence.leaning.chance == pytest.approx(exact, rel=0.25)
    assert evidence.leaning.tests == 3 * 2 * 2


def test_one_coders_habit_does_not_accuse_the_others():
    table = random_study(labels=3, raters=3, items=2000).table
    table[::4, 1] = 2
    evidence = examine_coders(Study(table, scheme_of("nominal", 3)).patterns(), range(3))
    assert [one.differs for one in evidence] == [False, True, False]
    assert (evidence[1].favoured, evidence[0].aside) == (2, 1)


def test_a_hard_batch_does_not_count_against_its_coders():
    easy, hard = np.tile([[0], [1]], (50, 3)), np.random.default_rng(0).integers(2, size=(100, 3))
    table = np.block([[easy, -np.ones_like(easy)], [-np.ones_like(hard), hard]])
    data = Study(table, scheme_of("nominal", 2)).patterns()
    assert not any(one.differs for one in examine_coders(data, range(2)))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["10 coders, 100 items", "4 coders, 20 groups of 15"])
def test_false_alarms_are_rare_and_a_careless_coder_is_found(name):
    assert named(TEAMS[name], 300)[1] <= 0.06
    assert named(TEAMS[name][:5], 30, first=0.3)[0] >= 0.9


@pytest.mark.parametrize("level", [*LEVELS, "set"])
@pytest.mark.parametrize("raters", [2, 4])
@pytest.mark.parametrize("groups", [0, 8])
def test_the_steps_give_the_values(level, raters, groups):
    data = random_study(level, raters=raters, missing=0.2, groups=groups).patterns()
    metrics = [KappaWithRest(1), Preference(1, 1), Severity(1), KappaMax(), StuartMaxwell()]
    for metric in (*metrics, CoderTest(examine_coders(data, range(2))[1], 1)):
        if metric.applies(data):
            estimate = metric.estimate(data)
            last = estimate.steps[-1].equations[-1]
            assert by_hand(last.numbers) == pytest.approx(estimate.value, abs=1e-12)
