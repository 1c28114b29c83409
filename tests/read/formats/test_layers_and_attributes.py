"""brat's and WebAnno's layers, attributes and folders, and other ways to write tags and sets."""

import pytest

import reportgen
from reportgen.model.errors import InputError
from reportgen.read import read_study
from tests.read.formats.exports import codes, marked, unscored
from tests.read.studies import given, read, refusal, write

TEXT = "It may not rain or snow."


def brat(**coders):
    return {
        f"{name}/d.{suffix}": content
        for name, lines in coders.items()
        for suffix, content in (("txt", TEXT), ("ann", lines.replace("|", "\t")))
    }


RAIN, SNOW, MAY = "T1|Event 11 15|rain\n", "T2|Event 19 23|snow\n", "T3|Cue 3 6|may\n"


def test_brats_attributes_are_scored_on_the_ranges_that_match():
    ann = RAIN + SNOW + MAY + "A1|Negated T1\nE1|Event:T2\nA2|Sure E1 Low\nR1|In Arg1:T1 Arg2:T2\n"
    bo = (
        RAIN
        + SNOW
        + MAY
        + "T4|Event 0 2|It\nA1|Negated T1\nM2|Negated T2\nA3|Negated T4\nA4|Sure T2 High\n"
    )
    study = read(brat(ann=ann, bo=bo), "annotations: [ann, bo]")
    assert [variable.name for variable in study.variables] == ["Negated", "Sure"]
    assert study.variables[0].items.ids.tolist() == ["d:11-15", "d:19-23"]
    assert given(study, 0) == {"ann": "yes no", "bo": "yes yes"}
    assert given(study, 1) == {"ann": "(none) Low", "bo": "(none) High"}
    assert unscored(study) == {"events": 1, "relations": 1, "Negated": 1}
    scale = "annotations: [ann, bo]\nlabels: [Event, Cue]\n"
    scale += "variables: {Sure: {level: ordinal, labels: [Low, High]}}"
    study = read({}, scale)
    assert (given(study), unscored(study)["Negated"]) == ({"ann": ". Low", "bo": ". High"}, 4)
    assert 'Did you mean "Sure"' in refusal({}, "annotations: [ann, bo]\nvariables: [Shure]")


def test_an_attribute_that_one_coder_used_is_scored_only_if_it_is_listed():
    files = brat(ann=RAIN + "A1|Check T1\n", bo=RAIN)
    study = read(files, "annotations: [ann, bo]")
    assert (study.variables, unscored(study)) == ((), {"Check": 1})
    assert given(read({}, "annotations: [ann, bo]\nvariables: [Check]")) == {
        "ann": "yes",
        "bo": "no",
    }


@pytest.mark.parametrize("name", ["gold", "Final", "adjudicated"])
@pytest.mark.parametrize("also", ["", "gold: {}"])
def test_a_folder_called_gold_is_gold(name, also):
    files = brat(ann=RAIN, bo=SNOW, **{name: MAY})
    study = read(files, f"annotations: [ann, bo, {name}]\n" + also.format(name))
    assert [(r.name, r.role) for r in study.raters] == [
        ("gold", "gold"),
        ("ann", "coder"),
        ("bo", "coder"),
    ]
    assert not study.notices


@pytest.mark.parametrize("heading", ["label", "decision"])
def test_a_table_called_final_is_gold_unless_it_holds_the_coders(heading):
    files = {f"{name}.csv": "id,label\n1,x\n2,y\n" for name in ("ann", "bo")}
    study = read(files | {"final.csv": f"id,{heading}\n1,x\n2,x\n"})
    assert given(study) == {"ann": "x y", "bo": "x y", "gold": "x x"}
    assert given(read({"final.csv": "id,A,B\n1,x,x\n2,y,x\n"})) == {"A": "x y", "B": "x x"}


def webanno(layers, *cells):
    tokens = ["1-1\t0-3\tAda", "1-2\t4-7\tsaw", "1-3\t8-12\tKent"]
    lines = (
        token + "\t" + row.replace(" ", "\t") + "\t"
        for token, row in zip(tokens, cells, strict=True)
    )
    return "\n".join(["#FORMAT=WebAnno TSV 3.3", *layers, "", "#Text=Ada saw Kent", *lines, ""])


def test_layers_with_the_same_value_stay_apart():
    layers = ["#T_SP=custom.Holder|label", "#T_SP=custom.Target|label"]
    files = {
        "a.tsv": webanno(layers, "person _", "cue _", "_ person"),
        "b.tsv": webanno(layers[1:], "person", "_", "_"),
    }
    assert marked(read(files)) == {
        "a": ["Ada/Holder: person", "saw/cue", "Kent/Target: person"],
        "b": ["Ada/Target: person"],
    }


def test_a_layers_other_features_are_attributes_and_the_rest_is_counted():
    layers = [
        "#T_SP=custom.Span|Notes|label|tone",
        "#T_SP=type.POS|PosValue",
        "#T_RL=custom.Link|kind|BT_custom.Span",
    ]
    files = {
        "a.tsv": webanno(
            layers,
            "*[1]|hm[2] X[1]|Y[2] hot[1]|cold[2] N _ _",
            "*[1] X[1] hot[1] V _ _",
            "* X * N of 1-1[1_0]",
        ),
        "b.tsv": webanno(
            layers[:1], "*[4]|*[5] Y[4]|X[5] hot[4]|hot[5]", "*[5] X[5] hot[5]", "* X cold"
        ),
    }
    study = read(files)
    assert marked(study)["a"] == marked(study)["b"] == ["Ada/Y", "Ada saw/X", "Kent/X"]
    assert given(study) == {"a": "cold hot (none)", "b": "hot hot cold"}
    assert unscored(study) == {"notes": 1, "spans of other layers": 3, "relations": 1}


