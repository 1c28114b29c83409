"""Coefficients whose chance does not depend on who rated: π, Fleiss' κ, AC1, AC2 and S."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from reportgen.metrics.agreement.chance import ChanceCorrected, corrected_kind
from reportgen.metrics.agreement.observed import Gaps
from reportgen.metrics.core.distances import Weighting, Weights
from reportgen.metrics.core.families import POOLED
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Matrix, ratio, shares, spread
from reportgen.metrics.core.tables import names, summed
from reportgen.model.arrays import Floats
from reportgen.model.step import Step, solve
from reportgen.model.table import Column, Table

ONE_LABEL = "the scheme has only one label, so chance alone explains all agreement"


class FleissKappa(ChanceCorrected):
    """All coders guess with the same shares, each the mean of the items' own shares."""

    kind = corrected_kind(
        "fleiss_kappa",
        "Fleiss’ κ",
        POOLED,
        "fleiss1971",
        compares=("coders",),
        repeats="scott_pi",
        peers={"no gaps": "inter_rater.fleiss_kappa(counts)"},
    )

    def usage(self, data: Patterns) -> Matrix:
        shape = (len(data), len(data.scheme) + 1)
        return spread(data.row, data.label, shape, 1 / data.sizes[data.row])

    def expected(self, data: Patterns, usage: Floats) -> Floats:
        return (shares(usage) ** 2).sum(axis=-1)

    def expected_steps(self, data: Patterns) -> Iterator[Step]:
        step, pooled = self.shares_step(data)
        yield step
        yield Step(
            "Expected agreement",
            "Two guessers who both follow these shares pick the same label with its share "
            "squared, so add one square for each label.",
            (solve("p_e = sum(pi_c ** 2, c)", pi_c=pooled),),
        )

    def shares_step(self, data: Patterns) -> tuple[Step, Floats]:
        items = data.count @ self.usage(data)
        used = np.flatnonzero(items)
        if np.ptp(data.sizes):
            amounts = summed("Sum of the items’ shares", items[used])
            how = f"add up its share of each item’s ratings, and divide by the {data.n:,} items"
        else:
            amounts = summed("Ratings", items[used] * data.sizes[0])
            how = f"divide its ratings by all {amounts.total:,.0f} ratings"
        pooled = items[used] / data.n
        table = Table.of(
            Column("Label", names(data.scheme, used)), amounts, summed("Share", pooled, "pi_c")
        )
        sentence = f"Here it does not matter who gave a label: {how}."
        return Step("The labels’ shares, over all coders", sentence, table=table), pooled


class ScottPi(FleissKappa):
    """Fleiss' κ for two coders."""

    kind = corrected_kind(
        "scott_pi",
        "Scott’s π",
        POOLED,
        "scott1955",
        compares=("coders",),
        requires=("a pair",),
        peers={"no gaps": "task.pi()"},
    )
    symbol = "pi"

    def applies(self, data: Patterns) -> bool:
        return len(data.raters) == 2 and super().applies(data)


class GwetAc(FleissKappa):
    """AC1, or with weights AC2: coders guess only on hard items, and then at random."""

    fails = ONE_LABEL

    def __init__(self, weighting: Weighting = None) -> None:
        self.weighting, number = weighting, 2 if weighting else 1
        self.symbol = f"AC_{number}"
        source = "gwet2014" if weighting else "gwet2008"
        self.kind = corrected_kind(
            f"gwet_ac{number}",
            f"Gwet’s AC{number}",
            POOLED,
            source,
            compares=("coders",),
            credit="near misses" if weighting else None,
        )

    def expected(self, data: Patterns, usage: Floats) -> Floats:
        q, every = len(data.scheme), np.ones(len(data.scheme))
        all_weights = Weights(data.scheme, self.weighting).across(every, every)
        return ratio(all_weights * (1 - super().expected(data, usage)), q * (q - 1))

    def expected_steps(self, data: Patterns) -> Iterator[Step]:
        step, pooled = self.shares_step(data)
        yield step
        q = len(data.scheme)
        sentence = (
            "Gwet takes evenly used labels as a sign of guessing, so chance agreement shrinks as "
            f"one of the q = {q:,} labels dominates."
        )
        if not self.weighting:
            formula = "p_e = sum(pi_c * (1 - pi_c), c) / (q - 1)"
            yield Step("Expected agreement", sentence, (solve(formula, pi_c=pooled, q=q),))
            return
        gaps = Gaps(data, self.weighting)
        cells = gaps.gather(np.pad(np.ones((q, q)), (0, 1)))
        total = solve("T = sum(w_d * k_d, d)", w_d=gaps.weights, k_d=cells)
        yield Step(
            "All the credit on offer",
            f"Add up the weights of all {q:,} × {q:,} ordered pairs of labels.",
            (total,),
            gaps.table(summed("Pairs of labels", cells, "k_d")),
        )
        formula = "p_e = T / (q * (q - 1)) * sum(pi_c * (1 - pi_c), c)"
        yield Step("Expected agreement", sentence, (solve(formula, T=total, pi_c=pooled, q=q),))


class BrennanPrediger(FleissKappa):
    """Coders guess among the labels at random."""

    kind = corrected_kind(
        "brennan_prediger",
        "Brennan–Prediger S",
        POOLED,
        "brennan1981",
        compares=("coders",),
        peers={
            "no gaps, and every label used": 'inter_rater.fleiss_kappa(counts, method="randolph")'
        },
    )
    symbol = "S"
    fails = ONE_LABEL

    def expected(self, data: Patterns, usage: Floats) -> Floats:
        return np.full(len(usage), 1 / len(data.scheme))

    def expected_steps(self, data: Patterns) -> Iterator[Step]:
        yield Step(
            "Expected agreement",
            f"A guesser picks any of the q = {len(data.scheme):,} labels equally often, whatever "
            "the coders really did.",
            (solve("p_e = 1 / q", q=len(data.scheme)),),
        )
