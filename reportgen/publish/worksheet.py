"""The adjudication worksheet: disagreements first, and a column for the final label."""

import shutil
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np

from reportgen.analysis.gold.consensus import STRATEGIES
from reportgen.analysis.gold.standard import make_gold
from reportgen.metrics.coders.dawid_skene import DawidSkene
from reportgen.model.arrays import Floats, spelt
from reportgen.model.study import Study
from reportgen.publish.files import write_whole
from reportgen.publish.worksheet_files import NOTES, Worksheet
from reportgen.read.decisions import holds_more_than_values, read_earlier
from reportgen.read.files.place import Place
from reportgen.read.files.text import shown_name
from reportgen.read.layout.worksheet import AGREED, CHOSE, FINAL, KEYS, REASON, VOTES, heading
from reportgen.read.worksheets.coding import Cells, coded_rows, was_asked
from reportgen.read.worksheets.placing import is_decided

PROBABLE = "most probable"


@dataclass(frozen=True)
class WorksheetSummary:
    """Items that await a decision, that have one, and on which the coders agree.

    `departed` counts the decisions kept for items that are no longer in the study, and
    `copy` holds the earlier worksheet if it had more than could be kept.
    """

    open: int = 0
    decided: int = 0
    agreed: int = 0
    departed: int = 0
    copy: Path | None = None


def write_worksheet(study: Study, target: Path) -> WorksheetSummary:
    """Write .xlsx or .csv, keeping whatever an adjudicator has entered in an existing target."""
    place, suffix = Place(shown_name(target)), target.suffix.lower()
    if suffix not in (".xlsx", ".csv"):
        raise place.error("a worksheet is written as .xlsx or .csv. End its name in one of those.")
    if study.spans:
        raise place.error(
            "a worksheet cannot hold spans. Settle the differences in the annotation tool, and "
            "give its export with --gold."
        )
    if not (rows := coded_rows(study)):
        raise place.error("the study has no coders' labels to adjudicate. Name annotation files.")
    schemes = {variable.name: variable.scheme for variable in study.variables}
    earlier = read_earlier(target, rows, schemes)
    certainty = _add_probabilities(study, rows)
    headings = [*next(iter(rows.values())), REASON, *([NOTES] if study.items.notes else [])]
    added = [name for name in earlier.headings if name not in headings and not _is_context(name)]
    states = {}
    for item, cells in rows.items():
        cells |= {REASON: "", NOTES: study.items.notes.get(item, "")}
        _fill_in(cells, earlier.by_item.get(item), list(schemes), added)
        states[item] = _state(cells, [name for name in schemes if was_asked(cells, name)])
    departed = [cells for cells in earlier.departed if _was_edited(cells, added)]
    # Decided items keep their place, so that nothing moves under an adjudicator at work.
    order = sorted(rows, key=lambda item: (states[item] == "agreed", certainty[item]))
    finals = {heading(FINAL, name): scheme for name, scheme in schemes.items()}
    listed = [*map(rows.__getitem__, order), *departed]
    columns = {h: np.array([row.get(h, "") for row in listed], object) for h in (*headings, *added)}
    sheet = Worksheet(columns, finals)
    content = sheet.as_csv() if suffix == ".csv" else sheet.as_xlsx(place)
    try:
        copy = _copy(target) if earlier.headings and holds_more_than_values(target) else None
        write_whole(target, content)
    except OSError as error:
        raise place.error(
            f"the worksheet cannot be written ({error.strerror}), and is as it was. Close it if it "
            "is open, and check the folder and the free space."
        ) from None
    return WorksheetSummary(**Counter(states.values()), departed=len(departed), copy=copy)


def _add_probabilities(study: Study, rows: Mapping[int, Cells]) -> Floats:
    """Where the coders are weighed, say what that gives. Returns each item's least certainty."""
    least = np.ones(len(study.items))
    weighs = any(one.weighs_coders for one in STRATEGIES if one.name == study.settings.consensus)
    for variable in study.variables if weighs else ():
        model: DawidSkene = make_gold(study, variable).detail
        labels, certainty = spelt(variable.scheme.labels, model.labels()), model.certainty()
        for item, cells in rows.items():
            said = f"{labels[item] or 'a tie'} ({certainty[item]:.3f})"
            cells[heading(PROBABLE, variable.name)] = said if certainty[item] > 0 else ""
        least = np.fmin(least, certainty.round(9))
    return least


def _copy(target: Path) -> Path:
    names = (target.with_stem(f"{target.stem}-before-{n}") for n in count(1))
    return Path(shutil.copy(target, next(name for name in names if not name.exists())))


def _is_context(name: str) -> bool:
    """Whether a column only informs the adjudicator, and is made afresh each time."""
    word = name.rpartition(" (")[0] if name.endswith(")") else name
    return word in (VOTES, NOTES, PROBABLE) or word.endswith(f" {CHOSE}")


def _fill_in(cells: Cells, before: Cells | None, variables: list[str], added: list[str]) -> None:
    """A final label is the earlier decision, else the study's gold, else the agreed label."""
    for variable in variables:
        final, agreed = heading(FINAL, variable), heading(AGREED, variable)
        if before and is_decided(before, variable):
            cells[final] = before[final]
        # The study's gold may be this very worksheet, with a label that is agreed no longer.
        elif not cells[final] or (before and cells[final] == before.get(final)):
            cells[final] = cells[agreed]
        elif cells[final] != cells[agreed]:
            cells[REASON] = cells.get(NOTES, "")
    if before:
        cells.update({name: before[name] for name in (REASON, *added) if before.get(name)})
    if cells.get(NOTES) == cells[REASON]:
        cells[NOTES] = ""


def _state(cells: Cells, variables: list[str]) -> str:
    pairs = [(cells[heading(FINAL, name)], cells[heading(AGREED, name)]) for name in variables]
    if not all(final for final, _ in pairs):
        return "open"
    return "agreed" if all(final == agreed for final, agreed in pairs) else "decided"


def _was_edited(cells: Cells, added: list[str]) -> bool:
    changed = (
        cell != cells.get(name.replace(FINAL, AGREED, 1))
        for name, cell in cells.items()
        if cell and name.startswith(FINAL)
    )
    return any(changed) or any(cells.get(name) for name in (REASON, *added) if name not in KEYS)
