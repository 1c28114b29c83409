"""A study as the files in a bundle's folder `data`, and back. Items are numbered from 1.

They hold all that its numbers depend on.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from reportgen.model.arrays import MISSING, spelt
from reportgen.model.ratings import CodedRatings, Probabilities
from reportgen.model.settings import IntervalSettings, Settings
from reportgen.model.study import Factor, Items, Model, Study, Variable
from reportgen.publish.bundle import layout
from reportgen.publish.bundle.sheets import Block, CheckedCsv, Members, csv_of, rater_cells, record
from reportgen.publish.bundle.structures import STRUCTURES

_PROBABILITY_OF = ("reply", "label", "other labels")


def data_files(study: Study) -> dict[str, bytes]:
    variables, items = study.variables, _item_rows(study.items)
    records: dict[str, Any] = dict.fromkeys(STRUCTURES)
    files = {layout.ITEMS: [items], layout.RATINGS: list(map(_rating_rows, variables))}
    for name, structure in study.structures.items():
        save, _ = STRUCTURES[name]
        records[name], item_columns, other_files = save(structure)
        items |= item_columns
        files |= other_files
    items |= {} if study.items.texts is None else {"text": study.items.texts}
    files[layout.RANGES] = [
        {"variable": v.name} | _item_rows(v.items) for v in variables if v.items
    ]
    files[layout.PROBABILITIES] = [block for v in variables for block in _probability_rows(v)]
    settings = f"{_settings(study, records).model_dump_json(indent=1)}\n".encode()
    return {layout.SETTINGS: settings} | {
        name: csv_of(rows) for name, rows in files.items() if rows
    }


def _settings(study: Study, structures: dict[str, Any]) -> layout.SettingsRecord:
    def names(factor: Factor | None) -> list[str]:
        return list(factor.names) if factor else []

    def variable(one: Variable) -> layout.VariableRecord:
        groups = names(one.items.group) if one.items else None
        return layout.VariableRecord.of(
            one.scheme, name=one.name, plan=one.plan, raters=one.ratings.raters, groups=groups
        )

    return layout.SettingsRecord(
        # Of these, the record has keys only for those that change a number.
        **vars(study.settings),
        task=study.task,
        coders_known=study.coders_known,
        unit=study.about.get("unit"),
        rounds=list(study.rounds),
        models=[model.name for model in study.models],
        splits=names(study.items.split),
        subsets=names(study.items.subset),
        groups=names(study.items.group),
        variables=list(map(variable, study.variables)),
        **structures,
    )


def load_study(members: Members) -> Study:
    said = record(members, layout.SETTINGS, layout.SettingsRecord)
    items = CheckedCsv.of(members, layout.ITEMS)
    intervals = IntervalSettings(**said.intervals.model_dump())
    return Study(
        items=_items(items, said.groups, said),
        variables=tuple(_variables(members, said, len(items))) if said.variables else (),
        task=said.task,
        rounds=tuple(said.rounds),
        models=tuple(map(Model, said.models)),
        settings=Settings(
            said.consensus, intervals, said.epsilon, random_sample=said.random_sample
        ),
        coders_known=said.coders_known,
        about={"unit": said.unit} if said.unit else {},
        **{
            name: load(members, stored, items)
            for name, (_, load) in STRUCTURES.items()
            if (stored := getattr(said, name))
        },
    )


def _item_rows(items: Items) -> Block:
    rows: Block = {"item": np.arange(1, len(items) + 1), "id": items.ids}
    for name, factor in (("group", items.group), ("subset", items.subset), ("split", items.split)):
        rows |= {name: spelt(factor.names, factor.codes)} if factor else {}
    return rows


def _items(rows: CheckedCsv, groups: Sequence[str], said: layout.SettingsRecord) -> Items:
    in_order = rows.positions("item", len(rows)) == np.arange(len(rows))
    rows.require(in_order, "items are numbered from 1, in order")
    factors: dict[str, Any] = {}
    for column, names in (("group", groups), ("subset", said.subsets), ("split", said.splits)):
        if names:
            codes = rows.codes(column, [*names, ""])
            factors[column] = Factor(np.where(codes == len(names), MISSING, codes), tuple(names))
    return Items(rows.texts("id"), **factors)


def _rating_rows(variable: Variable) -> Block:
    ratings, scheme = variable.ratings, variable.scheme
    raters = list(map(rater_cells, ratings.raters))
    return {
        "variable": variable.name,
        "item": ratings.item + 1,
        **{key: spelt([one[key] for one in raters], ratings.rater) for key in layout.RATER_COLUMNS},
        "label": spelt(scheme.labels, ratings.label),
        "invalid": spelt(["no", "yes"], (ratings.label == scheme.invalid).astype(int)),
    }


def _variables(
    members: Members, settings: layout.SettingsRecord, n_items: int
) -> Iterator[Variable]:
    csv = cache(partial(CheckedCsv.of, members))

    def rows_about(variable: str, name: str) -> CheckedCsv:
        return csv(name).where(csv(name).texts("variable") == variable)

    every = csv(layout.RATINGS)
    asked = every.codes("variable", [said.name for said in settings.variables])
    for position, said in enumerate(settings.variables):
        rows, scheme, items, sure = every.where(asked == position), said.scheme(), None, {}
        if said.groups is not None:
            items = _items(rows_about(said.name, layout.RANGES), said.groups, settings)
        size = n_items if items is None else len(items)
        item, rater = rows.positions("item", size), rows.raters(said.raters)
        again = pd.Index(item * len(said.raters) + rater).duplicated()
        rows.require(~again, "this rater has rated this item before")
        valid = rows.codes("invalid", ["no", "yes"]) == 0
        rows.require(valid | (rows.texts("role") == "model"), "only a model's reply can be invalid")
        label = np.full(len(rows), scheme.invalid)
        label[valid] = rows.where(valid).codes("label", scheme.labels)
        ratings = CodedRatings(item, rater, label, scheme, tuple(said.raters), size)
        if layout.PROBABILITIES in members:
            sure = _probabilities(rows_about(said.name, layout.PROBABILITIES), said, size)
        yield Variable(said.name, ratings, said.plan, items=items, probabilities=sure)


def _probability_rows(variable: Variable) -> Iterator[Block]:
    """A row for each reply's confidence, and for each share but those of 0."""
    labels = variable.scheme.labels
    for rater, given in variable.probabilities.items():
        values = given.confidence[:, None]
        values = values if given.shares is None else np.hstack([values, given.shares])
        row, column = np.nonzero((values > 0) | (np.arange(values.shape[1]) == 0))
        yield {
            **rater_cells(variable.ratings.raters[rater]),
            "variable": variable.name,
            "item": given.item[row] + 1,
            "of": spelt(_PROBABILITY_OF, (column > 0).astype(int) + (column > len(labels))),
            "label": spelt(["", *labels, ""], column),
            "probability": np.array(list(map(repr, values[row, column].tolist())), dtype=object),
        }


