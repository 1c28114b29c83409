import csv
import random
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

from reportgen.model.errors import InputError
from reportgen.publish.worksheet import WorksheetSummary, write_worksheet
from tests.read.studies import given, notices, read, refusal, write

CODING = {"c.csv": "id,text,A,B\n01,One,x,x\n02,=1+1,x,y\n03,<r>3</r>,y,y\n04,Four,y,x\n"}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["sheet.xlsx", "sheet.csv"])
def sheet(request):
    return Path(request.param)


def rows_of(path):
    if path.suffix == ".csv":
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        return list(csv.reader(lines, delimiter=";" if ";" in lines[0] else ","))
    return [[cell or "" for cell in row] for row in openpyxl.load_workbook(path).active.values]


def column(path, heading):
    headings, *rows = rows_of(path)
    return [row[headings.index(heading)] for row in rows]


def enter(path, row, **cells):
    """Type into a row, counted as a spreadsheet does, and save. A new heading adds a column."""
    rows = rows_of(path)
    for heading, value in cells.items():
        if heading not in rows[0]:
            rows = [[*rows[0], heading], *([*own, ""] for own in rows[1:])]
        rows[row - 1][rows[0].index(heading)] = value
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=";").writerows(rows)
        return
    book = openpyxl.load_workbook(path)
    for heading in cells:
        for number in (1, row):
            position = rows[0].index(heading)
            book.active.cell(number, position + 1, rows[number - 1][position])
    book.save(path)


def test_disagreements_come_first_and_agreed_items_are_filled_in(sheet):
    assert write_worksheet(read(CODING), sheet) == WorksheetSummary(open=2, decided=0, agreed=2)
    assert rows_of(sheet)[0] == ["id", "text", "A chose", "B chose", "agreed", "final", "reason"]
    assert column(sheet, "id") == ["02", "04", "01", "03"]
    assert column(sheet, "final") == ["", "", "x", "y"]


def test_it_reads_back_as_gold_with_the_reasons(sheet):
    write_worksheet(read(CODING), sheet)
    enter(sheet, 2, final="Y", reason="Talked it over")
    study = read(CODING, gold=sheet.name)
    assert given(study)["gold"] == "x y y ."
    assert study.items.notes == {1: "Talked it over"}
    assert set(notices(study)) == {"labels-merged"}


def test_text_is_never_a_formula_and_labels_drop_down():
    for name in ("sheet.xlsx", "sheet.csv"):
        write_worksheet(read(CODING), Path(name))
    assert column(Path("sheet.csv"), "text")[0] == "'=1+1"
    book = openpyxl.load_workbook("sheet.xlsx")
    assert (book.active["B2"].value, book.active["B2"].data_type) == ("=1+1", "s")
    (drop_down,) = book.active.data_validations.dataValidation
    assert (str(drop_down.sqref), drop_down.formula1) == ("F2:F5", "labels!$A$2:$A$3")
    assert [row[0] for row in book["labels"].values] == ["final", "x", "y"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.slow
def test_it_reads_back_after_libreoffice_saved_it(tmp_path):
    write_worksheet(read(CODING), Path("sheet.xlsx"))
    enter(Path("sheet.xlsx"), 3, final="x")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "ods", "sheet.xlsx"]
    subprocess.run(command, check=True, capture_output=True)
    study = read(CODING, gold="sheet.ods")
    assert given(study)["gold"] == "x . y x"
    assert not study.notices


def test_writing_again_keeps_what_was_entered(sheet):
    write_worksheet(read(CODING), sheet)
    enter(sheet, 2, id="2", final="y", reason="Talked", who="Ann")
    enter(sheet, 3, final="x", reason="Gone since")
    # Item 4 has left, 5 is new, and the coders no longer agree on 1.
    changed = {"c.csv": "id,text,A,B\n01,One,x,y\n02,=1+1,x,y\n03,<r>3</r>,y,y\n05,Five,x,x\n"}
    for _ in range(2):
        summary = write_worksheet(read(changed, gold=sheet.name), sheet)
        assert summary == WorksheetSummary(open=1, decided=1, agreed=2, departed=1)
        assert column(sheet, "id") == ["01", "02", "03", "05", "04"]
        assert column(sheet, "final") == ["", "y", "y", "x", "x"]
        assert column(sheet, "reason") == ["", "Talked", "", "", "Gone since"]
        assert column(sheet, "who") == ["", "Ann", "", "", ""]
    assert given(read(changed, gold=sheet.name))["gold"] == ". y y x"
    write_worksheet(read(CODING), sheet)
    assert column(sheet, "final") == ["y", "x", "x", "y"]


