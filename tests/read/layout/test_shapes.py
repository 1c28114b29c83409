"""The shapes that people have, read as they stand or by following the advice given."""

import json
import re
from pathlib import Path

import pytest
import xlsxwriter

from reportgen.model.errors import InputError
from reportgen.publish.starter import write_study_file
from reportgen.read import Options, read_study
from tests.read.layout.simulated import Project, as_csv, as_rows
from tests.read.studies import advice, given, notices, read, refusal, roles, write

PROJECT = Project(1, coders=2, kind="words", items=40)
IDS = [f"s{n}" for n in range(40)]
ANN, BO = "Ann", "Bo"
TONE = {ANN: PROJECT.coded(), BO: PROJECT.coded()}
TOPICS = PROJECT.draw()
TOPIC = {ANN: PROJECT.coded(TOPICS), BO: PROJECT.coded(TOPICS)}
CODEBOOK = {"tone": TONE, "topic": TOPIC}


def ratings(study):
    """Each variable's raters' labels, whatever these are called."""
    return [list(given(study, n).values()) for n in range(len(study.variables))]


def spelt(*variables):
    return [[" ".join(labels) for labels in coders.values()] for coders in variables]


def grid(form):
    columns = {form.format(v, c): labels for v in CODEBOOK for c, labels in CODEBOOK[v].items()}
    return {"c.csv": as_csv(as_rows({"post": IDS} | columns))}


# Where the variables go together too, either half of a heading may be the coder.
AKIN = {"tone": PROJECT.truth, "topic": [*PROJECT.truth[:28], *TOPICS[28:]]}
CROSSED = {f"{c} {v}": PROJECT.coded(truth) for v, truth in AKIN.items() for c in TONE}
UNCLEAR = {"c.csv": as_csv(as_rows({"post": IDS} | CROSSED))}


def long(header, row):
    rows = [r for i, item in enumerate(IDS) for coder in TONE for r in row(item, coder, i)]
    return {"c.csv": as_csv([header, *rows])}


def by_coder_and_item(header):
    return long(header, lambda item, c, i: [[item, c, "2024-05-01", TONE[c][i], TOPIC[c][i]]])


def by_answer(header):
    return long(header, lambda item, c, i: [[item, c, v, CODEBOOK[v][c][i]] for v in CODEBOOK])


def two_headers(upper, lower):
    body = as_rows({"": IDS, 1: TONE[ANN], 2: TONE[BO], 3: TOPIC[ANN], 4: TOPIC[BO]})[1:]
    return {"c.csv": as_csv([upper, lower, *body])}


SHEETS = {c: as_rows({"Nr": IDS, "Tone": TONE[c], "Topic": TOPIC[c]}) for c in TONE}
CODEBOOKS = {
    "variable first": grid("{0}_{1}"),
    "coder first": grid("{1} {0}"),
    "in brackets": grid("{0} ({1})"),
    "two header rows": two_headers(["ID", "Tone", "", "Topic", ""], ["", ANN, BO, ANN, BO]),
    "two header rows, filled": two_headers(
        ["", "Tone", "Tone", "Topic", "Topic"], ["ID", ANN, BO, ANN, BO]
    ),
    "pairs without a header": {"c.csv": as_csv(zip(*TONE.values(), *TOPIC.values(), strict=True))},
    "a row per coder and item": by_coder_and_item(["Post", "CoderID", "Day", "Tone", "Topic"]),
    "the same, in other words": by_coder_and_item(["Beitrag", "Wer", "Tag", "Tone", "Topic"]),
    "a row per answer": by_answer(["essay", "rater", "criterion", "score"]),
    "the same, with no known name": by_answer(["Aufsatz", "Wer", "Frage", "Wert"]),
    "a row per item and variable": {
        "c.csv": as_csv(
            [["id", "question", ANN, BO]]
            + [[s, v, c[ANN][i], c[BO][i]] for i, s in enumerate(IDS) for v, c in CODEBOOK.items()]
        )
    },
    "a sheet per coder": {"c.xlsx": SHEETS},
    "a file per coder": {f"{name}.csv": as_csv(rows) for name, rows in SHEETS.items()},
}
FORM = [["2024-03-04 10:10:00", coder, *labels] for coder, labels in TONE.items()]
QUESTIONS = [f"How does sentence number {n} sound to you?" for n in range(40)]
ONE_VARIABLE = {
    "a row per rating": long(["Satz", "Wer", "Urteil"], lambda s, c, i: [[s, c, TONE[c][i]]]),
    "a form": {"c.csv": as_csv([["Timestamp", "Your name", *QUESTIONS], *FORM])},
    "a row per rater": {"c.csv": as_csv([["Rater", *IDS], *(row[1:] for row in FORM)])},
    "a row per somebody": {"c.csv": as_csv([["Wer", *IDS], *(row[1:] for row in FORM)])},
    "an id in two columns": long(
        ["Akte", "Nr", "coder", "label"], lambda s, c, i: [[f"t{i // 8}", i % 8, c, TONE[c][i]]]
    ),
    "Mechanical Turk": long(
        ["HITId", "Title", "WorkerId", "WorkTimeInSeconds", "Input.text", "Answer.tone"],
        lambda s, c, i: [[s, "Rate it", c, i % 3 + len(c), f"Text {i}", TONE[c][i]]],
    ),
    "REDCap": long(
        ["record_id", "tone", "coding_complete"],
        lambda s, c, i: [[f"{s}--{1 + (c == BO)}", TONE[c][i], i % 3]],
    ),
}
CASES = [pytest.param(files, spelt(TONE, TOPIC), id=name) for name, files in CODEBOOKS.items()]
CASES += [pytest.param(files, spelt(TONE), id=name) for name, files in ONE_VARIABLE.items()]


