"""The files that a study depends on."""

from collections.abc import Sequence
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
from reportgen.read.files.prose import linked_files, names_a_file
from reportgen.read.finding import find_sources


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
        for page in (folder / typed for typed in prose):
            paths.append(page)
            with suppress(InputError):
                paths += linked_files(page)
    for stated in stated_sources:
        with suppress(InputError):
            paths += [source.path for source in find_sources([stated])]
    paths += [path.with_suffix(".txt") for path in paths if path.suffix == ".ann"]
    return list(dict.fromkeys(paths))
