"""Delimiters, and the links in authors' prose."""

import csv
import io
import random

import pytest

from tests.read.studies import given, read, refusal

WORDS = ["the", "cat,", "sat;", "it's", '"mat"', "a|b", "so:", "3,5", "'ok'", "line\nbreak"]


@pytest.mark.parametrize("seed", range(40))
def test_what_a_csv_writer_wrote_comes_back(seed):
    draw, file = random.Random(seed), io.StringIO()
    texts = [f"{' '.join(draw.choices(WORDS, k=5))} {n}" for n in range(draw.choice([3, 30]))]
    rows = [[n, text, *draw.choices(["yes", "not sure"], k=2)] for n, text in enumerate(texts)]
    writer = csv.writer(file, delimiter=draw.choice(",;\t"), quoting=draw.choice([0, 1]))
    writer.writerows([["id", "text", "A", "B"], *rows])
    study = read({"c.csv": file.getvalue()})
    assert study.items.texts.tolist() == texts
    assert given(study)["B"] == " ".join(row[3] for row in rows)


@pytest.mark.parametrize(("stated", "mark"), [('":"', ":"), ("tab", "\t"), ("space", " ")])
def test_a_stated_delimiter_is_used(stated, mark):
    files = {"c.csv": "id_A_B\n1_x,1_x,1\n2_x,1_y,2\n".replace("_", mark)}
    study = read(files, f"annotations: {{file: c.csv, delimiter: {stated}}}")
    assert given(study) == {"A": "x,1 x,1", "B": "x,1 y,2"}


def test_a_delimiter_is_one_character():
    assert "one character" in refusal({}, "annotations: {file: c.csv, delimiter: comma}")


def test_a_comma_in_one_reply_of_a_list_divides_nothing():
    files = {"g.csv": "label\nx\ny\nx\ny\n", "m.txt": "x\nWell, y\nx\nx\n"}
    assert given(read(files, gold="g.csv", predictions=("m.txt",)))["m"] == "x ! x x"


@pytest.mark.parametrize(
    ("page", "linked"),
    [
        ("![a](a.png 'title')", True),
        ("![a][plot]\n\n[plot]: a.png", True),
        ("!!! note\n\n    ![a](a.png)", True),
        ("<figure markdown>\n![a](a.png)\n</figure>", True),
        ('<p><img width="9" src="a.png"></p>', True),
        ("| a |\n|---|\n| [a](a.png) |", True),
        ("Text[^1]\n\n[^1]: See [a](a.png)", True),
        ("Text[^1]\n\n[^1]: a.png", False),
        ("``a ` ![a](a.png)``", False),
        ("- item\n\n    ```\n    ![a](a.png)\n    ```", False),
        ("<!--\n\n![a](a.png)\n\n-->", False),
        ("labels\\[0](a.png)", False),
    ],
)
def test_links_are_found_as_markdown_means_them(page, linked):
    files = {"c.csv": "A,B\nx,x\nx,y\n", "p.md": page, "a.png": b"image"}
    study = read(files, "annotations: c.csv\npages: p.md")
    assert list(study.pages[0].attachments) == ["a.png"] * linked


def test_a_linked_file_may_have_a_space_in_its_name():
    files = {"c.csv": "A,B\nx,x\nx,y\n", "p.md": "![](my plot.png)", "my plot.png": b"image"}
    assert read(files, "annotations: c.csv\npages: p.md").pages[0].attachments
