"""Which coders differ from the rest by more than luck, given how many were looked at.

If all coders were alike, any rating of an item could as well have come from any of its coders.
The tests ask how unusual a coder's total is among all such exchanges, so an easy or a hard batch of
items speaks neither for nor against whoever got it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from reportgen.metrics.agreement.kappa import MOST_CODERS_PAIRED
from reportgen.metrics.coders.rest import AgainstTheRest, Preference, distance_to_others, items_of
from reportgen.metrics.core.distances import unit_values
from reportgen.metrics.core.families import CODERS
from reportgen.metrics.core.metric import Calculation, p_value_kind
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import ratio, scatter
from reportgen.model.arrays import Floats
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column

FALSE_ALARMS = 0.05
"""The greatest share of studies with coders all alike in which any coder is named."""


@dataclass(frozen=True)
class Excess:
    """By how much a coder's total score exceeds what exchanges give, and the chance of as much.

    `tests` is the number of tests that this one is allowed for among.
    """

    total: float
    deviation: float
    chance: float
    tests: int

    @property
    def p_value(self) -> float:
        return min(1.0, self.tests * self.chance)

    @property
    def clear(self) -> bool:
        return self.p_value < FALSE_ALARMS


@dataclass(frozen=True)
class Evidence:
    """A coder's two tests. `favoured` is the choice that `leaning` is about, or None on a scale.

    `aside` counts the coders who were found to differ more, and were left out of these tests.
    """

    disagreement: Excess
    leaning: Excess
    favoured: int | None
    aside: int = 0

    @property
    def p_value(self) -> float:
        return min(self.disagreement.p_value, self.leaning.p_value)

    @property
    def differs(self) -> bool:
        return self.p_value < FALSE_ALARMS


def examine_coders(data: Patterns, choices: Sequence[int]) -> list[Evidence]:
    """Each coder's evidence. Off a scale, `choices` are the labels that a coder might favour.

    One coder's habit makes all the others seem to have the opposite one. So the clearest case is
    set aside, and the others count as differing only if they still do. The next clearest may be
    one whom the first had hidden. In a crowd, all who clearly agree less are set aside at once.
    """
    coders = len(data.raters)
    evidence, remaining = _examine(data, choices, coders), list(range(coders))
    latest = dict(enumerate(evidence))
    for _ in range(coders - 2 if coders <= MOST_CODERS_PAIRED else 1):
        suspects = {coder for coder in remaining if evidence[coder].differs}
        if coders > MOST_CODERS_PAIRED:
            clearest = {coder for coder in suspects if evidence[coder].disagreement.clear}
        else:
            differing = (coder for coder in remaining if latest[coder].differs)
            clearest = set(sorted(differing, key=lambda coder: (*_rank(latest[coder]), coder))[:1])
        if not clearest or clearest >= suspects:
            break
        remaining = [coder for coder in remaining if coder not in clearest]
        # Of the last two, either could be the one who differs, so no item counts.
        rest = data.among(remaining)
        rest = rest.where(np.full(len(rest), len(remaining) > 2))
        latest = dict(zip(remaining, _examine(rest, choices, coders), strict=True))
        for coder in suspects - clearest:
            evidence[coder] = replace(latest[coder], aside=coders - len(remaining))
    return evidence


def _rank(evidence: Evidence) -> tuple[float, float]:
    tests = (evidence.disagreement, evidence.leaning)
    return evidence.p_value, -max(abs(test.total) / (test.deviation or 1) for test in tests)


def _examine(data: Patterns, choices: Sequence[int], coders: int) -> list[Evidence]:
    """Half of the false alarms go to disagreement, and half to all the ways of leaning."""
    if data.scheme.ordered:
        values = unit_values(data.scheme)[data.label]
        ways = [_exchange_test(data, values), _exchange_test(data, -values)]
    else:
        ways = [_exchange_test(data, Preference(choice).scores(data)) for choice in choices]
    leaning = np.stack(ways or [_exchange_test(data, 0.0 * data.label)])
    # On a scale the distances are squared, and their roots keep one far slip from deciding.
    apart = distance_to_others(data)
    disagreement = _exchange_test(data, np.sqrt(apart) if data.scheme.ordered else apart)
    evidence = []
    for coder in range(len(data.raters)):
        total, _, chance = leaning[:, :, coder].T
        way = int(np.lexsort((-total, chance))[0])
        evidence.append(
            Evidence(
                Excess(*disagreement[:, coder].tolist(), tests=2 * coders),  # type: ignore[misc]
                Excess(*leaning[way, :, coder].tolist(), tests=2 * coders * len(leaning)),  # type: ignore[misc]
                None if data.scheme.ordered or not ways else int(choices[way]),
            )
        )
    return evidence


def _exchange_test(data: Patterns, score: Floats) -> Floats:
    """Three lines with a column per coder: the excess, its standard deviation, and its chance."""

    def item_mean(amount: Floats) -> Floats:
        return (data.by_pattern(amount) / data.sizes)[data.row]

    excess = score - item_mean(score)
    excess[np.abs(excess) < 1e-12] = 0
    squares = item_mean(excess**2)
    total, variance = data.by_rater(excess), data.by_rater(squares)
    deviation = np.sqrt(variance)
    # A total moves in steps. Half of a typical one is the correction for continuity.
    step = np.zeros(len(data))
    np.maximum.at(step, data.row, np.abs(excess))
    with np.errstate(all="ignore"):
        z = (total - data.by_rater(step[data.row] * squares) / variance * 0.75) / deviation
        # With a long tail the normal curve would name coders far too often: match the skew too.
        skew = np.maximum(data.by_rater(item_mean(excess**2 * excess)) / deviation**3, 0.01)
        shape = 4 / skew**2
        chance = special.gammaincc(shape, np.maximum(shape + z * np.sqrt(shape), 0))
    if data.n_groups > 1:
        chance = np.fmax(chance, _chance_by_group(data, excess))
    return np.stack([total, deviation, np.where(variance > 0, chance, 1.0)])


def _chance_by_group(data: Patterns, excess: Floats) -> Floats:
    """A t-test over a coder's groups, since one bad document is no habit."""
    shape = (len(data), len(data.raters))
    sums = data.groups @ scatter(data.row, data.rater, shape, excess)
    groups = ((data.groups @ scatter(data.row, data.rater, shape)) > 0).sum(axis=0)
    with np.errstate(all="ignore"):
        mean = sums.sum(axis=0) / groups
        variance = np.maximum(ratio((sums**2).sum(axis=0) - groups * mean**2, groups - 1), 0)
        chance = special.stdtr(groups - 1, -mean / np.sqrt(variance / groups))
    return np.nan_to_num(chance, nan=1.0)


