"""The appendix as Markdown, and the authors' pages in a bundle."""

import re
import subprocess
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from tests.publish.outputs import CODING, members, needs

pytestmark = pytest.mark.slow


def test_the_appendix_has_pipe_tables_formulas_and_pictures_beside_it(run, write):
    assert run("appendix", write("coding.csv", CODING), "-o", "out/my notes.md").exit_code == 0
    page = Path("out/my notes.md").read_text(encoding="utf-8")
    assert re.search(r"(?m)^\| Cohen’s κ \| 0\.524 \[", page)
    assert r"= \frac{11}{21} \approx 0.524$$" in page
    assert not re.search(r"<\w|&#", page)
    pictures = re.findall('<img src="(.*?)"', MarkdownIt().render(page))
    assert len(pictures) == 2
    for address in pictures:
        assert ElementTree.parse(Path("out", unquote(address))).getroot().tag.endswith("svg")


def test_it_never_replaces_a_page_of_the_study(run, write):
    write("coding.csv", CODING), write("notes.md", "# Ours\n")
    study = write("study.yml", "annotations: coding.csv\npages: [notes.md]\n")
    assert run("appendix", study, "-o", "notes.md").exit_code == 2
    assert Path("notes.md").read_text() == "# Ours\n"


def test_a_bundle_holds_the_pages_that_quote_the_results(run, write):
    write("coding.csv", CODING), write("notes.md", "# Ours\n")
    write("found.md.j2", 'κ is {{ estimate("cohen_kappa") }}.\n\n{{ figure("headline") }}')
    study = write("study.yml", "annotations: coding.csv\npages: [notes.md, found.md.j2]\n")
    assert run("appendix", study, "-o", "bundle.zip").exit_code == 0
    packed = {name: data for name, data in members("bundle.zip").items() if "pages/" in name}
    assert set(packed) == {"pages/found.md", "pages/figures/headline.svg"}
    assert packed["pages/found.md"].decode().startswith("κ is 0.524.")
    assert run("verify", "bundle.zip").exit_code == 0


def test_pandoc_reads_every_formula(run, write):
    needs("pandoc")
    rows = [("id", "A", "B", "C"), *((*row, row[2]) for row in CODING[1:])]
    assert run("appendix", write("coding.csv", rows), "-o", "a.md").exit_code == 0
    done = subprocess.run(["pandoc", "--mathml", "a.md"], capture_output=True, check=True)
    assert b"Could not convert" not in done.stderr
    assert done.stdout.count(b'<math display="block"') == Path("a.md").read_bytes().count(b"\n$$")
