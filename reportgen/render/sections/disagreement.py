"""The tables of a model beside the coders' shares."""

from __future__ import annotations

from reportgen.analysis.sections.measures.disagreement import AgainstCoders
from reportgen.model.table import Column, Table
from reportgen.render.cells import bare
from reportgen.render.sections.columns import measure_columns

GROUPS = {
    "coders-unanimous": "All coders agreed",
    "coders-mostly-agreed": "Two thirds or more agreed",
    "coders-split": "Fewer agreed",
}


def accuracies(found: AgainstCoders) -> Table:
    return Table.of(
        Column("Items on which", [GROUPS[e.scope.variant or ""] for e in found.accuracies]),
        Column("Scored", [estimate.n for estimate in found.accuracies]),
        Column("Accuracy", found.accuracies),
    )


def distances(found: AgainstCoders) -> Table:
    best = Column("If it knew the true shares", list(map(bare, found.yardsticks.values())))
    return Table.of(*measure_columns("Measure", [("Model", found.distances)]), best)
