"""The files that a reader can take away: every estimate, and every rating."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

import numpy as np

from reportgen.analysis.core.matrix import Matrix
from reportgen.analysis.core.results import LayerResults, StudyResults
from reportgen.metrics.core.tables import names
from reportgen.model.arrays import MISSING, Texts, spelt
from reportgen.model.estimate import NARROWING, Estimate
from reportgen.model.notices.base import Notice
from reportgen.model.ratings import Rater
from reportgen.model.study import Items, Study
from reportgen.model.table import Table
from reportgen.read.files.formulas import as_text
from reportgen.render.downloads.lists import head_columns, span_list
from reportgen.render.wording import message

FORMAT = 1
MOST_RATERS_WIDE = 50
_COLUMNS = (
    "id",
    "metric",
    "variable",
    "coders",
    *NARROWING,
    "value",
    "low",
    "high",
    "interval",
    "caveat",
    "n",
    "undefined",
)


def versions() -> dict[str, str]:
    """Of the packages that the numbers depend on."""
    return {name: version(name) for name in ("reportgen", "numpy", "scipy")}


def _record(estimate: Estimate) -> dict[str, Any]:
    scope, interval = estimate.scope, estimate.interval
    record: dict[str, Any] = {
        "id": estimate.id,
        "metric": estimate.metric,
        "variable": scope.variable,
    }
    record |= {"coders": list(scope.coders)} if scope.coders else {}
    record |= {
        **scope.narrowing,
        "value": estimate.value,
        "low": None,
        "high": None,
        "interval": None,
    }
    if interval:
        record |= {"low": interval.low, "high": interval.high, "interval": interval.method}
    optional = {"caveat": interval and interval.caveat, "undefined": estimate.undefined}
    return {**record, "n": estimate.n, **{key: text for key, text in optional.items() if text}}


def _matrix_record(matrix: Matrix) -> dict[str, Any]:
    return {
        "variable": matrix.scope.variable,
        **matrix.scope.narrowing,
        "raters": [rater.name for rater in matrix.raters] if matrix.raters else None,
        "rows": [matrix.axis.names[place] for place in matrix.rows],
        "columns": [matrix.axis.names[place] for place in matrix.columns],
        "counts": matrix.counts.tolist(),
    }


def results_json(results: StudyResults) -> str:
    compared = [one for layer in results.layers for one in layer.rounds]
    compared += [one for layer in results.layers for one in layer.evaluations]
    matrices = [one.matrix for one in compared if one.matrix]
    return estimates_json(results.estimates, results.study, results.notices, matrices)


def estimates_json(
    estimates: Iterable[Estimate],
    study: Study,
    notices: Iterable[Notice] = (),
    matrices: Iterable[Matrix] = (),
) -> str:
    document = {
        "format": FORMAT,
        "estimates": [_record(estimate) for estimate in estimates],
        "notices": [
            {"code": notice.code, "severity": notice.severity, "message": message(notice)}
            for notice in notices
        ],
        "settings": asdict(study.settings),
        "versions": versions(),
        "inputs": {source.file: source.checksum for source in study.sources},
        "matrices": [_matrix_record(matrix) for matrix in matrices],
    }
    return json.dumps(document, ensure_ascii=False, allow_nan=False, indent=1) + "\n"


def estimates_csv(results: StudyResults) -> bytes:
    records = [_record(estimate) for estimate in results.estimates]
    for record in records:
        record["coders"] = " & ".join(record.get("coders", ()))
    return _csv([(key, np.array([r.get(key) for r in records], dtype=object)) for key in _COLUMNS])


def table_csv(table: Table) -> bytes:
    return _csv([(column.title, np.asarray(column.cells)) for column in table.columns])


def ratings_csv(results: StudyResults) -> bytes:
    """A row per item and a column per rater; for a crowd, a row per rating."""
    items, several = results.study.items, len(results.variables) > 1
    if results.study.spans:
        return table_csv(span_list(items, results.study.spans))
    if any(len(layer.variable.ratings.raters) > MOST_RATERS_WIDE for layer in results.variables):
        return _ratings_long(results)
    columns = _item_columns(items)
    for layer in results.variables:
        columns += [
            (f"{layer.name}: " * several + name, labels) for name, labels in _rater_columns(layer)
        ]
    if trees := results.study.trees:
        titles = (f"head: {rater_title(parse.rater)}" for parse in trees.parses)
        columns += zip(titles, head_columns(items, trees), strict=True)
    return _csv(columns)


def _item_columns(items: Items) -> list[tuple[str, Texts]]:
    columns = [("id", items.ids)] + ([] if items.texts is None else [("text", items.texts)])
    for name, factor in (("group", items.group), ("subset", items.subset), ("split", items.split)):
        if factor:
            columns.append((name, spelt(factor.names, factor.codes)))
    return columns


def rater_title(rater: Rater) -> str:
    return f"{rater.title}, round {rater.round}" if rater.round else rater.title


def _rater_columns(results: LayerResults) -> list[tuple[str, Texts]]:
    ratings = results.variable.ratings
    columns = [
        (rater_title(r), ratings.column(n))
        for n, r in enumerate(ratings.raters)
        if r.role != "gold"
    ]
    if results.shows_gold:
        columns.append(("gold", results.gold.labels))
    blank = len(ratings.scheme) + 1
    return [
        (title, names(ratings.scheme, np.where(c == MISSING, blank, c))) for title, c in columns
    ]


def _ratings_long(results: StudyResults) -> bytes:
    parts = []
    for layer in results.variables:
        ratings = layer.variable.ratings
        part = {name: cells[ratings.item] for name, cells in _item_columns(results.study.items)}
        part["variable"] = np.full(len(ratings), layer.name, dtype=object)
        for field in ("name", "role", "round", "run"):
            cells = np.array([getattr(rater, field) for rater in ratings.raters], dtype=object)
            part["rater" if field == "name" else field] = cells[ratings.rater]
        parts.append({**part, "label": names(ratings.scheme, ratings.label)})
    return _csv([(name, np.concatenate([part[name] for part in parts])) for name in parts[0]])


def _csv(columns: list[tuple[str, Any]]) -> bytes:
    """With a byte order mark, by which Excel knows UTF-8."""
    written = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
    written.write("\ufeff")
    writer = csv.writer(written)
    writer.writerow(as_text(title) for title, _ in columns)
    writer.writerows(zip(*(_guarded(cells) for _, cells in columns), strict=True))
    return written.detach().getvalue()


def _guarded(cells: Any) -> list[Any]:
    """NaN, which alone differs from itself, is an empty cell."""
    listed = np.where(cells != cells, np.array(None), cells).tolist()
    first = cells.astype("U1")
    for row in np.flatnonzero(~np.strings.isalnum(first) & (first != "")).tolist():
        if isinstance(listed[row], str):
            listed[row] = as_text(listed[row])
    return listed
