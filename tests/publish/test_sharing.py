"""Marked strings are planted in every input field, and every output is searched for them."""

import json
import re
from pathlib import Path

import pytest
import xlsxwriter

from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render.site.pages import render_report
from reportgen.teach.lessons import accompanying
from tests.publish.outputs import PAIRS, everything_in, needs, write_spans, write_trees

NAME, TEXT = "Zzname", "Zztext"
STUDY = f"""
title: A study by {NAME}author
about:
  authors: {NAME}author {NAME}surname and {NAME}second
  coders: {NAME}one and {NAME.upper()}TWO, who worked on {NAME}book.xlsx
  source: https://example.org/{NAME.lower()}surname/corpus
  guidelines: {NAME}guide.md
pages: [{NAME}page.md]
labels: {{y: As {NAME}one defined it, n: The rest}}
intervals: {{resamples: 100}}
annotations: {NAME}book.xlsx
gold: {{file: {NAME}gold.csv, columns: {{gold: {NAME}judge}}}}
predictions:
  - file: {NAME}run.csv
    about: {{model: FOLDER/weights, prompt: {NAME}prompt.txt, {NAME}one: tuned it}}
  - {{file: {NAME}other.csv, name: second try of {NAME}two, run: by {NAME}one}}
"""


@pytest.fixture
def planted(write, tmp_path):
    """The study raises the notices that quote names and texts."""
    head = ["id", "text", "group", "split", "note", f"{NAME}one", f"{NAME}two", f"{NAME}{TEXT}"]
    rows = [
        [
            *(f"{TEXT} id {n}", f"{TEXT} sentence {n % 49}", f"{TEXT} {NAME}one’s file {n // 5}"),
            *("dev" if n < 20 else "test", f"{TEXT} note by {NAME}two", *pair, f"remark {n}"),
        ]
        for n, pair in enumerate(PAIRS)
    ]
    pilot = [[*row[:6], "n", row[7]] for row in rows[:20]]
    with xlsxwriter.Workbook(f"{NAME}book.xlsx") as book:
        sheets = {
            f"round {NAME}a": [head, *pilot],
            f"round {NAME}b": [head, *rows, rows[0]],
            f"{NAME}readme": [["about"], ["Read this first"], ["And this"]],
        }
        for title, table in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(table):
                sheet.write_row(number, 0, row)
    gold = [[row[0], row[1] + "!?x" * (n == 3), row[5]] for n, row in enumerate(rows)]
    write(f"{NAME}gold.csv", [["id", "text", f"{NAME}judge"], *gold])
    replies = [
        [row[0], row[6] if n % 9 else f"{TEXT} reply", f"{TEXT} says {NAME}one"]
        for n, row in enumerate(rows)
    ]
    for name in ("run", "other"):
        write(f"{NAME}{name}.csv", [["id", "label", "note"], *replies])
    write(f"{NAME}guide.md", f"Ask {NAME}author. ![A figure]({NAME}figure.svg)")
    write(f"{NAME}page.md", f"See the [guidelines]({NAME}guide.md).")
    write(f"{NAME}figure.svg", "<svg/>")
    write(f"{NAME}prompt.txt", f"Label it as {NAME}two would.")
    return write("study.yml", STUDY.replace("FOLDER", tmp_path.as_posix()))


def exported(run, *arguments, targets=("report", "a.zip")):
    """Every output by name, with what the terminal showed."""
    found = {}
    for target in targets:
        done = run("build" if target == "report" else "appendix", *arguments, "-o", target)
        assert done.exit_code == 0, done.output
        # The list of what was replaced is the one place where the authors see the names.
        said = re.sub(r"(?m)^Replaced\..*\n(  .*\n)+(Left as.*\n(  .*\n)+)?", "", done.output)
        found |= {**everything_in(target), f"terminal for {target}": said}
    return found


def holding(mark, outputs):
    near = re.compile(f".{{0,30}}{re.escape(mark)}.{{0,30}}", re.IGNORECASE)
    marked = (name for name, text in outputs.items() if mark.lower() in text.lower())
    return {name: near.search(outputs[name])[0] for name in marked}


@pytest.mark.slow
def test_no_output_holds_a_name_a_text_or_an_absolute_path(run, planted, tmp_path):
    needs("pandoc")
    flags = ("--anonymous", "--withhold-text")
    outputs = exported(run, planted, *flags, targets=("report", "a.zip", "a.docx"))
    assert {"a.zip/appendix.pdf", "a.docx/docProps/core.xml"} < set(outputs)
    assert "report/site/search/search_index.json" in outputs
    for mark in (NAME, TEXT, str(tmp_path)):
        assert holding(mark, outputs) == {}
    assert 'src="attachment-1.svg"' in outputs["report/site/guidelines.html"]
    assert "report/site/attachment-1.svg" in outputs
    assert 'href="guidelines.html">guidelines' in outputs["report/site/page-1.html"]
    said = outputs["terminal for report"]
    assert all(kind in said for kind in ("the guidelines", "the prompts", "your pages"))
    assert run("verify", "a.zip").exit_code == 0


@pytest.mark.slow
def test_the_search_finds_what_is_not_hidden_but_never_a_path(run, planted, tmp_path):
    outputs = exported(run, tmp_path / planted, targets=["a.zip"])
    assert {"a.zip/appendix.pdf", "a.zip/results.json"} < set(holding(NAME, outputs))
    assert {"a.zip/appendix.pdf", "a.zip/data/items.csv"} < set(holding(TEXT, outputs))
    assert holding(str(tmp_path), outputs) == {}


@pytest.mark.parametrize(
    ("setting", "gone", "kept"), [("anonymous", NAME, TEXT), ("withhold_text", TEXT, NAME)]
)
@pytest.mark.slow
def test_each_setting_works_alone_from_the_study_file(write, planted, setting, gone, kept):
    write(planted, Path(planted).read_text(encoding="utf-8") + f"share: {{{setting}: true}}\n")
    results = compute([planted], Options())
    outputs = {
        name: f"{name} {content}"
        for name, content in render_report(results, accompanying).files.items()
    }
    assert holding(gone, outputs) == {}
    assert holding(kept, outputs)


def test_numbers_and_notices_do_not_change(planted):
    plain = compute([planted], Options())
    hidden = compute([planted], Options(anonymous=True, withhold_text=True))

    def numbers(results):
        return [(e.metric, e.value, e.n, e.interval) for e in results.estimates]

    assert numbers(hidden) == numbers(plain)
    codes = sorted(notice.code for notice in hidden.notices)
    assert codes == sorted(notice.code for notice in plain.notices)
    assert set(codes) > {
        *("constant-coder", "duplicate-rows", "ignored-columns", "invalid-predictions"),
        *("skipped-sheet", "split-leak", "text-differs"),
    }


@pytest.mark.parametrize("write_study", [write_trees, write_spans])
@pytest.mark.slow
def test_trees_and_spans_are_hidden_too(run, write, write_study):
    inputs = write_study(write, (f"{NAME}one", f"{NAME}two"), TEXT, f"{NAME}{TEXT}")
    outputs = exported(run, *inputs, "--anonymous", "--withhold-text")
    assert holding(NAME, outputs) == holding(TEXT, outputs) == {}

    def numbers(document):
        return [[e[key] for key in ("value", "low", "high")] for e in document["estimates"]]

    plain = json.loads(run("stats", *inputs, "--json").stdout)
    assert numbers(json.loads(Path("report/site/results.json").read_bytes())) == numbers(plain)
    assert run("verify", "a.zip").exit_code == 0
