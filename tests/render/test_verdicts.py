"""The first screen of studies with several variables."""

import re

import pytest

from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render.document.blocks import text_of
from reportgen.render.outline import Outline
from reportgen.render.site.pages import exhibits_of
from tests.conftest import DATA


def summary(results):
    return text_of(Outline(results).composer.page("pages/summary.md.j2"))


def column(flipped, items=100):
    """Alternating labels, of which the first `flipped` are the other one."""
    return ["xy"[(n + (n < flipped)) % 2] for n in range(items)]


@pytest.fixture
def codebook(write):
    """From each rater's columns. A rater whose name begins with "m" is a model."""

    def codebook(**raters):
        for name, columns in raters.items():
            cells = zip(*columns.values(), strict=True)
            write(f"{name}.csv", [("id", *columns), *((n, *row) for n, row in enumerate(cells))])
        keys = {"m": "predictions", "g": "gold"}
        files = {}
        for name in raters:
            files.setdefault(keys.get(name[0], "annotations"), []).append(f"{name}.csv")
        variables = {name: {} for columns in raters.values() for name in columns}
        study = "".join(f"{key}: {paths}\n" for key, paths in files.items())
        return compute([write("study.yml", f"{study}variables: {variables}\n")], Options())

    return codebook


def flips(**variables):
    return {name: column(flipped) for name, flipped in variables.items()}


def test_each_variable_is_named_under_its_answer(codebook):
    said = summary(
        codebook(
            A=flips(move=0, tone=0, topic=0),
            B=flips(move=2, tone=20, topic=44),  # κ = 0.96, 0.6 and 0.12
            model=flips(move=40, tone=10, topic=22),
        )
    )
    assert "reliable? Yes on move. Not settled on tone. No on topic." in said
    assert "coder? Yes on tone. No on move. It cannot be told on topic." in said
    assert "Items without gold. 44 of 100 items (variable “topic”)" in said
    assert "This limit also applies to two other variables." in said


def test_a_lone_variable_with_two_coders_or_a_model_has_its_verdict(codebook):
    said = summary(codebook(A=flips(move=0, tone=0), B=flips(move=2), model=flips(tone=10)))
    assert "Are the coders reliable on move? Yes." in said
    assert "How good is the model on tone? Better than always" in said


def test_a_codebook_without_coders_has_a_verdict_and_no_advice(codebook):
    said = summary(
        codebook(gold=flips(move=0, tone=0), m1=flips(move=4, tone=60), m2=flips(move=40, tone=62))
    )
    assert "commonest answer? Yes on move. Not clearly on tone." in said
    assert "Which model is best? m1. It alone" in said
    assert not re.search("[Cc]hoose", said)


@pytest.mark.parametrize(("invalid", "chief"), [(4, "Items without gold"), (40, "Invalid replies")])
def test_the_chief_limit_is_the_one_that_concerns_most_items(analysed, write, invalid, chief):
    write("m.csv", [("id", "label"), *enumerate([*column(0, 100 - invalid), *"?" * invalid], 1)])
    results = analysed("predictions: m.csv", A=column(0), B=column(12))
    assert f"What limits the claim most? {chief}." in summary(results)


def test_attributes_of_spans_have_a_verdict_and_each_its_own_coefficient(write, tmp_path):
    for coder in "AB":
        (tmp_path / coder).mkdir()
        for n in range(40):
            write(f"{coder}/{n}.txt", f"It may rain on day {n}.")
            force = 1 + (n + (coder == "B")) % 3
            attributes = f"A1\tSource T1 {'xy'[n % 2]}\nA2\tForce T1 {force}\n"
            write(f"{coder}/{n}.ann", f"T1\tHedge 3 6\tmay\n{attributes}")
    study = "annotations: [A, B]\nvariables: {Source: {}, Force: {level: ordinal}}\n"
    results = compute([write("study.yml", study)], Options())
    assert "And on the other variables? Yes on Source. No on Force." in summary(results)
    table = exhibits_of(results).get("table", "variables").content
    columns = {one.title: list(one.cells) for one in table.columns}
    names = [link.text for link in columns["Variable"]]
    assert dict(zip(names, columns["Coefficient"], strict=True)) == {
        "Source": "Cohen’s κ",
        "Force": "Quadratic κ",
    }


@pytest.mark.slow
def test_the_table_of_tags_warns_against_comparing_its_columns():
    assert "not to be compared" in summary(compute([DATA / "dependencies"], Options()))


def test_every_item_is_accounted_for_in_the_sentence_on_gold(analysed):
    results = analysed(A="xxxyyx", B="xxyy.y", C="xxx...")
    said = text_of(Outline(results).composer.macro("blocks/data.j2", "gold_finding", *results.main))
    # Of 6 items 5 have gold: 3 by agreement, 1 by a majority and 1 from a lone coder.
    assert re.findall(r"\d+", said) == ["5", "6", "3", "1", "1", "1"]


def test_many_notices_of_one_kind_are_folded_under_the_widest(codebook):
    none, some = flips(v1=0, v2=0, v3=0, v4=0), flips(v1=2, v2=30, v3=4, v4=6)
    outline = Outline(codebook(A=none, B=some, model=none))
    said = text_of(outline.composer.macro("sections/checks.j2", "every"))
    assert re.findall(r"(\d+) of 100 items", said) == ["30", "2", "4", "6"]
