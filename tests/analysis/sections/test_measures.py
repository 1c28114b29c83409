"""Scales, averaged gold, distances and probabilities, from files to pages and bundles."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial import distance
from sklearn import metrics

import reportgen
from reportgen import InputError

pytestmark = pytest.mark.filterwarnings(r"ignore:\[[a-z-]+\] :UserWarning")

LABELS = ["booster", "hedge", "neutral"]


def codes(study):
    return [notice.code for notice in study.notices]


def printed(run, *arguments):
    done = run("stats", *arguments)
    assert done.exit_code == 0, done.output
    return " ".join(done.stdout.split())


def essays(items=60, shift=1.0, noise=0.3, decimals=1):
    random = np.random.default_rng(0)
    truth = random.normal(50, 3, items)
    rated = truth[:, None] + random.normal(0, noise, (items, 4)) + [0, 0, 0, shift]
    return pd.DataFrame(rated.round(decimals), columns=["Ann", "Bo", "Cy", "prediction"])


@pytest.mark.parametrize(("consensus", "average"), [(None, "mean"), ("median", "median")])
@pytest.mark.parametrize("coders", [["Ann", "Bo"], ["Ann", "Bo", "Cy"]])
def test_measurements_are_scored_against_their_average(consensus, average, coders):
    table, stated = essays(), {"consensus": consensus} if consensus else {}
    study = reportgen.analyse(
        table[coders], predictions={"m": table.prediction}, level="interval", **stated
    )
    gold = table[coders].agg(average, axis=1).round(9)
    assert study.get("mae", model="m").value == pytest.approx(
        (table.prediction - gold).abs().mean()
    )
    assert study.get("spearman_rho", model="m").value == pytest.approx(
        stats.spearmanr(gold, table.prediction)[0]
    )
    assert "gold-ties" not in codes(study)


def test_means_change_nothing_among_the_coders_nor_make_an_invalid_reply_right():
    table = pd.DataFrame({"Ann": [1, 2, 3, 4, 5, 5], "Bo": [2, 2, 4, 4, 4, 5]})
    keys = {
        "predictions": {"m": ["?", "2", "3", "4", "9", "5"]},
        "level": "interval",
        "labels": [1, 2, 3, 4, 5],
    }
    voted, averaged = (reportgen.analyse(table, consensus=c, **keys) for c in ("majority", "mean"))
    for name in ("gwet_ac2", "brennan_prediger", "cohen_kappa_quadratic"):
        assert averaged.get(name).value == voted.get(name).value
    assert (
        averaged.get("benchmark_gap", model="m").value
        == voted.get("benchmark_gap", model="m").value
    )
    assert averaged.get("accuracy", model="m").value == 3 / 6
    assert averaged.get("mae", model="m").value == pytest.approx((4 + 0.5 + 4) / 6)
    assert averaged.get("mean_difference", model="m").value == pytest.approx(-0.5 / 4)


def test_an_ordinal_median_between_two_labels_is_a_tie_and_there_is_no_mean():
    table = pd.DataFrame({"A": [1, 1, 3], "B": [2, 2, 3], "C": [2, 4, 1], "D": [5, 5, None]})
    keys = {"predictions": {"m": [2, 3, 1]}, "level": "ordinal"}
    accuracy = reportgen.analyse(table, consensus="median", **keys).get("accuracy", model="m")
    assert (accuracy.value, accuracy.n) == (0.5, 2)
    with pytest.raises(InputError, match="consensus: median"):
        reportgen.analyse(table, consensus="mean", **keys)


@pytest.mark.parametrize(
    ("shift", "noise", "says", "not_said"),
    [
        (3, 0.3, "overstates their agreement", "mostly by noise"),
        (0, 2, "mostly by noise", "steady shift makes"),
    ],
)
def test_the_finding_tells_a_shift_from_noise(run, shift, noise, says, not_said):
    essays(shift=shift, noise=noise)[["Ann", "prediction"]].to_csv("d.csv", index_label="id")
    shown = printed(run, "d.csv", "--level", "interval")
    assert says in shown
    assert not_said not in shown


@pytest.mark.parametrize("unit", [0.5, 0.25])
def test_unused_half_points_keep_their_gaps(unit):
    a, b = np.array([[2, 3, 4, 4, 8, 9, 10, 10], [3, 2, 4, 8, 8, 10, 9, 10]])
    theirs = metrics.cohen_kappa_score(a, b, labels=range(2, 11), weights="quadratic")
    study = reportgen.analyse(pd.DataFrame({"A": a * unit, "B": b * unit}), level="ordinal")
    assert study.get("cohen_kappa_quadratic").value == pytest.approx(theirs)
    assert reportgen.cohen_kappa(a * unit, b * unit, weights="quadratic").value == pytest.approx(
        theirs
    )
    assert "uneven-steps" not in codes(study)


@pytest.mark.parametrize(
    ("values", "warned"), [([1, 1.3, 1.7, 2], False), ([0.1, 0.3, 1.2, 9], True)]
)
def test_other_steps_stay_positions_and_uneven_ones_are_named(values, warned):
    study = reportgen.analyse(pd.DataFrame({"A": values, "B": values[::-1]}), level="ordinal")
    assert study.get("rmse").value == pytest.approx(5**0.5)
    assert ("uneven-steps" in codes(study)) == warned


def test_iccs_on_few_items_say_so_and_the_one_way_forms_use_all(run):
    table = essays(40).drop(columns="prediction")
    table.loc[3:, "Cy"] = None
    study = reportgen.analyse(table, level="interval")
    assert "few-complete-items" in codes(study)
    assert (study.get("icc_1_1").n, study.get("icc_1_1", variant="all-items").n) == (3, 40)
    table.to_csv("d.csv", index_label="id")
    shown = printed(run, "d.csv", "--level", "interval")
    assert re.search(r"ICC\(1,1\), all items [^A-Z]*\] 40 .* ICC\(2,1\) [^A-Z]*\] 3 ", shown)


def test_distances_reach_the_coders_and_the_model():
    table = pd.DataFrame({"Ann": list("aabbcc"), "Bo": list("abbbca")})
    keys = {"gold": table.Ann, "predictions": {"m": table.Bo}, "distances": [["B", "a", 0.25]]}
    study = reportgen.analyse(table, **keys)
    # Observed: 4 + 0.75 of 6. Expected: (2·2 + 2·3 + 2·1 + 0.75 (2·3 + 2·2)) / 36.
    kappa = (4.75 / 6 - 19.5 / 36) / (1 - 19.5 / 36)
    assert study.get("cohen_kappa", variant="distances").value == pytest.approx(kappa)
    assert study.get("cohen_kappa", model="m", variant="distances").value == pytest.approx(kappa)
    assert study.get("cohen_kappa").value == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("distances", "says"),
    [
        ([["a", "x", 0.5]], "not one of the labels"),
        ([["a", "b", 2]], "from 0 to 1"),
        ([["a", "A", 0.5]], "two different labels"),
        ([["a", "b", 0.5], ["b", "a", 0.2]], "two distances"),
        ([["a", "b"]], "two labels and their distance"),
    ],
)
def test_wrong_distances_are_refused(distances, says):
    with pytest.raises(InputError, match=says):
        reportgen.analyse(
            pd.DataFrame({"Ann": list("aab"), "Bo": list("abb")}), distances=distances
        )


def forecast(items=120, seed=0):
    """Five coders and gold, who follow each item's true shares, and a model that is too sure."""
    random = np.random.default_rng(seed)
    true = random.dirichlet([0.7] * 3, items)
    drawn = np.array([random.choice(LABELS, 6, p=shares) for shares in true])
    coding = pd.DataFrame(drawn, columns=[*(f"coder{n}" for n in range(5)), "gold"])
    said = true**3 + 0.001
    return coding.rename_axis("id"), pd.DataFrame(
        said / said.sum(axis=1, keepdims=True), columns=LABELS
    ).rename_axis("id")


