import numpy as np
import pytest
from pytest import approx
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score, f1_score
from statsmodels.stats.multitest import multipletests

from tests.analysis.found import estimate, notices

MODELS = "annotations: {file: coding.csv, columns: {models: [%s]}}\n"


def replies(write, name, labels):
    return write(name, [("id", "label"), *enumerate(labels, start=1)])


def test_the_hedge_detector(analysed):
    results = analysed(gold="h" * 12 + "p" * 8, pred="h" * 8 + "p" * 4 + "h" * 2 + "p" * 6)
    hedge = results.variables[0].splits[0].evaluations[0].labels[0]
    assert hedge.counts.tolist() == [8, 2, 4, 6]
    assert [e.value for e in hedge.estimates.values()] == approx([4 / 5, 2 / 3, 8 / 11, 6 / 8])
    assert estimate(results, "accuracy", model="pred", variant="majority-baseline").value == 0.6


def test_an_invalid_reply_is_wrong_and_the_valid_ones_are_scored_beside_it(analysed):
    results = analysed(gold="aabb", pred=["a", "a", "b", "Hard to say"])
    assert estimate(results, "accuracy", model="pred").value == 0.75
    valid = estimate(results, "accuracy", model="pred", variant="valid-only")
    assert (valid.value, valid.n) == (1, 3)
    assert notices(results, "invalid-predictions")[0]["texts"] == ["Hard to say"]


def test_scikit_learns_macro_f1_is_given_where_it_differs(analysed):
    results = analysed("labels: [a, b, c]", gold="aabb", pred="aabc")
    theirs = estimate(results, "macro_f1", model="pred", variant="gold-and-predicted-labels")
    assert theirs.value == approx(f1_score(list("aabb"), list("aabc"), average="macro"))
    assert estimate(results, "macro_f1", model="pred").value == approx((1 + 2 / 3) / 2)


def test_the_positive_label_gives_the_headline(analysed):
    results = analysed("plan: {positive: b}", gold="aabb", pred="abbb")
    headline = results.variables[0].splits[0].evaluations[0].headline
    assert (headline.metric, headline.scope.label, headline.value) == ("f1", "b", approx(0.8))


def test_the_test_split_leads_whatever_the_order_of_the_rows(analysed):
    results = analysed(split=["test"] * 2 + ["dev"] * 2, gold="abab", pred="aaab")
    assert [split.name for split in results.variables[0].splits] == ["dev", "test"]
    assert estimate(results, "accuracy", model="pred", split="test").value == 0.5


def test_runs_are_scored_alone_and_averaged(analysed, write):
    runs = [replies(write, f"{n}.csv", labels) for n, labels in enumerate(("xyxy", "xyyy"))]
    entries = ", ".join(f"{{file: {file}, name: m, run: {n}}}" for n, file in enumerate(runs, 1))
    results = analysed(f"predictions: [{entries}]", gold="xyxy")
    assert estimate(results, "accuracy", model="m", run="2").value == 0.75
    assert estimate(results, "accuracy", model="m").value == 0.875
    # One of four items disagrees, and the eight ratings are three x and five y.
    assert estimate(results, "stability_alpha", model="m").value == approx(1 - (1 / 4) / (30 / 56))


@pytest.mark.slow
def test_models_are_compared_pair_by_pair_with_holms_adjustment(analysed):
    gold, first, second, third = "xy" * 10, "yx" * 6 + "xy" * 4, "yx" * 2 + "xy" * 8, "xy" * 10
    results = analysed(MODELS % "p, q, r", gold=gold, p=first, q=second, r=third)
    pairs = [{"model": m, "versus": v} for m, v in ("qp", "rp", "rq")]
    expected = [binomtest(0, n).pvalue for n in (8, 12, 4)]
    assert [estimate(results, "mcnemar_p", **pair).value for pair in pairs] == approx(expected)
    adjusted = [estimate(results, "mcnemar_p", variant="holm", **pair).value for pair in pairs]
    assert adjusted == approx(multipletests(expected, method="holm")[1])
    assert estimate(results, "accuracy_difference", **pairs[0]).value == approx(0.4)
    comparison = results.variables[0].splits[0].comparison
    assert [e.scope.model for e in comparison.ranking] == ["r", "q", "p"]
    assert (comparison.rivals(True), comparison.rivals(False)) == (["p"], ["q"])