def read_by_advice(files, **options):
    """The study, or those that the study files of a refusal give."""
    try:
        return [read(files, **options)]
    except InputError as error:
        assert advice(str(error)), error
        return [read({}, text) for text in advice(str(error))]


@pytest.mark.parametrize(("files", "expected"), CASES)
def test_a_shape_is_read_or_all_advice_works_and_one_is_right(files, expected):
    assert expected in map(ratings, read_by_advice(files))


@pytest.mark.parametrize(("files", "expected"), [c for c in CASES if "two col" not in c.id])
@pytest.mark.slow
def test_init_writes_the_likeliest_reading(files, expected):
    write(files)
    write_study_file(list(files), Options(), Path("study.yml"))
    assert ratings(read_study(["study.yml"])) == expected


def test_inits_other_readings_work_once_uncommented():
    write(UNCLEAR)
    (caution,) = write_study_file(["c.csv"], Options(), Path("study.yml"))
    assert "the variables are tone, topic" in caution
    _, turned, pooled = re.split(r"\n# Another way.*\n", Path("study.yml").read_text())
    assert [v.name for v in read({}, re.sub(r"(?m)^# ", "", turned)).variables] == ["ann", "bo"]
    assert len(given(read({}, re.sub(r"(?m)^# ", "", pooled)))) == 4


@pytest.mark.parametrize("content", ["id,label\n1,x\n1,y\n2,x\n", "id,text\n1,It may well rain\n"])
def test_init_refuses_no_readable_table(content):
    write({"c.csv": content})
    (caution,) = write_study_file(["c.csv"], Options(), Path("study.yml"))
    assert caution.startswith("c.csv") and "# CHECK: c.csv" in Path("study.yml").read_text()


def test_advice_keeps_what_the_study_file_said():
    study = f"title: 'Tone: a study'\nlabels: {json.dumps(PROJECT.labels)}\nannotations: c.csv\n"
    first = advice(refusal(UNCLEAR, study))[0]
    study = read({}, first)
    assert (study.title, study.variables[1].scheme.declared) == ("Tone: a study", True)


def test_gold_and_models_follow_a_codebook_that_the_headings_give():
    columns = {f"{v}_r{n}": c for v in CODEBOOK for n, c in enumerate(CODEBOOK[v].values(), 1)}
    files = {
        "c.csv": as_csv(
            as_rows({"id": IDS} | columns | {"tone_final": TONE[BO], "topic_final": TOPICS})
        ),
        "m.csv": as_csv(as_rows({"id": IDS, "topic": TOPIC[BO], "tone": TONE[ANN]})),
    }
    found = given(read(files, predictions=("m.csv",)), 1)
    assert list(found) == ["r1", "r2", "gold", "m"]
    assert (found["gold"], found["m"]) == (" ".join(TOPICS), " ".join(TOPIC[BO]))


def test_merged_header_cells():
    with xlsxwriter.Workbook("c.xlsx") as book:
        sheet = book.add_worksheet()
        for cells, text in (("A1:A2", "ID"), ("B1:C1", "Tone"), ("D1:E1", "Size")):
            sheet.merge_range(cells, text)
        sheet.write_row("B2", [ANN, BO, ANN, BO])
        for n, row in enumerate([[1, "x", "y", 3, 3], [2, "y", "y", 1, 2]]):
            sheet.write_row(n + 2, 0, row)
    study = read({}, "annotations: c.xlsx")
    assert [v.name for v in study.variables] == ["tone", "size"]
    assert given(study, 1) == {ANN: "3 1", BO: "3 2"}


