"""Bounds for any `Statistic`, by reweighting its rows. No metric has such code of its own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from scipy import sparse, special

from reportgen.metrics.core.sample import Sample
from reportgen.metrics.core.sums import Sparse, Statistic, batches, dense, scatter
from reportgen.metrics.intervals import working
from reportgen.metrics.intervals.bounds import Bounds, tails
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
    units, copies = _units(sample)

    def draw(times: int) -> Floats:
        return 1.0 * random.multinomial(round(copies.sum()), copies / copies.sum(), times)

    def rows() -> tuple[str, list[Column]]:
        unit, names = _named(sample, units)
        why = f"Each draw takes {copies.sum():,.0f} {unit}s at random, putting each one back."
        return why, [names, summed("In the study", copies)]

    added = units @ statistic.contributions
    return _percentiles("percentile", statistic, added, draw, rows, settings)


def jackknife(
    statistic: Statistic, sample: Sample, settings: IntervalSettings, kind: Kind
) -> Bounds:
    """The estimate ± t × the spread that comes of deleting one item, or one group.

    The ± is taken on a scale on which the metric's limits lie infinitely far away.
    """
    units, copies = _units(sample)
    affordable = max(LEAST_BLOCKS, MOST_CELLS // max(1, statistic.width))
    if in_blocks := len(copies) > affordable:
        blocks = min(affordable, MOST_BLOCKS)
        units, copies = _blocks(copies, blocks, settings.seed) @ units, np.ones(blocks)
    whole = statistic.totals(sample.count[None, :])
    values = _each_unit(statistic, units, lambda part: statistic.formula(whole - part))
    defined = np.isfinite(values)
    copies, values = copies[defined], values[defined]
    if (n := copies.sum()) < 2:
        return Bounds("jackknife")
    variance = (n - 1) / n * (copies * (values - np.average(values, weights=copies)) ** 2).sum()
    value, error, t = float(statistic.formula(whole)[0]), np.sqrt(variance), _student(n, settings)
    limits = kind.limits(value)
    below, above = value - limits[0], limits[1] - value
    bends = 1e-12 < min(below, above) < np.inf

    def steps() -> Instructions:
        unit, names = _named(sample, units, in_blocks)
        kept = Column(names.title, np.asarray(names.cells, dtype=object)[defined])
        yield from working.jackknife(unit, kept, copies, values)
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
    """The estimate ± t × Gwet's linearised standard error."""
    units, copies = _units(sample)
    if (n := copies.sum()) < 2:
        return Bounds("analytic")
    value, t = statistic.at(sample.count), _student(n, settings)
    error = np.sqrt(linearised_variance(statistic, sample))

    def steps() -> Instructions:
        yield working.linearised(*_named(sample, units), copies, _influence(statistic, sample))
        yield working.symmetric(value, error, t, working.student(t, n, settings.confidence))

    return Bounds("analytic", value - t * error, value + t * error, steps)


def linearised_variance(statistic: Statistic, sample: Sample) -> float:
    copies = _units(sample)[1]
    n = copies.sum()
    return float((copies * _influence(statistic, sample) ** 2).sum() / (n * (n - 1)))


def _influence(statistic: Statistic, sample: Sample) -> Floats:
    """Gwet's variance is the delta method, so each unit's influence is a derivative."""
    units, copies = _units(sample)
    # Gwet drops terms such as α's n/(n − 1), as happens in a vastly larger sample.
    large, nudge = 1e12, 1e-5
    whole = large * statistic.totals(sample.count[None, :])

    def influence(part: Floats) -> Floats:
        step = large * copies.sum() * nudge * part
        return (statistic.formula(whole + step) - statistic.formula(whole - step)) / (2 * nudge)

    return _each_unit(statistic, units, influence)


def _units(sample: Sample) -> tuple[Sparse, Floats]:
    """The independent units, each as its number of items per row, and how often each occurs."""
    if sample.groups is None:
        return sparse.eye_array(len(sample), format="csr"), sample.count
    return sample.groups, np.ones(sample.groups.shape[0])


def _named(sample: Sample, units: Sparse, in_blocks: bool = False) -> tuple[str, Column]:
    """What the units are called, and a name for each."""
    if sample.groups is None and not in_blocks:
        return sample.row_noun, sample.row_names()
    if not in_blocks:
        return "group", sample.group_names()
    return "random block", numbered("Block", units.shape[0])


def _blocks(copies: Floats, blocks: int, seed: int) -> Sparse:
    unit = np.repeat(np.arange(len(copies)), copies.astype(int))
    block = np.random.default_rng(seed).permutation(len(unit)) % blocks
    return scatter(block, unit, (blocks, len(copies)))


def _each_unit(statistic: Statistic, units: Sparse, use: Callable[[Floats], Floats]) -> Floats:
    added = units @ statistic.contributions
    slices = batches(added.shape[0], statistic.width)
    return np.concatenate([use(dense(added[part])) for part in slices])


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


def _student(units: float, settings: IntervalSettings) -> float:
    return float(special.stdtrit(units - 1, tails(settings.confidence)[1]))
