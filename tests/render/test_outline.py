"""The verdicts, and who is told what."""

import random
import re
from collections import Counter

import pytest

from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render.document.blocks import Paragraph, text_of, walk
from reportgen.render.outline import Outline
from tests.conftest import DATA


def verdicts(results):
    return text_of(Outline(results).blocks("verdict"))


def table(same, differing):
    """Two coders with even shares of two labels, for whom κ is 2 p_o − 1."""
    return {"A": "xy" * (same + differing), "B": "xy" * same + "yx" * differing}


@pytest.mark.parametrize(
    ("same", "differing", "answer"),
    [
        (190, 10, "Yes."),  # κ = 0.9
        (17, 3, "Probably, but it is not settled."),  # 0.7 on 40 items
        (15, 5, "Not shown to be."),  # 0.5 on 40 items
        (120, 80, "No."),  # 0.2
    ],
)
def test_only_a_whole_interval_says_yes_or_no(analysed, same, differing, answer):
    said = verdicts(analysed(**table(same, differing)))
    assert said.startswith(f"Are the coders reliable? {answer} Cohen’s κ is")
    assert "The conventional bar is 0.600 (McHugh)" in said


def test_a_planned_target_replaces_the_convention(analysed):
    said = verdicts(analysed("plan: {target: 0.97}", **table(190, 10)))
    assert "reliable? No." in said and "planned target of 0.970" in said and "McHugh" not in said


def test_alpha_between_krippendorffs_two_bars_is_enough_for_tentative_conclusions(analysed):
    said = verdicts(analysed("plan: {metric: krippendorff_alpha}", **table(870, 130)))
    assert "Yes, for tentative conclusions." in said


def test_an_undefined_coefficient_gives_no_verdict(analysed):
    assert "It cannot be told." in verdicts(analysed(A="xxxx", B="xxxx"))


def test_matching_coders_who_hardly_agree_is_no_reason_to_replace_them(analysed, write):
    draw = random.Random(0)
    truth = draw.choices("xy", k=600)
    noisy = ["".join(t if draw.random() < 0.4 else draw.choice("xy") for t in truth) for _ in "ABC"]
    write("m.csv", [("id", "label"), *enumerate(truth, 1)])
    results = analysed("predictions: m.csv", **dict(zip("ABC", noisy, strict=True)))
    assert results.main[0].split.benchmark.verdict == "better"
    assert "stand in for a coder? The coders set too low a bar to tell." in verdicts(results)


@pytest.fixture
def codebook(write):
    rows = [
        (n, coder, "xy"[n % 2], 1 + (n + (coder == "B" and n < 30)) % 3)
        for n in range(60)
        for coder in "AB"
    ]
    write("c.csv", [("id", "coder", "topic", "tone"), *rows])
    study = "annotations: c.csv\nvariables: {topic: {}, tone: {level: ordinal}}\n"
    return compute([write("study.yml", study)], Options())


@pytest.mark.parametrize("place", ["terminal", "summary", "appendix"])
def test_a_codebook_opens_with_one_table(codebook, place):
    figures = (one for one in walk(Outline(codebook).blocks(place, 1)) if hasattr(one, "content"))
    columns = {column.title: list(column.cells) for column in next(figures).content.columns}
    assert list(columns) == [
        "Variable", "Level", "Items", "Observed", "Coefficient", "Value", "Reading",
    ]  # fmt: skip
    assert (columns["Level"], columns["Items"]) == (["nominal", "ordinal"], [60, 60])
    assert [cell.estimate.value for cell in columns["Observed"]] == [1, 0.5]


def test_a_codebooks_verdict_names_its_variables(codebook):
    assert "reliable? Yes on topic. No on tone." in verdicts(codebook)
    assert "The lowest coefficient is quadratic κ on tone" in verdicts(codebook)


@pytest.fixture(scope="module")
def showcase():
    outline = Outline(compute([DATA / "hedging"], Options()))
    pages = {"index": outline.composer.page("pages/summary.md.j2")}
    for page in outline.pages():
        pages[page.stem] = outline.composer.page(f"pages/{page.template}.md.j2", **page.context)
    return pages


@pytest.mark.slow
def test_no_page_gives_advice_to_the_author(showcase):
    for stem, blocks in showcase.items():
        assert not re.search(
            r"study\.yml|aliases|agenda|to choose|reportgen \w|--\w", text_of(blocks)
        ), stem
    assert "gave no label of the scheme" in text_of(showcase["data"])


@pytest.mark.slow
def test_no_finding_stands_on_three_pages(showcase):
    """Every model's page explains itself in the same words, so those count as one."""
    kinds = {}
    for stem, blocks in showcase.items():
        said = {text_of([one]) for one in walk(blocks) if isinstance(one, Paragraph)}
        kinds.setdefault(stem.partition("--")[0], set()).update(said)
    sentences = Counter(
        sentence
        for said in kinds.values()
        for sentence in {s for text in said for s in text.split(". ") if len(s) > 60}
    )
    assert [sentence for sentence, pages in sentences.items() if pages > 2] == []
