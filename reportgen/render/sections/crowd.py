"""The tables of gold from a crowd: what the model holds of each coder and each item."""

from __future__ import annotations

import numpy as np

from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.sections.crowd import WeighedGold
from reportgen.model.arrays import spelt
from reportgen.model.table import Column, Table
from reportgen.render.addresses import Addresses
from reportgen.render.cells import fixed, percentage
from reportgen.render.sections.columns import item_columns

MOST_ITEMS, MOST_LABELS_ACROSS = 15, 5
LEAST_CHANCE = 0.001
"""With more labels than fit across a table, a download leaves out the slips rarer than this."""


def coders(found: WeighedGold) -> Table:
    model, shown = found.model, list(found.busiest)
    labels, used = model.ratings.scheme.labels, np.flatnonzero(model.shares)
    return Table.of(
        Column("Coder", [model.ratings.raters[coder].name for coder in shown]),
        Column("Items", [found.accuracies[coder].n for coder in shown]),
        Column("Estimated accuracy", [found.accuracies[coder] for coder in shown]),
        *(
            Column(f"On “{labels[c]}”", [percentage(p) for p in model.confusions[shown, c, c]])
            for c in (used if len(used) <= MOST_LABELS_ACROSS else ())
        ),
    )


def overruled(results: LayerResults, at: Addresses) -> Table:
    found: WeighedGold = results.findings["crowd"]
    chosen = found.overruled[:MOST_ITEMS]
    certainty = Column("Probability", [fixed(p, 3) for p in found.certainty[chosen]])
    return Table.of(*item_columns(results, chosen, at), certainty)


def every_confusion(found: WeighedGold) -> Table:
    model, scheme = found.model, found.model.ratings.scheme
    least = LEAST_CHANCE if len(scheme) > MOST_LABELS_ACROSS else 0
    coder, true, given = np.nonzero((model.confusions > least) & (model.shares > 0)[:, None])
    return Table.of(
        Column("coder", spelt([rater.name for rater in model.ratings.raters], coder)),
        Column("true_label", spelt(scheme.labels, true)),
        Column("given_label", spelt(scheme.labels, given)),
        Column("probability", model.confusions[coder, true, given].round(6)),
    )


def every_item(results: LayerResults) -> Table:
    found: WeighedGold = results.findings["crowd"]
    items, labels = found.model.items, results.variable.scheme.labels
    return Table.of(
        Column("id", results.layer.study.items.ids[items]),
        Column("vote", spelt(labels, found.vote[items])),
        Column("most_probable", spelt(labels, found.model.labels()[items])),
        Column("probability", found.certainty[items].round(6)),
        Column("gold", spelt(labels, results.gold.labels[items])),
    )