def as_objects(shares, spelt):
    return pd.DataFrame({"probabilities": [spelt(row) for row in shares.to_dict("records")]})


SHAPES = {
    "bare": lambda p: p,
    "prefixed": lambda p: p.add_prefix("p_"),
    "other case and order": lambda p: p.rename(columns=lambda c: f"Prob {c.upper()}").iloc[:, ::-1],
    "percentages": lambda p: (100 * p).add_prefix("prob_"),
    "not quite 1": lambda p: 0.99 * p,
    "with the label": lambda p: p.assign(prediction=p.idxmax(axis=1)),
    "JSON": lambda p: as_objects(p, json.dumps),
    "a Python dict": lambda p: as_objects(p, repr),
    "JSON as the reply": lambda p: as_objects(p, json.dumps).rename(
        columns={"probabilities": "response"}
    ),
}


@pytest.mark.parametrize("shape", [*SHAPES, "nested in JSON lines"])
@pytest.mark.slow
def test_probabilities_are_read_as_they_are_saved(shape, write):
    coding, shares = forecast()
    coding.to_csv("coding.csv")
    file = "m.csv" if shape in SHAPES else "m.jsonl"
    if shape in SHAPES:
        SHAPES[shape](shares).sample(frac=1, random_state=0).to_csv(file, index_label="id")
    else:
        rows = shares.to_dict("index").items()
        write(file, "".join(json.dumps({"id": n, "probs": row}) + "\n" for n, row in rows))
    study = reportgen.analyse("coding.csv", predictions=file)
    votes = np.stack([(coding.iloc[:, :5] == label).mean(axis=1) for label in LABELS], axis=1)
    expected = {
        "accuracy": (shares.idxmax(axis=1) == coding.gold).mean(),
        "log_loss": metrics.log_loss(coding.gold, shares),
        "jensen_shannon": distance.jensenshannon(votes, shares, 2, axis=1).mean(),
    }
    assert {name: study.get(name, model="m").value for name in expected} == pytest.approx(expected)
    auroc = metrics.roc_auc_score(coding.gold == "hedge", shares.hedge)
    assert study.get("auroc", model="m", label="hedge").value == pytest.approx(auroc)
    assert not [notice for notice in study.notices if notice.severity == "warning"]


