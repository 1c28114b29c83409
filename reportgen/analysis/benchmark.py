"""May this model stand in for a coder? The like-with-like comparison, and its verdict."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.gold import GoldStandard
from reportgen.analysis.ledger import Ledger
from reportgen.metrics.comparison.alt_test import (
    AdvantageProbability,
    CoderComparisons,
    WinningRate,
)
from reportgen.metrics.comparison.benchmark import benchmark, shared_items
from reportgen.model.estimate import Estimate, Scope

EPSILONS = (0.0, 0.05, 0.1, 0.15, 0.2)
LOW_BAR = 0.4
Verdict = Literal["better", "worse", "open", "unknown"]


@dataclass(frozen=True, eq=False)
class Benchmark:
    """`naive` is the model's κ against gold, which is not to be set beside the coders' κ.

    `winning_rates` are by ε, and `tested` counts the coders with enough items for that test.
    """

    scope: Scope
    human: Estimate
    model: Estimate
    gap: Estimate
    naive: Estimate | None
    epsilon: float
    winning_rates: dict[float, Estimate]
    advantage: Estimate
    tested: int

    @property
    def verdict(self) -> Verdict:
        interval = self.gap.interval
        if interval is None:
            return "unknown"
        return "better" if interval.low > 0 else "worse" if interval.high < 0 else "open"

    @property
    def is_low_bar(self) -> bool:
        """Whether the coders agree so little that matching them shows nothing."""
        return float(self.human) < LOW_BAR

    @property
    def has_test_verdict(self) -> bool:
        """With two coders a single rejection would pass, so the test decides nothing."""
        return self.tested > 2

    @property
    def passes_at(self) -> list[float]:
        return [e for e, rate in self.winning_rates.items() if (rate.value or 0) >= 0.5]


def compare_with_coders(
    ledger: Ledger, gold: GoldStandard, evaluation: Evaluation
) -> Benchmark | None:
    coders, scope = len(gold.independent.raters), evaluation.scope
    joined = gold.independent.beside(evaluation.replies)
    data = shared_items(
        ledger.patterns(joined.narrowed() if joined.scheme.numeric else joined), coders
    )
    if not data.n:
        return None
    data = replace(data, raters=tuple(rater.title for rater in joined.raters))
    human, model, gap = benchmark(data, coders)
    comparisons, chosen = CoderComparisons.of(data, coders), ledger.study.settings.epsilon
    epsilons = sorted({*EPSILONS, chosen}) if comparisons.names else [chosen]
    return Benchmark(
        scope=scope,
        human=ledger.measure(human, data.among(range(coders)), scope),
        model=ledger.measure(model, data, scope),
        gap=ledger.measure(gap, data, scope),
        naive=evaluation.scores.get(
            "cohen_kappa_quadratic" if data.scheme.ordered else "cohen_kappa"
        ),
        epsilon=chosen,
        winning_rates={
            e: ledger.measure(
                WinningRate(comparisons, e),
                data,
                scope.but(variant=None if e == chosen else f"epsilon-{e:g}"),
            )
            for e in epsilons
        },
        advantage=ledger.measure(AdvantageProbability(comparisons), data, scope),
        tested=len(comparisons.names),
    )
