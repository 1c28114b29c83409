"""Which column is what, and what the raters are called."""

import pytest

from tests.read.studies import given, notices, read, refusal, roles


def table(**columns):
    rows = zip(*(cells.split() for cells in columns.values()), strict=True)
    lines = [list(columns), *rows]
    return "\n".join(",".join(line) for line in lines).replace("~", " ").replace(".,", ",")


IDS, A, B = "1 2 3 4", "x x y y", "x y y y"
TEXTS = "It~may~well~rain We~all~left~early So~it~goes~on Nobody~knows~for~sure"


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"id": IDS, "Ann": A, "Bo": B, "L1": "de fr de fr"}, "id coder coder ignored"),
        ({"id": IDS, "Ann": A, "Bo": B, "Agree?": A}, "id coder coder ignored"),
        ({"id": IDS, "Ann": A, "Bo": B, "Majority": A}, "id coder coder ignored"),
        ({"id": IDS, "Ann": A, "Bo": B, "Final_decision": A}, "id coder coder ignored"),
        ({"id": IDS, "Ann": A, "Bo": B, "Gold~standard": A}, "id coder coder gold"),
        ({"id": IDS, "Ann": A, "Bo": B, "pred_1": A, "pred_2": B}, "id coder coder model model"),
        ({"No.": IDS, "Utterance": TEXTS, "Ann": A, "Bo": B}, "ignored text coder coder"),
        ({"sentenceID": "7 3 9 1", "Ann": A, "Bo": B}, "id coder coder"),
        ({"essay": "p q r s", "Ann": A, "Bo": B}, "id coder coder"),
        ({"document": "p q r s", "Ann": A, "Bo": B}, "id coder coder"),
        ({"subject": IDS, "Ann": "1 2 2 3", "Bo": "1 2 3 3"}, "id coder coder"),
        ({"Ann": IDS, "Bo": "2 1 3 4"}, "coder coder"),
        (
            {"id": IDS, "Ann": "1 2 2 3", "Bo": "1 2 3 3", "n": "90 71 80 55"},
            "id coder coder ignored",
        ),
        (
            {"id": IDS, "R1": "1 2 2 3", "R2": "1 2 3 3", "term": "1 1 2 2"},
            "id coder coder ignored",
        ),
        ({"id": IDS, "label": "1 2 2 3", "difficulty": "1 2 3 3"}, "id label ignored"),
        ({"rater": "p q q p", "essay": "7 7 9 9", "score": "1 1 1 2"}, "coder id label"),
        ({"label": A, "word": "bank add bank run"}, "label text"),
        ({"id": IDS, "label": A, "why": TEXTS}, "id label ignored"),
        ({"id": IDS, "Ann": TEXTS, "Bo": TEXTS}, "id coder coder"),
        ({"id": IDS, "label": A, "label2": B}, "id coder coder"),
        ({"id": IDS, "code": "P1 P1 P2 P2", "Ann": A, "Bo": B}, "id ignored coder coder"),
        ({"id": IDS, "Ann_genre": A, "Bo_genre": B}, "id coder coder"),
        ({"id": IDS, "CoderA": "x x x x", "CoderB": "y y y y"}, "id coder coder"),
        ({"id": IDS, "item": "1 1 2 2", "rater": "p q p q", "stance": A}, "ignored id coder label"),
        ({"id": IDS, "gold": A, "pred": B, "L1": "de fr de fr"}, "id gold model ignored"),
    ],
)
def test_roles_by_name_and_content(columns, expected):
    assert roles(read({"c.csv": table(**columns)})) == expected.split()


def test_an_ignored_column_is_named():
    study = read({"c.csv": table(id=IDS, Ann=A, Bo=B, L1="de fr de fr")})
    assert notices(study)["ignored-columns"] == {"file": "c.csv", "columns": ["L1"]}


def test_two_kinds_of_labels_are_not_chosen_between():
    files = {"c.csv": table(id=IDS, p=A, q=B, r="u v u v", s="u v v v")}
    assert all(f"The coders are {names}" in refusal(files) for names in ("p, q", "r, s"))
    assert list(given(read(files, "annotations: {file: c.csv, columns: {coders: [r, s]}}"))) == [
        "r",
        "s",
    ]


def test_texts_are_not_taken_for_labels():
    assert "none of the columns (id, passage)" in refusal({"c.csv": table(id=IDS, passage=TEXTS)})


def test_a_coder_with_wrong_labels_is_refused_rather_than_ignored():
    files = {"c.csv": table(id=IDS, Ann=A, Coder2="u v u v")}
    assert 'Coder2 gave "u"' in refusal(files, labels=("x", "y"))


@pytest.mark.parametrize(
    ("columns", "message"),
    [("{label: An}", 'Did you mean "Ann"'), ("{coderz: Ann}", 'Did you mean "coder')],
)
def test_a_slip_under_columns(columns, message):
    files = {"c.csv": table(id=IDS, Ann=A, Bo=B)}
    assert message in refusal(files, f"annotations: {{file: c.csv, columns: {columns}}}")


