"""The answer of `reportgen plan`, for a terminal and as JSON."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from rich.console import RenderableType

from reportgen.analysis.core.planning import SizePlan
from reportgen.analysis.core.results import StudyResults
from reportgen.model.study import Items, Study
from reportgen.model.table import Column, Table
from reportgen.render import numbers
from reportgen.render.document.composer import Composer
from reportgen.render.downloads.results import estimates_json
from reportgen.render.writers.plain import TerminalWriter


def plan_report(plans: Sequence[SizePlan], pilot: StudyResults | None) -> list[RenderableType]:
    names = {}
    if pilot:
        confidence = f"{100 * pilot.study.settings.intervals.confidence:g}%"
        names = {"unit": pilot.task.noun(pilot.study), "confidence": confidence}
    table = _variables(plans) if len(plans) > 1 else _margins(plans[0])
    blocks = Composer(**names).page("terminal/plan.j2", plans=plans, table=table)
    return list(TerminalWriter().renderables(blocks))


def plan_json(plans: Sequence[SizePlan], pilot: StudyResults | None) -> str:
    estimates = [estimate for plan in plans for estimate in plan.estimates]
    if pilot:
        return estimates_json(estimates, pilot.study, pilot.notices)
    return estimates_json(estimates, Study(Items(np.array([], dtype=object)), ()))


def _margins(plan: SizePlan) -> Table:
    return Table.of(
        Column("Margin", [f"±{numbers.number(margin)}" for margin in plan.margins]),
        Column("Items", list(plan.margins.values())),
    )


def _variables(plans: Sequence[SizePlan]) -> Table:
    return Table.of(
        Column("Variable", [plan.variable for plan in plans]),
        Column("Measure", [plan.kind.title for plan in plans]),
        Column("Expected", [numbers.decimal(plan.expected) for plan in plans]),
        Column("Items", [plan.items for plan in plans]),
    )
