"""The tables of the Comparison page."""

from __future__ import annotations

from collections.abc import Sequence

from reportgen.analysis.core.comparison import Benchmark, Comparison
from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.results import LayerResults
from reportgen.model.estimate import Scope
from reportgen.model.study import Study
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Link, bare
from reportgen.render.sections.columns import crossed, model_link, optional, unequal_sizes


def contrasts(comparison: Comparison) -> Table:
    found = comparison.contrasts
    first = [contrast.difference for contrast in found]
    return Table.of(
        Column("Models", [f"{c.scope.model} − {c.scope.versus}" for c in found]),
        unequal_sizes(first),
        Column("Accuracy", first),
        optional("Macro-F1", [contrast.differences.get("macro_f1") for contrast in found]),
        Column("p", [contrast.p_value for contrast in found]),
        Column("p, adjusted", [contrast.adjusted for contrast in found]),
    )


def in_order_tried(study: Study, results: LayerResults, at: Addresses) -> Table:
    """Accuracy, with a row per model and a column per split."""
    models = [model.name for model in study.models if results.evaluations_of(model.name)]
    scores = ((s.name, {e.scope.model: e.observed for e in s.evaluations}) for s in results.splits)
    links = [model_link(Scope(results.name, model=name), at) for name in models]
    return Table.of(Column("Model", links), *crossed(models, scores))


def benchmarks(found: Sequence[Benchmark]) -> Table:
    return Table.of(
        Column("Model", [one.scope.model for one in found]),
        Column("Items", [one.gap.n for one in found]),
        Column("Coders", [one.human for one in found]),
        Column("Model with coders", [one.model for one in found]),
        Column("Gap", [one.gap for one in found]),
        optional("Model with gold", [bare(one.naive) for one in found]),
    )


def alternative_test(found: Sequence[Benchmark]) -> Table:
    tests = [one.test for one in found if one.test]
    epsilons = sorted({epsilon for one in tests for epsilon in one.winning_rates})
    return Table.of(
        Column("Model", [one.scope.model for one in found]),
        *(Column(f"ε = {e:g}", [one.winning_rates.get(e) for one in tests]) for e in epsilons),
        Column("Advantage probability", [one.advantage for one in tests]),
    )


def stability(evaluations: Sequence[Evaluation]) -> Table:
    repeated = [one for one in evaluations if one.runs]
    ranked = [sorted((run.observed for run in one.runs), key=float) for one in repeated]
    return Table.of(
        Column("Model", [one.scope.model for one in repeated]),
        Column("Runs", [len(one.runs) for one in repeated]),
        Column("Lowest accuracy", [bare(runs[0]) for runs in ranked]),
        Column("Highest accuracy", [bare(runs[-1]) for runs in ranked]),
        Column("α among the runs", [one.variant(None)["stability_alpha"] for one in repeated]),
    )


def codebook(layers: Sequence[LayerResults], at: Addresses) -> Table:
    """A row per variable, with the benchmark of its best model."""
    found = [one.split.benchmark for one in layers if one.split and one.split.benchmark]
    names = [one.scope.variable for one in found]
    variables = Column("Variable", [Link(name, at.page("comparison", name)) for name in names])
    return Table.of(variables, *benchmarks(found).columns[:5])
