"""Delimited text and workbooks, as people and programs save them."""

import datetime
import zipfile

import pandas as pd
import pytest
import xlsxwriter

from reportgen.read.files import limits
from tests.read.studies import given, notices, read, refusal, roles, write

PLAIN = "id,A,B\n1,x,x\n2,x,y\n3,y,y\n"
LABELS = {"A": "x x y", "B": "x y y"}
SAVED = {
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "pipes": PLAIN.replace(",", "|"),
    "spaces after commas": PLAIN.replace(",", ", "),
    "windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "utf-16": PLAIN.encode("utf-16"),
    "stated separator": "sep=;\n" + PLAIN.replace(",", ";"),
    "no last line end": PLAIN.strip(),
    "trailing commas": PLAIN.replace("\n", ",,\n"),
    "empty first column": ",id,A,B\n,1,x,x\n,2,x,y\n,3,y,y\n",
    "titles": "Pilot study\nCoder:,Ann\n\n" + PLAIN,
    "comment": "# made by a script, on Monday, twice\n" + PLAIN,
    "header again": "id,A,B\n1,x,x\nid,A,B\n2,x,y\n3,y,y\n",
    "footer": PLAIN + "\nTotal,3,3\n",
    "statistics below": PLAIN + "\nAgreement,67%,\nCohen's kappa,0.4,\n",
    "an item called like a total": "text,A,B\nOne,x,x\nTwo,x,y\nMean,y,y\n",
    "remark below": PLAIN + "\nChecked on Monday\n",
    "pandas index": ",A,B\n0,x,x\n1,x,y\n2,y,y\n",
    "pandas index twice": ",Unnamed: 0,A,B\n0,0,x,x\n1,1,x,y\n2,2,y,y\n",
    "R write.csv": '"","A","B"\n"1","x","x"\n"2","x","y"\n"3","y","y"\n',
    "R write.table": '"A" "B"\n"1" "x" "x"\n"2" "x" "y"\n"3" "y" "y"\n',
    "R escapes": 'text\tA\tB\n"a \\"b\\" c"\tx\tx\n"d"\tx\ty\n"e"\ty\ty\n',
    "line break in a cell": 'text,A,B\n"One, two, three\nfour",x,x\nFive,x,y\nSix,y,y\n',
    "bare quotes": 'text\tA\tB\n"Go, he said\tx\tx\nno," she said\tx\ty\n"Yes" then\ty\ty\n',
    "no known name": "Nr,A,B\n1,x,x\n2,x,y\n3,y,y\n",
    "coders alone": "A,B\nx,x\nx,y\ny,y\n",
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_however_a_table_was_saved_the_labels_are_the_same(content):
    assert given(read({"c.txt": content})) == LABELS


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("cp1252", ["größer", "naïve"]),
        ("cp932", ["ひていてき", "肯定的です"]),
        ("utf-8", ["é", "积极"]),
    ],
)
def test_encodings_are_detected(encoding, labels):
    content = PLAIN.replace("x", labels[0]).replace("y", labels[1]).encode(encoding)
    assert list(read({"c.csv": content}).variables[0].scheme.labels) == labels


def test_a_stated_encoding_is_used():
    files = {"c.csv": PLAIN.replace("x", "да").encode("cp1251")}
    assert given(read(files, "annotations: {file: c.csv, encoding: cp1251}"))["A"] == "да да y"
    assert "not in the encoding" in refusal(files, "annotations: {file: c.csv, encoding: utf-8}")


