"""The authors' own pages. One that ends in .md.j2 is a template, which can quote the results."""

from __future__ import annotations

import math
import re
import traceback
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any, Literal, NoReturn

from jinja2 import StrictUndefined, TemplateError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markdown_it import MarkdownIt

from reportgen.analysis.core.results import StudyResults
from reportgen.model.errors import InputError
from reportgen.model.estimate import Estimate, Interval
from reportgen.model.study import Prose
from reportgen.render import cells, numbers
from reportgen.render.document import blocks as b
from reportgen.render.document.exhibits import Exhibits
from reportgen.render.document.parsing import MarkdownParser
from reportgen.render.writers.markdown import MarkdownWriter

LONGEST_PAGE = 2_000_000
MOST_TURNS = 100_000
"""Of all the loops over `range` in one page."""


class QuotedNumber(float):
    """A number to compare and compute with, which prints with three decimals."""

    def __str__(self) -> str:
        return numbers.decimal(self)


class QuotedInterval:
    """An interval, as a page may print it or ask about it. It is false if the data give none."""

    def __init__(self, interval: Interval | None) -> None:
        self._interval = interval
        self.low = QuotedNumber(interval.low) if interval else None
        self.high = QuotedNumber(interval.high) if interval else None

    def __bool__(self) -> bool:
        return self._interval is not None

    def __str__(self) -> str:
        if not (found := self._interval):
            return "no interval"
        caveat = ", perhaps too narrow" * bool(found.caveat)
        return f"{100 * found.confidence:g}% interval {self.low!s} to {self.high!s}{caveat}"


class QuotedEstimate:
    """An estimate, as a page may print it or ask about it. The sandbox hides all else."""

    def __init__(self, estimate: Estimate, writer: MarkdownWriter) -> None:
        self._estimate, self._writer = estimate, writer
        value, scales = estimate.value, estimate.kind.scales
        self.value = None if value is None else QuotedNumber(value)
        self.n, self.title = estimate.n, writer.text(estimate.kind.title)
        self.band = scales[0].band(value) if scales and value is not None else None

    @property
    def interval(self) -> QuotedInterval:
        return QuotedInterval(self._estimate.interval)

    def __str__(self) -> str:
        return self._linked(cells.value_of(self._estimate))

    def __float__(self) -> float:
        return float(self._estimate)

    def _linked(self, text: str) -> str:
        return self._writer.node(b.Value(text, self._estimate))


def _formatting(spell: Callable[..., str]) -> Callable[..., str]:
    """A filter for numbers, under which an estimate keeps its link."""

    def formatted(value: Any, *options: Any) -> str:
        if isinstance(value, QuotedEstimate):
            return value._linked(spell(value.value, *options))
        return spell(value, *options)

    return formatted


class _PageSandbox(ImmutableSandboxedEnvironment):
    """Jinja's sandbox, which also refuses what would fill the memory or never end."""

    intercepted_binops = frozenset(["*", "**"])

    def __init__(self) -> None:
        super().__init__(undefined=StrictUndefined, keep_trailing_newline=True, finalize=_printed)
        self._turns = 0
        self.globals = {"range": self._range, "dict": dict, "namespace": self.globals["namespace"]}
        self.filters.update(
            percent=_formatting(numbers.percent), decimal=_formatting(numbers.decimal)
        )

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if not all(isinstance(one, int | float) for one in (left, right)):
            _refuse(f"{operator} takes two numbers. An estimate's number is its .value")
        # As floats, too large a power is an error and not a long wait.
        result = super().call_binop(context, operator, float(left), float(right))
        return int(result) if type(left) is type(right) is int and result.is_integer() else result

    def _load_template(self, *_: Any) -> NoReturn:
        _refuse("a page can read no other file")

    def _range(self, *ends: int) -> range:
        self._turns += len(range(*ends))
        if self._turns > MOST_TURNS:
            _refuse(f"its loops take over {MOST_TURNS:,} turns")
        return range(*ends)


def _refuse(reason: str) -> NoReturn:
    raise TemplateError(reason)


def _printed(value: Any) -> Any:
    if callable(value) and not isinstance(value, StrictUndefined):
        _refuse('this needs brackets and a name, as in estimate("cohen_kappa")')
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        return numbers.UNDEFINED
    # The result of a sum is printed as an estimate is, and one that was rounded as it stands.
    is_long = type(value) is float and round(value, 6) != value
    return numbers.decimal(value) if is_long else value


def filled_in(
    page: Prose, results: StudyResults, exhibits: Callable[[], Exhibits], writer: MarkdownWriter
) -> str:
    """A page's Markdown, with a template's numbers, tables and figures in the writer's form."""
    if not page.is_template:
        return writer.authors_markdown(page.markdown)
    held = MarkdownParser()

    def exhibit(kind: Literal["table", "figure"], name: str) -> str:
        return str(held.placeholder(exhibits().get(kind, name)))

    def estimate(metric: str, **scope: Any) -> QuotedEstimate:
        return QuotedEstimate(results.get(metric, **scope), writer)

    # An error names the file as its author knows it, even in an anonymous study.
    name = next((one.text for one in results.study.audit if one.alias == page.name), page.name)
    table, figure = partial(exhibit, "table"), partial(exhibit, "figure")
    markdown = _rendered(page.markdown, name, estimate=estimate, table=table, figure=figure)
    pieces = list(held.pieces(writer.authors_markdown(markdown)))
    written = [one if isinstance(one, str) else writer.write([one]) for one in pieces]
    if len(written) == 1:
        return written[0]
    return "\n\n".join(filter(None, (piece.strip("\n ") for piece in written))) + "\n"


def _rendered(template: str, file: str, /, **names: Any) -> str:
    written, length = [], 0
    try:
        for piece in _PageSandbox().from_string(template).generate(names):
            written.append(piece)
            if (length := length + len(piece)) > LONGEST_PAGE + len(template):
                _refuse(f"it writes over {LONGEST_PAGE:,} characters")
    except Exception as error:
        # Whatever goes wrong in here, the page asked for it.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename in ("<template>", "<unknown>")]
        place = f", line {lines[-1]}" if lines else ""
        said = str(getattr(error, "message", None) or error).removesuffix(".")
        said = re.sub(r"'reportgen\.[\w.]+ object'", "it", said)
        raise InputError(f"{file}{place}: {said}.") from None
    return "".join(written)


def title_of_page(page: Prose, markdown: str) -> str:
    """Its first heading of the top level, or else its file's name."""
    for opening, line in pairwise(MarkdownIt().parse(markdown)):
        if opening.tag == "h1" and opening.markup == "#":
            words = (one.content for one in line.children or () if one.type != "html_inline")
            if title := "".join(words).strip():
                return title
    return PurePosixPath(page.published_name).stem.replace("-", " ").capitalize()