@pytest.mark.parametrize(
    ("cells", "message"), [({"final": "z"}, 'row 3: the decision "z"'), ({"id": "02"}, "row 3: ")]
)
def test_a_bad_worksheet_is_named_by_row_and_left_untouched(sheet, cells, message):
    write_worksheet(read(CODING), sheet)
    enter(sheet, 3, **cells)
    before = sheet.read_bytes()
    with pytest.raises(InputError, match=message):
        write_worksheet(read(CODING), sheet)
    assert sheet.read_bytes() == before


def test_a_slip_does_not_become_a_label(sheet):
    write_worksheet(read(CODING), sheet)
    enter(sheet, 3, final="xx")
    assert 'row 3: the decision "xx"' in refusal(CODING, gold=sheet.name)


def test_another_file_is_never_overwritten():
    with pytest.raises(InputError, match="the file exists"):
        write_worksheet(read(CODING), Path("c.csv"))
    assert Path("c.csv").read_text() == CODING["c.csv"]


def test_gold_and_the_latest_round_are_taken_over(sheet):
    rows = "id,round,A,B,Final,note\n1,1,x,y,,\n2,1,x,y,y,Rule 3\n1,2,x,x,,\n"
    summary = write_worksheet(read({"c.csv": rows}), sheet)
    assert summary == WorksheetSummary(open=0, decided=1, agreed=1)
    assert (column(sheet, "final"), column(sheet, "reason")) == (["y", "x"], ["Rule 3", ""])


@pytest.mark.parametrize(
    "rows",
    [
        "id,split,A,B\n1,dev,+,+\n2,dev,,\n2,test,-,-\n1,test,+,-\n",
        "text,A,B\nYes,+,+\nYes,,\nYes,-,-\nYes,+,-\n",
        "A,B\n+,+\n,\n-,-\n+,-\n",
    ],
    ids=["ids that restart", "repeated texts", "neither ids nor texts"],
)
def test_each_row_finds_its_item_again(sheet, rows):
    write_worksheet(read({"c.csv": rows}), sheet)
    enter(sheet, 2, final="-")
    write_worksheet(read({"c.csv": rows}), sheet)
    assert given(read({"c.csv": rows}, gold=sheet.name))["gold"] == "+ - -"


def test_a_codebook_with_sets(sheet):
    write({"a.csv": "id,move,tone\n1,1,p;q\n2,2,[]\n", "b.csv": "id,move,tone\n1,1,r\n2,2,[]\n"})
    study_file = (
        "annotations: [a.csv, b.csv]\nvariables: {move: , tone: {level: set, separator: ;}}"
    )
    assert write_worksheet(read({}, study_file), sheet).open == 1
    enter(sheet, 2, **{"final (tone)": "r + p"})
    assert write_worksheet(read({}, study_file), sheet).decided == 1
    study = read({}, study_file, gold=sheet.name)
    assert [given(study, 0)["gold"], given(study, 1)["gold"]] == ["1 2", "p + r (none)"]


def test_a_crowd_is_shown_as_votes(sheet):
    rows = "".join(f"1,w{i},{'xy'[i < 9]}\n" for i in range(12))
    write_worksheet(read({"c.csv": f"item,worker,label\n{rows}"}), sheet)
    assert column(sheet, "votes") == ["9 for y; 3 for x"]


def bare(pairs):
    return {"c.csv": "A,B\n" + "".join(f"{a},{b}\n" for a, b in pairs)}


@pytest.mark.parametrize("change", ["delete", "insert", "recode", "sort", "several"])
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_without_ids_no_decision_moves_or_is_lost(seed, change):
    draw, sheet = random.Random(seed), Path("sheet.csv")
    items = [(n, draw.choice(["xx", "yy", "zz", "xx", "xy", "yz", "zx"])) for n in range(30)]
    write_worksheet(read(bare(pair for _, pair in items)), sheet)
    decisions = {n: draw.choice(pair) for n, pair in items if pair[0] != pair[1]}
    for row, occurrence in enumerate(column(sheet, "occurrence"), 2):
        if (n := int(occurrence) - 1) in decisions:
            enter(sheet, row, final=decisions[n])
    if change in ("delete", "several"):
        del items[draw.randrange(10)]
    if change in ("insert", "several"):
        items.insert(draw.randrange(20, 29), (None, "yx"))
    if change in ("recode", "several"):
        items[15] = (items[15][0], "xz")
    if change == "sort":
        items.sort(key=lambda item: item[1])
    coding = bare(pair for _, pair in items)

    study = read(coding, gold=sheet.name)
    left_out = 0
    for (n, pair), gold in zip(items, given(study)["gold"].split(), strict=True):
        assert gold in (".", decisions.get(n, pair[0] if pair[0] == pair[1] else "."))
        left_out += n in decisions and gold == "."
    assert not left_out or "unplaced-decisions" in notices(study)
    assert change == "sort" or left_out <= 3

    summary = write_worksheet(read(coding), sheet)
    assert summary.decided + summary.departed == len(decisions)
    again = given(read(coding, gold=sheet.name))["gold"].split()
    for (n, pair), gold in zip(items, again, strict=True):
        assert gold in (".", decisions.get(n, pair[0]))


