"""A site of several studies, and the ways in which a site is published."""

import json
import os
import re
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest
import yaml

from reportgen.publish.report import report_inputs
from reportgen.publish.site.workflow import WORKFLOW
from reportgen.read import Options
from tests.publish.outputs import CODING, needs

URL = "https://example.org/lab/reportgen.git"


@pytest.fixture
def studies(write):
    write("coding.csv", CODING)
    write("run.csv", [("id", "label"), *((n, first) for n, first, _ in CODING[1:])])
    write("one.yml", "title: Search <b>\nannotations: coding.csv\nshare: {anonymous: true}")
    write("two.yml", "title: Search\nannotations: coding.csv\npredictions: run.csv")
    return ["one.yml", "two.yml"]


def call(*words):
    identity = {"NAME": "Test", "EMAIL": "test@example.org"}
    env = {f"GIT_{who}_{k}": v for who in ("AUTHOR", "COMMITTER") for k, v in identity.items()}
    done = subprocess.run(words, env=os.environ | env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
def test_several_studies_give_one_site_with_an_index(run, studies):
    assert run("build", *studies, "--title", "Our studies").exit_code == 0
    site = Path("report/site")
    index = (site / "index.html").read_text(encoding="utf-8").partition("<article")[2]
    assert "Our studies" in index and "<b>" not in index
    assert unescape(index).count(">0.524</a>") == 3 and "The model run agrees" in index
    links = re.findall(
        r'href="(search-[^"#]+)#?([^"]*)"', unescape(index.partition("</article>")[0])
    )
    assert len({page.partition("/")[0] for page, anchor in links if anchor}) == 2
    for page, anchor in links:
        assert not anchor or f'id="{anchor}"' in (site / page).read_text(encoding="utf-8")
    folders = [(site / page).parent for page, _ in links if page.endswith("/index.html")]
    inputs = [json.loads((own / "results.json").read_bytes())["inputs"] for own in folders]
    assert list(map(list, inputs)) == [["file 1"], ["coding.csv", "run.csv"]]


@pytest.mark.slow
def test_studies_whose_addresses_depend_on_their_order_get_a_warning(run, write, studies):
    untitled = write("three.yml", "annotations: coding.csv")
    assert "its address changes" in run("build", studies[1], untitled).stderr
    assert Path("report/site/study-2/index.html").exists()


def test_a_preview_watches_the_files_of_every_study(studies):
    watched = {path.name for path in report_inputs(studies, Options())}
    assert watched == {*studies, "coding.csv", "run.csv"}


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["one.yml", "broken.yml"], "In the study broken.yml: "),
        (["one.yml", "two.yml", "--gold", "run.csv"], "belong to one study"),
        (["one.yml", "--title", "Ours"], 'Set "title" in study.yml'),
    ],
)
def test_mistakes_are_refused_before_anything_is_built(run, write, studies, words, says):
    write("broken.yml", "annotations: absent.csv")
    done = run("build", *words)
    assert done.exit_code == 2 and says in done.stderr and not Path("report").exists()


@pytest.mark.slow
def test_gh_deploy_pushes_the_site(run, write):
    needs("git")
    call("git", "init", "--bare", "remote.git")
    call("git", "init", ".")
    call("git", "remote", "add", "origin", "remote.git")
    call("git", "commit", "--allow-empty", "-m", "Start")
    assert run("build", write("coding.csv", CODING)).exit_code == 0
    call(sys.executable, "-m", "mkdocs", "gh-deploy", "--strict", "-f", "report/mkdocs.yml")
    pushed = call("git", "-C", "remote.git", "ls-tree", "-r", "--name-only", "gh-pages").split()
    assert {"index.html", "results.json", "assets/report.css", ".nojekyll"} <= set(pushed)
    assert "0.524" in unescape(call("git", "-C", "remote.git", "show", "gh-pages:index.html"))


def commands():
    steps = yaml.safe_load(WORKFLOW.read_text(encoding="utf-8"))["jobs"]["publish"]["steps"]
    return [step["run"] for step in steps if "run" in step]


def test_init_writes_a_workflow_beside_the_study_file(run, write):
    assert run("init", write("coding.csv", CODING), "--pages", URL).exit_code == 0
    assert commands() == [f"pip install git+{URL}", "reportgen build study.yml -o report"]
    assert Path("study.yml").exists()
    before = WORKFLOW.read_bytes()
    again = run("init", "--pages", ".")
    assert again.exit_code == 2 and "never overwritten" in again.stderr
    assert WORKFLOW.read_bytes() == before


def test_existing_studies_get_only_the_workflow(run, studies, tmp_path):
    Path("our: copy").mkdir()
    assert run("init", tmp_path / studies[0], studies[1], "--pages", "our: copy").exit_code == 0
    assert commands() == ["pip install './our: copy'", "reportgen build one.yml two.yml -o report"]
    assert not Path("study.yml").exists()


@pytest.mark.parametrize("source", ["reportgen", "..", "https://name:word@example.org/r.git"])
def test_a_source_that_the_workflow_should_not_use_is_refused(run, write, source):
    assert run("init", write("coding.csv", CODING), "--pages", source).exit_code == 2
    assert [path.name for path in Path().iterdir()] == ["coding.csv"]
