"""Seeded tables of codes for the tests, and every calculation that can be made on one."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.metrics import registry
from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.agreement.kappa import CohenKappa
from reportgen.metrics.agreement.observed import SpecificAgreement
from reportgen.metrics.comparison.alt_test import (
    AdvantageProbability,
    CoderComparisons,
    WinningRate,
)
from reportgen.metrics.comparison.benchmark import benchmark, shared_items
from reportgen.metrics.comparison.paired import (
    AccuracyDifference,
    Holm,
    McNemar,
    Rivals,
    macro_f1_difference,
)
from reportgen.metrics.core.combined import MeanOverRuns
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sample import Origin
from reportgen.metrics.probabilities.calibration import CalibrationError, Confidences
from reportgen.metrics.probabilities.distributions import (
    JensenShannon,
    LabelDistributions,
    TotalVariation,
)
from reportgen.metrics.probabilities.forecasts import Forecasts
from reportgen.metrics.probabilities.losses import Brier, LogLoss
from reportgen.metrics.probabilities.ranking import Auroc, AveragePrecision, RankedItems
from reportgen.metrics.scales.one_way import OneWayIcc
from reportgen.metrics.scores.f1 import Macro
from reportgen.model.arrays import MISSING
from reportgen.model.scheme import Scheme


def scheme_of(level, size):
    """Numeric labels are unevenly spaced, and set number n holds the ones of n in binary."""
    if level == "set":
        bits = range((size - 1).bit_length())
        members = tuple(frozenset(bit for bit in bits if n >> bit & 1) for n in range(size))
        elements = tuple(f"e{bit}" for bit in bits)
        return Scheme(tuple(f"s{n}" for n in range(size)), level, True, {}, elements, members)
    if level in ("interval", "ratio"):
        return Scheme(tuple(f"{n**1.3 / 2:.4f}" for n in range(size)), level)
    near = (("c0", "c1", 0.25), ("c3", "c1", 0.5)) if level == "nominal" else ()
    return Scheme(tuple(f"c{n}" for n in range(size)), level, True, distances=near)


@dataclass(frozen=True)
class Study:
    """A row per item and a column per rater."""

    table: np.ndarray
    scheme: Scheme
    groups: np.ndarray | None = None

    def but(self, **changes):
        return replace(self, **changes)

    def patterns(self, raters=None):
        table = self.table if raters is None else self.table[:, list(raters)]
        names = [f"R{n}" for n in range(table.shape[1])]
        return Patterns.of_columns(list(table.T), self.scheme, names, self.groups)

    def with_invalid_replies(self, models, seed=0):
        """A tenth of the last columns' cells become invalid."""
        table = self.table.copy()
        replies = table[:, -models:]
        replies[np.random.default_rng(seed).random(replies.shape) < 0.1] = self.scheme.invalid
        return self.but(table=table)


def random_study(level="nominal", labels=4, raters=2, items=60, missing=0.0, groups=0, seed=0):
    random = np.random.default_rng(seed)
    truth = random.integers(labels, size=(items, 1))
    slip = random.integers(-(labels // 4) - 1, labels // 4 + 2, size=(items, raters))
    table = np.clip(truth + slip * (random.random(slip.shape) < 0.5), 0, labels - 1)
    table[random.random(table.shape) < missing] = MISSING
    group = random.integers(groups, size=items) if groups else None
    return Study(table, scheme_of(level, labels), group)


def of_coders(study):
    data = study.patterns()
    found = [(metric, data) for metric in registry.offered("coders") if metric.applies(data)]
    further = (OneWayIcc(False), OneWayIcc(True), KrippendorffAlpha("listed"), CohenKappa("listed"))
    found += [(metric, data) for metric in further if metric.applies(data)]
    return [*found, (SpecificAgreement(), data.binary(0))]


def of_a_model(study):
    """The first rater is gold and the last the model."""
    data = study.patterns((0, -1))
    metrics = (*registry.offered("model"), Macro("f1", predicted_too=True), CohenKappa("listed"))
    found = [(metric, data) for metric in metrics if metric.applies(data)]
    return found + [(metric, data.binary(0)) for metric in registry.offered("model by label")]


def of_runs(study):
    """The first rater is gold, and up to three of the last are runs of one model."""
    data = study.patterns((0, *range(1, study.table.shape[1])[-3:]))
    means = [MeanOverRuns(metric) for metric in registry.offered("model")]
    return [(mean, data) for mean in means if mean.applies(data)]


def of_rivals(study, runs):
    """The first rater is gold, and the last are two models with these numbers of runs."""
    first, both = runs[0], sum(runs)
    rivals = Rivals(("new", "old"), (range(1, first + 1), range(first + 1, both + 1)))
    data = rivals.shared_items(study.patterns((0, *range(-both, 0))))
    metrics = [AccuracyDifference(rivals), McNemar(rivals), Holm(0.02, [0.3, 0.02, 0.015])]
    if not study.scheme.numeric:
        metrics.append(macro_f1_difference(rivals))
    return [(metric, data) for metric in metrics]


def of_a_benchmark(study, runs):
    """The last raters are the model's runs, and all others are coders."""
    coders = study.table.shape[1] - runs
    data = shared_items(study.patterns(), coders)
    human, model, gap = benchmark(data, coders)
    comparisons = CoderComparisons.of(data, coders)
    metrics = (model, gap, WinningRate(comparisons, 0.1), AdvantageProbability(comparisons))
    return [(human, data.among(range(coders))), *((metric, data) for metric in metrics)]


def of_probabilities(gold, shares, votes, groups=None):
    """By name, each metric of a model's probabilities and its sample. A label's is the first."""
    origin = Origin(np.arange(len(gold)), np.arange(len(gold)), groups)
    forecasts = Forecasts.of(origin, gold, shares, shares.shape[1])
    ranked = RankedItems.of(origin, gold == 0, shares[:, 0])
    confidences = Confidences.of(origin, shares.max(axis=1), shares.argmax(axis=1) == gold)
    distributions = LabelDistributions.of(origin, votes.astype(float), shares)
    found = [
        (Brier(), forecasts),
        (LogLoss(), forecasts),
        (Auroc(), ranked),
        (AveragePrecision(), ranked),
        (CalibrationError(), confidences),
        (TotalVariation(), distributions),
        (JensenShannon(), distributions),
    ]
    return {metric.name: (metric, data) for metric, data in found}


def random_forecasts(items, prior, sharpness=1.0, coders=5, decimals=None, random=None):
    """Gold and the coders' votes follow true shares, which a model sharpens or flattens."""
    random = random or np.random.default_rng(items)
    true = random.dirichlet(prior, items).clip(1e-4)
    true /= true.sum(axis=1, keepdims=True)
    said = true**sharpness
    if decimals:
        said = (said / said.sum(axis=1, keepdims=True)).round(decimals)
    gold = random.multinomial(1, true).argmax(axis=1)
    return gold, said / said.sum(axis=1, keepdims=True), random.multinomial(coders, true)


def every_calculation(study):
    """Pairs of a calculation and its data, for all the roles that the raters could have."""
    raters = study.table.shape[1]
    one, two = study.with_invalid_replies(1), study.with_invalid_replies(min(2, raters - 1))
    found = of_coders(study) + of_a_model(one)
    if raters >= 3:
        found += of_runs(two) + of_rivals(two, (1, 1)) + of_a_benchmark(one, 1)
    if raters >= 4:
        found += of_rivals(two, (2, 1)) + of_a_benchmark(two, 2)
    return found


def values(calculations):
    return [(metric.kind.title, float(metric.estimate(data))) for metric, data in calculations]
