import random
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

import reportgen
from reportgen.model.bands import LANDIS_KOCH
from reportgen.publish.site.project import write_site
from reportgen.render.numbers import decimal
from reportgen.render.page import Report
from reportgen.teach import lessons

CELLS = [(a, b) for a in ("yes", "no") for b in ("yes", "no")]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    files = {name: text for name, text in lessons.course().files.items() if "explorer" in name}
    folder = tmp_path_factory.mktemp("explorer")
    write_site(Report("Learn", files, [{"Explorer": "explorer.md"}]), folder)
    return (folder / "site" / "explorer.html").as_uri()


@pytest.fixture
def explorer(page, address):
    page.goto(address)
    return page


def enter(page, counts):
    for (a, b), count in zip(CELLS, counts, strict=True):
        page.get_by_label(f"Coder A {a}, Coder B {b}").fill(str(count))


def shown(page):
    """Observed and expected agreement, κ and AC1. The first two may have further decimals."""
    return page.locator(
        "#explorer :is(#observed, #expected, #kappa, #ac1) .value"
    ).all_inner_texts()


def number(text):
    """A value or a line of working, worked out exactly as it is printed."""
    plain = text.translate(str.maketrans({"−": "-", "×": "*", "²": "**2", ",": None}))
    return eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", plain), {"Fraction": Fraction})


def agrees(texts, values):
    """To every decimal that is printed."""
    places = [len(text.partition(".")[2]) for text in texts]
    return texts == [decimal(*pair) for pair in zip(values, places, strict=True)]


def from_python(counts):
    table = [cell for cell, count in zip(CELLS, counts, strict=True) for _ in range(count)]
    results = reportgen.agreement(table, labels=["yes", "no"])
    kappa = results["cohen_kappa"]
    expected = next(step for step in kappa.steps if step.title == "Expected agreement")
    return [
        results["percent_agreement"].value,
        float(expected),
        kappa.value,
        results["gwet_ac1"].value,
    ]


def test_it_starts_from_the_fifty_sentences(explorer):
    assert shown(explorer) == ["0.800", "0.580", "0.524", "0.655"]
    assert explorer.locator("[data-total]").all_inner_texts() == ["15", "35", "15", "35", "50"]


def test_the_measures_follow_the_table_as_in_python(explorer):
    tables = [(1, 5, 5, 89), (0, 7, 9, 0), (25, 25, 25, 25), (13, 3, 3, 21), (3, 0, 0, 4)]
    tables += [(0, 6, 0, 0), (5, 3, 0, 0), (13, 1, 2, 0), (700, 41, 3, 256), (9, 0, 0, 0)]
    for counts in tables:
        enter(explorer, counts)
        values = from_python(counts)
        assert agrees(shown(explorer), values), counts
        if values[2] is not None:
            band = LANDIS_KOCH.band(values[2])
            assert f"would call {band}." in explorer.locator("#explorer [role=status]").inner_text()


@pytest.mark.parametrize(
    ("counts", "reason"),
    [
        ((0, 0, 0, 8), "only one answer was used"),
        ((0, 0, 0, 0), "no items"),
        ((1, -2, 3, 4), "whole number"),
        ((1, 2.5, 3, 4), "whole number"),
        ((1, "", 3, 4), "whole number"),
    ],
)
def test_no_value_is_said_in_words(explorer, counts, reason):
    enter(explorer, counts)
    assert shown(explorer)[2] == "undefined"
    assert reason in explorer.locator("#explorer [role=status]").inner_text()
    assert "NaN" not in explorer.locator("#explorer").inner_text()
    assert explorer.locator("[aria-invalid=true]").count() == (reason == "whole number")


def test_it_works_from_the_keyboard(explorer):
    explorer.get_by_role("button", name="Rare irony").press("Enter")
    explorer.get_by_label("Coder A yes, Coder B yes").press("ArrowUp")
    assert agrees(shown(explorer), from_python((2, 5, 5, 89)))


def test_each_line_of_working_gives_the_value_above_it(explorer):
    chance = random.Random(0)
    tables = [(1, 5, 5, 89), (1_000_000, 1, 1, 0), (999_999, 2, 0, 3), (1, 1, 1, 31)]
    tables += [[chance.randint(1, 10 ** chance.randint(0, 6)) for _ in CELLS] for _ in range(40)]
    boxes = explorer.locator("#explorer .measures > div")
    for counts in tables:
        enter(explorer, counts)
        values, lines = (boxes.locator(kind).all_inner_texts() for kind in (".value", ".working"))
        assert len(values) == 5
        assert agrees(values, [float(number(line)) for line in lines]), (counts, values, lines)


def test_after_back_the_measures_are_those_of_the_counts(explorer):
    enter(explorer, (1, 5, 5, 89))
    explorer.goto("about:blank")
    explorer.go_back()
    expect(explorer.get_by_label("Coder A no, Coder B no")).to_have_value("89")
    expect(explorer.locator("#kappa .value")).to_have_text("0.113")
