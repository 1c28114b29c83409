import re
from pathlib import Path

import pytest

from reportgen.publish.report import build_report, compute
from reportgen.read import Options
from reportgen.render.addresses import MOST_VARIABLES_APART, Addresses
from reportgen.render.working import worked_intervals, worked_pages
from tests.conftest import DATA
from tests.metrics.test_steps import check_interval_steps


@pytest.mark.parametrize("name", ["hedge-detector", "six-targets", "stance-spans", "word-senses"])
@pytest.mark.slow
def test_each_headline_and_each_method_has_its_interval_worked(name):
    results = compute([DATA / name], Options())
    worked = worked_intervals(results, worked_pages(results, Addresses(results)))
    with_interval = [estimate for estimate in results.estimates if estimate.interval]
    assert {one.headline for layer in results.layers for one in layer.leading} <= worked.shown
    assert set(worked.examples) == {estimate.interval.method for estimate in with_interval}
    assert set(worked.examples.values()) <= worked.shown
    for estimate in with_interval:
        check_interval_steps(estimate)


def test_a_worked_page_shows_the_draws_and_a_models_page_is_folded(example_site):
    site = example_site("hedge-detector")
    page = (site / "worked-model--detector.html").read_text("utf-8")
    assert not re.search(r"<details[^>]* open", page)
    assert not re.search(r'<div class="anchor"', page)
    for said in (
        "Wilson’s bounds",
        "From that share to F1",
        "Draw the study again",
        " draws</title>",
    ):
        assert said in page
    for anchor in re.findall(r'href="worked-model--detector.html#([^"]+:interval)"', page):
        assert f'id="{anchor}"' in page


@pytest.mark.slow
def test_a_large_codebook_has_one_page_for_each_variable_and_every_link_finds_its_place(write):
    names = [f"v{n}" for n in range(MOST_VARIABLES_APART + 1)]
    for shift, rater in enumerate(("A", "B", "m")):
        rows = [(item, *("xy"[item % 2 != (item == shift)] for _ in names)) for item in range(12)]
        write(f"{rater}.csv", [("id", *names), *rows])
    study = f"annotations: [A.csv, B.csv]\npredictions: m.csv\nvariables: [{', '.join(names)}]\n"
    build_report([write("study.yml", study)], Options(), Path("report"))
    pages = {page.name: page.read_text("utf-8") for page in Path("report/site").glob("*.html")}
    assert {name for name in pages if "--" in name} == {f"variable--{v}.html" for v in names}
    # A navigation that named every variable would make the site grow with their square.
    assert "variable--v1.html" not in pages["variable--v0.html"]
    assert "variable--v1.html" in pages["variables.html"]
    anchors = {name: set(re.findall(r' id="([^"]+)"', page)) for name, page in pages.items()}
    for page in pages.values():
        for name, anchor in re.findall(r'href="([\w-]+\.html)(?:#([^"]+))?"', page):
            assert name in pages
            assert not anchor or anchor in anchors[name], (name, anchor)
