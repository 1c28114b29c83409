"""Labels that count on after the point."""

from tests.read.studies import given, read
from tests.read.texts import spans_read


def test_senses_one_point_one_and_one_point_ten_are_two():
    files = {"s.csv": "id,lemma,A,B\n1,run,1.1,1.10\n2,run,2,2.0\n"}
    assert given(read(files, "task: senses\nannotations: s.csv")) == {"A": "1.1 2", "B": "1.10 2"}


def test_categories_are_an_outline_only_if_the_tenth_has_a_ninth():
    assert given(read({"c.csv": "id,A,B\n1,1.1,1.10\n2,1.9,1.9\n"}))["B"] == "1.10 1.9"
    assert given(read({"c.csv": "id,A,B\n1,1.1,1.10\n2,1.9,1.90\n"}))["B"] == "1.1 1.9"


def test_so_are_the_labels_of_spans():
    files = {"a.jsonl": [{"text": "It may", "label": [[0, 2, "1.1"], [3, 6, "1.10"]]}]}
    read(files | {"b.jsonl": files["a.jsonl"]})
    assert spans_read("a.jsonl", "b.jsonl")["a"] == [("It", "1.1"), ("may", "1.10")]
