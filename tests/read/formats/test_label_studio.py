"""Label Studio's exports: every judgement is scored, or counted in a notice."""

import csv
import io
import json
import random
from collections import Counter

import pytest

from reportgen.render.wording import message
from tests.read.formats.exports import (
    TEXTS,
    annotation,
    choice,
    codes,
    marked,
    region,
    result,
    task,
    unscored,
)
from tests.read.studies import given, read, refusal

BOX = result("rectanglelabels", "box", ["cat"], x=1, y=2, width=3, height=4)
SOUND = region(0, 2, "speech") | {"original_length": 9.5}
RELATION = {"type": "relation", "from_id": "a", "to_id": "b"}


def project(order, first_id, data):
    return [
        task(first_id + n, annotation(1, choice("c", "xy"[i % 2])), **data(i))
        for n, i in enumerate(order)
    ]


@pytest.mark.parametrize(
    "data",
    [
        lambda i: {"genre": "memo", "review": TEXTS[i]},
        lambda i: {"row": f"r{i}", "review": TEXTS[i]},
        lambda i: {"import_id": i + 50, "review": "Same."},
        lambda i: {
            "premise": "A long premise that all four share, word for word, at length." * 2,
            "then": TEXTS[i],
        },
    ],
)
def test_projects_with_their_own_ids_and_order_meet_on_the_same_items(data):
    files = {"ann.json": project([0, 1, 2, 3], 1, data), "bo.json": project([1, 0, 3, 2], 11, data)}
    assert given(read(files)) == {"ann": "x y x y", "bo": "x y x y"}


def with_truth(*coders):
    truth = annotation(9, choice("c", "y"), ground_truth=True)
    return [task(n, *(annotation(c, choice("c", "xy"[n])) for c in coders), truth) for n in (0, 1)]


def test_ground_truth_is_gold():
    assert given(read({"e.json": with_truth(1, 2)})) == {"1": "x y", "2": "x y", "gold": "y y"}
    assert given(read({"e.json": with_truth(1)})) == {"e": "x y", "gold": "y y"}
    files = {"e.json": with_truth(1, 2), "m.csv": "id,label\n0,y\n1,y\n"}
    assert given(read(files, gold="e.json", predictions=("m.csv",))) == {"gold": "y y", "m": "y y"}


def test_ground_truth_is_gold_for_each_question_and_for_spans():
    answers = (choice("stance", "x"), choice("topic", "p"))
    tasks = [task(0, annotation(1, *answers), annotation(2, *answers, ground_truth=True))]
    study = read({"e.json": tasks})
    assert [given(study, 0), given(study, 1)] == [{"e": "x", "gold": "x"}, {"e": "p", "gold": "p"}]
    spans = [annotation(who, region(4, 8, "F"), ground_truth=who == 3) for who in (1, 2, 3)]
    assert list(marked(read({"e.json": [task(0, *spans)]}))) == ["gold", "1", "2"]


def test_imported_annotations_are_all_flagged_and_stay_coders():
    flagged = [
        annotation(who, choice("c", label), ground_truth=True)
        for who, label in ((1, "x"), (2, "y"))
    ]
    study = read({"e.json": [task(0, *flagged)]})
    assert (given(study), codes(study)) == ({"1": "x", "2": "y"}, ["all-ground-truth"])


def test_nothing_ticked_is_the_empty_set_unless_the_task_was_skipped():
    tasks = [
        task(0, annotation(1, choice("c", "a")), annotation(2), annotation(3, was_cancelled=True))
    ]
    assert given(read({"e.json": tasks}, level="set")) == {"1": "a", "2": "(none)"}
    assert given(read({"e.json": tasks})) == {"1": "a"}


def test_a_question_may_have_any_name_and_a_confidence_is_not_one():
    answers = (
        choice("genre", "x"),
        result("pairwise", "better", None) | {"value": {"selected": "left"}},
    )
    study = read({"e.json": [task(0, annotation(1, answers[0]), annotation(2, answers[0]))]})
    assert given(study) == {"1": "x", "2": "x"}
    sure = result("rating", "confidence", 4)
    study = read({"e.json": [task(0, annotation(1, answers[1], sure))]})
    assert (given(study), study.notices[0].columns) == ({"e": "left"}, ["confidence"])


def test_choices_beside_spans_and_on_spans_are_variables():
    def work(who, stance, polarity, *more):
        soup = (region(4, 8, "Food"), choice("polarity", polarity, start=4, end=8))
        return annotation(who, choice("stance", stance), *soup, *more)

    cold = (region(13, 17, "Food"), choice("polarity", "neg", start=13, end=17))
    study = read({"e.json": [task(0, work(1, "x", "neg", *cold, RELATION), work(2, "y", "pos"))]})
    assert [variable.name for variable in study.variables] == ["stance", "polarity"]
    assert [given(study, 0), given(study, 1)] == [{"1": "x", "2": "y"}, {"1": "neg", "2": "pos"}]
    assert study.variables[1].items.texts.tolist() == ["The [soup] was cold."]
    assert unscored(study) == {"relations": 1, "polarity": 1}


def test_two_controls_with_the_same_label_stay_apart():
    ann = annotation(1, region(0, 3, "person", "holder"), region(4, 8, "person", "target"))
    bo = annotation(2, region(0, 3, "person", "target"))
    assert marked(read({"e.json": [task(0, ann, bo)]})) == {
        "1": ["The/holder: person", "soup/target: person"],
        "2": ["The/target: person"],
    }


