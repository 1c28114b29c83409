"""A study as the files in a bundle's folder `data`. Items are numbered from 1."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from reportgen.model.arrays import Ints, spelt
from reportgen.model.ratings import Rater
from reportgen.model.scheme import Scheme
from reportgen.model.settings import Plan
from reportgen.model.spans import Ranges, Spans
from reportgen.model.study import Factor, Items, Study, Variable
from reportgen.model.table import Column, Table
from reportgen.model.trees import Trees
from reportgen.publish.bundle import layout
from reportgen.publish.bundle.probabilities import probability_rows
from reportgen.render.downloads import table_csv

Rows = dict[str, Any]


def data_files(study: Study) -> dict[str, bytes]:
    rows = {layout.ITEMS: [_items(study)], layout.RATINGS: list(map(_ratings, study.variables))}
    rows |= _trees(study.trees) if study.trees else {}
    rows |= _spans(study.spans) if study.spans else {}
    rows[layout.RANGES] = [
        {"variable": np.full(len(v.items), v.name, dtype=object)} | _described(v.items)
        for v in study.variables
        if v.items
    ]
    rows[layout.PROBABILITIES] = [
        _all_by(variable.ratings.raters[rater], given)
        for variable in study.variables
        for rater, given in probability_rows(variable)
    ]
    files = {name: _csv(blocks) for name, blocks in rows.items() if blocks}
    return {layout.SETTINGS: f"{_settings(study).model_dump_json(indent=1)}\n".encode(), **files}


def _settings(study: Study) -> layout.SettingsRecord:
    def names(factor: Factor | None) -> list[str]:
        return list(factor.names) if factor else []

    settings = study.settings
    return layout.SettingsRecord(
        task=study.task,
        consensus=settings.consensus,
        intervals=layout.IntervalRecord.model_validate(settings.intervals),
        epsilon=settings.epsilon,
        random_sample=settings.random_sample,
        coders_known=study.coders_known,
        unit=study.about.get("unit"),
        rounds=list(study.rounds),
        models=[model.name for model in study.models],
        splits=names(study.items.split),
        subsets=names(study.items.subset),
        groups=names(study.items.group),
        variables=[
            layout.VariableRecord(
                **_question(v.name, v.scheme, v.plan, v.ratings.raters),
                groups=names(v.items.group) if v.items else None,
            )
            for v in study.variables
        ],
        trees=_trees_record(study.trees) if study.trees else None,
        spans=_spans_record(study.spans) if study.spans else None,
    )


def _trees_record(trees: Trees) -> layout.TreesRecord:
    return layout.TreesRecord(
        relations=list(trees.relations),
        tags=list(trees.tags),
        plan=layout.PlanRecord.model_validate(trees.plan),
        raters=[_rater(parse.rater) for parse in trees.parses],
    )


def _spans_record(spans: Spans) -> layout.SpansRecord:
    question = _question("spans", spans.scheme, spans.plan, (m.rater for m in spans.markings))
    return layout.SpansRecord(**question, unit=spans.unit)


def _question(name: str, scheme: Scheme, plan: Plan, raters: Iterable[Rater]) -> dict[str, Any]:
    return {
        "name": name,
        "level": scheme.level,
        "labels": scheme.labels,
        "declared": scheme.declared,
        "distances": scheme.distances,
        "elements": scheme.elements,
        "sets": [[scheme.elements[code] for code in sorted(codes)] for codes in scheme.members],
        "plan": plan,
        "raters": list(map(_rater, raters)),
    }


def _rater(rater: Rater) -> layout.RaterRecord:
    return layout.RaterRecord.model_validate(rater)


def _by(raters: Sequence[Rater], codes: Ints) -> Rows:
    columns = zip(*(_rater(rater).cells for rater in raters), strict=True)
    return {k: spelt(cells, codes) for k, cells in zip(layout.RATER_COLUMNS, columns, strict=True)}


def _all_by(rater: Rater, rows: Rows) -> Rows:
    return _by([rater], np.zeros(len(next(iter(rows.values()))), dtype=int)) | rows


def _described(items: Items) -> Rows:
    rows: Rows = {"item": np.arange(1, len(items) + 1), "id": items.ids}
    for name, factor in (("group", items.group), ("subset", items.subset), ("split", items.split)):
        rows |= {name: spelt(factor.names, factor.codes)} if factor else {}
    return rows


def _items(study: Study) -> Rows:
    items, rows = study.items, _described(study.items)
    if trees := study.trees:
        rows |= {"sentence": trees.sentence + 1, "sentence_id": trees.sentence_ids[trees.sentence]}
    rows |= {"length": study.spans.lengths} if study.spans else {}
    return rows if items.texts is None else rows | {"text": items.texts}


def _ratings(variable: Variable) -> Rows:
    ratings, scheme = variable.ratings, variable.scheme
    return {
        "variable": np.full(len(ratings), variable.name, dtype=object),
        "item": ratings.item + 1,
        **_by(ratings.raters, ratings.rater),
        "label": spelt(scheme.labels, ratings.label),
        "invalid": spelt(["no", "yes"], (ratings.label == scheme.invalid).astype(int)),
    }


def _trees(trees: Trees) -> dict[str, list[Rows]]:
    words = [
        _all_by(parse.rater, {"item": parse.item + 1, "head": parse.head + 1})
        | {"relation": spelt(trees.relations, parse.relation)}
        | {"tag": spelt(trees.tags, parse.tag)}
        for parse in trees.parses
    ]
    covered = [_all_by(parse.rater, {"sentence": parse.sentences + 1}) for parse in trees.parses]
    return {layout.TREES: words, layout.COVERAGE: covered}


def _spans(spans: Spans) -> dict[str, list[Rows]]:
    def ranges(marked: Ranges) -> Rows:
        return {"item": marked.document + 1, "start": marked.start, "end": marked.end}

    labels = spans.scheme.labels
    marked = [
        _all_by(m.rater, ranges(m) | {"label": spelt(labels, m.label)}) for m in spans.markings
    ]
    covered = [_all_by(m.rater, {"item": m.documents + 1}) for m in spans.markings]
    return {layout.SPANS: marked, layout.TOKENS: [ranges(spans.tokens)], layout.COVERAGE: covered}


def _csv(blocks: list[Rows]) -> bytes:
    joined = (Column(name, np.concatenate([block[name] for block in blocks])) for name in blocks[0])
    return table_csv(Table.of(*joined))
