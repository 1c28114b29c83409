import json

import pytest

from reportgen.model.errors import InputError
from reportgen.read import read_study
from tests.read.texts import bio, compared, conllu, jsonl, notices, put, scored, spans_read, value

TEXT = "🙂 It may well be so"
MEANT = [("may", "hedge"), ("may well", "stance")]
PLAIN = jsonl((TEXT, (5, 8, "hedge"), (5, 13, "stance")))


def label_studio(*values, **annotation):
    result = [{"type": "labels", "from_name": "label", "value": own} for own in values]
    given = {"completed_by": 1, "result": result, **annotation}
    return json.dumps([{"id": 9, "data": {"text": TEXT}, "annotations": [given]}])


def marked(start, end, text, label):
    return {"start": start, "end": end, "text": text, "labels": [label]}


def prodigy(answer):
    spans = [{"start": 5, "end": 8, "label": "hedge"}, {"start": 5, "end": 13, "label": "stance"}]
    return json.dumps({"text": TEXT, "_input_hash": 4, "answer": answer, "spans": spans}) + "\n"


DOCCANO = {
    "id": 7,
    "text": TEXT,
    "entities": [
        {"label": "stance", "start_offset": 5, "end_offset": 13},
        {"label": "hedge", "start_offset": 5, "end_offset": 8},
    ],
}
WEBANNO = f"""#FORMAT=WebAnno TSV 3.3
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Lemma|value
#T_SP=custom.Span|note|label


#Text={TEXT}
1-1\t0-2\t🙂\t_\t_\t_\t
1-2\t3-5\tIt\tit\t_\t_\t
1-3\t6-9\tmay\t_\t*[1]|*[2]\tstance[1]|hedge[2]\t
1-4\t10-14\twell\t_\t*[1]\tstance[1]\t
1-5\t15-17\tbe\t_\t_\t_\t
1-6\t18-20\tso\t_\t_\t_\t
"""
FORMATS = {
    "label-studio": {
        "x.json": label_studio(marked(6, 9, "may", "hedge"), marked(6, 14, "may well", "stance"))
    },
    "doccano": {"x.jsonl": json.dumps(DOCCANO | {"Comments": []})},
    "prodigy": {"x.jsonl": prodigy("ignore") + prodigy("accept")},
    "webanno": {"x.tsv": WEBANNO},
    "brat": {
        "x/d.ann": "T1\thedge 5 8\tmay\nR1\tIn Arg1:T1 Arg2:T2\nT2\tstance 5 8;9 13\tmay well\n",
        "x/d.txt": TEXT,
    },
    "bio": {
        "x.bio": "🙂 O O\nIt O O\nmay B-hedge B-stance\nwell I-stance O\nbe O O\nso O O\n",
    },
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_spans(name):
    other, plain = put(FORMATS[name])[0], put({"plain.jsonl": PLAIN})[0]
    assert spans_read(plain, other) == {"plain": MEANT, "x": MEANT}
    assert read_study([plain, other]).sources[1].format == name


@pytest.mark.parametrize(
    ("text", "start", "counting"),
    [
        ("🙂 may", 3, "UTF-16 units"),
        ("é é may", 6, "bytes"),
        ("a\r\nb\r\nmay", 4, "line breaks as one character"),
        ("a\nb\nmay", 6, "line breaks as two characters"),
        ("a\r\nb\r\nmay", 6, None),
    ],
)
def test_the_quoted_text_decides_how_offsets_count(text, start, counting):
    put({"a/d.txt": text, "a/d.ann": f"T1\thedge {start} {start + 3}\tmay\n"})
    put({"b/d.txt": text, "b/d.ann": ""})
    assert spans_read("a", "b") == {"a": [("may", "hedge")], "b": []}
    found = [notice.counting for notice in read_study(["a", "b"]).notices]
    assert found == [counting] * bool(counting)


def test_white_space_may_differ():
    put(
        {
            "a.jsonl": jsonl(("It may, too", (3, 6, "h"))),
            "b.jsonl": jsonl(("It  may , too", (4, 7, "H"))),
        }
    )
    assert spans_read("a.jsonl", "b.jsonl") == {"a": [("may", "H")], "b": [("may", "H")]}


def test_webanno_escapes_and_parts_of_tokens():
    head = "#FORMAT=WebAnno TSV 3.2\n#T_SP=custom.Affix|value\n\n#Text=un_do\n"
    body = "1-1\t0-5\tun\\_do\t_\n1-1.1\t0-2\tun\ta\\|b\n"
    assert spans_read(*put({"a.tsv": head + body, "b.tsv": head + body}))["a"] == [("un", "a|b")]


def test_stray_tags_open_a_span_as_in_conlleval():
    lines = ["a B-X I-X", "b I-X I-X", "c B-X I-Y", "d S-X B-X", "e O E-X", "", "f I-X B-X"]
    study = "annotations: {file: out.txt, header: [text, gold, pred]}"
    results = compared({"out.txt": "\n".join(lines), "study.yml": study})
    # Gold has ab, c, d and f. The model has ab, c under another label, de and f.
    assert value(results, "span_precision", model="pred") == 0.5
    assert [n.count for n in results.notices if n.code == "malformed-tags"] == [1, 2]


def test_several_annotators_in_one_export():
    spans = [{"label": 1, "start_offset": 5, "end_offset": end, "user": end} for end in (8, 13)]
    (name,) = put({"all.jsonl": json.dumps({"id": 1, "text": TEXT, "annotations": spans})})
    assert spans_read(name) == {"8": [("may", "1")], "13": [("may well", "1")]}


def test_what_is_left_out_is_counted():
    one, two, three = ("a b", (0, 1, "x")), ("c d", (0, 1, "x")), ("e f", (0, 1, "x"))
    twice = ("a b", (0, 1, "x"), (0, 1, "x"))
    results = scored(jsonl(one, two, three), jsonl(twice, two, ("e g",), ("h",)), "jsonl")
    assert value(results, "span_f1", model="m") == 1
    found = notices(results)
    assert (found["text-differs"]["row"], found["unknown-texts"]["row"]) == (3, 4)
    assert found["repeated-spans"]["count"] == 1


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"x.jsonl": "\n" + jsonl((TEXT, (5, 99, "h")), ("b",))}, "line 2: .* only 19 characters"),
        ({"x.jsonl": jsonl((TEXT, (8, 5, "h")))}, "record 1: .* covers nothing"),
        ({"x.jsonl": jsonl((TEXT, ("a", 5, "h")))}, "record 1: this is not a text with spans"),
        ({"x.json": label_studio(marked(2, 4, "may", "h"))}, 'record 1: .* has "It", not "may"'),
        ({"x/d.ann": "\nT1\th 2 4\tmay", "x/d.txt": TEXT}, 'line 2: .* has "It", not "may"'),
        ({"x/d.ann": "T1\th two 4\tIt", "x/d.txt": TEXT}, "line 1: .* not a line as brat"),
        ({"x/d.ann": "T1\th 2 4\tIt"}, "line 1: these spans have no text"),
        ({"x.tsv": WEBANNO.replace("3-5", "3-7")}, "line 8: the offsets 3-7 do not fit"),
        ({"x.bio": "a B-x\nb I-x\nc O\nd x\n"}, 'line 4: "x" is not a BIO tag'),
        ({"x.bio": "a B-x\nb\nc O\n"}, "line 2: the line fills 1 of the file"),
    ],
)
def test_bad_spans_are_refused_by_file_and_line(files, message):
    name = put(files)[0]
    with pytest.raises(InputError, match=f"{name}, {message}"):
        read_study([*put({"plain.jsonl": PLAIN}), name])


