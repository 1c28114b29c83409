"""SPSS, Stata and Parquet."""

import sys

import pandas as pd
import pyreadstat
import pytest

from reportgen.analysis.doubts import doubts_about
from reportgen.render.wording import message
from tests.read.studies import given, read, refusal

FRAME = pd.DataFrame({"id": [1, 2, 3, 4, 5], "Ann": [1, 2, 3, 1, 2], "Bo": [1, 3, 3, 9, 2]})
NAMES = {1: "low", 2: "middle", 3: "high"}
NAMED = {"Ann": "low middle high low middle", "Bo": "low high high . middle"}
CODED = {"Ann": "1 2 3 1 2", "Bo": "1 3 3 . 2"}


def spss(ann=NAMES, bo=NAMES):
    labels = {"Ann": ann, "Bo": bo and bo | {9: "no answer"}}
    pyreadstat.write_sav(
        FRAME,
        "c.sav",
        variable_value_labels={name: given for name, given in labels.items() if given},
        missing_ranges={"Bo": [{"lo": 8, "hi": 9}]},
    )


def test_value_labels_name_and_order_the_codes_for_every_file():
    spss()
    replies = {"m.csv": "id,pred\n1,1\n2,middle\n3,3\n4,7\n5,Low\n"}
    study = read(replies, "annotations: c.sav\nlevel: ordinal\npredictions: m.csv")
    assert given(study) == NAMED | {"m": "low middle high ! low"}
    assert study.variables[0].scheme.labels == ("low", "middle", "high")


@pytest.mark.parametrize("setting", ["level: interval", "labels: [1, 2, 3]"])
def test_codes_stay_where_the_study_uses_them(setting):
    spss()
    assert given(read({}, f"annotations: c.sav\n{setting}")) == CODED


def test_a_scale_with_only_its_ends_labelled_keeps_its_numbers():
    spss({1: "low", 3: "high"}, {1: "low", 3: "high"})
    assert given(read({}, "annotations: c.sav")) == CODED


def test_a_coder_without_value_labels_is_still_a_coder():
    spss(bo=None)
    assert given(read({}, "annotations: c.sav")) == NAMED


def test_statas_extended_missing_codes_are_missing():
    frame = FRAME.astype({"Bo": object}).replace({"Bo": {9: "a"}})
    labels = {"Ann": NAMES, "Bo": NAMES | {"a": "refused"}}
    pyreadstat.write_dta(
        frame, "c.dta", variable_value_labels=labels, missing_user_values={"Bo": ["a"]}
    )
    study = read({}, "annotations: c.dta")
    assert given(study) == NAMED
    assert study.variables[0].scheme.labels == ("low", "middle", "high")


def test_parquet_with_gaps_and_lists():
    FRAME.replace({"Bo": {9: float("nan")}}).to_parquet("c.parquet")
    assert given(read({}, "annotations: c.parquet")) == CODED
    pd.DataFrame({"id": [1, 2], "A": [["x", "y"], []], "B": [["x"], ["y"]]}).to_parquet("s.parquet")
    assert given(read({}, "annotations: s.parquet\nlevel: set"))["A"] == "x + y (none)"


def test_without_pyarrow_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "[parquet]" in refusal({"c.parquet": b"PAR1"})


@pytest.mark.parametrize("name", ["c.sav", "c.dta", "c.parquet"])
def test_a_damaged_file_is_refused(name):
    assert f"{name}: this cannot be read as" in refusal({name: b"$FL2 cut off"})


def test_a_guessed_encoding_is_said_with_a_word():
    coding = "id,A,B\n1,größer,größer\n2,naïve,größer\n"
    (notice,) = read({"c.csv": coding.encode("cp1252")}).notices
    assert "cp1252, which gives “größer”" in message(notice)
    for encoding in ("utf-8", "utf-16"):
        assert not read({"c.csv": coding.encode(encoding)}).notices
    stated = "annotations: {file: c.csv, encoding: cp1252}"
    assert not read({"c.csv": coding.encode("cp1252")}, stated).notices


@pytest.mark.parametrize("replies", ["b\na\nb\na\n", "1\n0\n1\n0\n"])
def test_the_class_numbers_of_a_hugging_face_data_set_have_their_names(replies):
    import pyarrow.parquet

    about = '{"info": {"features": {"label": {"names": ["a", "b"], "_type": "ClassLabel"}}}}'
    table = pyarrow.table({"id": [5, 6, 7, 8], "label": [1, 0, 0, -1]})
    pyarrow.parquet.write_table(table.replace_schema_metadata({"huggingface": about}), "g.parquet")
    study = read({"m.txt": replies}, gold="g.parquet", predictions=("m.txt",))
    assert given(study) == {"gold": "b a a", "m": "b a b"}


def test_an_ordered_factor_in_parquet_declares_its_scale():
    scale = pd.CategoricalDtype(list(NAMES.values()), ordered=True)
    frame = pd.DataFrame({"Ann": ["high", "low", "low"], "Bo": ["high", "high", "low"]})
    frame.astype(scale).to_parquet("c.parquet")
    study = read({}, "annotations: c.parquet\nlevel: ordinal")
    assert study.variables[0].scheme.labels == ("low", "middle", "high")
    assert given(study) == {"Ann": "high low low", "Bo": "high high low"}


@pytest.mark.parametrize("declared_for", [(), ("Ann",)])
@pytest.mark.parametrize("level", ["nominal", "ordinal"])
def test_a_labelled_code_off_the_scale_is_doubted(declared_for, level):
    pyreadstat.write_sav(
        FRAME,
        "c.sav",
        variable_value_labels=dict.fromkeys(["Ann", "Bo"], NAMES | {9: "no answer"}),
        missing_ranges={coder: [9] for coder in declared_for},
    )

    def doubted(line=""):
        study = read({}, f"annotations: c.sav\nlevel: {level}\n{line}")
        return [x for doubt in doubts_about(study, study.variables[0]) for x in doubt.labels]

    assert doubted() == ["no answer"]
    assert not doubted("labels: [low, middle, high, no answer]")
    assert given(read({}, f"annotations: c.sav\nlevel: {level}\nmissing: [no answer]")) == NAMED


def test_codes_that_differ_between_coders_are_not_calculated_with():
    frame = pd.DataFrame({"Ann": list("abc"), "Bo": list("bbc")}).astype("category")
    frame.to_stata("c.dta")
    assert '"b" is 1 under "Ann" and 0 under "Bo"' in refusal(
        {}, "annotations: c.dta\nlevel: interval"
    )
    study = read({}, "annotations: c.dta\nlevel: ordinal\nlabels: [a, b, c]")
    assert given(study) == {"Ann": "a b c", "Bo": "b b c"}


def test_value_labels_that_are_numbers_are_the_values():
    frame = pd.DataFrame({"Ann": ["1", "7", "10"], "Bo": ["7", "7", "10"]}).astype("category")
    frame.to_stata("c.dta")
    study = read({}, "annotations: c.dta\nlevel: interval")
    assert given(study) == {"Ann": "1 7 10", "Bo": "7 7 10"}
