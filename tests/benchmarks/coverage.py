"""How often the default 95% intervals hold the true value.

python -m tests.benchmarks.coverage [--set NAME] [--studies N] [--only TEXT] [--all]
"""

import argparse
import sys
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, partial

import numpy as np

from reportgen.metrics import registry
from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.agreement.kappa import CohenKappa
from reportgen.metrics.agreement.observed import SpecificAgreement
from reportgen.metrics.comparison.alt_test import AdvantageProbability, CoderComparisons
from reportgen.metrics.comparison.benchmark import benchmark, shared_items
from reportgen.metrics.comparison.paired import AccuracyDifference, Rivals, macro_f1_difference
from reportgen.metrics.core.combined import MeanOverRuns
from reportgen.metrics.scales.one_way import OneWayIcc
from reportgen.model.settings import IntervalSettings
from tests.benchmarks.simulated import Design, Forecaster

ITEMS = (20, 50, 200)
TURNS = 6
"""A setting near the target gets up to this many times the studies."""
LEAST, MEAN = 0.90, (0.93, 0.97)

KAPPAS = "conger_kappa krippendorff_alpha gwet_ac1 percent_agreement specific_agreement"
SCORES = "accuracy precision recall f1 macro_f1 mcc accuracy_difference macro_f1_difference"
OTHER_SCORES = "macro_precision macro_recall weighted_f1 accuracy_over_runs macro_f1_over_runs"
SCALES = "krippendorff_alpha icc_2_1 icc_3_k kendall_w"
WEIGHTED = "cohen_kappa_linear cohen_kappa_quadratic gwet_ac2 mae adjacent_accuracy"
SETS = "krippendorff_alpha krippendorff_alpha_masi krippendorff_alpha_jaccard"
GROUPED = "conger_kappa accuracy f1 macro_f1 accuracy_difference"

DESIGNS = {
    Design("nominal", "equal", 2, 0.85): f"{KAPPAS} {SCORES} benchmark_gap",
    Design("nominal", "equal", 2, 0.3): f"{KAPPAS} {SCORES}",
    Design("nominal", "90/10", 2, 0.85): f"{KAPPAS} {SCORES} {OTHER_SCORES} benchmark_gap",
    Design("nominal", "90/10", 2, 0.3): "cohen_kappa specific_agreement mcc f1 macro_f1",
    Design("nominal", "90/10", 3, 0.5): f"{KAPPAS} {SCORES} light_kappa benchmark_model",
    Design("nominal", "uneven", 3, 0.6, 0.2): f"{KAPPAS} {SCORES} {OTHER_SCORES} benchmark_gap",
    Design("nominal", "equal", 5, 0.85): "fleiss_kappa krippendorff_alpha advantage_probability",
    Design("nominal", "90/10", 5, 0.85, 0.2): f"{KAPPAS} fleiss_kappa",
    Design("nominal", "12 labels", 2, 0.6): "cohen_kappa macro_f1 weighted_f1 mcc",
    Design("ordinal", "bell", 2, 0.85): f"{SCALES} {WEIGHTED} benchmark_gap",
    Design("ordinal", "top-heavy", 2, 0.6): f"{SCALES} {WEIGHTED}",
    Design("ordinal", "top-heavy", 5, 0.9, 0.1): f"{SCALES} gwet_ac2",
    Design("interval", "bell", 3, 0.9): f"{SCALES} mae advantage_probability",
    Design("interval", "normal", 2, 0.85): f"{SCALES} mae benchmark_gap",
    Design("interval", "lognormal", 3, 0.7, 0.1): f"{SCALES} mae",
    Design("ratio", "lognormal", 4, 0.7, 0.2): "krippendorff_alpha",
    Design("set", "4 labels", 2, 0.85): f"{SETS} micro_f1 macro_f1",
    Design("set", "4 labels", 3, 0.5, 0.2): f"{SETS} micro_f1 macro_f1",
    Design("nominal", "equal", 2, 0.6, groups=3): GROUPED,
    Design("nominal", "90/10", 2, 0.6, groups=5): GROUPED,
    Design("nominal", "uneven", 3, 0.6, groups=10): f"{GROUPED} benchmark_gap",
    Design("ordinal", "bell", 3, 0.7, groups=5): f"{SCALES} mae",
}