def test_files_with_the_same_ids_for_other_texts_are_refused():
    with pytest.raises(InputError, match=r"m.jsonl, line 1: .* cannot be aligned"):
        scored(jsonl(("a", (0, 1, "x")), ("b",)), jsonl(("c",), ("d",)), "jsonl")


@pytest.mark.parametrize(
    ("text", "ranges", "meant"),
    [
        ("😀😀 I love Paris", [(10, 15)], ["Paris"]),
        ("😀😀 I love Paris", [(12, 17)], ["Paris"]),
        ("😀 Paris, Rome, Bern!", [(3, 8), (10, 14), (16, 20)], ["Paris", "Rome", "Bern"]),
        ("😀 Paris, Rome, Bern!", [(2, 7), (9, 13), (15, 19)], ["Paris", "Rome", "Bern"]),
        ("Wow 😀😀😀😀 new cars", [(13, 16)], ["car"]),
        ("🎉🎉🎉上海，北京欢迎你", [(6, 8)], ["北京"]),
    ],
)
def test_without_a_quote_whole_words_decide_how_offsets_count(text, ranges, meant):
    export = jsonl((text, *((*own, "x") for own in ranges)))
    found = spans_read(*put({"a.jsonl": export, "b.jsonl": export}))
    assert [words for words, _ in found["a"]] == meant


def test_evidence_beside_a_label_makes_no_study_of_spans():
    def export(labels):
        records = ({"id": n, "code": c, "evidence": [[0, 4, "cue"]]} for n, c in enumerate(labels))
        return "\n".join(map(json.dumps, records))

    results = compared({"a.jsonl": export("xyxy"), "b.jsonl": export("xyyx")})
    assert value(results, "percent_agreement") == 0.5


def test_a_model_that_found_nothing_is_not_scored_by_the_gold_beside_it():
    record = json.loads(PLAIN) | {"pred": []}
    assert value(scored(PLAIN, json.dumps(record), "jsonl"), "span_recall", model="m") == 0