CONFIDENCES = {
    "a share": lambda label, sure: {"label": label, "confidence": sure},
    "a percentage": lambda label, sure: {
        "label": label,
        "Confidence": sure.map(lambda s: f"{100 * s}%"),
    },
    "out of 100": lambda label, sure: {"gpt": label, "conf": 100 * sure},
    "a pipeline's score": lambda label, sure: {"label": label, "score": sure},
    "inside the reply": lambda label, sure: {
        "reply": [
            json.dumps({"label": a, "confidence": b}) for a, b in zip(label, sure, strict=True)
        ]
    },
}


@pytest.mark.parametrize("shape", CONFIDENCES.values(), ids=CONFIDENCES)
@pytest.mark.slow
def test_one_confidence_gives_the_calibration_error_alone(shape):
    coding, shares = forecast()
    label, sure = shares.idxmax(axis=1), shares.max(axis=1)
    study = reportgen.analyse(coding, predictions={"m": pd.DataFrame(shape(label, sure))})
    gaps = (sure - (label == coding.gold)).groupby(np.ceil(sure * 10)).sum()
    assert study.get("calibration_error", model="m").value == pytest.approx(gaps.abs().sum() / 120)
    assert "brier" not in set(study.to_frame().reset_index().metric)


def test_a_rating_of_confidence_is_no_probability():
    coding, shares = forecast()
    replies = pd.DataFrame({"label": shares.idxmax(axis=1), "confidence": np.arange(120) % 5 + 1})
    study = reportgen.analyse(coding, predictions={"m": replies})
    assert "ignored-columns" in codes(study)
    assert "calibration_error" not in set(study.to_frame().reset_index().metric)


@pytest.mark.parametrize("columns", [["p_yes"], ["label", "p_yes"], ["label", "probability"]])
def test_the_probability_of_one_of_two_labels_gives_both(columns):
    random = np.random.default_rng(0)
    p = random.random(80)
    gold = np.where(random.random(80) < p, "yes", "no")
    given = pd.DataFrame({"label": np.where(p > 0.5, "yes", "no"), "p_yes": p, "probability": p})
    study = reportgen.analyse(gold=pd.Series(gold), predictions={"m": given[columns]})
    assert study.get("accuracy", model="m").value == (given.label == gold).mean()
    assert study.get("brier", model="m").value == pytest.approx(
        2 * metrics.brier_score_loss(gold == "yes", p)
    )


