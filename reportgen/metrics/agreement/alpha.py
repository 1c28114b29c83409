"""Krippendorff's α, at every level of measurement."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
from scipy import sparse

from reportgen.metrics.agreement.chance import has_categories
from reportgen.metrics.core import distances
from reportgen.metrics.core.distances import Distance
from reportgen.metrics.core.families import ALPHA
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, scatter, spread
from reportgen.metrics.core.tables import (
    MOST_COLUMNS,
    label_column,
    matrix_table,
    names,
    ratings_step,
)
from reportgen.model.arrays import Floats, Ints
from reportgen.model.bands import KRIPPENDORFF
from reportgen.model.estimate import Compared, Kind
from reportgen.model.step import Equation, Instruction, Instructions, solve
from reportgen.model.table import Column, summed

Overlap = Literal["jaccard", "masi"] | None
MOST_LABELS_PAIRED = 4
"""With more labels, expected disagreement is summed label by label and not pair by pair."""

_WHY_THIS_DISTANCE = {
    "nominal": "The labels have no order, so equal labels are at distance 0 and any others at 1.",
    "ordinal": "The distance between two labels is the squared difference of their middle ranks.",
    "interval": "The distance between two values is their squared difference.",
    "ratio": "The distance between two values is their difference relative to their sum, squared.",
    "listed": "The study lists the labels that are near each other; any others are at distance 1.",
    "jaccard": "Two sets are the closer, the more of all their labels they share.",
    "masi": "Two sets are the closer, the more of all their labels they share; MASI counts that "
    "overlap at M = 2/3 where one set holds the other, and at 1/3 where neither does.",
}

ALPHA_KIND = Kind(
    "krippendorff_alpha",
    "Krippendorff’s α",
    ALPHA,
    "krippendorff2011",
    (KRIPPENDORFF,),
    (-1.0, 1.0),
    compares=("coders", "pair", "coders by label"),
    leads={"coders": ("any",)},
    roles=("brief for coders", "main"),
    credit="near misses",
    peers={
        "unordered": "task.alpha()",
        "interval": "AnnotationTask(numbers, interval_distance).alpha()",
        "ordinal": 'krippendorff.alpha(scores.T, level_of_measurement="ordinal")',
        "ratio": 'krippendorff.alpha(scores.T, level_of_measurement="ratio")',
    },
)
_OVERLAPPING = replace(ALPHA_KIND, roles=("main",), credit="overlap")
_KINDS = {
    None: ALPHA_KIND,
    "listed": replace(ALPHA_KIND, peers={}),
    "jaccard": replace(
        _OVERLAPPING,
        name="krippendorff_alpha_jaccard",
        title="Krippendorff’s α (Jaccard)",
        compares=("coders",),
        leads={},
        peers={"sets": "AnnotationTask(sets, jaccard_distance).alpha()"},
    ),
    "masi": replace(
        _OVERLAPPING,
        name="krippendorff_alpha_masi",
        title="Krippendorff’s α (MASI)",
        source="passonneau2006",
        compares=("coders", "pair"),
        leads={"coders": ("set",)},
        peers={"sets": "AnnotationTask(sets, masi_distance).alpha()"},
    ),
}


class KrippendorffAlpha(RatingMetric):
    """1 − D_o / D_e, with the `distance` that is named, or else that of the scheme's level."""

    fails = "only one label was used, so no disagreement is expected and the formula gives 0/0"

    def __init__(self, distance: Overlap | Literal["listed"] = None) -> None:
        self.distance, self.kind = distance, _KINDS[distance]

    def applies(self, data: Patterns) -> bool:
        if self.distance == "listed":
            return bool(data.scheme.distances)
        return not self.distance or data.scheme.level == "set"

    def suits(self, compared: Compared, data: Patterns) -> bool:
        """Pairs have their κ where there are categories, and only sets need α label by label."""
        needed = {"pair": not has_categories(data), "coders by label": data.scheme.level == "set"}
        return super().suits(compared, data) and needed.get(compared, True)

    def select(self, data: Patterns) -> Patterns:
        """An invalid reply has no distance to any label."""
        return data.valid()

    def _measure(self, data: Patterns) -> str:
        return self.distance or ("nominal" if data.scheme.level == "set" else data.scheme.level)

    def _distance(self, data: Patterns, margins: Floats) -> Distance:
        if (measure := self._measure(data)) == "ordinal":
            return distances.Squared(distances.midranks(margins))
        return distances.distance_named(measure, data.scheme)

    def statistic(self, data: Patterns) -> Statistic:
        counts = spread(data.row, data.label, (len(data), len(data.scheme)))

        def alpha(observed: Floats, margins: Floats, distance: Distance) -> Floats:
            n = margins.sum(axis=-1)
            # Rounding must not make a disagreement out of one label's distance to itself.
            varied = (margins > 1e-9).sum(axis=-1) > 1
            expected = np.where(varied, distance.across(margins, margins), np.nan)
            return 1 - observed * (n - 1) / expected

        if self._measure(data) != "ordinal":
            fixed = self._distance(data, data.count @ counts)
            if sparse.issparse(counts):
                within = data.pair_totals(fixed.between(data.pairs.first, data.pairs.second))
            else:
                within = fixed.across(counts, counts)
            observed = within / (data.sizes - 1)
            return Statistic.of(partial(alpha, distance=fixed), observed, counts)

        # Ordinal distances move with the margins, so the totals are the coincidences themselves.
        (first, second), cell = data.pair_kinds()
        row, amount = data.pairs.row, data.pairs.times / (data.sizes[data.pairs.row] - 1)

        def formula(coincidences: Floats, margins: Floats) -> Floats:
            distance = self._distance(data, margins)
            observed = (coincidences * distance.between(first, second)).sum(axis=-1)
            return alpha(observed, margins, distance)

        return Statistic.of(formula, spread(row, cell, (len(data), len(first)), amount), counts)

    def linearised(self, data: Patterns) -> Statistic:
        """Gwet's variance of α has one small term more, for items with more ratings than others."""
        plain, size = self.statistic(data), data.count @ data.sizes / data.n
        slope = (1 - self.value(data)) / ((size * data.n - 1) * size)

        def formula(n: Floats, ratings: Floats, totals: Floats) -> Floats:
            return plain.formula(totals) - slope * (ratings / n - size)

        return Statistic.of(formula, np.ones(len(data)), data.sizes, plain.contributions)

    def steps(self, data: Patterns) -> Instructions:
        coincidences, margins = data.coincidences(), data.margins()
        distance = self._distance(data, margins)
        yield ratings_step(data)
        yield _pairs_step(data)
        yield Instruction(
            "The coincidence matrix",
            "Add up the pairs of all items; each label’s total is then simply the number of "
            "ratings that gave it.",
            matrix_table(
                coincidences, data.scheme, ("First label", "Second label", "Coincidences")
            ),
            "n = sum(n_c, c)",
            n_c=margins[margins > 0],
        )
        upper = sparse.triu(coincidences, k=1).tocoo()
        yield from self._distance_steps(data, distance, margins, (upper.row, upper.col))
        yield Instruction(
            "Observed disagreement",
            "Weigh each coincidence above the diagonal by its distance, and double the sum, "
            "since the cells below the diagonal mirror them.",
            "D_o = 2 * sum(o_ck * delta_ck, c < k) / n",
            o_ck=upper.data,
            delta_ck=distance.between(upper.row, upper.col),
        )
        yield _expected_step(data, distance, margins)
        yield Instruction(
            "Compare the two",
            "α is 1 when the coders never disagree, and 0 when they disagree as much as "
            "shuffled ratings would.",
            "alpha = 1 - D_o / D_e",
        )

    def _distance_steps(
        self, data: Patterns, distance: Distance, margins: Floats, met: tuple[Ints, Ints]
    ) -> Instructions:
        measure, used = self._measure(data), np.flatnonzero(margins)
        sentence = _WHY_THIS_DISTANCE[measure]
        if measure == "nominal" or len(used) < 2:
            yield Instruction("Distances between labels", sentence)
            return
        if measure == "ordinal":
            yield Instruction(
                "Rank the labels",
                "A label’s middle rank is the number of ratings below it, plus half of its own.",
                label_column(data, used),
                summed("Ratings", margins[used], "n_c"),
                Column("Middle rank", distances.midranks(margins)[used], "m_c"),
            )
        few = len(used) <= MOST_COLUMNS
        first, second = (np.repeat(used, len(used)), np.tile(used, len(used))) if few else met
        cells = scatter(first, second, (len(margins),) * 2, distance.between(first, second))
        heads = ("First label", "Second label", "Distance")
        table = matrix_table(cells, data.scheme, heads, codes=used, margins=False)
        example = None
        if measure != "listed":
            # The nearest two that met: for sets, two that overlap, if any do.
            c, k = np.transpose(met)[distance.between(*met).argmin()] if len(met[0]) else used[:2]
            sentence += f" For “{data.scheme.labels[c]}” and “{data.scheme.labels[k]}”:"
            example = _one_distance(distance, measure, c, k)
        yield Instruction("Distances between labels", sentence, table, example)


