"""The models' probabilities in a bundle: a row for each reply's confidence, and for each share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from reportgen.model.arrays import spelt
from reportgen.model.ratings import Probabilities
from reportgen.model.study import Variable
from reportgen.publish.bundle import layout
from reportgen.publish.bundle.sheets import CheckedCsv

OF = ("reply", "label", "other labels")


def probability_rows(variable: Variable) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each rater's rows, without the columns that name the rater. A share of 0 has none."""
    labels = variable.scheme.labels
    for rater, given in variable.probabilities.items():
        values = given.confidence[:, None]
        values = values if given.shares is None else np.hstack([values, given.shares])
        row, column = np.nonzero((values > 0) | (np.arange(values.shape[1]) == 0))
        yield (
            rater,
            {
                "variable": np.full(len(row), variable.name, dtype=object),
                "item": given.item[row] + 1,
                "of": spelt(OF, (column > 0).astype(int) + (column > len(labels))),
                "label": spelt(["", *labels, ""], column),
                "probability": np.array(
                    list(map(repr, values[row, column].tolist())), dtype=object
                ),
            },
        )


def load_probabilities(
    rows: CheckedCsv, said: layout.VariableRecord, items: int
) -> dict[int, Probabilities]:
    rater, item, of = rows.raters(said.raters), rows.positions("item", items), rows.codes("of", OF)
    value = np.array([_share(cell) for cell in rows.texts("probability")])
    rows.require((value >= 0) & (value <= 1 + 1e-9), "a probability is a number from 0 to 1")
    rows.require(rows.texts("role") == "model", "only a model has probabilities")
    column = np.where(of == 0, -1, len(said.labels))
    column[of == 1] = rows.where(of == 1).codes("label", said.labels)
    again = pd.MultiIndex.from_arrays([rater, item, column]).duplicated()
    rows.require(~again, "this probability was given before")
    found = {}
    for code in np.unique(rater).tolist():
        sure, share = (rater == code) & (of == 0), (rater == code) & (of > 0)
        rows.require(~share | np.isin(item, item[sure]), "this reply has no confidence")
        order, shares = np.argsort(item[sure]), None
        if share.any():
            shares = np.zeros((len(order), len(said.labels) + 1))
            shares[np.searchsorted(item[sure][order], item[share]), column[share]] = value[share]
        found[code] = Probabilities(item[sure][order], value[sure][order], shares)
    return found


def _share(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan
