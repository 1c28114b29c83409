"""JSON as scripts, annotation tools and batch services write it."""

import pytest

from tests.read.studies import given, read, refusal

LABELS = {"A": "x y", "B": "x x"}
RECORDS = [{"id": 1, "A": "x", "B": "x"}, {"id": 2, "A": "y", "B": "x"}]
SHAPES = {
    "records": RECORDS,
    "wrapped": {"version": 2, "data": RECORDS},
    "by rater": {"A": {"1": "x", "2": "y"}, "B": {"2": "x", "1": "x"}},
    "lists by rater": {"id": [1, 2], "A": ["x", "y"], "B": ["x", "x"]},
    "pandas columns": {
        "id": {"0": 1, "1": 2},
        "A": {"0": "x", "1": "y"},
        "B": {"0": "x", "1": "x"},
    },
    "pandas split": {"columns": ["A", "B"], "index": [0, 1], "data": [["x", "x"], ["y", "x"]]},
    "by item": {"1": {"text": "One", "A": "x", "B": "x"}, "2": {"text": "Two", "A": "y", "B": "x"}},
    "nested labels": [{"id": r["id"], "labels": {"A": r["A"], "B": r["B"]}} for r in RECORDS],
    "listed answers": [
        {"id": r["id"], "annotations": [{"annotator": c, "label": r[c]} for c in "AB"]}
        for r in RECORDS
    ],
    "records by rater": {c: [{"id": r["id"], "label": r[c]} for r in RECORDS] for c in "AB"},
}


@pytest.mark.parametrize("content", SHAPES.values(), ids=SHAPES)
def test_shapes(content):
    assert given(read({"c.json": content})) == LABELS


