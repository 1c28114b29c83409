"""Two models on the items that both answered. The raters are gold, then each model's runs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from scipy import special

from reportgen.metrics.core.combined import FAVOURS, Component, Difference, over_runs
from reportgen.metrics.core.families import COMPARISON
from reportgen.metrics.core.metric import Calculation, RatingMetric, p_value_kind
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, alike, ratio, shares, tally
from reportgen.metrics.intervals.priors import Prior
from reportgen.metrics.scores.classification import Accuracy
from reportgen.metrics.scores.f1 import Macro
from reportgen.model.arrays import MISSING, Floats
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, summed

NOTHING_SHARED = "no item with gold was answered by both models"
MOST_TERMS_WRITTEN = 40
MOST_SUMS_COUNTED = 200_000_000
"""Past this much work, the sum of signed differences is taken to be normal."""


@dataclass(frozen=True)
class Rivals:
    """Two models' names, and which raters their runs are."""

    names: tuple[str, str]
    runs: tuple[Sequence[int], Sequence[int]]

    def scores(self, data: Patterns) -> tuple[Floats, Floats]:
        """For each pattern, the share of each model's runs that are right; NaN with no reply."""
        replies = (data.table[:, runs] for runs in self.runs)
        first, second = (
            ratio((said == data.table[:, :1]).sum(axis=1), (said != MISSING).sum(axis=1))
            for said in replies
        )
        return first, second

    def shared_items(self, data: Patterns) -> Patterns:
        return data.where(np.isfinite(sum(self.scores(data))) & (data.table[:, 0] != MISSING))

    def step(self, data: Patterns) -> Instruction:
        scores, kind = np.unique(np.stack(self.scores(data), axis=1), axis=0, return_inverse=True)
        runs = any(len(raters) > 1 for raters in self.runs)
        return Instruction(
            "Score each item for both models",
            "A right answer scores 1 and a wrong one 0"
            + (", averaged over a model’s runs" if runs else "")
            + "; only items on which the two score differently can tell them apart.",
            *(Column(name, scores[::-1, side]) for side, name in enumerate(self.names)),
            summed("Items", tally(kind.ravel(), data.count)[::-1]),
        )


class AccuracyDifference(RatingMetric):
    """The first model's accuracy minus the second's."""

    kind = Accuracy.kind.difference(
        "accuracy",
        roles=("main",),
        peers={"two models": "np.mean(first == gold) - np.mean(second == gold)"},
    )
    needs = NOTHING_SHARED

    def __init__(self, rivals: Rivals) -> None:
        self.rivals = rivals

    def statistic(self, data: Patterns) -> Statistic:
        scores = self.rivals.scores(data)
        sums = [each for score in scores for each in (np.nan_to_num(score), np.isfinite(score))]
        return Statistic.of(lambda a, m, b, n: ratio(a, m) - ratio(b, n), *sums)

    def priors(self, data: Patterns) -> list[Prior]:
        return [Prior(([0], runs), 0.5, 0.5) for runs in self.rivals.runs]

    def steps(self, data: Patterns) -> Instructions:
        yield self.rivals.step(data)
        first, second = (data.count @ score for score in self.rivals.scores(data))
        yield Instruction(
            "Subtract the accuracies",
            FAVOURS.format(*self.rivals.names),
            "Delta = right_1 / n - right_2 / n",
            right_1=first,
            right_2=second,
        )


def macro_f1_difference(rivals: Rivals) -> Difference:
    kind = Macro("f1").kind.difference(
        "macro-F1", peers={"two models, single labels": "f1[0] - f1[1]"}
    )
    first, second = (
        Component(name, over_runs(Macro("f1"), len(runs)), (0, *runs))
        for name, runs in zip(rivals.names, rivals.runs, strict=True)
    )
    difference = Difference(kind, first, second)
    difference.needs = NOTHING_SHARED
    return difference


