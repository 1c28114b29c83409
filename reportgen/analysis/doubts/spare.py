"""An unused column, read as if it held labels."""

from typing import Any

import numpy as np

from reportgen.analysis.doubts.subject import Subject
from reportgen.model.arrays import MISSING, Ints
from reportgen.model.guesses import SpareColumn


def labels_of(spare: SpareColumn, labels: Ints | None = None) -> Ints:
    return np.append(spare.labels if labels is None else labels, MISSING)[spare.codes]


def holds_labels(spare: SpareColumn) -> bool:
    filled = spare.codes >= 0
    return bool(filled.any() and (labels_of(spare)[filled] >= 0).mean() > 0.7)


def by_item(spare: SpareColumn, n_items: int, labels: Ints | None = None) -> Ints:
    column = np.full(n_items + 1, MISSING)
    column[spare.item] = labels_of(spare, labels)
    return column[:-1]


def aliases(spare: SpareColumn, labels: Ints, subject: Subject) -> dict[str, Any]:
    """The column's spellings that would have to be mapped, and the label of each."""
    meant = {
        v: subject.scheme.labels[c] for v, c in zip(spare.values, labels, strict=True) if c >= 0
    }
    meant = {value: label for value, label in meant.items() if value != label.casefold()}
    return {"spellings": list(meant), "labels": list(meant.values())}
