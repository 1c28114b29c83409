"""Runs the report's templates, and gives them the helpers that make blocks."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from reportgen.model.estimate import Estimate, Scope
from reportgen.model.table import Table, name_slug
from reportgen.render import cells, numbers, text
from reportgen.render.document import blocks as b
from reportgen.render.document.parsing import MarkdownParser
from reportgen.render.document.steps import Calculations
from reportgen.render.math import mathml
from reportgen.render.slugs import numbered
from reportgen.render.wording import environment

Caller = Callable[[], str]
"""Gives the body of a `{% call %}`."""
LONGEST_NAME = 160
"""In bytes, so that it can name a file."""
_MAKERS = {"anchor": b.Anchor, "equation": b.Formula, "math": b.Math, "page_options": b.PageOptions}


class _MaskingGenerator(CodeGenerator):
    """Compiles `~` to the filter `join`, which masks users' text beside a macro's output."""

    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        self.write("environment.filters['join']((")
        for operand in node.nodes:
            self.visit(operand, frame)
            self.write(", ")
        self.write("))")


class Composer:
    """Turns templates into blocks. They see the helpers that make nodes, and the `names` given."""

    HELPERS = (
        "box", "calculation", "callout", "code", "figure", "fold", "interval_working", "link",
        "prompt", "share", "span", "styled", "term", "value", "widget",
    )  # fmt: skip

    def __init__(self, **names: Any) -> None:
        self._parser = MarkdownParser()
        self._slugs: dict[str, str] = {}
        self._calculations = Calculations(self)
        self.parse, self.line = self._parser.blocks, self._parser.line
        self.environment = environment("blocks", autoescape=True, finalize=self.printed)
        self.environment.code_generator_class = _MaskingGenerator
        self.environment.filters.update(join=text.joined, words=b.text_of)
        self.environment.globals.update(unit="item", confidence="95%", several=False, leading=())
        makers = {name: getattr(self, name) for name in self.HELPERS} | _MAKERS
        helpers = {name: partial(self._made, make) for name, make in makers.items()}
        self.environment.globals.update(helpers, in_words=self.in_words, **names)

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

    def value(self, estimate: Estimate, said: str | None = None) -> b.Value:
        return b.Value(self._words(said) if said else cells.value_of(estimate), estimate)

    def share(self, estimate: Estimate) -> b.Value:
        return b.Value(numbers.percent(estimate.value), estimate)

    def link(self, said: Any, address: str | None) -> b.Link:
        return b.Link(self._words(said), address)

    def span(self, style: str, caller: Caller) -> b.Phrase:
        return b.Phrase(self.line(caller()), style)

    def figure(self, content: Table | b.Chart | None, *name: Any, caller: Caller) -> b.Nodes:
        """Nothing where there is no chart, or a table has no rows."""
        if not content:
            return ()
        known_as = self.name(*name)
        return (b.Figure(self.line(caller()), content, known_as),)

    def fold(self, summary: str, caller: Caller, **options: Any) -> b.Fold:
        return b.Fold(self.parse(caller()), self._words(summary), **options)

    def styled(self, style: str, caller: Caller) -> b.Nodes:
        within = self.parse(caller())
        return tuple(replace(n, style=style) if isinstance(n, b.Paragraph) else n for n in within)

    def box(self, style: str, caller: Caller) -> b.Box:
        return b.Box(self.parse(caller()), style)

    def callout(self, style: str, title: str, caller: Caller) -> b.Callout:
        return b.Callout(self.parse(caller()), style, self._words(title))

    def term(self, name: str, caller: Caller) -> b.Definition:
        return b.Definition(self.line(caller()), self._words(name))

    def code(self, language: str, caller: Caller) -> b.Verbatim:
        return b.Verbatim(text.unmasked(caller()).strip("\n"), language)

    def prompt(self, said: str) -> b.Verbatim:
        lines = (text.one_line(line.expandtabs(4)) for line in said.strip().splitlines())
        return b.Verbatim("\n".join(lines))

    def calculation(self, estimate: Estimate, afresh: bool = False) -> b.Steps:
        """`afresh` forgets the steps that the page has shown so far."""
        if afresh:
            self._calculations = Calculations(self)
        return self._calculations.steps(estimate)

    def interval_working(self, estimate: Estimate) -> b.Steps:
        return self._calculations.interval_steps(estimate)

    def widget(self, caller: Caller) -> b.Widget:
        """Its body is HTML, in which printed text is escaped, and `math` is the only helper."""
        pieces = (
            mathml.formula(one.text) if isinstance(one, b.Math) else text.unmasked(str(one), escape)
            for one in self._parser.pieces(caller())
        )
        return b.Widget("".join(pieces).strip())

    def in_words(self, macro: Callable[..., str]) -> Callable[..., str]:
        """A macro that gives plain text, as a table's cell holds."""
        return lambda *arguments: self._words(macro(*arguments))

    def _made(self, make: Callable[..., Any], /, *arguments: Any, **options: Any) -> str:
        """A helper's nodes as placeholders, which a template can join to text."""
        return self.printed(make(*arguments, **options))

    def printed(self, value: Any) -> str:
        """What a macro wrote with no blank line is part of one paragraph."""
        if isinstance(value, b.Block | b.Inline):
            return self._parser.placeholder(value)
        if isinstance(value, tuple):
            return Markup().join(map(self.printed, value))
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
            taken = set(self._slugs.values())
            self._slugs[word] = next(s for s in numbered(name_slug(word)) if s not in taken)
        return self._slugs[word]
