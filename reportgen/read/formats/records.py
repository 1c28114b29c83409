"""What the JSON formats share: making a table of records, and reading an export's parts."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar

from reportgen.model.errors import InputError
from reportgen.read.content.spelling import keyword
from reportgen.read.content.table import RawTable, check_size
from reportgen.read.files import limits
from reportgen.read.files.json_text import TOO_DEEP, Json, as_cell
from reportgen.read.files.place import Place

Record = dict[str, Any]
Meaning = TypeVar("Meaning")

MALFORMED = (AttributeError, LookupError, TypeError, ValueError)
"""What reading a record of another shape than expected raises."""


class BadSpanError(ValueError):
    """A span lacks its offsets or its label."""


def malformed(place: Place, tool: str, number: int | None) -> InputError:
    return place.error(
        f"this is not a record as {tool} writes them. Export the file again, or write "
        '"format: json" in study.yml if it comes from elsewhere.',
        number,
    )


def read_records(json: Json, tool: str, read: Callable[[Record], Meaning]) -> Iterator[Meaning]:
    """What `read` makes of each record. One of another shape is refused by its number."""
    for record, number in zip(json.records, json.numbers, strict=True):
        try:
            yield read(record)
        except BadSpanError:
            raise json.place.error(
                f"this is not a text with spans as {tool} writes them, each with a whole "
                "number for its start and end, and a label. Correct it, or export it again.",
                number,
            ) from None
        except MALFORMED:
            raise malformed(json.place, tool, number) from None


def table_of(place: Place, records: Sequence[Record], numbers: Sequence[int] = ()) -> RawTable:
    """A column per key. Those of nested objects go by their own key where that is unique."""
    columns = list(_columns(place, records, ()))
    uses = Counter(path[-1] for path, _ in columns)
    cells = {
        as_cell(path[-1] if uses[path[-1]] == 1 else ".".join(path)): column
        for path, column in columns
    }
    return RawTable.of(place, cells, numbers if cells else ())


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
            are_plain = kinds == {str} and all(map(str.isprintable, values))
            yield (*path, key), values if are_plain else list(map(as_cell, values))


def filled_table(place: Place, rows: Sequence[Record], numbers: Sequence[int]) -> RawTable:
    """A table without the empty columns."""
    table = table_of(place, rows, numbers)
    return table.with_columns({name: c for name, c in table.by_name.items() if c.filled.any()})


def item_fields(*holders: Any) -> Record:
    """What the data imported into a tool says of the item: its id, group, subset or split."""
    wanted = ("id", "item_id", "group", "doc", "document", "doc_id", "subset", "split")
    return {
        "id" if keyword(key) == "item_id" else keyword(key): value
        for holder in holders
        for key, value in (holder or {}).items()
        if keyword(key) in wanted
    }
