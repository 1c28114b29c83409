"""Each writer's output is read back by the parser that it is meant for."""

import json
from html.parser import HTMLParser

import markdown
import pytest
from hypothesis import given, settings
from markdown_it import MarkdownIt

from reportgen.model.step import solve
from reportgen.model.table import Column, Table
from reportgen.render.document import blocks as b
from reportgen.render.writers.html import HtmlWriter
from reportgen.render.writers.markdown import GfmWriter
from reportgen.render.writers.plain import PlainWriter
from reportgen.render.writers.site import SiteWriter
from reportgen.render.writers.typst import TypstWriter
from reportgen.render.writers.word import WordWriter
from tests.render.awkward import TEXTS, tidy

EXTENSIONS = [
    "abbr",
    "admonition",
    "attr_list",
    "def_list",
    "fenced_code",
    "footnotes",
    "md_in_html",
    "tables",
]
MKDOCS = markdown.Markdown(extensions=[*EXTENSIONS, "pymdownx.snippets"])


class Seen(HTMLParser):
    """The elements and the words that a browser would show."""

    def __init__(self, html):
        super().__init__()
        self.tags, self._text = [], []
        self.feed(html)
        self.text = "".join("".join(self._text).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self._text.append(data)


def on_the_site(blocks):
    writer = SiteWriter()
    page = writer.page("page", blocks)
    for name, content in writer.files.items():
        if name.startswith("includes/"):
            page = page.replace(f'--8<-- "{name}"', content)
    return MKDOCS.reset().convert(page)


def on_github(blocks):
    html = MarkdownIt().enable(["table", "strikethrough"]).render(GfmWriter().write(blocks))
    return html.replace("<span>", "").replace("</span>", "")


def everywhere(text):
    """Blocks with this text in every place that users' text can reach."""
    line = (text, " ", b.Phrase((text,), "strong"), " ", b.Link(text, "x.html"), " ", b.Code(text))
    return (
        b.Heading((text,), 2),
        b.Paragraph((text,)),
        b.Paragraph(line),
        b.Paragraph((text,), "lead"),
        b.Bullets((b.Box((b.Paragraph((text,)),)),)),
        b.Box((b.Definition((text,), text),), "facts"),
        b.Callout((b.Paragraph((text,)),), "info", "Title"),
        b.Fold((b.Paragraph((text,)),), text),
        b.Figure(
            (text,), Table.of(Column(text, [text]), Column("n", [b.Link(text, "x.html")])), "t"
        ),
        b.Quote((b.Paragraph((text,)),)),
        b.Verbatim(text),
    )


@pytest.mark.parametrize(
    "shown",
    [on_the_site, on_github, HtmlWriter().write, WordWriter().write],
    ids=["site", "github", "html", "word"],
)
@settings(max_examples=120, derandomize=True, deadline=None)
@given(TEXTS.map(tidy))
@pytest.mark.slow
def test_users_text_shows_as_typed_and_adds_no_element(shown, text):
    harmless, found = Seen(shown(everywhere("QQ"))), Seen(shown(everywhere(text)))
    assert found.text == harmless.text.replace("QQ", "".join(text.split()))
    assert found.tags == harmless.tags


@given(TEXTS)
def test_typst_gets_text_as_data(text):
    (paragraph,) = json.loads(f"[{TypstWriter().write([b.Paragraph((text,))])}]")
    assert paragraph["children"] == [text]


def test_ordinary_prose_needs_no_escapes():
    said = "Cohen’s κ (p < 0.001), on nmod:poss & snake_case, is 0.516 [0.4, 0.6]; see #3: 50%."
    assert SiteWriter().write([b.Paragraph((said,))]) == said
    assert GfmWriter().write([b.Paragraph((said,))]) == said


def test_a_table_in_each_format():
    table = Table.of(Column("Label", ["a", "b"]), Column("Items", [10, 2], total=12))
    blocks = [b.Figure((), table, "counts")]
    assert GfmWriter().write(blocks).splitlines() == [
        "| Label | Items |",
        "| :-- | --: |",
        "| a | 10 |",
        "| b | 2 |",
        "| **Total** | **12** |",
    ]
    assert PlainWriter().write(blocks).splitlines()[2:] == [
        "    a         10",
        "    b          2",
        "    Total     12",
    ]
    assert "<tfoot>" in HtmlWriter().write(blocks)


def test_only_the_site_shows_links_widgets_and_hints():
    hint = b.Phrase((" Select a cell.",), "screen-only")
    blocks = (b.Paragraph((b.Link("More", "gold.html#rule"), hint)), b.Widget("<form></form>"))
    assert {"a", "form"} <= set(Seen(on_the_site(blocks)).tags)
    assert "[More](gold.md#rule)" in SiteWriter().page("page", blocks)
    assert GfmWriter().write(blocks) == PlainWriter().write(blocks) == "More"


def test_formulas_go_into_a_file_of_their_own():
    writer, worked = SiteWriter(), b.Formula(solve("p = a / n", a=40, n=50))
    page = writer.page("kappa", (b.Heading(("Observed",), 2), worked, worked))
    assert page == '## Observed\n\n--8<-- "includes/kappa/observed.html"\n'
    assert writer.files["includes/kappa/observed.html"].count('class="equation"') == 2


@pytest.mark.parametrize("line", ['--8<-- "README.md"', "  -8<- 'README.md'", "--8<--\nREADME.md"])
def test_an_authors_page_includes_no_file(line):
    shown = Seen(MKDOCS.reset().convert(SiteWriter().authors_markdown(f"Before\n{line}\n")))
    assert shown.text == "Before" + "".join(line.split())
