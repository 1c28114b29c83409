"""A report shows how its files were read."""

import re
from pathlib import Path

import pytest

import reportgen
from reportgen.resources import TEMPLATES

CODING = (
    "id,E-mail,Sarah,Dev\n1,a@example.org,in,in\n2,b@example.org,in,out\n3,c@example.org,out,out\n"
)


def data_page(write, study):
    write("coding.csv", CODING)
    reportgen.analyse(write("study.yml", study)).write("report")
    return Path("report/site_src/data.md").read_text(encoding="utf-8")


def test_the_finding_names_the_coders(run, write):
    assert "Sarah and Dev gave the same label" in run("stats", write("c.csv", CODING)).stdout


@pytest.mark.slow
def test_the_data_page_gives_roles_reasons_and_first_rows(write):
    page = data_page(write, "annotations: {file: coding.csv, columns: {id: id}}")
    assert re.search(r"\| id +\| id +\| Stated.*1 · 2 · 3", page)
    assert re.search(r"\| Dev +\| coder +\| Guessed.*in · out · out", page)
    assert "example.org" not in page


@pytest.mark.slow
def test_a_shared_report_shows_no_first_rows(write):
    page = data_page(write, "annotations: coding.csv\nshare: {anonymous: true}")
    assert "Guessed" in page and " · " not in page and "Dev" not in page


def test_every_reason_is_worded():
    worded = set(re.findall(r'"([a-z-]+)":', (TEMPLATES / "sections/data.j2").read_text("utf-8")))
    code = "".join(
        p.read_text("utf-8") for p in Path(reportgen.__file__).parent.glob("read/**/*.py")
    )
    given = set(re.findall(r'(?:CONTENT|NAME), "([a-z-]+)"', code))
    assert len(given) > 10 and given <= worded
