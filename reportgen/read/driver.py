"""The stages of reading, from a request to a study."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.model.errors import InputError
from reportgen.model.study import Study
from reportgen.read.assemble import tables, texts
from reportgen.read.assemble.assembly import completed
from reportgen.read.config.request import Request
from reportgen.read.config.sources import TableFile
from reportgen.read.finding import find_sources
from reportgen.read.formats.parsing import as_tables, as_texts
from reportgen.read.layout import statement
from reportgen.read.layout.sheets import LabelSheet

_MOST_TRIED, _MOST_OFFERED = 5, 3


@dataclass(frozen=True, eq=False)
class WayToRead:
    """One way to read the files, and what comes of it. Words and spans have no sheets."""

    sheets: list[LabelSheet]
    outcome: Study | InputError


def read(request: Request) -> Study:
    """An unclear table is refused."""
    ways = ways_to_read(request)
    likeliest = ways[0]
    if isinstance(likeliest.outcome, InputError):
        raise likeliest.outcome
    unclear = [sheet for sheet in likeliest.sheets if sheet.choices > 1]
    # With one rater, every reading ends in the message that there is nothing to compare.
    if unclear and len(likeliest.outcome.raters) > 1:
        choice = statement.choice_between(request, [way.sheets for way in ways])
        raise unclear[0].table.place.error(choice)
    return likeliest.outcome


def ways_to_read(request: Request) -> list[WayToRead]:
    """Those that work, the likeliest first; or, if none does, the likeliest with its fault."""
    sources = find_sources(request.stated_sources)
    files = as_tables(sources, request)
    if not files:
        text_files = as_texts(sources, request)
        return [WayToRead([], completed(texts.assemble(text_files, request), text_files, request))]
    first = _way(files, request, 0)
    choices = min(_MOST_TRIED, max((sheet.choices for sheet in first.sheets), default=0))
    ways = [first, *(_way(files, request, choice) for choice in range(1, choices))]
    studies = [(way, way.outcome) for way in ways if isinstance(way.outcome, Study)]
    comparing = [way for way, study in studies if len({r.name for r in study.raters}) > 1]
    return comparing[:_MOST_OFFERED] or [way for way, _ in studies[:_MOST_OFFERED]] or [first]


def _way(files: Sequence[TableFile], request: Request, choice: int) -> WayToRead:
    sheets: list[LabelSheet] = []
    try:
        sheets = tables.lay_out(files, request, choice)
        return WayToRead(sheets, completed(tables.assemble(sheets, request), files, request))
    except InputError as error:
        return WayToRead(sheets, error)
