"""One rater's labels beside those they should go with: the other coders', or gold."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.analysis.doubts.signs import relation
from reportgen.analysis.doubts.subject import Subject, alpha_of_columns
from reportgen.model.arrays import MISSING, Floats, Ints

MOST_RATERS = 12
MOST_ITEMS = 50_000
FEWEST_ITEMS = 30


@dataclass(frozen=True, eq=False)
class Witness:
    """`labels` and `others` have a row for every item, in the order of the files."""

    subject: Subject
    name: str
    is_model: bool
    labels: Ints
    others: Ints

    @property
    def naming(self) -> dict[str, Any]:
        """The field by which a notice names this rater."""
        return {"model" if self.is_model else "coder": self.name}

    def figure(self, labels: Ints) -> float | None:
        """The coders' α, or the model's accuracy, had these labels been given."""
        if self.is_model:
            return self.subject.accuracy(labels, self.labels)
        return alpha_of_columns([labels, *self.others.T], self.subject.scheme)

    def gains(self, labels: Ints) -> Ints:
        """Per item, 1 if these labels are nearer the others' than those given, -1 if further."""
        return np.nan_to_num(np.sign(self._as_given - self._distance(labels))).astype(int)

    def relation(
        self, labels: Ints, rows: Ints | slice = slice(None), exact: bool = False
    ) -> float:
        """How far these labels go with the closest of the others, in some rows."""
        scheme = self.subject.scheme
        positions = scheme.values if scheme.ordered and not exact else None
        valid = np.where(labels < len(scheme), labels, MISSING)[rows]
        return float(np.nanmax([0, *(relation(valid, o, positions) for o in self.others[rows].T)]))

    @cached_property
    def _as_given(self) -> Floats:
        return self._distance(self.labels)

    def _distance(self, labels: Ints) -> Floats:
        scheme = self.subject.scheme
        if scheme.ordered:
            values = np.append(scheme.values, np.nan)
            apart = np.abs(values[labels, None] - values[self.others])
        else:
            apart = 1.0 * (labels[:, None] != self.others)
        usable = (labels >= 0) & (labels < len(scheme))
        return np.where(usable, np.where(self.others >= 0, apart, 0).sum(axis=1), np.nan)


def witnesses(subject: Subject, role: str) -> Iterator[Witness]:
    """Each coder, from the last, or each model."""
    ratings, coders = subject.variable.ratings, subject.coders
    if not FEWEST_ITEMS <= ratings.n_items <= MOST_ITEMS:
        return
    if role == "model":
        models = [i for i, rater in enumerate(ratings.raters) if rater.role == "model"]
        for i in models[:MOST_RATERS] if (models and subject.reference.max() > MISSING) else ():
            name = ratings.raters[i].name
            yield Witness(subject, name, True, ratings.column(i), subject.reference[:, None])
    elif 1 < len(coders.raters) <= MOST_RATERS and subject.study.coders_known:
        table = np.column_stack([coders.column(i) for i in range(len(coders.raters))])
        for i, name in reversed(list(enumerate(subject.names))):
            yield Witness(subject, name, False, table[:, i], np.delete(table, i, axis=1))
