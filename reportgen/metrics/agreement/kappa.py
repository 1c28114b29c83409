"""The κs that take chance from each coder's own use of the labels: Cohen's, Conger's, Light's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from reportgen.metrics.agreement.chance import ChanceCorrected, corrected_kind, has_categories
from reportgen.metrics.agreement.observed import Gaps, layout_step
from reportgen.metrics.core.combined import Component, Mean
from reportgen.metrics.core.distances import Credit, Weights, distance_named, span
from reportgen.metrics.core.families import KAPPA
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import ratio, shares
from reportgen.metrics.core.tables import (
    MOST_COLUMNS,
    frequencies,
    label_column,
    labels_given,
    matrix_table,
)
from reportgen.metrics.intervals.priors import Prior, agreement_prior
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Kind
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, summed

MOST_CODERS_PAIRED = 10
"""With more coders, a pair gets a value only, with no interval or working."""
_LISTED_CREDIT = (
    "An item earns 1 less the distance between its two labels: 1 if they are equal, and 0 unless "
    "the study lists them as near."
)

_kappa_kind = partial(
    corrected_kind, family=KAPPA, compares=("coders",), requires=("named coders",)
)
_COHEN = corrected_kind(
    "cohen_kappa",
    "Cohen’s κ",
    KAPPA,
    "cohen1960",
    compares=("coders", "pair", "model"),
    requires=("named coders", "a pair"),
    leads={"coders": ("nominal",)},
    roles=("brief for coders", "main"),
    peers={
        "two coders": "metrics.cohen_kappa_score(a, b)",
        "one run": "metrics.cohen_kappa_score(gold, said)",
    },
)


def _weighted_kind(weighting: str) -> Kind:
    weighted = replace(_COHEN, source="cohen1968", lesson="ordered", peers={})
    if weighting == "listed":
        return weighted
    # scikit-learn spaces labels by their place in `labels`.
    call = f'metrics.cohen_kappa_score({{}}, labels=order, weights="{weighting}")'
    return replace(
        weighted,
        name=f"cohen_kappa_{weighting}",
        title=f"{weighting.capitalize()} κ",
        leads={"coders": ("ordinal",), "model": ("ordinal",)} if weighting == "quadratic" else {},
        roles=("main",),
        credit="near misses",
        peers={
            "two coders, even steps": call.format("a, b"),
            "one run, even steps": call.format("gold, said"),
        },
    )


def rater_shares(data: Patterns, usage: Floats) -> Floats:
    """Totals of `labels_by_rater`, as each rater's share of each code."""
    return shares(usage.reshape(len(usage), len(data.raters), len(data.scheme) + 1))


class CongerKappa(ChanceCorrected):
    """Cohen's κ for any number of coders: chance agreement is averaged over their pairs."""

    kind = _kappa_kind(
        "conger_kappa",
        "Conger’s κ",
        source="conger1980",
        lesson="choosing",
        repeats="cohen_kappa",
        peers={"no gaps": "task.multi_kappa()"},
    )

    def expected(self, data: Patterns, usage: Floats) -> Floats:
        each, weights = rater_shares(data, usage), Weights(data.scheme, self.weighting)
        pooled, coders = each.sum(axis=1), each.sum(axis=(1, 2))
        others = weights.across(pooled, pooled) - weights.across(each, each).sum(axis=1)
        return ratio(others, coders * (coders - 1))

    def expected_steps(self, data: Patterns) -> Instructions:
        labels, counts = labels_given(data)
        active = np.flatnonzero(counts.sum(axis=1))
        by_coder = shares(counts[active])
        each = (Column(data.raters[coder], by_coder[n]) for n, coder in enumerate(active))
        yield Instruction(
            "Each coder’s shares",
            "Take the share of each coder’s own ratings that went to each label; then, label by "
            "label, add up those shares, and their squares.",
            labels,
            *(each if len(active) <= MOST_COLUMNS else ()),
            Column("Sum", by_coder.sum(axis=0), "S_c"),
            Column("Sum of squares", (by_coder**2).sum(axis=0), "Q_c"),
        )
        yield Instruction(
            "Expected agreement",
            f"The squared sum holds the product of every two coders’ shares; taking away each "
            f"coder’s product with themself leaves the chance that two of the r = {len(active):,} "
            "coders agree.",
            "p_e = sum(S_c ** 2 - Q_c, c) / (r * (r - 1))",
            r=len(active),
        )