class CoderTest(Calculation[Patterns]):
    """The p-value of one coder's evidence, adjusted for all the tests of all the coders."""

    kind = p_value_kind("coder_p", "p-value of differing, adjusted", CODERS)
    needs = AgainstTheRest.needs

    def __init__(self, evidence: Evidence, coder: int) -> None:
        self.evidence, self.coder = evidence, coder

    def select(self, data: Patterns) -> Patterns:
        return items_of(data, self.coder)

    def value(self, data: Patterns) -> float:
        return self.evidence.p_value

    def steps(self, data: Patterns) -> Instructions:
        evidence = self.evidence
        tests = (evidence.disagreement, evidence.leaning)
        leaning = "Ratings higher or lower, with the scale’s range as 1"
        if evidence.favoured is not None:
            leaning = f"Times “{data.scheme.choices[evidence.favoured]}”"
        aside = f" Coders left out for differing more: {evidence.aside:,}." * bool(evidence.aside)
        yield Instruction(
            "Exchange the ratings within each item",
            "If the coders were alike, any of an item’s ratings could have been this coder’s. The "
            "excess is how far their total lies above the mean of all such exchanges, and P is "
            f"the chance of one as large.{aside}",
            Column("Total of", ["Disagreement with the others", leaning]),
            Column("Excess", [test.total for test in tests]),
            Column("Standard deviation", [test.deviation for test in tests]),
            Column("Chance", [test.chance for test in tests], "P_i"),
            Column("Tests allowed for", [test.tests for test in tests], "k_i"),
        )
        known = {f"k_{n}": test.tests for n, test in enumerate(tests, 1)}
        chances = {f"P_{n}": test.chance for n, test in enumerate(tests, 1)}
        yield Instruction(
            "Allow for all that was looked at",
            "Among many coders, someone stands out by luck. So each chance is multiplied by the "
            "number of coders, by the two kinds of test, and by the ways of leaning.",
            "p = min(1, k_1 * P_1, k_2 * P_2)",
            **known,
            **chances,
        )
