"""The item browser finds what the pages say there is."""

from random import Random

import pytest
from playwright.sync_api import expect

from reportgen.publish.report import build_report
from reportgen.read import Options

LABELS = [f"tag{chr(97 + n)}" for n in range(7)]


@pytest.fixture(scope="module")
def sets(tmp_path_factory):
    """Three coders' sets, most of them too rare for a row of the matrix."""
    random, folder = Random(0), tmp_path_factory.mktemp("sets")
    given = [[random.sample(LABELS, random.randint(1, 3)) for _ in "ABC"] for _ in range(80)]
    rows = (f"{n},{','.join(map('|'.join, item))}\n" for n, item in enumerate(given))
    (folder / "coding.csv").write_text("id,A,B,C\n" + "".join(rows))
    (folder / "study.yml").write_text("level: set\nannotations: coding.csv\n")
    build_report([folder / "study.yml"], Options(), folder / "report")
    return folder / "report/site", given


def status(page):
    return page.locator("#browser .status")


def test_the_filter_finds_a_label_in_every_set_that_holds_it(page, sets):
    site, given = sets
    page.goto((site / "items.html").as_uri())
    choice = page.locator("#browser select[name=label]")
    assert sorted(choice.locator("option").all_text_contents()) == ["Any", *LABELS]
    for label in LABELS:
        choice.select_option(label=label)
        holding = sum(any(label in one for one in item) for item in given)
        expect(page.locator("#browser [role=status]")).to_have_text(f"{holding} items")


def test_a_pair_of_confused_labels_leads_to_its_items_though_both_are_pooled(page, sets):
    for row in range(5):
        page.goto((sets[0] / "gold.html").as_uri())
        cells = page.locator("#table-confused-labels tbody tr").nth(row).locator("td")
        count = cells.nth(1).inner_text()
        cells.first.get_by_role("link").click()
        expect(page.locator("#browser [role=status]")).to_have_text(f"{count} items")


def test_a_cell_of_coincidences_says_why_it_has_fewer_items(page, example_site):
    page.goto((example_site("hedging") / "agreement.html").as_uri())
    page.locator("#figure-coder-matrix svg:visible a", has_text="Count: 118").click()
    expect(status(page)).to_contain_text("42 sentences")
    expect(status(page)).to_contain_text("Their cell says 118, as it counts pairs of ratings")


@pytest.mark.parametrize(
    "query",
    [
        "cell=1.99.2.0",
        "cell=99.0.2.0",
        "cell=x",
        "wrong=99",
        "route=x",
        "confused=0.999",
        "label=99",
    ],
)
def test_an_address_that_names_nothing_says_so(page, sets, query):
    page.goto(f"{(sets[0] / 'items.html').as_uri()}?{query}")
    expect(status(page)).to_contain_text("names something that the report does not have")
    expect(page.locator("#browser")).not_to_contain_text("undefined")
