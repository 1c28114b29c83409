"""What the JSON formats share: making a table of records, and reading an export's parts."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from reportgen.model.errors import InputError
from reportgen.read.content.names import KNOWN_NAMES, ROLE_NAMES
from reportgen.read.content.spelling import keyword
from reportgen.read.content.table import RawTable, check_size
from reportgen.read.files import limits
from reportgen.read.files.json_text import TOO_DEEP, Json, are_cells, as_cell
from reportgen.read.files.place import Place

Record = dict[str, Any]


MALFORMED = (AttributeError, LookupError, TypeError, ValueError)
"""What reading a record of another shape than expected raises."""


def malformed(place: Place, tool: str, number: int | None) -> InputError:
    return place.error(
        f"this is not a record as {tool} writes them. Export the file again, or write "
        '"format: json" in study.yml if it comes from elsewhere.',
        number,
    )


def table_of(place: Place, records: Sequence[Record], numbers: Sequence[int]) -> RawTable:
    """A column per key. Those of nested objects go by their own key where that is unique."""
    found = list(_columns(place, records, ()))
    uses = Counter(path[-1] for path, _ in found)
    cells = {
        as_cell(path[-1] if uses[path[-1]] == 1 else ".".join(path)): column
        for path, column in found
    }
    return RawTable.of(place, cells, numbers)


def _columns(
    place: Place, records: Sequence[Record], path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    if len(path) > limits.NESTING:
        raise place.error(TOO_DEEP)
    keys = dict.fromkeys(chain.from_iterable(records))
    check_size(place, len(records), len(keys))
    for key in keys:
        values: list[Any] = [record.get(key) for record in records]
        kinds = set(map(type, values))
        if dict in kinds and kinds <= {dict, type(None)}:
            yield from _columns(place, [value or {} for value in values], (*path, key))
        else:
            yield (
                (*path, key),
                values if kinds == {str} and are_cells(values) else list(map(as_cell, values)),
            )


def export_table(json: Json, tool: str, rows_of: Callable[[Record], Iterable[Record]]) -> RawTable:
    """The rows that a service's records stand for."""
    rows, numbers = [], []
    for record, number in zip(json.records, json.numbers, strict=True):
        try:
            found = list(rows_of(record))
        except MALFORMED:
            raise malformed(json.place, tool, number) from None
        rows += found
        numbers += [number] * len(found)
    return filled_table(json.place, rows, numbers)


def filled_table(place: Place, rows: Sequence[Record], numbers: Sequence[int]) -> RawTable:
    """A table without the empty columns, and with any annotator's id under "coder"."""
    # A lone annotator's id is the same in everyone's own export, and names nobody.
    if len({as_cell(row.get("coder")) for row in rows} - {""}) < 2:
        rows = [{key: value for key, value in row.items() if key != "coder"} for row in rows]
    table = table_of(place, rows, numbers)
    kept = [i for i, column in enumerate(table.columns) if column.filled.any()]
    return replace(
        table,
        names=tuple(table.names[i] for i in kept),
        columns=tuple(table.columns[i] for i in kept),
    )


def item_fields(*holders: Any) -> Record:
    """What the data imported into a tool says of the item: its id, group, subset or split."""
    wanted = ("id", "item_id", "group", "doc", "document", "doc_id", "subset", "split")
    return {
        "id" if keyword(key) == "item_id" else keyword(key): value
        for holder in holders
        for key, value in (holder or {}).items()
        if keyword(key) in wanted
    }


def has_known_key(record: Record) -> bool:
    """Whether its keys name fields or coders, rather than items."""
    words = [keyword(key) for key in islice(record, 50)]
    return any(word in KNOWN_NAMES or word.startswith(ROLE_NAMES["coder"]) for word in words)