def test_values_stay_as_typed():
    study = read({"a.json": '{"p": 1.10, "q": true, "r": null, "s": NaN, "t": "\\ud800"}'})
    assert given(study) == {"a": "1.10 true \ufffd"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[\n{"id": 1},\n{"id":', "line 3: this is not valid JSON: it ends too early"),
        ('{"id": 1, "label": "x"}\n\n{"id": 2 "label": "y"}\n', "line 3: this is not valid JSON"),
        ('{"A": {"1": "x", "1": "y"}}', 'the key "1" has two different values'),
        ('[{"id": 1, "label": "x"}, 5]', "record 2: this is not an object"),
        ('{"A": ["x", "y", "x"], "B": ["x"]}', "A has 3, B has 1"),
        ("[]", "empty"),
        ("[{}]", "the table is empty"),
        ("[" * 100_000, "nested more than"),
        ("[" + '{"a":' * 60 + "1" + "}" * 60 + "]", "nested more than"),
    ],
    ids=lambda value: value[:30],
)
def test_broken_json(content, message):
    assert message in refusal({"c.json": content})


def annotation(who, cancelled=False, **answers):
    results = [
        {"from_name": name, "to_name": "text", "type": control, "value": {control: value}}
        for name, value in answers.items()
        for control in ["rating" if isinstance(value, int) else "choices"]
    ]
    return {"completed_by": who, "was_cancelled": cancelled, "result": results}


def task(number, *annotations, **data):
    return {"id": number, "data": data or {"text": f"Text {number}"}, "annotations": annotations}


def test_label_studio_with_several_annotators():
    tasks = [
        task(1, annotation(1, stance=["x"]), annotation(2, stance=["y"])),
        task(2, annotation(1, stance=["y"]), annotation(2, cancelled=True, stance=["y"])),
        task(3),
    ]
    study = read({"e.json": tasks})
    assert given(study) == {"1": "x y", "2": "y ."}
    assert (study.sources[0].format, study.sources[0].rows) == ("label-studio", 3)


def test_label_studio_with_a_project_per_coder():
    files = {
        "ann.json": [task(1, annotation(1, c=["x"]), image="/data/upload/1/0a1b2c3d-cat.jpg")],
        "bo.json": [task(7, annotation(1, c=["y"]), image="/data/upload/2/ffee0011-cat.jpg")],
    }
    assert given(read(files)) == {"ann": "x", "bo": "y"}


def test_label_studio_controls_are_variables():
    files = {"e.json": [task(1, annotation(1, stance=["x"], clarity=4))]}
    study = read(files, "annotations: e.json\nvariables: [stance, clarity]")
    assert [given(study, 0), given(study, 1)] == [{"e": "x"}, {"e": "4"}]
    assert [variable.name for variable in read(files).variables] == ["stance", "clarity"]


def test_label_studio_predictions_that_begin_late_are_not_replaced_by_annotations():
    tasks = [task(number, annotation(1, c=["xy"[number % 2]])) for number in range(300)]
    tasks[-1]["predictions"] = [{"result": annotation(1, c=["x"])["result"]}]
    study = read({"e.json": tasks, "m.json": tasks}, predictions=("m.json",))
    assert given(study)["m"] == ". " * 299 + "x"


def test_label_studio_flat_export():
    rows = [
        {"text": "One", "id": 1, "stance": label, "annotator": who, "annotation_id": who}
        | {"created_at": f"2024-01-0{who}T10:00:00Z", "lead_time": 2.5 * who}
        for who, label in ((1, "x"), (2, "y"))
    ]
    assert given(read({"e.json": rows})) == {"1": "x", "2": "y"}


def answer(text, who, verdict="accept", **fields):
    hashes = {"_input_hash": len(text), "_task_hash": 1}
    return {"text": text, "answer": verdict, "_annotator_id": who} | hashes | fields


def test_prodigy_choices():
    lines = [
        answer("a", "A", accept=["x"]),
        answer("a", "B", accept=["x"]),
        answer("bb", "A", accept=["y"]),
        answer("bb", "B", "ignore", accept=["y"]),
    ]
    assert given(read({"db.jsonl": lines})) == {"A": "x y", "B": "x ."}


def test_prodigy_accepts_or_rejects_each_suggested_label():
    lines = [answer("a", "A", label="P"), answer("a", "A", "reject", label="Q")]
    study = read({"db.jsonl": lines})
    assert given(study) == {"db": "accept reject"}
    assert study.items.subset.names == ("P", "Q")


def test_doccano():
    own = [
        {"id": i, "text": f"T{i}", "label": v, "Comments": []} for i, v in enumerate([["x"], []])
    ]
    assert given(read({"ann.jsonl": own})) == {"ann": "x"}
    votes = [{"label": 15, "user": 1}, {"label": 17, "user": 2}]
    old = [{"id": 1, "text": "T", "annotations": votes, "annotation_approver": None}]
    assert given(read({"all.jsonl": old})) == {"1": "15", "2": "17"}


@pytest.mark.parametrize(
    "line",
    [
        {"id": 1, "text": "Oslo", "label": [[0, 4, "LOC"]], "Comments": []},
        answer("Oslo", "A", spans=[{"start": 0, "end": 4, "label": "LOC"}]),
        task(1, {"result": [{"type": "labels", "value": {"start": 0, "end": 4, "labels": ["L"]}}]}),
    ],
)
def test_an_export_of_spans_is_not_read_as_classes(line):
    assert "marks spans" in refusal({"e.jsonl": [line]}, "task: categories\nannotations: e.jsonl")


def openai(item, body, status=200):
    return {
        "id": f"req{item}",
        "custom_id": item,
        "response": {"status_code": status, "body": body},
    }


def chat(content):
    return {"choices": [{"message": {"content": content}}]}


GOLD = {"g.csv": "id,label\n1,x\n2,y\n3,x\n4,y\n"}


def test_openai_batch():
    message = {"type": "message", "content": [{"type": "output_text", "text": "y"}]}
    lines = [
        openai("2", {"output": [{"type": "reasoning", "summary": []}, message]}),
        openai("1", chat("X.")),
        openai("3", {"error": {"code": "rate_limit"}}, status=429),
        {"custom_id": "4", "response": None, "error": {"code": "batch_expired"}},
    ]
    study = read(GOLD | {"m.jsonl": lines}, gold="g.csv", predictions=("m.jsonl",))
    assert given(study)["m"] == "x y ! !"
    assert study.variables[0].invalid_replies[1, 3] == "(request failed: batch_expired)"


def test_a_retried_request_replaces_its_failure():
    files = {"1.jsonl": [openai("1", {}, status=500)], "2.jsonl": [openai("1", chat("x"))]}
    study = read(GOLD | files, gold="g.csv", predictions=("m=1.jsonl", "m=2.jsonl"))
    assert given(study)["m"] == "x . . ."
    assert study.sources[1].skipped == {"replaced": 1}


def test_anthropic_batch():
    def succeeded(*content):
        return {"type": "succeeded", "message": {"content": content}}

    results = [
        succeeded({"type": "thinking", "thinking": "y"}, {"type": "text", "text": "x"}),
        succeeded({"type": "tool_use", "input": {"label": "y"}}),
        {"type": "errored", "error": {"type": "error"}},
    ]
    lines = [{"custom_id": str(i), "result": result} for i, result in enumerate(results, 1)]
    study = read(GOLD | {"m.jsonl": lines}, gold="g.csv", predictions=("m.jsonl",))
    assert given(study)["m"] == "x y ! ."


def test_one_reply_answers_a_whole_codebook():
    files = {"g.csv": "id,move,step\n1,2,2a\n", "m.jsonl": [openai("1", chat('{"move": 2}'))]}
    study = read(files, "variables: [move, step]\ngold: g.csv\npredictions: m.jsonl")
    assert [given(study, 0)["m"], given(study, 1)["m"]] == ["2", "!"]