class CohenKappa(CongerKappa):
    """Two raters, each guessing with their own shares."""

    needs = "the two have no item in common"

    def __init__(self, weighting: Credit = None) -> None:
        self.weighting = weighting
        self.symbol = "kappa_w" if weighting else "kappa"
        self.kind = _weighted_kind(weighting) if weighting else _COHEN

    def _has_many_credits(self, data: Patterns) -> bool:
        """Whether the weights follow no short scale, whose every cell the steps could show."""
        return self.weighting == "listed" or bool(self.weighting and not has_categories(data))

    def observed_steps(self, data: Patterns) -> Instructions:
        if not self._has_many_credits(data):
            yield from super().observed_steps(data)
            return
        how = (
            "Give each item a credit that falls from 1 for equal labels to 0 at the scale’s full "
            f"range, R = {span(data.scheme):g}, and average the credits."
        )
        yield layout_step(data)
        yield Instruction(
            "Observed agreement, with credit for near misses",
            _LISTED_CREDIT if self.weighting == "listed" else how,
            frequencies(data, Column("Credit", self.observed(data), "w"), "n_w"),
            "p_o = sum(w * n_w, w) / n",
        )

    def expected_steps(self, data: Patterns) -> Instructions:
        labels, counts = labels_given(data)
        yield Instruction(
            "Each one’s shares",
            f"Divide the totals in the margins by {data.n:,}: this is how often each would "
            "give each label if they kept their habits but never read the item.",
            labels,
            summed(data.raters[0], counts[0]),
            summed("Share", counts[0] / data.n, "a_c"),
            summed(data.raters[1], counts[1]),
            summed("Share", counts[1] / data.n, "b_c"),
        )
        first, second = data.rater_counts() / data.n
        if self._has_many_credits(data):
            used, distance = np.flatnonzero(first[:-1]), distance_named(self.weighting, data.scheme)
            credits = second[:-1].sum() - distance.towards(second[:-1])
            yield Instruction(
                "Expected agreement, with the same credit",
                f"Take each label’s mean credit against all labels from {data.raters[1]}, and "
                f"weigh it by its share of those from {data.raters[0]}.",
                label_column(data, used),
                summed("Share", first[used], "a_c"),
                Column("Mean credit", credits[used], "w_c"),
                "p_e = sum(a_c * w_c, c)",
            )
        elif self.weighting:
            products, gaps = np.outer(first, second), Gaps(data, self.weighting)
            yield Instruction(
                "What chance would put in each cell",
                "Two such guessers land in a cell with the product of its row’s and its column’s "
                "shares.",
                matrix_table(products, data.scheme, (*data.raters, "Share"), margins=False),
            )
            yield Instruction(
                "Expected agreement, with the same credit",
                "Add up those cells by how far apart their labels are, and weigh them as before.",
                gaps.table(summed("Share by chance", gaps.gather(products), "e_d")),
                "p_e = sum(w_d * e_d, d)",
            )
        else:
            yield Instruction(
                "Expected agreement",
                "Two such guessers pick the same label with the product of their shares, so add "
                "one product for each label.",
                "p_e = sum(a_c * b_c, c)",
            )


class MeanKappa(Mean):
    """The mean of Cohen's κ over these pairs of coders, or else over all that share an item."""

    noun = "pair"

    def __init__(self, pairs: Sequence[tuple[int, int]] = ()) -> None:
        self.pairs = pairs

    def components(self, data: Patterns) -> Sequence[Component]:
        real, every = data.table[data.count > 0] >= 0, combinations(range(len(data.raters)), 2)
        return [
            Component(f"{data.raters[a]} and {data.raters[b]}", CohenKappa(), (a, b))
            for a, b in self.pairs or ((a, b) for a, b in every if (real[:, a] & real[:, b]).any())
        ]

    def priors(self, data: Patterns) -> list[Prior]:
        return agreement_prior(data)


class LightKappa(MeanKappa):
    """The mean of Cohen's κ over the pairs of a few coders."""

    kind = _kappa_kind(
        "light_kappa",
        "Light’s κ",
        source="light1971",
        repeats="cohen_kappa",
        peers={"no gaps, and each coder varies": "task.kappa()"},
    )
    fails = "no pair of coders has a κ, as each pair used only one label"

    def applies(self, data: Patterns) -> bool:
        return has_categories(data) and len(data.raters) <= MOST_CODERS_PAIRED
