"""The answer of `reportgen plan`, for a terminal and as JSON."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from rich.console import RenderableType

from reportgen.analysis.core.planning import SizePlan
from reportgen.analysis.core.results import StudyResults
from reportgen.model.study import Items, Study
from reportgen.model.table import Table
from reportgen.render import numbers
from reportgen.render.document.composer import Composer
from reportgen.render.downloads.results import estimates_json
from reportgen.render.outline import Outline
from reportgen.render.writers.plain import TerminalWriter


def plan_report(plans: Sequence[SizePlan], pilot: StudyResults | None) -> list[RenderableType]:
    composer = Outline(pilot).composer if pilot else Composer()
    if len(plans) > 1:
        rows = [
            (p.variable, p.kind.title, numbers.decimal(p.wishes.expected), p.items) for p in plans
        ]
        table = Table.of_rows(("Variable", "Measure", "Expected", "Items"), rows)
    else:
        margins = [(f"±{numbers.number(m)}", items) for m, items in plans[0].margins.items()]
        table = Table.of_rows(("Margin", "Items"), margins)
    blocks = composer.page("terminal/plan.j2", plans=plans, table=table)
    return list(TerminalWriter().renderables(blocks))


def plan_json(plans: Sequence[SizePlan], pilot: StudyResults | None) -> str:
    estimates = [estimate for plan in plans for estimate in plan.estimates]
    if pilot:
        return estimates_json(estimates, pilot.study, pilot.notices)
    return estimates_json(estimates, Study(Items(np.array([], dtype=object)), ()))
