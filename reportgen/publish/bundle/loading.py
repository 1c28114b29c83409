"""The study in a bundle's folder `data`, with all that its numbers depend on."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np
import pandas as pd
from pydantic import ValidationError

from reportgen.model.arrays import MISSING, Ints
from reportgen.model.ratings import CodedRatings, Rater
from reportgen.model.scheme import Scheme
from reportgen.model.settings import IntervalSettings, Plan, Settings
from reportgen.model.spans import Marking, Ranges, Spans
from reportgen.model.study import Factor, Items, Model, Study, Variable
from reportgen.model.trees import Parse, Trees
from reportgen.publish.archive import MOST_BYTES, ArchiveError
from reportgen.publish.bundle import layout
from reportgen.publish.bundle.probabilities import load_probabilities
from reportgen.publish.bundle.sheets import CheckedCsv, member

Members = Mapping[str, bytes]
Parsed = TypeVar("Parsed", bound=layout.Record)


def record(members: Members, name: str, kind: type[Parsed]) -> Parsed:
    try:
        return kind.model_validate_json(member(members, name))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise ArchiveError(
            f"{name} is wrong{f' at {place}' * bool(place)}: {first['msg']}"
        ) from None


def load_study(members: Members) -> Study:
    said, items = (
        record(members, layout.SETTINGS, layout.SettingsRecord),
        CheckedCsv.of(members, layout.ITEMS),
    )
    return Study(
        items=_items(items, said.groups, said),
        variables=tuple(_variables(members, said, len(items))),
        task=said.task,
        rounds=tuple(said.rounds),
        models=tuple(map(Model, said.models)),
        settings=Settings(
            said.consensus,
            IntervalSettings(**said.intervals.model_dump()),
            said.epsilon,
            random_sample=said.random_sample,
        ),
        coders_known=said.coders_known,
        about={"unit": said.unit} if said.unit else {},
        trees=_trees(members, said.trees, items) if said.trees else None,
        spans=_spans(members, said.spans, items) if said.spans else None,
    )


def _items(rows: CheckedCsv, groups: Sequence[str], said: layout.SettingsRecord) -> Items:
    in_order = rows.positions("item", len(rows)) == np.arange(len(rows))
    rows.require(in_order, "items are numbered from 1, in order")
    return Items(
        ids=rows.texts("id"),
        group=_factor(rows, "group", groups),
        subset=_factor(rows, "subset", said.subsets),
        split=_factor(rows, "split", said.splits),
    )


def _factor(items: CheckedCsv, column: str, names: Sequence[str]) -> Factor | None:
    if not names:
        return None
    codes = items.codes(column, [*names, ""])
    return Factor(np.where(codes == len(names), MISSING, codes), tuple(names))


def _scheme(said: layout.VariableRecord) -> Scheme:
    code = {element: place for place, element in enumerate(said.elements)}
    if any(element not in code for chosen in said.sets for element in chosen):
        raise ArchiveError(f"in {layout.SETTINGS}, a set holds something that is no element")
    members = tuple(frozenset(map(code.__getitem__, chosen)) for chosen in said.sets)
    return Scheme(
        tuple(said.labels),
        said.level,
        said.declared,
        {},
        tuple(code),
        members,
        tuple(said.distances),
    )


def _rater(said: layout.RaterRecord) -> Rater:
    return Rater(**said.model_dump())


def _variables(
    members: Members, settings: layout.SettingsRecord, n_items: int
) -> Iterator[Variable]:
    if not (listed := settings.variables):
        return
    every = CheckedCsv.of(members, layout.RATINGS)
    stated = (
        CheckedCsv.of(members, layout.PROBABILITIES) if layout.PROBABILITIES in members else None
    )
    asked = every.codes("variable", [said.name for said in listed])
    for position, said in enumerate(listed):
        rows, scheme = every.where(asked == position), _scheme(said)
        items = None
        if said.groups is not None:
            ranges = CheckedCsv.of(members, layout.RANGES)
            items = _items(
                ranges.where(ranges.texts("variable") == said.name), said.groups, settings
            )
        size = n_items if items is None else len(items)
        item, rater = rows.positions("item", size), rows.raters(said.raters)
        again = pd.Index(item * len(said.raters) + rater).duplicated()
        rows.require(~again, "this rater has rated this item before")
        valid = rows.codes("invalid", ["no", "yes"]) == 0
        rows.require(valid | (rows.texts("role") == "model"), "only a model's reply can be invalid")
        label = np.full(len(rows), scheme.invalid)
        label[valid] = rows.where(valid).codes("label", scheme.labels)
        ratings = CodedRatings(item, rater, label, scheme, tuple(map(_rater, said.raters)), size)
        sure = (
            load_probabilities(stated.where(stated.texts("variable") == said.name), said, size)
            if stated
            else {}
        )
        plan = Plan(**said.plan.model_dump())
        yield Variable(said.name, ratings, plan, items=items, probabilities=sure)


def _by_rater(
    members: Members, name: str, raters: Sequence[layout.RaterRecord]
) -> Iterator[tuple[Rater, CheckedCsv, CheckedCsv]]:
    """Each rater with their rows of this file, and of the one that says what they covered."""
    rows, covered = CheckedCsv.of(members, name), CheckedCsv.of(members, layout.COVERAGE)
    whose, whose_covered = rows.raters(raters), covered.raters(raters)
    for code, rater in enumerate(raters):
        yield _rater(rater), rows.where(whose == code), covered.where(whose_covered == code)


def _trees(members: Members, said: layout.TreesRecord, items: CheckedCsv) -> Trees:
    sentence = items.positions("sentence", len(items))
    ids = np.full(sentence.max(initial=-1) + 1, "", dtype=object)
    ids[sentence] = items.texts("sentence_id")
    parses = tuple(
        Parse(
            rater=rater,
            item=words.positions("item", len(items)),
            head=words.numbers("head", 0, len(items)) - 1,
            relation=words.codes("relation", said.relations),
            tag=words.codes("tag", said.tags),
            sentences=covered.positions("sentence", len(ids)),
        )
        for rater, words, covered in _by_rater(members, layout.TREES, said.raters)
    )
    plan = Plan(**said.plan.model_dump())
    return Trees(parses, sentence, ids, tuple(said.relations), tuple(said.tags), plan)


def _spans(members: Members, said: layout.SpansRecord, items: CheckedCsv) -> Spans:
    lengths = items.numbers("length", 0, MOST_BYTES)
    items.require(lengths.cumsum() <= MOST_BYTES, "the documents are longer than a bundle can hold")

    def ranges(rows: CheckedCsv) -> Ranges:
        document = rows.positions("item", len(items))
        end = rows.numbers("end", 0, lengths[document])
        return Ranges(document, rows.numbers("start", 0, end), end)

    def labels(rows: CheckedCsv, rater: Rater) -> Ints:
        """A model's span with a label outside the scheme has an empty cell."""
        return rows.codes("label", [*said.labels, ""] if rater.role == "model" else said.labels)

    markings = tuple(
        Marking(
            **vars(ranges(marked)),
            label=labels(marked, rater),
            rater=rater,
            documents=covered.positions("item", len(items)),
        )
        for rater, marked, covered in _by_rater(members, layout.SPANS, said.raters)
    )
    tokens, plan = ranges(CheckedCsv.of(members, layout.TOKENS)), Plan(**said.plan.model_dump())
    return Spans(markings, _scheme(said), lengths, tokens, said.unit, plan)
