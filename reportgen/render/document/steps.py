"""An estimate's worked steps as blocks."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

import numpy as np

from reportgen.model.estimate import Estimate
from reportgen.model.step import Step
from reportgen.render.document import blocks as b

if TYPE_CHECKING:
    from reportgen.render.document.composer import Composer

WORDING = "blocks/steps.j2"
MOST_ROWS_OFFERED = 50_000
"""Of a step's table, as a file."""


class Calculations:
    """The calculations of one page. A step that it has shown before gets only its results."""

    def __init__(self, composer: Composer) -> None:
        self._composer = composer
        self._shown_for: dict[Hashable, Estimate] = {}

    def steps(self, estimate: Estimate) -> b.Steps:
        name, made = self._name(estimate), []
        for number, step in enumerate(estimate.steps, 1):
            is_last = step is estimate.steps[-1]
            earlier = self._shown_for.setdefault(_contents(step), estimate)
            if earlier is estimate or is_last:
                made.append(self._in_full(step, f"{name}-step-{number}", finals=1 * is_last))
            else:
                opening = (b.Phrase((step.title,), "strong"), *self._worded("as_for", earlier))
                results = (b.Formula(equation, brief=True) for equation in step.equations)
                made.append(b.Box((b.Paragraph(opening), *results), "repeated"))
        meaning = b.Box((b.Paragraph(self._worded("meaning", estimate)),), "meaning")
        return b.Steps((*made, meaning), name)

    def interval_steps(self, estimate: Estimate) -> b.Steps:
        """In full, and with both bounds as final results."""
        name, steps = self._name(estimate, "interval"), estimate.interval_steps
        made = (
            self._in_full(step, f"{name}-step-{number}", finals=2 * (step is steps[-1]))
            for number, step in enumerate(steps, 1)
        )
        return b.Steps(tuple(made), name)

    def _name(self, estimate: Estimate, *more: str) -> str:
        return self._composer.name(estimate.metric.replace("_", "-"), estimate.scope, *more)

    def _in_full(self, step: Step, name: str, finals: int) -> b.Box:
        """So many of its last equations are `finals`."""
        title = b.Phrase((step.title + "." * (not step.title.endswith("?")),), "strong")
        sentence = step.sentence.replace(" = ", "\u00a0=\u00a0")
        within: list[b.Node] = [b.Paragraph((title, f" {sentence}"))]
        within += [b.StepTable(step.table, name)] if step.table else []
        if step.histogram:
            within += self._composer.macro(WORDING, "draws", step.histogram, name)
        interim = len(step.equations) - finals
        within += (b.Formula(one, place >= interim) for place, one in enumerate(step.equations))
        return b.Box(tuple(within))

    def _worded(self, macro: str, estimate: Estimate) -> b.Nodes:
        return self._composer.line(self._composer.written(WORDING, macro, estimate))


def _contents(step: Step) -> Hashable:
    """What two steps must share to be the same. Cells are compared as text, for NaN's sake."""
    columns = tuple(
        (c.title, len(c.cells), str(np.asarray(c.cells[:MOST_ROWS_OFFERED], object).tolist()))
        for c in (step.table.columns if step.table else ())
    )
    return step.title, step.sentence, step.equations, columns
