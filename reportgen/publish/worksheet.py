"""The adjudication worksheet: disagreements first, and a column for the final label."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from reportgen.model.arrays import Ints, spelt
from reportgen.model.ratings import CodedRatings
from reportgen.model.study import Study, Variable
from reportgen.publish.files import replacing
from reportgen.publish.worksheet_files import NOTES, Worksheet
from reportgen.read.decisions import Cells, is_decided, read_earlier
from reportgen.read.files.place import Place
from reportgen.read.files.text import shown_name
from reportgen.read.layout.worksheet import AGREED, FINAL, KEYS, OCCURRENCE, REASON, heading

_MOST_CODER_COLUMNS = 10
_CHOSE, _VOTES = "chose", "votes"


@dataclass(frozen=True)
class WorksheetSummary:
    """Items that await a decision, that have one, and on which the coders agree.

    `departed` counts the decisions kept for items that are no longer in the study.
    """

    open: int
    decided: int
    agreed: int
    departed: int = 0


def write_worksheet(study: Study, target: Path) -> WorksheetSummary:
    """Write .xlsx or .csv, keeping whatever an adjudicator has entered in an existing target."""
    place, suffix = Place(shown_name(target)), target.suffix.lower()
    if suffix not in (".xlsx", ".csv"):
        raise place.error("a worksheet is written as .xlsx or .csv. End its name in one of those.")
    coded = {v.name: _latest(v, "coder", study.rounds) for v in study.variables}
    items = np.flatnonzero(sum(ratings.per_item() for ratings in coded.values()))
    if not len(items):
        raise place.error("the study has no coders' labels to adjudicate. Name annotation files.")
    schemes = {variable.name: variable.scheme for variable in study.variables}
    columns = _identities(study, items)
    earlier = read_earlier(target, _as_rows(columns), schemes)
    for variable in study.variables:
        gold = _latest(variable, "gold", study.rounds)
        columns |= _variable_columns(variable.name, coded[variable.name], gold, items, study)
    columns[REASON] = [""] * len(items)
    if study.items.notes:
        columns[NOTES] = [study.items.notes.get(item, "") for item in items.tolist()]
    added = [name for name in earlier.headings if name not in columns and not _is_context(name)]

    rows = _as_rows(columns)
    rated = {name: ratings.per_item()[items] > 0 for name, ratings in coded.items()}
    states = []
    for position, cells in enumerate(rows):
        asked = [name for name in schemes if rated[name][position]]
        _fill_in(cells, earlier.by_item.get(position), list(schemes), added)
        states.append(_state(cells, asked))
    departed = [cells for cells in earlier.departed if _was_edited(cells, added)]
    # Decided items keep their place, so that nothing moves under an adjudicator at work.
    order = sorted(range(len(rows)), key=lambda position: states[position] == "agreed")
    finals = {heading(FINAL, name): scheme for name, scheme in schemes.items()}
    sheet = Worksheet(
        [*columns, *added], [*(rows[position] for position in order), *departed], finals
    )
    try:
        with replacing(target) as draft:
            sheet.write_csv(draft) if suffix == ".csv" else sheet.write_xlsx(draft, place)
    except OSError as error:
        raise place.error(
            f"the worksheet cannot be written ({error.strerror}). Close it if it is open."
        ) from None
    counts = Counter(states)
    return WorksheetSummary(counts["open"], counts["decided"], counts["agreed"], len(departed))


def _latest(variable: Variable, role: str, rounds: Sequence[str]) -> CodedRatings:
    return variable.ratings.by(lambda rater: rater.role == role).latest(rounds)


def _as_rows(columns: Mapping[str, list[str]]) -> list[Cells]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _identities(study: Study, chosen: Ints) -> dict[str, list[str]]:
    """The columns by which each row finds its item again."""
    items = study.items
    if items.occurrence is None:
        columns = {"id": items.ids[chosen].tolist()}
    else:
        columns = {OCCURRENCE: list(map(str, items.occurrence[chosen]))}
    for name, factor in (("split", items.split), ("subset", items.subset)):
        if factor:
            columns[name] = spelt(factor.names, factor.codes[chosen]).tolist()
    if items.texts is not None:
        columns["text"] = items.texts[chosen].tolist()
    return columns


def _variable_columns(
    name: str, coded: CodedRatings, gold: CodedRatings, items: Ints, study: Study
) -> dict[str, list[str]]:
    labels = coded.scheme.labels
    if study.coders_known and len(coded.raters) <= _MOST_CODER_COLUMNS:
        chose = (heading(f"{rater.name} {_CHOSE}", name) for rater in coded.raters)
        columns = {h: spelt(labels, coded.column(n)[items]).tolist() for n, h in enumerate(chose)}
    else:
        votes: dict[int, Counter[str]] = defaultdict(Counter)
        for item, label in zip(coded.item.tolist(), coded.label.tolist(), strict=True):
            votes[item][labels[label]] += 1
        tallies = (sorted(votes[item].items(), key=lambda v: (-v[1], v[0])) for item in items)
        columns = {
            heading(_VOTES, name): [
                "; ".join(f"{n} for {label}" for label, n in t) for t in tallies
            ]
        }
    winner, unanimous = coded.plurality()
    columns[heading(AGREED, name)] = spelt(labels, np.where(unanimous, winner, -1)[items]).tolist()
    columns[heading(FINAL, name)] = spelt(labels, gold.column(0)[items]).tolist()
    return columns


def _is_context(name: str) -> bool:
    """Whether a column only informs the adjudicator, and is made afresh each time."""
    word = name.rpartition(" (")[0] if name.endswith(")") else name
    return word in (_VOTES, NOTES) or word.endswith(f" {_CHOSE}")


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
