"""The lists of collocations that a reader can take away."""

from __future__ import annotations

from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.tasks.matching import RaterPairs
from reportgen.analysis.tasks.trees import CollocationLayer
from reportgen.model.table import Table


def frequencies(layer: CollocationLayer) -> Table:
    raters = range(len(layer.annotations))
    rows = [(*pair, *counts) for pair, counts in layer.frequencies(raters).items()]
    rounds = (f", round {o.rater.round}" if o.rater.round else "" for o in layer.annotations)
    titles = (layer.title(rater) + when for rater, when in zip(raters, rounds, strict=True))
    return Table.of_rows(("type", "first", "second", *titles), rows)


def unshared(findings: LayerResults, layer: CollocationLayer) -> Table:
    rows: list[tuple[object, ...]] = []
    for panel in map(RaterPairs.of, findings.leading):
        for pair in panel.pairs:
            for side, chosen in enumerate(layer.unmatched(pair, panel.within)):
                who = layer.title(pair[side]), layer.title(pair[1 - side])
                ids = layer.texts.ids[layer.annotations[pair[side]].text[chosen]]
                found = zip(ids, layer.named(pair[side], chosen), strict=True)
                rows += [(sentence, *words, *who) for sentence, words in found]
    return Table.of_rows(("sentence", "type", "first", "second", "found by", "not by"), rows)
