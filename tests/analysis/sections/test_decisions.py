"""The sections that lead from a coefficient to a decision, through the study file."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from reportgen.model.errors import InputError
from reportgen.publish.report import compute
from reportgen.read import Options

TRUE = "xyz" * 20
LEANS = "xxz" * 14 + "xyz" * 6


def words(text):
    return " ".join(text.split())


@pytest.mark.slow
def test_the_coder_who_differs_is_named_and_the_headline_is_still_the_studys(analysed, run):
    results = analysed(A=TRUE, B=TRUE, C=LEANS, D=TRUE[:-1] + "x")
    team = results.layers[0].findings["coders"].team
    assert [coder.name for coder in team.differing] == ["C"]
    assert results.get("label_preference", coder="C").scope.label == "x"
    assert results.get("krippendorff_alpha") is team.alpha
    assert "C agrees with the rest less" in words(run("stats", "study.yml").stdout)


def test_coders_who_are_alike_are_not_named(analysed, run):
    analysed(A="y" + TRUE[1:], B=TRUE[:-1] + "x", C=TRUE)
    assert "None of the three coders is shown to differ" in words(run("stats", "study.yml").stdout)


def test_two_coders_shortfall_is_laid_to_their_shares(analysed):
    results = analysed(A=TRUE, B=LEANS)
    # B's extra x are the only disagreements, so κ is as high as the shares allow.
    assert results.get("kappa_max").value == pytest.approx(cohen_kappa_score([*TRUE], [*LEANS]))
    pair = results.layers[0].findings["coders"].pair
    assert (pair.shares_differ, pair.shortfall_by_shares) == (True, pytest.approx(1))


def crowd(write, study="", workers=60):
    """Half of the workers always say x. Gives the true labels."""
    random = np.random.default_rng(0)
    true = random.choice(["x", "y"], 300)
    ratings = [
        (item, f"w{worker}", "x" if worker % 2 or random.random() < 0.05 else label)
        for item, label in enumerate(true)
        for worker in random.choice(workers, 7, replace=False)
    ]
    write("crowd.csv", [("item", "worker", "label"), *ratings])
    write("truth.csv", [("item", "label"), *enumerate(true)])
    write("study.yml", f"annotations: crowd.csv\npredictions: truth.csv\n{study}")
    return true


@pytest.mark.slow
def test_every_worker_is_in_the_results_with_the_value_that_the_working_gives(run, write):
    crowd(write)
    estimates = json.loads(run("stats", "study.yml", "--json").stdout)["estimates"]
    kappas = {e["coder"]: e for e in estimates if e["metric"] == "kappa_with_rest"}
    assert len(kappas) == sum(e.get("variant") == "without-coder" for e in estimates) == 60
    assert sum(e["low"] is not None for e in kappas.values()) == 10
    assert [kappas[f"w{n}"]["value"] for n in range(1, 60, 2)] == pytest.approx([0] * 30)


@pytest.mark.slow
def test_dawid_skene_overrules_a_vote_of_spammers(write):
    crowd(write)
    assert compute(["study.yml"], Options()).get("accuracy", model="truth").value < 0.8
    crowd(write, "consensus: dawid-skene")
    results = compute(["study.yml"], Options())
    assert results.get("accuracy", model="truth").value > 0.97
    (layer,) = results.layers
    assert layer.gold.counts["weighed"] == len(layer.findings["crowd"].overruled) > 50
    spammer, careful = (results.get("estimated_accuracy", coder=w).value for w in ("w1", "w2"))
    assert spammer < 0.7 < 0.9 < careful


def test_the_worksheet_begins_with_the_least_certain_and_the_model_fills_what_is_left(run, write):
    crowd(write, "consensus: dawid-skene")
    assert run("adjudicate", "study.yml", "-o", "sheet.csv").exit_code == 0
    heads, *rows = csv.reader(Path("sheet.csv").read_text("utf-8-sig").splitlines())
    rows = [dict(zip(heads, row, strict=True)) for row in rows]
    certainty = [
        float(row["most probable"].rpartition("(")[2][:-1]) for row in rows if not row["final"]
    ]
    assert certainty == sorted(certainty)
    assert certainty[0] < certainty[-1]
    rows[0]["final"] = "y" if rows[0]["most probable"].startswith("x") else "x"
    with Path("sheet.csv").open("w", newline="") as file:
        csv.writer(file).writerows([heads, *(row.values() for row in rows)])
    results = compute(["study.yml"], Options(gold=("sheet.csv",)))
    gold, first = results.layers[0].gold, list(results.study.items.ids).index(rows[0]["id"])
    assert "open" not in gold.counts
    assert gold.coders.scheme.labels[gold.labels[first]] == rows[0]["final"]


@pytest.mark.parametrize(
    ("study", "columns", "says"),
    [("", "AB", "three coders"), ("level: set", "ABC", "one label")],
)
def test_dawid_skene_refuses_what_it_cannot_weigh(analysed, study, columns, says):
    with pytest.raises(InputError, match=says):
        analysed(f"consensus: dawid-skene\n{study}", **dict.fromkeys(columns, TRUE))


def test_advice_is_ranked_short_and_for_the_author_alone(analysed, run):
    analysed(A=TRUE, B=TRUE, C=LEANS)
    done = run("stats", "study.yml")
    advice = words(done.stderr).partition("What to try next")[2]
    assert "exploratory" in advice
    assert "Talk to C: without them, α is 1.000" in advice
    assert advice.index("Merge “x” and “y”") < advice.index("Code more")
    assert "Discuss" not in advice
    assert "try next" not in done.stdout
    analysed(A=TRUE, B=TRUE, C=TRUE)
    assert "try next" not in run("stats", "study.yml").stderr


def test_advice_names_the_disputed_items(analysed, run):
    analysed(A="xy" * 20, B="yx" + "xy" * 18 + "yy")
    assert "Discuss the two most disputed (1, 2)" in words(run("stats", "study.yml").stderr)


def test_a_codebook_gets_a_grid_of_coders_by_variables(run, write):
    labels = {"A": TRUE, "B": TRUE, "C": LEANS}
    rows = ((n, coder, given[n], TRUE[n]) for coder, given in labels.items() for n in range(60))
    write("codes.csv", [("id", "coder", "tone", "topic"), *rows])
    write("study.yml", "annotations: codes.csv\nvariables: [tone, topic]\n")
    kappa = cohen_kappa_score([*TRUE], [*LEANS])
    assert f"C {kappa:.3f} 1.000" in words(run("stats", "study.yml").stdout)


def corpus(write, study="corpus: {sample: random}", sample=range(100), split=None):
    """A quarter of the items are x, and the model finds half of those."""
    gold = ["x" if n % 4 == 0 else "y" for n in range(1000)]
    said = ["x" if n % 8 == 0 else "y" for n in range(1000)]
    splits = [split(n) if split else "" for n in range(1000)]
    write("gold.csv", [("id", "split", "label"), *((n, splits[n], gold[n]) for n in sample)])
    rows = ((n, splits[n], "ab"[n % 3 == 0], said[n]) for n in range(1000))
    write("m.csv", [("id", "split", "subset", "label"), *rows])
    return compute([write("study.yml", f"gold: gold.csv\npredictions: m.csv\n{study}")], Options())


def test_the_corpus_has_three_shares_overall_and_by_subset(write, run):
    results = corpus(write)
    assert results.get("prevalence", label="x").value == pytest.approx(0.25, abs=0.01)
    counted = results.get("prevalence", label="x", variant="model-only")
    assert (counted.value, counted.n) == (0.125, 1000)
    within = results.get("prevalence", label="x", subset="b", variant="sample-only")
    assert (within.value, within.n) == (9 / 34, 34)
    assert not results.warnings
    assert "gives 13%, which is too low" in words(run("stats", "study.yml").stdout)


def test_an_undeclared_corpus_gets_a_hint_and_no_claim(write):
    results = corpus(write, study="")
    assert not [e for e in results.estimates if e.metric == "prevalence"]
    assert [n.audience for n in results.notices if n.code == "corpus-undeclared"] == ["author"]


def test_a_sample_chosen_by_label_is_warned_of(write):
    results = corpus(write, sample=[*range(0, 400, 8), *range(1, 400, 8)])
    assert "sample-unlike-corpus" in [notice.code for notice in results.warnings]


def test_a_sample_of_one_subset_is_warned_of(write, run):
    (notice,) = corpus(write, sample=range(0, 300, 3)).warnings
    assert (notice.labels, set(notice.subsets)) == ([], {"a", "b"})
    assert "in the share of the subsets" in words(run("stats", "study.yml").stderr)


def test_a_worksheet_holds_the_sample_alone_and_leaves_the_corpus_whole(run):
    run("init", "--example", "course-reviews")
    run("adjudicate", "study.yml", "-o", "sheet.csv")
    assert len(Path("sheet.csv").read_text("utf-8").splitlines()) == 261
    results = compute(["study.yml"], Options(gold=("sheet.csv",)))
    shares = results.layers[0].findings["corpus"][0]
    assert (shares.coded + shares.open, shares.items) == (260, 2400)


def test_only_the_leading_split_is_the_sample(write):
    results = corpus(write, split=lambda n: "dev" if n < 40 else "test" if n < 100 else "")
    shares = results.layers[0].findings["corpus"][0]
    assert (shares.coded, shares.items, shares.left_out) == (60, 960, 40)


@pytest.mark.slow
def test_a_bundle_keeps_what_the_decisions_need(run, write):
    crowd(write, "consensus: dawid-skene\ncorpus: {sample: random}\nplan: {target: 0.1}")
    write(
        "truth.csv",
        Path("truth.csv").read_text() + "".join(f"u{n},{'xy'[n % 2]}\n" for n in range(300)),
    )
    assert "prevalence" in run("stats", "study.yml", "--json").stdout
    assert run("appendix", "study.yml", "--anonymous", "-o", "bundle.zip").exit_code == 0
    assert run("verify", "bundle.zip").exit_code == 0
