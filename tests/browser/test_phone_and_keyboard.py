"""Reports at 390 pixels and on a desk, by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

from reportgen.publish.report import build_report, compute
from reportgen.read import Options
from reportgen.render.math.wrapping import equation
from tests.conftest import DATA

PAGES = ["index.html", "agreement.html", "data.html", "comparison.html", "model--sampled.html"]
CHARTS = """() => [...document.querySelectorAll("figure.chart .scroll > svg")]
  .filter((svg) => svg.checkVisibility())
  .map((svg) => {
    const texts = [...svg.querySelectorAll("text")]
      .filter((t) => t.textContent && t.getAttribute("opacity") !== "0");
    const level = texts.filter((t) => !t.getAttribute("transform").includes("rotate"));
    const boxes = level.map((t) => [t.textContent, t.getBoundingClientRect()]);
    const touch = (a, b) => Math.min(a.right, b.right) > Math.max(a.left, b.left)
      && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
    const scale = svg.getScreenCTM().a;
    return {
      smallest: Math.min(...texts.map((t) => parseFloat(getComputedStyle(t).fontSize) * scale)),
      fills: svg.getBoundingClientRect().width / svg.parentElement.clientWidth,
      font: getComputedStyle(texts[0]).fontFamily,
      touching: boxes.flatMap(([one, a], n) =>
        boxes.slice(0, n).filter(([, b]) => touch(a, b)).map(([other]) => [one, other])),
    };
  })"""


@pytest.fixture
def visit(page, example_site):
    def visit(name, width=390):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto((example_site("hedging") / name).as_uri())

    return visit


@pytest.mark.parametrize("width", [390, 1280])
def test_charts_fill_the_column_with_legible_text_in_the_pages_font(page, visit, width):
    charts = []
    for name in PAGES:
        visit(name, width)
        charts += page.evaluate(CHARTS)
    assert len(charts) > 8
    assert min(chart["smallest"] for chart in charts) >= 11
    assert all(0.95 < chart["fills"] < 1.01 for chart in charts)
    assert {c["font"] for c in charts} == {
        page.evaluate("getComputedStyle(document.body).fontFamily")
    }
    assert not [pair for chart in charts for pair in chart["touching"]]


def test_a_table_that_scrolls_says_so_and_keeps_its_row_names(page, visit):
    visit("model--sampled.html")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    table = page.locator(".data.scrolls").first
    expect(table.locator("+ .scroll-hint")).to_be_visible()
    table.evaluate("box => box.scrollLeft = box.scrollWidth")
    name = table.locator("tbody tr > :first-child").first
    assert table.evaluate("box => box.scrollLeft") > 0
    assert name.bounding_box()["x"] == pytest.approx(table.bounding_box()["x"], abs=1)


def test_a_matrix_that_scrolls_keeps_its_row_names(page, write, tmp_path):
    rows = [(n, f"label{n % 16}", f"label{(n + (n > 60)) % 16}") for n in range(80)]
    build_report([write("c.csv", [("id", "A", "B"), *rows])], Options(), tmp_path / "report")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((tmp_path / "report/site/agreement.html").as_uri())
    box, kept = page.locator("figure.chart .scrolls"), page.locator(".row-names")
    box.evaluate("box => box.scrollLeft = box.scrollWidth")
    name = kept.get_by_text("label15", exact=True).and_(kept.locator("[text-anchor=end]"))
    name, cover = name.bounding_box(), kept.bounding_box()
    assert (
        cover["x"] <= name["x"] and name["x"] + name["width"] <= cover["x"] + cover["width"] < 195
    )
    assert cover["y"] == pytest.approx(box.bounding_box()["y"], abs=1)
    box.evaluate("box => box.scrollLeft = 0")
    expect(kept).to_have_count(0)


TOO_WIDE = """async (equations) => {
  const steps = document.createElement("div");
  steps.innerHTML = equations.map((one) => `<div class="equation">${one}</div>`).join("");
  document.querySelector("article").append(steps);
  await document.fonts.load("1em 'Report Math'");
  const wide = [...steps.children].filter((one) => one.scrollWidth > one.clientWidth + 1);
  return wide.map((one) => one.textContent);
}"""


@pytest.mark.parametrize("name", ["six-targets", "course-reviews", "stance-spans", "three-coders"])
def test_no_equation_scrolls_on_a_phone(page, example_site, name):
    estimates = compute([DATA / name], Options()).estimates
    steps = [step for one in {e.metric: e for e in estimates}.values() for step in one.steps]
    equations = list({equation(one) for step in steps for one in step.equations})
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((example_site("fifty-sentences") / "index.html").as_uri())
    assert len(equations) > 10
    assert page.evaluate(TOO_WIDE, equations) == []


def focused(page, selector):
    return page.evaluate("selector => !!document.activeElement.closest(selector)", selector)


def test_tab_does_not_cross_the_closed_drawer(page, visit):
    visit("agreement.html")
    for _ in range(8):
        page.keyboard.press("Tab")
        assert not focused(page, ".md-sidebar")
    assert focused(page, ".md-content")


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_the_menu_opens_and_closes_by_keyboard(page, visit, key):
    visit("agreement.html")
    menu = page.get_by_role("button", name="Menu")
    menu.press(key)
    expect(menu).to_have_attribute("aria-expanded", "true")
    assert focused(page, ".md-sidebar--primary")
    page.keyboard.press("Escape")
    expect(menu).to_have_attribute("aria-expanded", "false")
    expect(menu).to_be_focused()
    menu.press(key)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url(lambda address: "agreement.html" not in address)


def test_a_glossary_term_opens_by_keyboard_and_by_tap(page, visit, browser):
    visit("agreement.html")
    term, meaning = page.locator(".md-content abbr").first, page.locator(".term-meaning")
    term.press("Enter")
    expect(meaning).to_have_text(term.get_attribute("title"))
    page.keyboard.press("Escape")
    expect(meaning).to_be_empty()

    phone = browser.new_page(viewport={"width": 390, "height": 800}, has_touch=True)
    phone.goto(page.url)
    term, meaning = phone.locator(".md-content abbr").first, phone.locator(".term-meaning")
    term.tap()
    expect(meaning).to_be_in_viewport(ratio=1)
    expect(meaning).to_have_text(term.get_attribute("title"))
    phone.locator("h1").first.tap()
    expect(meaning).to_be_empty()
    phone.close()
