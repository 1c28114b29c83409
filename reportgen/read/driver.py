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
from reportgen.read.assemble.account import RowAccount, RowOutcome
from reportgen.read.assemble.authored import declared_model, with_authors_words
from reportgen.read.assemble.items import check_texts, make_items, notes_of
from reportgen.read.assemble.judgements import Judgements, chosen_raters, gather_judgements
from reportgen.read.assemble.variables import make_variables
from reportgen.read.config.request import Request
from reportgen.read.config.sources import find_sources
from reportgen.read.files.place import quoted
from reportgen.read.labels.vocabulary import Vocabulary
from reportgen.read.layout.draft import Expectations
from reportgen.read.layout.sheets import LabelSheet, read_sheets


def read(request: Request) -> tuple[Study, list[LabelSheet]]:
    """The study, and the tables that it was made of: none for words and spans."""
    sources = find_sources(request.stated_sources)
    if structure.applies(request, sources):
        return with_authors_words(structure.make_study(request, sources), request), []
    senses = request.spec.task == "senses"
    expected = Expectations(_vocabularies(request, []), request.coders or (), senses)
    sheets = read_sheets(sources, expected)
    return with_authors_words(_make_study(request, sheets), request), sheets


def _make_study(request: Request, sheets: Sequence[LabelSheet]) -> Study:
    spec, rows = request.spec, Rows(sheets)
    vocabularies = _vocabularies(request, rows.sheets)
    senses = spec.task == "senses"
    progress.report("Matching items")
    matching = match_items(rows)
    text_notices = list(check_texts(rows, matching))

    progress.report("Reading labels")
    account = RowAccount(rows)
    judgements = _of_chosen_coders(gather_judgements(rows, list(vocabularies)), request, account)
    rated = make_variables(account, matching, judgements, vocabularies, senses)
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
    raters = [rater for rater in next(iter(judgements.values())).raters if rater in active]
    notices = [*account.notices(sheets), *matching.notices, *text_notices, *rated.notices]
    return Study(
        items=items,
        variables=rated.variables,
        task=spec.task,
        rounds=_rounds(raters),
        models=tuple(_models(raters, rows, judgements, rated.item, request)),
        sources=account.accounts(sheets),
        notices=_once_each(notices),
        coders_known=all(sheet.table.coders_known for sheet in sheets),
    )


def _vocabularies(request: Request, sheets: Sequence[LabelSheet]) -> dict[str, Vocabulary]:
    """A printed table declares its labels, unless the study file speaks of them."""
    printed = {label: "" for sheet in sheets for label in sheet.table.labels}
    return {
        name: Vocabulary(
            name,
            spec if spec.labels or spec.aliases else spec.model_copy(update={"labels": printed}),
            request.place,
        )
        for name, spec in request.variables.items()
    }


def _of_chosen_coders(
    judgements: Mapping[str, Judgements], request: Request, account: RowAccount
) -> dict[str, Judgements]:
    chosen = chosen_raters(next(iter(judgements.values())).raters, request.coders)
    for own in judgements.values():
        account.record(own.row[~chosen[own.rater]], RowOutcome.CODER_NOT_CHOSEN)
    return {name: own.where(chosen[own.rater]) for name, own in judgements.items()}


def _rounds(raters: Iterable[Rater]) -> tuple[str, ...]:
    coders_first = sorted(raters, key=lambda rater: rater.role != "coder")
    return tuple(dict.fromkeys(rater.round for rater in coders_first if rater.round))


def _models(
    raters: Iterable[Rater],
    rows: Rows,
    judgements: Mapping[str, Judgements],
    item: Ints,
    request: Request,
) -> Iterator[Model]:
    from_predictions = rows.in_sheets([sheet.kind == "predictions" for sheet in rows.sheets])
    for name in dict.fromkeys(rater.name for rater in raters if rater.role == "model"):
        answered = np.zeros(len(rows), dtype=bool)
        for own in judgements.values():
            runs = np.array([(rater.role, rater.name) == ("model", name) for rater in own.raters])
            answered[own.row[runs[own.rater]]] = True
        own_rows = np.flatnonzero(answered & from_predictions)
        specs = [rows.sheets[position].source.spec for position in np.unique(rows.sheet[own_rows])]
        model = declared_model(name, specs, request.folder)
        yield replace(model, notes=notes_of(rows, item, own_rows))


def _once_each(notices: Iterable[Notice]) -> tuple[Notice, ...]:
    return tuple({repr(notice): notice for notice in notices}.values())
