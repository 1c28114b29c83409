"""Reading every file of a study with its format: all as tables, or all as annotated texts."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from reportgen import progress
from reportgen.model.errors import InputError
from reportgen.read.config.request import Request
from reportgen.read.config.sources import OpenFile, ParsedFile, Source, TableFile, TextFile
from reportgen.read.files.place import quoted, suggestion
from reportgen.read.formats import FORMATS
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.tables import tabular
from reportgen.read.formats.tagged import token_lines

Content = TypeVar("Content")
_TASKS_OF_TEXTS = ("tokens", "dependencies", "spans")


def as_tables(sources: Sequence[Source], request: Request) -> list[TableFile] | None:
    """None if the stated task, or else any one file, makes it a study of texts."""
    if (task := request.stated_task) in _TASKS_OF_TEXTS:
        return None
    setting, parsed, refusals = Setting(request, sources), [], []
    for file in map(OpenFile, progress.track(sources, "Reading the files")):
        recognised = _format_of(file)
        if not task and recognised.holds_texts(file, setting):
            return None
        chosen = recognised if recognised.read_tables or file.spec.format else tabular.FORMAT
        try:
            parsed.append(_parsed(file, chosen, chosen.read_tables, setting))
        except InputError as refusal:
            # A later file may yet show that this one was no table, but a text with no spans.
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    return parsed


def as_texts(sources: Sequence[Source], request: Request) -> list[TextFile]:
    setting, parsed = Setting(request, sources, of_texts=True), []
    for file in map(OpenFile, progress.track(sources, "Reading the files")):
        chosen = _format_of(file)
        if chosen is tabular.FORMAT and not file.spec.format:
            chosen = token_lines.FORMAT
        parsed.append(_parsed(file, chosen, chosen.read_texts, setting))
    return parsed


def _format_of(file: OpenFile) -> Format:
    stated = file.spec.format
    if stated is None:
        return next(candidate for candidate in FORMATS if candidate.fits(file))
    if stated not in FORMATS.names:
        advice = suggestion(stated, FORMATS.names)
        raise file.place.error(f"there is no format {quoted(stated)}. {advice}")
    return FORMATS[stated]


def _parsed(
    file: OpenFile,
    chosen: Format,
    read: Callable[[OpenFile, Setting], Content] | None,
    setting: Setting,
) -> ParsedFile[Content]:
    if read is None:
        wanted = "words and spans" if setting.of_texts else "labels for whole items"
        others = [f.name for f in FORMATS if (f.read_texts if setting.of_texts else f.read_tables)]
        raise file.place.error(
            f"{wanted} cannot be read in the format {quoted(chosen.name)}. "
            + suggestion(chosen.name, others)
        )
    content = read(file, setting)
    return ParsedFile(file.source, chosen.name, file.checksum, content, file.notices)
