"""The tables that the worked steps of several metrics share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Sparse
from reportgen.model.arrays import MISSING, Floats, Ints, Texts, spelt
from reportgen.model.scheme import Scheme
from reportgen.model.step import Step
from reportgen.model.table import Column, Table

MOST_COLUMNS = 12
"""A wider matrix is listed cell by cell."""
MOST_ITEMS_LISTED = 20
INVALID = "(invalid)"


def names(scheme: Scheme, codes: Ints | None = None) -> Texts:
    """The labels with these codes, or all of them."""
    return spelt([*scheme.labels, INVALID], np.arange(len(scheme)) if codes is None else codes)


def summed(title: str, cells: Floats, symbol: str | None = None) -> Column:
    return Column(title, cells, symbol, float(cells.sum()))


def codes_in(matrix: Sparse) -> Ints:
    """The codes whose row or column holds anything."""
    return np.flatnonzero(matrix.sum(axis=0) + matrix.sum(axis=1))


def matrix_table(
    cells: Sparse,
    scheme: Scheme,
    heads: Sequence[str],
    *,
    codes: Ints | None = None,
    margins: bool = True,
) -> Table:
    """Cells by two labels. `heads` names the rows, the columns and what a cell holds."""
    cells = sparse.csr_array(cells)
    codes = codes_in(cells) if codes is None else codes
    if len(codes) > MOST_COLUMNS:
        listed = cells.tocoo()
        return Table.of(
            Column(heads[0], names(scheme, listed.row)),
            Column(heads[1], names(scheme, listed.col)),
            summed(heads[2], listed.data) if margins else Column(heads[2], listed.data),
        )
    rows = codes[codes != scheme.invalid]
    grid = cells[rows][:, codes].toarray()
    make = summed if margins else Column
    columns = [make(name, grid[:, place]) for place, name in enumerate(names(scheme, codes))]
    if margins:
        columns.append(summed("Total", grid.sum(axis=1)))
    return Table((Column(heads[0], names(scheme, rows)), *columns), across=heads[1])


def contingency_step(data: Patterns) -> Step:
    first, second = data.raters
    return Step(
        "Count the pairs of labels",
        f"Each of the {data.n:,} items goes into one cell, by the label from {first} and the "
        f"label from {second}; where the two are the same, they agree.",
        table=matrix_table(data.crosstab(), data.scheme, (first, second, "Items")),
    )


def ratings_step(data: Patterns) -> Step:
    """A line per item in a small study, else a line per pattern, the commonest first."""
    if data.n <= MOST_ITEMS_LISTED:
        items, rows = data.members()
        ids = items + 1 if data.origin.ids is None else data.origin.ids[items]
        lead, tail = Column("Item", [str(name) for name in ids]), None
        sentence = f"These are the {data.n} items with two or more ratings."
    else:
        data = data if len(data.raters) <= MOST_COLUMNS else _whoever_rated(data)
        rows = np.argsort(-data.count, kind="stable")
        lead = Column("Pattern", np.arange(1, len(rows) + 1))
        tail = summed("Items", data.count[rows])
        sentence = (
            f"The {data.n:,} items with two or more ratings were rated in {len(rows):,} "
            "different ways; items rated alike share a line."
        )
    table = Table.of(lead, *_rating_columns(data, rows), tail)
    return Step("Lay out the ratings", sentence, table=table)


def _whoever_rated(data: Patterns) -> Patterns:
    """Items with the same labels become one pattern, as a crowd's table names no coders."""
    order = np.lexsort((data.label, data.row))
    row = data.row[order]
    turn = np.arange(len(row)) - np.searchsorted(row, row)
    return replace(data, row=row, rater=turn, label=data.label[order]).keeping(row >= 0)


def _rating_columns(data: Patterns, rows: Ints) -> list[Column]:
    if len(data.raters) <= MOST_COLUMNS:
        table = data.table[rows]
        table = np.where(table == MISSING, len(data.scheme) + 1, table)
        return [Column(who, names(data.scheme, table[:, n])) for n, who in enumerate(data.raters)]
    if len(data.scheme) <= MOST_COLUMNS:
        counts = data.label_counts[rows].toarray()
        labels = enumerate(data.scheme.labels)
        return [Column(f"Times “{label}”", counts[:, code]) for code, label in labels]
    given = np.split(names(data.scheme, data.label), np.cumsum(data.sizes)[:-1])
    return [Column("Ratings", [", ".join(given[row]) for row in rows])]
