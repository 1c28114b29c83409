"""The alternative annotator test of Calderon, Reichart and Dror (2025).

The raters are the coders first, and then the model's runs.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import special

from reportgen.metrics.comparison.benchmark import labels_of
from reportgen.metrics.core.distances import unit_values
from reportgen.metrics.core.families import BENCHMARK
from reportgen.metrics.core.metric import Calculation, Metric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, mean_of_defined, ratio, scatter, tally
from reportgen.model.arrays import MISSING, Flags, Floats, Ints
from reportgen.model.estimate import Kind
from reportgen.model.step import Instruction, Instructions, solve
from reportgen.model.table import Column

LEAST_ITEMS = 30
FALSE_DISCOVERIES = 0.05
TIE = 1e-14
"""Scores that differ by less are equal but for rounding."""
TOO_FEW = f"no coder has {LEAST_ITEMS} items that another coder and the model also rated"


@dataclass(frozen=True, eq=False)
class CoderComparisons:
    """An entry per rating of a tested coder: did that coder, or the model, match the rest better?

    Both win on a tie. With several runs, a win is the share of runs.
    """

    names: list[str]
    row: Ints
    coder: Ints
    count: Floats
    coder_wins: Floats
    model_wins: Floats

    @classmethod
    def of(cls, data: Patterns, coders: int) -> CoderComparisons:
        people = data.keeping(data.rater < coders)
        row, rater, label = (
            part[data.rater < coders] for part in (data.row, data.rater, data.label)
        )
        wins, runs = np.zeros((2, len(row))), np.zeros(len(row))
        person = _match_with_others(people, people.source_rows[row], label, label)
        for run in range(coders, len(data.raters)):
            reply = labels_of(data, run)[row]
            model = _match_with_others(people, people.source_rows[row], label, np.maximum(reply, 0))
            wins += (reply != MISSING) * np.array([person >= model - TIE, model >= person - TIE])
            runs += reply != MISSING
        compared = (runs > 0) & (people.source_rows[row] != MISSING)
        tested = tally(rater, data.count[row] * compared, coders) >= LEAST_ITEMS
        kept = tested[rater] & compared
        names = [data.raters[coder] for coder in np.flatnonzero(tested)]
        coder = (np.cumsum(tested) - 1)[rater[kept]]
        return cls(names, row[kept], coder, data.count[row[kept]], *(wins[:, kept] / runs[kept]))

    def total(self, amount: Floats | float = 1.0) -> Floats:
        return tally(self.coder, self.count * amount, len(self.names))

    def leads(self) -> tuple[Floats, Floats]:
        """Each coder's mean lead over the model, and its standard deviation."""
        lead, n = self.coder_wins - self.model_wins, self.total()
        mean = self.total(lead) / n
        return mean, np.sqrt(self.total((lead - mean[self.coder]) ** 2) / (n - 1))

    def p_values(self, epsilon: float) -> Floats:
        (mean, spread), n = self.leads(), self.total()
        with np.errstate(all="ignore"):
            return np.nan_to_num(special.stdtr(n - 1, (mean - epsilon) / spread * n**0.5), nan=1.0)

    def step(self) -> Instruction:
        return Instruction(
            "Leave each coder out in turn",
            "On each item, the coder who is left out and the model are both set against the "
            "remaining coders; whoever matches them at least as well wins, so both win a tie.",
            Column("Coder left out", self.names),
            Column("Items", self.total(), "n_j"),
            Column("Coder wins", self.total(self.coder_wins), "h_j"),
            Column("Model wins", self.total(self.model_wins), "f_j"),
        )


