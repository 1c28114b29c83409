import csv
import fnmatch
import io
import json
import re
import sys
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest
import vl_convert

from reportgen.publish.appendix import html
from reportgen.publish.export import export_appendix
from reportgen.read import Options
from reportgen.render.appendix import render_appendix
from reportgen.render.sections import checklist
from reportgen.render.writers.html import HtmlWriter
from reportgen.resources import EXAMPLES
from tests.publish.outputs import CODING, everything_in, members, needs, pdf_text

AWKWARD = ["#panic()", "$x$", "<script>", "*a*_b_", "\\input{c}", "=1+1", "50% & [d]"]


@pytest.fixture(scope="module")
def typical(tmp_path_factory):
    """The files in the bundle of a study with rounds, gold and several models."""
    target = tmp_path_factory.mktemp("appendix") / "a.zip"
    export_appendix([EXAMPLES / "hedging"], Options(), target, pytest.fail)
    return members(target)


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.slow
def test_a_typical_pdf_has_every_part_in_a_few_pages(typical):
    text = pdf_text(typical["appendix.pdf"])
    assert 3 <= len(re.findall(r"\bS\d+\b", text)) <= 7
    parts = ["Design and sample", "Agreement between coders", "Coders", "Models against gold"]
    parts += ["Comparison", "Where the coders disagree", "Worked calculation", "Limits", "Methods"]
    parts += ["Reporting checklist"]
    assert all(f"{number} {part}" in text for number, part in enumerate(parts, 1))
    assert "Krippendorff, K. (2011)" in text
    estimates = {e["id"]: e for e in json.loads(typical["results.json"])["estimates"]}
    alpha = estimates["label.krippendorff_alpha.round-main"]
    assert "{value:.3f} [{low:.3f}, {high:.3f}]".format(**alpha) in text
    assert f"{alpha['value']:.3f}" in typical["methods.txt"].decode()


def test_the_html_stands_alone(typical):
    page = typical["appendix.html"].decode()
    assert "<math" in page and "<svg" in page
    assert not re.search(r"<script|<link|<img|href=|url\((?!\"data:|#)", page)
    assert not [name for name in typical if name.endswith(".js")]


def test_each_numbered_table_and_figure_has_its_files(typical):
    page = typical["appendix.html"].decode()
    for kind, suffixes in (("Table", ("csv", "tex")), ("Figure", ("svg", "vl.json"))):
        numbers = [int(n) for n in re.findall(rf"<strong>{kind} (\d+)\.", page)]
        assert numbers == list(range(1, len(numbers) + 1)) and len(numbers) > 2
        stem = f"{kind.lower()}s/{kind.lower()}"
        for number, suffix in product(numbers, suffixes):
            assert len(fnmatch.filter(typical, f"{stem}-{number}-*.{suffix}")) == 1
    assert "<svg" in vl_convert.vegalite_to_svg(
        typical["figures/figure-2-coder-matrix.vl.json"].decode()
    )
    assert not [name for name, content in typical.items() if b"currentColor" in content]
    assert ElementTree.fromstring(typical["figures/figure-1-headline.svg"]).tag.endswith("svg")
    assert b"@article{cohen1960," in typical["references.bib"]


def test_a_table_as_csv_has_full_numbers_and_as_latex_only_ascii(typical):
    first = rows(typical["tables/table-3-coefficients.csv"])[0]
    assert float(first["Value, low"]) < float(first["Value"]) < float(first["Value, high"])
    assert len(first["Value"]) > 10
    assert rb"Krippendorff's $\alpha$ & 0." in typical["tables/table-3-coefficients.tex"]
    assert all(content.isascii() for name, content in typical.items() if name.endswith(".tex"))


@pytest.mark.slow
def test_word_gets_native_equations_tables_and_pictures(run, write):
    needs("pandoc")
    assert run("appendix", write("coding.csv", CODING), "-o", "a.docx").exit_code == 0
    parts = members("a.docx")
    for name in parts:
        if name.endswith((".xml", ".rels")):
            ElementTree.fromstring(parts[name])
    document = parts["word/document.xml"].decode()
    assert "<m:f>" in document and "<w:tbl>" in document and "0.524" in document
    assert len([name for name in parts if name.endswith(".png")]) == 2
    used = set(re.findall(r'<w:(?:p|r|tbl)Style w:val="(\w+)"', document))
    assert used <= set(re.findall(r'w:styleId="(\w+)"', parts["word/styles.xml"].decode()))


