"""JSON as people and scripts write it: records, a list of labels, or labels by rater and item."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from reportgen.read.config.sources import JSON_SUFFIXES, OpenFile
from reportgen.read.content.names import KNOWN_NAMES, LABEL_NAMES, ROLE_NAMES
from reportgen.read.content.spelling import keyword
from reportgen.read.content.table import RawTable
from reportgen.read.files.json_text import Json, as_cell
from reportgen.read.files.place import Place
from reportgen.read.formats.exports import plain_spans
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.records import Record, table_of


def read(file: OpenFile, setting: Setting) -> list[RawTable]:
    json = file.json
    if not json.value:
        raise file.place.error("the file holds an empty list or object. Export it again.")
    if isinstance(json.value, dict):
        return [_from_object(json, setting.request.variables)]
    return [_from_list(json, file.spec.header, by_coders=file.kind == "annotations")]


def _from_list(json: Json, header: list[str] | None = None, by_coders: bool = False) -> RawTable:
    place, values, numbers = json.place, json.records, json.numbers
    if header and all(isinstance(value, list) for value in values):
        for value, number in zip(values, numbers, strict=True):
            if len(value) != len(header):
                raise place.error(
                    f'it has {len(value)} values, but "header" names {len(header)}. Give one name '
                    "for each value.",
                    number,
                )
        values = [dict(zip(header, value, strict=True)) for value in values]
    objects = [isinstance(value, dict) for value in values]
    if not any(objects):
        return _by_shape(RawTable.of(place, {"label": list(map(as_cell, values))}, numbers))
    if not all(objects):
        raise place.error(
            "this is not an object as the other records are. Correct or remove it.",
            numbers[objects.index(False)],
        )
    return table_of(place, *_with_answers_spread(values, numbers, by_coders))


def _with_answers_spread(
    records: list[Record], numbers: Sequence[int], by_coders: bool
) -> tuple[list[Record], Sequence[int]]:
    """Where a record lists its ratings as objects with a coder, a record for each of those."""
    lists = defaultdict[str, list[list[Record]]](list)
    for record in records[:200]:
        for key in (key for key, value in record.items() if _are_records(value)):
            lists[key].append(record[key])
    unlabelled = by_coders and not any(keyword(key) in LABEL_NAMES for key in records[0])
    holders = (
        key
        for key, listed in lists.items()
        if any(keyword(name) in ROLE_NAMES["coder"] for one in listed for name in one[0])
        or (unlabelled and _are_ratings(listed))
    )
    if (holder := next(holders, None)) is None:
        return records, numbers
    spread = [
        (answer | {key: value for key, value in record.items() if key != holder}, number)
        for record, number in zip(records, numbers, strict=True)
        for answer in (record[holder] if _are_records(record.get(holder)) else [{}])
    ]
    return [record for record, _ in spread], [number for _, number in spread]


def _are_ratings(lists: list[list[Record]]) -> bool:
    """Whether one field names a few people, once in each list, and another often agrees."""
    fields = [[[as_cell(one.get(key)) for one in ones] for ones in lists] for key in lists[0][0]]
    few = [field for field in fields if 5 * len(set(chain(*field))) <= sum(map(len, field))]
    repeating = [sum(len(set(cells)) < len(cells) for cells in field) for field in few]
    naming = (field[0][0] for field, n in zip(few, repeating, strict=True) if n == 0)
    return any(not name.isdecimal() for name in naming) and 3 * max(repeating) > len(lists)


def _are_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _from_object(json: Json, variables: Collection[str]) -> RawTable:
    whole: Record = json.value
    place = replace(json.place, unit="entry")
    values = list(whole.values())
    wrapped = [value for value in values if _are_records(value)]
    is_record = any(keyword(key) in ("id", "text", "label") for key in whole)
    if len(wrapped) == 1 and not is_record:
        return _from_list(Json(json.place, wrapped[0]))
    if set(whole) - {"index"} == {"columns", "data"} and isinstance(whole["data"], list):
        header = list(map(as_cell, whole["columns"] or []))
        return _from_list(Json(json.place, whole["data"]), header)
    if all(map(_are_records, values)):
        records = [{"coder": name} | record for name, listed in whole.items() for record in listed]
        return _by_shape(table_of(place, records), "coder")
    if all(isinstance(value, dict) for value in values):
        return _from_nested(whole, place, is_record, variables)
    if all(isinstance(value, list) for value in values) and _are_columns(whole, is_record):
        cells = {as_cell(name): list(map(as_cell, column)) for name, column in whole.items()}
        if len(set(map(len, values))) > 1:
            sizes = ", ".join(f"{name} has {len(column):,}" for name, column in cells.items())
            raise place.error(f"the lists differ in length: {sizes}. Write null for a gap.")
        return RawTable.of(place, cells)
    if is_record:
        return _from_list(json)
    return _by_shape(table_of(place, [{"id": k, "label": v} for k, v in whole.items()]))


def _by_shape(table: RawTable, *names: str) -> RawTable:
    """With these columns, or all, marked as named by us."""
    return replace(table, supplied=names or table.names)


def _are_columns(lists: Record, named: bool) -> bool:
    """Lists by rater are few and long. Sets of labels by item are many and short."""
    return named or len(lists) < max(map(len, lists.values()))


def _from_nested(
    whole: Record, place: Place, by_column: bool, variables: Collection[str]
) -> RawTable:
    first = next(iter(whole.values()))
    if by_column:
        # As pandas writes a table: {column: {row: value}}.
        rows = dict.fromkeys(row for column in whole.values() for row in column)
        return table_of(place, [{name: c.get(row) for name, c in whole.items()} for row in rows])
    # The inner keys may name fields or coders, rather than items.
    words = map(keyword, islice(first, 50))
    known = any(word in KNOWN_NAMES or word.startswith(ROLE_NAMES["coder"]) for word in words)
    if known or any(name in first for name in variables):
        return _by_shape(table_of(place, [{"id": item} | one for item, one in whole.items()]), "id")
    records = [
        {"coder": rater, "id": item} | (label if isinstance(label, dict) else {"label": label})
        for rater, labels in whole.items()
        for item, label in labels.items()
    ]
    return _by_shape(table_of(place, records), "coder", "id", "label")


FORMAT = Format(
    "json",
    JSON_SUFFIXES,
    recognises=lambda file: file.is_json,
    read_tables=read,
    read_texts=plain_spans.read_texts,
    marks_spans=plain_spans.marks_spans,
)
