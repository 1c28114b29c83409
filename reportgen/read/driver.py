"""The stages of reading, from a request to a study."""

from dataclasses import replace

from reportgen.model.study import Study
from reportgen.read.assemble import tables, texts
from reportgen.read.assemble.assembly import models_of, once_each, rounds_of, with_authors_words
from reportgen.read.config.request import Request
from reportgen.read.finding import find_sources
from reportgen.read.formats.parsing import as_tables, as_texts
from reportgen.read.layout.sheets import LabelSheet


def read(request: Request) -> tuple[Study, list[LabelSheet]]:
    """The study, and the tables that it was made of: none for words and spans."""
    sources = find_sources(request.stated_sources)
    table_files = as_tables(sources, request)
    text_files = [] if table_files else as_texts(sources, request)
    assembly = (
        tables.assemble(table_files, request)
        if table_files
        else texts.assemble(text_files, request)
    )
    notices = [notice for file in table_files or text_files for notice in file.notices]
    notices += assembly.study.notices
    study = replace(
        assembly.study,
        rounds=rounds_of(assembly),
        models=tuple(models_of(assembly, request.folder)),
        notices=once_each(notices),
    )
    return with_authors_words(study, request), assembly.sheets
