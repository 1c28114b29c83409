"""Runs the lines that worked pages show, on the report's own ratings.csv."""

import contextlib
import html
import io
from pathlib import Path
from random import Random

import pytest

from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render import downloads, peers
from reportgen.render.addresses import Addresses
from reportgen.render.outline import Outline
from reportgen.render.working import worked_pages
from tests.conftest import DATA

KAPPAS = {"cohen_kappa", "cohen_kappa_linear", "cohen_kappa_quadratic"}


def run_lines(results):
    """Runs each page's lines as they are shown, and returns the metrics that they confirm."""
    Path("ratings.csv").write_bytes(downloads.ratings_csv(results))
    at = Addresses(results)
    composer = Outline(results).composer
    confirmed = set()
    for page in worked_pages(results, at):
        if script := peers.script_for(results, page):
            (code,) = composer.macro("blocks/peers.j2", "program", script)
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(code.text, {})
            theirs = [float(line) for line in printed.getvalue().splitlines()]
            assert theirs == pytest.approx([e.value for e, _ in script.checks], abs=1e-9)
            confirmed |= {estimate.metric for estimate, _ in script.checks}
    return confirmed


def rated(write, study, raters, labels, *, gaps=0.0, invalid=(), **others):
    """Forty items, on which raters mostly give the true label."""
    random = Random(0)
    rows = [["id", *others, *raters]]
    for n in range(40):
        true = random.choice(labels)
        given = [true if random.random() < 0.7 else random.choice(labels) for _ in raters]
        given = [
            "no idea" if r in invalid and n % 9 == 0 else g
            for r, g in zip(raters, given, strict=True)
        ]
        given = ["" if random.random() < gaps else label for label in given]
        rows.append([n, *(values[n % len(values)] for values in others.values()), *given])
    write("coding.csv", [['"{}"'.format(str(c).replace('"', '""')) for c in row] for row in rows])
    source = "" if "annotations:" in study else "annotations: coding.csv\n"
    return compute([write("study.yml", source + study)], Options())


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("fifty-sentences", {"percent_agreement", "cohen_kappa", "scott_pi", "krippendorff_alpha"}),
        ("four-coders", {"krippendorff_alpha"}),
        ("six-targets", {"icc_1_1", "icc_2_1", "icc_3_k", "kendall_w", "krippendorff_alpha"}),
        ("hedge-detector", {"precision", "recall", "f1", "macro_f1", "mcc", "accuracy"}),
        ("dependencies", {"accuracy", "cohen_kappa"}),
        ("word-classes", {"cohen_kappa"}),
        ("word-senses", {"krippendorff_alpha"}),
        ("hedging", {"fleiss_kappa", "conger_kappa", "light_kappa", "accuracy_difference"}),
    ],
)
@pytest.mark.slow
def test_the_examples(write, example, expected):
    assert run_lines(compute([DATA / example], Options())) >= expected


def test_ordered_labels_keep_their_order_with_gaps_and_an_unused_label(write):
    study = "labels: [low, mid, high, top, beyond]\nlevel: ordinal"
    confirmed = run_lines(rated(write, study, "AB", ["low", "mid", "top", "beyond"], gaps=0.1))
    assert confirmed >= {*KAPPAS, "krippendorff_alpha", "icc_2_1", "kendall_w"}
    assert "brennan_prediger" not in confirmed


@pytest.mark.parametrize("level", ["interval", "ratio"])
def test_unevenly_spaced_numbers_get_no_weighted_kappa(write, level):
    confirmed = run_lines(rated(write, f"level: {level}", "AB", ["0.5", "1", "2", "10"]))
    assert confirmed & {*KAPPAS, "krippendorff_alpha"} == {"cohen_kappa", "krippendorff_alpha"}


def test_missing_ratings_leave_alpha_alone(write):
    assert run_lines(rated(write, "", "ABCD", "xyz", gaps=0.3)) == {"krippendorff_alpha"}


def test_sets(write):
    confirmed = run_lines(rated(write, "level: set", "ABC", ["a", "a|b", "b|c", "a|b|c"], gaps=0.1))
    assert confirmed >= {"krippendorff_alpha_masi", "krippendorff_alpha_jaccard"}


def test_a_crowd_is_read_from_a_row_per_rating(write):
    workers = [f"w{n}" for n in range(55)]
    assert run_lines(rated(write, "", workers, "xy", gaps=0.9)) == {"krippendorff_alpha"}


def test_awkward_names_and_labels_stay_literal(write):
    coders, labels = ['=A "one"', "B\\{x} <b>&amp;"], ["+", "-", "NA", "it's *é*"]
    study = "labels: ['+', '-', NA, \"it's *é*\"]\nlevel: ordinal"
    assert run_lines(rated(write, study, coders, labels)) >= {*KAPPAS, "specific_agreement"}


@pytest.mark.parametrize("gaps", [0, 0.1])
def test_two_models_with_splits_and_invalid_replies(write, gaps):
    study = "annotations: {file: coding.csv, columns: {models: [one, two]}}\nlevel: ordinal\n"
    raters = ["gold", "one", "two"]
    results = rated(write, study, raters, "123", gaps=gaps, invalid=["two"], split=["dev", "test"])
    confirmed = run_lines(results)
    assert confirmed >= {"micro_f1", "macro_f1", "mcnemar_p", "macro_f1_difference"}
    # An empty reply is invalid, and scikit-learn has no distance for one.
    assert (confirmed >= {*KAPPAS, "mae"}) == (not gaps)


def test_a_codebook(write):
    rows = [
        (n, coder, "ab"[n % 2], "xyz"[n * k % 3])
        for n in range(9)
        for k, coder in ((1, "A"), (4 + n % 2, "B"))
    ]
    write("coding.csv", [("id", "coder", "move", "step"), *rows])
    study = write("study.yml", "annotations: coding.csv\nvariables: {move: {}, step: {}}")
    assert "cohen_kappa" in run_lines(compute([study], Options()))


def test_a_built_page_shows_the_lines(example_site):
    page = (example_site("fifty-sentences") / "worked-kappa.html").read_text(encoding="utf-8")
    assert "\nprint(metrics.cohen_kappa_score(a, b))\n" in html.unescape(page)
