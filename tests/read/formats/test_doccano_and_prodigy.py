"""doccano's and Prodigy's exports: every judgement is scored, or counted in a notice."""

import pytest

from reportgen.render.wording import message
from tests.read.formats.exports import TEXTS, codes, marked, unscored
from tests.read.studies import given, read, refusal


def member(*labels, **fields):
    return [
        {"id": n, "text": f"Text number {n}", "label": label, "Comments": []} | fields
        for n, label in enumerate(labels)
    ]


@pytest.mark.parametrize("label", [[[0, 4, "A"]], ["a"]])
def test_a_member_who_annotated_nothing_is_no_coder(label):
    files = {
        "admin.jsonl": member([], []),
        "ann.jsonl": member(label, []),
        "bo.jsonl": member(label, []),
    }
    level = "set" if label == ["a"] else None
    study = read(files, level=level)
    assert {rater.name for rater in study.raters} == {"ann", "bo"}
    assert [(n.code, n.file) for n in study.notices] == [("nothing-annotated", "admin.jsonl")]
    kept = read(files, level=level, coders=("admin", "ann"))
    assert {rater.name for rater in kept.raters} == {"admin", "ann"}


def test_a_long_unmarked_end_may_not_have_been_seen():
    span = [[0, 4, "A"]]
    files = {"ann.jsonl": member(*[span] * 20), "bo.jsonl": member(*[span] * 12, *[[]] * 8)}
    (notice,) = read(files).notices
    assert (notice.file, notice.count, notice.row) == ("bo.jsonl", 8, 13)
    assert "Export only approved documents" in message(notice)
    sparse = member(*[[], [], [], span] * 3, *[[]] * 8)
    assert not read({"ann.jsonl": sparse, "bo.jsonl": sparse}).notices


@pytest.mark.parametrize("fields", [{"Comments": []}, {}])
def test_cats_beside_spans_are_a_variable_and_relations_are_counted(fields):
    def example(cat):
        spans = {"entities": [[4, 8, "F"]], "relations": [{"from_id": 1, "to_id": 2}]}
        return [{"id": 1, "text": TEXTS[0], "cats": [cat]} | spans | fields]

    study = read({"ann.jsonl": example("x"), "bo.jsonl": example("y")})
    assert (study.variables[0].name, given(study)) == ("cats", {"ann": "x", "bo": "y"})
    assert (marked(study)["bo"], unscored(study)) == (["soup/F"], {"relations": 2})


def test_boxes_are_refused_by_name():
    line = {"id": 1, "filename": "a.png", "bbox": [{"x": 1, "label": "cat"}], "Comments": []}
    assert "holds only regions of images (1)" in refusal({"ann.jsonl": [line], "bo.jsonl": [line]})


def test_a_study_in_which_nobody_marked_a_span_is_refused():
    files = {name: [{"text": "It may", "label": []}] for name in ("a.jsonl", "b.jsonl")}
    assert "marks a span" in refusal(files, "task: spans\nannotations: [a.jsonl, b.jsonl]")


def answer(item, session, verdict="accept", **fields):
    hashes = {"_input_hash": item, "_task_hash": 1, "_annotator_id": session}
    return {"text": TEXTS[item], "answer": verdict} | hashes | fields


def span(start, end, label="F"):
    return {"spans": [{"start": start, "end": end, "label": label}]}


@pytest.mark.parametrize("interface", [{"_view_id": "ner"}, {}])
def test_a_rejected_suggestion_is_a_judgement(interface):
    lines = [
        answer(0, "db-ann", **span(4, 8), **interface),
        answer(0, "db-ann", **span(13, 17), **interface),
        answer(0, "db-bo", "reject", **span(13, 17), **interface),
        answer(0, "db-bo", **span(4, 8), **interface),
    ]
    study = read({"db.jsonl": lines})
    assert given(study) == {"ann": "accept accept", "bo": "accept reject"}
    assert study.items.texts.tolist() == ["The [soup] was cold.", "The soup was [cold]."]
    assert "accept or reject" in refusal({}, "task: spans\nannotations: db.jsonl")