class McNemar(Calculation[Patterns]):
    """The exact two-sided test; with groups or runs, signs are flipped by group or item."""

    kind = p_value_kind(
        "mcnemar_p",
        "p-value",
        COMPARISON,
        "mcnemar1947",
        peers={"two models, no groups": "mcnemar(right, exact=True).pvalue"},
    )
    needs = NOTHING_SHARED

    def __init__(self, rivals: Rivals) -> None:
        self.rivals = rivals

    def leads(self, data: Patterns) -> Floats:
        """By how much the first model leads in each independent unit that is no draw."""
        first, second = self.rivals.scores(data)
        if data.groups is None:
            leads = np.repeat(first - second, data.count.astype(int))
        else:
            leads = data.groups @ (first - second)
        return leads[np.abs(leads) > 1e-9]

    def tail(self, leads: Floats) -> float:
        """The chance of so large a lead on one side, if each sign were a toss of a coin."""
        if np.allclose(np.abs(leads), 1):
            fewer = min((leads > 0).sum(), (leads < 0).sum())
            return float(special.bdtr(fewer, len(leads), 0.5)) if len(leads) else 1.0
        amounts, kind = alike(np.abs(leads))
        fractions = [Fraction(amount).limit_denominator() for amount in amounts]
        divisor = math.lcm(*(fraction.denominator for fraction in fractions))
        if divisor > MOST_SUMS_COUNTED / (len(leads) * np.abs(leads).sum()):
            return float(special.ndtr(-abs(leads.sum()) / np.sqrt((leads**2).sum())))
        sizes = np.array([int(fraction * divisor) for fraction in fractions])[kind]
        chances: Floats = np.ones(1)
        for size in np.sort(sizes):
            chances = shares(np.pad(chances, (0, size)) + np.pad(chances, (size, 0)))
        behind = min(sizes[leads > 0].sum(), sizes[leads < 0].sum())
        return float(chances[: behind + 1].sum())

    def value(self, data: Patterns) -> float:
        return min(1.0, 2 * self.tail(self.leads(data)))

    def steps(self, data: Patterns) -> Instructions:
        yield self.rivals.step(data)
        leads = self.leads(data)
        ahead, behind = int((leads > 0).sum()), int((leads < 0).sum())
        units = "items" if data.groups is None else "groups"
        standing = (
            f"{self.rivals.names[0]} is ahead in {ahead:,} {units} and behind in {behind:,}; if "
            "the two were equally good, which one leads would be a toss of a coin"
        )
        if np.allclose(np.abs(leads), 1) and len(leads) <= MOST_TERMS_WRITTEN:
            formula = "p = min(1, 2 * sum(binom(m, i), i) / 2 ** m)"
            why = f"{standing}, so count the ways in which m tosses split at least as unevenly."
            yield Instruction(
                "How likely is so uneven a split?",
                why,
                formula,
                m=len(leads),
                i=np.arange(min(ahead, behind) + 1),
            )
            return
        sizes, kind = alike(leads)
        yield Instruction(
            "How likely is so large a lead?",
            f"{standing}, and P is the chance that such tosses give one side a total lead of "
            f"{abs(leads.sum()):.4g} or more.",
            Column("Lead", sizes),
            summed(units.capitalize(), np.bincount(kind) * 1.0),
            "p = min(1, 2 * P)",
            P=self.tail(leads),
        )


class Holm(Calculation[Patterns]):
    """One of several p-values, raised so that making all the tests stays honest."""

    kind = replace(McNemar.kind, title="p-value, Holm-adjusted", source="holm1979", peers={})
    needs = NOTHING_SHARED

    def __init__(self, p_value: float, family: Sequence[float]) -> None:
        self.p_value, self.family = p_value, np.sort(family)

    def _raised(self) -> tuple[Floats, Floats]:
        """The p-values up to this one, and what each is multiplied by."""
        upto = self.family[self.family <= self.p_value]
        return upto, len(self.family) - np.arange(len(upto), dtype=float)

    def value(self, data: Patterns) -> float:
        upto, factors = self._raised()
        return min(1.0, float((upto * factors).max()))

    def steps(self, data: Patterns) -> Instructions:
        upto, factors = self._raised()
        largest = int((upto * factors).argmax())
        yield Instruction(
            "Allow for several tests",
            f"Sort all {len(self.family)} p-values, multiply the smallest by {len(self.family)} "
            "and each next by one less, and take the largest product up to this test’s own.",
            Column("p-value", upto, "p"),
            Column("Factor", factors, "k"),
            Column("Product", upto * factors),
            "p_Holm = min(1, k * p)",
            k=factors[largest],
            p=upto[largest],
        )
