"""Bounds for any `Statistic`, by reweighting its rows. No metric has such code of its own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from reportgen.metrics.core.sample import Sample
from reportgen.metrics.core.sums import Sparse, Statistic, batches, dense, scatter
from reportgen.metrics.intervals import working
from reportgen.metrics.intervals.bounds import Bounds, student_point, tails
from reportgen.model.arrays import Floats
from reportgen.model.estimate import Kind
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Instructions
from reportgen.model.table import Column, numbered, summed

MOST_CELLS = 20_000_000
"""With more units × totals, the jackknife deletes random blocks of units and not single ones."""
LEAST_BLOCKS, MOST_BLOCKS = 50, 500
MOST_DRAWS_SHARED = 500_000
FURTHEST = 20
"""How far the jackknife may reach on the scale of the logit, beyond which nothing changes."""


class Units(NamedTuple):
    """What is drawn or left out whole: each one's items per row, and how many are like it."""

    items: Sparse
    copies: Floats
    noun: str
    names: Callable[[], Column]

    @classmethod
    def of(cls, sample: Sample) -> Units:
        if sample.groups is not None:
            return cls(sample.groups, np.ones(sample.n_groups), "group", sample.group_names)
        rows = sparse.eye_array(len(sample), format="csr")
        return cls(rows, sample.count, sample.row_noun, sample.row_names)

    def in_blocks(self, blocks: int, seed: int) -> Units:
        unit = np.repeat(np.arange(len(self.copies)), self.copies.astype(int))
        block = np.random.default_rng(seed).permutation(len(unit)) % blocks
        items = scatter(block, unit, (blocks, len(self.copies))) @ self.items
        return Units(items, np.ones(blocks), "random block", partial(numbered, "Block", blocks))

    def each(self, statistic: Statistic, use: Callable[[Floats], Floats]) -> Floats:
        """A number for every unit, from what it adds to the totals."""
        added = self.items @ statistic.contributions
        slices = batches(added.shape[0], statistic.width)
        return np.concatenate([use(dense(added[part])) for part in slices])


def bayesian(
    statistic: Statistic, sample: Sample, settings: IntervalSettings, weights: Floats | None = None
) -> Bounds:
    """Percentiles over Dirichlet weights on the rows (Rubin 1981).

    `weights` are the rows' counts with any imagined items added.
    """
    expected = sample.count if weights is None else weights
    random = np.random.default_rng(settings.seed)

    def draw(times: int) -> Floats:
        if times == settings.resamples and times * len(expected) <= MOST_DRAWS_SHARED:
            return _shared_dirichlet(tuple(expected.tolist()), times, settings.seed)
        return _dirichlet(expected, times, random)

    def rows() -> tuple[str, list[Column]]:
        why = (
            "Each draw shares the items out afresh among the rows, at random but about as they "
            "were, as another sample might have fallen."
        )
        columns = [sample.row_names(), summed("Items", sample.count)]
        if weights is not None:
            why += " A few imagined items keep a study that agreed by luck from claiming certainty."
            columns.append(summed("With imagined", weights))
        return why, columns

    return _percentiles("bayesian", statistic, statistic.contributions, draw, rows, settings)


def _dirichlet(expected: Floats, times: int, random: np.random.Generator) -> Floats:
    draws = random.standard_gamma(expected[:, None], (len(expected), times)).T
    return draws * (expected.sum() / draws.sum(axis=1, keepdims=True))


@lru_cache(maxsize=8)
def _shared_dirichlet(expected: tuple[float, ...], times: int, seed: int) -> Floats:
    """The metrics of one table would each draw the very same weights."""
    return _dirichlet(np.array(expected), times, np.random.default_rng(seed))


def percentile(statistic: Statistic, sample: Sample, settings: IntervalSettings) -> Bounds:
    """Percentiles over samples of items, or of whole groups, drawn with replacement."""
    random = np.random.default_rng(settings.seed)
    items, copies, noun, names = Units.of(sample)

    def draw(times: int) -> Floats:
        return 1.0 * random.multinomial(round(copies.sum()), copies / copies.sum(), times)

    def rows() -> tuple[str, list[Column]]:
        why = f"Each draw takes {copies.sum():,.0f} {noun}s at random, putting each one back."
        return why, [names(), summed("In the study", copies)]

    added = items @ statistic.contributions
    return _percentiles("percentile", statistic, added, draw, rows, settings)


