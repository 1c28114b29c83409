"""A lab's site with a study of every task, under a path on a server that shows its 404.html."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import pytest
from playwright.sync_api import expect

from reportgen.analysis.tasks import TASKS
from reportgen.publish.report import build_report
from reportgen.read import Options
from reportgen.resources import EXAMPLES

TITLES = {
    "hedge-detector": "ヘッジの研究",
    "fifty-sentences": "Études <b> & co",
    "word-classes": "Части речи",
    "dependencies": "Trees",
    "stance-spans": "Spans",
    "word-senses": "Senses",
}
LINKS = """() => [...document.querySelectorAll("a[href]")].map(
  (link) => new URL(link.getAttribute("href"), location).href)"""


class LikeGitHubPages(SimpleHTTPRequestHandler):
    def send_error(self, code, *_):
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(Path(self.directory, "lab/site/404.html").read_bytes())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("lab")
    for name, title in TITLES.items():
        study = shutil.copytree(EXAMPLES / name, root / name) / "study.yml"
        text = re.sub("(?m)^title:.*", f"title: {title}", study.read_text("utf-8"))
        study.write_text(text.replace("name: detector", "name: 検出器"), "utf-8")
    studies = build_report([root / name for name in TITLES], Options(), root / "lab", "Our lab")
    assert {results.study.task for results in studies} == set(TASKS.names)
    return root


@pytest.fixture(scope="module")
def address(root):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(LikeGitHubPages, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/lab/site/"
        server.shutdown()


def test_every_page_opens_with_no_missing_file_and_no_script_error(page, root, address):
    site, faults, linked, lists = root / "lab/site", [], set(), 0
    page.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
    page.on("console", lambda said: said.type != "error" or faults.append(said.text))
    page.on("request", lambda sent: sent.url.startswith((address, "data:")) or faults.append(sent))
    for path in sorted(set(site.rglob("*.html")) - {site / "404.html"}):
        page.goto(address + quote(path.relative_to(site).as_posix()))
        linked |= {link for link in page.evaluate(LINKS) if link.startswith("http://127.")}
        if page.locator("#browser").count():
            expect(page.locator("#browser .found > li").first).to_be_visible()
            lists += 1
    assert faults == []
    assert lists >= len(TITLES)
    targets = {root / unquote(urlsplit(link).path).lstrip("/") for link in linked}
    assert site / "ヘッジの研究/model--検出器.html" in targets
    assert [path for path in targets if not path.exists()] == []


def test_tabs_and_search_results_name_their_study(page, address):
    page.goto(f"{address}etudes-b-co/agreement.html")
    expect(page).to_have_title("Agreement - Études <b> & co - Our lab")
    page.goto(f"{address}части-речи/index.html")
    expect(page).to_have_title("Части речи - Our lab")
    page.get_by_role("textbox", name="Search").press_sequentially("methods")
    for folder, title in (("trees", "Trees"), ("etudes-b-co", "Études <b> & co")):
        found = page.locator(f'.md-search-result__link[href*="/{folder}/methods"]')
        expect(found.first).to_contain_text(title)


def test_a_missing_page_leads_back_to_the_site_under_its_path(page, address):
    assert page.goto(f"{address}trees/moved/long/ago.html").status == 404
    page.get_by_role("link", name="Go to the first page").click()
    expect(page).to_have_url(f"{address}index.html")
