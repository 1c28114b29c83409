"""Gold from a crowd: what Dawid and Skene's model learnt of the coders and the items."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.gold.standard import Route
from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.coders.dawid_skene import DawidSkene, EstimatedAccuracy, ItemWeighing
from reportgen.metrics.core.sample import Sample
from reportgen.model.arrays import MISSING, Floats, Ints
from reportgen.model.estimate import Estimate
from reportgen.model.notices.decisions import UnsettledFit

DOUBTFUL = 0.9


@dataclass(frozen=True, eq=False)
class WeighedGold:
    """`overruled` items have gold against the `vote`, the surest first; `untied` ones had a tie.

    `accuracies` has an estimate for each coder, and `busiest` picks those who rated most.
    `example` works one item out.
    """

    model: DawidSkene
    vote: Ints
    certainty: Floats
    overruled: Ints
    untied: Ints
    accuracies: tuple[Estimate, ...]
    busiest: tuple[int, ...]
    example: Estimate | None

    @property
    def doubtful(self) -> int:
        return int((self.certainty < DOUBTFUL).sum())


def weighed_gold(found: LayerResults, recorder: Recorder) -> WeighedGold | None:
    """Its findings stand on the page of the gold standard."""
    if "gold" not in found.findings or not isinstance(model := found.gold.detail, DawidSkene):
        return None
    if not model.converged:
        recorder.notice(UnsettledFit(rounds=model.rounds))
    vote, certainty = model.ratings.plurality()[0], model.certainty()
    weighed = np.flatnonzero(found.gold.routes == Route.WEIGHED)
    weighed = weighed[np.argsort(-certainty[weighed], kind="stable")]
    expected, accuracies = model.accuracies(), []
    busiest = sorted(range(len(expected)), key=lambda coder: -expected[coder].n)
    busiest = busiest[:MOST_CODERS_PAIRED]
    for coder, ratings in enumerate(expected):
        name, worked = model.ratings.raters[coder].name, coder in busiest and ratings.n > 0
        of_coder = recorder.but(coder=name, worked=worked)
        accuracies.append(of_coder.measure(EstimatedAccuracy(), ratings))
    tied = vote[weighed] == MISSING
    overruled, untied, example = weighed[~tied], weighed[tied], None
    if np.count_nonzero(model.shares) > 1:
        item = int(overruled[-1] if len(overruled) else np.nanargmin(certainty))
        weighing = ItemWeighing(model, item, str(recorder.study.items.ids[item]))
        example = recorder.keep(weighing.estimate(Sample.of_size(1), recorder.scope))
    return WeighedGold(
        model, vote, certainty, overruled, untied, tuple(accuracies), tuple(busiest), example
    )
