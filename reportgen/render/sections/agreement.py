"""The tables of the Agreement page."""

from __future__ import annotations

from collections.abc import Sequence

from reportgen.analysis.core.evaluation import Breakdown, Evaluation
from reportgen.analysis.core.results import LayerResults
from reportgen.metrics.core.families import SCALES
from reportgen.metrics.registry import by_design
from reportgen.metrics.scales.one_way import ALL_ITEMS
from reportgen.model.estimate import Estimate
from reportgen.model.scheme import Scheme
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Bare
from reportgen.render.document.blocks import Link
from reportgen.render.sections.columns import estimate_columns, optional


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
    sizes = [estimate.n for estimate in estimates]
    return Table.of(
        Column(
            "Measure",
            [e.kind.title + ", all items" * (e.scope.variant == ALL_ITEMS) for e in estimates],
        ),
        Column("Value", estimates),
        Column("Items", sizes) if len(set(sizes)) > 1 else None,
        optional("Reading", [reading(estimate) for estimate in estimates]),
    )


def coefficients(agreement: Evaluation, on_scales: bool = False) -> Table | None:
    """The headline first. `on_scales` asks for the ICCs and W instead of all the others."""
    found = sorted(agreement.scores.values(), key=lambda e: e is not agreement.headline)
    found = [e for e in found if e.kind.repeats not in agreement.scores or e is agreement.headline]
    if on_scales:
        found = [
            *agreement.variant(ALL_ITEMS).values(),
            *(e for e in found if e.kind.family == SCALES),
        ]
        found = [e for e in found if e.n] or found
    else:
        found = [e for e in found if not e.kind.family.apart]
    return of_estimates(found) if found else None


def slices(
    breakdowns: Sequence[Breakdown], name: str, size: str, metrics: Sequence[str] | None = None
) -> Table:
    return Table.of(
        Column(name, [part.name for part in breakdowns]),
        Column(size, [part.size for part in breakdowns]),
        *estimate_columns([part.estimates for part in breakdowns], metrics),
    )


def brief(agreement: Evaluation) -> list[str]:
    """The metrics for a table that has a row per pair, subset or round."""
    offered = agreement.pairs[0].estimates if agreement.pairs else agreement.scores
    scheme: Scheme = agreement.panel.data.scheme
    level = "ordinal" if scheme.ordered else scheme.level
    second = (
        agreement.design if agreement.design in offered else by_design("coders", level, offered)
    )
    return [agreement.scores["percent_agreement"].metric, second]


def rounds(results: LayerResults) -> Table:
    return Table.of(
        Column("Round", [one.scope.round for one in results.rounds]),
        Column("Coders", [len(one.panel.data.raters) for one in results.rounds]),
        Column("Items", [one.n for one in results.rounds]),
        *estimate_columns(
            [
                {e.metric: e for e in (one.scores["percent_agreement"], one.headline)}
                for one in results.rounds
            ]
        ),
    )


def labels_by_round(results: LayerResults) -> Table:
    found = [
        {s.name: s.estimates["specific_agreement"] for s in one.labels} for one in results.rounds
    ]
    labels = [
        c for c in results.variable.scheme.choices if any(c in by_label for by_label in found)
    ]
    return Table.of(
        Column("Label", labels),
        *(
            Column(one.scope.round or "", [by_label.get(label) for label in labels])
            for one, by_label in zip(results.rounds, found, strict=True)
        ),
    )


def codebook(layers: Sequence[LayerResults], at: Addresses) -> Table:
    """A row per variable."""
    found = [(one, one.agreement) for one in layers if one.agreement]
    headlines = [agreement.headline for _, agreement in found]
    observed = [agreement.scores["percent_agreement"] for _, agreement in found]
    return Table.of(
        Column("Variable", [Link(one.name, at.page("agreement", one.name)) for one, _ in found]),
        Column("Level", [one.variable.scheme.level for one, _ in found]),
        Column("Items", [agreement.n for _, agreement in found]),
        Column("Observed", list(map(Bare, observed))),
        Column("Coefficient", [estimate.kind.title for estimate in headlines]),
        Column("Value", headlines),
        Column("Reading", list(map(reading, headlines))),
    )
