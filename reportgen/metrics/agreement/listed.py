"""α and κ with the distances between labels that a study's authors listed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.agreement.kappa import CohenKappa, rater_shares
from reportgen.metrics.core.distances import Distance, Listed, Weights
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import alike, tally
from reportgen.metrics.core.tables import contingency_step, summed
from reportgen.model.arrays import Floats
from reportgen.model.step import Step, solve
from reportgen.model.table import Column, Table

DISTANCES = "distances"


class ListedAlpha(KrippendorffAlpha):
    """α that takes the listed distances as δ."""

    def __init__(self) -> None:
        super().__init__()
        self.kind = replace(self.kind, peers={})

    def applies(self, data: Patterns) -> bool:
        return bool(data.scheme.distances)

    def _measure(self, data: Patterns) -> str:
        return "listed"

    def _distance(self, data: Patterns, margins: Floats) -> Distance:
        return Listed(data.scheme)


class ListedKappa(CohenKappa):
    """Cohen's κ with the weights 1 − δ."""

    def __init__(self) -> None:
        super().__init__()
        self.kind = replace(self.kind, source="cohen1968", lesson="ordered", peers={})
        self.symbol = "kappa_w"

    def applies(self, data: Patterns) -> bool:
        return bool(data.scheme.distances) and len(data.raters) == 2

    def observed(self, data: Patterns) -> Floats:
        return Weights(data.scheme, "listed").between(*data.table.T)

    def expected(self, data: Patterns, usage: Floats) -> Floats:
        first, second = rater_shares(data, usage).swapaxes(0, 1)
        return Weights(data.scheme, "listed").across(first, second)

    def observed_steps(self, data: Patterns) -> Iterator[Step]:
        credits, credit = alike(self.observed(data))
        items = tally(credit, data.count)
        yield contingency_step(data)
        yield Step(
            "Observed agreement, with credit for near misses",
            "An item earns 1 less the distance between its two labels: 1 if they are equal, and 0 "
            "unless the study lists them as near.",
            (solve("p_o = sum(w * n_w, w) / n", w=credits, n_w=items, n=data.n),),
            Table.of(Column("Credit", credits, "w"), summed("Items", items, "n_w")),
        )

    def expected_steps(self, data: Patterns) -> Iterator[Step]:
        yield next(super().expected_steps(data))
        first, second = data.rater_counts()[:, :-1] / data.n
        yield self._expected_label_by_label(data, first, second, Listed(data.scheme))