STABILITY_ALPHA = KrippendorffAlpha().declaring(
    replace(ALPHA_KIND, name="stability_alpha", title="α among the runs", roles=(), peers={})
)


def _one_distance(distance: Distance, measure: str, c: int, k: int) -> Equation:
    if isinstance(distance, distances.Jaccard):
        shared, sizes = distance.shared(np.array([c]), np.array([k]))[0], distance.sizes[[c, k]]
        formula = "delta_ck = 1 - shared / all" + " * M" * (measure == "masi")
        factor = distance.factor(shared, *sizes)
        return solve(formula, shared=shared, all=sizes.sum() - shared, M=factor)
    assert isinstance(distance, distances.Squared | distances.Relative)
    low, high = distance.values[c], distance.values[k]
    formula = {
        "ordinal": "delta_ck = (m_c - m_k) ** 2",
        "interval": "delta_ck = (c - k) ** 2",
        "ratio": "delta_ck = ((c - k) / (c + k)) ** 2",
    }[measure]
    return solve(formula, c=low, k=high, m_c=low, m_k=high)


def _pairs_step(data: Patterns) -> Instruction:
    row, first, second, times = data.pairs
    # An item with both agreeing and disagreeing pairs teaches most.
    kinds = np.diff(data.label_counts.indptr)
    example = int(np.argmax((kinds > 1) * 2 + (kinds == 2) + (data.sizes > kinds)))
    its_pairs, m = row == example, int(data.sizes[example])
    counts = data.label_counts[[example]]
    given = zip(names(data.scheme, counts.indices), counts.data, strict=True)
    ratings = ", ".join(f"{count:.0f} for “{name}”" for name, count in given)
    return Instruction(
        "Turn each item into pairs",
        f"An item with m ratings gives m(m − 1) ordered pairs, each worth 1/(m − 1), so that every "
        f"rating counts once; here is an item with the votes {ratings}.",
        Column("First label", names(data.scheme, first[its_pairs])),
        Column("Second label", names(data.scheme, second[its_pairs])),
        summed("Pairs", times[its_pairs]),
        summed("Adds", times[its_pairs] / (m - 1)),
        "worth = 1 / (m - 1)",
        m=m,
    )


