"""A study from Python gives what the same study gives from files, however it is handed over."""

import json
import warnings

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import cohen_kappa_score

from reportgen import InputError, analyse
from tests.conftest import DATA

pytestmark = [pytest.mark.usefixtures("write"), pytest.mark.filterwarnings("error::UserWarning")]
LABELS = np.array(["hedge", "booster", "plain"])


def coding(seed=0, n=60):
    random = np.random.default_rng(seed)
    truth = random.integers(3, size=n)

    def noisy():
        return LABELS[np.where(random.random(n) < 0.75, truth, random.integers(3, size=n))]

    frame = pd.DataFrame({"Ann": noisy(), "Bo": noisy()})
    return frame, pd.Series(LABELS[truth]), pd.Series(noisy())


INDEXES = {
    "unasked": lambda n: pd.RangeIndex(n),
    "filtered": lambda n: pd.Index(np.arange(n) * 3 + 1),
    "shuffled": lambda n: pd.Index(np.random.default_rng(1).permutation(n)),
    "words": lambda n: pd.Index([f"s{i}" for i in range(n)]),
    "named": lambda n: pd.Index(np.arange(n) + 100, name="uid"),
    "named id": lambda n: pd.Index(np.arange(n) + 1, name="id"),
}


@pytest.mark.slow
@pytest.mark.parametrize("id_column", [None, "numbers", "words"])
@pytest.mark.parametrize("index", INDEXES)
@pytest.mark.parametrize("form", ["Series", "reordered", "list", "array", "DataFrame"])
def test_gold_and_replies_find_their_items(index, id_column, form):
    frame, gold, said = coding()
    kappa, accuracy = cohen_kappa_score(frame.Ann, frame.Bo), (gold == said).mean()
    frame.index = gold.index = said.index = INDEXES[index](len(frame))
    if id_column and index != "named id":
        numbers = np.arange(len(frame)) + 1
        frame.insert(0, "id", numbers if id_column == "numbers" else [f"i{n}" for n in numbers])
    shape = {
        "Series": lambda column: column,
        "reordered": lambda column: column.sample(frac=1, random_state=len(set(column[:5]))),
        "list": list,
        "array": np.array,
        "DataFrame": lambda column: column.to_frame("label").iloc[::-1],
    }[form]
    study = analyse(frame, gold=shape(gold), predictions={"gpt-4.1": shape(said)})
    assert study.get("cohen_kappa").value == approx(kappa)
    found = study.get("accuracy", model="gpt-4.1")
    assert (found.value, found.n) == (approx(accuracy), 60)
    assert study.get("cohen_kappa", model="gpt-4.1").value == approx(cohen_kappa_score(gold, said))
    assert study.get("benchmark_model").value > 0.3


def test_a_fresh_series_beside_a_filtered_table_goes_by_position():
    frame, gold, said = coding(n=120)
    kept = np.arange(120) % 3 > 0
    table = frame.assign(gold=gold)[kept]
    study = analyse(table, predictions=pd.Series(said[kept].tolist(), name="m"))
    assert study.get("accuracy", model="m").value == approx((gold == said)[kept].mean())


def test_a_series_goes_by_the_ids_of_a_table_or_by_position_beside_a_file():
    frame, gold, said = coding()
    table = frame.assign(gold=gold, id=np.arange(60) + 1)
    table.to_csv("coding.csv", index=False)
    by_id = said.set_axis(table["id"]).iloc[::-1]
    for source, replies in (
        (table, by_id),
        (table, dict(by_id)),
        ("coding.csv", said),
        ("coding.csv", by_id),
    ):
        assert analyse(source, predictions=replies).get("accuracy") == approx((gold == said).mean())


