"""The lists that a reader can take away: every span and every head."""

from __future__ import annotations

from dataclasses import astuple

import numpy as np

from reportgen.analysis.core.results import StudyResults
from reportgen.metrics.core.tables import names
from reportgen.model.spans import Spans
from reportgen.model.study import Items
from reportgen.model.table import Column, Table
from reportgen.model.trees import ROOT, Trees


def span_list(items: Items, spans: Spans) -> Table:
    """A row per span, and one with no offsets for a text in which a rater marked nothing."""
    rows: list[tuple[object, ...]] = []
    for marking in spans.markings:
        who = marking.rater.name, marking.rater.role, marking.rater.round, marking.rater.run
        places = np.column_stack([marking.document, marking.start, marking.end]).tolist()
        for (item, start, end), label in zip(
            places, names(spans.scheme, marking.label), strict=True
        ):
            text = None if items.texts is None else items.texts[item][start:end]
            rows.append((items.ids[item], *who, start, end, label, text))
        unmarked = np.setdiff1d(marking.documents, marking.document)
        rows += [(name, *who, None, None, None, None) for name in items.ids[unmarked]]
    return table_of_rows(
        ("id", "rater", "role", "round", "run", "start", "end", "label", "text"), rows
    )


def label_list(results: StudyResults) -> Table:
    """A row per rating of each variable beside spans, whose items differ from one to the next."""
    rows: list[tuple[object, ...]] = []
    for one in results.variables:
        ratings, items = one.variable.ratings, one.layer.study.items
        labels = names(ratings.scheme, ratings.label)
        for item, code, label in zip(ratings.item, ratings.rater, labels, strict=True):
            text, rater = None if items.texts is None else items.texts[item], ratings.raters[code]
            rows.append((one.name, items.ids[item], text, *astuple(rater), label))
    return table_of_rows(("variable", "id", "text", "rater", "role", "round", "run", "label"), rows)


def head_columns(items: Items, trees: Trees) -> list[np.ndarray]:
    """For each parse, the id of every item's head."""
    columns = []
    for parse in trees.parses:
        columns.append(np.full(len(items), "", dtype=object))
        columns[-1][parse.item] = np.where(parse.head == ROOT, "root", items.ids[parse.head])
    return columns


def table_of_rows(titles: tuple[str, ...], rows: list[tuple[object, ...]]) -> Table:
    cells = np.array(rows, dtype=object).reshape(-1, len(titles))
    return Table.of(*(Column(title, cells[:, place]) for place, title in enumerate(titles)))