def test_a_quoted_cell_far_down_is_still_one_cell():
    rows = "".join(f"{i},plain,x,y\n" for i in range(3000))
    study = read({"c.csv": f'id,text,A,B\n{rows}last,"a, b",x,x\n'})
    assert study.items.texts[-1] == "a, b"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "c.csv: the file is empty"),
        ("id,A,B\n", "c.csv: the table is empty"),
        ("id,text,A,B\n1,Yes,x,x\n2,Well, no,x,y\n", "c.csv, row 3: the row has more"),
        ('id,text,A,B\n1,"a, b",x,x\n2,"Open,x,y\n3,"c, d",y,y\n', "c.csv, row 3: a quotation"),
        ('id,text,A,B\n1,"a, b",x,x\n2,"Go,x,y\n3,now",y,y\n4,e,x,y\n', "row 3: a quotation"),
        ("id,A,A\n1,x,y\n2,y,y\n", '2 columns are called "A"'),
        ("id,A,B\n1,x,y\n,y,y\n", "row 3: the row has a label but no id"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\xff\xfe\x81", "c.csv: "),
        (b"PK\x03\x04 cut off", "not a workbook"),
    ],
)
def test_a_broken_table_is_refused_with_its_place(content, message):
    assert message in refusal({"c.csv": content})


def test_short_rows_are_reported():
    study = read({"c.csv": "id,A,B\n1,x,x\n2,y\n3,y,y\n"})
    assert given(study)["B"] == "x . y"
    assert notices(study)["short-rows"] == {"file": "c.csv", "count": 1, "row": 3}


@pytest.mark.parametrize(
    "content",
    [
        "It may rain today.\tx\tx\nWe all left early.\tx\ty\nSo it goes on.\ty\ty\n",
        "1,x,x\n2,x,y\n3,y,y\n",
        "s1,x,x\ns2,x,y\ns3,y,y\n",
        "x,x\nx,y\ny,y\n",
    ],
)
def test_a_first_row_of_data_is_not_taken_for_a_header(content):
    study = read({"c.txt": content})
    assert given(study) == {"Coder 1": "x x y", "Coder 2": "x y y"}
    assert "no-header" in notices(study)


def test_a_label_that_is_also_a_column_name_makes_no_header():
    study = read({"c.csv": "1,code,text\n2,text,text\n3,code,code\n"})
    assert given(study)["Coder 1"] == "code text code"


def test_coders_may_be_called_like_labels():
    study = read({"c.csv": "id,A,B\n1,A,B\n2,B,B\n"})
    assert given(study) == {"A": "A B", "B": "B B"}


def test_triples_without_a_header_are_ratings():
    triples = "".join(f"{i},{c},{1 + i * c % 2}\n" for i in range(1, 40) for c in (1, 2, 3))
    assert roles(read({"c.csv": triples})) == ["id", "coder", "label"]


def test_a_stated_header_must_fit():
    assert "names 4 columns" in refusal(
        {"c.csv": "1,x,y\n"}, "annotations: {file: c.csv, header: [id, A, B, C]}"
    )


def test_a_stated_header_is_not_read_again_as_an_item():
    assert given(read({"c.csv": PLAIN}, "annotations: {file: c.csv, header: [id, A, B]}")) == LABELS


def test_every_row_is_accounted_for():
    study = read({"c.csv": "Title\n\nid,A,B,Words\n1,x,x,4\n\n2,,,5\n3,y,,9\n1,x,x,4\n"})
    (account,) = study.sources
    assert account.skipped == {"title": 1, "empty": 2, "no label": 1, "duplicate": 1}
    assert (account.rows, account.ratings, account.blanks) == (7, 3, 3)
    assert roles(study) == ["id", "coder", "coder", "ignored"]


def own_sheet(*labels):
    return [["ID", "Label"], *([i, label] for i, label in enumerate(labels, 1))]


def test_a_sheet_per_coder_beside_final_and_other_sheets():
    book = {
        "Instructions": [["Label each sentence."]],
        "Codebook": [["Code", "Definition"], ["x", "A hedge"], ["y", "No hedge"]],
        "Items": [["ID", "Topic"], [1, "news"], [2, "news"], [3, "sport"]],
        "A": own_sheet("x", "x", "y"),
        "B": own_sheet("x", "y", "y"),
        "Final": own_sheet("x", "y", ""),
        "Empty": [],
    }
    study = read({"c.xlsx": book})
    assert given(study) == LABELS | {"gold": "x y ."}
    assert list(study.items.ids) == ["1", "2", "3"]
    skipped = [n.sheet for n in study.notices if n.code == "skipped-sheet"]
    assert skipped == ["Instructions", "Codebook", "Items"]


