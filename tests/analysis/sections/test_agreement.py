import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import cohen_kappa_score

from reportgen.model.errors import InputError
from reportgen.publish.report import compute
from reportgen.read import Options
from tests.analysis.found import estimate


@pytest.mark.parametrize(
    ("level", "coders", "headline"),
    [
        ("nominal", 2, "cohen_kappa"),
        ("ordinal", 2, "cohen_kappa_quadratic"),
        ("interval", 2, "krippendorff_alpha"),
        ("nominal", 3, "krippendorff_alpha"),
        ("ordinal", 3, "krippendorff_alpha"),
        ("set", 2, "krippendorff_alpha_masi"),
    ],
)
def test_the_headline_follows_from_the_design(analysed, level, coders, headline):
    columns = dict(zip("ABC"[:coders], ("112233", "122333", "112133"), strict=False))
    results = analysed(f"level: {level}", **columns)
    assert results.variables[0].agreement.headline.metric == headline


def test_the_plan_overrides_the_design(analysed):
    results = analysed("plan: {metric: gwet_ac1}", A="xxyy", B="xyyy")
    assert results.variables[0].agreement.headline.metric == "gwet_ac1"


def test_a_planned_metric_that_the_study_lacks_is_refused_with_the_choices(analysed):
    with pytest.raises(InputError, match=r'"icc_2_1".*cohen_kappa'):
        analysed("plan: {metric: icc_2_1}", A="xxyy", B="xyyy")


def test_one_coder_alone_is_refused(analysed):
    with pytest.raises(InputError, match=r"coding\.csv"):
        analysed(label="xxyy")


def test_each_pair_is_measured_on_the_items_that_both_rated(analysed):
    results = analysed(A="xxyyxy", B="xyyy..", C="..yxxy")
    first, second = (estimate(results, "cohen_kappa", coders=tuple(p)) for p in ("AB", "AC"))
    assert (first.n, first.value) == (4, approx(cohen_kappa_score(list("xxyy"), list("xyyy"))))
    assert (second.n, second.value) == (4, approx(cohen_kappa_score(list("yyxy"), list("yxxy"))))


def test_rounds_are_measured_apart_and_the_last_leads(analysed):
    results = analysed(round="11112222", A="xxyyxxyy", B="xyxyxxyy")
    assert estimate(results, "cohen_kappa", round="1").value == 0
    assert results.variables[0].agreement.headline is estimate(results, "cohen_kappa", round="2")
    assert estimate(results, "specific_agreement", round="1", label="x").value == 0.5


def test_subsets_get_their_own_chance(analysed):
    results = analysed(subset="aaaabbbb", A="xxyyxxxy", B="xyyyxxxy")
    assert estimate(results, "cohen_kappa", subset="a").value == approx(0.5)
    assert estimate(results, "cohen_kappa", subset="b").value == approx(1)


def test_a_label_that_only_gold_has_does_not_change_the_coders_agreement(analysed):
    results = analysed(A="xxyy", B="xyyy", gold="xzyy")
    assert estimate(results, "brennan_prediger").value == approx((3 / 4 - 1 / 2) / (1 / 2))


def test_the_matrix_has_the_first_coder_in_its_rows(analysed):
    matrix = analysed(A="xxxy", B="xyyy").variables[0].agreement.matrix
    assert matrix.counts.tolist() == [[1, 2], [0, 1]]


def test_a_crowd_is_summarised_and_has_no_pairs(write):
    random = np.random.default_rng(0)
    rows = [
        (item, f"w{worker}", "xy"[random.integers(2)])
        for item in range(200)
        for worker in random.choice(60, 3, replace=False)
    ]
    results = compute([write("crowd.csv", [("item", "worker", "label"), *rows])], Options())
    assert not [e for e in results.estimates if e.scope.coders]
    assert sum(e.n for e in results.estimates if e.metric == "kappa_with_rest") == 600


def test_many_values_share_a_short_axis_and_lose_no_item(analysed):
    values = np.random.default_rng(0).normal(size=(2, 300)).round(2)
    results = analysed("level: interval", A=values[0].tolist(), B=values[1].tolist())
    matrix = results.variables[0].agreement.matrix
    assert (matrix.counts.shape, matrix.counts.sum()) == ((10, 10), 300)


def test_every_id_is_unique(analysed):
    labels = ["a b", "a_b", "a-b", "a.b", "+", "-"]
    results = analysed(A=labels, B=labels, C=labels[::-1], pred=labels)
    ids = [e.id for e in results.estimates]
    assert len(set(ids)) == len(ids)


def test_a_small_study_of_measurements_gets_no_kappa(analysed):
    lengths = [n * 0.37 for n in range(15)]
    results = analysed("level: interval", A=lengths, B=[n + 0.01 for n in lengths])
    assert [e.metric for e in results.estimates if "kappa" in e.metric] == []