def test_files_with_word_classes_alone_are_refused_with_the_feature_to_name():
    tagged = webanno(["#T_SP=type.POS|PosValue"], "N", "V", "N")
    assert "Name one of PosValue" in refusal({"a.tsv": tagged, "b.tsv": tagged})


@pytest.mark.parametrize(
    "inputs", ["[p]", "[p/annotation, p/curation]", "[p/annotation/*, p/curation/*]"]
)
@pytest.mark.parametrize("documents", [("d.txt", "e.docx"), ("d", "e.v2")])
def test_a_project_with_a_folder_per_document_in_any_format(inputs, documents):
    for document, word in zip(documents, ("Ada", "Tom"), strict=True):
        users = {"annotation": ("ann", "bo"), "curation": ("CURATION_USER",)}
        write(
            {
                f"p/{s}/{document}/{u}.conll": f"{word} B-PER\nleft O\n"
                for s in users
                for u in users[s]
            }
        )
        write({f"p/annotation/{document}/INITIAL_CAS.conll": f"{word} O\nleft O\n"})
    study = read({"p/exportedproject.json": "{}"}, f"annotations: {inputs}")
    assert marked(study) == {name: ["Ada/PER", "Tom/PER"] for name in ("gold", "ann", "bo")}
    assert study.items.group.names == ("d", "e")


def test_a_project_in_uimas_own_formats_is_refused_by_name():
    assert "UIMA CAS" in refusal({"annotation/d.txt/ann.zip": b"PK"}, "annotations: annotation")


def test_tags_may_have_their_prefix_last():
    lines = "token\tgold\tpred\nAda\tPER-B\tPER-B\nByron\tPER-I\tO\nleft\tO\tO\n"
    assert marked(read({"d.tsv": lines})) == {"gold": ["Ada Byron/PER"], "pred": ["Ada/PER"]}


def test_a_span_that_is_never_closed_is_reported():
    lines = "token gold pred\nAda B-P B-P\nByron E-P I-P\nleft O O\nKent S-L S-L\n"
    (notice,) = read({"d.bio": lines}).notices
    assert (notice.code, notice.columns, notice.row, notice.unclosed) == (
        "malformed-tags",
        ["pred"],
        3,
        True,
    )


@pytest.mark.parametrize(
    "cells", [("[1, 0, 1]", "[0, 0, 0]"), ("[1. 0. 1.]", "[0. 0. 0.]"), ("1|0|1", "0|0|0")]
)
def test_indicator_rows_are_read_by_the_declared_labels_or_refused(cells):
    files = {"d.tsv": f"id\tgold\tpred\n1\t{cells[0]}\t{cells[1]}\n"}
    study = read(files, level="set", labels=("a", "b", "c"))
    assert (given(study), codes(study)) == ({"gold": "a + c", "pred": "(none)"}, [])
    assert "an indicator row" in refusal(files, level="set")
    assert "an indicator row" in refusal(files, level="set", labels=("0", "1"))


def test_sets_of_the_labels_zero_and_one_are_still_sets():
    rows = [{"id": 1, "gold": [0, 1], "pred": [1]}, {"id": 2, "gold": [0], "pred": [1, 0]}]
    assert given(read({"d.jsonl": rows}, level="set")) == {"gold": "0 + 1 0", "pred": "1 0 + 1"}
    assert "indicator" in refusal(
        {"d.jsonl": [{"id": 1, "gold": [1, 0], "pred": [0, 1]}]}, level="set"
    )


def test_indicator_rows_in_python_are_refused():
    with pytest.raises(InputError, match="indicator rows"):
        reportgen.evaluate([[1, 0, 0], [0, 1, 0]], [[0, 1, 0], [0, 0, 1]])


def test_files_that_are_shown_by_the_same_name_each_count(tmp_path):
    related = RAIN + "R1|In Arg1:T1 Arg2:T1\n"
    write(brat(ann=related, bo=related))
    assert unscored(read_study([tmp_path / "ann", tmp_path / "bo"])) == {"relations": 2}


@pytest.mark.parametrize("constant", [[0, 1], (0, 1)])
def test_a_model_that_always_gives_the_labels_0_and_1_is_scored(constant):
    scores = reportgen.evaluate([[0], [0, 1], [1, 1]], [constant] * 3, level="set")
    assert scores["micro_f1"].value == pytest.approx(2 * 4 / (4 + 6))


@pytest.mark.parametrize("rows", [[(1, 0, 0), (0, 1, 0)], [[1, 0], [0, 1], None]])
def test_indicator_rows_are_refused_as_tuples_and_beside_gaps(rows):
    with pytest.raises(InputError, match="indicator rows"):
        reportgen.evaluate(rows, rows[::-1], level="set")


@pytest.mark.parametrize(("spans", "warned"), [(8, True), (3, False)])
def test_a_document_that_one_coder_left_empty_gets_a_warning(spans, warned):
    starts = [n for n, letter in enumerate(TEXT) if letter != " "][:spans]
    full = "".join(f"T{n}|Cue {n} {n + 1}|{TEXT[n]}\n" for n in starts)
    second = {name.replace("/d.", "/e."): text for name, text in brat(ann=full, bo="").items()}
    write(brat(ann=RAIN, bo=RAIN) | second)
    assert ("empty-documents" in codes(read_study(["ann", "bo"]))) == warned


def test_spans_in_pieces_are_counted_in_one_notice():
    pieces = "T1|Event 11 15;19 23|rain snow\n"
    write(brat(ann=pieces, bo=pieces))
    joined = [one for one in read_study(["ann", "bo"]).notices if one.code == "spans-joined"]
    assert [(one.count, one.files) for one in joined] == [(2, 2)]
