"""The variables beside spans: labels of whole documents, and attributes of the spans."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from reportgen.model.errors import InputError
from reportgen.model.notices.base import Notice
from reportgen.model.notices.exports import Reason, UnscoredValues
from reportgen.model.study import Factor, Items, Variable
from reportgen.read.align.documents import RatersSpans
from reportgen.read.assemble.items import pieces_of
from reportgen.read.assemble.judgements import Judgements
from reportgen.read.config.request import Request
from reportgen.read.config.spec import VariableSpec
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import grouped
from reportgen.read.content.spelling import fold, number
from reportgen.read.content.texts import FLAGGED, Span
from reportgen.read.files.place import quoted
from reportgen.read.labels.vocabulary import EMPTY_SET, Vocabulary, listed_in

_CONTEXT = 60


class _Unit(NamedTuple):
    """A document, or a range in it. The label is set where one rater marked the range twice."""

    document: int
    start: int = 0
    end: int = 0
    label: str = ""


class _Value(NamedTuple):
    """What one rater, by position, said of one unit. `cell` is None where they set nothing."""

    unit: _Unit
    rater: int
    cell: str | None
    line: int


def variable_names(marked: Sequence[RatersSpans]) -> tuple[list[str], list[str]]:
    """The questions about whole documents, and the attributes of spans."""
    questions = (name for one in marked for d in one.documents.values() for name in d.answers)
    attributes = (name for one in marked for _, span in one.listed for name, _ in span.attributes)
    return list(dict.fromkeys(questions)), list(dict.fromkeys(attributes))


def make_variables(
    marked: Sequence[RatersSpans], documents: Items, request: Request
) -> tuple[tuple[Variable, ...], list[Notice]]:
    questions, attributes = variable_names(marked)
    stated = request.spec.variables.keys() & {*questions, *attributes}
    offered = [(name, list(_answers(name, marked)), False) for name in questions]
    offered += [(name, list(_attribute(name, marked)), True) for name in attributes]
    variables: list[Variable] = []
    notices: list[Notice] = []
    for name, values, of_spans in offered:
        given = [value for value in values if value.cell not in (None, "", "[]")]
        users = {marked[value.rater].rater for value in given}
        scored: list[_Value]
        reason: Reason
        if stated and name not in stated:
            scored, reason = [], "not listed"
        elif name not in stated and len(users) < 2:
            scored, reason = [], "one rater"
        else:
            scored, reason = _comparable(values, marked, of_spans), "unmatched"
        if count := len(set(given) - set(scored)):
            notices.append(UnscoredValues(variable=name, count=count, reason=reason))
        if not set(given).isdisjoint(scored):
            title = f"{name} of spans" if of_spans and name in questions else name
            vocabulary = Vocabulary(title, _spec(name, scored, request), request.place)
            variable, coded = _variable(vocabulary, scored, marked, documents, of_spans)
            variables.append(variable)
            notices += coded
    return tuple(variables), notices


def _answers(name: str, marked: Sequence[RatersSpans]) -> Iterator[_Value]:
    for rater, one in enumerate(marked):
        for item, document in one.documents.items():
            if name in document.answers:
                yield _Value(_Unit(item), rater, document.answers[name], document.line)


def _attribute(name: str, marked: Sequence[RatersSpans]) -> Iterator[_Value]:
    """A value for each span of a kind that takes the attribute. A model may leave all unset."""

    def has_it(span: Span) -> bool:
        return any(key == name for key, _ in span.attributes)

    kinds = {fold(span.label) for one in marked for _, span in one.listed if has_it(span)}
    spans = [
        (_Unit(item, *span.pieces[0]), rater, span)
        for rater, one in enumerate(marked)
        if one.rater.role != "model" or any(has_it(span) for _, span in one.listed)
        for item, span in one.listed
        if fold(span.label) in kinds
    ]
    labels = grouped(((unit, rater), fold(span.label)) for unit, rater, span in spans)
    stacked = {unit for (unit, _), given in labels.items() if len(set(given)) > 1}
    for unit, rater, span in spans:
        told_apart = unit._replace(label=fold(span.label)) if unit in stacked else unit
        yield _Value(told_apart, rater, dict(span.attributes).get(name), span.line)


def _comparable(
    values: Sequence[_Value], marked: Sequence[RatersSpans], of_spans: bool
) -> list[_Value]:
    """One value per rater on each unit that a person judged; for a range, another rater too."""
    kept = []
    for of_unit in grouped((value.unit, value) for value in values).values():
        by_rater = grouped((value.rater, value) for value in of_unit).values()
        clear = [said[0] for said in by_rater if len({value.cell for value in said}) == 1]
        if len(clear) > of_spans and any(marked[v.rater].rater.role != "model" for v in clear):
            kept += clear
    return kept


def _spec(name: str, values: Sequence[_Value], request: Request) -> VariableSpec:
    """The study's own labels and level are those of the spans, and do not hold here."""
    spec = request.spec.variables.get(name, VariableSpec())
    several = any(len(listed_in(value.cell or "") or ()) > 1 for value in values)
    unstated = "level" not in spec.model_fields_set
    return spec.model_copy(update={"level": "set"}) if several and unstated else spec


