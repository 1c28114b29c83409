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