def _probabilities(
    rows: CheckedCsv, said: layout.VariableRecord, n_items: int
) -> dict[int, Probabilities]:
    rater, item = rows.raters(said.raters), rows.positions("item", n_items)
    of = rows.codes("of", _PROBABILITY_OF)
    value = np.array([v if isinstance(v, float) else np.nan for v in rows.values("probability")])
    rows.require((value >= 0) & (value <= 1 + 1e-9), "a probability is a number from 0 to 1")
    rows.require(rows.texts("role") == "model", "only a model has probabilities")
    column = np.where(of == 0, -1, len(said.labels))
    column[of == 1] = rows.where(of == 1).codes("label", said.labels)
    again = pd.MultiIndex.from_arrays([rater, item, column]).duplicated()
    rows.require(~again, "this probability was given before")
    by_rater = {}
    for code in np.unique(rater).tolist():
        sure, share = (rater == code) & (of == 0), (rater == code) & (of > 0)
        rows.require(~share | np.isin(item, item[sure]), "this reply has no confidence")
        order, shares = np.argsort(item[sure]), None
        if share.any():
            shares = np.zeros((len(order), len(said.labels) + 1))
            shares[np.searchsorted(item[sure][order], item[share]), column[share]] = value[share]
        by_rater[code] = Probabilities(item[sure][order], value[sure][order], shares)
    return by_rater