def test_sheets_that_are_rounds_or_splits():
    rounds = read({"ann.xlsx": {"Round 2": own_sheet("x"), "Round 10": own_sheet("y")}})
    assert rounds.rounds == ("Round 2", "Round 10")
    assert given(rounds) == {"ann/Round 2": "x", "ann/Round 10": "y"}
    splits = read({"bo.xlsx": {"test": own_sheet("x"), "dev": own_sheet("y")}})
    assert given(splits) == {"bo": "x y"}
    assert splits.items.split.names == ("dev", "test")


def test_workbooks_with_like_sheets_are_named_by_file():
    study = read({"a.xlsx": {"Coding": own_sheet("x")}, "b.xlsx": {"Coding": own_sheet("y")}})
    assert given(study) == {"a": "x", "b": "y"}


def test_an_error_names_the_sheet_and_its_row():
    book = {"round1": [[], ["Pilot"], ["id", "A", "B"], [1, "x", "x"], [2, "y", "z"]]}
    assert refusal({"c.xlsx": book}, labels=("x", "y")).startswith(
        'c.xlsx, sheet "round1", row 5: B gave "z", which is not one of x, y.'
    )
    assert 'Did you mean "round1"' in refusal({}, "annotations: {file: c.xlsx, sheet: round 1}")


def test_a_label_that_became_a_date_is_refused():
    book = {"Sheet1": own_sheet("0", datetime.date(2020, 1, 2))}
    assert "row 3" in refusal({"c.xlsx": book})


def test_a_cell_merged_over_rows_holds_for_each():
    with xlsxwriter.Workbook("c.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["doc", "A", "B"], ["", "x", "x"], ["", "x", "y"]]):
            sheet.write_row(number, 0, row)
        sheet.merge_range("A2:A3", "essay")
    assert list(read({}, "annotations: c.xlsx").items.group.codes) == [0, 0]


def test_what_pandas_writes():
    frame = pd.DataFrame({"A": [1, 2, 2], "B": [1, None, 2]}, index=["p", "q", "r"])
    frame.to_csv("c.csv")
    frame.to_excel("c.xlsx")
    for name in ("c.csv", "c.xlsx"):
        study = read({}, f"annotations: {name}")
        assert given(study) == {"A": "1 2 2", "B": "1 . 2"}
        assert list(study.items.ids) == ["p", "q", "r"]


def test_a_far_cell_is_refused_before_the_sheet_is_loaded():
    with xlsxwriter.Workbook("c.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "id")
        sheet.write("XFD1048576", "stray")
    assert "1,048,576 rows by 16,384 columns" in refusal({}, "annotations: c.xlsx")


def test_repeated_cells_are_counted_before_the_sheet_is_loaded():
    cell = '<table:table-cell table:number-columns-repeated="1000" office:value-type="float"/>'
    row = f'<table:table-row table:number-rows-repeated="90000">{cell}</table:table-row>'
    with zipfile.ZipFile("c.ods", "w") as archive:
        archive.writestr("content.xml", f"<table:table>{row}</table:table>")
    assert "90,000 rows by 1,000 columns" in refusal({}, "annotations: c.ods")


def test_limits_on_size(monkeypatch):
    write({"c.csv": PLAIN})
    with zipfile.ZipFile("c.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 3_000_000)
    monkeypatch.setattr(limits, "UNPACKED_WORKBOOK_BYTES", 2_000_000)
    assert "unpacks to 3 MB" in refusal({}, "annotations: c.xlsx")
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    assert "beyond the limit" in refusal({}, "annotations: c.csv")
