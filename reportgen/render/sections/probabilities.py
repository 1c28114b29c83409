"""The tables of a model's probabilities."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from reportgen.analysis.sections.measures.probabilities import ForecastScores
from reportgen.model.table import Column, Table
from reportgen.render.cells import fixed, percentage
from reportgen.render.sections.columns import estimate_columns, measure_columns, optional

SHARES_CHECKED = (0.0, 0.1, 0.2, 0.3, 0.5)


def scores(found: Sequence[ForecastScores]) -> Table:
    """A column per split."""
    scores = [(one.scope.split or "Value", one.scores) for one in found]
    *columns, last = measure_columns("Measure", scores)
    reasons = optional("Undefined because", [e and e.undefined for e in last.cells])
    return Table.of(*columns, last, reasons)


def labels(found: ForecastScores) -> Table | None:
    columns = estimate_columns(list(found.labels.values()))
    return Table.of(Column("Label", list(found.labels)), *columns) if columns else None


def bins(found: ForecastScores) -> Table:
    bins = found.confidences.bins
    return Table.of(
        Column("Confidence", bins.names),
        Column("Items", bins.items),
        Column("Mean confidence", list(map(percentage, bins.claimed / bins.items))),
        Column("Right", list(map(percentage, bins.right / bins.items))),
    )


def checking(found: ForecastScores) -> Table:
    curve = found.curve
    shown = np.unique([np.abs(curve.checked - share).argmin() for share in SHARES_CHECKED])
    return Table.of(
        Column("Checked", list(map(percentage, curve.checked[shown]))),
        Column("Confidence below", [fixed(value, 3) for value in curve.thresholds[shown]]),
        Column("Accuracy of the rest", list(map(percentage, curve.accuracy[shown]))),
    )