def test_a_lower_error_ranks_first(analysed):
    results = analysed(
        MODELS % "far, near" + "level: interval", gold="1234", far="4321", near="2234"
    )
    assert results.variables[0].splits[0].comparison.ranking[0].scope.model == "near"


def test_errors_are_split_by_whether_the_coders_agreed(analysed):
    results = analysed(A="xxyyx", B="xxyxy", gold="xxyxx", pred="xyyyx")
    groups = results.variables[0].splits[0].evaluations[0].panel.errors
    found = [(group.name, group.scored, group.wrong.tolist()) for group in groups]
    assert found == [("agreed", 3, [1]), ("disagreed", 2, [3])]


def noisy(truth, accuracy, random):
    wrong = (truth + random.integers(1, 3, len(truth))) % 3
    return ["xyz"[code] for code in np.where(random.random(len(truth)) < accuracy, truth, wrong)]


def test_a_model_that_gold_flatters_is_found_worse_than_the_coders(analysed):
    random = np.random.default_rng(1)
    truth = random.integers(3, size=3000)
    gold, a, b, pred = (noisy(truth, accuracy, random) for accuracy in (1, 0.85, 0.85, 0.77))
    (benchmark,) = analysed(A=a, B=b, gold=gold, pred=pred).variables[0].splits[0].benchmarks
    assert benchmark.human.value == approx(cohen_kappa_score(a, b))
    assert benchmark.naive.value > benchmark.human.value
    assert benchmark.verdict == "worse"
    assert not benchmark.test.has_verdict


def test_a_small_study_leaves_the_verdict_open(analysed):
    results = analysed(A="xxyyxy", B="xxyyyy", pred="xxyyxx")
    (benchmark,) = results.variables[0].splits[0].benchmarks
    assert benchmark.verdict == "open"
    assert "30 items" in estimate(results, "winning_rate", model="pred").undefined


def test_a_lead_in_recall_is_not_confirmed_by_a_test_of_accuracy(analysed):
    gold = "h" * 10 + "p" * 50
    plan = "plan: {metric: recall, positive: h}"
    results = analysed(
        MODELS % "eager, exact" + plan, gold=gold, eager="h" * 60, exact="p" + gold[1:]
    )
    comparison = results.variables[0].splits[0].comparison
    assert (comparison.leader, comparison.rivals(beaten=True)) == ("eager", [])


def test_a_model_that_answered_a_few_items_does_not_lead(analysed, write):
    files = replies(write, "few.csv", "xy"), replies(write, "all.csv", "yy" + "xy" * 9)
    results = analysed(f"predictions: [{', '.join(files)}]", gold="xy" * 10)
    comparison = results.variables[0].splits[0].comparison
    assert (comparison.leader, comparison.same_items) == ("all", False)


def test_three_groups_are_too_few_for_the_test(analysed):
    results = analysed(MODELS % "p, q", doc="abc" * 10, gold="xy" * 15, p="xy" * 15, q="yx" * 15)
    assert estimate(results, "mcnemar_p", model="q", versus="p").value == 2 / 2**3
    assert results.variables[0].splits[0].comparison.too_few_groups


def test_a_run_counts_only_on_the_splits_that_it_answered(analysed, write):
    files = replies(write, "1.csv", "xy"), replies(write, "2.csv", "xyxx")
    entries = ", ".join(f"{{file: {file}, name: m, run: {file[0]}}}" for file in files)
    results = analysed(f"predictions: [{entries}]", split=["dev"] * 2 + ["test"] * 2, gold="xyxy")
    assert not results.variables[0].splits[-1].evaluations[0].runs
    assert not results.warnings


def test_a_round_that_only_settles_disputes_is_no_benchmark(analysed, write):
    write("talked.csv", [("id", "A", "B"), (2, "x", "x"), (3, "y", "y")])
    rounds = "annotations: [{file: coding.csv, round: blind}, {file: talked.csv, round: talked}]"
    results = analysed(rounds, A="xxyyxy", B="xyxyxy", pred="xxyyxy")
    assert estimate(results, "benchmark_human", model="pred").value == approx(1 / 3)
    assert estimate(results, "accuracy", model="pred").value == 1
    assert notices(results, "recoded-items")[0]["reconciles"]
