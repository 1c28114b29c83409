"""How common a label is in a corpus that a model labelled, and of which people coded a sample.

The corrected share is prediction-powered inference, with the model's weight tuned as in PPI++
(Angelopoulos, Duchi and Zrnic 2023).
"""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import replace
from typing import Any

import numpy as np

from reportgen.metrics.core.families import PREVALENCE
from reportgen.metrics.core.metric import Calculation
from reportgen.metrics.core.sums import Statistic, tally
from reportgen.metrics.intervals import resampling
from reportgen.metrics.intervals.bounds import Bounds, widest
from reportgen.metrics.intervals.proportions import wilson
from reportgen.metrics.sampling.counts import (
    OPEN_OTHER,
    OTHER,
    THIS,
    UNCODED,
    LabelCounts,
    SampleMoments,
    design_effect,
)
from reportgen.model.arrays import Flags, Floats
from reportgen.model.estimate import Estimate, Kind, Scope
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Equation, Instruction, Instructions, results, solve
from reportgen.model.table import Column, summed

IMAGINED = 0.5
"""The items that an interval adds for each way in which gold and the model can meet."""


class FromSample(Calculation[LabelCounts]):
    """An estimate that rests on the coded items, with an interval for rare labels and groups."""

    needs = fails = "no item has both gold and a reply from the model"

    @abstractmethod
    def formula(self, moments: SampleMoments) -> Floats: ...

    def weight(self, moments: SampleMoments) -> Floats:
        return moments.weight

    def estimate(
        self,
        data: LabelCounts,
        scope: Scope | None = None,
        settings: IntervalSettings | None = None,
    ) -> Estimate:
        """Its `n` counts the coded items."""
        estimate, n = super().estimate(data, scope, settings), round(float(data.count @ data.coded))
        return replace(estimate, n=n, undefined=estimate.undefined if n else self.needs)

    def value(self, data: LabelCounts) -> float:
        return float(self.formula(data.moments()))

    def bounds(self, data: LabelCounts, settings: IntervalSettings) -> Bounds | None:
        cases = [data]
        if (data.people >= OPEN_OTHER).any():
            cases += [data.settled(OTHER), data.settled(THIS)]
        effect, _ = design_effect(data, self.weight(data.moments()), settings.confidence)
        why = (
            "The interval spans whatever gold the open items may get: none, or all, of this label."
        )
        spanning = widest(*(self.of_case(case, effect, settings) for case in cases), why=why)
        bounds = spanning.within(self.kind.bounds, self.value(data))
        return bounds if bounds.has_width else None

    def caveat(self, data: LabelCounts, method: str) -> str | None:
        _, groups = design_effect(data, self.weight(data.moments()), IntervalSettings.confidence)
        one_group = "the coded items are in one group, and are treated as independent"
        return one_group if groups == 1 else None

    def of_case(self, data: LabelCounts, effect: float, settings: IntervalSettings) -> Bounds:
        people = np.append(data.people, [OTHER, OTHER, THIS, THIS, UNCODED, UNCODED])
        model, count = np.append(data.model, [0.0, 1.0] * 3), np.append(data.count, np.zeros(6))
        imagined = replace(data, people=people, model=model, count=count)
        rest = IMAGINED * bool(data.count @ ~data.coded)
        weights = np.append(data.count / effect, [*_imagined_coded(data), rest, rest])
        statistic = Statistic.of(
            lambda *totals: self.formula(SampleMoments.of(*(effect * total for total in totals))),
            *imagined.sums(),
        )
        return resampling.bayesian(statistic, imagined, settings, weights)


def _imagined_coded(data: LabelCounts) -> list[float]:
    """Gold is another label, then this one; each with the model's no and yes.

    Slips among the model's commoner reply weigh most, and a sample easily holds none. Half an
    imagined one then covers under 90%, so there it is a whole one.
    """
    imagined = [IMAGINED] * 4
    is_rare = 2 * data.count @ data.model <= data.n
    slips = data.gold * (1 - data.model) if is_rare else (data.people == OTHER) * data.model
    if not data.count @ slips:
        imagined[2 if is_rare else 1] = 1.0
    return imagined


def _table_step(data: LabelCounts) -> Instruction:
    """A line for each share of the model's runs: with one run, for yes and for no."""
    shares, line = np.unique(-data.model, return_inverse=True)
    wording = {1.0: "This label", 0.0: "Another"}
    replies = [wording.get(-share, f"This label in {-share:.0%} of runs") for share in shares]

    def items(title: str, rows: Flags) -> Column:
        return summed(title, tally(line, data.count * rows))

    return Instruction(
        "Count",
        "Sort the items that the model labelled by its reply, and by their gold if they have any.",
        Column("The model’s reply", replies),
        items("Gold is this label", data.people == THIS),
        items("Gold is another", data.people == OTHER),
        items("No gold", ~data.coded),
    )