@pytest.mark.slow
def test_users_text_stays_as_typed_in_every_format(run, write):
    needs("pandoc")
    write("coding.csv", [("id", "A", "B"), *((n, x, x) for n, x in enumerate(AWKWARD * 2))])
    write("study.yml", f"title: '{' '.join(AWKWARD)}'\nannotations: coding.csv")
    for target in ("a.zip", "a.docx"):
        assert run("appendix", "study.yml", "-o", target).exit_code == 0
    outputs, packed = everything_in("a.zip") | everything_in("a.docx"), members("a.zip")
    for name in ("a.zip/appendix.pdf", "a.zip/appendix.html", "a.docx/word/document.xml"):
        assert [label for label in AWKWARD if label not in outputs[name]] == [], name
    assert b"<script" not in packed["appendix.html"]
    assert "'=1+1" in [row["Label"] for row in rows(packed["tables/table-1-labels.csv"])]
    assert rb"\textbackslash{}input\{c\}" in packed["tables/table-1-labels.tex"]
    assert rb"50\% \& {[}d{]}" in packed["tables/table-1-labels.tex"]
    assert run("verify", "a.zip").exit_code == 0


def test_a_glyph_that_no_font_has_gets_a_warning(run, write):
    write("coding.csv", CODING)
    write("study.yml", "title: Private \U0010fffd\nannotations: coding.csv")
    done = run("appendix", "study.yml", "-o", "a.pdf")
    assert done.exit_code == 0 and "No font on this computer has" in done.stderr
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("target", "remedy"),
    [("a.pdf", "pip install typst"), ("a.docx", "apt install pandoc"), ("a.rtf", ".docx, .zip")],
)
def test_what_cannot_be_written_says_what_to_do(run, write, monkeypatch, target, remedy):
    monkeypatch.setitem(sys.modules, "typst", None)
    monkeypatch.setenv("PATH", "")
    done = run("appendix", write("coding.csv", CODING), "-o", write(target, "earlier"))
    assert done.exit_code == 2 and remedy in done.stderr
    assert Path(target).read_text() == "earlier"


def test_without_typst_a_bundle_has_the_html_and_says_so(run, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    done = run("appendix", write("coding.csv", CODING), "-o", "a.zip")
    assert "HTML only" in done.stderr
    assert [name for name in members("a.zip") if "appendix" in name] == ["appendix.html"]


def test_a_write_that_fails_halfway_leaves_the_earlier_file(run, write, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    done = run("appendix", write("coding.csv", CODING), "-o", write("a.html", "earlier"))
    assert done.exit_code == 2 and Path("a.html").read_text() == "earlier"
    assert sorted(path.name for path in Path().iterdir()) == ["a.html", "coding.csv"]


@pytest.mark.parametrize(
    ("study", "columns", "shows"),
    [
        ("", {"A": "xxx", "B": "xxx"}, "undefined"),
        ("", {"A": "xy..", "B": "..xy"}, "No item was rated by two coders"),
        ("level: interval", {"A": "12345", "B": "22355", "C": "1334."}, "ICC(2,1)"),
        ("level: set", {"A": "xyxy", "B": "xyyy"}, "MASI"),
        ("", {"gold": "xyxy", "pred": "xy?y"}, "The model"),
    ],
)
@pytest.mark.slow
def test_unusual_studies_get_an_appendix(analysed, study, columns, shows):
    page = html.as_html(render_appendix(analysed(study, **columns))).decode()
    assert shows in page and not re.search(r">(nan|None)<", page)


def statuses(results):
    return {one.topic: one.status for one in checklist.answers(results)}


def test_the_checklist_asserts_nothing_that_nobody_declared(analysed):
    results = analysed(A="xyxyxx", B="xyyyxx", pred="xyxyyx")
    found = statuses(results)
    computed = {topic for topic, status in found.items() if status == "computed"}
    assert computed == {"adjudication", "uncertainty", "runs", "invalid_replies"}
    assert set(found.values()) == {"computed", "missing"}
    assert "independently" not in HtmlWriter().write(render_appendix(results).blocks)


@pytest.mark.parametrize(("blind", "status"), [("true", "computed"), ("false", "missing")])
def test_agreement_counts_as_before_discussion_only_if_coding_was_blind(analysed, blind, status):
    found = statuses(analysed(f"about: {{blind: {blind}}}", A="xyxy", B="xyyy"))
    assert (found["blind"], found["before_discussion"]) == ("declared", status)
    assert "prompts" not in found


def test_a_prompt_is_missing_if_any_model_lacks_one(analysed, write):
    write("m.csv", [("id", "label"), *enumerate("xyxy", 1)])
    study = """predictions:
      - {file: m.csv, name: a, about: {model: m-1, prompt: Say x or y.}}
      - {file: m.csv, name: b, about: {model: m-1}}"""
    results = analysed(study, A="xyxy", B="xyyy")
    found = statuses(results)
    assert (found["model_version"], found["prompts"]) == ("declared", "missing")
    assert "Given for a. Not declared for b." in HtmlWriter().write(render_appendix(results).blocks)
