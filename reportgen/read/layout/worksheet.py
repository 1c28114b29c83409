"""The columns of an adjudication worksheet, by which one is known when it comes back as gold."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from reportgen.model.scheme import spelt_apart
from reportgen.read.config.request import UNNAMED_VARIABLE
from reportgen.read.content.table import RawTable
from reportgen.read.labels.vocabulary import EMPTY_SET, Vocabulary

OCCURRENCE = "occurrence"
"""In a study without ids: which of the items with this text it is, counted from 1."""
AGREED, FINAL, REASON = "agreed", "final", "reason"
CHOSE, VOTES = "chose", "votes"
LABELS_SHEET = "labels"
KEYS = ("id", OCCURRENCE, "split", "subset", "text")


# What a spreadsheet would round, or take for a date or a time. Short whole numbers are safe.
_CONVERTIBLE = re.compile(
    r"'*(?!\d{1,11}$)(\d[\d.,:/% e+-]*"
    r"|\d*[ -]?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]?\d*)",
    re.IGNORECASE,
)


def guarded_id(typed: str) -> str:
    """The id as a CSV file must hold it, to come back whole from a spreadsheet.

    >>> guarded_id("1234567890123456789"), guarded_id("1-2"), guarded_id("17"), guarded_id("s1")
    ("'1234567890123456789", "'1-2", '17', 's1')
    """
    return f"'{typed}" if _CONVERTIBLE.fullmatch(typed) else typed


def as_id(cell: str) -> str:
    """The inverse of `guarded_id`."""
    return cell[1:] if guarded_id(cell[1:]) == cell else cell


def heading(word: str, variable: str) -> str:
    return word if variable == UNNAMED_VARIABLE else f"{word} ({variable})"


def is_worksheet(table: RawTable) -> bool:
    words = {name.partition(" (")[0] for name in table.names}
    return {AGREED, FINAL} <= words and bool({"id", OCCURRENCE} & words)


def as_gold(table: RawTable, vocabularies: Mapping[str, Vocabulary]) -> RawTable:
    """The worksheet less the columns that only inform the adjudicator."""
    columns = dict(zip(table.names, table.columns, strict=True))
    kept = {name: columns[name] for name in (*KEYS, REASON) if name in columns}
    kept |= {"id": kept["id"].map(as_id)} if "id" in kept else {}
    roles = {}
    for variable, vocabulary in vocabularies.items():
        if (name := heading(FINAL, variable)) in columns:
            roles[variable] = [name]
            kept[name] = columns[name].map(partial(as_written, vocabulary=vocabulary))
    if not roles:
        raise table.place.error(
            f'the worksheet has no column "{heading(FINAL, next(iter(vocabularies)))}". Restore '
            "that heading, or use the study file that the worksheet was made from."
        )
    return replace(
        table, names=tuple(kept), columns=tuple(kept.values()), roles=roles, is_worksheet=True
    )


def as_written(cell: str, vocabulary: Vocabulary) -> str:
    """A decision as a coder's file would hold it. A worksheet spells a set `a + b`."""
    if vocabulary.level != "set" or cell in ("", EMPTY_SET):
        return cell
    labels = [
        label
        for part in vocabulary.spellings(cell) or ()
        for label in ([part] if part in vocabulary.definitions else spelt_apart(part))
    ]
    return json.dumps(labels, ensure_ascii=False) if labels else cell