CROWDS = "krippendorff_alpha fleiss_kappa specific_agreement"
PAIRS = "pearson_r spearman_rho kendall_tau_b lin_ccc rmse mean_difference"
PROBABILITIES = (
    "brier log_loss auroc average_precision calibration_error total_variation jensen_shannon"
)
LISTED = "listed_alpha listed_kappa specificity"

SETS_OF_DESIGNS = {
    "core": DESIGNS,
    "extended": {
        Design("nominal", "90/10", 8, 0.09): CROWDS,
        Design("nominal", "90/10", 20, 0.09): "krippendorff_alpha",
        Design("nominal", "90/10", 8, 0.85): "krippendorff_alpha",
        Design("nominal", "90/10", 20, 0.3, crowd=True): CROWDS,
        Design("nominal", "uneven", 4, 0.2, bias=0.6): f"conger_kappa {LISTED}",
        Design("ordinal", "bell", 2, 0.85, bias=0.3): PAIRS,
        Design("interval", "normal", 2, 0.5, bias=0.3): PAIRS,
        Design("ordinal", "top-heavy", 2, 0.4, bias=0.5): PAIRS,
        Design("interval", "lognormal", 2, 0.8): PAIRS,
        Design("interval", "bell", 8, 0.7, crowd=True): "one_way_1 one_way_k",
        Forecaster((1, 1, 1), 1.0): PROBABILITIES,
        Forecaster((0.2, 0.6), 2.0): PROBABILITIES,
    },
    # No method was chosen or changed by what these gave.
    "held-out": {
        Design("nominal", "95/5", 12, 0.15): "krippendorff_alpha gwet_ac1",
        Design("nominal", "80/15/5", 20, 0.05, bias=0.4): "krippendorff_alpha conger_kappa",
        Design("nominal", "80/15/5", 15, 0.5, crowd=True, bias=0.4): CROWDS,
        Design("ordinal", "top-heavy", 10, 0.15, 0.3): "krippendorff_alpha",
        Design("nominal", "80/15/5", 2, 0.7): LISTED,
        Design("ordinal", "uneven", 2, 0.6, bias=0.2): PAIRS,
        Design("ratio", "lognormal", 2, 0.6, bias=0.2): PAIRS,
        Design("interval", "normal", 6, 0.4, 0.5, bias=0.3): "one_way_1 one_way_k",
        Forecaster((0.3, 0.3, 0.3, 0.3), 0.6, coders=3, decimals=3): PROBABILITIES,
    },
}
_FURTHER = {
    "listed_alpha": KrippendorffAlpha("listed"),
    "listed_kappa": CohenKappa("listed"),
    "one_way_1": OneWayIcc(False),
    "one_way_k": OneWayIcc(True),
}


def _by_name(metrics):
    return {metric.kind.name: metric for metric in metrics}


def calculation(name, patterns, coders):
    """The metric of this name and its data. A metric of one label takes the first."""
    gold, better, worse = range(coders, coders + 3)
    if metric := _by_name(registry.offered("coders")).get(name):
        return metric, patterns(range(coders))
    if metric := _FURTHER.get(name):
        return metric, patterns(range(2 if "a pair" in metric.kind.requires else coders))
    if name == "specific_agreement":
        return SpecificAgreement(), patterns(range(coders)).binary(0)
    if metric := _by_name(registry.offered("model")).get(name):
        return metric, patterns((gold, better))
    if metric := _by_name(registry.offered("model by label")).get(name):
        return metric, patterns((gold, better)).binary(0)
    if name.endswith("_over_runs"):
        metric = _by_name(registry.offered("model"))[name.removesuffix("_over_runs")]
        return MeanOverRuns(metric), patterns((gold, better, worse))
    rivals = Rivals(("better", "worse"), ([1], [2]))
    if metric := _by_name([AccuracyDifference(rivals), macro_f1_difference(rivals)]).get(name):
        return metric, patterns((gold, better, worse))
    data = shared_items(patterns((*range(coders), better)), coders)
    if name == "advantage_probability":
        return AdvantageProbability(CoderComparisons.of(data, coders)), data
    return _by_name(benchmark(data, coders)[1:])[name], data


def calculations(design, study):
    """What gives a metric and its data by name, in a study drawn from this design."""
    if isinstance(design, Forecaster):
        return study.get
    return partial(calculation, patterns=cache(study.patterns), coders=design.coders)


