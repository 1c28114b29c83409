import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def site(example_site):
    return example_site("hedging")


def visit(page, site, name):
    page.goto((site / name).as_uri())


def test_no_page_makes_a_network_request_or_is_wider_than_a_phone(page, site):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 375, "height": 700})
    for path in sorted(set(site.glob("*.html")) - {site / "404.html"}):
        visit(page, site, path.name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path.name
    assert any(address.endswith(".ttf") for address in requests)
    assert not [address for address in requests if not address.startswith("file:")]


def test_search_works_from_a_file(page, site):
    visit(page, site, "index.html")
    page.get_by_role("textbox", name="Search").press_sequentially("coincidence")
    expect(page.locator(".md-search-result__item").first).to_contain_text(
        "oincidence", timeout=30000
    )


@pytest.mark.parametrize("name", ["model--similar-words.html", "model--sampled.html"])
def test_each_cell_leads_to_exactly_its_items(page, site, name):
    visit(page, site, name)
    cells = page.locator("figure.chart").first.locator("svg:visible a")
    counts = [text.rpartition("Count: ")[2] for text in cells.locator("title").all_text_contents()]
    assert sum(map(int, counts)) == 80
    for place, count in enumerate(counts):
        cells.nth(place).click()
        expect(page.locator("#browser [role=status]")).to_contain_text(f"{count} sentence")
        expect(page.locator("#browser li")).to_have_count(int(count))
        page.go_back()


def test_a_cell_of_two_coders_and_the_way_back_to_all_items(page, example_site):
    visit(page, example_site("fifty-sentences"), "agreement.html")
    page.locator("svg:visible a", has_text="Coder A: yes; Coder B: no").click()
    expect(page.locator("#browser li")).to_have_count(5)
    expect(page.locator("#browser .status")).to_contain_text("Coder A gave “yes” and Coder B “no”")
    page.get_by_role("button", name="Show all").click()
    page.get_by_label("Show").select_option("disagree")
    expect(page.locator("#browser li")).to_have_count(10)


def test_items_are_searched_and_shown_as_text(page, run, write, tmp_path):
    text = "<img src=x onerror=boom()> </script>"
    run("build", write("c.csv", f"id,text,A,B\n1,{text},<b>,<b>\n2,Another one.,y,<b>\n"))
    visit(page, tmp_path / "report/site", "items.html")
    page.locator("#browser input").fill("ONERROR")
    expect(page.locator("#browser li .text")).to_have_text([text])
    expect(page.locator("#browser li :is(img, b)")).to_have_count(0)


def test_a_value_opens_its_folded_working(page, site):
    visit(page, site, "agreement.html")
    page.locator("table a[href*='coders-']").first.click()
    expect(page.locator("details[open] math").first).to_be_visible()


def test_charts_take_the_colour_of_the_text_in_dark_mode_and_in_print(page, site):
    def brightness():
        fill = page.locator("figure.chart text").first.evaluate("e => getComputedStyle(e).fill")
        return int(fill.partition("(")[2].partition(",")[0])

    page.emulate_media(color_scheme="dark")
    visit(page, site, "agreement.html")
    assert brightness() > 200
    page.emulate_media(media="print")
    assert brightness() < 50