def test_a_rejection_of_ones_own_marking_is_counted():
    manual = span(4, 8) | {"_view_id": "ner_manual", "tokens": [], "relations": [{}]}
    lines = [answer(0, "a", **manual), answer(0, "b", **manual), answer(1, "b", "reject", **manual)]
    assert unscored(read({"db.jsonl": lines})) == {"relations": 2, "rejected answers": 1}


@pytest.mark.parametrize(
    ("sessions", "expected"),
    [
        (["ner-news-mary-jane", "ner-news-bo"] * 2, ["bo", "mary-jane"]),
        (["pilot-ann", "pilot-bo", "main-ann", "main-bo"], ["ann", "bo"]),
        (["db-coder-1", "db-coder-2"] * 2, ["coder-1", "coder-2"]),
        (["north-lee", "south-lee"] * 2, ["north-lee", "south-lee"]),
    ],
)
def test_coders_are_named_without_the_data_set(sessions, expected):
    lines = [answer(n // 2, session, accept=["x"]) for n, session in enumerate(sessions)]
    assert given(read({"db.jsonl": lines})) == dict.fromkeys(expected, "x x")


def test_each_mention_in_a_text_is_a_question_of_its_own():
    lines = [
        answer(0, who, accept=[label], _view_id="choice", **shown)
        for who in "ab"
        for label, shown in (("x", span(4, 8)), ("y", span(13, 17)))
    ]
    study = read({"db.jsonl": lines})
    assert (given(study), codes(study)) == ({"a": "x y", "b": "x y"}, [])


def test_choices_and_spans_in_one_interface():
    lines = [answer(0, who, accept=[who], _view_id="blocks", **span(4, 8)) for who in "ab"]
    assert unscored(read({"db.jsonl": lines})) == {"spans": 2}
    study = read({}, "task: spans\nannotations: db.jsonl")
    assert (given(study), marked(study)["a"]) == ({"a": "a", "b": "b"}, ["soup/F"])


def test_a_review_gives_gold_and_the_answers_that_were_reviewed():
    versions = [
        answer(0, None, accept=["x"], sessions=["db-ann", "db-bo"]),
        answer(0, None, accept=["y"], sessions=["db-cy"]),
    ]
    line = answer(
        0, "final-di", accept=["x"], _view_id="review", view_id="choice", versions=versions
    )
    assert given(read({"r.jsonl": [line]})) == {"ann": "x", "bo": "x", "cy": "y", "gold": "x"}


def test_spans_that_were_only_displayed_are_still_spans():
    shown = [answer(0, "m", _view_id="ner", **span(4, 8))]
    manual = [answer(0, "a", _view_id="ner_manual", **span(4, 8))]
    study = read({"a.jsonl": manual, "m.jsonl": shown}, predictions=("m.jsonl",))
    assert marked(study) == {"a": ["soup/F"], "m": ["soup/F"]}
    whole = [*shown, answer(1, "m", _view_id="ner", spans=[])]
    assert marked(read({"a.jsonl": whole, "b.jsonl": whole}))["b"] == ["soup/F"]
    rejected = [shown[0] | {"answer": "reject"}]
    assert "accept or reject" in refusal({"a.jsonl": manual, "b.jsonl": rejected})


@pytest.mark.parametrize("coders", [("news-ann", "news-cy"), ("ann", "cy"), ("news-ann", "cy")])
def test_a_coder_can_be_chosen_by_the_whole_session(coders):
    lines = [answer(0, f"news-{who}", accept=[who]) for who in ("ann", "bo", "cy")]
    study = read({"db.jsonl": lines}, coders=coders)
    assert given(study) == dict(zip(coders, ("ann", "cy"), strict=True))


@pytest.mark.parametrize(
    ("cells", "warned"),
    [("a#b b#a a", True), ("a;b a b", True), ("food#price food#taste food", False)],
)
def test_labels_that_doccanos_csv_joins_get_a_warning(cells, warned):
    rows = "".join(f"{n},{cell}\n" for n, cell in enumerate(cells.split()))
    study = read(dict.fromkeys(("ann.csv", "bo.csv"), f"id,label\n{rows}"))
    assert ("maybe-several-labels" in codes(study)) == warned
