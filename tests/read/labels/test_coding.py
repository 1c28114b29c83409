"""From cells and replies to labels."""

import csv
import io
import json
import random

import pytest

from reportgen.read.files import limits
from tests.read.studies import given, notices, read, refusal


def one_coder(*cells):
    text = io.StringIO()
    csv.writer(text).writerows([("id", "label"), *enumerate(cells)])
    return text.getvalue()


def coded(*cells, settings="", attempt=read):
    return attempt({"a.csv": one_coder(*cells)}, f"annotations: a.csv\n{settings}")


def labels(study):
    return list(study.variables[0].scheme.labels)


@pytest.mark.parametrize(
    ("cells", "settings", "expected"),
    [
        (["b", "C10", "c2", "A"], "", ["A", "b", "c2", "C10"]),
        (["10", "9", "-1"], "", ["-1", "9", "10"]),
        (["Hedge", "hedge", " hedge\u00a0"], "", ["hedge"]),
        (["e\u0301", "é", "Ａ１", "A1", "A1"], "", ["A1", "é"]),
        (["1.0", "2.0", "1"], "", ["1", "2"]),
        (["010", "1.10"], "", ["1.10", "010"]),
        (["None", "x"], "", ["None", "x"]),
        (["1", "NA", "#N/A"], "", ["1"]),
        (["2", "5"], "level: ordinal", ["2", "3", "4", "5"]),
        (["1,5", "−2", "1.50"], "level: interval", ["-2", "1.5"]),
        (["no", "010"], "labels: [yes, no, 010, 1.10]", ["yes", "no", "010", "1.10"]),
        (["x", "?"], "missing: '?'", ["x"]),
        (["old", "new"], "aliases: {OLD: new}", ["new"]),
    ],
)
def test_the_scheme(cells, settings, expected):
    assert labels(coded(*cells, settings=settings)) == expected


def test_declared_spellings_stay_apart():
    assert given(coded("a", "A", "1.0", settings="labels: [a, A, 1, 1.0]"))["a"] == "a A 1.0"


def test_merging_is_reported():
    fields = notices(coded("Hedge", "x", settings="labels: {hedge: Softens a claim, x: }"))
    assert fields["labels-merged"] == {
        "variable": "label",
        "labels": ["hedge"],
        "spellings": ["Hedge"],
    }


def test_na_is_missing_or_a_doubtful_label():
    assert notices(coded("x", "NA", "NA"))["maybe-missing"]["count"] == 2
    assert notices(coded("1", "2", "-"))["maybe-missing"]["labels"] == ["-"]
    assert given(coded("x", "NA", settings="labels: [x]")) == {"a": "x"}
    assert not coded("x", "NA", settings="labels: [x, NA]").notices
    assert not coded("+", "-").notices


@pytest.mark.parametrize(
    ("cells", "settings", "message"),
    [
        (["x", "z"], "labels: [x, y]", 'a.csv, row 3: a gave "z", which is not one of x, y.'),
        (["low", "high"], "level: ordinal", "never guessed"),
        (["1", "many"], "level: interval", 'row 3: a gave "many", which is not a number'),
        (["1", "-1"], "level: ratio", "zero or more"),
        (["1,200", "3"], "level: interval", "decimals or thousands"),
        (["1", "99999"], "level: ordinal", 'row 3: a gave "99999"'),
        (['["x", "y"]'], "", "level: set"),
        (["x;y", "x", "y"], "level: set", 'separator: ";"'),
        (["x"], "labels: [x]\naliases: {1: z}", '"aliases" maps "1" to "z"'),
        (["x"], "plan: {positive: z}", '"plan.positive" names "z"'),
        (["x"], "missing: x", "no person gave any label"),
    ],
)
def test_refusals(cells, settings, message):
    assert message in coded(*cells, settings=settings, attempt=refusal)


def test_a_column_of_texts_is_too_many_labels():
    cells = [f"text {i}" for i in range(limits.LABELS + 1)]
    assert "2,001 different labels" in coded(*cells, attempt=refusal)


def test_the_positive_label_is_spelt_as_in_the_scheme():
    assert coded("x", settings="plan: {positive: X}").variables[0].plan.positive == "x"


def test_sets():
    study = coded("b|a", "a | b|a", "[]", "", "['c']", '["B", "a"]', settings="level: set")
    scheme = study.variables[0].scheme
    assert (scheme.labels, scheme.elements) == (("(none)", "c", "a + b"), ("a", "b", "c"))
    assert scheme.members == (frozenset(), {2}, {0, 1})
    assert list(study.variables[0].ratings.label) == [2, 2, 0, 1, 2]


def replied(reply, people=("hedge", "etc."), settings=""):
    files = {"g.csv": one_coder(*people), "m.csv": one_coder(reply) + "9,unused"}
    return read(files, f"gold: g.csv\npredictions: m.csv\n{settings}")


@pytest.mark.parametrize(
    "reply",
    [
        " Hedge.\n",
        '"hedge"',
        "“hedge”.",
        "`hedge`",
        "```\nhedge\n```",
        "```hedge```",
        '```json\n{"Label": "hedge", "why": "may"}\n```',
        '{"stance": "hedge"}',
        '["hedge"]',
    ],
)
def test_a_reply_loses_its_wrapping(reply):
    assert given(replied(reply))["m"] == "hedge ."


@pytest.mark.parametrize("reply", ["", "It is a hedge.", "booster", '{"a": "hedge", "b": 1}', "{"])
def test_an_invalid_reply_is_kept_as_such(reply):
    study = replied(reply)
    assert given(study)["m"] == "! ."
    assert study.variables[0].invalid_replies == {(1, 0): reply}


def test_a_label_may_end_in_a_full_stop():
    assert given(replied('"etc."'))["m"] == "etc. ."


def test_numbers_from_a_model():
    assert labels(replied("2.5", ("1", "4"), "level: interval")) == ["1", "2.5", "4"]
    assert given(replied("3.", ("1", "4"), "level: ordinal"))["m"] == "3 ."
    assert given(replied("5", ("1", "4"), "level: ordinal"))["m"] == "! ."
    assert given(replied("2", ("1", "4"), "level: interval\nlabels: [1, 4]"))["m"] == "! ."


def test_sets_from_a_model():
    assert given(replied('{"labels": ["b", "a"]}', "ab", "level: set"))["m"] == "a + b ."
    assert given(replied("a|z", "ab", "level: set"))["m"] == "! ."


@pytest.mark.parametrize("seed", range(5))
def test_a_list_reads_the_same_as_python_prints_it_and_as_json(seed):
    draw, words = random.Random(seed), ["plain", "don't know", 'a "quote"', "a\\b", "x, y", 7]
    sets = [draw.sample(words, draw.randint(0, 3)) for _ in range(20)]
    printed, dumped = (
        coded(*map(spell, sets), settings="level: set") for spell in (str, json.dumps)
    )
    assert set(printed.variables[0].scheme.elements) == {str(w) for one in sets for w in one}
    assert given(printed) == given(dumped)


@pytest.mark.parametrize("spell", [str, json.dumps])
def test_a_reply_gives_its_confidence_as_python_prints_it_and_as_json(spell):
    replies = [{"label": "x", "confidence": 0.75}, {"label": "don't", "confidence": 0.5}]
    files = {"a.csv": one_coder("x", "don't"), "m.csv": one_coder(*map(spell, replies))}
    (stated,) = read(files, predictions=("m.csv",)).variables[0].probabilities.values()
    assert stated.confidence.tolist() == [0.75, 0.5]
