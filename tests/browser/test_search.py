"""The page that answers a search comes among the first three."""

import re
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from reportgen.publish.report import build_report
from reportgen.read import Options
from tests.conftest import DATA


def first_pages(page, address, query):
    page.goto(address)
    page.get_by_role("textbox", name="Search").press_sequentially(query)
    marks = page.locator(".md-search-result__item")
    expect(page.locator(".md-search-result__meta")).to_contain_text("matching document")
    # Results are drawn after each key, and the last may be on their way.
    page.wait_for_timeout(150)
    links = marks.locator("> a:first-child").evaluate_all("all => all.map(a => a.href)")
    return [link.partition("/site/")[2] or link for link in links[:3]]


@pytest.mark.parametrize(
    ("example", "query", "answer"),
    [
        ("hedging", "F1", "model--|comparison"),
        ("hedging", "MCC", "model--"),
        ("hedging", "kappa", "agreement"),
        ("hedging", "alpha", "agreement"),
        ("hedging", "α", "agreement"),
        ("hedging", "are the coders reliable?", "index"),
        ("hedging", "confusion matr", "model--"),
        ("hedging", "few-shot prompt", "model--few-shot"),
        ("hedging", "0.774", "agreement|index"),
        ("fifty-sentences", "Cohen's", "agreement|index"),
        ("fifty-sentences", "cohen’s kappa", "agreement|index"),
        ("dependencies", "nmod", ".*deprel|parsing"),
        ("dependencies", "LAS", "parsing"),
    ],
)
def test_a_report_is_searched_from_a_file(page, example_site, example, query, answer):
    found = first_pages(page, (example_site(example) / "index.html").as_uri(), query)
    assert any(re.match(answer, name) for name in found), found


@pytest.mark.parametrize("query", ["zzzz", "constructor", "<img src=x onerror=boom()>", "(*:^~"])
def test_any_query_is_only_text(page, example_site, query):
    assert first_pages(page, (example_site("hedging") / "index.html").as_uri(), query) == []


def test_a_served_report_is_searched_too(page, example_site):
    files = partial(SimpleHTTPRequestHandler, directory=example_site("hedging"))
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        found = first_pages(page, f"http://127.0.0.1:{server.server_port}/index.html", "MCC")
        server.shutdown()
    assert "/model--" in found[0]


def test_labels_are_found_and_stay_text(page, run, write, tmp_path):
    label = "<img src=x onerror=boom()>"
    run("build", write("c.csv", f"id,A,B\n1,{label},{label}\n2,积极,{label}\n3,积极,积极\n"))
    address = (tmp_path / "report/site/index.html").as_uri()
    assert first_pages(page, address, "积极")
    assert first_pages(page, address, "onerror")
    expect(page.locator(".md-search-result")).to_contain_text(label)
    expect(page.locator(".md-search-result img")).to_have_count(0)


def test_a_lab_site_names_the_study_and_prefers_the_one_being_read(page, tmp_path):
    build_report([DATA / "fifty-sentences", DATA / "three-coders"], Options(), tmp_path / "lab")
    for index in (tmp_path / "lab/site").glob("*/index.html"):
        found = first_pages(page, index.as_uri(), "observed agreement")
        assert found[0].startswith(f"{index.parent.name}/")
    expect(page.locator(".md-search-result h1 small").first).to_be_visible()


def test_the_projects_site_answers_with_its_lessons_and_manual(page, tmp_path):
    command = [sys.executable, "-m", "mkdocs", "build", "--site-dir", tmp_path / "site"]
    subprocess.run(command, cwd=DATA.parent, capture_output=True, check=True)
    answers = {
        "kappa": "learn/lesson-kappa.html",
        "alpha": "learn/lesson-alpha.html",
        "F1": "learn/lesson-f1.html",
        "MCC": "statistics.html",
        "delimiter": "study-file.html",
        "nmod": "examples/dependencies/model--deprel--parser.html",
    }
    for query, answer in answers.items():
        assert answer in first_pages(page, (tmp_path / "site/index.html").as_uri(), query), query
