"""A model and the coders compared like with like: each against the coders, never against gold.

The raters are the coders first, and then the model's runs.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from reportgen.metrics.agreement.chance import ChanceCorrected, corrected_kind
from reportgen.metrics.agreement.kappa import CongerKappa, rater_shares
from reportgen.metrics.core.combined import Component, Difference, over_runs
from reportgen.metrics.core.distances import Weights, span
from reportgen.metrics.core.families import BENCHMARK, COMPARISON
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, shares, tally
from reportgen.metrics.core.tables import frequencies, labels_given, ratings_step
from reportgen.metrics.intervals.priors import Prior, agreement_prior
from reportgen.model.arrays import MISSING, Floats, Ints
from reportgen.model.estimate import Kind
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, summed

NOTHING_SHARED = "no item has two coders and a reply from the model"
GAP = Kind(
    "benchmark_gap",
    "Model minus coders",
    BENCHMARK,
    bounds=(-2.0, 2.0),
    written="signed",
    roles=("main",),
)
_side_kind = partial(corrected_kind, family=BENCHMARK, source="conger1980", roles=("main",))


def shared_items(data: Patterns, coders: int) -> Patterns:
    """The items with two or more coders and a reply."""
    people = data.by_pattern(data.rater < coders)
    return data.where((people >= 2) & (data.sizes > people))


def labels_of(data: Patterns, rater: int) -> Ints:
    """One rater's label in each pattern, without the table that a crowd would make too large."""
    labels, given = np.full(len(data), MISSING), data.rater == rater
    labels[data.row[given]] = data.label[given]
    return labels


class CodersAmongThemselves(CongerKappa):
    """Conger's κ."""

    kind = _side_kind("benchmark_human", "Coders with each other")
    needs = NOTHING_SHARED


class CodersOnAScale(CodersAmongThemselves):
    """The same with quadratic weights, worked out from squared differences."""

    weighting = "quadratic"

    def observed_steps(self, data: Patterns) -> Instructions:
        return _squared_differences_steps(data, self.observed(data), "its coders’ labels")

    def expected_steps(self, data: Patterns) -> Instructions:
        yield _moments_step(data)
        yield Instruction(
            "Expected agreement",
            "Two coders who guessed would differ by the spread of each one’s labels and by the "
            "distance between their means.",
            "M = sum(m_g, g) / r",
            "D_e = 2 * sum(v_g, g) / r + 2 * sum((m_g - M) ** 2, g) / (r - 1)",
            "p_e = 1 - D_e / R ** 2",
        )


class ModelWithCoders(ChanceCorrected):
    """The same formula over the pairs of the model, which is the last rater, and a coder."""

    kind = _side_kind("benchmark_model", "Model with the coders")
    needs = NOTHING_SHARED

    def select(self, data: Patterns) -> Patterns:
        return data.where(labels_of(data, len(data.raters) - 1) != MISSING)

    def statistic(self, data: Patterns) -> Statistic:
        whole, replied = super().statistic(data), labels_of(data, len(data.raters) - 1) != MISSING
        return Statistic.of(whole.formula, whole.contributions * replied[:, None])

    def priors(self, data: Patterns) -> list[Prior]:
        """The coders' imagined items, and as many on which the model alone differs."""
        model, priors = len(data.raters) - 1, []
        for prior in agreement_prior(data.among(range(model))):
            first, second = prior.camps
            priors.append(replace(prior, camps=([*first, model], second)))
            priors.append(replace(prior, camps=([*first, *second], [model]), agreeing=0.0))
        return priors

    def observed(self, data: Patterns) -> Floats:
        model = len(data.raters) - 1
        reply, people = np.maximum(labels_of(data, model), 0), data.rater < model
        row, weights = data.row[people], Weights(data.scheme, self.weighting)
        credit = weights.between(data.label[people], reply[row])
        return tally(row, credit, len(data)) / (data.sizes - 1)

    def expected(self, data: Patterns, usage: Floats) -> Floats:
        habits = rater_shares(data, usage)
        coders = shares(habits[:, :-1].sum(axis=1))
        return Weights(data.scheme, self.weighting).across(coders, habits[:, -1])

    def observed_steps(self, data: Patterns) -> Instructions:
        yield ratings_step(data)
        matching = Column("Share of coders", self.observed(data), "s")
        yield Instruction(
            "Observed agreement",
            "For each item take the share of its coders who gave the model’s label, and average "
            "the shares over the items.",
            frequencies(data, matching, "f", "Such items"),
            "p_o = sum(f * s, i) / n",
        )

    def expected_steps(self, data: Patterns) -> Instructions:
        labels, counts = labels_given(data)
        habits = shares(counts)
        yield Instruction(
            "Expected agreement",
            "A guessing model meets a guessing coder on a label with the product of its own "
            "share and the coders’ mean share.",
            labels,
            summed("Coders’ mean share", shares(habits[:-1].sum(axis=0)), "a_c"),
            summed("Model’s share", habits[-1], "b_c"),
            "p_e = sum(a_c * b_c, c)",
        )


