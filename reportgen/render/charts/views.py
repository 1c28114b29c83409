"""Which estimates go into which chart."""

from __future__ import annotations

from collections.abc import Sequence

from reportgen.analysis.core.comparison import Benchmark, Comparison
from reportgen.analysis.core.evaluation import Breakdown, Evaluation
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.sections.corpus import ThreeShares
from reportgen.render.charts import Point
from reportgen.render.sections.corpus import CORRECTED, MODEL, SAMPLE

MOST_ROWS = 30
MOST_SERIES = 6


def slices(breakdowns: Sequence[Breakdown], metric: str) -> list[Point]:
    shown = breakdowns[:MOST_ROWS]
    return [Point(one.name, one.estimates[metric]) for one in shown if metric in one.estimates]


def labels_by_round(results: LayerResults) -> list[Point]:
    return [
        Point(label.name, label.observed, one.scope.round or "")
        for one in results.rounds[-MOST_SERIES:]
        for label in one.labels[:MOST_ROWS]
    ]


def label_scores(evaluation: Evaluation) -> list[Point]:
    """All three scores for a few labels, and F1 alone for many."""
    return [
        Point(label.name, score, score.kind.title)
        for label in evaluation.labels[:MOST_ROWS]
        for score in label.estimates.values()
        if score is label.headline or ("part" in score.kind.roles and len(evaluation.labels) <= 4)
    ]


def splits(results: LayerResults) -> list[Point]:
    return [
        Point(one.scope.model or "", one.observed, split.name or "")
        for split in results.splits[-MOST_SERIES:]
        for one in split.evaluations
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
