"""The files that a study depends on."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from reportgen.model.errors import InputError
from reportgen.read.config.request import (
    NO_OPTIONS,
    Options,
    StatedSource,
    make_request,
    study_file_among,
    typed_sources,
)
from reportgen.read.config.sources import find_sources
from reportgen.read.files.prose import local_links, names_a_file
from reportgen.read.files.text import is_file


def input_paths(inputs: Sequence[str | Path], options: Options = NO_OPTIONS) -> list[Path]:
    """Every file that the study names, existing or not. Of a broken study, as many as are known."""
    study_file = study_file_among(inputs)
    paths = [study_file] if study_file else []
    stated_sources: Sequence[StatedSource] = []
    with suppress(InputError):
        stated_sources = typed_sources([] if study_file else inputs, options)
        request = make_request(inputs, options)
        stated_sources, spec, folder = request.stated_sources, request.spec, request.folder
        texts = [spec.about.guidelines, *(p.about.get("prompt") for p in spec.predictions)]
        prose = [*spec.pages, *(text for text in texts if text and names_a_file(text, folder))]
        paths += [path for typed in prose for path in _with_attachments(folder / typed)]
    for stated in stated_sources:
        with suppress(InputError):
            paths += [source.path for source in find_sources([stated])]
    paths += [path.with_suffix(".txt") for path in paths if path.suffix == ".ann"]
    return list(dict.fromkeys(paths))


def _with_attachments(page: Path) -> Iterator[Path]:
    yield page
    if is_file(page):
        with suppress(OSError):
            markdown = page.read_text(encoding="utf-8", errors="replace")
            yield from (target for _, target in local_links(markdown, page))
