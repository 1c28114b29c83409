"""How far a model's shares of the labels lie from the coders', item by item."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import special

from reportgen.metrics.core.families import PROBABILITIES
from reportgen.metrics.core.metric import Calculation
from reportgen.metrics.core.sample import Origin
from reportgen.metrics.core.sums import Statistic, ratio, shares, tally
from reportgen.metrics.probabilities.forecasts import (
    ProbabilityMetric,
    WithImagined,
    imagined_rows,
    merged,
)
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Kind
from reportgen.model.step import Equation, Instruction, Instructions, solve
from reportgen.model.table import Column, summed

TRUE_SHARES = "true-shares"
NOTHING_SHARED = "no item has two coders and the model’s shares of the labels"
MOST_DRAWS, CELLS_DRAWN = 2000, 400_000


@dataclass(frozen=True, eq=False)
class LabelDistributions(WithImagined):
    """For each row, the coders' `votes` for each label and the model's shares of the labels.

    In the imagined item, the model's shares for one real item meet the votes on another.
    """

    votes: Floats
    model: Floats

    @classmethod
    def of(cls, origin: Origin, votes: Floats, model: Floats) -> LabelDistributions:
        sample, examples, copied = imagined_rows(origin, np.hstack([votes, model]))
        others = copied[np.random.default_rng(0).permutation(len(copied))]
        return cls(*sample, votes[np.append(examples, others)], model[np.append(examples, copied)])

    @cached_property
    def likely_true_shares(self) -> tuple[Floats, Floats, Floats]:
        """Each distinct line of votes, its items, and draws of the true shares behind it.

        The items' true shares are taken to follow a Dirichlet distribution that gives the
        observed shares of the labels, and the observed agreement.
        """
        line, examples = merged(self.votes[self.real])
        votes, items = self.votes[examples], tally(line, self.count[self.real])
        sizes, overall = votes.sum(axis=1), items @ shares(votes) / self.n
        observed = items @ ((votes * (votes - 1)).sum(axis=1) / (sizes * (sizes - 1))) / self.n
        kappa = np.nan_to_num(ratio(observed - overall @ overall, 1 - overall @ overall), nan=1.0)
        weight = 1 / np.clip(kappa, 1e-6, 1) - 1
        times = int(np.clip(CELLS_DRAWN // votes.size, 1, MOST_DRAWS))
        # This generator's draws are the same in every release of numpy, as a bundle needs.
        draws = np.random.RandomState(0).standard_gamma(
            votes + weight * overall, (times, *votes.shape)
        )
        return votes, items, shares(draws)


class ShareDistance(ProbabilityMetric[LabelDistributions]):
    """The mean over items of a distance between two sets of shares."""

    needs = NOTHING_SHARED
    symbol: str
    how: str

    @abstractmethod
    def between(self, first: Floats, second: Floats) -> Floats: ...

    @abstractmethod
    def worked(self, coders: Floats, model: Floats) -> tuple[Equation, ...]:
        """The distance d for one item."""

    def statistic(self, data: LabelDistributions) -> Statistic:
        return Statistic.mean(self.between(shares(data.votes), data.model))

    def steps(self, data: LabelDistributions) -> Instructions:
        coders, model = shares(data.votes[data.real]), data.model[data.real]
        distances, used = self.between(coders, model), coders[0] + model[0] > 0
        yield Instruction(
            "Compare the shares on each item",
            f"For each label, h is the share of the item’s coders who chose it and m the model’s "
            f"share. {self.how} Here is the first line.",
            data.real_names(),
            Column("Distance", distances, "d"),
            summed("Items", data.count[data.real], "f"),
            *self.worked(coders[0, used], model[0, used]),
        )
        yield Instruction(
            "Average the distances",
            "0 means the same shares on every item, and 1 never a label in common.",
            f"{self.symbol} = sum(f * d, i) / n",
        )


class TotalVariation(ShareDistance):
    """The share of the model's probability that lies on other labels than the coders'."""

    kind = Kind("total_variation", "Total variation", PROBABILITIES, "baan2022", better="lower")
    symbol, how = "TV", "Half of their differences is what would have to move to other labels."

    def between(self, first: Floats, second: Floats) -> Floats:
        return np.abs(first - second).sum(axis=-1) / 2

    def worked(self, coders: Floats, model: Floats) -> tuple[Equation, ...]:
        return (solve("d = sum(abs(h - m), c) / 2", h=coders, m=model),)


class JensenShannon(ShareDistance):
    """The root of the Jensen–Shannon divergence, in bits."""

    kind = Kind(
        "jensen_shannon", "Jensen–Shannon distance", PROBABILITIES, "lin1991", better="lower"
    )
    symbol = "JS"
    how = "Each side is compared with the mean of the two, on the labels that it uses."

    def between(self, first: Floats, second: Floats) -> Floats:
        middle = (first + second) / 2
        nats = (special.rel_entr(first, middle) + special.rel_entr(second, middle)).sum(axis=-1)
        return np.sqrt(np.where(nats > 1e-15, nats, 0) / (2 * np.log(2)))

    def worked(self, coders: Floats, model: Floats) -> tuple[Equation, ...]:
        sides = {
            f"K_{s}": solve(
                f"K_{s} = sum({s} * ln(2 * {s} / (h + m)), c)", h=coders[used], m=model[used]
            )
            for s, used in (("h", coders > 0), ("m", model > 0))
        }
        rounding = sum(map(float, sides.values())) < 0
        total = "abs(K_h + K_m)" if rounding else "(K_h + K_m)"
        return *sides.values(), solve(f"d = sqrt({total} / (2 * ln(2)))", **sides)


class IfSharesWereKnown(Calculation[LabelDistributions]):
    """What a model that knew the true shares could expect, against these few coders' shares."""

    needs = NOTHING_SHARED

    def __init__(self, distance: ShareDistance) -> None:
        self.distance, self.kind = distance, replace(distance.kind, roles=("no interval",))

    def _expected(self, data: LabelDistributions) -> tuple[Floats, Floats, Floats]:
        votes, items, draws = data.likely_true_shares
        return votes, items, self.distance.between(shares(votes), draws).mean(axis=0)

    def value(self, data: LabelDistributions) -> float:
        _, items, distances = self._expected(data)
        return float(items @ distances / data.n)

    def steps(self, data: LabelDistributions) -> Instructions:
        votes, items, distances = self._expected(data)
        split = [" to ".join(f"{n:.0f}" for n in line[line > 0]) for line in votes]
        yield Instruction(
            "The distance that few coders leave",
            "An item’s coders are a sample, and miss the shares that very many would give. For "
            "each way in which they voted, d is their mean distance from true shares simulated to "
            "fit those votes, the labels’ overall shares and the coders’ agreement.",
            Column("Votes", split),
            Column("Distance", distances, "d"),
            summed("Items", items, "f"),
            f"{self.distance.symbol}_0 = sum(f * d, i) / n",
        )
