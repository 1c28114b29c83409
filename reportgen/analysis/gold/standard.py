"""How each item got its gold label."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.analysis.gold.consensus import UNANIMOUS, strategy_for
from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.ratings import CodedRatings, Rater
from reportgen.model.study import Study, Variable

GOLD = Rater("gold", "gold")
MOSTLY = 0.9


class Route(IntEnum):
    """How an item came by its gold label, or why it has none."""

    UNRATED = 0
    GIVEN = 1
    AGREED = 2
    SINGLE = 3
    MAJORITY = 4
    KEPT_MAJORITY = 5
    SETTLED_TIE = 6
    CHOSE_MINORITY = 7
    CHOSE_NEW = 8
    OPEN = 9
    WEIGHED = 10
    AVERAGED = 11


DECIDED = (Route.CHOSE_NEW, Route.CHOSE_MINORITY, Route.SETTLED_TIE, Route.KEPT_MAJORITY)


@dataclass(frozen=True, eq=False)
class GoldStandard:
    """`coders` holds each item's ratings from its latest round. `given`: a file supplied gold.

    `independent` leaves out what coders changed in a round that only revisited their disputes.
    `strategy` names what made the labels that were not given, and `detail` is what else it learnt.
    """

    labels: Ints
    routes: Ints
    coders: CodedRatings
    unanimous: Flags
    given: bool
    independent: CodedRatings
    strategy: str
    detail: Any = None

    @cached_property
    def ratings(self) -> CodedRatings:
        items = np.flatnonzero(self.labels != MISSING)
        first = np.zeros(len(items), dtype=int)
        return CodedRatings(
            items, first, self.labels[items], self.coders.scheme, (GOLD,), len(self.labels)
        )

    @cached_property
    def counts(self) -> dict[str, int]:
        """The number of items by the name of their route, for the routes that any took."""
        counts = np.bincount(self.routes, minlength=len(Route))
        return {r.name.lower(): int(counts[r]) for r in Route if counts[r] and r != Route.UNRATED}

    @cached_property
    def disputed(self) -> Flags:
        return (self.coders.per_item() > 1) & ~self.unanimous

    def decided(self) -> Ints:
        """The items that someone had to decide, those that overrule the coders first."""
        return np.concatenate([np.flatnonzero(self.routes == route) for route in DECIDED])

    def changes(self) -> tuple[Ints, Ints]:
        """For each coder: their ratings of items with gold, and how many differ from gold."""
        coders = self.coders.where(self.labels[self.coders.item] != MISSING)
        changed, size = coders.rater[coders.label != self.labels[coders.item]], len(coders.raters)
        return np.bincount(coders.rater, minlength=size), np.bincount(changed, minlength=size)


def make_gold(study: Study, variable: Variable) -> GoldStandard:
    every_round = variable.ratings.in_role("coder")
    coders = every_round.latest(study.rounds)
    people = variable.ratings.by(lambda rater: rater.role != "model").latest(study.rounds)
    given, any_given = people.in_role("gold").column(0), variable.ratings.has("gold")
    leader, unanimous = coders.plurality()
    strategy = strategy_for(study, coders)
    if any_given and not strategy.weighs_coders:
        # A dispute that given gold leaves out has not been settled yet.
        strategy = UNANIMOUS
    decision = strategy.decide(coders)
    if decision.scheme:
        every_round, coders = every_round.on(decision.scheme), coders.on(decision.scheme)
    labels = np.where(given != MISSING, given, decision.labels)
    ratings = coders.per_item()
    proposed = np.bincount(coders.item[coders.label == labels[coders.item]], minlength=len(labels))
    conditions = {
        Route.UNRATED: (ratings == 0) & (labels == MISSING),
        Route.GIVEN: ratings == 0,
        Route.OPEN: labels == MISSING,
        Route.WEIGHED: strategy.weighs_coders & (given == MISSING) & (labels != leader),
        Route.AVERAGED: ~unanimous & bool(strategy.levels),
        Route.CHOSE_NEW: proposed == 0,
        Route.SINGLE: ratings == 1,
        Route.AGREED: unanimous,
        Route.MAJORITY: given == MISSING,
        Route.SETTLED_TIE: leader == MISSING,
        Route.KEPT_MAJORITY: leader == labels,
    }
    routes = np.select(list(conditions.values()), list(conditions), Route.CHOSE_MINORITY)
    independent = _independent(every_round, study.rounds) if study.rounds else coders
    return GoldStandard(
        labels, routes, coders, unanimous, any_given, independent, strategy.name, decision.detail
    )


def recodings(coders: CodedRatings, rounds: Sequence[str]) -> Iterator[tuple[str, Flags, bool]]:
    """Each round that repeats items, those items, and whether it revisits only disputes."""
    seen, disputed = np.zeros((2, coders.n_items), dtype=bool)
    for name in rounds:
        in_round = coders.in_round(name)
        rated = in_round.per_item() > 0
        if (again := rated & seen).any():
            yield name, again, bool(disputed[again].mean() >= MOSTLY and (seen & ~rated).any())
        disputed = np.where(rated, ~in_round.plurality()[1], disputed)
        seen |= rated


def _independent(coders: CodedRatings, rounds: Sequence[str]) -> CodedRatings:
    """Coders who talk their disputes over agree by construction, which is no benchmark."""
    for name, again, reconciles in list(recodings(coders, rounds)):
        if reconciles:
            in_round = np.array([rater.round == name for rater in coders.raters])[coders.rater]
            coders = coders.where(~(in_round & again[coders.item]))
    return coders.latest(rounds)