def _expected_step(data: Patterns, distance: Distance, margins: Floats) -> Instruction:
    used = np.flatnonzero(margins)
    why = "If all ratings were shuffled, any two of them would be as likely to meet as any others"
    nominal = isinstance(distance, distances.Nominal)
    # Distances of 1 need not be written, which leaves room for a label more.
    if len(used) <= MOST_LABELS_PAIRED + nominal:
        c, k = (used[side] for side in np.triu_indices(len(used), 1))
        term = "n_c * n_k" if nominal else "n_c * n_k * delta_ck"
        return Instruction(
            "Expected disagreement",
            f"{why}, so multiply the totals of every two different labels.",
            f"D_e = 2 * sum({term}, c < k) / (n * (n - 1))",
            n_c=margins[c],
            n_k=margins[k],
            delta_ck=distance.between(c, k),
        )
    return Instruction(
        "Expected disagreement",
        f"{why}, so add up each label’s distance to all ratings (worked here for the first), and "
        "weigh it by the label’s own total.",
        label_column(data, used),
        summed("Ratings", margins[used], "n_c"),
        Column("Distance to all ratings", distance.towards(margins)[used], "t_c"),
        "t_1 = sum(n_k * delta_1k, k)",
        "D_e = sum(n_c * t_c, c) / (n * (n - 1))",
        n_k=margins[used[1:]],
        delta_1k=distance.between(used[:1], used[1:]),
    )
