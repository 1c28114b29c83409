import re

import pytest

from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render.addresses import Addresses
from reportgen.render.working import worked_intervals, worked_pages
from tests.conftest import DATA
from tests.metrics.test_steps import check_interval_steps


@pytest.mark.parametrize("name", ["hedge-detector", "six-targets", "stance-spans", "word-senses"])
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
