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
    rows = [(GROUPS[e.scope.variant or ""], e.n, e) for e in found.accuracies]
    return Table.of_rows(("Items on which", "Scored", "Accuracy"), rows)


def distances(found: AgainstCoders) -> Table:
    best = Column("If it knew the true shares", list(map(bare, found.yardsticks.values())))
    return Table.of(*measure_columns("Measure", [("Model", found.distances)]), best)
