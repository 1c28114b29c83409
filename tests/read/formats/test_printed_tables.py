"""Contingency tables and tables of counts."""

from collections import Counter

import pytest

from tests.read.studies import given, read, refusal

CONTINGENCY = "annotations: {file: t.csv, format: contingency}\n"
COUNTS = "annotations: {file: t.csv, format: counts}\n"


def pairs(study):
    first, second = (labels.split() for labels in given(study).values())
    return Counter(zip(first, second, strict=True))


@pytest.mark.parametrize(
    "content",
    [
        ",yes,no\nyes,3,1\nno,0,2\n",
        "Table 1\n\n,yes,no,Total\nyes,3,1,4\nno,,2,2\nTotal,3,3,6\n",
        "A/B,No,Yes\nyes,1,3\nno,2,-\nSum,3,3\n",
        "yes,no\nyes,3,1\nno,0,2\n",
    ],
)
def test_a_contingency_table_becomes_its_items(content):
    study = read({"t.csv": content}, CONTINGENCY)
    assert pairs(study) == {("yes", "yes"): 3, ("yes", "no"): 1, ("no", "no"): 2}
    assert study.variables[0].scheme.labels == ("yes", "no")


def test_the_table_gives_the_order_and_the_coders_names():
    content = "Ann \\ Bo,low,mid,high\nlow,1,0,1\nmid,0,0,0\nhigh,0,0,1\n"
    study = read({"t.csv": content}, CONTINGENCY + "level: ordinal")
    assert list(given(study)) == ["Ann", "Bo"]
    assert study.variables[0].scheme.labels == ("low", "mid", "high")


def test_against_gold_the_rows_are_gold():
    source = "{file: t.csv, format: contingency}"
    study = read({"t.csv": ",a,b\na,1,2\nb,0,1\n"}, f"gold: {source}\npredictions: {source}")
    assert given(study) == {"gold": "a a a b", "t": "a b b b"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (",a,b,Total\na,3,1,5\nb,0,2,2\n", 'row 2: the total of row "a" is given as 5'),
        (",a,b\na,3,1\nb,0,2\nTotal,3,4\n", 'row 4: the total of column "b"'),
        (",a,b\na,3,-1\nb,0,2\n", 'row 2: "-1" is not a count'),
        (",a,b\na,3,1\nb,0.5,2\n", 'row 3: "0.5" is not a count'),
        (",a,b\na,3,1\nc,0,2\n", "the columns are a, b, but the rows are a, c"),
        (",a,a\na,3,1\na,0,2\n", "stands twice"),
        (",a,b\na,0,0\nb,0,0\n", "0 ratings"),
        (",a,b\na,99999999999999999999,0\nb,0,0\n", "Check them for a slip"),
    ],
)
def test_a_wrong_contingency_table(content, message):
    assert message in refusal({"t.csv": content}, CONTINGENCY)


@pytest.mark.parametrize(
    "content",
    [
        "id,1,2,3\np,2,1,0\nq,0,2,0\n",
        "1,2,3\n2,1,0\n0,2,0\n",
        ",1,2,3\np,2,1,0\nq,0,2,0\n",
        "Subject,1,2,3,Total\n1,2,1,0,3\n2,0,2,0,2\nTotal,2,3,0,5\n",
        "id,1,2,3\np,2,1,0\nq,0,2,0\nTotal,2,3,0\n",
    ],
)
def test_counts_become_ratings_by_unknown_coders(content):
    study = read({"t.csv": content}, COUNTS)
    assert list(given(study).values()) == ["1 2", "1 2", "2 ."]
    assert study.variables[0].scheme.labels == ("1", "2", "3")
    assert not study.coders_known


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,a,b\n1,2,1\n2,x,1\n", 'row 3: "x" is not a count'),
        ("id,a,b,Total\n1,2,1,3\n2,1,1,3\n", "row 3: the total"),
        ("id,a,b\n1,2,1\n2,1,1\nTotal,3,3\n", 'row 4: the total of column "b"'),
        ("id,text\n1,One\n", "0 ratings"),
        ("id,a,b\n1,2,1\nTotal,2,1\np,0.67,0.33\n", "row 3: the totals are not the last row"),
    ],
)
def test_wrong_counts(content, message):
    assert message in refusal({"t.csv": content}, COUNTS)


def test_a_first_column_that_numbers_the_rows_is_no_label():
    study = read({"t.csv": "n,a,b\n1,2,1\n2,0,3\n3,3,0\n"}, COUNTS)
    assert study.variables[0].scheme.labels == ("a", "b")


def test_a_contingency_table_without_labels_is_refused():
    study = "annotations: {file: t.csv, format: contingency}"
    assert "two or more labels" in refusal({"t.csv": "10,5\n5,30\n"}, study)
