"""Columns that several tables share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from reportgen.analysis.gold.standard import GoldStandard
from reportgen.metrics.core.tables import names
from reportgen.model.arrays import MISSING, Ints
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.scheme import spelt_together
from reportgen.model.study import Items
from reportgen.model.table import Column
from reportgen.render.addresses import Addresses
from reportgen.render.document.blocks import Link
from reportgen.render.numbers import approximate, number
from reportgen.render.text import shortened

MOST_CODERS_NAMED = 4
LONGEST_TEXT = 300


def estimate_columns(
    rows: Sequence[Mapping[str, Estimate]], metrics: Iterable[str] | None = None
) -> list[Column]:
    """A column for each of these metrics, or of all, that any row has."""
    titles = {name: estimate.kind.title for row in rows for name, estimate in row.items()}
    wanted = titles if metrics is None else dict.fromkeys(metrics)
    return [Column(titles[m], [row.get(m) for row in rows]) for m in wanted if m in titles]


def optional(title: str, cells: Sequence[object]) -> Column | None:
    """The column, unless all its cells are empty."""
    return Column(title, cells) if any(cell not in (None, "") for cell in cells) else None


def item_column(items: Items, chosen: Ints, scope: Scope, at: Addresses) -> Column:
    """Each item's text, or its id where there is none, leading to the item."""

    def name(item: int) -> str:
        text = items.texts[item] if items.texts is not None else None
        return shortened(str(text or items.ids[item]), LONGEST_TEXT)

    return Column(
        "Item", [Link(name(i), at.items(Scope(scope.variable), item=int(i))) for i in chosen]
    )


def coders_column(gold: GoldStandard, chosen: Ints) -> Column | None:
    """The labels that the coders gave, in their order or, for many, as counts."""
    coders = gold.coders.where(np.isin(gold.coders.item, chosen))

    def spelt(item: int) -> str:
        votes = coders.where(coders.item == item)
        if len(votes) <= MOST_CODERS_NAMED:
            return spelt_together(names(votes.scheme, votes.label[np.argsort(votes.rater)]), ", ")
        codes, counts = np.unique(votes.label, return_counts=True)
        order = np.argsort(-counts, kind="stable")
        pairs = zip(names(votes.scheme, codes[order]), counts[order], strict=True)
        return ", ".join(f"{count} for “{name}”" for name, count in pairs)

    return optional("Coders", [spelt(item) for item in chosen])


def gold_column(gold: GoldStandard, chosen: Ints) -> Column | None:
    scheme = gold.coders.scheme
    rated = len(scheme) - scheme.means
    labels = [*scheme.labels[:rated], *(number(approximate(v)) for v in scheme.values[rated:])]
    return optional("Gold", [labels[c] if c != MISSING else "" for c in gold.labels[chosen]])
