"""Files that could be read in a wrong way without any sign of it."""

import pytest

from reportgen.render.wording import message
from tests.read.studies import advice, given, notices, read, refusal

CODING = "id,A,B\n1,x,x\n2,y,y\n3,x,y\n"


def test_a_label_beside_a_different_output_is_refused():
    files = {"c.csv": CODING, "m.csv": "id,label,output\n1,x,X.\n2,y,x\n3,x,x\n"}
    said = refusal(files, predictions=("m.csv",))
    assert [given(read({}, text))["m"] for text in advice(said)] == ["x y x", "x x x"]


def test_a_label_beside_the_reply_that_it_was_taken_from_is_the_answer():
    files = {"c.csv": CODING, "m.csv": "id,label,response\n1,x,X.\n2,y,I say y\n3,x,x\n"}
    assert given(read(files, predictions=("m.csv",)))["m"] == "x y x"


def test_the_coders_in_a_copy_of_their_sheet_are_no_models():
    files = {"c.csv": CODING, "m.csv": "id,A,B,gpt\n1,x,x,y\n2,y,y,y\n3,x,y,x\n"}
    study = read(files, predictions=("m.csv",))
    assert [model.name for model in study.models] == ["gpt"]
    assert notices(study)["ignored-columns"]["columns"] == ["A", "B"]


@pytest.mark.parametrize("header", ["move_A,move_B,step_A,step_B", "A_move,B_move,A_step,B_step"])
def test_questions_by_coders_are_not_pooled(header):
    study = read({"c.csv": f"id,{header}\n1,0,0,1,1\n2,1,0,0,1\n3,1,1,0,0\n"})
    assert [variable.name for variable in study.variables] == ["move", "step"]
    assert given(study, 1) == {"A": "1 0 0", "B": "1 1 0"}


def test_numbered_coders_of_two_kinds_are_all_coders():
    content = "id,coder_1,coder_2,expert_1,expert_2\n1,x,x,y,y\n2,y,x,x,y\n"
    assert len(given(read({"c.csv": content}))) == 4


def test_sets_with_an_unstated_separator_are_refused():
    content = 'id,A,B\n1,"a, b","b, a"\n2,a,a\n3,c,c\n'
    assert 'separator: ","' in refusal({"c.csv": content}, level="set")


@pytest.mark.parametrize(
    ("content", "code", "says"),
    [
        ("id,A,B\n1,a|b,b|a\n2,a,a\n3,b,b\n", "maybe-several-labels", "level: set"),
    ],
)
def test_what_may_be_meant_otherwise_is_a_warning(content, code, says):
    (notice,) = read({"c.csv": content}).notices
    assert (notice.code, notice.severity) == (code, "warning")
    assert says in message(notice)


def test_na_among_numbers_is_missing_even_beside_a_dash():
    assert given(read({"c.csv": "id,A,B\n1,1,NA\n2,2,-\n3,1,1\n"}))["B"] == ". - 1"


def test_splits_match_in_any_letter_case():
    files = {
        "gold.csv": "id,split,label\n1,Dev,x\n1,Test,y\n",
        "m.csv": "id,split,label\n1,test,x\n1,dev,y\n",
    }
    study = read(files, gold="gold.csv", predictions=("m.csv",))
    assert (study.items.split.names, given(study)["m"]) == (("Dev", "Test"), "y x")


def test_two_gold_columns_that_differ_are_refused():
    content = "id,A,B,gold,final\n1,x,x,x,x\n2,x,y,x,y\n"
    said = refusal({"c.csv": content})
    assert [given(read({}, text))["gold"] for text in advice(said)] == ["x x", "x y"]


def test_a_model_was_not_run_on_a_split_that_it_left_empty():
    content = "id,split,gold,pred\n1,train,x,\n2,train,y,\n3,test,x,x\n4,test,y,\n"
    assert given(read({"c.csv": content}))["pred"] == ". . x !"


def test_folders_named_for_rounds_are_rounds():
    files = {f"round{n}/{who}.csv": "id,label\n1,x\n2,y\n" for n in (1, 2) for who in "AB"}
    assert list(given(read(files))) == ["A/round1", "B/round1", "A/round2", "B/round2"]
