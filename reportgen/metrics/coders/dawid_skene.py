"""Dawid and Skene's (1979) model: each item's label, from coders weighed by how they err."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from reportgen.metrics.core.families import CODERS
from reportgen.metrics.core.metric import Calculation
from reportgen.metrics.core.sample import Sample
from reportgen.metrics.core.sums import distinct, scatter, shares, tally
from reportgen.metrics.core.tables import names
from reportgen.metrics.intervals.bounds import Bounds
from reportgen.metrics.intervals.proportions import wilson
from reportgen.model.arrays import MISSING, Floats, Ints
from reportgen.model.estimate import Kind
from reportgen.model.ratings import CodedRatings
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column

SMOOTHING = 0.1
"""Added to every count, so that no slip is impossible just because it was never seen."""
TOLERANCE, MOST_ROUNDS = 1e-7, 500
"""Fitting ends when a round gains less than this in log-likelihood per rating."""
LEAST_CODERS = 3
MOST_CELLS = 50_000_000
TIE = 1e-6


def cells_needed(ratings: CodedRatings) -> int:
    """The size of the largest table that a fit would hold."""
    return len(ratings.scheme) * max(ratings.n_items, len(ratings.raters) * len(ratings.scheme))


@dataclass(frozen=True, eq=False)
class ExpectedRight(Sample):
    """A coder's ratings, and the sum of the probabilities that they are right."""

    right: float


class EstimatedAccuracy(Calculation[ExpectedRight]):
    """A coder's accuracy, which counts each rating by its probability."""

    kind = Kind("estimated_accuracy", "Estimated accuracy", CODERS, "dawid1979", written="share")
    needs = "later rounds replaced this coder’s ratings"

    def value(self, data: ExpectedRight) -> float:
        return data.right / data.n

    def bounds(self, data: ExpectedRight, settings: IntervalSettings) -> Bounds:
        return wilson(data.right, data.n, settings.confidence).within((0, 1), self.value(data))

    def caveat(self, data: ExpectedRight, method: str) -> str:
        return "it takes the model’s probabilities for true"

    def steps(self, data: ExpectedRight) -> Instructions:
        why = (
            "For each of the coder’s n ratings, take the probability that its label is the "
            "item’s true one; these add up to s."
        )
        yield Instruction("Add up", why, "accuracy = s / n", s=data.right)


