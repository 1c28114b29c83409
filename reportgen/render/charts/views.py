"""Which estimates go into which chart."""

from __future__ import annotations

from collections.abc import Sequence

from reportgen.analysis.core.comparison import Benchmark, Comparison
from reportgen.analysis.core.evaluation import Breakdown, Evaluation
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.sections.corpus import ThreeShares
from reportgen.model.table import Table
from reportgen.render.cells import plain
from reportgen.render.charts import Point
from reportgen.render.sections.corpus import CORRECTED, MODEL, SAMPLE

MOST_ROWS = 30
MOST_SERIES = 6


def slices(breakdowns: Sequence[Breakdown], metric: str) -> list[Point]:
    shown = breakdowns[:MOST_ROWS]
    return [Point(one.name, one.estimates[metric]) for one in shown if metric in one.estimates]


def of_table(table: Table, most: int | None = None) -> list[Point]:
    """A series for each of its last columns, with so many of its estimates at `most`."""
    names, *columns = table.columns
    points: list[Point] = []
    for column in columns[-MOST_SERIES:]:
        cells = zip(map(plain, names.cells), column.cells, strict=True)
        points += [Point(name, cell, column.title) for name, cell in cells if cell][:most]
    return points


def label_scores(evaluation: Evaluation) -> list[Point]:
    """All three scores for a few labels, and F1 alone for many."""
    return [
        Point(label.name, score, score.kind.title)
        for label in evaluation.labels[:MOST_ROWS]
        for score in label.estimates.values()
        if score is label.headline or ("part" in score.kind.roles and len(evaluation.labels) <= 4)
    ]


def contrasts(comparison: Comparison) -> list[Point]:
    """Those that involve the leader."""
    leader = comparison.ranking[0].scope.model
    found = (c for c in comparison.contrasts if leader in (c.scope.model, c.scope.versus))
    return [Point(f"{c.scope.model} − {c.scope.versus}", c.difference) for c in found]


def benchmarks(found: Sequence[Benchmark]) -> list[Point]:
    """The coders once where all models answered the same items, and else beside each model."""
    if len({(one.human.value, one.human.n) for one in found}) == 1:
        models = (Point(one.scope.model or "", one.model) for one in found)
        return [Point("Coders", found[0].human), *models]
    return [
        Point(one.scope.model or "", estimate, estimate.kind.title)
        for one in found
        for estimate in (one.human, one.model)
    ]


def labels(results: LayerResults) -> list[Point]:
    """The headline for each label of trees or spans, by the coders and by each model."""
    leading = results.leading[:MOST_SERIES]
    room = MOST_ROWS // max(2, len(leading))
    first = leading[0]
    shown = first.labels if len(first.labels) <= room else first.hardest_labels[:room]
    return [
        Point(label.name, label.headline, one.scope.model or "Coders")
        for wanted in shown
        for one in leading
        for label in one.labels
        if label.name == wanted.name
    ]


def three_shares(shares: Sequence[ThreeShares]) -> list[Point]:
    """Of the commonest labels, or of the largest subsets."""
    largest_first = sorted(shares, key=lambda one: (-one.model.n, -float(one.corrected)))
    return [
        Point(one.subset or one.label, estimate, way)
        for one in shares
        if one in largest_first[: MOST_ROWS // 3]
        for way, estimate in ((CORRECTED, one.corrected), (SAMPLE, one.sample), (MODEL, one.model))
    ]