def _match_with_others(people: Patterns, row: Ints, left_out: Ints, answer: Ints) -> Floats:
    """A score that rises as the answer comes closer to the ratings other than `left_out`."""
    if not len(people):
        return np.zeros(len(row))
    if not people.scheme.ordered:
        return people.label_counts[row, answer] - (answer == left_out)
    values = np.append(unit_values(people.scheme), 0.0)
    others = people.sizes[row] - 1
    total = (people.label_counts @ values)[row] - values[left_out]
    squares = (people.label_counts @ values**2)[row] - values[left_out] ** 2
    apart = others * values[answer] ** 2 - 2 * values[answer] * total + squares
    return -np.where(answer == people.scheme.invalid, 1.0, apart / others)


def yekutieli(p_values: Floats) -> tuple[Floats, Flags]:
    """Each p-value's Benjamini–Yekutieli threshold, and whether it is rejected."""
    tests = len(p_values)
    rank = np.argsort(np.argsort(p_values, kind="stable")) + 1
    thresholds = FALSE_DISCOVERIES * rank / (tests * (1 / np.arange(1, tests + 1)).sum())
    return thresholds, rank <= rank[p_values <= thresholds].max(initial=0)


class WinningRate(Calculation[Patterns]):
    """The share of coders whose lead over the model is shown to be less than ε."""

    kind = Kind("winning_rate", "Winning rate", BENCHMARK, "calderon2025", roles=("no interval",))
    needs = fails = TOO_FEW

    def __init__(self, comparisons: CoderComparisons, epsilon: float) -> None:
        self.comparisons, self.epsilon = comparisons, epsilon

    def value(self, data: Patterns) -> float:
        if not self.comparisons.names:
            return np.nan
        return float(yekutieli(self.comparisons.p_values(self.epsilon))[1].mean())

    def steps(self, data: Patterns) -> Instructions:
        comparisons = self.comparisons
        if not comparisons.names:
            return
        yield comparisons.step()
        (mean, spread), p_values = comparisons.leads(), comparisons.p_values(self.epsilon)
        thresholds, beaten = yekutieli(p_values)
        first = int(spread.argmax())
        known = {"d_j": mean[first], "s_j": spread[first], "n_j": comparisons.total()[first]}
        t = solve("t = (d_j - epsilon) / (s_j / sqrt(n_j))", epsilon=self.epsilon, **known)
        yield Instruction(
            f"Test each coder’s lead against ε = {self.epsilon:g}",
            f"A one-sided t-test (worked for {comparisons.names[first]}) asks whether the lead "
            "per item is below ε; as there are several tests, the model passes those up to the "
            "largest p-value within its Benjamini–Yekutieli threshold.",
            Column("Coder", comparisons.names),
            Column("Lead", mean, "d_j"),
            Column("Deviation", spread, "s_j"),
            Column("p-value", p_values),
            Column("Threshold", thresholds),
            Column("Passed", ["yes" if passed else "no" for passed in beaten]),
            t if spread[first] else None,
        )
        yield Instruction(
            "The share of tests passed",
            "The test’s authors accept a model that passes against half of the coders or more.",
            "omega = passed / coders",
            passed=beaten.sum(),
            coders=len(beaten),
        )


class AdvantageProbability(Metric[Patterns]):
    """How often the model matches the other coders at least as well as a coder does."""

    kind = Kind("advantage_probability", "Advantage probability", BENCHMARK, "calderon2025")
    needs = fails = TOO_FEW

    def __init__(self, comparisons: CoderComparisons) -> None:
        self.comparisons = comparisons

    def statistic(self, data: Patterns) -> Statistic:
        comparisons = self.comparisons
        shape = (len(data), len(comparisons.names))
        parts = (
            scatter(comparisons.row, comparisons.coder, shape, amount)
            for amount in (comparisons.model_wins, 1)
        )
        return Statistic.of(lambda wins, n: mean_of_defined(ratio(wins, n)), *parts)

    def steps(self, data: Patterns) -> Instructions:
        if coders := len(self.comparisons.names):
            yield self.comparisons.step()
            why = "Every coder counts equally, however many items they rated."
            formula = "rho = sum(f_j / n_j, j) / r"
            yield Instruction("Average the model’s share of wins", why, formula, r=coders)
