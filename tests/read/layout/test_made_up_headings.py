"""Tables whose headings say nothing, read by what their columns hold."""

import pytest

from reportgen.publish.report import compute
from reportgen.read import Options
from tests.read.layout import simulated
from tests.read.layout.simulated import Project, as_csv, as_rows
from tests.read.layout.test_traps import outcome
from tests.read.studies import given, notices, read, refusal, write


@pytest.mark.parametrize("seed", range(3))
def test_an_id_on_the_first_of_its_rows_holds_for_all(seed):
    case = simulated.ids_on_first_rows_only(seed)
    assert outcome(case) == "right"
    headings = case.files["c.csv"].split()[0].split(",")
    assert notices(read(case.files))["filled-down"]["columns"] == [headings[-(seed % 2)]]


def test_a_column_with_gaps_is_not_filled_down():
    project = Project(1, coders=2, kind="words")
    marks = [f"m{i}" * (i % 3 == 0) for i in range(project.n)]
    study = read({"c.csv": as_csv(as_rows({"zq": marks} | project.coders))})
    assert "filled-down" not in notices(study)


@pytest.mark.parametrize("seed", range(3))
def test_a_sheet_in_other_spellings_is_not_left_out(seed):
    assert len(read(simulated.sheet_in_numbers(seed).files).raters) == 3


def grid(project, truths):
    columns = {f"{v}_{c}": project.coded(t) for v, t in truths.items() for c in ("ulo", "mir")}
    return {"c.csv": as_csv(as_rows({"zq": project.ids} | columns))}


def test_a_grid_is_read_where_its_coders_could_be_only_one_half():
    project = Project(1, kind="words", items=200)
    study = read(grid(project, {"bri": project.draw(), "dax": project.draw()}))
    assert ([v.name for v in study.variables], list(given(study))) == (
        ["bri", "dax"],
        ["ulo", "mir"],
    )


def test_a_grid_of_variables_that_go_together_is_refused():
    project = Project(1, kind="words", items=200)
    assert "unclear" in refusal(grid(project, {"bri": project.truth, "dax": project.coded()}))


def split_gold(project, replied):
    """Gold in two files, and replies in reverse order to these items."""
    replies = project.coded()
    header, *gold = as_rows({"zq": project.ids, "wob": project.texts(), "kat": project.truth})
    rows = list(zip(project.ids, replies, strict=True))[replied][::-1]
    files = {"a.csv": [header, *gold[:40]], "b.csv": [header, *gold[40:]]}
    write(
        {name: as_csv(table) for name, table in (files | {"m.csv": [["zq", "aus"], *rows]}).items()}
    )
    right = [x == y for x, y in zip(replies, project.truth, strict=True)][replied]
    return sum(right) / len(right)


@pytest.mark.parametrize("replied", [slice(None), slice(40), slice(40, None)])
@pytest.mark.parametrize("seed", range(3))
def test_every_gold_file_shares_the_key(seed, replied):
    accuracy = split_gold(Project(seed, kind="words", items=100), replied)
    results = compute([], Options(gold=("a.csv", "b.csv"), predictions=("m.csv",)))
    assert results.get("accuracy").value == pytest.approx(accuracy) and not results.warnings


def test_replies_that_find_no_item_do_not_excuse_a_gold_file():
    gold = {"a.csv": "id,label\n1,x\n2,y\n", "b.csv": "id,label\nb3,x\nb4,y\n"}
    write(gold | {"m.csv": "id,label\n1,x\n2,y\n3,x\n4,x\n"})
    results = compute([], Options(gold=tuple(gold), predictions=("m.csv",)))
    assert "unscored-items" in [notice.code for notice in results.warnings]


@pytest.mark.parametrize("fault", ["repeated", "edited"])
def test_a_shared_column_settles_what_texts_leave_open(fault):
    project = Project(1, coders=2, kind="words", items=80)
    texts, (first, second) = project.texts(), project.coders.values()
    theirs = [f"{text} (sic)" if i < 5 else text for i, text in enumerate(texts)]
    if fault == "repeated":
        texts = theirs = ["Yes, I think so."] * 10 + texts[10:]
    keys = [f"k{i}" for i in range(80)]
    ours = as_rows({"zq": keys, "wob": texts, "kat": first})
    header, *rows = as_rows({"zq": keys, "wob": theirs, "kat": second})
    study = read({"a.csv": as_csv(ours), "b.csv": as_csv([header, *rows[::-1]])})
    assert given(study) == {"a": " ".join(first), "b": " ".join(second)}


def test_texts_go_before_numbers_that_were_given_anew():
    project = Project(1, coders=2, kind="words", items=80)
    texts, (first, second) = project.texts(), project.coders.values()
    texts[1], second[1] = texts[0], second[0]
    ours = {"zq": range(101, 181), "wob": texts, "kat": first}
    theirs = {"zq": range(101, 181), "wob": texts[::-1], "kat": second[::-1]}
    study = read({"a.csv": as_csv(as_rows(ours)), "b.csv": as_csv(as_rows(theirs))})
    assert given(study) == {"a": " ".join(first), "b": " ".join(second)}


def test_the_roles_that_a_json_shape_gives_are_not_said_to_come_from_names():
    (source,) = read({"c.json": {"Ute": {"1": "x", "2": "y"}, "Kai": {"1": "x", "2": "x"}}}).sources
    assert set(source.reasons) == {"format"}


@pytest.mark.parametrize(("names", "doubted"), [("Kat,Kat 2,Kat 3", 0), ("Ute,Kai,UTE neu", 1)])
@pytest.mark.parametrize("anonymous", [False, True])
def test_a_coder_named_after_another(names, doubted, anonymous):
    project = Project(1, coders=3, kind="words", items=200)
    columns = dict(zip(names.split(","), project.coders.values(), strict=True))
    write({"c.csv": as_csv(as_rows({"zq": project.ids} | columns))})
    assert len(compute(["c.csv"], Options(anonymous=anonymous)).warnings) == doubted