def test_a_row_per_applied_code():
    files = {
        "c.csv": "item,coder,label\n1,Ann,cost\n1,Ann,trust\n1,Bo,cost\n2,Ann,time\n2,Bo,time\n"
    }
    assert '"level: set"' in refusal(files)
    study = read(files, level="set")
    assert given(study) == {ANN: "cost + trust time", BO: "cost time"}
    assert (study.sources[0].rows, study.sources[0].skipped) == (5, {"further code": 1})


def test_ratings_without_names():
    files = {"c.csv": "item,label\n1,x\n1,x\n1,y\n2,y\n2,y\n"}
    assert '"unnamed: true"' in refusal(files)
    study = read(files, "annotations: {file: c.csv, unnamed: true}")
    assert (ratings(study), study.coders_known) == ([["x y", "x y", "y ."]], False)


def test_qualtrics_has_three_header_rows():
    names = ["StartDate", "Finished", "ResponseId", "Q1", "Q2", "Q3"]
    wording = ["Start Date", "Finished", "Response ID", "Your name", "Post", "Its tone?"]
    rows = [
        ["2024-01-05", 1, f"R_{c}{s}", c, s, TONE[c][i]] for c in TONE for i, s in enumerate(IDS)
    ]
    ids = [json.dumps({"ImportId": name}) for name in names]
    for top in ([names, wording, ids], [names, wording]):
        assert ratings(read({"c.csv": as_csv([*top, *rows])})) == spelt(TONE)


def test_a_blank_can_mean_a_label():
    files = {"c.csv": "id,Ann,Bo\n1,x,x\n2,,x\n3,,\n"}
    assert given(read(files, "blank: no\nannotations: c.csv")) == {ANN: "x no no", BO: "x x no"}
    no_ids = {"c.csv": "Ann,Bo\nx,x\n,\n,x\n"}
    assert "Add a column of ids" in refusal(no_ids, "blank: no\nannotations: c.csv")


@pytest.mark.parametrize("error", ["#N/A", "#DIV/0!", "#NULL!", "#WERT!", "#¡VALOR!", "#ЗНАЧ!"])
def test_a_spreadsheets_errors_are_missing(error):
    files = {"c.csv": f"id,Ann,Bo\n1,#pro,#pro\n2,#con,{error}\n3,#con,#con\n"}
    assert given(read(files))[BO] == "#pro . #con"


def test_one_coder_in_two_spellings():
    rows = "item,coder,label\n1,Anna,x\n1,Bo,x\n2,ANNA,y\n2,Bo,x\n3,Anna,y\n"
    study = read({"c.csv": rows})
    assert given(study) == {"Anna": "x y y", BO: "x x ."}
    assert "coders-merged" in notices(study)
    assert len(given(read({"c.csv": rows + "2,Anna,y\n"}))) == 3


@pytest.mark.parametrize("name", ["Page", "Line", "Cy final"])
def test_a_coder_may_be_named_like_something_else(name):
    columns = {"id": IDS} | TONE | {name: PROJECT.coded()}
    assert roles(read({"c.csv": as_csv(as_rows(columns))})) == ["id", "coder", "coder", "coder"]


def test_two_properties_of_one_kind_give_way_only_to_coders_who_agree():
    project = Project(5, coders=2, kind="words", items=100)
    smoker, diabetic = (project.rng.choices(["yes", "no"], k=100) for _ in range(2))
    columns = {"id": project.ids, "p": smoker, "q": diabetic} | project.coders
    assert roles(read({"c.csv": as_csv(as_rows(columns))}))[1:] == ["ignored"] * 2 + ["coder"] * 2
    at_chance = {name: project.draw() for name in project.coders}
    for unclear in (columns | {"q": smoker}, columns | {"q": smoker} | at_chance):
        assert "unclear" in refusal({"c.csv": as_csv(as_rows(unclear))})


def test_a_row_of_sums_or_means_is_skipped_under_any_name():
    body = "".join(f"{n},{n % 3},{n % 4}\n" for n in range(1, 13))
    for foot in ("Summe,12,18", "平均,1,1.5"):
        assert read({"c.csv": f"Nr,Ann,Bo\n{body}{foot}\n"}).sources[0].skipped == {"totals": 1}