@pytest.mark.parametrize(("text", "start"), [("\ufeffa may", 3), ("a\r\nb\nmay", 5)])
def test_brat_counts_every_character_of_the_file(text, start):
    for coder in "ab":
        put({f"{coder}/d.txt": text, f"{coder}/d.ann": f"T1\th {start} {start + 3}\tmay\n"})
    assert spans_read("a", "b")["a"] == [("may", "h")]


@pytest.mark.parametrize(
    "keys",
    [
        {"ents": [{"start": 5, "end": 8, "label": "hedge"}]},
        {"label": [[5, 8, "hedge"], [5, 13, "stance"]], "pred": [[5, 8, "hedge"]]},
        {"label": [{"start": 5, "end": 8, "text": "may", "labels": ["hedge"]}], "annotator": 1},
    ],
)
def test_a_models_spans_are_found_under_their_key(keys):
    results = scored(PLAIN, json.dumps({"id": 1, "text": TEXT, **keys}), "jsonl")
    assert next(e.value for e in results.estimates if e.metric == "span_recall") == 0.5


def test_a_file_that_lists_no_spans_is_refused():
    with pytest.raises(InputError, match="no record lists any spans"):
        scored(PLAIN, json.dumps({"id": 1, "text": TEXT, "reply": "may"}), "jsonl")


def test_a_task_without_predictions_is_not_scored_by_its_annotation():
    (task,) = json.loads(label_studio(marked(6, 9, "may", "hedge")))
    other = task | {"id": 2, "data": {"text": TEXT + "?"}, "predictions": [{"result": []}]}
    export = json.dumps([task, other])
    results = scored(export, export, "json")
    assert value(results, "span_recall", model="m") == 0
    assert notices(results)["unscored-items"]["count"] == 1


def test_label_studio_marks_the_field_that_its_results_name():
    result = {"to_name": "body", "value": marked(3, 9, "C:\\new", "path")}
    data = {"title": "Help", "body": "In C:\\new"}
    export = json.dumps([{"data": data, "annotations": [{"result": [result]}]}])
    assert spans_read(*put({"a.json": export, "b.json": export}))["a"] == [("C:\\new", "path")]


def test_prodigys_unnamed_sittings_are_one_coder():
    days = (
        json.loads(prodigy("accept"))
        | {"text": TEXT + mark, "_input_hash": day}
        | {"_annotator_id": f"2024-01-0{day}_10-00-00"}
        for day, mark in enumerate("!?", 1)
    )
    files = put({"x.jsonl": "\n".join(map(json.dumps, days)), "plain.jsonl": PLAIN})
    assert spans_read(*files)["x"] == MEANT * 2


def test_a_project_as_inception_exports_it():
    tagged = "#FORMAT=WebAnno TSV 3.3\n#T_SP=pos.POS|PosValue\n\n#Text=Go\n1-1\t0-2\tGo\tVB\n"
    untouched = "#FORMAT=WebAnno TSV 3.3\n\n#Text=Go\n1-1\t0-2\tGo\n"
    put(
        {f"{d}/{c}.tsv": own for d, own in (("d.txt", WEBANNO), ("e.conllu", tagged)) for c in "ab"}
    )
    put({"e.conllu/INITIAL_CAS.tsv": untouched})
    assert spans_read("d.txt", "e.conllu") == {"a": MEANT, "b": MEANT}


def test_a_layer_without_features_is_its_own_label():
    head = "#FORMAT=WebAnno TSV 3.3\n#T_SP=custom.Hedge|\n#T_SP=custom.Booster|\n\n#Text=may do\n"
    body = "1-1\t0-3\tmay\t*\t_\n1-1.1\t0-0\t\t_\t*\n1-2\t4-6\tdo\t_\t*\n"
    files = put({"a.tsv": head + body, "b.tsv": head + body})
    assert spans_read(*files)["a"] == [("may", "Hedge"), ("do", "Booster")]


@pytest.mark.parametrize(
    ("task", "label"), [("spans", "LOC"), ("tokens", "B-LOC"), ("dependencies", "nsubj")]
)
def test_the_positive_label_of_a_plan_is_found_in_any_case_or_warned_of(task, label):
    text = conllu("Ann/2/nsubj sings/0/root") if task == "dependencies" else bio("in/O Rome/B-LOC")

    def planned(positive):
        study = f"task: {task}\ngold: g.txt\npredictions: m.txt\nplan: {{positive: {positive}}}"
        results = compared({"g.txt": text, "m.txt": text, "study.yml": study})
        study, codes = results.study, [notice.code for notice in results.warnings]
        plan = (study.trees or study.spans or study.variables[0]).plan
        return plan.positive, "unknown-positive" in codes

    assert planned(label.swapcase()) == (label, False)
    assert planned("other") == ("other", True)