@pytest.mark.slow
def test_a_row_that_does_not_add_up_is_an_invalid_reply_unless_it_has_a_label():
    coding, shares = forecast()
    labelled = shares.assign(label=shares.idxmax(axis=1))
    shares.iloc[:6] = labelled.iloc[:6, :3] = 0.5
    alone, beside = (reportgen.analyse(coding, predictions={"m": m}) for m in (shares, labelled))
    assert [study.get("invalid_rate", model="m").value for study in (alone, beside)] == [0.05, 0]
    assert [study.get("brier", model="m").n for study in (alone, beside)] == [114, 114]
    assert "unusable-probabilities" in codes(beside)


def test_a_copy_of_gold_beside_probabilities_and_strange_labels_are_named():
    coding, shares = forecast()
    copied = reportgen.analyse(coding, predictions={"m": shares.assign(label=coding.gold)})
    assert "unlikely-replies" in codes(copied)
    with pytest.raises(InputError, match="but the labels are"):
        reportgen.analyse(coding, predictions={"m": shares.set_axis(["p_0", "p_1", "p_2"], axis=1)})


@pytest.mark.parametrize("target", [None, 0.75])
@pytest.mark.slow
def test_the_threshold_comes_from_the_development_items(target):
    coding, shares = forecast(400)
    is_dev, sure = np.arange(400) % 2 == 0, shares.max(axis=1)
    right = shares.idxmax(axis=1) == coding.gold
    tried = np.sort(sure[is_dev])
    reaching = (t for t in tried if right[is_dev & (sure >= t)].mean() >= target)
    threshold = next(reaching) if target else tried[40]
    plan = {"plan": {"metric": "accuracy", "target": target}} if target else {}
    split = coding.assign(split=np.where(is_dev, "dev", "test"))
    rest = reportgen.analyse(split, predictions={"m": shares}, **plan).get(
        "accuracy", model="m", variant="unchecked"
    )
    kept = right[~is_dev & (sure >= threshold)]
    assert (rest.value, rest.n) == (pytest.approx(kept.mean()), len(kept))


@pytest.mark.slow
def test_runs_give_shares_and_accuracy_follows_the_coders_agreement():
    coding, _ = forecast()
    runs = forecast(seed=1)[0].iloc[:, :4]
    long = runs.reset_index().melt("id", var_name="run", value_name="label")
    study = reportgen.analyse(coding.reset_index(), predictions={"m": long})
    ours, theirs = (
        np.stack([(t == c).mean(axis=1) for c in LABELS]) for t in (runs, coding.iloc[:, :5])
    )
    assert study.get("total_variation", model="m").value == pytest.approx(
        np.abs(ours - theirs).sum() / 240
    )
    most, right = theirs.max(axis=0), runs.eq(coding.gold, axis=0).mean(axis=1)
    for variant, chosen in (
        ("unanimous", most == 1),
        ("mostly-agreed", most == 0.8),
        ("split", most < 0.7),
    ):
        found = study.get("accuracy", model="m", variant=f"coders-{variant}")
        assert (found.value, found.n) == (pytest.approx(right[chosen].mean()), chosen.sum())


def with_probabilities():
    coding, shares = forecast(60)
    keys = {"distances": [["hedge", "neutral", 0.5]], "predictions": {"m": shares}}
    return reportgen.analyse(coding, **keys), [
        "Brier score",
        "AUROC",
        "If people check",
        "Total variation",
        "With that credit",
    ]


def with_measurements():
    table = essays(30)
    study = reportgen.analyse(
        table[["Ann", "Bo"]], predictions={"m": table.prediction}, level="ratio"
    )
    return study, ["Spearman’s ρ", "Lin’s concordance", "steady shift", "Bland–Altman plot"]


@pytest.mark.slow
@pytest.mark.parametrize("make", [with_probabilities, with_measurements])
def test_the_site_the_appendix_and_the_bundle_have_them(make, run):
    study, words = make()
    for target in ("report", "appendix.html", "bundle.zip"):
        study.write(target)
    for page in ("report/site/model--m.html", "appendix.html"):
        shown = Path(page).read_text("utf-8")
        assert [word for word in words if word not in shown] == []
    verified = run("verify", "bundle.zip")
    assert verified.exit_code == 0, verified.output
    assert "Corrected" not in verified.output
