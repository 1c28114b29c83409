"""Bringing a worksheet that is read as gold up to date with the coding beside it."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from reportgen.model.notices.matching import OutdatedWorksheet, UnplacedDecisions
from reportgen.read.config.sources import TableFile
from reportgen.read.content.column import TextColumn
from reportgen.read.content.table import RawTable
from reportgen.read.labels.vocabulary import Vocabulary
from reportgen.read.layout.worksheet import AGREED, FINAL, OCCURRENCE, heading, is_worksheet
from reportgen.read.worksheets.coding import Cells
from reportgen.read.worksheets.placing import Placement, is_decided


def up_to_date(
    file: TableFile, present: Mapping[int, Cells], vocabularies: Mapping[str, Vocabulary]
) -> TableFile:
    tables = [_updated(t, present, vocabularies) if is_worksheet(t) else t for t in file.content]
    return replace(file, content=tables)


def _updated(
    worksheet: RawTable, present: Mapping[int, Cells], vocabularies: Mapping[str, Vocabulary]
) -> RawTable:
    """With each row at its item, and each agreed label as the coders now agree."""
    placement = Placement(worksheet, present, vocabularies)
    changed = [row for row in sorted(placement.item) if placement.has_changed(row)]
    decided = [any(is_decided(cells, v) for v in vocabularies) for cells in placement.stored]
    rows = [dict(cells) for cells in placement.stored]
    for row in changed:
        for variable in vocabularies:
            final = heading(FINAL, variable)
            if final in rows[row] and not is_decided(placement.stored[row], variable):
                rows[row][final] = present[placement.item[row]][heading(AGREED, variable)]
    keys = [key for key in ("id", OCCURRENCE) if key in placement.shared]
    for row, item in placement.item.items():
        rows[row] |= {key: present[item][key] for key in keys}

    unknown = set(range(len(rows))) - placement.item.keys()
    unplaced = np.isin(range(len(rows)), [*(placement.displaced if "id" in keys else unknown)])
    notices, place, numbers = [*worksheet.notices], worksheet.place, worksheet.numbers
    if changed:
        outdated = OutdatedWorksheet(decided=sum(decided[row] for row in changed))
        notices.append(place.counted(outdated, numbers[changed].tolist()))
    if lost := numbers[unplaced & np.array(decided)].tolist():
        notices.append(place.counted(UnplacedDecisions(), lost))
    if unplaced.all():
        raise place.error(
            "none of its rows fits an item of this study, by its text and the coders' labels. "
            "Name the files that the worksheet was made from."
        )
    columns = tuple(TextColumn.of([cells[name] for cells in rows]) for name in worksheet.names)
    updated = replace(worksheet, columns=columns, notices=tuple(notices))
    return updated.without(unplaced, "unknown item")
