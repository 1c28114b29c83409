"""The tables of the Gold standard page."""

from __future__ import annotations

from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.gold.confusions import Confusion
from reportgen.analysis.gold.standard import GoldStandard
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.model.estimate import Scope
from reportgen.model.scheme import spelt_together
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Percentage
from reportgen.render.document.blocks import Link
from reportgen.render.sections.columns import coders_column, gold_column, item_column, optional

MOST_DECISIONS = 30
ROUTES = {
    "given": "Given, with no coders’ ratings",
    "agreed": "All its coders agreed",
    "single": "Only one coder rated it",
    "majority": "The most frequent label",
    "averaged": "The average of differing ratings",
    "kept_majority": "Decided for the majority",
    "settled_tie": "Decided between tied labels",
    "chose_minority": "Decided against the majority",
    "chose_new": "Decided for a label that no coder gave",
    "weighed": "By weighing the coders, against the vote or in a tie",
    "open": "Still open: no gold",
}


def routes(results: LayerResults, at: Addresses) -> Table:
    counts, scope = results.gold.counts, Scope(results.name)
    total = sum(counts.values())
    return Table.of(
        Column(
            "How the label was reached", [Link(ROUTES[r], at.items(scope, route=r)) for r in counts]
        ),
        Column("Items", list(counts.values()), total=total),
        Column("Share", [Percentage(count / total) for count in counts.values()]),
    )


def confusions(results: LayerResults, at: Addresses) -> Table:
    scheme, found = results.variable.scheme, results.confusions

    def link(confusion: Confusion) -> Link:
        names = [scheme.labels[code] for code in confusion.codes]
        address = at.items(Scope(results.name), confused=".".join(map(str, confusion.codes)))
        return Link(spelt_together(names, " / "), address)

    return Table.of(
        Column("Labels", [link(confusion) for confusion in found]),
        Column("Items", [confusion.items for confusion in found]),
        Column("Share of all disagreement", [Percentage(confusion.share) for confusion in found]),
    )


def examples(results: LayerResults, confusion: Confusion, at: Addresses) -> Table:
    return Table.of(
        item_column(results.layer.study.items, confusion.examples, Scope(results.name), at),
        coders_column(results.gold, confusion.examples),
        gold_column(results.gold, confusion.examples) if results.gold.given else None,
    )


def decisions(results: LayerResults, at: Addresses) -> Table:
    chosen = results.gold.decided()[:MOST_DECISIONS]
    return Table.of(
        item_column(results.layer.study.items, chosen, Scope(results.name), at),
        coders_column(results.gold, chosen),
        gold_column(results.gold, chosen),
        optional("Reason", [results.layer.study.items.notes.get(item) for item in chosen]),
    )


def changes(gold: GoldStandard) -> Table | None:
    if len(gold.coders.raters) > MOST_CODERS_PAIRED:
        return None
    rated, changed = gold.changes()
    return Table.of(
        Column("Coder", [coder.name for coder in gold.coders.raters]),
        Column("Items with gold", rated),
        Column("Labels changed", changed),
        Column(
            "Share", [Percentage(c / r) if r else None for c, r in zip(changed, rated, strict=True)]
        ),
    )
