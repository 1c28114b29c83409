"""What the findings on scales, probabilities, coders, plans and corpora say, where it is easy to
say something false."""

import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint

from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render.site.pages import render_report
from reportgen.teach.lessons import accompanying

GOLD = np.array([1, 3, 5] * 20)


@pytest.fixture
def said(write, run):
    """What a command prints of a study whose files each hold one list of labels."""

    def said(study="", command=("stats",), **files):
        for name, labels in files.items():
            write(f"{name}.csv", [("id", "label"), *enumerate(labels)])
        sources = "" if "predictions" in study else "predictions: m.csv\n"
        done = run(*command, write("study.yml", f"gold: gold.csv\n{sources}{study}"))
        assert done.exit_code == 0, done.output
        return " ".join(done.output.split())

    return said


def test_a_model_that_keeps_to_the_middle_is_not_called_noisy(said):
    # The standard deviations are √(8/3) and half of that.
    shown = said("level: interval", gold=GOLD, m=(GOLD + 3) // 2)
    assert "less widely than those of gold (standard deviation 0.816 against 1.633)" in shown
    assert "which makes up 100% of their squared differences" in shown
    assert "noise" not in shown


def test_shift_and_spread_share_the_squared_differences(said):
    # Doubling leaves a shift of 3, and 9 / (9 + 8/3) is 77%.
    shown = said("level: interval", gold=GOLD, m=GOLD * 2)
    assert "shift makes up 77% of their squared differences." in shown
    assert "which makes up 23%" in shown


def test_a_reversed_scale_is_not_called_noise(said):
    shown = said("level: interval", gold=GOLD, m=6 - GOLD)
    assert "as if the scale were reversed" in shown
    assert "noise" not in shown


def test_runs_that_shift_unequally_are_no_steady_shift(said):
    # The mean square is 1/2, and the mean shift of 1/2 explains 1/4.
    runs = "predictions: [{file: a.csv, name: m, run: 1}, {file: b.csv, name: m, run: 2}]"
    shown = said(f"level: interval\n{runs}", gold=GOLD, a=GOLD + 1, b=GOLD)
    assert "shift makes up 50% of their squared differences" in shown


def test_replies_without_a_confidence_are_not_said_to_have_a_low_one(said, write):
    rows = [(n, "xy"[n % 2], "" if n < 10 else 0.5 + n / 100) for n in range(40)]
    write("m.csv", [("id", "label", "confidence"), *rows])
    shown = said(gold="xxyy" * 10)
    assert "25% of the replies of m that have a confidence below 0.600 or no usable one" in shown


def test_a_second_lenient_coder_does_not_make_the_others_severe(analysed):
    results = analysed(
        "level: ordinal", A="234" * 20, B="345" * 6 + "234" * 14, C="345" * 20, D="234" * 20
    )
    assert [coder.name for coder in results.layers[0].findings["coders"].team.differing] == ["C"]


def test_a_model_without_weight_does_not_narrow_the_samples_interval(said):
    said("labels: [x, y]\ncorpus: {sample: random}", gold="x" * 20, m="x" * 500)
    interval = compute(["study.yml"], Options()).get("prevalence", label="y").interval
    assert interval.high >= proportion_confint(0, 20, method="wilson")[1] - 1e-9


def test_a_corpus_of_measurements_is_not_passed_over_in_silence(said):
    values = np.arange(500) / 4
    shown = said("level: interval\ncorpus: {sample: random}", gold=values[::5] + 0.1, m=values)
    assert "[no-shares]" in shown


@pytest.mark.slow
def test_the_corpus_page_links_its_lesson(said):
    said("corpus: {sample: random}", gold="xxy" * 10, m="xyy" * 100)
    files = render_report(compute(["study.yml"], Options()), accompanying).files
    assert "lesson-counting" in files["corpus.md"]
    assert "lesson-counting.md" in files


def test_a_plan_suggests_no_option_that_it_would_refuse(write, run):
    write("pilot.csv", [("id", "A", "B"), *((n, n, n + n % 7) for n in range(30))])
    pilot = ("plan", "pilot.csv", "--level", "interval")
    assert run(*pilot, "--expected", 0.7).exit_code == 2
    shown = run(*pilot).stdout
    assert "Code about" in shown
    assert "--expected" not in shown


def test_a_level_of_half_a_point_is_named(said):
    gold = np.array([1, 1.5, 2, 2.5, 3] * 12)
    shown = said("level: ordinal", gold=gold, m=np.minimum(gold + 0.5, 3))
    assert "within one level (a step of 0.5) on 100%" in shown
    assert "0.800 levels higher" in shown
    assert "one level is a step of 0.5" in shown


def test_numbers_off_the_scale_get_a_remedy_that_works(said):
    assert "write “level: interval”" in said("level: ordinal", gold=GOLD, m=GOLD + 0.5)
    assert "invalid-predictions" not in said("level: interval", gold=GOLD, m=GOLD + 0.5)


def test_probabilities_that_do_not_add_up_are_no_matter_of_spelling(said, write):
    rows = [(n, 0.7, 0.1 if n < 4 else 0.3) for n in range(40)]
    write("m.csv", [("id", "p_x", "p_y"), *rows])
    assert "rescale each row" in said(gold="xy" * 20)


def test_measurements_are_not_set_against_their_commonest_value(said):
    values = np.arange(60) / 4
    assert "Always answering" not in said("level: interval", gold=values, m=values + 1)


def test_two_models_that_tie_are_both_named(said):
    shown = said("predictions: [a.csv, b.csv]", gold="xy" * 20, a="x" * 40, b="y" * 40)
    assert "shared by a and b," in shown


def test_a_target_of_one_is_not_said_to_lie_inside_the_interval(analysed, run):
    analysed("plan: {target: 1}", A="xy" * 20, B="xy" * 20)
    shown = " ".join(run("stats", "study.yml").stdout.split())
    assert "no sample, however large, can show a perfect score" in shown
    assert "both sides" not in shown
