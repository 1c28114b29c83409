"""The manual's examples for contributors work as it says."""

import json
import re
from pathlib import Path

import pytest

from reportgen.analysis import sections, tasks
from reportgen.metrics.registry import METRICS, register
from reportgen.read import formats

ROOT = Path(__file__).parent.parent


def examples():
    text = (ROOT / "site_src/contributing.md").read_text(encoding="utf-8")
    names = {}
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, names)
    return names


@pytest.mark.slow
def test_a_new_metric_is_ranked_judged_and_shown_by_registration_alone(run, write):
    def replies(wrong):
        return "id,label\n" + "".join(f"{n},{'xy'[(n + (n < wrong)) % 2]}\n" for n in range(200))

    for name, wrong in (("gold", 0), ("poor", 90), ("good", 10)):
        write(f"{name}.csv", replies(wrong))
    plan = "plan: {metric: error_rate, target: 0.15}"
    write("study.yml", f"gold: gold.csv\npredictions: [poor.csv, good.csv]\n{plan}\n")
    with register(examples()["ErrorRate"]()):
        assert run("build", "study.yml").exit_code == 0
        assert run("appendix", "study.yml", "-o", "appendix.html").exit_code == 0
        terminal = run("stats", "study.yml").stdout
    assert "error_rate" not in METRICS.names

    site = Path("report/site")
    results = json.loads((site / "results.json").read_bytes())
    found = (e for e in results["estimates"] if e["metric"] == "error_rate")
    rates = {e["model"]: e for e in found if not e.get("variant")}
    assert rates["poor"]["value"] == 0.45
    assert rates["good"]["low"] < rates["good"]["value"] == 0.05 < rates["good"]["high"]
    (short,) = (n["message"] for n in results["notices"] if n["code"] == "below-target")
    assert "“poor”" in short
    assert "The share that is wrong" in (site / "worked-model--good.html").read_text("utf-8")
    pages = (site / "comparison.html", Path("appendix.html"))
    for shown in (terminal, *(page.read_text("utf-8") for page in pages)):
        words = " ".join(re.sub(r"<[^>]+>", "", shown).split())
        assert "best error rate is that of good" in words


@pytest.mark.slow
def test_a_new_format_takes_one_registration(run, write):
    new = examples()
    write("gold.ft", "__label__x One.\n__label__y Two.\n__label__y Three.\n__label__x Four.\n")
    write("m.csv", "text,label\nOne.,x\nTwo.,x\nThree.,y\nFour.,x\n")
    with formats.register(new["FASTTEXT"]):
        assert run("build", "--gold", "gold.ft", "--pred", "m.csv").exit_code == 0
    estimates = json.loads(Path("report/site/results.json").read_bytes())["estimates"]
    assert [e["value"] for e in estimates if e["id"] == "label.accuracy.model-m"] == [0.75]


@pytest.mark.slow
def test_a_new_task_takes_one_registration(run, write):
    write(
        "marks.csv",
        [("id", "Ann", "Bo"), *((n, "xy"[n % 2], "xy"[n % 2 or n == 0]) for n in range(8))],
    )
    write("study.yml", "task: essays\nannotations: marks.csv\n")
    with tasks.register(examples()["Essays"]()):
        assert run("build", "study.yml").exit_code == 0
        assert run("appendix", "study.yml", "-o", "appendix.html").exit_code == 0
        terminal = run("stats", "study.yml").stdout
    pages = (Path("report/site/agreement.html"), Path("appendix.html"))
    for shown in (terminal, *(page.read_text("utf-8") for page in pages)):
        assert "7 of 8 essays" in " ".join(re.sub(r"<[^>]+>", "", shown).split())
    assert "small-sample" not in Path("report/site/results.json").read_text("utf-8")
    refused = run("stats", "study.yml")
    assert refused.exit_code == 2
    assert "categories, senses, tokens" in " ".join(refused.output.split())


@pytest.mark.slow
def test_a_new_section_takes_one_registration(run, write):
    manual = (ROOT / "site_src/contributing.md").read_text(encoding="utf-8")
    write("workload.j2", re.findall(r"```jinja\n(.*?)```", manual, re.DOTALL)[0])
    write("c.csv", "id,Ann,Bo\n1,x,x\n2,y,y\n3,x,y\n4,y,\n5,x,\n")
    with sections.register(examples()["WORKLOAD"]):
        assert run("build", "c.csv").exit_code == 0
        assert run("appendix", "c.csv", "-o", "appendix.html").exit_code == 0
        terminal = run("stats", "c.csv").stdout
    pages = (Path("report/site/workload.html"), Path("appendix.html"))
    for shown in (terminal, *(page.read_text("utf-8") for page in pages)):
        words = " ".join(re.sub(r"<[^>]+>", " ", shown).split())
        assert "Workload The busiest coder gave 5 ratings." in words
    assert "Workload" not in run("stats", "c.csv").stdout


def test_the_guide_names_only_files_and_types_that_exist():
    guide = (ROOT / "site_src/contributing.md").read_text(encoding="utf-8")
    paths = re.findall(r"`((?:reportgen|templates)/[\w/]+\.\w+)`", guide)
    assert len(paths) > 10 and [path for path in paths if not (ROOT / path).exists()] == []
    glossary = guide.partition("## The core types")[2].partition("##")[0]
    source = "".join(path.read_text("utf-8") for path in (ROOT / "reportgen").rglob("*.py"))
    names = set(re.findall(r"`([A-Z]\w+)`", glossary))
    assert names and names <= set(re.findall(r"class (\w+)", source))


def test_the_manual_names_every_notice():
    declared = "".join(p.read_text("utf-8") for p in ROOT.glob("reportgen/model/notices/*.py"))
    codes = re.findall(r'code[\w, ]* = \(?\s*"([a-z-]+)"', declared)
    manual = "".join(path.read_text("utf-8") for path in ROOT.glob("site_src/*.md"))
    assert len(codes) > 50 and [code for code in codes if f"`{code}`" not in manual] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^.*pytest.*$", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci/run").read_text("utf-8").splitlines()
