import math
import pickle
import subprocess
import sys
import warnings
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import reportgen
from reportgen import InputError, Ratings, agreement, cohen_kappa, evaluate, krippendorff_alpha

A = ["+"] * 15 + ["-"] * 35
B = ["+"] * 10 + ["-"] * 5 + ["+"] * 5 + ["-"] * 30
BEN, GERRY = list("aabbdcccedda"), list("babbbccceddd")
ROWS = list(zip(BEN, GERRY, strict=True))
TRIPLES = [(who, n, row[c]) for n, row in enumerate(ROWS) for c, who in enumerate(["Ben", "Gerry"])]


def test_a_result():
    kappa = cohen_kappa([*A, None], [*B, "+"])
    assert (kappa.metric, kappa.n, kappa.undefined) == ("cohen_kappa", 50, None)
    assert kappa.value == float(kappa) == pytest.approx(11 / 21)
    assert float(kappa.steps[-1]) == pytest.approx(11 / 21)
    assert kappa.interval == kappa.confidence_interval()
    narrower = kappa.confidence_interval(confidence=0.5)
    assert kappa.interval.low < narrower.low < narrower.high < kappa.interval.high
    with pytest.raises(AttributeError):
        kappa.value = 1


@pytest.mark.parametrize("labels", [["x", "x"], [], [None, None]])
def test_an_undefined_result_says_why(labels):
    kappa = cohen_kappa(labels, labels)
    assert (kappa.value, kappa.interval, kappa.confidence_interval()) == (None, None, None)
    assert math.isnan(float(kappa))
    assert kappa.undefined in repr(kappa)


@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval", "ratio", "set"])
def test_no_ratings_give_no_values(level):
    nothing = [None, None]
    for results in (agreement([nothing], level=level), evaluate(nothing, [1, 2], level=level)):
        assert {result.value for result in results.values()} == {None}


@pytest.mark.parametrize(
    "table",
    [
        ROWS,
        np.array(ROWS),
        pd.DataFrame(ROWS, columns=["coder", "coder"]),
        {"Ben": BEN, "Gerry": GERRY},
        Ratings.from_triples(iter(TRIPLES)),
        Ratings.from_triples(pd.DataFrame(TRIPLES[::-1])),
    ],
)
def test_every_shape_of_table_gives_the_same_alpha_and_interval(table):
    alpha = krippendorff_alpha(table)
    assert (alpha.value, alpha.n) == (pytest.approx(155 / 224), 12)
    assert alpha.interval == krippendorff_alpha(ROWS[::-1]).interval


def test_groups_widen_the_interval_where_disagreement_clusters():
    a, b, groups = list("xy" * 40), list("xy" * 30 + "yx" * 10), np.arange(80) // 10
    triples = [(who, n, given[n]) for who, given in (("A", a), ("B", b)) for n in range(80)]
    grouped = [
        cohen_kappa(a, b, groups=groups),
        krippendorff_alpha({"A": a, "B": b}, groups=groups),
        agreement(Ratings.from_triples(triples), groups=dict(enumerate(groups)))["scott_pi"],
        evaluate(a, b, groups=groups)["mcc"],
    ]
    assert cohen_kappa(a, b).interval.low > 0.25
    assert all(result.interval.low < 0.15 for result in grouped)


def test_results_hold_what_applies():
    nominal, ordinal = agreement(ROWS), agreement(ROWS, level="ordinal", labels=list("abcde"))
    assert "icc_2_1" not in nominal
    assert set(ordinal) > {*nominal, "icc_2_1", "cohen_kappa_linear"}
    with pytest.raises(KeyError, match="percent_agreement, cohen_kappa"):
        nominal["kappa"]
    with pytest.raises(TypeError):
        nominal["kappa"] = None


def test_frames():
    scores = evaluate(A, ["-"] * 50)
    frame = scores.to_frame()
    assert list(frame.index) == list(scores)
    assert frame.loc["accuracy", ["value", "n", "interval"]].tolist() == [0.7, 50, "wilson"]
    per_label = scores.to_frame(per_label=True)
    assert per_label.loc[("-", "recall"), "value"] == 1
    assert per_label.loc[("+", "precision"), "undefined"] == "the model never gave this label"
    assert evaluate([1, 2], [1, 3], level="interval").to_frame(per_label=True).empty