def test_an_index_that_could_be_rows_or_ids_is_refused():
    frame, gold, said = coding()
    table = frame.assign(gold=gold, id=np.arange(60) + 1)
    with pytest.raises(InputError, match="could be rows of annotations, or values of its column"):
        analyse(table, predictions=said[10:50])
    with pytest.raises(InputError, match=r"in another order.*reindex"):
        analyse(table.sort_values("Ann"), predictions=said)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_every_shape_of_frame_gives_the_estimates_of_its_file(seed):
    frame, gold, said = coding(seed)
    wide = frame.assign(gold=gold).rename_axis("id")
    wide.loc[seed, "Bo"] = None
    wide.to_csv("coding.csv")
    said.rename_axis("id").to_frame("label").to_csv("m.csv")
    expected = analyse("coding.csv", predictions="m.csv").to_frame().set_index("id")
    long = wide[["Ann", "Bo"]].reset_index().melt("id", var_name="worker", value_name="label")
    for table in (
        wide[["Ann", "Bo"]].astype("category"),
        long,
        long.set_index(["id", "worker"]),
        long.pivot(index="id", columns="worker"),
        {"Ann": wide.Ann, "Bo": wide.Bo.dropna()},
        [wide.Ann, wide.Bo],
    ):
        study = analyse(table, gold=wide.gold, predictions={"m": said.rename_axis("id")})
        found = study.to_frame().set_index("id").loc[expected.index]
        pd.testing.assert_frame_equal(found[["value", "n"]], expected[["value", "n"]])


def test_numbers_sets_and_ordered_categoricals_keep_their_meaning():
    a, b = [1, 2, 3, 4, 2, 1, 3, 4] * 4, [1, 3, 3, 4, 2, 2, 3, None] * 4
    both = pd.DataFrame({"A": a, "B": b}).dropna()
    expected = cohen_kappa_score(both.A, both.B.astype(int), weights="quadratic")
    words = ["none", "low", "mid", "high"]
    ordered = pd.DataFrame({"A": a, "B": b}).apply(
        lambda c: pd.Categorical.from_codes((c.fillna(0) - 1).astype(int), words, ordered=True)
    )
    for study in (analyse({"A": a, "B": b}, level="ordinal"), analyse(ordered)):
        assert study.get("cohen_kappa_quadratic") == approx(expected)
    sets = {"A": [{"x"}, {"x", "y"}, set(), {"y"}], "B": [["x"], ["y", "x"], [], ["x"]]}
    assert analyse(sets).get("percent_agreement") == 0.75


def test_keywords_override_a_study_file_and_mistakes_in_them_are_named():
    study = analyse(DATA / "fifty-sentences", intervals={"confidence": 0.5}, title="T")
    assert study.get("cohen_kappa").interval.confidence == 0.5
    assert study.get("cohen_kappa").confidence_interval() == study.get("cohen_kappa").interval
    with pytest.raises(InputError, match=r'no key "levle".*level'):
        analyse(coding()[0], levle="ordinal")
    with pytest.raises(InputError, match="no table or column"):
        analyse(coding()[0], gold=3)
    with pytest.raises(InputError, match="No labels by people"):
        analyse()
    table = coding()[0].assign(Cy=coding()[1]).rename(columns={"Ann": "p", "Bo": "q"})
    assert analyse(table, coders=["p", "q"]).get("cohen_kappa").n == 60


def test_a_warning_about_the_data_is_issued_at_the_callers_line():
    frame, gold, said = coding()
    said[3] = "no idea"
    with pytest.warns(UserWarning, match=r"\[invalid-predictions\].*no idea") as caught:
        study = analyse(frame, gold=gold, predictions=said)
    assert caught[0].filename == __file__
    assert study.notices[0][:2] == ("invalid-predictions", "warning")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["stance-spans", "word-senses", "hedging"])
def test_every_estimate_of_results_json_can_be_asked_for(name, run):
    with warnings.catch_warnings(action="ignore"):
        study = analyse(DATA / name)
    records = json.loads(run("stats", DATA / name, "--json").stdout)["estimates"]
    assert list(study.to_frame()["id"]) == [record["id"] for record in records]
    for record in records:
        other = {"id", "metric", "value", "low", "high", "interval", "n", "caveat", "undefined"}
        scope = {key: record[key] for key in record.keys() - other}
        assert study.get(record["metric"], **scope).value == record["value"]


@pytest.mark.slow
def test_a_frame_becomes_a_site_and_a_bundle_that_verifies(run):
    frame, gold, said = coding()
    study = analyse(frame, gold=gold, predictions={"gpt": said})
    shown = f"{study.get('cohen_kappa'):.3f}"
    assert shown in study.write("report").read_text("utf-8")
    assert shown in study.write("appendix.html").read_text("utf-8")
    assert run("verify", study.write("bundle.zip")).exit_code == 0
    with pytest.raises(InputError, match="suffix"):
        study.write("appendix.odt")


