import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.model.estimate import Scope
from reportgen.model.table import Column, Table
from reportgen.render.document import blocks as b
from reportgen.render.document.composer import Composer
from reportgen.resources import TEMPLATES
from tests.render.awkward import TEXTS, tidy

COMPOSER = Composer()
TABLE = Table.of(Column("Label", ["a"]))


def composed(source, **context):
    return COMPOSER.parse(COMPOSER.environment.from_string(source).render(context))


def test_a_templates_own_words_are_markdown():
    assert composed("## A `b`\n\nIt is\n**met**\n, *so*\n.\n\n- one\n- two\n\n> said") == (
        b.Heading(("A ", b.Code("b")), 2),
        b.Paragraph(
            ("It is ", b.Phrase(("met",), "strong"), ", ", b.Phrase(("so",), "emphasis"), ".")
        ),
        b.Bullets((b.Box((b.Paragraph(("one",)),)), b.Box((b.Paragraph(("two",)),)))),
        b.Quote((b.Paragraph(("said",)),)),
    )


@pytest.mark.parametrize(
    "printing",
    ["{{ x }}", "{{ nothing() ~ x }}", "{{ [nothing(), x]|join }}", "{{ echo(x) }}"],
)
@settings(max_examples=150, derandomize=True, deadline=None)
@given(TEXTS)
@pytest.mark.slow
def test_printed_text_is_never_parsed(printing, text):
    macros = "{% macro nothing() %}{% endmacro %}{% macro echo(x) %}{{ x }}{% endmacro %}"
    (alone,) = composed(macros + printing, x=text)
    assert alone == b.Paragraph((tidy(text),))
    (strong,) = composed(f"{macros}**{printing}**", x=text)
    assert [(one.style, b.text_of([one])) for one in strong.children] == [("strong", tidy(text))]


@given(st.integers(0, 10**6), st.sampled_from(".)"))
def test_a_number_begins_no_list(number, stop):
    assert composed("{{ x }}", x=f"{number}{stop} a") == (b.Paragraph((f"{number}{stop} a",)),)


def test_a_block_ends_the_paragraph_that_it_stands_in():
    source = 'Before {% call figure(t, "counts") %}A\ncaption.{% endcall %} after.'
    before, figure, after = composed(source, t=TABLE)
    assert (before, after) == (b.Paragraph(("Before",)), b.Paragraph(("after.",)))
    assert (figure.children, figure.content, figure.name) == (("A caption.",), TABLE, "counts")
    assert composed(source, t=None) == (b.Paragraph(("Before after.",)),)
    assert composed(source, t=Table.of_rows(("Label",), [])) == (b.Paragraph(("Before after.",)),)


def test_a_widget_escapes_what_it_prints():
    (widget,) = composed('{% call widget() %}<i title="{{ x }}">{% endcall %}', x='"><b>&')
    assert widget.html == '<i title="&#34;&gt;&lt;b&gt;&amp;">'


def test_names_tell_what_a_figure_is_about_and_never_collide():
    composer = Composer()
    assert composer.name("scores", Scope(model="GPT 4o")) == "scores-gpt-4o"
    names = [composer.name("x", word) for word in ("a b", "A/b", "+", "../", "积极", "a b")]
    assert names == ["x-a-b", "x-a-b-2", "x-x", "x-x-2", "x-积极", "x-a-b"]


def test_no_template_of_blocks_holds_html_outside_a_widget():
    for path in TEMPLATES.rglob("*.j2"):
        source = path.read_text(encoding="utf-8")
        outside = re.sub(r"\{% call widget.*?\{% endcall %\}", "", source, flags=re.DOTALL)
        if not path.name.endswith(".html.j2"):
            assert not re.findall(r"</\w+>|<br>", outside), path
