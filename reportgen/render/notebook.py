"""A result outside a report, as blocks for a notebook or for `print`."""

from __future__ import annotations

from collections.abc import Mapping
from importlib.metadata import version

from reportgen.analysis.core.results import StudyResults
from reportgen.metrics.core.patterns import Patterns
from reportgen.model.estimate import Estimate
from reportgen.model.table import Column, Table
from reportgen.render import cells
from reportgen.render.document import blocks as b
from reportgen.render.document.composer import Composer
from reportgen.render.document.steps import WORDING, Calculations
from reportgen.render.outline import Outline
from reportgen.render.sections.agreement import of_estimates
from reportgen.render.sections.columns import estimate_columns
from reportgen.render.writers.markdown import GfmWriter
from reportgen.render.writers.plain import PlainWriter

as_markdown, as_text = GfmWriter().write, PlainWriter().write


def calculation(estimate: Estimate) -> b.Nodes:
    title = b.Heading((f"{estimate.kind.title}: {cells.plain(estimate)}",), 4)
    return title, Calculations(Composer()).steps(estimate)


def signature(estimate: Estimate) -> str:
    """The value with every setting that it depends on, in one line."""
    sample = getattr(estimate.working, "data", None)
    ratings = sample if isinstance(sample, Patterns) else None
    facts = estimate, sample, ratings, version("reportgen")
    return b.text_of(Composer().macro(WORDING, "signature", *facts))


def study_summary(results: StudyResults) -> b.Nodes:
    return Outline(results).composer.page("pages/summary.md.j2")


def summary(
    estimates: Mapping[str, Estimate], by_label: Mapping[str, Mapping[str, Estimate]]
) -> b.Nodes:
    _, *others = of_estimates(list(estimates.values())).columns
    blocks: list[b.Node] = [b.Figure((), Table((Column("Name", list(estimates)), *others)), "all")]
    if by_label:
        columns = estimate_columns(list(by_label.values()))
        blocks.append(b.StepTable(Table.of(Column("Label", list(by_label)), *columns), "labels"))
    note = "In brackets are 95% intervals. Pick a result by its name to see it worked out."
    return (*blocks, b.Paragraph((note,)))
