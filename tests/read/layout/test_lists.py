"""A cell that lists an item's ratings, and lists that are something else."""

from pathlib import Path

import pytest

from reportgen.publish.starter import write_study_file
from reportgen.read import Options, read_study
from tests.read.layout.simulated import Project, alpha, as_csv
from tests.read.layout.test_traps import figures
from tests.read.studies import given, read, refusal

PROJECT = Project(4, coders=4, kind="words", items=90)
LISTS = [list(row[: 2 + n % 3]) for n, row in enumerate(PROJECT.rows())]
ALPHA = alpha(list(zip(*([*row, "", ""][:4] for row in LISTS), strict=True)))


def records(**columns):
    rows = zip(*columns.values(), strict=True)
    return {"c.jsonl": [dict(zip(columns, row, strict=True)) for row in rows]}


@pytest.mark.parametrize(
    "files",
    [
        records(id=PROJECT.ids, annotator_labels=LISTS, gold_label=PROJECT.truth),
        {"c.csv": as_csv([["Nr", "label"], *zip(PROJECT.ids, LISTS, strict=True)])},
    ],
)
def test_listed_ratings_are_of_unknown_coders_and_init_keeps_them_so(files):
    guessed = read(files)
    write_study_file(list(files), Options(), Path("study.yml"))
    for study in (guessed, read_study(["study.yml"], Options())):
        assert list(figures(study, "krippendorff_alpha")) == pytest.approx([ALPHA])
        assert not study.coders_known


def test_a_few_lists_are_ratings_where_that_is_stated():
    files = records(id=[1, 2], votes=[["a", "a", "b"], ["b", "b"]])
    study = read(files, "annotations: {file: c.jsonl, unnamed: true}")
    assert list(given(study).values()) == ["a b", "a b", "b ."]


def test_rows_of_indicators_are_no_ratings():
    rows = [[int(label in row) for label in PROJECT.labels] for row in LISTS]
    assert "several labels" in refusal(records(id=PROJECT.ids, label=rows))


def test_lists_beside_the_coders_columns_are_left_alone():
    ann, bo = list(PROJECT.coders.values())[:2]
    files = records(id=PROJECT.ids, coder_1=ann, coder_2=bo, both=list(zip(ann, bo, strict=True)))
    assert "several labels" in refusal(files)
    assert list(given(read(files, coders=("coder_1", "coder_2")))) == ["coder_1", "coder_2"]


def test_a_cell_that_is_no_list_is_named():
    cells = [*LISTS[:9], "[yes, no", *LISTS[10:]]
    message = refusal({"c.csv": as_csv([["id", "votes"], *zip(PROJECT.ids, cells, strict=True)])})
    assert "row 11" in message and '"[yes, no" is no list' in message