def test_a_worksheet_older_than_the_coding_is_noticed(sheet):
    write_worksheet(read(CODING), sheet)
    enter(sheet, 2, final="y")
    changed = {"c.csv": "id,text,A,B\n01,One,y,y\n02,=1+1,x,x\n03,<r>3</r>,x,y\n04,Four,y,x\n"}
    study = read(changed, gold=sheet.name)
    assert given(study)["gold"] == "y y . ."
    (notice,) = study.notices
    assert (notice.code, notice.count, notice.decided) == ("outdated-worksheet", 3, 1)
    write_worksheet(read(changed), sheet)
    assert not read(changed, gold=sheet.name).notices


def test_fewer_coders_do_not_make_a_worksheet_old(sheet):
    coding = {"c.csv": "id,A,B,C\n1,x,x,y\n2,y,y,y\n"}
    write_worksheet(read(coding), sheet)
    assert "outdated-worksheet" not in notices(read(coding, gold=sheet.name, coders=("A", "B")))


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_long_ids_survive_a_spreadsheet(tmp_path):
    ids = ["1234567890123456781", "1234567890123456782", "1.10", "1.1", "2024-01-02", "1e5"]
    coding = {
        "c.csv": "id,A,B\n" + "".join(f"{n},{x},{x}\n" for n, x in zip(ids, "xyxyxy", strict=True))
    }
    write_worksheet(read(coding), Path("sheet.csv"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--infilter=CSV:44,34,76",
        "--convert-to",
        "xlsx",
        "sheet.csv",
    ]
    subprocess.run(command, check=True, capture_output=True)
    study = read(coding, gold="sheet.xlsx")
    assert (given(study)["gold"], study.notices) == ("x y x y x y", ())


@pytest.mark.parametrize("extra", ["comment", "formula"])
def test_comments_and_formulas_are_left_in_a_copy(extra):
    sheet = Path("sheet.xlsx")
    write_worksheet(read(CODING), sheet)
    assert write_worksheet(read(CODING), sheet).copy is None
    book = openpyxl.load_workbook(sheet)
    if extra == "comment":
        book.active["F2"].comment = openpyxl.comments.Comment("Ask Bo", "Ann")
    else:
        book.active["G2"] = "=LEN(B2)"
    book.save(sheet)
    before = sheet.read_bytes()
    assert write_worksheet(read(CODING), sheet).copy.read_bytes() == before


def test_a_failed_write_is_a_message(sheet):
    Path("file").write_text("")
    with pytest.raises(InputError, match="cannot be written"):
        write_worksheet(read(CODING), "file" / sheet)


@pytest.mark.parametrize("seed", range(12))
def test_decisions_stay_with_their_texts_when_the_items_are_numbered_anew(seed):
    def coding(texts):
        rows = "".join(f"{n},Text {text},x,y\n" for n, text in enumerate(texts, 1))
        return {"c.csv": f"id,text,A,B\n{rows}"}

    chance, sheet = random.Random(seed), Path("sheet.csv")
    decided = {text: chance.choice("xy") for text in "abcdef"}
    write_worksheet(read(coding(decided)), sheet)
    for row, text in enumerate(column(sheet, "text"), 2):
        enter(sheet, row, final=decided[text[-1]])
    now = ["g", *chance.sample(list(decided), 4)]
    for _ in range(2):
        gold = given(read(coding(now), gold=sheet.name))["gold"]
        assert gold.split() == [decided.get(text, ".") for text in now]
        write_worksheet(read(coding(now)), sheet)
        kept = zip(column(sheet, "text"), column(sheet, "final"), strict=True)
        assert {text[-1]: final for text, final in kept if final} == decided
