"""Columns that several tables share. A table that comes out with no rows is not shown."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.gold.standard import GoldStandard
from reportgen.metrics.core.tables import names
from reportgen.model.arrays import MISSING, Ints
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.scheme import spelt_together
from reportgen.model.table import Column
from reportgen.render.addresses import Addresses
from reportgen.render.cells import Link, bare
from reportgen.render.numbers import approximate, number
from reportgen.render.text import shortened

MOST_CODERS_NAMED = 4
LONGEST_TEXT = 300
Cell = TypeVar("Cell")
Titled = tuple[str | None, Mapping[Any, Cell]]


def estimate_columns(
    rows: Sequence[Mapping[str, Estimate]], metrics: Iterable[str] | None = None
) -> list[Column]:
    """A column for each of these metrics, or of all, that any row has."""
    titles = {name: estimate.kind.title for row in rows for name, estimate in row.items()}
    wanted = titles if metrics is None else dict.fromkeys(metrics)
    return [Column(titles[m], [row.get(m) for row in rows]) for m in wanted if m in titles]


def crossed(keys: Collection[Any], cells: Iterable[Titled[Any]]) -> list[Column]:
    """A column for each title, with its cell for each of these keys."""
    return [Column(title or "", [by_key.get(key) for key in keys]) for title, by_key in cells]


def measure_columns(title: str, scores: Sequence[Titled[Estimate]]) -> list[Column]:
    """A row for each metric that any of the scores has, and a column for each of those."""
    kinds = {name: estimate.kind for _, found in scores for name, estimate in found.items()}
    return [Column(title, [kind.title for kind in kinds.values()]), *crossed(kinds, scores)]


def without_intervals(column: Column) -> Column:
    return Column(column.title, list(map(bare, column.cells)))


def unequal_sizes(estimates: Sequence[Estimate | Evaluation]) -> Column | None:
    sizes = [one.n for one in estimates]
    return Column("Items", sizes) if len(set(sizes)) > 1 else None


def model_link(scope: Scope, at: Addresses) -> Link:
    return Link(scope.model or "", at.page("model", scope.variable, scope.model))


def optional(title: str, cells: Sequence[object]) -> Column | None:
    """The column, unless all its cells are empty."""
    return Column(title, cells) if any(cell not in (None, "") for cell in cells) else None


def item_columns(
    results: LayerResults, chosen: Ints, at: Addresses, coders: bool = True, gold: bool = True
) -> list[Column | None]:
    """Each item's text or id, which leads to the item, and the labels that it was given."""
    items, scope = results.layer.study.items, Scope(results.name)
    texts = (items.ids if items.texts is None else items.texts)[chosen]
    links = [
        Link(shortened(str(text or items.ids[item]), LONGEST_TEXT), at.items(scope, item=int(item)))
        for item, text in zip(chosen, texts, strict=True)
    ]
    of_coders = _coders_column(results.gold, chosen) if coders else None
    return [Column("Item", links), of_coders, _gold_column(results.gold, chosen) if gold else None]


def _coders_column(gold: GoldStandard, chosen: Ints) -> Column | None:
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


def _gold_column(gold: GoldStandard, chosen: Ints) -> Column | None:
    scheme = gold.coders.scheme
    rated = len(scheme) - scheme.means
    labels = [*scheme.labels[:rated], *(number(approximate(v)) for v in scheme.values[rated:])]
    return optional("Gold", [labels[c] if c != MISSING else "" for c in gold.labels[chosen]])
