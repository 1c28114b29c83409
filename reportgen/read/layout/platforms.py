"""What survey and crowd platforms put in a table, by which its columns' roles are known."""

import re
from dataclasses import replace

import numpy as np

from reportgen.read.content.table import RawTable

QUALTRICS_ID = "ResponseId"
_SECOND_ENTRY = re.compile(r"(.+)--([12])")


def as_exported(table: RawTable) -> RawTable:
    if table.roles or not len(table):
        return table
    return _qualtrics(table) or _mechanical_turk(table) or _redcap(table) or table


def _qualtrics(table: RawTable) -> RawTable | None:
    """Below the header come each question's wording and, in a CSV file, its import id."""
    if QUALTRICS_ID not in table.names or len(table) < 3:
        return None
    has_ids = all(column[1].startswith('{"ImportId"') for column in table.columns)
    worded = {"Response ID", "Start Date"} & {column[0] for column in table.columns}
    if not (has_ids or worded):
        return None
    table = table.without(np.arange(len(table)) <= has_ids, "header")
    # What Qualtrics records of a response stands before the first question.
    asked = [i for i, name in enumerate(table.names) if re.match(r"(\d+_)?Q(ID)?\d", name)]
    last = [i + 1 for i, name in enumerate(table.names) if name in ("UserLanguage", QUALTRICS_ID)]
    recorded = table.names[: min(asked[:1] + last[-1:], default=0)]
    return replace(table, roles={"ignored": list(recorded)})


def _mechanical_turk(table: RawTable) -> RawTable | None:
    """A row per assignment. Only the columns `Input.…` and `Answer.…` are the requester's."""
    answers = [name for name in table.names if name.startswith("Answer.")]
    if not answers or not {"HITId", "WorkerId"} <= set(table.names):
        return None
    columns = dict(zip(table.names, table.columns, strict=True))
    if "AssignmentStatus" in columns:
        table = table.without(columns["AssignmentStatus"].equals("Rejected"), "rejected")
    texts = [name for name in table.names if name.startswith("Input.")]
    texts = sorted(texts, key=lambda name: -np.mean([len(v) for v in columns[name].values[:100]]))
    roles = {"id": ["HITId"], "coder": ["WorkerId"]} | ({"text": texts[:1]} if texts else {})
    used = {*answers, *texts[:1], "HITId", "WorkerId"}
    return replace(table, roles=roles | {"ignored": [n for n in table.names if n not in used]})


def _redcap(table: RawTable) -> RawTable | None:
    """Double data entry adds --1 and --2 to a record's id, and the merged record has neither."""
    ids, entry = table.columns[0], _SECOND_ENTRY.fullmatch
    if not any(map(entry, ids.values[:50])):
        return None
    entries = ids.map(lambda name: f"Entry {found[2]}" if (found := entry(name)) else "gold")
    if not {"Entry 1", "Entry 2"} <= set(entries.values) or len(ids.values) < len(ids):
        return None
    records = ids.map(lambda name: found[1] if (found := entry(name)) else name)
    status = [name for name in table.names if name.endswith("_complete")]
    return replace(
        table,
        names=(*table.names, "data entry"),
        columns=(records, *table.columns[1:], entries),
        roles={"id": [table.names[0]], "coder": ["data entry"]}
        | ({"ignored": status} if status else {}),
    )