def jackknife(
    statistic: Statistic, sample: Sample, settings: IntervalSettings, kind: Kind
) -> Bounds:
    """The estimate ± t × the spread that comes of deleting one item, or one group.

    The ± is taken on a scale on which the metric's limits lie infinitely far away.
    """
    units = Units.of(sample)
    affordable = max(LEAST_BLOCKS, MOST_CELLS // max(1, statistic.width))
    if len(units.copies) > affordable:
        units = units.in_blocks(min(affordable, MOST_BLOCKS), settings.seed)
    whole = statistic.totals(sample.count[None, :])
    values = units.each(statistic, lambda part: statistic.formula(whole - part))
    defined = np.isfinite(values)
    copies, values = units.copies[defined], values[defined]
    if (n := copies.sum()) < 2:
        return Bounds("jackknife")
    variance = (n - 1) / n * (copies * (values - np.average(values, weights=copies)) ** 2).sum()
    value, error = float(statistic.formula(whole)[0]), np.sqrt(variance)
    t, limits = student_point(n, settings.confidence), kind.limits(value)
    below, above = value - limits[0], limits[1] - value
    bends = 1e-12 < min(below, above) < np.inf

    def steps() -> Instructions:
        names = units.names()
        kept = Column(names.title, np.asarray(names.cells, dtype=object)[defined])
        yield from working.jackknife(units.noun, kept, copies, values)
        about_t = working.student(t, n, settings.confidence)
        if bends:
            yield from working.transformed(value, error, t, about_t, limits, FURTHEST)
        else:
            yield working.symmetric(value, error, t, about_t)

    if not bends:
        return Bounds("jackknife", value - t * error, value + t * error, steps)
    # The odds of the value's place between the limits grow by this factor, and shrink by it.
    factor = np.exp(min(FURTHEST, t * error * (1 / below + 1 / above)))
    low = value - (factor - 1) / (factor / below + 1 / above)
    return Bounds("jackknife", low, value + (factor - 1) / (1 / below + factor / above), steps)


def analytic(statistic: Statistic, sample: Sample, settings: IntervalSettings) -> Bounds:
    """The estimate ± t × Gwet's linearised standard error.

    His variance is the delta method, so each unit's influence is a derivative.
    """
    units = Units.of(sample)
    if (n := units.copies.sum()) < 2:
        return Bounds("analytic")
    # Gwet drops terms such as α's n/(n − 1), as happens in a vastly larger sample.
    large, nudge = 1e12, 1e-5
    whole = large * statistic.totals(sample.count[None, :])

    def slope(part: Floats) -> Floats:
        step = large * n * nudge * part
        return (statistic.formula(whole + step) - statistic.formula(whole - step)) / (2 * nudge)

    value, t = statistic.at(sample.count), student_point(n, settings.confidence)
    influence = units.each(statistic, slope)
    error = np.sqrt((units.copies * influence**2).sum() / (n * (n - 1)))

    def steps() -> Instructions:
        yield working.linearised(units.noun, units.names(), units.copies, influence)
        yield working.symmetric(value, error, t, working.student(t, n, settings.confidence))

    return Bounds("analytic", value - t * error, value + t * error, steps)


def _percentiles(
    method: str,
    statistic: Statistic,
    added: Floats,
    draw: Callable[[int], Floats],
    rows: Callable[[], tuple[str, Sequence[Column]]],
    settings: IntervalSettings,
) -> Bounds:
    """`added` is what each row adds to the totals, and `draw` gives lines of weights for them."""
    parts: list[Floats] = []
    first: Floats = np.empty(0)
    for part in batches(settings.resamples, max(added.shape[0], statistic.width)):
        draws = draw(part.stop - part.start)
        first = first if parts else draws[: working.DRAWS_SHOWN]
        parts.append(statistic.formula(draws @ added))
    values = np.concatenate(parts)
    if not np.isfinite(values).any():
        return Bounds(method)

    def steps() -> Instructions:
        yield working.first_draws(*rows(), first, values)
        yield working.percentiles(values, settings.confidence)

    low, high = np.quantile(values[np.isfinite(values)], tails(settings.confidence))
    return Bounds(method, low, high, steps)