def test_results_pickle():
    sets = [[{"a"}, {"a", "b"}], [{"b"}, {"b"}], [{"a"}, set()]]
    for results in (agreement(Ratings.from_triples(TRIPLES)), agreement(sets), evaluate(A, B)):
        before = pickle.loads(pickle.dumps(results))
        frame, steps = results.to_frame(), [len(result.steps) for result in results.values()]
        for copy in (before, pickle.loads(pickle.dumps(results))):
            pd.testing.assert_frame_equal(copy.to_frame(), frame)
            assert [len(result.steps) for result in copy.values()] == steps


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: cohen_kappa(A, B[1:]), "a has 50 entries and b has 49"),
        (lambda: cohen_kappa(A, B, groups=[1]), "groups has 1"),
        (lambda: cohen_kappa("ab", "ab"), "a is of type str"),
        (lambda: cohen_kappa(np.eye(2), [1, 0]), "2 dimensions"),
        (lambda: cohen_kappa([{}], [1]), "no label"),
        (lambda: cohen_kappa(np.array(["a", np.nan]), ["a", "b"]), 'position 1 is the text "nan"'),
        (lambda: cohen_kappa(A, B, weights="square"), "None, 'linear', 'quadratic'"),
        (lambda: cohen_kappa(A, B, weights="linear"), "order is never guessed"),
        (lambda: cohen_kappa(A, B, labels=["+"]), "a, position 15: '-' is not one of '+'"),
        (lambda: cohen_kappa(A, B, labels=["+", "-", "+"]), "each label once"),
        (lambda: cohen_kappa([1], [10**9], weights="linear"), "too many levels"),
        (lambda: cohen_kappa(A, B).confidence_interval(confidence=95), "between 0 and 1"),
        (lambda: cohen_kappa(A, B).confidence_interval(method="bca"), "'percentile'"),
        (lambda: cohen_kappa(A, B).confidence_interval(resamples=0), "from 100 up"),
        (lambda: krippendorff_alpha(np.ones((2, 2, 2))), "not made of rows"),
        (lambda: krippendorff_alpha(BEN), "not made of rows"),
        (lambda: krippendorff_alpha([[1, 2], [1]]), "Row 1 has 1 entries"),
        (lambda: krippendorff_alpha([[1], [2]]), "two coders or more"),
        (lambda: krippendorff_alpha(ROWS, level="binary"), "'nominal', 'ordinal'"),
        (lambda: krippendorff_alpha(ROWS, level="interval"), "'a' is no finite number"),
        (
            lambda: krippendorff_alpha([[1, -1]], level="ratio"),
            '"Coder 2", position 0: -1 is below',
        ),
        (lambda: krippendorff_alpha(ROWS, distance="masi"), 'Add level="set"'),
        (lambda: agreement([[{1, 2}, {1}]], labels=[1]), "2 is not one of 1"),
        (lambda: agreement(Ratings.from_triples(TRIPLES), groups={0: 1}), "lacks the item 1"),
        (lambda: agreement(Ratings.from_triples(TRIPLES), groups=[1]), "must map each item"),
    ],
)
def test_bad_input_gets_a_clear_error(call, says):
    with pytest.raises(InputError) as error:
        call()
    assert says in str(error.value)


@pytest.mark.slow
def test_the_public_names_load_neither_altair_nor_mkdocs():
    code = "import sys; from reportgen import *; print({'altair', 'mkdocs'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
    assert reportgen.__version__[0].isdigit()


@pytest.mark.slow
def test_build_returns_the_first_page(tmp_path):
    pd.DataFrame({"CoderA": A, "CoderB": B}).to_csv(tmp_path / "coding.csv", index_label="id")
    page = reportgen.build(str(tmp_path / "coding.csv"), tmp_path / "out")
    assert page == tmp_path / "out" / "site" / "index.html"
    assert "0.524" in page.read_text(encoding="utf-8")


def test_build_refuses_a_missing_study(tmp_path):
    with pytest.raises(InputError, match=r"absent\.yml"):
        reportgen.build(tmp_path / "absent.yml", tmp_path / "out")


def test_a_column_of_ids_is_never_taken_for_a_coder():
    with pytest.raises(reportgen.InputError, match='"ID" describes the items'):
        reportgen.agreement({"ID": [1, 2], "A": [1, 2], "B": [1, 1]})


def test_a_row_per_coder_gets_a_warning():
    with pytest.warns(UserWarning, match="2 items and 12 coders"):
        reportgen.krippendorff_alpha([list("aabbdcccedda"), list("babbbccceddd")])


