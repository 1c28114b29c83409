"""Runs the report's templates, and gives them the helpers that make blocks."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from reportgen.model.estimate import Estimate, Scope
from reportgen.model.step import Equation
from reportgen.model.table import Table, name_slug
from reportgen.render import cells, text
from reportgen.render.document import blocks as b
from reportgen.render.document.parsing import MarkdownParser
from reportgen.render.document.steps import Calculations
from reportgen.render.math import mathml
from reportgen.render.wording import environment

if TYPE_CHECKING:
    from reportgen.render.charts import Chart

Caller = Callable[[], str]
"""Gives the body of a `{% call %}`."""
LONGEST_NAME = 160
"""In bytes, so that it can name a file."""


class _MaskingGenerator(CodeGenerator):
    """Compiles `~` to the filter `join`, which masks users' text beside a macro's output."""

    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        self.write("environment.filters['join']((")
        for operand in node.nodes:
            self.visit(operand, frame)
            self.write(", ")
        self.write("))")


class Composer:
    """Turns templates into blocks. They see each public helper below, and the `names` given."""

    HELPERS = (
        "anchor", "box", "calculation", "callout", "code", "definitions", "equation", "figure",
        "fold", "in_words", "interval_working", "link", "math", "page_options", "prompt", "span",
        "styled", "term", "value", "widget",
    )  # fmt: skip

    def __init__(self, **names: Any) -> None:
        self._parser = MarkdownParser()
        self._slugs: dict[str, str] = {}
        self._calculations = Calculations(self)
        self.parse, self.line = self._parser.blocks, self._parser.line
        self.environment = environment("blocks", autoescape=True, finalize=self._printed)
        self.environment.code_generator_class = _MaskingGenerator
        self.environment.filters.update(join=text.joined, words=b.text_of)
        self.environment.globals.update(unit="item", confidence="95%", several=False, leading=())
        self.environment.globals.update({name: getattr(self, name) for name in self.HELPERS})
        self.environment.globals.update(names)

    def page(self, template: str, /, **context: Any) -> b.Nodes:
        """The blocks of a whole template, in which no step of a calculation is shown twice."""
        self._calculations = Calculations(self)
        return self.parse(self.environment.get_template(template).render(context))

    def macro(self, template: str, name: str, /, *arguments: Any) -> b.Nodes:
        return self.parse(self.written(template, name, *arguments))

    def written(self, template: str, name: str, /, *arguments: Any) -> str:
        """What a macro writes, not yet parsed."""
        return getattr(self.environment.get_template(template).module, name)(*arguments)

    def name(self, stem: str, *narrowing: Any) -> str:
        """A name for a figure and its files, from what it shows and what that is about.

        That is said by scopes, by words, or by a variable's results. A lone variable goes unnamed,
        as do the round and the split that the report leads with: a name outlives a new one.
        """
        words: list[Any] = []
        for one in narrowing:
            if isinstance(one, Scope):
                words += self._scope_words(one)
            elif isinstance(one, str | int | None):
                words.append(one)
            else:
                words += self._scope_words(Scope(one.name))
        slugs = [self._slug(str(word)) for word in words if word is not None]
        name = "-".join([stem, *slugs])
        if len(whole := name.encode()) > LONGEST_NAME:
            return f"{whole[:LONGEST_NAME].decode(errors='ignore')}-{zlib.crc32(whole):x}"
        return name

    def placed(self, block: b.Block) -> Markup:
        """What a template prints for a block."""
        return self._parser.placeholder(block)

    def value(self, estimate: Estimate, said: str | None = None) -> Markup:
        shown = self._words(said) if said else cells.value_of(estimate)
        return self._parser.placeholder(b.Value(shown, estimate))

    def link(self, said: Any, address: str | None) -> Markup:
        return self._parser.placeholder(b.Link(self._words(said), address))

    def math(self, formula: str) -> Markup:
        return self._parser.placeholder(b.Math(formula))

    def span(self, style: str, caller: Caller) -> Markup:
        return self._parser.placeholder(b.Phrase(self.line(caller()), style))

    def figure(
        self, content: Table | Chart | None, stem: str, *narrowing: Any, caller: Caller
    ) -> Markup:
        if content is None:
            return Markup("")
        name = self.name(stem, *narrowing)
        return self._parser.placeholder(b.Figure(self.line(caller()), content, name))

    def fold(self, summary: str, caller: Caller, **options: Any) -> Markup:
        within = self.parse(caller())
        return self._parser.placeholder(b.Fold(within, self._words(summary), **options))

    def styled(self, style: str, caller: Caller) -> Markup:
        return Markup().join(
            self._parser.placeholder(replace(n, style=style) if isinstance(n, b.Paragraph) else n)
            for n in self.parse(caller())
        )

    def box(self, style: str, caller: Caller) -> Markup:
        return self._parser.placeholder(b.Box(self.parse(caller()), style))

    def callout(self, style: str, title: str, caller: Caller) -> Markup:
        return self._parser.placeholder(b.Callout(self.parse(caller()), style, self._words(title)))

    def definitions(self, caller: Caller) -> Markup:
        found = tuple(node for node in self.parse(caller()) if isinstance(node, b.Definition))
        return self._parser.placeholder(b.Definitions(found))

    def term(self, name: str, caller: Caller) -> Markup:
        return self._parser.placeholder(b.Definition(self.line(caller()), self._words(name)))

    def code(self, language: str, caller: Caller) -> Markup:
        return self._parser.placeholder(b.Verbatim(text.unmasked(caller()).strip("\n"), language))

    def prompt(self, said: str) -> Markup:
        lines = (text.one_line(line.expandtabs(4)) for line in said.strip().splitlines())
        return self._parser.placeholder(b.Verbatim("\n".join(lines)))

    def equation(self, worked: Equation, final: bool = False) -> Markup:
        return self._parser.placeholder(b.Formula(worked, final))

    def calculation(self, estimate: Estimate, afresh: bool = False) -> Markup:
        """`afresh` forgets the steps that the page has shown so far."""
        if afresh:
            self._calculations = Calculations(self)
        return self._parser.placeholder(self._calculations.steps(estimate))

    def interval_working(self, estimate: Estimate) -> Markup:
        return self._parser.placeholder(self._calculations.interval_steps(estimate))

    def anchor(self, name: str) -> Markup:
        return self._parser.placeholder(b.Anchor(name))

    def page_options(self, **options: bool) -> Markup:
        return self._parser.placeholder(b.PageOptions(**options))

    def widget(self, caller: Caller) -> Markup:
        """Its body is HTML, in which printed text is escaped, and `math` is the only helper."""
        pieces = (
            mathml.formula(piece.text) if isinstance(piece, b.Math) else _as_html(str(piece))
            for piece in self._parser.pieces(caller())
        )
        return self._parser.placeholder(b.Widget("".join(pieces).strip()))

    def in_words(self, macro: Callable[..., str]) -> Callable[..., str]:
        """A macro that gives plain text, as a table's cell holds."""
        return lambda *arguments: self._words(macro(*arguments))

    def _printed(self, value: Any) -> str:
        """What a macro wrote with no blank line is part of one paragraph."""
        if isinstance(value, b.Block | b.Inline):
            return self._parser.placeholder(value)
        if isinstance(value, tuple):
            return Markup().join(map(self._printed, value))
        shown = text.masked(value)
        return text.prose(shown) if "\n" in shown and "\n\n" not in shown else shown

    def _words(self, said: Any) -> str:
        """Of plain text, or of what a macro wrote."""
        return b.text_of(self.line(said)) if isinstance(said, Markup) else text.one_line(str(said))

    def _scope_words(self, scope: Scope) -> list[str]:
        known: dict[str, Any] = self.environment.globals
        narrowing = {"model": scope.model} | scope.narrowing
        return [
            *[scope.variable] * known["several"],
            *(
                word
                for key, word in narrowing.items()
                if word is not None and (scope.variable, key, word) not in known["leading"]
            ),
            *(() if scope.sole_pair else scope.coders or ()),
        ]

    def _slug(self, word: str) -> str:
        """Safe in a file's name, and different for different words."""
        if word not in self._slugs:
            stem = name_slug(word)
            taken, slug, count = set(self._slugs.values()), stem, 1
            while slug in taken:
                slug = f"{stem}-{(count := count + 1)}"
            self._slugs[word] = slug
        return self._slugs[word]


def _as_html(written: str) -> str:
    return text.unmasked(written, escape)