class ModelOnAScale(ModelWithCoders):
    """The same with quadratic weights, worked out from squared differences."""

    weighting = "quadratic"

    def observed_steps(self, data: Patterns) -> Instructions:
        return _squared_differences_steps(data, self.observed(data), "the reply and each coder")

    def expected_steps(self, data: Patterns) -> Instructions:
        yield _moments_step(data)
        (_, means, variances), invalid = _moments(data), shares(data.rater_counts())[-1, -1]
        valid = "(v + sum(v_g + (m_g - m) ** 2, g) / r)"
        yield Instruction(
            "Expected agreement",
            "A guessing model (m, v) and a guessing coder would differ by the spread of each "
            "one’s labels and by the distance between their means"
            + ("; the share s of invalid replies is off by the whole range." if invalid else "."),
            f"D_e = (1 - s) * {valid} + s * R ** 2" if invalid else f"D_e = {valid}",
            "p_e = 1 - D_e / R ** 2",
            m_g=means[:-1],
            v_g=variances[:-1],
            r=len(means) - 1,
            m=means[-1],
            v=variances[-1],
            s=invalid,
        )


class Gap(Difference):
    """The model's agreement with the coders, minus theirs with each other."""

    needs = NOTHING_SHARED

    def priors(self, data: Patterns) -> list[Prior]:
        """The model's imagined items are rated by the coders too, so they serve both sides."""
        return self.sides[0].priors(data)


def benchmark(data: Patterns, coders: int) -> tuple[RatingMetric, RatingMetric, RatingMetric]:
    """The metrics for the coders (which takes them alone), for the model, and for the gap."""
    human = CodersOnAScale() if data.scheme.ordered else CodersAmongThemselves()
    one_run = ModelOnAScale() if data.scheme.ordered else ModelWithCoders()
    model = over_runs(one_run, len(data.raters) - coders, coders)
    sides = (
        Component("the model", model, range(len(data.raters))),
        Component("the coders", human, range(coders)),
    )
    return human, model, Gap(GAP, *sides)


def benchmark_kinds(of: Kind | None = None) -> tuple[Kind, Kind, Kind]:
    """Coder with coder, model with coder and the gap, in a score or else in plain agreement."""
    base = replace(of or Kind("", "", COMPARISON, written="share"), roles=("main",))
    human, model = (f"{of.title}, coder", f"{of.title}, model") if of else ("Coder", "Model")
    return (
        replace(base, name="benchmark_human", title=f"{human} with coder"),
        replace(base, name="benchmark_model", title=f"{model} with coder"),
        replace(GAP, family=COMPARISON, bounds=(-1.0, 1.0)),
    )


def _squared_differences_steps(data: Patterns, credit: Floats, between: str) -> Instructions:
    yield ratings_step(data)
    reach = span(data.scheme)
    squares = Column("Mean squared difference", (1 - credit) * reach**2, "d")
    yield Instruction(
        "Observed agreement, with credit for near misses",
        f"For each item take the mean squared difference between {between}; average those, and "
        f"compare with the square of the scale’s range, R = {reach:g}.",
        frequencies(data, squares, "f", "Such items"),
        "D_o = sum(f * d, i) / n",
        "p_o = 1 - D_o / R ** 2",
        R=reach,
    )


def _moments(data: Patterns) -> tuple[list[str], Floats, Floats]:
    """The raters who rated, with the mean and the variance of each one's valid labels."""
    counts, values = data.rater_counts(), data.scheme.values
    active = np.flatnonzero(counts.sum(axis=1))
    habits = shares(counts[active, :-1])
    means = habits @ values
    variances = (habits * (values - means[:, None]) ** 2).sum(axis=1)
    return [data.raters[rater] for rater in active], means, variances


def _moments_step(data: Patterns) -> Instruction:
    raters, means, variances = _moments(data)
    scored = "" if data.scheme.numeric else ", counting labels as 1, 2, 3 and so on"
    return Instruction(
        "Each one’s habits",
        f"Take the mean and variance of each one’s labels{scored}.",
        Column("Rater", raters),
        Column("Mean", means, "m_g"),
        Column("Variance", variances, "v_g"),
        r=len(raters),
    )
