"""The README, the tutorial and the Teaching page, followed word for word."""

import html
import json
import os
import re
import shlex
import shutil
import webbrowser
from pathlib import Path

import pandas as pd
import pytest

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parent.parent
PIECE = re.compile(r"(?ms)^```(\w+)(?: title=\"(.*?)\")?\n(.*?)^```\n|^(?!```)\S.*?\n$")
FIGURE = re.compile(r"\b\d\.\d{3}\b|\b\d+%")


@pytest.fixture
def follow(run, monkeypatch, tmp_path):
    """Saves each file and runs each command of a page. Yields each paragraph and the last run."""
    monkeypatch.setattr(webbrowser, "open", lambda address: True)

    def commands(block):
        for line in block.splitlines():
            # Installing and testing are what CI does, word for word.
            for command in line.split(" && "):
                program, *words = shlex.split(command, comments=True)
                if program.endswith("reportgen"):
                    yield words

    def follow(page):
        done = None
        for piece in PIECE.finditer((ROOT / page).read_text("utf-8") + "\n"):
            language, name, block = piece.groups()
            if language in ("yaml", "csv"):
                Path(name or block.partition("\n")[0].removeprefix("# ")).write_text(block, "utf-8")
            elif language == "python":
                exec(block, {})
            elif language == "sh":
                for words in commands(block):
                    if "--example" in words:
                        (tmp_path / words[-1]).mkdir()
                        os.chdir(tmp_path / words[-1])
                    done = run(*words)
                    assert done.exit_code == 0, (words, done.output)
                    assert not re.search(r"\b0 open", done.output), words
            else:
                assert language is None, f"Nothing runs this block of {language}."
                yield " ".join(piece[0].split()), done

    return follow


def test_the_readme(follow, write, capsys):
    shutil.copytree(ROOT / "data/hedging", "data/hedging")
    coding = pd.read_csv(ROOT / "data/fifty-sentences/coding.csv")
    coding.to_excel("coding.xlsx", index=False)
    labels = pd.DataFrame({"id": coding.iloc[:, 0], "label": coding.iloc[:, -1]})
    labels.to_csv("gold.csv", index=False)
    write("llm.jsonl", "".join(json.dumps(row) + "\n" for row in labels.to_dict("records")))
    assert len(list(follow("README.md"))) > 10
    for made in ("report/site/index.html", "study.yml", "settle.xlsx", "appendix.html"):
        assert Path(made).exists()
    assert "0.500" in capsys.readouterr().out


def test_the_tutorial_and_each_figure_and_word_that_it_points_to(follow, example_site):
    """What a paragraph quotes is on a page that it links to, or in the last command's output."""
    missing, checked = {}, 0
    for paragraph, done in follow("site_src/tutorial.md"):
        links = re.findall(r"\(examples/([\w-]+)/([\w-]+)\.md", paragraph)
        pages = [(example_site(name) / f"{page}.html").read_text("utf-8") for name, page in links]
        seen = html.unescape(" ".join([*pages, done.output if done else ""]))
        seen = " ".join(re.sub("<[^>]*>", " ", seen).lower().split())
        words = re.findall(r"(?<!\*)\*(\w[^*]*)\*", paragraph) if links and done else []
        quoted = [*FIGURE.findall(paragraph), *words]
        checked += len(quoted)
        missing |= {one: paragraph[:60] for one in quoted if one.lower() not in seen}
    assert checked > 10
    assert missing == {}


def test_the_teaching_page_and_the_value_of_each_table(follow, run):
    checked = 0
    for paragraph, _ in follow("site_src/teaching.md"):
        for metric, value in re.findall(r"This gives `(\w+)` (\d\.\d+)", paragraph):
            estimates = json.loads(run("stats", "study.yml", "--json").stdout)["estimates"]
            found = next(e["value"] for e in estimates if e["metric"] == metric)
            assert found == pytest.approx(float(value), abs=0.0005)
            checked += 1
    assert checked == 3
    assert all(Path(name, "site/index.html").exists() for name in ("answers", "handout", "report"))


def test_a_worksheet_with_nothing_open_asks_for_nothing(run, write):
    done = run("adjudicate", write("c.csv", "id,A,B\n1,x,x\n2,y,y\n"), "-o", "w.csv")
    assert "0 open" in done.stderr and "Fill in" not in done.stderr
