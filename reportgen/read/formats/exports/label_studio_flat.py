"""Label Studio's CSV, TSV and JSON-MIN exports: a row per annotation, a column per control."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reportgen.model.notices.reading import IgnoredColumns
from reportgen.read.config.sources import OpenFile
from reportgen.read.content.column import TextColumn
from reportgen.read.content.table import RawTable
from reportgen.read.files.json_text import Json, as_cell, parse_fragment
from reportgen.read.formats.exports import label_studio
from reportgen.read.formats.exports.conversion import tool_format
from reportgen.read.formats.exports.label_studio_results import answer_in, control_of
from reportgen.read.formats.exports.submissions import Export
from reportgen.read.formats.format import Setting
from reportgen.read.formats.records import MALFORMED, Record, malformed, table_of
from reportgen.read.formats.tables import tabular

_TELLING = ("annotation_id", "annotator", "lead_time")
_BOOKKEEPING = {"id", "created_at", "updated_at", "agreement", *_TELLING}


def recognises(file: OpenFile) -> bool:
    if file.is_workbook:
        return False
    top = file.json.sample if file.is_json else file.text[:10_000].split("\n")[:10]
    return any(all(name in line for name in _TELLING) for line in top)


def _table(file: OpenFile) -> RawTable:
    if not file.is_json:
        return tabular.read_tables(file, ())[0]
    rows = [{key: as_cell(value) for key, value in row.items()} for row in file.json.objects]
    return table_of(file.json.place, rows, file.json.numbers[: len(rows)])


def _results(name: str, cell: str) -> list[Record]:
    """What a control's cell holds, if it is more than one plain choice."""
    parsed = parse_fragment(cell) if cell[:1] in ("[", "{") else None
    values = [v for v in (parsed if isinstance(parsed, list) else [parsed]) if isinstance(v, dict)]
    results = ({"id": "", "from_name": name, "type": control_of(v), "value": v} for v in values)
    return [result for result in results if result["type"]]


def _holds_results(column: TextColumn) -> bool:
    return any(_results("", cell) for cell in column.distinct)


def _task(row: dict[str, str], controls: Sequence[str]) -> Record:
    """The task that a row was made from."""
    results = []
    for name in filter(row.get, controls):
        choice = {"from_name": name, "type": "choices", "value": {"choices": [row[name]]}}
        results += _results(name, row[name]) or [choice]
    annotation = {"completed_by": row.get("annotator"), "result": results}
    data = {k: cell for k, cell in row.items() if k not in _BOOKKEEPING and k not in controls}
    annotations = [annotation] if row.get("annotation_id") else []
    return {"id": row.get("id"), "data": data, "annotations": annotations}


def _export(file: OpenFile, setting: Setting) -> Export:
    table = _table(file)
    stated = {*setting.request.spec.variables, *file.spec.columns.get("label", ())}
    controls = [name for name, c in table.by_name.items() if name in stated or _holds_results(c)]
    rows = zip(*(column.cells for column in table.columns), strict=True)
    tasks = [_task(dict(zip(table.names, row, strict=True)), controls) for row in rows]
    export = label_studio.read(file, setting, Json(table.place, tasks, table.numbers.tolist()))
    # A single choice is written as a plain cell, which nothing tells from the task's data.
    texts = {one.item["text"] for one in export.submissions}
    if unread := [
        name for task in tasks[:1] for name, cell in task["data"].items() if cell not in texts
    ]:
        export.notices.append(IgnoredColumns(**table.place.origin, columns=unread))
    return export


def read_tables(file: OpenFile, setting: Setting) -> list[RawTable]:
    table = _table(file)
    columns = table.by_name
    controls = [name for name, column in columns.items() if _holds_results(column)]
    chosen = [name for name in controls if not any(map(_is_region, columns[name].distinct))]
    if controls and not chosen and (export := _export(file, setting)).notices == []:
        raise export.nothing_to_score()
    for name in chosen:
        try:
            columns[name] = columns[name].map(_answer)
        except MALFORMED:
            raise malformed(table.place, "Label Studio", None) from None
        if setting.has_sets and "annotation_id" in columns:
            submitted = columns["annotation_id"].filled & ~columns[name].filled
            columns[name] = TextColumn.of(np.where(submitted, "[]", columns[name].cells))
    if "import_id" in columns:
        columns["id"] = columns.pop("import_id")
    if (lone := _lone_annotator(file)) and setting.in_all_files(_lone_annotator).count(lone) > 1:
        # In a project of their own, everyone is annotator 1.
        del columns["annotator"]
    for name in ("annotation_id", "created_at", "updated_at", "lead_time"):
        columns.pop(name, None)
    return [table.with_columns(columns)]


def _is_region(cell: str) -> bool:
    return any(
        len(result["value"]) > 1 or result["type"].endswith("labels")
        for result in _results("", cell)
    )


def _answer(cell: str) -> str:
    results = _results("", cell)
    return as_cell(answer_in(results[0])) if results else cell


def _lone_annotator(file: OpenFile) -> str | None:
    if file.suffix not in (".csv", ".tsv", ".json") or not recognises(file):
        return None
    names = _table(file).by_name.get("annotator")
    return names.distinct[0] if names and len(names.distinct) == 1 else None


FORMAT = replace(tool_format("label-studio-flat", recognises, _export), read_tables=read_tables)
