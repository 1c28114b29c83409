import re

import pytest

from reportgen.render.library.glossary import explained, terms
from reportgen.render.library.syllabus import LESSONS


def marked(markdown):
    return re.findall("<abbr[^>]*>(.*?)</abbr>", markdown, re.DOTALL)


def test_only_a_terms_first_use_is_marked():
    page = explained("Recall is high, and recall matters. See the gold\nstandard, and macro-F1.")
    assert marked(page) == ["Recall", "gold\nstandard", "macro-F1"]
    assert 'title="Of the items that have a label in gold' in page


@pytest.mark.parametrize(
    "markdown",
    [
        "# Recall\n",
        "---\ntitle: recall\n---\n",
        "The label “recall”.",
        '<a href="recall.html">recall</a> [recall](x.md) `recall`',
        "<svg><text>recall</text></svg> <math><mi>recall</mi></math>",
        '<figure><table><tr><td>recall</td></tr></table></figure> <div id="recall"></div>',
        "<pre><code>recall\n</code></pre>",
        "It recalls a high-precision tool, at full precision.",
        '> Recall was low.\n\n<p class="reference">On nominal scales.</p>',
    ],
)
def test_all_but_running_text_is_left_alone(markdown):
    assert explained(markdown) == markdown


def test_the_authors_own_words_are_left_alone(analysed):
    study = analysed("about: {description: We asked for recall}", baseline="ab", other="ab").study
    page = explained("We asked for recall. Coder baseline. Its recall is low.", study)
    assert marked(page) == ["recall"]
    assert page.startswith("We asked for recall. Coder baseline. Its <abbr")


def test_terms_name_real_lessons_and_share_no_form():
    assert {term.lesson for term in terms()} - {None} == {lesson.name for lesson in LESSONS}
    forms = [form for term in terms() for form in term.forms]
    assert len(forms) == len(set(forms))


def test_a_report_explains_its_terms(example_site):
    page = (example_site("fifty-sentences") / "worked-kappa.html").read_text(encoding="utf-8")
    assert "Cohen’s κ" in marked(page)
