import re

import pytest

from reportgen.render.document.blocks import Term, walk
from reportgen.render.document.composer import Composer
from reportgen.render.library.glossary import explained, terms
from reportgen.render.library.syllabus import LESSONS


def marked(markdown, study=None):
    blocks = explained(Composer().parse(markdown), study)
    return [node for node in walk(blocks) if isinstance(node, Term)]


def test_only_a_terms_first_use_is_marked():
    found = marked("Recall is high, and recall matters. See the gold\nstandard, and **macro-F1**.")
    assert [term.text for term in found] == ["Recall", "gold standard", "macro-F1"]
    assert found[0].meaning.startswith("Of the items that have a label in gold")


@pytest.mark.parametrize(
    "markdown",
    [
        "# Recall\n",
        "The label “recall”, or `recall`.",
        "It recalls a high-precision tool, at full precision.",
        "> Recall was low.",
    ],
)
def test_all_but_running_text_is_left_alone(markdown):
    assert marked(markdown) == []


def test_the_authors_own_words_are_left_alone(analysed):
    study = analysed("about: {description: We asked for recall}", baseline="ab", other="ab").study
    assert marked("We asked for recall. Coder baseline.", study) == []
    assert len(marked("We asked for recall. Its recall is low.", study)) == 1


def test_terms_name_real_lessons_and_share_no_form():
    assert {term.lesson for term in terms()} - {None} == {lesson.name for lesson in LESSONS}
    forms = [form for term in terms() for form in term.forms]
    assert len(forms) == len(set(forms))


def test_a_report_explains_its_terms(example_site):
    page = (example_site("fifty-sentences") / "worked-kappa.html").read_text(encoding="utf-8")
    assert "Cohen’s κ" in re.findall("<abbr[^>]*>(.*?)</abbr>", page)