def _unset(vocabulary: Vocabulary, values: Sequence[_Value]) -> str:
    """What it means to set no value: no to a flag, no rating on a scale, and else a choice."""
    cells = {value.cell for value in values if value.cell}
    meant = "no" if cells == {FLAGGED} else EMPTY_SET
    numbers = all(number(cell) is not None for cell in cells)
    on_a_scale = numbers or vocabulary.level not in ("nominal", "set")
    return "" if on_a_scale or vocabulary.excludes(meant) else meant


def _variable(
    vocabulary: Vocabulary,
    values: Sequence[_Value],
    marked: Sequence[RatersSpans],
    documents: Items,
    of_spans: bool,
) -> tuple[Variable, Sequence[Notice]]:
    units = sorted({value.unit for value in values})
    position = {unit: n if of_spans else unit.document for n, unit in enumerate(units)}
    items = _ranges_as_items(units, documents) if of_spans else None
    unset = _unset(vocabulary, values)
    judgements = Judgements(
        row=np.array([position[value.unit] for value in values]),
        rater=np.array([value.rater for value in values]),
        cell=TextColumn.of([unset if value.cell is None else value.cell for value in values]),
        raters=tuple(one.rater for one in marked),
    )

    def refuse(n: int, message: str) -> InputError:
        unit, rater, cell, line = values[n]
        place = marked[rater].documents[unit.document].origin.place
        return place.error(f"{vocabulary.name} is {quoted(cell or '')}, {message}", line)

    coded = judgements.coded(judgements.row, vocabulary, refuse)
    variable = coded.as_variable(vocabulary, len(items or documents))
    return replace(variable, items=items), coded.notices


def _ranges_as_items(units: Sequence[_Unit], documents: Items) -> Items:
    """Each is shown in brackets within its surroundings, and belongs to its document's group."""
    assert documents.texts is not None
    ids, texts = [], []
    for document, start, end, label in units:
        text = documents.texts[document]
        ids.append(f"{documents.ids[document]}:{start}-{end}" + (f":{label}" if label else ""))
        before = "…" * (start > _CONTEXT) + text[max(0, start - _CONTEXT) : start]
        after = text[end : end + _CONTEXT] + "…" * (end + _CONTEXT < len(text))
        texts.append(f"{before}[{text[start:end]}]{after}")
    of = np.array([unit.document for unit in units])
    # Ids may restart in each split.
    unique = len(set(documents.ids)) == len(documents)
    names = documents.ids if unique else range(1, len(documents) + 1)
    by_document = documents.group or Factor(np.arange(len(documents)), tuple(map(str, names)))
    return pieces_of(replace(documents, group=by_document), of, ids, texts)