def _weight_step(moments: SampleMoments) -> Instruction:
    n, rest = moments.n, moments.N
    if not (rest and moments.variance > 1e-11):
        why = "The model’s replies do not vary, or there are no other items, so they add nothing."
        return Instruction("Weigh the model", why, "w = 0")
    both = moments.covariance + moments.y * moments.f
    overall = n * moments.f + rest * moments.f_rest
    shares = {"p_both": both, "p_gold": moments.y, "p_model": moments.f}
    covariance = solve("C = p_both - p_gold * p_model", **shares)
    variance = solve("V = p_all * (1 - p_all)", p_all=overall / (n + rest))
    if not np.isclose(variance.result, moments.variance):
        # The shares of several runs vary less than single replies would.
        variance = solve("V = V_runs", V_runs=moments.variance)
    return Instruction(
        "Weigh the model",
        "The more often gold and the model both give the label, beyond chance (their covariance C "
        "on the n coded items), the more weight the model gets. V is the variance of its replies "
        "over all items, and N the number without gold.",
        covariance,
        variance,
        _within("w = C / ((1 + n / N) * V)", "1", C=covariance, V=variance, n=n, N=rest),
    )


def _within(formula: str, most: str, **known: Any) -> Equation:
    """The equation, with its limits written out only where they take effect."""
    name, right = formula.split(" = ")
    plain = solve(formula, **known)
    limited = solve(f"{name} = min({most}, max(0, {right}))", **known)
    return plain if abs(plain.result - limited.result) < 1e-12 else limited


class Prevalence(FromSample):
    """The sample's share, corrected by what the model found in the rest of the corpus."""

    kind = Kind(
        "prevalence", "Share of the corpus", PREVALENCE, "angelopoulos2023", written="share"
    )

    def formula(self, moments: SampleMoments) -> Floats:
        return moments.corrected

    def of_case(self, data: LabelCounts, effect: float, settings: IntervalSettings) -> Bounds:
        bounds = super().of_case(data, effect, settings)
        if data.moments().weight > 1e-9:
            return bounds
        why = "The model gets no weight, so the interval is no narrower than the sample’s own."
        return widest(bounds, SampleShare().of_case(data, effect, settings), why=why)

    def steps(self, data: LabelCounts) -> Instructions:
        moments = data.moments()
        yield _table_step(data)
        shares = {
            "p_gold": solve("p_gold = a / n", a=data.count @ data.gold, n=moments.n),
            "p_model": solve("p_model = b / n", b=moments.f * moments.n, n=moments.n),
            "p_rest": solve("p_rest = c / N", c=moments.f_rest * moments.N, N=max(moments.N, 1)),
        }
        yield Instruction(
            "Three shares",
            "Of the n coded items, a have the label in gold and b from the model; of the N "
            "others, c have it from the model.",
            *shares.values(),
        )
        weighing = _weight_step(moments)
        yield weighing
        yield Instruction(
            "Correct the sample’s share",
            "If the model finds the label more often in the rest than in the sample, the sample "
            "was short of it by luck. The model’s own bias is on both sides, and cancels.",
            _within("p = p_gold + w * (p_rest - p_model)", "1", **results([weighing]), **shares),
        )


class SampleShare(FromSample):
    """Gold's share of the coded items."""

    kind = Prevalence.kind

    def formula(self, moments: SampleMoments) -> Floats:
        return moments.y

    def weight(self, moments: SampleMoments) -> Floats:
        return 0 * moments.n

    def of_case(self, data: LabelCounts, effect: float, settings: IntervalSettings) -> Bounds:
        moments = data.moments()
        n = float(moments.n) / effect
        return wilson(float(moments.y) * n, n, settings.confidence)

    def steps(self, data: LabelCounts) -> Instructions:
        yield Instruction(
            "Count in the sample",
            "Of the n coded items, a have the label in gold.",
            "p = a / n",
            a=data.count @ data.gold,
            n=data.moments().n,
        )


class ModelShare(Calculation[LabelCounts]):
    """The model's share of all items. It is a full count, so no interval can show its error."""

    kind = replace(Prevalence.kind, roles=("no interval",))
    needs = "the model labelled no item"

    def value(self, data: LabelCounts) -> float:
        return data.model_share

    def steps(self, data: LabelCounts) -> Instructions:
        yield Instruction(
            "Count the model’s replies",
            "Of all n items, b have the label from the model, rightly or not.",
            "p = b / n",
            b=data.count @ data.model,
        )


class ItemsGained(FromSample):
    """How many more coded items would make the sample alone as precise as the corrected share."""

    kind = Kind(
        "items_gained",
        "Coded items that the model is worth",
        PREVALENCE,
        "angelopoulos2023",
        bounds=(0.0, np.inf),
        written="count",
    )
    fails = "gold gives the label to none of the coded items, or to all"

    def formula(self, moments: SampleMoments) -> Floats:
        return moments.items_gained

    def steps(self, data: LabelCounts) -> Instructions:
        moments = data.moments()
        yield _weight_step(moments)
        known = {"n": moments.n, "N": max(moments.N, 1), "V": moments.variance}
        alone = solve("V_1 = p * (1 - p) / n", p=moments.y, **known)
        corrected = solve(
            "V_2 = R / n + w ** 2 * V / N", R=moments.residual_variance, w=moments.weight, **known
        )
        yield Instruction(
            "Compare the two variances",
            "The first is that of the sample’s share p, and the second that of the corrected "
            "share, where R is the variance of gold minus w times the reply. A variance falls in "
            "proportion to the number of coded items.",
            alone,
            corrected,
            _within("gain = n * (V_1 / V_2 - 1)", "N", V_1=alone, V_2=corrected, **known),
        )
