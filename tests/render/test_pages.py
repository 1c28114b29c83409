import csv
import json
import re
from urllib.parse import unquote, urlsplit

import pytest

from reportgen.render.site.pages import render_report
from reportgen.teach.lessons import accompanying
from tests.render.sites import pages

AWKWARD = [
    "<blink>x</blink>",
    "a|b *c* _d_",
    "$5 {{ 7*7 }} {: #id }",
    "积极 Էրֆէրէ",
    "[link](page.md) `code`",
    "1. # &amp; \\(x\\)",
    "=1+1",
    "__proto__",
]


@pytest.fixture(scope="module")
def showcase(example_site):
    site = example_site("hedging")
    return site, pages(site), json.loads((site / "results.json").read_text(encoding="utf-8"))


def test_every_link_leads_somewhere_in_the_site(showcase):
    site, found, _ = showcase
    for name, page in found.items():
        assert len(set(page.ids)) == len(page.ids), name
        for link in map(urlsplit, page.links):
            assert not link.netloc, name
            assert (site / unquote(link.path or name)).exists(), (name, link)
            if link.fragment:
                assert unquote(link.fragment) in found[link.path or name].ids, (name, link)


def test_every_estimate_has_its_working_under_its_id(showcase):
    _, found, results = showcase
    anchors = {anchor for name, page in found.items() if "worked" in name for anchor in page.ids}
    assert {estimate["id"] for estimate in results["estimates"]} <= anchors


def test_the_showcase_has_a_page_for_each_step_of_the_study(showcase):
    _, found, _ = showcase
    wanted = "index introduction data guidelines agreement gold model--few-shot comparison items"
    assert {f"{stem}.html" for stem in wanted.split()} <= set(found)
    assert "is not settled" in found["agreement.html"].text


def test_the_two_downloads_of_estimates_agree(showcase):
    site, _, results = showcase
    with (site / "estimates.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["id"], float(row["value"] or "nan")) for row in csv.DictReader(file)]
    defined = [(e["id"], e["value"]) for e in results["estimates"] if e["value"] is not None]
    assert [row for row in rows if row[1] == row[1]] == defined


def test_the_summary_of_fifty_sentences(example_site):
    text = pages(example_site("fifty-sentences"))["index.html"].text
    assert "the same label to 40 of 50 sentences (80%). Chance alone would give 58%" in text
    assert "0.524: moderate by Landis and Koch, weak by McHugh" in text


@pytest.mark.parametrize(
    ("study", "columns"),
    [
        ("", {"A": "xxx", "B": "xxx", "pred": "xxx"}),
        ("", {"A": "xy..", "B": "..xy", "pred": "xyxy"}),
        ("", {"A": "xy", "B": "yx", "pred": "xy"}),
        ("", {"gold": "xy", "pred": "qq"}),
        ("level: ordinal", {"A": "1", "B": "1", "C": "1", "gold": "1", "pred": "1"}),
        ("level: interval", {"A": "123", "B": "123", "pred": "12q"}),
        ("level: set", {"A": "xyx", "B": "xyy", "gold": "xyy", "pred": "xqy"}),
    ],
)
@pytest.mark.slow
def test_a_degenerate_study_gets_pages_without_nan(analysed, study, columns):
    for name, content in render_report(analysed(study, **columns), accompanying).files.items():
        if name.endswith(".md") and not name.startswith("lesson"):
            assert not re.search(r"\b(nan|NaN|None|inf)\b", content), name


@pytest.mark.slow
def test_users_text_stays_text_on_every_page_and_in_every_download(run, write, tmp_path):
    with (tmp_path / "c.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(n, f"</script>{w}", w, AWKWARD[n // 2], w, w) for n, w in enumerate(AWKWARD)]
        csv.writer(file).writerows([("id", "text", *AWKWARD[:2], "gold", AWKWARD[4]), *rows])
    columns = {"coders": AWKWARD[:2], "models": [AWKWARD[4]]}
    study = {
        "title": AWKWARD[0],
        "about": {"authors": AWKWARD[1], "sampling": AWKWARD[5], "description": AWKWARD[2]},
        "labels": {label: label for label in AWKWARD},
        "annotations": {"file": "c.csv", "columns": columns},
    }
    assert run("build", write("study.yml", json.dumps(study))).exit_code == 0
    found = pages(tmp_path / "report/site")
    assert not [name for name, page in found.items() if "blink" in page.tags]
    assert not [name for name, page in found.items() if "page.md" in page.links]
    for name in ("data.html", "agreement.html", "worked-kappa.html"):
        assert not [word for word in AWKWARD if word not in found[name].text], name
    assert f"The model {AWKWARD[4]} matches" in found["index.html"].text
    for path in (tmp_path / "report/site").rglob("*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            assert not [cell for row in csv.reader(file) for cell in row if cell.startswith("=")]


def test_authors_pages_keep_their_images_and_never_replace_a_generated_page(analysed, write):
    write("methods.md", "# Our methods\n\n![A plan](plan.svg)\n")
    write("plan.svg", "<svg/>")
    report = render_report(analysed("pages: [methods.md]", A="xxyy", B="xyyy"), accompanying)
    assert {"Our methods": "methods-page.md"} in report.navigation
    assert report.files["plan.svg"] == b"<svg/>"
    assert "## References" in report.files["methods.md"]


def test_a_large_study_shows_part_of_its_items_and_downloads_all(analysed, monkeypatch):
    monkeypatch.setattr("reportgen.render.site.items.MOST_ITEMS", 10)
    files = render_report(analysed(A="x" * 60 + "yy", B="x" * 61 + "y"), accompanying).files
    assert "10 of the 62 items" in files["items.md"]
    assert {60, 61} <= set(json.loads(files["items-data.js"].partition("=")[2][:-2])[0]["numbers"])
    assert len(files["ratings.csv"].splitlines()) == 63