def test_a_result_rounds_and_formats_as_its_value():
    alpha = reportgen.krippendorff_alpha({"A": list("aabbdcccedda"), "B": list("babbbccceddd")})
    assert (round(alpha, 3), f"{alpha:.2f}") == (0.692, "0.69")


def long_table(names, seed=0, items=30):
    random = np.random.default_rng(seed)
    truth = random.integers(2, size=items)
    rows = [
        (item, worker, truth[item] if random.random() < 0.85 else 1 - truth[item])
        for item in range(items)
        for worker in range(3)
    ]
    return pd.DataFrame(rows, columns=names), np.array([row[2] for row in rows]).reshape(-1, 3)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("order", [*permutations(range(3))])
@pytest.mark.parametrize(
    "names", [("task", "worker", "label"), ("Item ID", "Annotator", "polarity")]
)
def test_a_long_table_is_read_by_the_names_of_its_columns(names, order):
    frame, wide = long_table(names)
    frame, expected = frame.iloc[:, list(order)], krippendorff_alpha(wide).value
    assert agreement(frame)["krippendorff_alpha"] == pytest.approx(expected)
    assert krippendorff_alpha(Ratings.from_triples(frame)) == pytest.approx(expected)


@pytest.mark.parametrize("level", ["nominal", "ordinal", "interval"])
def test_columns_that_are_no_coders_get_a_warning_whatever_their_names(level):
    frame, wide = long_table(["Satz", "Person", "Urteil"])
    for table in (frame, frame.to_numpy(), np.column_stack([np.arange(30), wide])):
        with pytest.warns(UserWarning, match="from_triples") as caught:
            agreement(table, level=level)
        assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="30 coders and 3 items"):
        Ratings.from_triples(frame)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(60))
def test_an_honest_table_gets_no_warning(seed):
    random = np.random.default_rng(seed)
    level = ("nominal", "ordinal", "interval")[seed % 3]
    items, coders, labels = random.integers(12, 80), random.integers(2, 6), random.integers(2, 12)
    truth = random.integers(labels, size=(items, 1))
    table = np.where(
        random.random((items, coders)) < 0.6, truth, random.integers(labels, size=(items, coders))
    )
    if level == "interval":
        table = table + random.normal(0, 1, table.shape) + np.arange(coders)
    agreement(table, level=level)


def test_series_whose_indexes_differ_get_a_warning():
    a, b = pd.Series(A), pd.Series(B)
    for call in (cohen_kappa, evaluate, lambda a, b: agreement({"A": a, "B": b})):
        with warnings.catch_warnings(action="error"):
            call(a, b)
            call(a, b[::-1].to_numpy())
        with pytest.warns(UserWarning, match="different indexes"):
            call(a, b[::-1])


def test_a_result_compares_with_numbers_and_its_interval_unpacks():
    kappa, undefined = cohen_kappa(A, B), cohen_kappa(["x"], ["x"])
    assert 0.5 < kappa <= 0.6 and kappa >= kappa and not kappa < kappa
    assert cohen_kappa(A, A) == 1 and kappa != 1 and kappa == cohen_kappa(A, B)
    assert max(kappa, cohen_kappa(A, A)).value == 1
    assert not (undefined < 1 or undefined >= 1 or undefined == 0)
    low, high = kappa.interval
    assert (low, high) == (kappa.interval.low, kappa.interval.high)


def test_a_signature_names_every_setting():
    said = cohen_kappa([1, 2, 3] * 9, [1, 3, 3] * 9, weights="linear", groups=range(27)).signature
    assert "inear" in said.split(" = ")[0]
    assert (
        "2,000 draws, seed 0); 27 items, 2 raters, ordinal level with 3 labels; reportgen" in said
    )
    assert "50 items in 5 groups" in cohen_kappa(A, B, groups=np.arange(50) % 5).signature
    assert "is undefined" in cohen_kappa(["x"], ["x"]).signature


@pytest.mark.parametrize(
    "names",
    ["subject stimulus response", "id text label", "id question answer", "model response grade"],
)
def test_triples_in_the_usual_order_keep_it_under_names_of_two_meanings(names):
    ratings = Ratings.from_triples(pd.DataFrame(TRIPLES, columns=names.split()))
    assert round(krippendorff_alpha(ratings), 3) == 0.692


def test_three_raters_with_names_like_roles_are_no_long_table():
    rows = [(*row, row[0]) for row in ROWS] * 3
    named = pd.DataFrame(rows, columns=["annotator", "label", "model"])
    assert krippendorff_alpha(named).value == krippendorff_alpha(rows).value