@dataclass
class Tally:
    """The studies of one setting in which one metric had a value."""

    design: Design
    items: int
    metric: str
    truth: float
    intervals: list = field(default_factory=list)
    withheld: int = 0
    in_first_turn: int = 0

    def add(self, estimate, turn):
        if estimate.interval:
            self.intervals.append(estimate.interval)
            self.in_first_turn += turn == 0
        else:
            self.withheld += estimate.value is not None

    def coverage(self, first=None):
        return np.mean([each.low <= self.truth <= each.high for each in self.intervals[:first]])

    def in_doubt(self):
        """Whether chance could have put the coverage on the wrong side of the target."""
        return (
            abs(self.coverage() - LEAST) < 1.5 * (LEAST * (1 - LEAST) / len(self.intervals)) ** 0.5
        )

    def warned(self):
        return np.mean([bool(each.caveat) for each in self.intervals])

    def falls_short(self):
        """Below the target, and mostly with no word of it."""
        return self.coverage() < LEAST and self.warned() < 0.5

    def __str__(self):
        above = np.mean([each.low > self.truth for each in self.intervals])
        width = np.mean([each.high - each.low for each in self.intervals])
        return (
            f"{self.coverage():6.1%} {self.metric:27}{self.items:4} items, {self.design}: "
            f"too high {above:.0%}, width {width:.2f}, caveat {self.warned():.0%}, "
            f"withheld {self.withheld}"
        )


def simulate(design, names, sizes, studies, resamples):
    """A `Tally` for each size and metric."""
    population, truths = calculations(design, design.population()), {}
    for name in names:
        metric, data = population(name)
        truths[name] = metric.estimate(data).value
    for items in sizes:
        random = np.random.default_rng([zlib.crc32(str(design).encode()), items])
        tallies = running = [Tally(design, items, name, truths[name]) for name in names]
        for turn in range(TURNS):
            for seed in range(turn * studies, (turn + 1) * studies):
                drawn = calculations(design, design.study(items, random))
                for tally in running:
                    metric, data = drawn(tally.metric)
                    settings = IntervalSettings(resamples=resamples, seed=seed)
                    tally.add(metric.estimate(data, settings=settings), turn)
            running = [tally for tally in running if tally.intervals and tally.in_doubt()]
            if not running:
                break
        yield from (tally for tally in tallies if tally.intervals)


def mean_coverage(tallies):
    """Of the first turn alone, as giving only doubtful settings more would flatter the mean."""
    return np.mean([tally.coverage(tally.in_first_turn) for tally in tallies])


def summary(name, tallies):
    line = f"{name:27}{len(tallies):4} settings, mean {mean_coverage(tallies):.1%}"
    for warned, title in ((False, "worst"), (True, "with a caveat")):
        found = [tally.coverage() for tally in tallies if (tally.warned() >= 0.5) == warned]
        line += f", {title} {min(found):.1%}" if found else ""
    return line


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=SETS_OF_DESIGNS, default="core", help="of settings")
    parser.add_argument("--items", type=int, nargs="+", default=ITEMS, help="sizes of a study")
    parser.add_argument("--studies", type=int, default=150, help="studies per setting")
    parser.add_argument(
        "--resamples", type=int, default=1000, help="fewer than a report, for speed"
    )
    parser.add_argument("--only", nargs="+", default=[""], help="part of a metric or design")
    parser.add_argument("--all", action="store_true", help="print every setting")
    options = parser.parse_args()
    by_metric = defaultdict(list)
    for design, names in SETS_OF_DESIGNS[options.set].items():
        chosen = [n for n in names.split() if any(t in f"{n} {design}" for t in options.only)]
        if not chosen:
            continue
        for tally in simulate(design, chosen, options.items, options.studies, options.resamples):
            by_metric[tally.metric].append(tally)
            if options.all or tally.coverage() < LEAST:
                print(tally, flush=True)
    every = [tally for tallies in by_metric.values() for tally in tallies]
    for name, tallies in [*sorted(by_metric.items()), ("all", every)]:
        print(summary(name, tallies))
    mean = mean_coverage(every)
    return int(any(tally.falls_short() for tally in every) or not MEAN[0] <= mean <= MEAN[1])


if __name__ == "__main__":
    sys.exit(main())
