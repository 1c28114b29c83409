import pytest
from pytest import approx

from reportgen.analysis.gold.standard import Route
from tests.analysis.found import estimate, notices


def gold_of(results):
    own = results.variables[0]
    return "".join((*own.variable.scheme.labels, ".")[code] for code in own.gold.labels)


@pytest.mark.parametrize(("rule", "gold"), [("majority", "xyy..x"), ("unanimous", "x....x")])
def test_a_tie_is_never_broken(analysed, rule, gold):
    results = analysed(f"consensus: {rule}", A="xxyzxx", B="xyyxy.", C="xyzy..")
    assert gold_of(results) == gold


def test_an_empty_gold_cell_takes_a_unanimous_label_and_never_a_majority(analysed):
    assert gold_of(analysed(A="xxx", B="xxy", C="xyy", gold="..x")) == "x.x"


def test_every_route_to_a_gold_label_is_told_apart(analysed):
    results = analysed(A="xxxxxx.x", B="xxxyxy..", C="xyy.x...", gold=".xyyz.x.")
    assert [Route(code) for code in results.variables[0].gold.routes] == [
        Route.AGREED,
        Route.KEPT_MAJORITY,
        Route.CHOSE_MINORITY,
        Route.SETTLED_TIE,
        Route.CHOSE_NEW,
        Route.OPEN,
        Route.GIVEN,
        Route.SINGLE,
    ]
    rated, changed = results.variables[0].gold.changes()
    assert (rated.tolist(), changed.tolist()) == ([6, 5, 4], [3, 2, 2])


def test_gold_comes_from_each_items_latest_round(analysed, write):
    write("later.csv", [("id", "A", "B"), (2, "y", "y"), (3, "x", "y")])
    study = "annotations: [{file: coding.csv, round: one}, {file: later.csv, round: two}]"
    assert gold_of(analysed(study, A="xxx", B="xxx")) == "xy."


def test_items_without_gold_bound_the_accuracy(analysed):
    results = analysed(A="xxyyx", B="xxyxy", pred="xyyxx")
    (evaluation,) = results.variables[0].splits[0].evaluations
    assert estimate(results, "accuracy", model="pred").value == approx(2 / 3)
    assert evaluation.panel.accuracy_range(evaluation.scores["accuracy"]) == approx((2 / 5, 4 / 5))
    assert notices(results, "gold-ties") == [{"count": 2, "total": 5, "where": {}}]


def test_disagreement_alone_is_no_warning_where_no_model_needs_gold(analysed):
    assert not analysed(A="xxyy", B="xyyx").warnings


def test_the_most_confused_pair_comes_first_with_its_items(analysed):
    first, second = analysed(A="xxxyzx", B="yyzxzx").variables[0].findings["gold"]
    assert (first.codes, first.items, first.share) == ((0, 1), 3, 0.75)
    assert (first.examples.tolist(), second.examples.tolist()) == ([0, 1, 3], [2])
