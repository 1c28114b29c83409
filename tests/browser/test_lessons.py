"""The lessons on a phone and on a desk, and a handout on paper."""

import re
import subprocess

import pytest

from reportgen.publish.site.exercises import write_exercises
from reportgen.publish.site.project import write_site
from reportgen.teach import lessons
from tests.publish.outputs import needs

CUT_OFF = """async () => {
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  await document.fonts.ready;
  for (let n = 0; n < 6; n++) await new Promise(requestAnimationFrame);
  return [document.documentElement, ...document.querySelectorAll(".equation, .scroll, pre > code")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    // In a folded calculation, a matrix of six labels' chances may scroll, and says that it does.
    .filter((box) => !(box.closest("details") && box.querySelector("td:nth-child(7)")))
    .map((box) => box.textContent.slice(0, 80));
}"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    write_site(lessons.course(), folder)
    return folder / "site"


@pytest.mark.parametrize("width", [390, 1280])
def test_no_formula_table_or_chart_is_cut_off(page, course, width):
    page.set_viewport_size({"width": width, "height": 800})
    cut = {}
    for path in sorted(set(course.glob("*.html")) - {course / "404.html"}):
        page.goto(path.as_uri())
        cut[path.name] = page.evaluate(CUT_OFF)
    assert len(cut) > 10
    assert {name: found for name, found in cut.items() if found} == {}


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_printed_handout_keeps_each_problem_and_its_table_on_one_page(page, tmp_path, paper):
    needs("pdftotext")
    write_exercises(tmp_path, seed=0, solutions=False)
    page.goto((tmp_path / "site/index.html").as_uri())
    command = ["pdftotext", "-layout", "-", "-"]
    text = subprocess.check_output(command, input=page.pdf(format=paper)).decode()
    for sheet in filter(str.strip, text.split("\f")):
        headings = re.findall(r"(?m)^\s*(?:\d\. [A-Zα]|Words for κ)", sheet)
        assert re.match(r"\s*(Practice problems|\d\. |Words for)", sheet), sheet
        assert len(headings) == len(re.findall(r"Table \d", sheet))
    assert len(re.findall(r"(?m)^\s*Total\s+\d", text)) == 3
    assert "0.61 to 0.80: substantial" in text
