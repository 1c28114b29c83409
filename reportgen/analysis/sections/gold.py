"""Gold standard: how the coders' disputes were settled, and which labels they confuse."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.core.items import patterns
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.metrics.core.patterns import Pairs, Patterns
from reportgen.metrics.core.sums import distinct, tally
from reportgen.model.arrays import Ints

MOST_CONFUSIONS = 5
MOST_EXAMPLES = 3


@dataclass(frozen=True, eq=False)
class Confusion:
    """Two labels that coders gave to the same items. `share` is of all their disagreement."""

    codes: tuple[int, int]
    items: int
    share: float
    examples: Ints


def confused_labels(found: LayerResults, recorder: Recorder) -> tuple[Confusion, ...] | None:
    """The pairs of labels that are most often confused. The layer holds gold itself."""
    if not (found.layer.details_labels and found.rounds and found.gold.counts):
        return None
    return most_confused(patterns(found.gold.coders, recorder.study.items))


def most_confused(data: Patterns) -> tuple[Confusion, ...]:
    once = data.pairs.first < data.pairs.second
    row, first, second, times = Pairs._make(part[once] for part in data.pairs)
    width = len(data.scheme) + 1
    cells, cell = distinct(first * width + second)
    split = times / (data.sizes[row] * (data.sizes[row] - 1))
    weight, items = tally(cell, data.count[row] * split), tally(cell, data.count[row])
    members, rows = data.members()
    confusions = []
    for place in np.argsort(-weight, kind="stable")[:MOST_CONFUSIONS]:
        # The items on which the coders are most evenly split show the trouble best.
        evenness = tally(row[cell == place], split[cell == place], len(data))[rows]
        involved = np.flatnonzero(evenness)
        examples = involved[np.argsort(-evenness[involved], kind="stable")[:MOST_EXAMPLES]]
        codes = divmod(int(cells[place]), width)
        share = float(weight[place] / weight.sum())
        confusions.append(Confusion(codes, round(items[place]), share, members[examples]))
    return tuple(confusions)
