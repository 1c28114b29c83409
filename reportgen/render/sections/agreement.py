"""The tables of the Agreement page."""

from __future__ import annotations

from collections.abc import Sequence

from reportgen.analysis.core.evaluation import Breakdown, Evaluation
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.panels.coders import CoderLabels
from reportgen.metrics.core.families import SCALES
from reportgen.metrics.registry import by_design
from reportgen.metrics.scales.one_way import ALL_ITEMS
from reportgen.model.estimate import Estimate
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Link, bare
from reportgen.render.sections.columns import crossed, estimate_columns, optional, unequal_sizes


def reading(estimate: Estimate) -> str:
    """The estimate's band, and those that its interval spans."""
    if estimate.value is None:
        return estimate.undefined or ""
    if not estimate.kind.scales:
        return ""
    scale, interval = estimate.kind.scales[0], estimate.interval
    spanned = scale.spanned(interval.low, interval.high) if interval else []
    band = scale.band(estimate.value)
    if len(spanned) > 2:
        return f"{band} ({spanned[0]} to {spanned[-1]})"
    return ", possibly ".join(dict.fromkeys([band, *spanned]))


def of_estimates(estimates: Sequence[Estimate]) -> Table:
    titles = [e.kind.title + ", all items" * (e.scope.variant == ALL_ITEMS) for e in estimates]
    return Table.of(
        Column("Measure", titles),
        Column("Value", estimates),
        unequal_sizes(estimates),
        optional("Reading", [reading(estimate) for estimate in estimates]),
    )


def coefficients(agreement: Evaluation, on_scales: bool = False) -> Table:
    """The headline first. `on_scales` asks for the ICCs and W instead of all the others."""
    found = sorted(agreement.scores.values(), key=lambda e: e is not agreement.headline)
    found = [e for e in found if e.kind.repeats not in agreement.scores or e is agreement.headline]
    if not on_scales:
        return of_estimates([e for e in found if not e.kind.family.apart])
    found = [*agreement.variant(ALL_ITEMS).values(), *(e for e in found if e.kind.family == SCALES)]
    return of_estimates([e for e in found if e.n] or found)


def slices(
    breakdowns: Sequence[Breakdown], name: str, size: str, metrics: Sequence[str] | None = None
) -> Table:
    return Table.of(
        Column(name, [one.name for one in breakdowns]),
        Column(size, [one.size for one in breakdowns]),
        *estimate_columns([one.estimates for one in breakdowns], metrics),
    )


def brief(agreement: Evaluation) -> list[str]:
    """The metrics for a table that has a row per pair, subset or round."""
    offered = agreement.pairs[0].estimates if agreement.pairs else agreement.scores
    scheme = CoderLabels.of(agreement).data.scheme
    level = "ordinal" if scheme.ordered else scheme.level
    is_offered = agreement.design in offered
    second = agreement.design if is_offered else by_design("coders", level, offered)
    return [agreement.observed.metric, second]


def rounds(results: LayerResults) -> Table:
    scores = [{e.metric: e for e in (one.observed, one.headline)} for one in results.rounds]
    return Table.of(
        Column("Round", [one.scope.round for one in results.rounds]),
        Column("Coders", [len(CoderLabels.of(one).data.raters) for one in results.rounds]),
        Column("Items", [one.n for one in results.rounds]),
        *estimate_columns(scores),
    )


def labels_by_round(results: LayerResults) -> Table:
    found = [(one.scope.round, {s.name: s.observed for s in one.labels}) for one in results.rounds]
    used = {label for _, by_label in found for label in by_label}
    labels = [label for label in results.variable.scheme.choices if label in used]
    return Table.of(Column("Label", labels), *crossed(labels, found))


def codebook(layers: Sequence[LayerResults], at: Addresses) -> Table:
    """A row per variable."""
    found = [(one, one.agreement) for one in layers if one.agreement]
    headlines = [agreement.headline for _, agreement in found]
    return Table.of(
        Column("Variable", [Link(one.name, at.page("agreement", one.name)) for one, _ in found]),
        Column("Level", [one.variable.scheme.level for one, _ in found]),
        Column("Items", [agreement.n for _, agreement in found]),
        Column("Observed", [bare(agreement.observed) for _, agreement in found]),
        Column("Coefficient", [estimate.kind.title for estimate in headlines]),
        Column("Value", headlines),
        Column("Reading", list(map(reading, headlines))),
    )
