"""Coefficients whose chance does not depend on who rated: π, Fleiss' κ, AC1, AC2 and S."""

from __future__ import annotations

from functools import partial

import numpy as np

from reportgen.metrics.agreement.chance import ChanceCorrected, corrected_kind
from reportgen.metrics.agreement.observed import Gaps
from reportgen.metrics.core.distances import Weighting, Weights
from reportgen.metrics.core.families import POOLED
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Matrix, ratio, shares, spread
from reportgen.metrics.core.tables import label_column
from reportgen.model.arrays import Floats
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import summed

ONE_LABEL = "the scheme has only one label, so chance alone explains all agreement"

_pooled_kind = partial(corrected_kind, family=POOLED, compares=("coders",))


class FleissKappa(ChanceCorrected):
    """All coders guess with the same shares, each the mean of the items' own shares."""

    kind = _pooled_kind(
        "fleiss_kappa",
        "Fleiss’ κ",
        source="fleiss1971",
        repeats="scott_pi",
        peers={"no gaps": "inter_rater.fleiss_kappa(counts)"},
    )

    def usage(self, data: Patterns) -> Matrix:
        shape = (len(data), len(data.scheme) + 1)
        return spread(data.row, data.label, shape, 1 / data.sizes[data.row])

    def expected(self, data: Patterns, usage: Floats) -> Floats:
        return (shares(usage) ** 2).sum(axis=-1)

    def expected_steps(self, data: Patterns) -> Instructions:
        yield self.shares_step(data)
        yield Instruction(
            "Expected agreement",
            "Two guessers who both follow these shares pick the same label with its share "
            "squared, so add one square for each label.",
            "p_e = sum(pi_c ** 2, c)",
        )

    def shares_step(self, data: Patterns) -> Instruction:
        items = data.count @ self.usage(data)
        used = np.flatnonzero(items)
        if np.ptp(data.sizes):
            amounts = summed("Sum of the items’ shares", items[used])
            how = f"add up its share of each item’s ratings, and divide by the {data.n:,} items"
        else:
            amounts = summed("Ratings", items[used] * data.sizes[0])
            how = f"divide its ratings by all {amounts.total:,.0f} ratings"
        return Instruction(
            "The labels’ shares, over all coders",
            f"Here it does not matter who gave a label: {how}.",
            label_column(data, used),
            amounts,
            summed("Share", items[used] / data.n, "pi_c"),
        )


class ScottPi(FleissKappa):
    """Fleiss' κ for two coders."""

    kind = _pooled_kind(
        "scott_pi",
        "Scott’s π",
        source="scott1955",
        requires=("a pair",),
        peers={"no gaps": "task.pi()"},
    )
    symbol = "pi"


class GwetAc(FleissKappa):
    """AC1, or with weights AC2: coders guess only on hard items, and then at random."""

    fails = ONE_LABEL

    def __init__(self, weighting: Weighting = None) -> None:
        self.weighting, number = weighting, 2 if weighting else 1
        self.symbol = f"AC_{number}"
        self.kind = _pooled_kind(
            f"gwet_ac{number}",
            f"Gwet’s AC{number}",
            source="gwet2014" if weighting else "gwet2008",
            credit="near misses" if weighting else None,
        )

    def expected(self, data: Patterns, usage: Floats) -> Floats:
        q, every = len(data.scheme), np.ones(len(data.scheme))
        all_weights = Weights(data.scheme, self.weighting).across(every, every)
        return ratio(all_weights * (1 - super().expected(data, usage)), q * (q - 1))

    def expected_steps(self, data: Patterns) -> Instructions:
        yield self.shares_step(data)
        q, formula = len(data.scheme), "p_e = sum(pi_c * (1 - pi_c), c) / (q - 1)"
        if self.weighting:
            gaps = Gaps(data, self.weighting)
            cells = gaps.gather(np.pad(np.ones((q, q)), (0, 1)))
            yield Instruction(
                "All the credit on offer",
                f"Add up the weights of all {q:,} × {q:,} ordered pairs of labels.",
                gaps.table(summed("Pairs of labels", cells, "k_d")),
                "T = sum(w_d * k_d, d)",
            )
            formula = "p_e = T / (q * (q - 1)) * sum(pi_c * (1 - pi_c), c)"
        sentence = (
            "Gwet takes evenly used labels as a sign of guessing, so chance agreement shrinks as "
            f"one of the q = {q:,} labels dominates."
        )
        yield Instruction("Expected agreement", sentence, formula, q=q)


class BrennanPrediger(FleissKappa):
    """Coders guess among the labels at random."""

    kind = _pooled_kind(
        "brennan_prediger",
        "Brennan–Prediger S",
        source="brennan1981",
        peers={
            "no gaps, and every label used": 'inter_rater.fleiss_kappa(counts, method="randolph")'
        },
    )
    symbol = "S"
    fails = ONE_LABEL

    def expected(self, data: Patterns, usage: Floats) -> Floats:
        return np.full(len(usage), 1 / len(data.scheme))

    def expected_steps(self, data: Patterns) -> Instructions:
        yield Instruction(
            "Expected agreement",
            f"A guesser picks any of the q = {len(data.scheme):,} labels equally often, whatever "
            "the coders really did.",
            "p_e = 1 / q",
            q=len(data.scheme),
        )
