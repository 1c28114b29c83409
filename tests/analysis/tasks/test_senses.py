import pytest
from pytest import approx

from reportgen.model.errors import InputError
from tests.read.texts import compared, value

ROWS = ["run,1,1,1", "run,1,2,1", "run,2,2,2", "run,2,2,1", "bank,1,1,1", "bank,3,3,1"]


def senses(rows=ROWS, study=""):
    table = "id,lemma,A,B,pred\n" + "".join(f"{n},{row}\n" for n, row in enumerate(rows))
    return compared({"s.csv": table, "study.yml": f"task: senses\nannotations: s.csv\n{study}"})


def test_chance_is_taken_within_each_word():
    results = senses()
    # For run, n D_o is 2 and n D_e is 2 × 3 × 5 / 7. For bank they are 0 and 2 × 2 × 2 / 3.
    assert value(results, "krippendorff_alpha", subset="run") == approx(1 - 14 / 30)
    assert value(results, "krippendorff_alpha", subset="bank") == 1
    assert value(results, "stratified_alpha") == approx(1 - 2 / (30 / 7 + 8 / 3))


def test_nothing_is_pooled_by_label_so_renaming_one_words_senses_changes_nothing():
    renamed = [row.replace("1", "7") if row.startswith("bank") else row for row in ROWS]
    before, after = ({e.id: e.value for e in senses(rows).estimates} for rows in (ROWS, renamed))
    assert before == approx(after)


def test_a_model_beside_the_commonest_sense_and_the_coders():
    results = senses()
    assert value(results, "accuracy", model="pred") == approx(3 / 5)
    assert value(results, "accuracy", model="pred", variant="majority-baseline") == approx(3 / 5)
    assert value(results, "accuracy", model="pred", subset="run") == approx(2 / 3)
    assert value(results, "benchmark_human", model="pred") == approx(5 / 6)
    assert value(results, "benchmark_model", model="pred") == approx(3.5 / 6)


def test_senses_have_no_order():
    with pytest.raises(InputError, match="in no order"):
        senses(study="level: ordinal")
