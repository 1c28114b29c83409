"""The tables that the worked steps of several metrics share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Sparse, alike, tally
from reportgen.model.arrays import MISSING, Floats, Ints, Texts, spelt
from reportgen.model.scheme import Scheme
from reportgen.model.step import Instruction
from reportgen.model.table import Column, Table, summed

MOST_COLUMNS = 12
"""A wider matrix is listed cell by cell."""
MOST_ITEMS_LISTED = 20
INVALID = "(invalid)"


def names(scheme: Scheme, codes: Ints | None = None) -> Texts:
    """The labels with these codes, or all of them."""
    return spelt([*scheme.labels, INVALID], np.arange(len(scheme)) if codes is None else codes)


def label_column(data: Patterns, codes: Ints) -> Column:
    return Column("Label", names(data.scheme, codes))


def labels_given(data: Patterns) -> tuple[Column, Floats]:
    """The labels in use, and a line for each rater with how often they gave each."""
    counts = data.rater_counts()
    used = np.flatnonzero(counts.sum(axis=0))
    return label_column(data, used), counts[:, used]


def frequencies(data: Patterns, of_rows: Column, symbol: str, title: str = "Items") -> Table:
    """The different values in a column with a cell per pattern, and the items that have each."""
    values, kind = alike(np.asarray(of_rows.cells))
    return Table.of(replace(of_rows, cells=values), summed(title, tally(kind, data.count), symbol))


def scored_as(data: Patterns) -> str:
    return "" if data.scheme.numeric else " Labels count as their positions 1, 2, 3 and so on."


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
    if codes is None:
        codes = np.flatnonzero(cells.sum(axis=0) + cells.sum(axis=1))
    make = summed if margins else Column
    if len(codes) > MOST_COLUMNS:
        listed = cells.tocoo()
        return Table.of(
            Column(heads[0], names(scheme, listed.row)),
            Column(heads[1], names(scheme, listed.col)),
            make(heads[2], listed.data),
        )
    rows = codes[codes != scheme.invalid]
    grid = cells[rows][:, codes].toarray()
    columns = [make(name, grid[:, place]) for place, name in enumerate(names(scheme, codes))]
    if margins:
        columns.append(summed("Total", grid.sum(axis=1)))
    return Table((Column(heads[0], names(scheme, rows)), *columns), across=heads[1])


def contingency_step(data: Patterns) -> Instruction:
    first, second = data.raters
    return Instruction(
        "Count the pairs of labels",
        f"Each of the {data.n:,} items goes into one cell, by the label from {first} and the "
        f"label from {second}; where the two are the same, they agree.",
        matrix_table(data.crosstab(), data.scheme, (first, second, "Items")),
    )


def ratings_step(data: Patterns) -> Instruction:
    """A line per item in a small study, else a line per pattern, the commonest first."""
    if data.n <= MOST_ITEMS_LISTED:
        items, rows = data.members()
        lead, tail = Column("Item", data.origin.names(items)), None
        sentence = f"These are the {data.n} items with two or more ratings."
    else:
        # A crowd's table names no coders, so items with the same labels become one pattern.
        data = data if len(data.raters) <= MOST_COLUMNS else data.lined_up()
        rows = np.argsort(-data.count, kind="stable")
        lead = Column("Pattern", np.arange(1, len(rows) + 1))
        tail = summed("Items", data.count[rows])
        sentence = (
            f"The {data.n:,} items with two or more ratings were rated in {len(rows):,} "
            "different ways; items rated alike share a line."
        )
    return Instruction("Lay out the ratings", sentence, lead, *_rating_columns(data, rows), tail)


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
