"""Files without ids in common: shared keys, the order of bare lists, and doubts about both."""

import random

import pytest

from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render.wording import message
from tests.read.studies import given, read, refusal, write


def table(heading, rows):
    return "".join(",".join(map(str, row)) + "\n" for row in [heading.split(), *rows])


def found(study, code):
    return next((notice for notice in study.notices if notice.code == code), None)


def warnings(study):
    return [notice.code for notice in study.notices if notice.severity == "warning"]


def scored(gold, predicted):
    return read({"g.csv": gold, "m.csv": predicted}, gold="g.csv", predictions=("m.csv",))


def simulated(seed, n=80):
    """True labels, a model that is right about 85% of the time, and a shuffled order."""
    draw = random.Random(seed)
    labels, weights = draw.choice([("xy", [1, 1]), ("xy", [4, 1]), ("xyzw", [4, 3, 2, 1])])
    truth = draw.choices(labels, weights, k=n)
    replies = [t if draw.random() < 0.8 else draw.choices(labels, weights)[0] for t in truth]
    return truth, replies, draw.sample(range(n), n)


@pytest.mark.parametrize(
    ("gold_columns", "model_columns"),
    [
        ("file label", "pred file"),
        ("label file", "file pred"),
        ("label file", "pred bild"),
        ("label kode", "pred kode"),
        ("id file label", "pred file"),
        ("id label file", "id file pred"),
        ("text label", "pred input"),
        ("id text label", "id pred input"),
        ("id label", "pred bild2"),
    ],
)
def test_a_shared_column_is_the_key_whatever_it_is_called(gold_columns, model_columns):
    truth, replies, order = simulated(1, 30)

    def rows(heading, items):
        for row, n in enumerate(items, 1):
            name, words = f"img_{n}.jpg", f"This is what sentence number {n} says."
            cells = {"id": row, "file": name, "bild": name, "kode": 700 + 13 * n, "bild2": f"s{n}"}
            cells |= {"text": words, "input": words, "label": truth[n], "pred": replies[n]}
            cells |= {"id": f"s{n}"} if "bild2" in model_columns else {}
            yield [cells[column] for column in heading.split()]

    study = scored(
        table(gold_columns, rows(gold_columns, range(30))),
        table(model_columns, rows(model_columns, order)),
    )
    assert given(study)["m"].split() == replies
    assert not warnings(study)


def test_an_order_of_presentation_does_not_displace_the_ids():
    truth, replies, order = simulated(2, 30)
    study = scored(
        table("id label turn", zip(range(1, 31), truth, order, strict=True)),
        table("id pred turn", zip(range(1, 31), replies, order[::-1], strict=True)),
    )
    assert given(study)["m"].split() == replies


SHEET = "id,A,B\n1,x,x\n2,y,y\n3,z,z\n4,x,x\n"
FILES = {"c.csv": SHEET, "dev.csv": "id,label\n4,x\n3,z\n", "test.csv": "id,label\n2,y\n1,x\n"}
FILES |= {"m.json": ["y", "x"]}
TWO_GOLDS = "annotations: c.csv\ngold: [dev.csv, test.csv]\npredictions: "


def test_bare_replies_follow_the_gold_file_of_their_split():
    study = read(
        FILES,
        "annotations: c.csv\ngold: [{file: dev.csv, split: dev}, {file: test.csv, split: test}]\n"
        "predictions: {file: m.json, split: test}",
    )
    assert given(study)["m"] == "x y . ."
    assert "in the order of test.csv" in message(found(study, "matched-by-position"))


def test_two_possible_orders_stop_the_run_and_the_advice_settles_it():
    advice = refusal(FILES, TWO_GOLDS + "m.json")
    assert "{file: m.json, order: [dev.csv]} or order: [test.csv]" in advice
    assert given(read(FILES, TWO_GOLDS + "{file: m.json, order: [test.csv]}"))["m"] == "x y . ."
    assert given(read(FILES, TWO_GOLDS + "{file: m.json, order: [dev.csv]}"))["m"] == ". . x y"
    assert "test.csv" in refusal(FILES, TWO_GOLDS + "{file: m.json, order: tset.csv}")


def test_coders_files_in_different_orders_are_two_orders():
    files = {"a.csv": "id,label\n1,x\n2,y\n", "b.csv": "id,label\n2,y\n1,x\n", "m.json": ["x", "y"]}
    assert "a.csv or that of b.csv" in refusal(files, predictions=("m.json",))


def test_gold_may_come_in_several_files():
    study = read(FILES, "annotations: c.csv", gold=("dev.csv", "test.csv"))
    assert given(study)["gold"] == "x y z x"


