"""The files that a reader can take away: every estimate, and every rating."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, astuple
from importlib.metadata import version
from typing import Any

import numpy as np

from reportgen.analysis.core.layer import Layer
from reportgen.analysis.core.matrix import Matrix
from reportgen.analysis.core.results import LayerResults, StudyResults
from reportgen.analysis.gold.standard import GOLD
from reportgen.metrics.core.tables import names
from reportgen.model.arrays import MISSING, Texts, spelt
from reportgen.model.estimate import NARROWING, Estimate
from reportgen.model.notices.base import Notice
from reportgen.model.ratings import Rater
from reportgen.model.study import Items, Study
from reportgen.model.table import Cells, Column, Table
from reportgen.read.files.formulas import as_text
from reportgen.render.wording import message

FORMAT = 1
MOST_RATERS_WIDE = 50
_RESULT = ("value", "low", "high", "interval", "caveat", "n", "undefined")
_COLUMNS = ("id", "metric", "variable", "coders", *NARROWING, *_RESULT)


def versions() -> dict[str, str]:
    """Of the packages that the numbers depend on."""
    return {name: version(name) for name in ("reportgen", "numpy", "scipy")}


def _record(estimate: Estimate) -> dict[str, Any]:
    scope, interval = estimate.scope, estimate.interval
    record: dict[str, Any] = {"id": estimate.id, "metric": estimate.metric}
    record["variable"] = scope.variable
    record |= {"coders": scope.coders} if scope.coders else {}
    record |= {**scope.narrowing, "value": estimate.value}
    reach = (interval.low, interval.high, interval.method) if interval else (None,) * 3
    record |= zip(("low", "high", "interval"), reach, strict=True)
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
    return table_csv(Table.of(*(Column(key, [r.get(key) for r in records]) for key in _COLUMNS)))


def ratings_csv(results: StudyResults) -> bytes:
    """A row per item and a column per rater; for a crowd, a row per rating."""
    if listed := listed_layer(results):
        return table_csv(Table.of(*listed.columns()))
    of_items = _item_columns(results.study.items)
    if is_long(results):
        return stacked_csv([_rating_columns(layer, of_items) for layer in results.variables])
    columns = [Column(title, cells) for title, cells in of_items.items()]
    for layer in results.variables:
        ratings, blank = layer.variable.ratings, len(layer.variable.scheme) + 1
        given = [(r, ratings.column(n)) for n, r in enumerate(ratings.raters) if r.role != "gold"]
        for rater, codes in given + [(GOLD, layer.gold.labels)] * layer.shows_gold:
            labels = names(ratings.scheme, np.where(codes == MISSING, blank, codes))
            columns.append(Column(heading(results, layer, rater), labels))
    columns += (column for one in results.layers for column in one.layer.columns())
    return table_csv(Table.of(*columns))


def labels_csv(results: StudyResults) -> bytes:
    """A row per rating of the variables beside a listed layer, each of which has its own items."""
    blocks = []
    for layer in results.variables:
        items = layer.layer.study.items
        texts = np.full(len(items), None) if items.texts is None else items.texts
        columns = _rating_columns(layer, {"id": items.ids, "text": texts})
        blocks.append({"variable": columns.pop("variable"), **columns})
    return stacked_csv(blocks)


def listed_layer(results: StudyResults) -> Layer | None:
    """The layer whose annotations, one to a row, are all that `ratings.csv` holds."""
    return next((one.layer for one in results.layers if one.layer.has_own_rows), None)


def is_long(results: StudyResults) -> bool:
    return any(len(one.variable.ratings.raters) > MOST_RATERS_WIDE for one in results.variables)


def heading(results: StudyResults, layer: LayerResults, rater: Rater) -> str:
    """Of a rater's column in `ratings.csv`."""
    title = "gold" if rater.role == "gold" else rater.title_with_round
    return f"{layer.name}: " * (len(results.variables) > 1) + title


def _item_columns(items: Items) -> dict[str, Texts]:
    factors = {"group": items.group, "subset": items.subset, "split": items.split}
    columns = {"id": items.ids} | ({} if items.texts is None else {"text": items.texts})
    return columns | {name: spelt(one.names, one.codes) for name, one in factors.items() if one}


def _rating_columns(layer: LayerResults, of_items: Mapping[str, Texts]) -> dict[str, Texts]:
    ratings = layer.variable.ratings
    columns = {name: cells[ratings.item] for name, cells in of_items.items()}
    columns["variable"] = np.full(len(ratings), layer.name, dtype=object)
    raters = np.array([astuple(rater) for rater in ratings.raters], dtype=object).reshape(-1, 4)
    columns |= zip(("rater", "role", "round", "run"), raters[ratings.rater].T, strict=True)
    return columns | {"label": names(ratings.scheme, ratings.label)}


def stacked_csv(blocks: Sequence[Mapping[str, Any]]) -> bytes:
    """Blocks of rows that have the same columns, one beneath the other."""
    joined = (Column(name, np.concatenate([block[name] for block in blocks])) for name in blocks[0])
    return table_csv(Table.of(*joined))


def table_csv(table: Table) -> bytes:
    """With a byte order mark, by which Excel knows UTF-8."""
    written = io.TextIOWrapper(io.BytesIO(), "utf-8", newline="")
    written.write("\ufeff")
    writer = csv.writer(written)
    writer.writerow(as_text(column.title) for column in table.columns)
    writer.writerows(zip(*(_guarded(column.cells) for column in table.columns), strict=True))
    return written.detach().getvalue()


def _guarded(column: Cells) -> list[Any]:
    """NaN, which alone differs from itself, is an empty cell."""
    cells = column if isinstance(column, np.ndarray) else np.array(column, dtype=object)
    listed = np.where(cells != cells, np.array(None), cells).tolist()
    first = cells.astype("U1")
    for row in np.flatnonzero(~np.strings.isalnum(first) & (first != "")).tolist():
        if isinstance(listed[row], str):
            listed[row] = as_text(listed[row])
    return listed
