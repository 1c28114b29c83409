"""The κs that take chance from each coder's own use of the labels: Cohen's, Conger's, Light's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from reportgen.metrics.agreement.chance import ChanceCorrected, corrected_kind, has_categories
from reportgen.metrics.agreement.observed import Gaps, layout_step
from reportgen.metrics.core.combined import Component, Mean
from reportgen.metrics.core.distances import Distance, Weighting, Weights, span
from reportgen.metrics.core.families import KAPPA
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Matrix, alike, ratio, shares, tally
from reportgen.metrics.core.tables import MOST_COLUMNS, matrix_table, names, summed
from reportgen.metrics.intervals.priors import Prior, agreement_prior
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Kind
from reportgen.model.step import Step, solve
from reportgen.model.table import Column, Table

MOST_CODERS_PAIRED = 10
"""With more coders, a pair gets a value only, with no interval or working."""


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
    # scikit-learn spaces labels by their place in `labels`.
    call = f'metrics.cohen_kappa_score({{}}, labels=order, weights="{weighting}")'
    return replace(
        _COHEN,
        name=f"cohen_kappa_{weighting}",
        title=f"{weighting.capitalize()} κ",
        source="cohen1968",
        lesson="ordered",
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

    kind = corrected_kind(
        "conger_kappa",
        "Conger’s κ",
        KAPPA,
        "conger1980",
        lesson="choosing",
        compares=("coders",),
        requires=("named coders",),
        repeats="cohen_kappa",
        peers={"no gaps": "task.multi_kappa()"},
    )

    def usage(self, data: Patterns) -> Matrix:
        return data.labels_by_rater()

    def expected(self, data: Patterns, usage: Floats) -> Floats:
        each, weights = rater_shares(data, usage), Weights(data.scheme, self.weighting)
        pooled, coders = each.sum(axis=1), each.sum(axis=(1, 2))
        others = weights.across(pooled, pooled) - weights.across(each, each).sum(axis=1)
        return ratio(others, coders * (coders - 1))

    def expected_steps(self, data: Patterns) -> Iterator[Step]:
        counts = data.rater_counts()
        active, used = np.flatnonzero(counts.sum(axis=1)), np.flatnonzero(counts.sum(axis=0))
        by_coder = shares(counts[active][:, used])
        total, squares = by_coder.sum(axis=0), (by_coder**2).sum(axis=0)
        each = [
            Column(data.raters[coder], by_coder[n]) for n, coder in enumerate(active[:MOST_COLUMNS])
        ]
        yield Step(
            "Each coder’s shares",
            "Take the share of each coder’s own ratings that went to each label; then, label by "
            "label, add up those shares, and their squares.",
            table=Table.of(
                Column("Label", names(data.scheme, used)),
                *(each if len(active) <= MOST_COLUMNS else ()),
                Column("Sum", total, "S_c"),
                Column("Sum of squares", squares, "Q_c"),
            ),
        )
        formula = "p_e = sum(S_c ** 2 - Q_c, c) / (r * (r - 1))"
        yield Step(
            "Expected agreement",
            f"The squared sum holds the product of every two coders’ shares; taking away each "
            f"coder’s product with themself leaves the chance that two of the r = {len(active):,} "
            "coders agree.",
            (solve(formula, S_c=total, Q_c=squares, r=len(active)),),
        )


class CohenKappa(CongerKappa):
    """Two raters, each guessing with their own shares."""

    needs = "the two have no item in common"

    def __init__(self, weighting: Weighting = None) -> None:
        self.weighting = weighting
        self.symbol = "kappa_w" if weighting else "kappa"
        self.kind = _weighted_kind(weighting) if weighting else _COHEN

    def applies(self, data: Patterns) -> bool:
        return len(data.raters) == 2 and super().applies(data)

    def observed_steps(self, data: Patterns) -> Iterator[Step]:
        if has_categories(data) or not self.weighting:
            yield from super().observed_steps(data)
            return
        credits, kind = alike(self.observed(data))
        items = tally(kind, data.count)
        yield layout_step(data)
        yield Step(
            "Observed agreement, with credit for near misses",
            f"Give each item a credit that falls from 1 for equal labels to 0 at the scale’s full "
            f"range, R = {span(data.scheme):g}, and average the credits.",
            (solve("p_o = sum(w * n_w, w) / n", w=credits, n_w=items, n=data.n),),
            Table.of(Column("Credit", credits, "w"), summed("Items", items, "n_w")),
        )

    def _expected_label_by_label(
        self, data: Patterns, first: Floats, second: Floats, distance: Distance
    ) -> Step:
        """For a scale too long to show every cell."""
        used = np.flatnonzero(first)
        credits = second.sum() - distance.towards(second)[used]
        return Step(
            "Expected agreement, with the same credit",
            f"Take each label’s mean credit against all labels from {data.raters[1]}, and weigh "
            f"it by its share of those from {data.raters[0]}.",
            (solve("p_e = sum(a_c * w_c, c)", a_c=first[used], w_c=credits),),
            Table.of(
                Column("Label", names(data.scheme, used)),
                summed("Share", first[used], "a_c"),
                Column("Mean credit", credits, "w_c"),
            ),
        )

    def expected_steps(self, data: Patterns) -> Iterator[Step]:
        counts = data.rater_counts()
        used = np.flatnonzero(counts.sum(axis=0))
        first, second = counts / data.n
        yield Step(
            "Each one’s shares",
            f"Divide the totals in the margins by {data.n:,}: this is how often each would "
            "give each label if they kept their habits but never read the item.",
            table=Table.of(
                Column("Label", names(data.scheme, used)),
                summed(data.raters[0], counts[0, used]),
                summed("Share", first[used], "a_c"),
                summed(data.raters[1], counts[1, used]),
                summed("Share", second[used], "b_c"),
            ),
        )
        if self.weighting and not has_categories(data):
            yield self._expected_label_by_label(
                data, first[:-1], second[:-1], Weights(data.scheme, self.weighting).distance
            )
            return
        if not self.weighting:
            yield Step(
                "Expected agreement",
                "Two such guessers pick the same label with the product of their shares, so add "
                "one product for each label.",
                (solve("p_e = sum(a_c * b_c, c)", a_c=first[used], b_c=second[used]),),
            )
            return
        products, gaps = np.outer(first, second), Gaps(data, self.weighting)
        yield Step(
            "What chance would put in each cell",
            "Two such guessers land in a cell with the product of its row’s and its column’s "
            "shares.",
            table=matrix_table(products, data.scheme, (*data.raters, "Share"), margins=False),
        )
        chance = gaps.gather(products)
        yield Step(
            "Expected agreement, with the same credit",
            "Add up those cells by how far apart their labels are, and weigh them as before.",
            (solve("p_e = sum(w_d * e_d, d)", w_d=gaps.weights, e_d=chance),),
            gaps.table(summed("Share by chance", chance, "e_d")),
        )


class LightKappa(Mean):
    """The mean of Cohen's κ over the pairs of coders."""

    kind = corrected_kind(
        "light_kappa",
        "Light’s κ",
        KAPPA,
        "light1971",
        compares=("coders",),
        requires=("named coders",),
        repeats="cohen_kappa",
        peers={"no gaps, and each coder varies": "task.kappa()"},
    )
    noun = "pair"
    fails = "no pair of coders has a κ, as each pair used only one label"

    def applies(self, data: Patterns) -> bool:
        return has_categories(data) and len(data.raters) <= MOST_CODERS_PAIRED

    def components(self, data: Patterns) -> Sequence[Component]:
        pairs = combinations(range(len(data.raters)), 2)
        real = data.table[data.count > 0] >= 0
        shared = [(a, b) for a, b in pairs if (real[:, a] & real[:, b]).any()]
        return [
            Component(f"{data.raters[a]} and {data.raters[b]}", CohenKappa(), (a, b))
            for a, b in shared
        ]

    def priors(self, data: Patterns) -> list[Prior]:
        return agreement_prior(data)
