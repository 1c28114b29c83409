import pytest
from pytest import approx

from reportgen.analysis.core.judgement import Judgement
from reportgen.metrics.registry import METRICS
from reportgen.model.errors import InputError
from reportgen.model.estimate import Estimate, Interval
from reportgen.render.wording import message
from tests.analysis.found import notices

EVEN = "xy" * 20


def codes(results):
    return {notice.code for notice in results.notices}


def test_a_sound_study_raises_nothing(analysed):
    assert not codes(analysed(A=EVEN, B=EVEN, pred=EVEN))


@pytest.mark.parametrize(
    ("code", "study", "columns", "says"),
    [
        ("small-sample", "", {"A": EVEN[:28], "B": EVEN[:28]}, "only 28 items"),
        ("unpaired-items", "", {"A": EVEN, "B": ".." + EVEN[2:]}, "2 items have only one"),
        ("constant-coder", "", {"A": EVEN, "B": "x" * 40}, "coder “B” gave one label"),
        ("rare-label", "", {"A": "z" + EVEN, "B": "z" + EVEN}, "“z” was given to fewer than 5"),
        ("few-groups", "", {"doc": "abcd" * 10, "A": EVEN, "B": EVEN}, "only 4 groups"),
        ("below-target", "plan: {target: 0.9}", {"A": EVEN, "B": "yx" * 2 + EVEN[4:]}, "0.800"),
        ("gold-ties", "", {"A": EVEN, "B": "y" + EVEN[1:], "pred": EVEN}, "1 of 40 items has"),
        (
            "no-shared-label",
            "",
            {"Coder 1": EVEN, "Coder 2": EVEN, "Coder 3": "12" * 20},
            "Coder 3",
        ),
        (
            "numbers-without-order",
            "",
            {"A": [*range(16)] * 5, "B": [1, 0, *range(2, 16)] + [*range(16)] * 4},
            "16 labels are",
        ),
        ("gold-only-label", "", {"A": EVEN, "B": EVEN, "gold": "q" + EVEN[1:]}, "has “q”"),
        (
            "plan-waits",
            "plan: {metric: macro_f1, target: 0.8}",
            {"A": EVEN, "B": EVEN},
            "a model’s",
        ),
        ("plan-waits", "plan: {metric: gwet_ac1}", {"gold": EVEN, "pred": EVEN}, "two coders’"),
        (
            "plan-for-models",
            "plan: {metric: cohen_kappa}",
            dict.fromkeys(["A", "B", "C", "pred"], EVEN),
            "such as krippendorff_alpha",
        ),
        (
            "unanswered-variable",
            "variables: [move, step]",
            dict.fromkeys(["gold_move", "gold_step", "pred_move"], EVEN),
            "no replies (variable “step”)",
        ),
        ("invalid-predictions", "", {"gold": EVEN, "pred": "q" + EVEN[1:]}, "“q”"),
    ],
)
@pytest.mark.slow
def test_each_fault_raises_its_own_notice(analysed, code, study, columns, says):
    (notice,) = analysed(study, **columns).notices
    assert notice.code == code
    assert says in message(notice)


def test_high_agreement_with_low_kappa_is_explained_from_the_margins(analysed):
    results = analysed(A="x" * 123 + "yy", B="x" * 118 + "y" * 5 + "xx")
    (fields,) = notices(results, "skewed-labels")
    assert fields["margins"] == approx([123 / 125, 120 / 125])
    assert fields["chance"] == approx((123 * 120 + 2 * 5) / 125**2)
    said = next(message(n) for n in results.notices if n.code == "skewed-labels")
    assert "94% agreement gives κ = −0.023" in said


def test_a_text_in_two_splits_is_a_warning_whatever_its_case(analysed):
    texts = ["It may rain.", "We left.", "it may rain. ", "So be it."]
    results = analysed(text=texts, split=["dev", "dev", "test", "test"], gold="xyxy", pred="xyxy")
    assert [(n.code, n.count) for n in results.warnings] == [("split-leak", 1)]


def test_several_models_on_test_and_a_model_that_skipped_items(analysed, write):
    write("part.csv", [("id", "label"), (1, "x"), (2, "y")])
    results = analysed("predictions: part.csv", split=["test"] * 4, gold="xyxy", pred="xyxy")
    assert len(notices(results, "test-reuse")[0]["models"]) == 2
    assert [(f["count"], f["scored"]) for f in notices(results, "unscored-items")] == [(2, 2)]


def test_items_coded_again_are_counted(analysed, write):
    write("later.csv", [("id", "A", "B"), (2, "y", "y"), (9, "x", "y")])
    study = "annotations: [{file: coding.csv, round: one}, {file: later.csv, round: two}]"
    (fields,) = notices(analysed(study, A="xyx", B="xyy"), "recoded-items")
    assert (fields["count"], fields["total"], fields["where"]) == (1, 2, {"round": "two"})


def judged(metric, value, low, high, target):
    estimate = Estimate(METRICS[metric].kind, value, 100)
    vars(estimate)["interval"] = Interval(low, high, "analytic", 0.95)
    return Judgement(estimate, target)


@pytest.mark.parametrize(
    ("metric", "target", "verdict"),
    [
        ("cohen_kappa", 0.6, "met"),
        ("cohen_kappa", 0.85, "missed"),
        ("cohen_kappa", 0.65, "open"),
        ("cohen_kappa", 0.75, "open"),
        ("cohen_kappa", 0.7, "open"),
        ("mae", 0.85, "met"),
        ("mae", 0.5, "missed"),
    ],
)
def test_the_plan_is_judged_by_the_whole_interval(metric, target, verdict):
    judgement = judged(metric, 0.7, 0.6, 0.8, target)
    assert judgement.verdict == verdict


def test_an_interval_around_zero_has_not_missed_a_target_near_zero():
    assert judged("mean_difference", 0.0, -0.5, 0.5, 0.1).verdict == "open"
    assert judged("mean_difference", 0.3, 0.2, 0.5, 0.1).verdict == "missed"
    assert judged("mean_difference", 0.0, -0.05, 0.05, 0.1).verdict == "met"


@pytest.mark.parametrize(
    ("plan", "says"),
    [
        ("{metric: percent_agreement, target: 80}", "at most 1"),
        ("{metric: cohen_kappa}", "Choose one of .*conger_kappa"),
        ("{metric: kapa}", "Choose one of"),
    ],
)
def test_a_plan_that_could_never_be_met_is_refused(analysed, plan, says):
    with pytest.raises(InputError, match=says):
        analysed(f"plan: {plan}", A=EVEN, B=EVEN, C=EVEN)


def test_a_gold_file_with_other_ids_is_a_warning(analysed, write):
    write("gold.csv", [("id", "label"), ("s1", "x"), ("s2", "y")])
    assert "unmatched-gold" in codes(analysed("gold: gold.csv", A="xy", B="xy", pred="xy"))


def test_a_row_per_coder_is_a_warning(analysed):
    assert "maybe-transposed" in codes(analysed(**{f"u{n}": "xy" for n in range(12)}))