def test_a_study_displays_as_the_summary():
    study = analyse(DATA / "fifty-sentences")
    for shown in (str(study), study._repr_markdown_()):
        assert "Are the coders reliable?" in shown
        assert "0.524" in shown


def test_a_column_that_two_frames_share_outranks_their_row_numbers():
    frame, gold, said = coding()
    uid = pd.Index([f"u{n}" for n in range(60)], name="uid")
    replies = pd.DataFrame({"uid": uid, "label": said})[::-1].reset_index(drop=True)
    for table in (frame.assign(gold=gold).set_index(uid), frame.assign(gold=gold, uid=uid)):
        assert analyse(table, predictions=replies).get("accuracy") == approx((gold == said).mean())


def test_a_frame_is_doubted_reshaped_or_read_as_counts_as_its_file_would_be():
    frame = coding()[0]
    kappa = approx(cohen_kappa_score(frame.Ann, frame.Bo))
    assert (
        analyse(pd.crosstab(frame.Ann, frame.Bo), format="contingency").get("cohen_kappa") == kappa
    )
    assert analyse(frame.T.rename_axis("coder").add_prefix("s")).get("cohen_kappa") == kappa
    grid = pd.concat(
        {"Ann": frame.set_axis(["x", "y"], axis=1), "Bo": frame.set_axis(["y", "x"], axis=1)},
        axis=1,
    )
    for coder in ("Ann", "Bo"):
        grid[coder, "y"] = grid[coder, "y"].str.upper() + "!"
    assert analyse(grid).get("cohen_kappa", variable="x") == kappa


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hedge-detector", "stance-spans", "dependencies", "word-senses"])
def test_every_table_and_figure_of_the_report_can_be_had(name, example_site):
    with warnings.catch_warnings(action="ignore"):
        study = analyse(DATA / name)
    downloads = example_site(name) / "downloads"
    assert study.tables and study.figures
    for table in study.tables:
        saved = pd.read_csv(downloads / f"{table}.csv", index_col=0)
        numbers = saved.select_dtypes("number").dropna(axis=1, how="all")
        assert len(study.table(table)) == len(saved)
        for column in set(numbers) & set(study.table(table)):
            np.testing.assert_allclose(study.table(table)[column], numbers[column])
    for figure in study.figures:
        assert (downloads / f"{figure}.svg").exists()
        assert study.figure(figure).to_dict()["layer"]


def test_the_manuals_table_and_figure_exist_and_a_wrong_name_lists_the_choices():
    frame, gold, said = coding()
    study = analyse(frame, gold=gold, predictions={"gpt": said})
    assert study.table("scores-gpt").loc["Accuracy", "Model"] == approx((gold == said).mean())
    assert "confusion-matrix-gpt" in study.figures
    with pytest.raises(InputError, match='Did you mean "scores-gpt"'):
        study.table("score-gpt")


@pytest.mark.parametrize("by_name", [False, True])
def test_columns_that_are_given_as_gold_or_a_model_are_no_coders(by_name):
    frame, truth, replies = coding()
    frame = frame.assign(Cy=truth, Di=replies)
    gold, model = ("Cy", "Di") if by_name else (frame["Cy"], frame["Di"])
    study = analyse(frame, gold=gold, predictions={"m": model})
    assert study.get("cohen_kappa").value == approx(cohen_kappa_score(frame["Ann"], frame["Bo"]))
    assert study.get("accuracy", model="m").value == approx((truth == replies).mean())


def test_a_column_that_is_given_as_gold_or_as_a_model_is_no_coder():
    frame, gold, said = coding()
    table = frame.assign(Cy=gold, Di=said)
    for keys in (
        {"gold": "Cy", "predictions": "Di"},
        {"gold": table.Cy, "predictions": [table.Di]},
        {"gold": table.Cy, "predictions": {"Di": table.Di, "other": list(gold)}},
    ):
        study = analyse(table, **keys)
        assert study.get("percent_agreement") == approx((frame.Ann == frame.Bo).mean())
        assert study.get("accuracy", model="Di") == approx((gold == said).mean())
    alone = analyse(table[["Cy", "Di"]], gold="Cy", predictions={"gpt": "Di"})
    assert alone.get("accuracy", model="gpt") == approx((gold == said).mean())