def test_chosen_coders():
    wide = {"c.csv": table(id=IDS, Ann=A, Bo="u v u v", Cy=B)}
    assert list(given(read(wide, coders=("Ann", "Bo")))) == ["Ann", "Bo"]
    long = {"c.csv": "item,coder,label\n1,Ann,x\n1,Bo,y\n1,Cy,z\n2,Cy,z\n"}
    study = read(long, coders=("Ann", "Bo"), labels=("x", "y"))
    assert given(study) == {"Ann": "x", "Bo": "y"}
    assert study.sources[0].skipped == {"coder not chosen": 2}
    assert 'Did you mean "Ann"' in refusal(long, coders=("Anne",))


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"ann.csv": "stance", "bo.csv": "stance"}, ["ann", "bo"]),
        ({"1.csv": "Ann", "2.csv": "Bo"}, ["Ann", "Bo"]),
        ({"ann/done.csv": "label", "bo/done.csv": "label"}, ["ann", "bo"]),
    ],
)
def test_raters_take_the_name_that_tells_them_apart(files, names):
    written = {name: table(id=IDS, **{column: A}) for name, column in files.items()}
    assert list(given(read(written))) == names


def test_a_folder_per_coder_and_patterns():
    files = {f"{c}/{n}.csv": f"id,label\n{n},{c[0]}\n" for c in ("ann", "bo") for n in (1, 2)}
    assert given(read(files, "annotations: [ann, bo]")) == {"ann": "a a", "bo": "b b"}
    assert given(read(files, "annotations: '*/1.csv'")) == {"ann": "a", "bo": "b"}


def test_coders_of_a_long_file_are_sorted_naturally():
    study = read({"c.csv": "item,worker,label\n1,w10,x\n1,W9,x\n1,gold,y\n1,w1,y\n"})
    assert list(given(study)) == ["w1", "W9", "w10", "gold"]


def test_one_name_cannot_stand_for_several_raters():
    files = {"c.csv": table(id=IDS, Ann=A, Bo=B)}
    assert "holds 2 raters" in refusal(files, "annotations: {file: c.csv, name: Cy}")


def test_rounds_keep_the_order_given_and_leave_no_coder_out():
    files = {"a.csv": table(id=IDS, A=A, B=B), "b.csv": table(id=IDS, A=B, B=B)}
    study = read(files, "annotations: [{file: b.csv, round: pilot}, {file: a.csv, round: main}]")
    assert study.rounds == ("pilot", "main")
    assert given(study)["A/main"] == A
    assert "a.csv, row 2" in refusal(files, "annotations: [{file: b.csv, round: pilot}, a.csv]")


def test_a_gold_source_overrules_a_final_column():
    files = {"c.csv": table(id=IDS, A=A, B=B, Final=A), "g.csv": "id,label,reason\n2,y,Talked\n"}
    study = read(files, gold="g.csv")
    assert given(study)["gold"] == B
    assert study.items.notes == {1: "Talked"}


def test_models_with_runs_prompts_and_notes():
    files = {
        "g.csv": "id,label\n1,x\n2,y\n",
        "m.csv": "id,run,gold,prediction,note\n1,2,x,y,Odd\n1,1,x,x,\n2,1,y,y,\n",
        "n.json": ["y", "y"],
        "prompts/m.txt": "Label this.",
    }
    study = read(
        files,
        """
        gold: g.csv
        predictions:
          - {file: n.json, name: zero, about: {prompt: Say x or y., temperature: 0}}
          - {file: m.csv, about: {prompt: prompts/m.txt}}
        """,
    )
    assert given(study) == {"gold": "x y", "zero": "y y", "m/1": "x y", "m/2": "y ."}
    zero, m = study.models
    assert (zero.prompt, zero.about) == ("Say x or y.", {"temperature": "0"})
    assert (m.prompt, m.notes, study.items.notes) == ("Label this.", {0: "Odd"}, {})


def test_several_models_in_one_file():
    gold = {"g.csv": "id,label\n1,x\n2,y\n"}
    for content in ("id,q,p\n1,x,x\n2,y,x\n", "id,model,label\n1,q,x\n2,q,y\n1,p,x\n2,p,x\n"):
        study = read(gold | {"m.csv": content}, gold="g.csv", predictions=("m.csv",))
        assert list(given(study).items())[1:] == [("q", "x y"), ("p", "x x")]


def test_a_codebook_in_one_wide_table():
    content = table(
        id=IDS, move_Ann=A, move_Bo=B, gold_move=A, **{"Ann~step": IDS, "step~(Bo)": IDS}
    )
    study = read(
        {"c.csv": content}, "variables: {move: , step: {level: ordinal}}\nannotations: c.csv"
    )
    assert given(study, 0) == {"Ann": A, "Bo": B, "gold": A}
    assert given(study, 1) == {"Ann": IDS, "Bo": IDS}
    assert [v.scheme.level for v in study.variables] == ["nominal", "ordinal"]
    assert 'variable "tone"' in refusal({}, "variables: [move, tone]\nannotations: c.csv")


def test_senses_restart_ids_in_each_word():
    files = {"c.csv": "lemma,id,A,B\nbank,1,1,2\nadd,1,2,2\n"}
    study = read(files, "task: senses\nannotations: c.csv")
    assert (study.task, study.items.subset.names) == ("senses", ("add", "bank"))
    assert given(study) == {"A": "1 2", "B": "2 2"}
    assert "word" in refusal({"c.csv": "id,A,B\n1,1,2\n"}, "task: senses\nannotations: c.csv")
