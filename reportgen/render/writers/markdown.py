"""Blocks as Markdown: what all its dialects share, and the one for GitHub, Quarto and notebooks."""

from __future__ import annotations

import re
import textwrap
from urllib.parse import quote

from reportgen.model.table import Table
from reportgen.render.document import blocks as b
from reportgen.render.document.grid import SetTable
from reportgen.render.math import latex
from reportgen.render.writers.writer import Writer

_ACTIVE = re.compile(
    r"""(?P<interval> \[ [-−+\d.,\ ]+ \] (?! [(\[:] ) )
    | [\\`*{\[\]|] | (?<![^\W_])_ | _(?![^\W_]) | <(?!\ ) | &(?=\#|\w\w) | !$ | \#(?=\#*\ *$)""",
    re.VERBOSE,
)
_ACTIVE_FIRST = re.compile(r"^(?:[-+>#!:~=?]|(?P<count>\d+)(?P<stop>[.)])(?= |$))")
# Python-Markdown knows no backslash before these.
_ENTITIES = {
    "<": "&lt;",
    "&": "&amp;",
    ":": "&colon;",
    "=": "&equals;",
    "?": "&quest;",
    "~": "&#x7e;",
    "@": "&commat;",
    "^": "&Hat;",
}
_APART = {"$": "&dollar;", "\\\\": "\\\\"}
_MARKS = {"strong": "**", "emphasis": "*"}


def _escaped(character: str) -> str:
    return _ENTITIES.get(character) or f"\\{character}"


class MarkdownWriter(Writer):
    """Writes the Markdown that CommonMark and Python-Markdown read alike."""

    def text(self, text: str) -> str:
        return _ACTIVE.sub(lambda found: found["interval"] or _escaped(found[0]), text)

    def authors_markdown(self, markdown: str) -> str:
        """What an author wrote, made fit for this dialect."""
        return markdown

    def opening_line(self, pieces: b.Nodes) -> str:
        """A line that begins a block, where more characters have a meaning."""

        def quieted(found: re.Match[str]) -> str:
            return f"{found['count']}\\{found['stop']}" if found["count"] else _escaped(found[0])

        return _ACTIVE_FIRST.sub(quieted, self.line(pieces).strip(" "))

    def phrase(self, phrase: b.Phrase) -> str:
        inner, mark = self.line(phrase.children), _MARKS.get(phrase.style, "")
        if mark and inner != inner.strip():
            # Marks beside a space are not read as marks.
            tag = "strong" if phrase.style == "strong" else "em"
            return f"<{tag}>{inner}</{tag}>"
        return f"{mark}{inner}{mark}" if inner else ""

    def code(self, code: b.Code) -> str:
        if re.search("[`|&<]", code.text):
            return f"<code>{self.text(code.text)}</code>"
        return f"`{code.text}`"

    def heading(self, heading: b.Heading) -> str:
        return f"{'#' * heading.level} {self.line(heading.children)}"

    def paragraph(self, paragraph: b.Paragraph) -> str:
        return self.opening_line(paragraph.children)

    def quote(self, quote: b.Quote) -> str:
        return "\n".join(f"> {line}".rstrip() for line in self.write(quote.children).split("\n"))

    def bullets(self, bullets: b.Bullets) -> str:
        points = [
            (f"{number}. " if bullets.numbered else "- ") + indented(self.write(one.children))[4:]
            for number, one in enumerate(bullets.children, 1)
        ]
        return ("\n\n" if any("\n" in point for point in points) else "\n").join(points)

    def verbatim(self, verbatim: b.Verbatim) -> str:
        return fenced(verbatim.text, verbatim.language or "text")

    def table(self, table: SetTable) -> str:
        rule = ["--:" if setting == "number" else ":--" for setting in table.settings]
        head, *rows = (list(map(self.line, line)) for line in table.lines(flat=True))
        if table.totals:
            rows[-1] = [self.phrase(b.Phrase(cell, "strong")) for cell in table.totals]
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows))


class GfmWriter(MarkdownWriter):
    """Writes GitHub's Markdown, with formulas in LaTeX. `files` gathers the linked charts.

    It is the one form that JupyterLab, Colab and GitHub all typeset: they strip MathML and scripts.
    """

    def __init__(self, folder: str | None = None) -> None:
        self._folder = folder
        self.files: dict[str, str] = {}

    def text(self, text: str) -> str:
        # MathJax seeks $ and \ in the finished page, but never across the edge of an element.
        shown = re.sub(r"\\\\|\$", lambda m: f"<span>{_APART[m[0]]}</span>", super().text(text))
        # These can mean a citation, a subscript, a superscript or a deletion.
        return re.sub(r"(?<!\w)@|~|\^(?=\S*\^|\\\[)", lambda m: _ENTITIES[m[0]], shown)

    def math(self, math: b.Math) -> str:
        return latex.formula(math.text)

    def formula(self, formula: b.Formula) -> str:
        return latex.equation(formula.equation, final=formula.final)

    def figure(self, figure: b.Figure) -> str:
        if isinstance(figure.content, Table) or self._folder is None:
            return super().figure(figure)
        path = f"{self._folder}/{figure.name}.svg"
        self.files[path], address = figure.content.on_paper, quote(path)
        # The space keeps pandoc from setting the description as a second caption.
        picture = f"![{self.text(b.text_of(figure.children))}]({address})&nbsp;"
        return f"{picture}\n\n{self.opening_line(figure.children)}"


def indented(markdown: str) -> str:
    return textwrap.indent(markdown, "    ")


def fenced(text: str, info: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{info}\n{text}\n{fence}"
