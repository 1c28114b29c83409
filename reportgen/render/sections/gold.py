"""The tables of the Gold standard page."""

from __future__ import annotations

from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.gold.standard import GoldStandard
from reportgen.analysis.sections.gold import Confusion
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.model.estimate import Scope
from reportgen.model.scheme import spelt_together
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Link, percentage
from reportgen.render.sections.columns import item_columns, optional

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
    links = [Link(ROUTES[route], at.items(scope, route=route)) for route in counts]
    return Table.of(
        Column("How the label was reached", links),
        Column("Items", list(counts.values()), total=total),
        Column("Share", [percentage(count / total) for count in counts.values()]),
    )


def confusions(results: LayerResults, at: Addresses) -> Table:
    labels, rows = results.variable.scheme.labels, []
    for one in results.findings["gold"]:
        address = at.items(Scope(results.name), confused=".".join(map(str, one.codes)))
        both = Link(spelt_together([labels[code] for code in one.codes], " / "), address)
        rows.append((both, one.items, percentage(one.share)))
    return Table.of_rows(("Labels", "Items", "Share of all disagreement"), rows)


def examples(results: LayerResults, confusion: Confusion, at: Addresses) -> Table:
    return Table.of(*item_columns(results, confusion.examples, at, gold=results.gold.given))


def decisions(results: LayerResults, at: Addresses) -> Table:
    chosen, notes = results.gold.decided()[:MOST_DECISIONS], results.layer.study.items.notes
    reasons = optional("Reason", [notes.get(item) for item in chosen])
    return Table.of(*item_columns(results, chosen, at), reasons)


def changes(gold: GoldStandard) -> Table | None:
    if len(gold.coders.raters) > MOST_CODERS_PAIRED:
        return None
    rated, changed = gold.changes()
    shares = [percentage(c / r) if r else None for c, r in zip(changed, rated, strict=True)]
    return Table.of(
        Column("Coder", [coder.name for coder in gold.coders.raters]),
        Column("Items with gold", rated),
        Column("Labels changed", changed),
        Column("Share", shares),
    )
