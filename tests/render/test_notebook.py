import re
import xml.etree.ElementTree as ET

import nbformat
import numpy as np
import pytest
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from nbclient import NotebookClient

import reportgen
from reportgen.model.step import solve
from reportgen.render.math import latex, plain_formulas
from tests.metrics.studies import random_study

A, B = list("y" * 15 + "n" * 35), list("y" * 10 + "n" * 5 + "y" * 5 + "n" * 30)
AWKWARD = ["$x$", r"\(y\)", "a|b", "<b>*c*</b>", "[d](e)", "\x1b[31m"]


def every_result():
    table = random_study(labels=12, raters=3, seed=0).table
    found = [
        reportgen.agreement(table, level="ordinal"),
        reportgen.agreement(table[:, :2], level="interval"),
        reportgen.evaluate(table[:, 0], table[:, 1]),
    ]
    return [result for results in found for result in results.values()]


@pytest.mark.slow
def test_a_real_kernel_shows_working_tables_and_charts():
    cells = [
        f"import reportgen, sys\nreportgen.cohen_kappa(a := {A}, b := {B})",
        "results = reportgen.agreement({'A': a, 'B': b})\nresults",
        "print({'altair', 'mkdocs'} & set(sys.modules))",
        "results.to_frame()",
        "results.chart()",
        "import altair\naltair.renderers.enable('svg')\nreportgen.evaluate(a, b).matrix_chart()",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=300, kernel_name="python3").execute()
    kappa, table, loaded, frame, chart, drawn = (cell.outputs[-1] for cell in notebook.cells)
    assert r"= \frac{11}{21} \approx 0.524$$" in kappa.data["text/markdown"]
    assert re.search(r"cohen.*kappa.*524.*moderate", table.data["text/markdown"])
    assert loaded.text == "set()\n"
    assert "gwet_ac1" in frame.data["text/html"]
    assert "vega" in chart.data["text/html"]
    assert "Gold: y; Model: n. Count: 5" in drawn.data["image/svg+xml"]


def test_print_gives_the_working_as_text():
    text = str(reportgen.cohen_kappa(A, B))
    assert "p_e = Σ_c a_c b_c = 0.7 × 0.7 + 0.3 × 0.3 = 0.58" in text
    assert re.search(r"\n +Total +35 +15 +50\n", text)
    assert re.search(r"\n +y +0.667 \[", str(reportgen.agreement({"A": A, "B": B})))


def test_each_printed_line_of_numbers_gives_its_result():
    as_python = str.maketrans({"×": "*", "−": "-", "²": "**2", "³": "**3", ",": ""})
    checked = 0
    for equation in (e for r in every_result() for step in r.steps for e in step.equations):
        for side in re.split(" [=≈] ", plain_formulas.equation(equation))[1:]:
            code = re.sub(r" \[.*?\]", "", side).translate(as_python)
            code = re.sub(r"√(\(.*\)|[\d.]+)$", r"\1**0.5", code)
            if re.fullmatch(r"[-+*/(). \d]+", code):
                assert eval(code) == pytest.approx(equation.result, rel=2e-3, abs=1e-3), side
                checked += 1
    assert checked > 200


def test_every_formula_is_latex_that_another_parser_knows():
    shown = "".join(result._repr_markdown_() for result in every_result())
    formulas = set(re.findall(r"\$\$(.*?)\$\$", shown))
    assert any("aligned" in formula for formula in formulas)
    for formula in formulas:
        one_line = re.sub(r"\\(begin|end)\{aligned\}|\\\\|&", "", formula)
        assert "\\" not in "".join(ET.fromstring(convert(one_line)).itertext()), formula


def test_large_small_and_undefined_numbers_in_latex():
    assert r"\frac{1{,}200}{0} = \mathrm{undefined}" in latex.equation(
        solve("x = a / b", a=1200, b=0)
    )
    assert r"2 \times 10^{-9}" in latex.equation(solve("x = 2 * a", a=1e-9))


def test_labels_stay_text():
    result = reportgen.cohen_kappa(AWKWARD * 2, AWKWARD + AWKWARD[::-1])
    page = MarkdownIt().enable("table").render(result._repr_markdown_())
    first = ET.fromstring(re.search("<table>.*?</table>", page, re.DOTALL)[0])
    heads = ["".join(cell.itertext()) for cell in first.iter("th")]
    assert set(heads) >= set(AWKWARD[:-1])
    # MathJax would take a pair of these for a formula, if they stood in one run of text.
    assert all(len(run) == 1 for run in first.itertext() if set(run) & set("$\\"))
    assert "\x1b" not in str(result)


def test_an_undefined_result_says_why():
    result = reportgen.cohen_kappa(["x"] * 3, ["x"] * 3)
    assert result.undefined in " ".join(str(result).split())
    assert r"\mathrm{undefined}" in result._repr_markdown_()
    nothing = reportgen.agreement([["x", None], [None, "y"]])
    assert "no item has two ratings" in str(nothing)
    for draw in (nothing.chart, nothing.matrix_chart):
        with pytest.raises(reportgen.InputError, match="nothing to draw"):
            draw()


def test_a_long_table_shows_its_first_rows():
    values = np.arange(100.0)
    result = reportgen.krippendorff_alpha({"A": values, "B": values % 97}, level="interval")
    assert "The first 8 of 100 rows." in str(result)
    assert len(str(result).splitlines()) < 150


def test_charts_hold_the_results_and_need_no_page():
    scores = reportgen.evaluate(A, B)
    crowd = reportgen.agreement({"A": A, "B": B, "C": A})
    for chart, said in (
        (scores.chart(), "Accuracy: 0.800"),
        (scores.chart(per_label=True), "y, Recall: 0.667"),
        (crowd.matrix_chart(), "One coder: y; Another coder: n. Count: 10"),
    ):
        specification = chart.to_json(ensure_ascii=False)
        assert said in specification
        assert "currentColor" not in specification