@dataclass(frozen=True, eq=False)
class DawidSkene:
    """A fitted model.

    `confusions[coder, true, given]` is the chance that a coder gives a label to an item with a
    true label. `probabilities` has a line for each of `items`, those that anyone rated.
    """

    ratings: CodedRatings
    items: Ints
    shares: Floats
    confusions: Floats
    probabilities: Floats
    rounds: int
    converged: bool

    @classmethod
    def fit(cls, ratings: CodedRatings) -> DawidSkene:
        """By expectation–maximisation, starting from each item's shares of the vote."""
        items, item = distinct(ratings.item)
        coders, q = len(ratings.raters), len(ratings.scheme)
        answer = ratings.rater.astype(np.int64) * q + ratings.label
        answers = scatter(item, answer, (len(items), coders * q))
        by_answer = answers.T
        votes = tally(item * q + ratings.label, None, len(items) * q).reshape(-1, q)
        # A declared label that nobody gave is no item's label, and no coder's slip.
        used = np.bincount(ratings.label, minlength=q) > 0
        probabilities, fit, rounds, converged = shares(votes), -np.inf, 0, False
        while not converged and rounds < MOST_ROUNDS:
            prior = shares(np.ones(len(items)) @ probabilities + SMOOTHING * used)
            counts = (by_answer @ probabilities).reshape(coders, q, q) + SMOOTHING * used[:, None]
            given = counts / counts.sum(axis=1, keepdims=True)
            logs = np.log(np.maximum(given, 1e-300))
            # With a line per label, the sums over labels run along whole lines, which is faster.
            support = np.ascontiguousarray((answers @ logs.reshape(-1, q)).T)
            support += np.log(prior, where=used, out=np.full(q, -np.inf))[:, None]
            highest = support.max(axis=0)
            likelihood = np.exp(support - highest)
            total = likelihood.sum(axis=0)
            probabilities = (likelihood / total).T
            before, fit = fit, (highest + np.log(total)).sum()
            fit += SMOOTHING * (logs[:, used][:, :, used].sum() + np.log(prior[used]).sum())
            rounds, converged = rounds + 1, bool(fit - before < TOLERANCE * len(ratings))
        confusions = given.transpose(0, 2, 1)
        return cls(ratings, items, prior, confusions, probabilities, rounds, converged)

    def labels(self) -> Ints:
        """Every item's most probable label; `MISSING` where it has no rating, or two labels tie."""
        best = self.probabilities.max(axis=1, keepdims=True)
        alone = (self.probabilities > best - TIE).sum(axis=1) == 1
        labels = np.full(self.ratings.n_items, MISSING)
        labels[self.items[alone]] = self.probabilities.argmax(axis=1)[alone]
        return labels

    def certainty(self) -> Floats:
        """The probability of every item's most probable label; NaN where it has no rating."""
        certainty = np.full(self.ratings.n_items, np.nan)
        certainty[self.items] = self.probabilities.max(axis=1)
        return certainty

    def accuracies(self) -> list[ExpectedRight]:
        """For each coder, how many of their ratings the model expects to be right."""
        ratings, coders = self.ratings, len(self.ratings.raters)
        right = self.probabilities[np.searchsorted(self.items, ratings.item), ratings.label]
        totals = tally(ratings.rater, right, coders), np.bincount(ratings.rater, minlength=coders)
        return [ExpectedRight.of_size(n, right=hits) for hits, n in zip(*totals, strict=True)]


class ItemWeighing(Calculation[Sample]):
    """The probability of one item's label, from how its two most probable labels are weighed."""

    kind = Kind("gold_probability", "Probability of one item’s label", CODERS, "dawid1979")

    def __init__(self, model: DawidSkene, item: int, item_id: str) -> None:
        self.model, self.item, self.item_id = model, item, item_id

    def value(self, data: Sample) -> float:
        return float(self.model.certainty()[self.item])

    def steps(self, data: Sample) -> Instructions:
        model = self.model
        scheme, ratings = model.ratings.scheme, model.ratings.where(model.ratings.item == self.item)
        probabilities = model.probabilities[np.searchsorted(model.items, self.item)]
        best, rival = np.argsort(-probabilities, kind="stable")[:2]
        chances = model.confusions[ratings.rater, :, ratings.label]
        factors = chances[:, best] / chances[:, rival]
        first, second = scheme.labels[best], scheme.labels[rival]
        yield Instruction(
            "Weigh each rating",
            f"These are the ratings of item {self.item_id}. Each counts by how much likelier that "
            f"coder is to give it if the item is “{first}” than if it is “{second}”. A factor near "
            "1 says nothing.",
            Column("Coder", [ratings.raters[coder].name for coder in ratings.rater]),
            Column("Gave", names(scheme, ratings.label)),
            Column(f"Chance if “{first}”", chances[:, best]),
            Column(f"Chance if “{second}”", chances[:, rival]),
            Column("Factor", factors),
        )
        product = float(np.exp(min(np.log(factors).sum(), 300)))
        others = max(0.0, 1 - probabilities[best] - probabilities[rival])
        several = np.count_nonzero(model.shares) > 2
        formula = "P = (1 - r) * (odds / (1 + odds))" if several else "P = odds / (1 + odds)"
        yield Instruction(
            "Multiply",
            "The product F of the factors, times the ratio of the two labels’ shares among all "
            f"items, gives the odds of “{first}” against “{second}”, and so its probability."
            + " The other labels together have the probability r."
            * bool(several),
            "odds = F * (pi_1 / pi_2)",
            formula,
            F=product,
            pi_1=model.shares[best],
            pi_2=model.shares[rival],
            r=others,
        )
