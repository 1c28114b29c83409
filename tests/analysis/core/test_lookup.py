import pytest

from reportgen.analysis.core.lookup import NoSuchEstimate
from reportgen.publish.report import compute
from reportgen.read import Options
from tests.conftest import DATA, FEW_DRAWS


@pytest.fixture(scope="module")
def hedging():
    return compute([DATA / "hedging"], Options(keys=FEW_DRAWS))


@pytest.mark.slow
def test_an_omitted_round_or_split_is_the_one_that_the_report_leads_with(hedging):
    assert hedging.get("krippendorff_alpha") is hedging.layers[0].agreement.headline
    assert hedging.get("krippendorff_alpha", round="pilot").scope.round == "pilot"
    narrowing = hedging.get("accuracy", model="few-shot").scope.narrowing
    assert narrowing == {"split": "test", "model": "few-shot"}


def test_the_whole_is_meant_before_a_part_and_the_coders_before_a_model(analysed):
    results = analysed(A="xxyyxy", B="xyyyxx", pred="xxyxxy", subset="aaabbb")
    assert results.get("cohen_kappa").scope.narrowing == {}
    assert results.get("cohen_kappa", coders=("B", "A")) is results.get("cohen_kappa")
    assert results.get("cohen_kappa", model="pred").scope.narrowing == {"model": "pred"}
    assert results.get("accuracy").scope.narrowing == {"model": "pred"}


def test_a_model_that_skipped_the_last_split_is_not_given_another_in_silence(analysed, write):
    write("m.csv", "id,label\n1,x\n2,y\n")
    write("n.csv", "id,label\n3,x\n4,y\n")
    results = analysed("predictions: [m.csv, n.csv]", gold="xyxx", split=["dev"] * 2 + ["test"] * 2)
    assert results.get("accuracy", model="m", split="dev").value == 1
    with pytest.raises(NoSuchEstimate, match=r"by split \(dev\)"):
        results.get("accuracy", model="m")


@pytest.mark.parametrize(
    ("metric", "scope", "says"),
    [
        ("acuracy", {}, 'Did you mean "accuracy"'),
        ("accuracy", {}, r"by model \(.*few-shot"),
        ("accuracy", {"model": "fewshot"}, 'Did you mean "few-shot"'),
        ("accuracy", {"modle": "few-shot"}, 'Did you mean "model"'),
        ("f1", {"model": "few-shot"}, r"by label \(.*hedge"),
        ("cohen_kappa", {}, r"by coders \(.* & "),
        ("krippendorff_alpha", {"run": 1}, "Leave it out"),
    ],
)
def test_no_match_or_several_lists_the_choices(hedging, metric, scope, says):
    with pytest.raises(NoSuchEstimate, match=says):
        hedging.get(metric, **scope)
