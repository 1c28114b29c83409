"""The stages of reading, from a request to a study."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from reportgen import progress
from reportgen.model.arrays import Ints
from reportgen.model.notice import Notice
from reportgen.model.ratings import Rater
from reportgen.model.study import Model, Study
from reportgen.read.align.matching import match_items
from reportgen.read.align.rows import Rows
from reportgen.read.assemble import texts as structure
from reportgen.read.assemble.account import Fate, Fates
from reportgen.read.assemble.answers import Entries, chosen_raters, gather_entries
from reportgen.read.assemble.authored import declared_model, with_authors_words
from reportgen.read.assemble.items import check_texts, make_items, notes_of
from reportgen.read.assemble.variables import make_variables
from reportgen.read.config.request import Request
from reportgen.read.config.sources import find_sources
from reportgen.read.files.place import quoted
from reportgen.read.labels.vocabulary import Vocabulary
from reportgen.read.layout.draft import Expectations
from reportgen.read.layout.sheets import Part, read_parts


def read(request: Request) -> tuple[Study, list[Part]]:
    """The study, and the tables that it was made of: none for words and spans."""
    sources = find_sources(request.entries)
    if structure.applies(request, sources):
        return with_authors_words(structure.make_study(request, sources), request), []
    senses = request.spec.task == "senses"
    expected = Expectations(_vocabularies(request, []), request.coders or (), senses)
    parts = read_parts(sources, expected)
    return with_authors_words(_make_study(request, parts), request), parts


def _make_study(request: Request, parts: Sequence[Part]) -> Study:
    spec, rows = request.spec, Rows(parts)
    vocabularies = _vocabularies(request, rows.parts)
    senses = spec.task == "senses"
    progress.report("Matching items")
    matching = match_items(rows)
    text_notices = list(check_texts(rows, matching))

    progress.report("Reading labels")
    fates = Fates(rows)
    entries = _of_chosen_coders(gather_entries(rows, list(vocabularies)), request, fates)
    rated = make_variables(fates, matching, entries, vocabularies, senses)
    items = make_items(rows, matching, rated.kept, rated.item)
    if senses and (items.subset is None or items.subset.codes.min() < 0):
        raise request.place.error(
            f"word senses need every item's word, and item "
            f"{quoted(items.ids[items.subset.codes.argmin()])} has none. Fill it in."
            if items.subset
            else "word senses need every item's word. Add a column called lemma or subset, or "
            'give each file its "subset".'
        )

    active = {rater for variable in rated.variables for rater in variable.ratings.raters}
    raters = [rater for rater in next(iter(entries.values())).raters if rater in active]
    notices = [*fates.notices(parts), *matching.notices, *text_notices, *rated.notices]
    return Study(
        items=items,
        variables=rated.variables,
        task=spec.task,
        rounds=_rounds(raters),
        models=tuple(_models(raters, rows, entries, rated.item, request)),
        sources=fates.accounts(parts),
        notices=_once_each(notices),
        coders_known=all(part.table.coders_known for part in parts),
    )


def _vocabularies(request: Request, parts: Sequence[Part]) -> dict[str, Vocabulary]:
    """A printed table declares its labels, unless the study file speaks of them."""
    printed = {label: "" for part in parts for label in part.table.labels}
    return {
        name: Vocabulary(
            name,
            spec if spec.labels or spec.aliases else spec.model_copy(update={"labels": printed}),
            request.place,
        )
        for name, spec in request.variables.items()
    }


def _of_chosen_coders(
    entries: Mapping[str, Entries], request: Request, fates: Fates
) -> dict[str, Entries]:
    chosen = chosen_raters(next(iter(entries.values())).raters, request.coders)
    for own in entries.values():
        fates.record(own.row[~chosen[own.rater]], Fate.CODER_NOT_CHOSEN)
    return {name: own.where(chosen[own.rater]) for name, own in entries.items()}


def _rounds(raters: Iterable[Rater]) -> tuple[str, ...]:
    coders_first = sorted(raters, key=lambda rater: rater.role != "coder")
    return tuple(dict.fromkeys(rater.round for rater in coders_first if rater.round))


def _models(
    raters: Iterable[Rater],
    rows: Rows,
    entries: Mapping[str, Entries],
    item: Ints,
    request: Request,
) -> Iterator[Model]:
    from_predictions = rows.in_parts([part.kind == "predictions" for part in rows.parts])
    for name in dict.fromkeys(rater.name for rater in raters if rater.role == "model"):
        answered = np.zeros(len(rows), dtype=bool)
        for own in entries.values():
            runs = np.array([(rater.role, rater.name) == ("model", name) for rater in own.raters])
            answered[own.row[runs[own.rater]]] = True
        own_rows = np.flatnonzero(answered & from_predictions)
        specs = [rows.parts[position].source.spec for position in np.unique(rows.part[own_rows])]
        model = declared_model(name, specs, request.folder)
        yield replace(model, notes=notes_of(rows, item, own_rows))


def _once_each(notices: Iterable[Notice]) -> tuple[Notice, ...]:
    return tuple({repr(notice): notice for notice in notices}.values())
