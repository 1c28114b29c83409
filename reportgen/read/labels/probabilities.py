"""Probabilities and confidences as they stand in cells."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from reportgen.model.arrays import Floats
from reportgen.model.scheme import UNUSABLE
from reportgen.read.content.column import TextColumn
from reportgen.read.content.spelling import fold, keyword, natural, number
from reportgen.read.files.json_text import as_cell, parse_printed
from reportgen.read.labels.replies import readings

PREFIXED = re.compile(
    r"(?:p|pr|probs?|proba|probability|probabilities)(?:[_ .:-]+(.+)|\((.+)\))", re.I
)
CONFIDENCE_NAMES = ("confidence", "conf", "certainty", "probability", "prob")
TOLERANCE = 0.02
MOST_LABELS = 1000


def _number(cell: str) -> float:
    value = number(cell.removesuffix("%").strip())
    return np.nan if value is None else value / (100 if cell.endswith("%") else 1)


def numbers_in(column: TextColumn) -> Floats:
    """NaN for a cell that holds none."""
    return np.array(list(map(_number, column.values)), dtype=float)[column.codes]


def confidences(values: Floats) -> Floats:
    """Shares, or percentages. A rating such as 1 to 5 is no probability, and becomes NaN."""
    known = values[np.isfinite(values)]
    if len(known) and np.median(known) > 1:
        values = values / (100 if np.median(known) > 10 else np.nan)
    return np.where((values >= 0) & (values <= 1), values, np.nan)


def confidence_in(reply: str, variable: str) -> float:
    """The confidence that a reply in JSON or Python gives beside its label, or NaN."""
    objects = (parse_printed(one) for one in readings(reply, variable) if one[0] == "{")
    fields = next(objects, None) if "{" in reply else None
    named = {keyword(key): said for key, said in fields.items()} if isinstance(fields, dict) else {}
    return next((_number(as_cell(named[n])) for n in CONFIDENCE_NAMES if n in named), np.nan)


def as_object(cell: str) -> dict[str, float] | None:
    """Numbers by label, as JSON or Python writes them."""
    fields = parse_printed(cell) if cell[:1] == "{" else None
    if not isinstance(fields, dict) or not fields:
        return None
    values = {label: _number(as_cell(said)) for label, said in fields.items()}
    return values if np.isfinite(list(values.values())).all() else None


class LabelProbabilities(NamedTuple):
    """A line for each row of a table, rescaled to add up to 1, or NaN where it does not nearly.

    A `lone` column is the probability of one of two labels, and the other is called "not" that.
    """

    labels: list[str]
    shares: Floats
    lone: bool = False

    @classmethod
    def of(cls, headings: Sequence[str], columns: Sequence[TextColumn]) -> LabelProbabilities:
        objects = [as_object(cell) or {} for cell in columns[0].values] if len(columns) == 1 else []
        if any(objects):
            labels = list(dict.fromkeys(label for one in objects for label in one))[:MOST_LABELS]
            lines = [[one.get(label, 0.0) for label in labels] for one in objects]
            return cls(labels, _rescaled(np.array(lines)[columns[0].codes]))
        prefixed = [PREFIXED.fullmatch(heading) for heading in headings]
        labels = [(m[1] or m[2]) for m in prefixed if m] if all(prefixed) else list(headings)
        given = np.column_stack(list(map(numbers_in, columns)))
        if len(columns) == 1:
            share = confidences(given)
            return cls([labels[0], f"not {labels[0]}"], np.hstack([share, 1 - share]), lone=True)
        # An empty cell beside filled ones is a label that the model did not list.
        empty = ~np.column_stack([column.filled for column in columns])
        return cls(labels, _rescaled(np.where(empty, 0, given)))

    @property
    def usable(self) -> float:
        """The share of the rows whose numbers are probabilities."""
        return float(np.isfinite(self.shares[:, 0]).mean()) if len(self.shares) else 0.0

    def named_as(self, known: Collection[str]) -> LabelProbabilities:
        """Less a word that all headings begin with, as `score_`, if that leaves known labels."""
        start = re.match(r"[^_ .:-]+[_ .:-]+", self.labels[0])
        if not start or not all(label.startswith(start[0]) for label in self.labels):
            return self
        rests, folded = [label[start.end() :] for label in self.labels], set(map(fold, known))
        is_clear = folded.isdisjoint(map(fold, self.labels)) and folded & set(map(fold, rests))
        return self._replace(labels=rests) if is_clear else self

    def likeliest(self) -> TextColumn:
        """Of labels that are equally probable, the first in the alphabet."""
        order = np.array(sorted(range(len(self.labels)), key=lambda n: natural(self.labels[n])))
        best = order[np.nan_to_num(self.shares[:, order]).argmax(axis=1)]
        chosen = np.where(np.isnan(self.shares[:, 0]), len(self.labels), best)
        return TextColumn.of([*self.labels, UNUSABLE]).take(chosen)


def _rescaled(given: Floats) -> Floats:
    totals = given.sum(axis=1, keepdims=True)
    whole = 100 if 2 * (np.abs(totals - 100) <= 100 * TOLERANCE).sum() > (totals > 0).sum() else 1
    adds_up = np.abs(totals / whole - 1) <= TOLERANCE + 1e-9
    return given / np.where(adds_up & (given >= 0).all(axis=1, keepdims=True), totals, np.nan)
