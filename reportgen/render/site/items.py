"""The data behind the item browser, as a script: `fetch` does not work from `file://`."""

from __future__ import annotations

import json
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from reportgen.analysis.core.results import LayerResults, StudyResults
from reportgen.analysis.gold.standard import Route
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.tables import INVALID
from reportgen.model.arrays import Ints
from reportgen.model.study import Factor, Study
from reportgen.read.content.keys import grouped
from reportgen.render.addresses import shown_raters
from reportgen.render.page import BrowserData
from reportgen.render.sections.gold import ROUTES
from reportgen.render.text import shortened

MOST_ITEMS = 50_000
MOST_BYTES = 8_000_000
LONGEST_TEXT = 2000
NEIGHBOURS = 6
_SAMPLE = 2000


def item_data(results: StudyResults) -> BrowserData:
    """A list for each set of items: attributes of spans have their own."""
    by_items = grouped((one.layer.study.items, one) for one in results.variables)
    lists = []
    for layers in by_items.values():
        of_these = replace(results, study=layers[0].layer.study, layers=tuple(layers))
        lists.append(_fitting(of_these, MOST_BYTES // len(by_items)))
    script = f"window.reportItems = [{','.join(data for data, _ in lists)}];\n"
    return BrowserData(script, sum(shown for _, shown in lists), sum(map(len, by_items)))


def _fitting(results: StudyResults, most_bytes: int) -> tuple[str, int]:
    """As many items as a browser handles with ease, as JSON, and their number."""
    order = _by_rarity(results)
    # A sample tells how many will fit, and saves writing all of them only to find that too much.
    sample = np.sort(order[:_SAMPLE])
    each = len(_json(results, sample).encode()) / len(sample) if len(order) > 2 * _SAMPLE else 1
    room = max(1, min(MOST_ITEMS, int(0.95 * most_bytes / each)))
    while True:
        chosen = np.sort(order[:room])
        data = _json(results, chosen)
        size = len(data.encode())
        if size <= most_bytes or len(chosen) <= 1:
            return data, len(chosen)
        room = int(0.95 * len(chosen) * most_bytes / size)


def _by_rarity(results: StudyResults) -> Ints:
    """One item of each pattern of labels, then a second of each, so that every cell has some."""
    ratings, total = results.study.variables[0].ratings, len(results.study.items)
    items, rows = Patterns.of(ratings).members()
    pattern = np.zeros(total, dtype=int)
    pattern[items] = rows + 1
    order = np.argsort(pattern, kind="stable")
    turn = np.arange(total) - np.searchsorted(pattern[order], pattern[order])
    return order[np.argsort(turn, kind="stable")]


def _json(results: StudyResults, chosen: Ints) -> str:
    study, items = results.study, results.study.items
    position = {item: place for place, item in enumerate(chosen.tolist())}

    def factor(one: Factor | None) -> dict[str, Any] | None:
        return {"names": one.names, "codes": one.codes[chosen].tolist()} if one else None

    texts = None if items.texts is None else items.texts[chosen]
    document = {
        "numbers": chosen.tolist(),
        "ids": [shortened(str(name), 200) for name in items.ids[chosen]],
        "texts": None if texts is None else [shortened(text or "", LONGEST_TEXT) for text in texts],
        "contexts": _contexts(results, chosen),
        "split": factor(items.split),
        "subset": factor(items.subset),
        "rounds": study.rounds,
        "notes": _notes(study, position),
        "routes": {one.value: [one.name.lower(), ROUTES.get(one.name.lower())] for one in Route},
        "variables": [_variable(layer, chosen, position) for layer in results.variables],
    }
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def _contexts(results: StudyResults, chosen: Ints) -> list[tuple[str, str]] | None:
    """Where items are words, those before and after each in its sentence or document."""
    texts, unit = results.study.items.texts, results.task.sentences(results.study)
    if texts is None or unit is None:
        return None
    edges = np.flatnonzero(np.diff(unit, prepend=-2, append=-2))
    run = np.searchsorted(edges, chosen, side="right")
    starts = np.maximum(edges[run - 1], chosen - NEIGHBOURS)
    ends = np.minimum(edges[run], chosen + NEIGHBOURS + 1)
    return [
        (" ".join(texts[start:item]), " ".join(texts[item + 1 : end]))
        for start, item, end in zip(starts, chosen, ends, strict=True)
    ]


def _notes(study: Study, position: dict[int, int]) -> dict[int, list[str]]:
    notes: dict[int, list[str]] = {}
    of_models = ((f"{model.name}: ", model.notes) for model in study.models)
    for lead, by_item in (("", study.items.notes), *of_models):
        for item, note in by_item.items():
            if item in position:
                notes.setdefault(position[item], []).append(lead + shortened(note, LONGEST_TEXT))
    return notes


def _label_filter(results: LayerResults, codes: list[int]) -> dict[str, Any]:
    """The `choices` that the filter offers, and which of them each of these codes `holds`.

    They are single labels, rare ones too. Only a long scale is cut into stretches.
    """
    scheme = results.variable.scheme
    if scheme.ordered:
        places = results.axis.place(scheme)[codes].tolist()
        return {"choices": results.axis.names, "holds": [[place] for place in places]}
    choices = (*scheme.choices, INVALID)
    members = [*(scheme.members or ([code] for code in range(len(scheme)))), [len(choices) - 1]]
    return {"choices": choices, "holds": [sorted(members[code]) for code in codes]}


def _variable(results: LayerResults, chosen: Ints, position: dict[int, int]) -> dict[str, Any]:
    variable, raters = results.variable, shown_raters(results.variable)
    ratings = results.gold.ratings.beside(variable.ratings.by(lambda rater: rater.role != "gold"))
    ratings = ratings.where(np.isin(ratings.item, chosen))
    ratings = ratings.where(np.lexsort((ratings.rater, ratings.item)))
    used, label = np.unique(ratings.label, return_inverse=True)
    pairs = np.stack([ratings.rater, label], axis=1).ravel().tolist()
    starts = (2 * np.searchsorted(ratings.item, np.append(chosen, ratings.n_items))).tolist()
    labels, code = (*variable.scheme.labels, INVALID), {rater: n for n, rater in enumerate(raters)}
    return {
        "name": results.name,
        "labels": [labels[c] for c in used],
        "places": results.axis.place(variable.scheme)[used].tolist(),
        "axis": results.axis.names,
        "codes": used.tolist(),
        **_label_filter(results, used.tolist()),
        "raters": [{"name": r.title, "role": r.role, "round": r.round} for r in raters],
        "showGold": results.shows_gold,
        "ratings": [pairs[start:end] for start, end in pairwise(starts)],
        "routes": results.gold.routes[chosen].tolist(),
        "replies": {
            f"{position[item]}.{code[variable.ratings.raters[rater]]}": shortened(text, 300)
            for (rater, item), text in variable.invalid_replies.items()
            if item in position
        },
    }
