"""A corpus that nobody has labelled yet: its items' ids, texts, groups and subsets."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from reportgen.model.arrays import Texts
from reportgen.read.config.request import NO_OPTIONS, Request, make_request
from reportgen.read.config.sources import OpenFile
from reportgen.read.content.names import ROLE_NAMES
from reportgen.read.content.spelling import keyword
from reportgen.read.content.table import RawTable
from reportgen.read.files.place import listed, quoted, suggestion
from reportgen.read.finding import find_sources
from reportgen.read.formats.parsing import as_tables

ROLES = ("id", "group", "subset", "text")
NO_COLUMN = "none"
WORDS_OF_A_TEXT = 3


@dataclass(frozen=True, eq=False)
class Corpus:
    """`cells` holds a column for each role that there is, and `headings` its name in the file.

    Without an id column, items are numbered from 1. `skipped` counts the rows with no text.
    """

    file: str
    checksum: str
    cells: Mapping[str, Texts]
    headings: Mapping[str, str]
    skipped: int

    def __len__(self) -> int:
        return len(self.cells["id"])


def read_corpus(path: Path, stated: Mapping[str, str | None]) -> Corpus:
    """Read a table, or a text file with an item on each line. `stated` names roles' columns."""
    request = make_request([path], NO_OPTIONS)
    source, *others = find_sources(request.stated_sources)
    if others:
        raise source.place.error("a sample is drawn from one file. Join the files into one table.")
    file = OpenFile(source)
    table = _table(file, request)
    headings = {role: name for role in ROLES if (name := _heading(table, role, stated.get(role)))}
    if "text" not in headings and stated.get("text") != NO_COLUMN:
        headings["text"] = _text_heading(table, set(headings.values()))
    cells = {role: table.columns[table.names.index(name)].cells for role, name in headings.items()}
    cells.setdefault("id", np.arange(1, len(table) + 1).astype(str).astype(object))
    kept = cells.get("text", cells["id"]) != ""
    cells = {role: cells[role][kept] for role in ROLES if role in cells}
    _check_ids(table, cells["id"].tolist(), table.numbers[kept].tolist())
    return Corpus(path.name, file.checksum, cells, headings, int((~kept).sum()))


def _table(file: OpenFile, request: Request) -> RawTable:
    if file.suffix == ".txt" and "\t" not in file.text.partition("\n")[0]:
        lines = file.text.removesuffix("\n").split("\n")
        return RawTable.of(file.line_place, {"text": lines}, range(1, len(lines) + 1))
    parsed = as_tables([file.source], request) or ()
    if len(tables := [table for one in parsed for table in one.content if len(table)]) != 1:
        raise file.place.error(
            "a corpus is one table with a row per item, or a .txt file with an item on each line. "
            "Save it as one of those."
        )
    return tables[0]


def _heading(table: RawTable, role: str, stated: str | None) -> str | None:
    by_keyword = {keyword(name): name for name in reversed(table.names)}
    if stated is None:
        return next((by_keyword[name] for name in ROLE_NAMES[role] if name in by_keyword), None)
    if stated in table.names:
        return stated
    if stated != NO_COLUMN and keyword(stated) not in by_keyword:
        advice = suggestion(stated, table.names)
        raise table.place.error(f"there is no column {quoted(stated)} for --{role}. {advice}")
    return by_keyword.get(keyword(stated))


def _text_heading(table: RawTable, taken: set[str]) -> str:
    """The one column that is left, or the only one of several words. Another could hold labels."""
    free = {n: c for n, c in zip(table.names, table.columns, strict=True) if n not in taken}
    wordy = [
        name
        for name, column in free.items()
        if np.mean([len(cell.split()) for cell in column.cells[:1000]]) >= WORDS_OF_A_TEXT
    ]
    if len(free) == 1 or len(wordy) == 1:
        return next(iter(wordy or free))
    raise table.place.error(
        f"it is not clear which column holds the texts, among {listed(table.names)}. Name it with "
        f"--text, or write --text {NO_COLUMN} to give the coders the ids alone."
    )


def _check_ids(table: RawTable, ids: list[str], rows: list[int]) -> None:
    seen: dict[str, int] = {}
    for name, row in zip(ids, rows, strict=True):
        if not name or name in seen:
            fault = f"the id {quoted(name)} is also in row {seen[name]}" if name else "it has no id"
            raise table.place.error(
                f"{fault}. Give each item an id of its own, name another column with --id, or "
                f"write --id {NO_COLUMN} to number the items.",
                row,
            )
        seen[name] = row