@pytest.mark.parametrize(
    ("held", "kind"),
    [
        (BOX, "regions of images"),
        (SOUND, "stretches of sound or video"),
        (result("textarea", "t", None) | {"value": {"text": ["Soup."]}}, "free texts"),
        (result("ranker", "r", {"r": ["a"]}), "rankings"),
    ],
)
@pytest.mark.parametrize("stated", ["", "task: spans\n"])
def test_an_export_with_nothing_to_score_is_refused_by_its_kind(held, kind, stated):
    files = {"e.json": [task(0, annotation(1, held), annotation(2, held))]}
    assert f"holds only {kind} (2)" in refusal(files, f"{stated}annotations: e.json")


def test_predictions_that_are_only_ids_get_advice():
    files = {"e.json": [task(0, annotation(1, choice("c", "x"))) | {"predictions": [7]}]}
    assert unscored(read(files)) == {"predictions": 1}
    assert "fields=all" in refusal(files, "annotations: e.json\npredictions: e.json")
    full = task(0) | {"predictions": [{"result": [choice("c", "x")]}]}
    study = read(files | {"api.json": {"total": 1, "tasks": [full]}}, predictions=("api.json",))
    assert given(study)["api"] == "x"


def test_one_account_that_annotated_twice_is_said_to_have():
    same = [task(0, annotation(1, choice("c", "x")), annotation(1, choice("c", "x")))]
    (notice,) = read({"e.json": same}).notices
    assert "one account annotated 1 task twice" in message(notice)
    other = [task(0, annotation(1, region(0, 3, "A")), annotation(1, region(4, 8, "A")))]
    assert 'record 1: the account "1" annotated this task twice' in refusal({"e.json": other})


def flat(name, *rows):
    """Each row is the task's number, the annotator and the controls' values."""
    records = [
        {"annotation_id": n, "annotator": who, "created_at": "2024-01-01", "id": item}
        | {"lead_time": n + 1.5, "text": TEXTS[item]}
        | controls
        for n, (item, who, controls) in enumerate(rows, 1)
    ]
    if name.endswith(".json"):
        return {name: records}
    text = io.StringIO()
    writer = csv.DictWriter(text, records[0])
    writer.writeheader()
    writer.writerows(
        {k: json.dumps(v) if isinstance(v, list | dict) else v for k, v in r.items()}
        for r in records
    )
    return {name: text.getvalue()}


@pytest.mark.parametrize("name", ["e.csv", "e.json"])
def test_flat_exports(name):
    ratings = flat(name, *((0, who, {"stars": [{"rating": who + 2}]}) for who in (1, 2)))
    assert given(read(ratings, level="interval")) == {"1": "3", "2": "4"}
    sets = flat(name, (0, 1, {"c": {"choices": ["a", "b"]}}), (0, 2, {"c": "a"}), (0, 3, {"c": ""}))
    assert given(read(sets, level="set")) == {"1": "a + b", "2": "a", "3": "(none)"}
    soup = {"ner": [{"start": 4, "end": 8, "text": "soup", "labels": ["F"]}], "stance": "x"}
    spans = flat(name, (0, 1, soup), (0, 2, {"ner": "", "stance": "y"}))
    assert marked(read(spans)) == {"1": ["soup/F"], "2": []}
    assert read(spans).notices[0].columns == ["stance"]
    assert given(read(spans, f"annotations: {name}\nvariables: [stance]")) == {"1": "x", "2": "y"}
    assert "regions of images" in refusal(flat(name, (0, 1, {"box": [BOX["value"]]})))


def test_flat_exports_of_a_project_per_coder():
    files = flat("ann.csv", (0, 1, {"c": "x"}), (1, 1, {"c": "y"}))
    files |= flat("bo.csv", (0, 1, {"c": "x"}), (1, 1, {"c": "x"}))
    assert given(read(files)) == {"ann": "x y", "bo": "x x"}


@pytest.mark.parametrize("seed", range(20))
def test_every_judgement_is_scored_or_counted(seed):
    rng, written = random.Random(seed), Counter()

    def work(who):
        results = [region(0, 2, "A")]
        for start in rng.sample(range(3, 9), rng.randrange(4)):
            results.append(region(start, start + 1, rng.choice("AB")))
            if rng.random() < 0.6:
                results.append(choice("tone", rng.choice("pq"), start=start, end=start + 1))
        results += [choice("stance", rng.choice("xy"))] * rng.randrange(2)
        results += [RELATION] * rng.randrange(3) + [BOX] * rng.randrange(2)
        written.update(one.get("from_name", "relation") for one in results)
        return annotation(who, *results)

    study = read({"e.json": [task(n, *map(work, range(rng.randint(2, 3)))) for n in range(4)]})
    found = Counter(unscored(study))
    for n, variable in enumerate(study.variables):
        labels = " ".join(given(study, n).values()).split()
        found[variable.name] += sum(label not in (".", "(none)") for label in labels)
    found["label"] = sum(map(len, marked(study).values()))
    found["relation"], found["box"] = found.pop("relations", 0), found.pop("regions of images", 0)
    assert +found == written


@pytest.mark.parametrize("seed", range(5))
def test_projects_match_their_tasks_by_a_second_field_where_the_text_repeats(seed):
    items = [(f"Sentence number {n}", "w") for n in range(12)] + [("Sentence number 0", "v")]
    files = {}
    for start, name in ((0, "ann"), (100, "bo")):
        random.Random(seed + start).shuffle(items)
        files[f"{name}.json"] = [
            task(n, annotation(1, choice("label", word)), text=text, word=word, upload=f"u{n}")
            for n, (text, word) in enumerate(items, start)
        ]
    labels = given(read(files))
    assert labels["ann"] == labels["bo"]
    assert Counter(labels["ann"].split()) == {"w": 12, "v": 1}
