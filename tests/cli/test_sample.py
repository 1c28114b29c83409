"""Drawing a sample, and reading the filled sheets back."""

import hashlib
import json
from pathlib import Path

import openpyxl
import pytest

from reportgen.read import read_study

CORPUS = [("id", "text", "label"), *((n, f"Sentence number {n}.", "secret") for n in range(40))]
SAMPLE = ("sample", "corpus.csv", "--items", 10, "--coders", "Ann,Bo", "-o", "coding")


def rows(path="coding/Ann.xlsx", sheet="coding"):
    return list(openpyxl.load_workbook(path)[sheet].values)


def fill(coder, *columns):
    book = openpyxl.load_workbook(f"coding/{coder}.xlsx")
    for place, labels in enumerate(columns):
        for row, label in zip(list(book["coding"].rows)[1:], labels, strict=True):
            row[place - len(columns) - 1].value = label
    book.save(f"coding/{coder}.xlsx")


def test_the_sheets_hold_no_labels_and_come_back_as_a_study(run, write):
    write("corpus.csv", CORPUS)
    assert run(*SAMPLE, "--labels", "yes,no").exit_code == 0
    heads, *items = rows()
    assert heads == ("id", "text", "label", "note")
    order = sorted(range(40), key=lambda n: hashlib.sha256(f"0:{n}".encode()).digest())
    assert items == [(str(n), f"Sentence number {n}.", None, None) for n in order[:10]]
    assert rows("coding/Bo.xlsx") == rows()
    (rule,) = openpyxl.load_workbook("coding/Ann.xlsx")["coding"].data_validations.dataValidation
    assert (str(rule.sqref), rule.formula1) == ("C2:C11", "labels!$A$2:$A$3")

    assert run("stats", "coding").exit_code == 2
    fill("Ann", ["yes"] * 5 + ["no"] * 5)
    fill("Bo", ["yes"] * 4 + ["no"] * 6)
    estimates = json.loads(run("stats", "coding", "--json").stdout)["estimates"]
    (kappa,) = (e for e in estimates if e["metric"] == "cohen_kappa")
    assert (kappa["value"], kappa["coders"]) == (pytest.approx(0.8), ["Ann", "Bo"])
    study = read_study(["coding"])
    assert "random sample of 10 of the 40 items" in study.about["sampling"]
    assert study.settings.random_sample


def test_the_draw_follows_the_seed_and_not_the_order_of_the_rows(run, write):
    write("corpus.csv", CORPUS)
    run(*SAMPLE)
    run(*SAMPLE[:-1], "seeded", "--seed", 1)
    write("corpus.csv", [CORPUS[0], *CORPUS[:0:-1]])
    run(*SAMPLE[:-1], "turned")
    assert rows() == rows("turned/Ann.xlsx") != rows("seeded/Ann.xlsx")


def test_groups_are_drawn_whole(run, write):
    write("corpus.csv", [("Doc", "id", "text"), *((n // 4, n, f"Text {n}") for n in range(40))])
    assert "Drew 12 at random, in 3 whole groups" in run(*SAMPLE).stderr
    groups = [row[1] for row in rows()[1:]]
    assert all(groups.count(group) == 4 for group in groups)
    assert "Drew 10 at random." in run(*SAMPLE[:-1], "single", "--group", "none").stderr


def test_lines_of_text_are_numbered_and_stay_text(run, write):
    write("lines.txt", '=1+1\n\nWell, "yes", she said\n')
    assert run("sample", "lines.txt", "--items", 2, "--coders", "A", "-o", "coding").exit_code == 0
    sheet = openpyxl.load_workbook("coding/A.xlsx")["coding"]
    cells = {name.value: (text.value, text.data_type) for name, text, *_ in list(sheet.rows)[1:]}
    assert cells == {"1": ("=1+1", "s"), "3": ('Well, "yes", she said', "s")}
    assert "1,'=1+1" in Path("coding/corpus-with-ids.csv").read_text("utf-8")


def test_a_pilot_gives_its_codebook_and_its_items_are_not_drawn_again(run, write):
    write("corpus.csv", CORPUS)
    pilot = ((n, coder, "no", 1) for n in range(30) for coder in "AB")
    write("pilot.csv", [("id", "coder", "hedged", "clarity"), *pilot])
    variables = "{hedged: {labels: {no: Plain., yes: In doubt.}}, clarity: {level: ordinal}}"
    write("pilot.yml", f"annotations: pilot.csv\nvariables: {variables}\n")
    assert run(*SAMPLE, "--study", "pilot.yml").exit_code == 0
    assert sorted(int(row[0]) for row in rows()[1:]) == list(range(30, 40))
    assert rows(sheet="labels")[2][:2] == ("yes", "In doubt.")
    for coder in ("Ann", "Bo"):
        fill(coder, ["yes", "no"] * 5, "1231231231")
    hedged, clarity = read_study(["coding"]).variables
    assert (hedged.scheme.definitions["no"], clarity.scheme.level) == ("Plain.", "ordinal")
    assert len(clarity.ratings) == 20


@pytest.mark.parametrize(
    ("corpus", "options", "says"),
    [
        (CORPUS[:6], (), "it has 5 items"),
        ([*CORPUS, CORPUS[3]], (), 'row 42: the id "2" is also in row 4'),
        (CORPUS, ("--text", "txt"), 'Did you mean "text"?'),
        (CORPUS, ("--coders", "Ann,../Bo"), "cannot name a file"),
        (CORPUS, ("--coders", "Ann,ann"), "listed twice"),
        (CORPUS, ("--group", "label"), "would fill the whole sample"),
        ([("id", "a", "b"), *((n, "x", "y") for n in range(20))], (), "Name it with --text"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(run, write, corpus, options, says):
    write("corpus.csv", corpus)
    done = run(*SAMPLE, *options)
    assert (done.exit_code, Path("coding").exists()) == (2, False)
    assert says in done.stderr


def test_nothing_is_overwritten(run, write):
    write("corpus.csv", CORPUS)
    Path("coding").mkdir()
    write("coding/Bo.xlsx", "a week's work")
    assert "never overwritten" in run(*SAMPLE).stderr
    assert [path.read_text() for path in Path("coding").iterdir()] == ["a week's work"]


def test_the_examples_returned_sheets_are_the_sample_that_the_tutorial_draws(run):
    run("init", "--example", "course-reviews")
    assert run("sample", "corpus.csv", "--items", 260, "--coders", "A", "-o", "out").exit_code == 0
    returned = Path("returned/A.csv").read_text("utf-8").splitlines()
    assert [row[0] for row in rows("out/A.xlsx")] == [line.split(",")[0] for line in returned]
