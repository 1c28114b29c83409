"""A study of spans with attributes and choices, from the export to the site and the bundle."""

import json
import random
import zipfile
from pathlib import Path

import pytest
from sklearn.metrics import cohen_kappa_score

from tests.read.formats.exports import annotation, choice, region, task

WORDS = ("soup", "cold", "very")


@pytest.fixture
def tones(write):
    """Writes an export with two coders and a model. Gives the tones of their shared spans."""
    rng, tasks, shared = random.Random(1), [], []
    for number in range(30):
        given = [{n: rng.choice("ppq") for n in range(3) if rng.random() < 0.8} for _ in range(3)]
        shared += [(tone, given[1][n]) for n, tone in given[0].items() if n in given[1]]
        ann, bo, model = (
            annotation(
                who,
                choice("stance", rng.choice("xy")),
                *(region(5 * n, 5 * n + 4, "F") for n in marked),
                *(choice("tone", tone, start=5 * n, end=5 * n + 4) for n, tone in marked.items()),
            )
            for who, marked in enumerate(given, 1)
        )
        text = " ".join([*WORDS, f"zebra{number}"])
        tasks.append(task(number, ann, bo, text=text) | {"predictions": [model]})
    write("e.json", json.dumps(tasks))
    return shared


def test_an_attribute_is_scored_on_the_shared_ranges(run, tones):
    estimates = json.loads(run("stats", "e.json", "--json").stdout)["estimates"]
    (kappa,) = (e for e in estimates if (e["metric"], e["variable"]) == ("cohen_kappa", "tone"))
    assert kappa["value"] == pytest.approx(cohen_kappa_score(*zip(*tones, strict=True)))
    assert kappa["n"] == len(tones)


@pytest.mark.slow
def test_the_site_and_the_bundle_hold_all_three_and_can_withhold_the_text(run, tones):
    given = ("e.json", "--pred", "m=e.json", "--withhold-text")
    assert run("build", *given).exit_code == run("appendix", *given, "-o", "b.zip").exit_code == 0
    estimates = json.loads(Path("report/site/results.json").read_bytes())["estimates"]
    assert {e["variable"] for e in estimates if e.get("model")} == {"spans", "stance", "tone"}
    assert run("verify", "b.zip").exit_code == 0
    with zipfile.ZipFile("b.zip") as bundle:
        written = [bundle.read(name) for name in bundle.namelist()]
    written += [path.read_bytes() for path in Path("report").rglob("*") if path.is_file()]
    assert not any(b"zebra1" in content for content in written)


def test_a_worksheet_is_refused_with_the_way_to_adjudicate(run, tones):
    refused = run("adjudicate", "e.json", "-o", "w.csv")
    assert (refused.exit_code, "in the annotation tool" in refused.output) == (2, True)
