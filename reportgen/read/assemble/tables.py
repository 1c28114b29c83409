"""From tables of labels to a study's items and variables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from reportgen import progress
from reportgen.model.study import Items, Model, Study, Variable
from reportgen.read.align.frame_index import with_ids_from_index
from reportgen.read.align.matching import Matching, match_items
from reportgen.read.align.rows import Rows
from reportgen.read.align.shared_keys import with_shared_keys
from reportgen.read.assemble.account import RowAccount, RowOutcome
from reportgen.read.assemble.assembly import declared_model, rounds_of
from reportgen.read.assemble.guesses import guesses_of
from reportgen.read.assemble.items import check_texts, make_items, notes_of
from reportgen.read.assemble.judgements import Judgements, gather_judgements
from reportgen.read.assemble.misalignment import alignment_doubts
from reportgen.read.assemble.value_labels import with_files_labels
from reportgen.read.assemble.variables import make_variable, rated_items
from reportgen.read.config.request import Request
from reportgen.read.config.sources import TableFile
from reportgen.read.files.place import Place, quoted
from reportgen.read.labels.vocabulary import Vocabulary
from reportgen.read.layout.draft import Expectations
from reportgen.read.layout.raters import with_names
from reportgen.read.layout.sheets import LabelSheet, read_sheets, variables_of
from reportgen.read.layout.worksheet import is_worksheet
from reportgen.read.worksheets.coding import coded_rows
from reportgen.read.worksheets.updating import up_to_date

MOST_CELLS_SEEN = 100


def lay_out(files: Sequence[TableFile], request: Request, choice: int = 0) -> list[LabelSheet]:
    """The sheets, read in the way of this rank where there are several.

    A worksheet is first checked against the study that the other files make.
    """
    files = [file for file in files if file.content]
    if all(file.source.kind == "predictions" for file in files):
        raise request.place.error("nobody annotated anything in these files. Export them again.")
    if asked := [name for file in files for table in file.content for name in table.variables]:
        request = replace(request, variables=dict.fromkeys(asked, request.general))
    worksheets = [f for f in files if f.source.kind == "gold" and any(map(is_worksheet, f.content))]
    if worksheets and any(file.source.kind == "annotations" for file in files):
        sheets = lay_out([file for file in files if file not in worksheets], request, choice)
        if any(sheet.choices > 1 for sheet in sheets):
            return sheets
        coding, request = assemble(sheets, request), _with_variables(request, sheets)
        if present := coded_rows(coding):
            vocabularies = _vocabularies(request, sheets)
            files = [up_to_date(f, present, vocabularies) if f in worksheets else f for f in files]
    senses = request.spec.task == "senses"
    expected = Expectations(_vocabularies(request, []), request.coders or (), senses)
    first, *others = with_names(read_sheets(files, expected, choice))
    # A column that two tables share says more than the index of the later one.
    return with_ids_from_index(with_shared_keys([*with_ids_from_index([first]), *others]))


def _with_variables(request: Request, sheets: Sequence[LabelSheet]) -> Request:
    """The request, with any codebook that only the files name."""
    named = [name for sheet in sheets for name in sheet.table.variables] or variables_of(sheets)
    if set(named) <= set(request.variables):
        return request
    return replace(request, variables=dict.fromkeys(named, request.general))


def assemble(sheets: list[LabelSheet], request: Request) -> Study:
    request, rows = _with_variables(request, sheets), Rows(sheets)
    vocabularies = _vocabularies(request, rows.sheets)
    progress.report("Matching items")
    listed, notices = match_items(rows)
    notices += check_texts(listed)

    progress.report("Reading labels")
    account, senses = RowAccount(rows), request.spec.task == "senses"
    everyones = gather_judgements(rows, list(vocabularies))
    judgements = _of_chosen_coders(everyones, request, account)
    is_sample = request.settings.random_sample
    matching, of_corpus = rated_items(listed, judgements, vocabularies, is_sample)
    notices += of_corpus
    variables = []
    for name, given in judgements.items():
        variable, of_labels = make_variable(given, vocabularies[name], matching, account, senses)
        variables.append(variable)
        notices += of_labels
    study = Study(make_items(matching), tuple(variables), task=request.spec.task)
    if senses:
        _require_words(study.items, request.place)
    notices += alignment_doubts(matching, judgements, study)
    active = set(study.raters)
    raters = [rater for rater in next(iter(judgements.values())).raters if rater in active]
    models = dict.fromkeys(rater.name for rater in raters if rater.role == "model")
    return replace(
        study,
        rounds=rounds_of(raters),
        models=tuple(_model(name, matching, judgements, study, request.folder) for name in models),
        sources=account.accounts(sheets),
        notices=(*account.notices(sheets), *notices),
        guesses=guesses_of(rows, matching.item, variables, len(listed), request),
        coders_known=all(sheet.table.coders_known for sheet in sheets),
        other_coders=_other_coders(everyones, sheets, variables),
    )


def _vocabularies(request: Request, sheets: Sequence[LabelSheet]) -> dict[str, Vocabulary]:
    return {
        name: Vocabulary(name, with_files_labels(name, spec, sheets), request.place)
        for name, spec in request.variables.items()
    }


def _of_chosen_coders(
    judgements: Mapping[str, Judgements], request: Request, account: RowAccount
) -> dict[str, Judgements]:
    chosen = np.array(request.is_chosen(next(iter(judgements.values())).raters), dtype=bool)
    for given in judgements.values():
        account.record(given.row[~chosen[given.rater]], RowOutcome.CODER_NOT_CHOSEN)
    return {name: given.where(chosen[given.rater]) for name, given in judgements.items()}


def _other_coders(
    everyones: Mapping[str, Judgements], sheets: Sequence[LabelSheet], variables: Sequence[Variable]
) -> tuple[str, ...]:
    """Those who were not chosen or rated nothing, and the headings of unused columns of labels."""
    named = [r.name for r in next(iter(everyones.values())).raters if r.role == "coder"]
    labels = {label.casefold() for variable in variables for label in variable.scheme.labels}
    for sheet in sheets:
        used = sheet.layout.used
        for place, column in enumerate(sheet.table.columns):
            cells = column.values[: 0 if place in used else MOST_CELLS_SEEN]
            given = {cell.strip().casefold() for cell in cells} - {""}
            named += [sheet.table.names[place]] * (2 * len(given & labels) > len(given))
    active = {rater.name for variable in variables for rater in variable.ratings.raters}
    return tuple(name for name in dict.fromkeys(named) if name not in active)


def _require_words(items: Items, place: Place) -> None:
    if items.subset is None:
        raise place.error(
            "word senses need every item's word. Add a column called lemma or subset, or "
            'give each file its "subset".'
        )
    if items.subset.codes.min() < 0:
        lacking = quoted(items.ids[items.subset.codes.argmin()])
        raise place.error(
            f"word senses need every item's word, and item {lacking} has none. Fill it in."
        )


def _model(
    name: str, matching: Matching, judgements: Mapping[str, Judgements], study: Study, folder: Path
) -> Model:
    """With what the files of predictions that hold its replies say of it."""
    rows, replied = matching.rows, np.zeros(len(matching.rows), dtype=bool)
    for given in judgements.values():
        runs = np.array([(rater.role, rater.name) == ("model", name) for rater in given.raters])
        replied[given.row[runs[given.rater]]] = True
    answered = np.flatnonzero(replied & rows.in_sheets(lambda sheet: sheet.kind == "predictions"))
    all_placed = bool((matching.item[answered] >= 0).all())
    return replace(
        declared_model(name, (sheet.source for sheet, _ in rows.by_sheet(answered)), folder),
        notes=notes_of(rows, matching.item, answered),
        # Replies that found no item may be meant for the other files' items.
        on_one_gold_file=all_placed and _on_one_gold_file(name, matching, study),
    )


def _on_one_gold_file(model: str, matching: Matching, study: Study) -> bool:
    """Whether its every run answered exactly the items of one gold file."""
    gold = (matching.item[at] for sheet, at in matching.rows.spans.items() if sheet.kind == "gold")
    listed = [np.flatnonzero(np.bincount(items[items >= 0])) for items in gold]
    replies = (variable.ratings.of_model(model) for variable in study.variables)
    runs = (one.item[one.rater == run] for one in replies for run in range(len(one.raters)))
    return all(any(np.array_equal(answered, items) for items in listed) for answered in runs)
