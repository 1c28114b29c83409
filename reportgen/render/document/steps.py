"""An estimate's worked steps as blocks."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from reportgen.model.estimate import Estimate
from reportgen.model.step import Equation, Step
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
        name = self._composer.name(estimate.metric.replace("_", "-"), estimate.scope)
        made = [
            self._step(step, estimate, f"{name}-step-{number}", last=step is estimate.steps[-1])
            for number, step in enumerate(estimate.steps, 1)
        ]
        meaning = b.Box((b.Paragraph(self._worded("meaning", estimate)),), "meaning")
        return b.Steps((*made, meaning), name)

    def interval_steps(self, estimate: Estimate) -> b.Steps:
        """In full, and with both bounds as final results."""
        name = self._composer.name(estimate.metric.replace("_", "-"), estimate.scope, "interval")
        steps, made = estimate.interval_steps, []
        for number, step in enumerate(steps, 1):
            finals = step.equations[-2:] if step is steps[-1] else ()
            made.append(self._in_full(step, f"{name}-step-{number}", finals))
        return b.Steps(tuple(made), name)

    def _step(self, step: Step, estimate: Estimate, name: str, last: bool) -> b.Box:
        earlier = self._shown_for.setdefault(_contents(step), estimate)
        if earlier is not estimate and not last:
            opening = (b.Phrase((step.title,), "strong"), *self._worded("as_for", earlier))
            results = (b.Formula(equation, brief=True) for equation in step.equations)
            return b.Box((b.Paragraph(opening), *results), "repeated")
        return self._in_full(step, name, step.equations[-1:] if last else ())

    def _in_full(self, step: Step, name: str, finals: Sequence[Equation]) -> b.Box:
        title = b.Phrase((step.title + "." * (not step.title.endswith("?")),), "strong")
        within: list[b.Node] = [
            b.Paragraph((title, " " + step.sentence.replace(" = ", "\u00a0=\u00a0")))
        ]
        within += [b.StepTable(step.table, name)] if step.table else []
        if step.histogram:
            within += self._composer.macro(WORDING, "draws", step.histogram, name)
        within += (b.Formula(one, any(one is end for end in finals)) for one in step.equations)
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
