"""The imagined items that keep an interval honest when a small study agrees by luck."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from reportgen.metrics.core.patterns import Patterns
from reportgen.model.arrays import Floats, Ints

AGREEING, DISAGREEING = 1.0, 0.5
"""The imagined items. With less agreement, κ’s interval is too low where one label is rare."""
MOST_CELLS = 60
"""A prior with more pairs of labels than this is spread over a seeded sample of them."""
MOST_PANELS = 5


@dataclass(frozen=True)
class Prior:
    """How many imagined items two camps of raters agree on and disagree on, over `labels` or all.

    The raters of one camp always give the same label. `panel` counts the coders among them.
    """

    camps: tuple[Sequence[int], Sequence[int]]
    agreeing: float
    disagreeing: float
    labels: tuple[int, ...] | None = None
    panel: int = 2

    def recast(self, cast: Mapping[int, Sequence[int]]) -> Prior:
        """With each rater in `cast` replaced by the raters given there."""
        first, second = (
            [new for old in camp for new in cast.get(old, [old])] for camp in self.camps
        )
        return replace(self, camps=(first, second))


def agreement_prior(data: Patterns) -> list[Prior]:
    """Imagined items with as many ratings as the real ones, which the raters take in turn."""
    raters, size = len(data.raters), math.ceil(data.count @ data.sizes / max(1, data.n))
    turns = 1 if raters == 2 else min(raters, MOST_PANELS)
    panels = (np.arange(turns)[:, None] * raters // turns + np.arange(max(2, size))) % raters
    return [
        Prior((panel[::2], panel[1::2]), AGREEING / turns, DISAGREEING / turns, panel=len(panel))
        for panel in panels.tolist()
    ]


def with_priors(patterns: Patterns, priors: Sequence[Prior]) -> Patterns:
    random = np.random.default_rng(0)
    room = max(12, MOST_CELLS // max(1, len(priors)))
    for prior in priors:
        labels = np.array(prior.labels or range(len(patterns.scheme)), dtype=int)
        cells, weights = _cells(len(labels), prior, room, random)
        raters = np.tile(np.concatenate(prior.camps), (len(weights), 1))
        given = np.repeat(labels[cells], [len(camp) for camp in prior.camps], axis=1)
        patterns = patterns.imagining(raters, given, weights)
    return patterns


def _cells(size: int, prior: Prior, room: int, random: np.random.Generator) -> tuple[Ints, Floats]:
    def some(total: int) -> Ints:
        return np.arange(total) if total <= room else random.choice(total, room, replace=False)

    same, different = some(size if prior.agreeing else 0), some(size * (size - 1))
    first, step = np.divmod(different, max(1, size - 1))
    cells = np.stack([np.append(same, first), np.append(same, (first + step + 1) % size)], axis=1)
    weights = [
        np.full(len(part), worth / max(1, len(part)))
        for part, worth in ((same, prior.agreeing), (different, prior.disagreeing))
    ]
    return cells, np.concatenate(weights)
