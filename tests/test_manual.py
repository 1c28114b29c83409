"""The manual's examples for contributors work as it says."""

import json
import re
from pathlib import Path

from reportgen.analysis import evaluation
from reportgen.read import formats

ROOT = Path(__file__).parent.parent


def examples():
    text = (ROOT / "site_src/contributing.md").read_text(encoding="utf-8")
    names = {}
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, names)
    return names


def test_a_new_metric_and_a_new_format_each_take_one_registration(run, write, monkeypatch):
    new = examples()
    monkeypatch.setattr(evaluation, "AGAINST_GOLD", (*evaluation.AGAINST_GOLD, new["ErrorRate"]()))
    write("gold.ft", "__label__x One.\n__label__y Two.\n__label__y Three.\n__label__x Four.\n")
    write("m.csv", "text,label\nOne.,x\nTwo.,x\nThree.,y\nFour.,x\n")
    with formats.register(new["FASTTEXT"]):
        assert run("build", "--gold", "gold.ft", "--pred", "m.csv").exit_code == 0
    estimates = json.loads(Path("report/site/results.json").read_bytes())["estimates"]
    (rate,) = (e for e in estimates if e["metric"] == "error_rate")
    assert rate["low"] < rate["value"] == 0.25 < rate["high"]
    assert "The share that is wrong" in Path("report/site/worked-model--m.html").read_text("utf-8")


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^.*pytest.*$", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci/run").read_text("utf-8").splitlines()
