"""Bounds for any `Statistic`, by reweighting its rows. No metric has such code of its own."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import sparse, special

from reportgen.metrics.core.sample import Sample
from reportgen.metrics.core.sums import Sparse, Statistic, batches, dense, scatter
from reportgen.model.arrays import Floats
from reportgen.model.settings import IntervalSettings

Bounds = tuple[float, float]
NO_BOUNDS = (np.nan, np.nan)

MOST_CELLS = 20_000_000
"""With more units × totals, the jackknife deletes random blocks of units and not single ones."""
LEAST_BLOCKS, MOST_BLOCKS = 50, 500


def bayesian(statistic: Statistic, weights: Floats, settings: IntervalSettings) -> Bounds:
    """Percentiles over Dirichlet weights on the rows (Rubin 1981)."""
    random = np.random.default_rng(settings.seed)

    def draw(times: int) -> Floats:
        draws = random.standard_gamma(weights[:, None], (len(weights), times)).T
        return statistic.totals(draws) * (weights.sum() / draws.sum(axis=1, keepdims=True))

    return _percentiles(statistic, draw, len(weights), settings)


def percentile(statistic: Statistic, sample: Sample, settings: IntervalSettings) -> Bounds:
    """Percentiles over samples of items, or of whole groups, drawn with replacement."""
    random = np.random.default_rng(settings.seed)
    units, copies = _units(sample)
    added = units @ statistic.contributions

    def draw(times: int) -> Floats:
        return random.multinomial(round(copies.sum()), copies / copies.sum(), times) @ added

    return _percentiles(statistic, draw, len(copies), settings)


def jackknife(
    statistic: Statistic, sample: Sample, settings: IntervalSettings, limits: Bounds
) -> Bounds:
    """The estimate ± t × the spread that comes of deleting one item, or one group.

    The ± is taken on a scale on which the metric's `limits` lie infinitely far away.
    """
    units, copies = _units(sample)
    affordable = max(LEAST_BLOCKS, MOST_CELLS // max(1, statistic.width))
    if len(copies) > affordable:
        blocks = min(affordable, MOST_BLOCKS)
        units, copies = _blocks(copies, blocks, settings.seed) @ units, np.ones(blocks)
    whole = statistic.totals(sample.count[None, :])
    values = _each_unit(statistic, units, lambda part: statistic.formula(whole - part))
    copies, values = copies[np.isfinite(values)], values[np.isfinite(values)]
    n = copies.sum()
    if n < 2:
        return NO_BOUNDS
    variance = (n - 1) / n * (copies * (values - np.average(values, weights=copies)) ** 2).sum()
    value = float(statistic.formula(whole)[0])
    return _bent(_around(value, variance, n, settings), value, limits)


def analytic(statistic: Statistic, sample: Sample, settings: IntervalSettings) -> Bounds:
    """The estimate ± t × Gwet's linearised standard error."""
    n = _units(sample)[1].sum()
    if n < 2:
        return NO_BOUNDS
    return _around(statistic.at(sample.count), linearised_variance(statistic, sample), n, settings)


def linearised_variance(statistic: Statistic, sample: Sample) -> float:
    """Gwet's variance is the delta method, so each unit's influence is a derivative."""
    units, copies = _units(sample)
    n = copies.sum()
    # Gwet drops terms such as α's n/(n − 1), as happens in a vastly larger sample.
    large, nudge = 1e12, 1e-5
    whole = large * statistic.totals(sample.count[None, :])

    def influence(part: Floats) -> Floats:
        step = large * n * nudge * part
        return (statistic.formula(whole + step) - statistic.formula(whole - step)) / (2 * nudge)

    return float((copies * _each_unit(statistic, units, influence) ** 2).sum() / (n * (n - 1)))


def _units(sample: Sample) -> tuple[Sparse, Floats]:
    """The independent units, each as its number of items per row, and how often each occurs."""
    if sample.groups is None:
        return sparse.eye_array(len(sample), format="csr"), sample.count
    return sample.groups, np.ones(sample.groups.shape[0])


def _blocks(copies: Floats, blocks: int, seed: int) -> Sparse:
    unit = np.repeat(np.arange(len(copies)), copies.astype(int))
    block = np.random.default_rng(seed).permutation(len(unit)) % blocks
    return scatter(block, unit, (blocks, len(copies)))


def _each_unit(statistic: Statistic, units: Sparse, use: Callable[[Floats], Floats]) -> Floats:
    added = units @ statistic.contributions
    slices = batches(added.shape[0], statistic.width)
    return np.concatenate([use(dense(added[part])) for part in slices])


def _percentiles(
    statistic: Statistic, draw: Callable[[int], Floats], rows: int, settings: IntervalSettings
) -> Bounds:
    slices = batches(settings.resamples, max(rows, statistic.width))
    values = np.concatenate([statistic.formula(draw(part.stop - part.start)) for part in slices])
    values = values[np.isfinite(values)]
    if not len(values):
        return NO_BOUNDS
    low, high = np.quantile(values, tails(settings.confidence))
    return low, high


def _around(value: float, variance: float, units: float, settings: IntervalSettings) -> Bounds:
    reach = special.stdtrit(units - 1, tails(settings.confidence)[1]) * np.sqrt(variance)
    return value - reach, value + reach


def _bent(bounds: Bounds, value: float, limits: Bounds) -> Bounds:
    """Symmetric bounds, carried over by the delta method to Fisher's z, the logit or the log."""
    below, above = value - limits[0], limits[1] - value
    if not 1e-12 < min(below, above) < np.inf:
        return bounds
    # The odds of the value's place between the limits grow by this factor, and shrink by it.
    factor = np.exp(min(20.0, (bounds[1] - value) * (1 / below + 1 / above)))
    return (
        value - (factor - 1) / (factor / below + 1 / above),
        value + (factor - 1) / (1 / below + factor / above),
    )


def widest(*bounds: Bounds) -> Bounds:
    lows, highs = zip(*bounds, strict=True)
    return np.fmin.reduce(lows), np.fmax.reduce(highs)


def tails(confidence: float) -> Bounds:
    return (1 - confidence) / 2, (1 + confidence) / 2
