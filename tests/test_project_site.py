"""The project's own site, and the examples in its page on Python."""

import doctest
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

import reportgen
from tests.render.sites import Page

ROOT = Path(__file__).parent.parent


def manual(name):
    return (ROOT / "site_src" / name).read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_site_builds_strictly_and_needs_nothing_from_elsewhere(tmp_path):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    built = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert built.returncode == 0, built.stderr
    found = {path: Page(path) for path in tmp_path.rglob("*.html") if path.name != "404.html"}
    assert tmp_path / "learn/lesson-reliability.html" in found
    assert tmp_path / "examples/hedging/index.html" in found
    assert not (tmp_path / "hooks.py").exists()
    for path, page in found.items():
        assert not re.search(r'(src|<link[^>]* href)="(https?:)?//', path.read_text("utf-8")), path
        local = {link.path for link in map(urlsplit, page.links) if link.path and not link.scheme}
        assert [link for link in local if not (path.parent / unquote(link)).exists()] == [], path
    statistics = found[tmp_path / "statistics.html"]
    assert {"mfrac", "msub"} <= statistics.tags and not re.search(r"[$\\]|p_e", statistics.text)
    reference = found[tmp_path / "python.html"].text
    assert "reportgen.cohen_kappa(a, b, *, labels=None" in reference
    assert [name for name in reportgen.__all__ if name not in reference] == []


def test_the_python_page_runs():
    examples = doctest.DocTestParser().get_doctest(manual("python.md"), {}, "python.md", None, 0)
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    outcome = doctest.DocTestRunner(optionflags=flags).run(examples)
    assert outcome.attempted > 5
    assert not outcome.failed
