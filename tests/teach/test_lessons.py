import html
import re

import pytest

from reportgen.model.estimate import Family
from reportgen.publish.report import compute
from reportgen.read import Options
from reportgen.render.addresses import Addresses
from reportgen.render.library.syllabus import LESSONS, lesson_for
from reportgen.render.working import WorkedPage, worked_pages
from reportgen.resources import EXAMPLES, TEMPLATES
from reportgen.teach import lessons
from reportgen.teach.cases import alpha_by_hand, case
from tests.render.sites import pages


@pytest.fixture(scope="module")
def course():
    return lessons.course().files


def words(files, page):
    markdown = re.sub('--8<-- "(.*)"', lambda line: files[line[1]], files[page])
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markdown)).split())


@pytest.mark.parametrize(
    ("lesson", "expected"),
    [
        ("chance", ["That is 50% agreement", "only 20% of the words", "are right on 50%"]),
        ("kappa", ["80% agreement becomes κ = 0.52", "κ *moderate*", "call it *weak*"]),
        # Krippendorff (2011) gives both values.
        ("alpha", ["≈0.692", "Here α is 0.743"]),
        ("ordered", ["7,453 sentences", "κ, at 0.19", "κ, at 0.70", "Arase", "Kajiwara"]),
        ("choosing", ["=2333≈0.697"]),
        ("f1", ["=810=0.800", "=23≈0.667", "=811≈0.727"]),
    ],
)
def test_a_lesson_reaches_the_classic_result(course, lesson, expected):
    text = words(course, f"lesson-{lesson}.md")
    assert [phrase for phrase in expected if phrase not in text] == []


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_lesson_types_no_result_and_ends_in_a_question(course, lesson):
    source = (TEMPLATES / "lessons" / f"{lesson.name}.md.j2").read_text(encoding="utf-8")
    assert not re.findall(r"\d\.\d|\d%", source)
    question, answer = course[f"{lesson.stem}.md"].split("## Check yourself")[1].split("<details")
    assert "?" in question
    assert answer.rstrip().endswith("</details>")


def test_what_the_lessons_say_in_words_holds_for_their_data():
    hedging = case("hedging")
    test = {m.name: hedging.evaluation(m.name, "test") for m in hedging.study.models}
    best, dev = test["similar-words"], hedging.evaluation("similar-words", "dev")
    assert max(test.values(), key=lambda one: one.right) is best
    assert dev.scores["accuracy"].value > best.scores["accuracy"].value
    assert hedging.benchmark(best).naive.value > hedging.benchmark(best).model.value
    difference = hedging.contrast(test["zero-shot"], test["few-shot"]).difference.interval
    assert -0.05 < difference.low < 0 < difference.high
    cefr = case("cefr-sp-counts").coders()
    assert cefr.apart(0) + cefr.apart(1) == cefr.n
    pairs = case("four-coders").coders()["krippendorff_alpha"].steps[1]
    assert "3 for “1”, 1 for “2”" in pairs.sentence, "the answer works item 8 out"


def test_the_slips_in_alpha_by_hand():
    found = alpha_by_hand(case("ben-and-gerry").coders())
    expected = [104 / 552, 56 / 69, 1 - (1 / 4) / (13 / 69), 1 - (3 / 24) / (56 / 69)]
    assert [equation.result for equation in found] == pytest.approx(expected)


def test_the_lines_of_nltk_give_alpha(course, capsys):
    code = re.search("```python(.*?)```", course["lesson-alpha.md"], re.DOTALL)[1]
    exec(code, {})
    assert float(capsys.readouterr().out) == pytest.approx(155 / 224)


@pytest.mark.parametrize(
    ("study", "columns", "expected"),
    [
        ("", {"A": "aabb", "B": "abbb"}, ["chance", "kappa", "alpha", "choosing"]),
        (
            "level: ordinal",
            {"A": "1123", "B": "1223"},
            ["chance", "alpha", "ordered", "choosing", "correlation"],
        ),
        ("", {"A": "aabb", "B": "abbb", "C": "abba"}, ["chance", "alpha", "choosing"]),
        ("level: ordinal", {"gold": "1123", "pred": "1223"}, ["f1"]),
    ],
)
def test_a_report_holds_just_the_lessons_that_it_links_to(analysed, study, columns, expected):
    results = analysed(study, **columns)
    files = lessons.accompanying(worked_pages(results, Addresses(results)))[1]()
    written = {name: page for name, page in files.items() if name.endswith(".md")}
    assert list(written) == [f"lesson-{name}.md" for name in expected]
    assert not any("<svg" in str(content) for content in files.values())
    for markdown in written.values():
        assert set(re.findall(r"\]\((.*?)\)", markdown)) <= set(files)
        assert "search: {exclude: true}" in markdown
        assert "None of its examples or numbers are from this report" in markdown


@pytest.mark.parametrize("example", ["dependencies", "stance-spans", "word-senses"])
@pytest.mark.slow
def test_the_worked_pages_of_every_task_have_a_lesson(example):
    results = compute([EXAMPLES / example], Options())
    assert [p.stem for p in worked_pages(results, Addresses(results)) if not lesson_for(p)] == []


def test_a_family_with_no_lesson_gets_no_link():
    assert lesson_for(WorkedPage("worked-other", "label", Family("other", "Other"), None)) is None


def test_each_worked_page_leads_to_its_lesson(example_site):
    found = pages(example_site("hedging"))
    worked = {name: page for name, page in found.items() if name.startswith("worked-")}
    assert len(worked) > 5
    for name, page in worked.items():
        lead = re.search("on teaching data: (.*)", page.text)[1]
        assert any(lead.startswith(one.title) and f"{one.stem}.html" in found for one in LESSONS), (
            name
        )
