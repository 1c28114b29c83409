import numpy as np
import pandas as pd
import pytest

from reportgen.model.errors import InputError
from reportgen.read.content import arrays as memory
from reportgen.read.content.triples import read_triples
from reportgen.read.labels.python_values import label


def spelled(*columns, replies=(), level=None, labels=None):
    """The scheme's labels, and then each column with "?" for invalid and None for missing."""
    people, models = ([memory.code(c, "x") for c in side] for side in (columns, replies))
    coded = label(people, models, level, labels)
    names = [*coded.scheme.labels, "?", None]
    return coded.scheme.labels, *([names[code] for code in column] for column in coded.columns)


@pytest.mark.parametrize(
    "column",
    [
        [7, None, 2.0, 7.0],
        ("7", pd.NA, 2, np.int8(7)),
        iter([7, np.nan, 2, 7]),
        np.array([7, np.nan, 2, 7]),
        np.array([7, np.nan, 2, 7], dtype=np.float32),
        np.ma.masked_equal([7, 0, 2, 7], 0),
        pd.Series([7, None, 2, 7], dtype="Int64", index=[3, 2, 1, 0]),
        pd.Series(["7", None, "2", "7"], dtype="string"),
        pd.Series([7, None, 2, 7], dtype="category"),
        pd.Categorical([7, None, 2, 7], categories=[9, 7, 2]),
    ],
)
def test_every_kind_of_sequence_reads_alike(column):
    assert spelled(column) == (("2", "7"), ["7", None, "2", "7"])


@pytest.mark.parametrize(
    ("array", "names"),
    [
        (np.array([255, 0], dtype=np.uint8), ["255", "0"]),
        (np.array([127, -128], dtype=np.int8), ["127", "-128"]),
        (np.array([2**62 + 1, 2**62]), [str(2**62 + 1), str(2**62)]),
        (np.array([-0.5, 1.5, 1]), ["-0.5", "1.5", "1"]),
        (np.array([0.1, 0.7], dtype=np.float32), ["0.1", "0.7"]),
        (np.array([4000, 4004], dtype=np.float16), ["4000", "4004"]),
        (np.array([np.nan, np.nan]), [None, None]),
        (np.array([True, False]), ["True", "False"]),
        (np.array([["é", "x"], ["", "x"], ["long", "x"]])[:, 0], ["é", "", "long"]),
    ],
)
def test_arrays_keep_their_values(array, names):
    assert spelled(array)[1] == names


def test_whole_numbers_of_any_size_stay_apart():
    assert spelled([10**30, 10**30 + 1, 1])[1] == [str(10**30), str(10**30 + 1), "1"]


@pytest.mark.parametrize("size", [127, 128, 129, 32_768, 32_769])
def test_codes_hold_any_number_of_labels(size):
    names = [f"w{n:05}" for n in range(size)][::-1]
    assert spelled(names, replies=[["other", *names[1:]]])[1:] == (names, ["?", *names[1:]])


def test_texts_whose_hashes_collide_stay_apart():
    """Among 300,000 texts, about ten pairs share a hash of 32 bits."""
    letters = np.random.default_rng(0).integers(97, 123, (300_000, 12), dtype=np.uint32)
    texts = letters.view("U12").ravel()
    assert memory.code(texts, "x").values == texts.tolist()


def test_truth_values_match_ones_and_zeros():
    assert spelled([1, 0], replies=[np.array([True, True])])[2] == ["1", "1"]


def test_undeclared_whole_numbers_span_their_range():
    assert spelled([10, 8], level="ordinal")[0] == ("8", "9", "10")
    assert spelled([10, 8.5], level="ordinal")[0] == ("8.5", "9", "9.5", "10")
    assert spelled([10, 8], level="interval")[0] == ("8", "10")


def test_an_ordered_categorical_declares_its_labels():
    column = pd.Categorical(["high", "low"], ["low", "mid", "high"], ordered=True)
    scheme = label([memory.code(column, "x")], [], None, None).scheme
    assert (scheme.labels, scheme.level) == (("low", "mid", "high"), "ordinal")


def test_declared_numbers_keep_their_order():
    assert spelled([1, 3], level="ordinal", labels=np.array([3, 2, 1]))[0] == ("3", "2", "1")


def test_a_reply_outside_the_scheme_is_invalid():
    assert spelled(["a", "b"], replies=[["c", None]])[2] == ["?", None]
    assert spelled([1, 2, 3], replies=[[2.5, "n/a", -1]], level="ratio")[2] == ["2.5", "?", "?"]
    assert spelled([{"a"}, {"b"}], replies=[[{"a", "c"}, {"b", "a"}]])[2] == ["?", "{a, b}"]


def test_sets_may_be_lists_tuples_or_single_labels():
    column = [{"b", "a"}, ["a", "b"], ("b", "a"), "a", [], None]
    assert spelled(column)[1] == ["{a, b}", "{a, b}", "{a, b}", "{a}", "{}", None]


def test_an_exact_duplicate_triple_counts_once():
    triples = read_triples([("A", 1, "x"), ("B", 1, None), ("A", 1, "x"), ("B", 1, "y")])
    assert triples.counted.tolist() == [0, 3]


@pytest.mark.parametrize(
    ("triples", "says"),
    [
        ([("A", 1, "x"), ("A", 1, "y")], "Triples 0 and 1: coder 'A' gave item 1 both 'x' and 'y'"),
        ([("A", 1, "x"), (None, 1, "y")], "Triple 1 has no coder"),
        ([("A", 1, "x"), ("B", 1)], "three entries"),
        (["abc"], "three entries"),
        ([], "one or more"),
    ],
)
def test_bad_triples(triples, says):
    with pytest.raises(InputError, match=says):
        read_triples(triples)