def misaligned(seed, how):
    truth, replies, order = simulated(seed)
    files = {"g.csv": table("id label", enumerate(truth, 1))}
    shuffled = table("id label", ((n + 1, truth[n]) for n in order))
    if how == "from zero":
        files["m.csv"] = table("id pred", enumerate(replies))
    elif how == "a part, from zero":
        files["m.csv"] = table("id pred", list(enumerate(replies))[10:70])
    elif how == "a row ahead":
        files["m.csv"] = table("pred", [*replies[1:], "x"])
    elif how == "sorted":
        files = {"g.csv": shuffled, "m.csv": table("pred", replies)}
    elif how == "renumbered":
        files = {
            "g.csv": shuffled,
            "m.csv": table("id pred", enumerate((replies[n] for n in order), 1)),
        }
    elif how == "shuffled":
        files["m.csv"] = table("pred", (replies[n] for n in order))
    return scored(files["g.csv"], files["m.csv"])


@pytest.mark.parametrize(
    ("how", "says"),
    [
        ("from zero", "with 1 added to each id"),
        ("a part, from zero", "off by one"),
        ("a row ahead", "moved one row down"),
        ("sorted", "sorted ids"),
        ("renumbered", "in the order of g.csv"),
        ("shuffled", "as shuffled replies would"),
    ],
)
@pytest.mark.slow
def test_misaligned_replies_are_doubted(how, says):
    studies = (misaligned(seed, how) for seed in range(25))
    assert sum(says in " ".join(map(message, study.notices)) for study in studies) >= 24


def test_the_doubt_gives_the_figure_both_ways():
    study = scored("id,label\n1,x\n2,y\n3,x\n4,y\n5,y\n", "id,pred\n0,x\n1,y\n2,x\n3,y\n4,y\n")
    doubt = found(study, "misaligned-items")
    assert (doubt.now, doubt.then) == (1 / 4, 1)


@pytest.mark.parametrize("seed", range(25))
def test_honest_models_draw_no_doubt(seed):
    truth, replies, order = simulated(seed)
    gold = table("id label", enumerate(truth, 1))
    assert not warnings(scored(gold, table("pred", replies)))
    assert not warnings(scored(gold, table("pred", "x" * len(truth))))
    assert not warnings(scored(gold, table("id pred", enumerate((truth[n] for n in order), 1))))


def test_a_batch_in_any_order_is_doubted_beside_gold_without_ids():
    study = scored("label\nx\nx\ny\ny\n", "custom_id,pred\nr-3,y\nr-1,x\nr-4,y\nr-2,x\n")
    doubt = found(study, "misaligned-items")
    assert (doubt.now, doubt.then) == (0.5, 1)
    assert "the numbers in their own ids" in message(doubt)


def test_a_stated_id_may_be_another_column_of_the_gold_file():
    files = {"g.csv": "id,file,label\n1,a.png,x\n2,b.png,y\n3,c.png,y\n"}
    files |= {"m.csv": "file,pred\nc.png,x\na.png,x\nb.png,y\n"}
    study = read(files, "gold: g.csv\npredictions: {file: m.csv, columns: {id: file}}")
    assert given(study)["m"] == "x y x"
    assert not found(study, "ignored-columns")


@pytest.mark.parametrize(("answered", "unscored"), [("21", False), ("2", True), ("123", True)])
def test_items_of_another_gold_file_are_not_unscored(answered, unscored):
    write(FILES | {"m.csv": table("id pred", ((n, "x") for n in answered))})
    options = Options(gold=("dev.csv", "test.csv"), predictions=("m.csv",))
    assert bool(found(compute(["c.csv"], options), "unscored-items")) == unscored


@pytest.mark.parametrize("first", ["doc", "essay"])
@pytest.mark.parametrize("with_ids", [False, True])
def test_two_columns_that_identify_the_rows_together_are_the_key(first, with_ids):
    rows = [(f"e{n // 4}", n % 4, "abc"[n % 3]) for n in range(12)]
    gold = [(f"s{n}", *row)[not with_ids :] for n, row in enumerate(rows)]
    files = {
        "g.csv": table(f"{'id' * with_ids} {first} line label", gold),
        "m.csv": table(f"{first} line prediction", random.Random(0).sample(rows, 12)),
    }
    labels = given(read(files, gold="g.csv", predictions=("m.csv",)))
    assert labels["m"] == labels["gold"] == " ".join("abc" * 4)


def test_replies_as_long_as_one_split_are_told_to_name_it():
    files = {"g.csv": "id,split,label\n1,dev,x\n2,test,y\n3,test,x\n", "m.json": ["y", "y"]}
    source = refusal(files, gold="g.csv", predictions=("m.json",)).rpartition("study.yml: ")[2]
    assert given(read({}, f"gold: g.csv\npredictions: [{source[:-1]}]"))["m"] == ". y y"
