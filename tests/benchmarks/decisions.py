"""How often the decisions go wrong, by simulation: `python -m tests.benchmarks.decisions`."""

import sys

import numpy as np

from reportgen.metrics.agreement.kappa import CohenKappa
from reportgen.metrics.coders.differing import examine_coders
from reportgen.metrics.coders.margins import KappaMax
from reportgen.metrics.coders.rest import KappaWithRest, Preference, Severity
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.sampling.counts import OTHER, THIS, UNCODED, LabelCounts
from reportgen.metrics.sampling.prevalence import Prevalence, SampleShare
from reportgen.metrics.sampling.size import AssumedCoders, ItemsNeeded, Simulation
from reportgen.model.ratings import CodedRatings, Rater
from reportgen.model.settings import IntervalSettings
from tests.metrics.studies import scheme_of

SETTINGS = IntervalSettings(resamples=1000)


def team(random, coders, per_item, items, shares, level="nominal", skill=0.8, first=None, size=0):
    """Each coder knows the label with the chance `skill` (the first, `first`), or else guesses.

    In groups of `size` items, every coder has good and bad documents.
    """
    true = random.choice(len(shares), items, p=shares)
    item = np.repeat(np.arange(items), per_item)
    coder = random.random((items, coders)).argsort(axis=1)[:, :per_item].ravel()
    chance = np.where(coder == 0, skill if first is None else first, skill)
    groups = np.arange(items) // size if size else None
    if size:
        chance = chance + random.uniform(-0.2, 0.2, (items, coders))[groups[item], coder]
    guess = random.choice(len(shares), len(item), p=shares)
    label = np.where(random.random(len(item)) < chance, true[item], guess)
    raters = tuple(Rater(f"R{number}") for number in range(coders))
    scheme = scheme_of(level, len(shares))
    return Patterns.of(CodedRatings(item, coder, label, scheme, raters, items), groups)


TEAMS = {
    "2 coders, 100 items": (2, 2, 100, [0.5, 0.3, 0.2]),
    "3 coders, 30 items": (3, 3, 30, [0.5, 0.3, 0.2]),
    "3 coders, 300 items, a rare label": (3, 3, 300, [0.9, 0.1]),
    "5 coders, 200 items, a scale": (5, 5, 200, [0.1, 0.2, 0.4, 0.2, 0.1], "ordinal"),
    "4 coders, 20 groups of 15": (4, 4, 300, [0.5, 0.3, 0.2], "nominal", 0.75, None, 15),
    "10 coders, 100 items": (10, 10, 100, [0.7, 0.2, 0.1]),
    "200 workers, 10 items each": (200, 5, 400, [0.8, 0.15, 0.05]),
    "200 workers, 50 items each, a scale": (200, 10, 1000, [0.1, 0.2, 0.4, 0.2, 0.1], "ordinal"),
}


def named(design, studies, **changes):
    """The share of studies that name the first coder, and that name anyone else."""
    random, choices = np.random.default_rng(1), range(len(design[3]))
    teams = (team(random, *design, **changes) for _ in range(studies))
    differs = np.array([[one.differs for one in examine_coders(data, choices)] for data in teams])
    others = differs[:, 1:] if changes else differs
    return differs[:, 0].mean(), others.any(axis=1).mean()


def corpus(random, share, coded, recall, false_alarms, size=1, alike=0.0, items=4000):
    """Within a group of `size` items, labels correlate by `alike`, and so do the model's slips."""

    def chances(mean):
        if not alike:
            return mean
        spread = 1 / alike - 1
        return random.beta(mean * spread, (1 - mean) * spread, items // size).repeat(size)

    gold = random.random(items) < chances(share)
    model = random.random(items) < np.where(gold, chances(recall), chances(false_alarms))
    people = np.where(np.arange(items) < coded, np.where(gold, THIS, OTHER), UNCODED)
    groups = np.arange(items) // size if size > 1 else None
    return LabelCounts.of(np.arange(items), people, 1.0 * model, groups)


CORPORA = {
    "25%, 200 coded": (0.25, 200, 0.6, 0.03),
    "25%, 30 coded": (0.25, 30, 0.8, 0.05),
    "25%, 100 coded, a near-perfect model": (0.25, 100, 0.98, 0.005),
    "25%, 200 coded, a model at chance": (0.25, 200, 0.3, 0.3),
    "5%, 100 coded": (0.05, 100, 0.7, 0.02),
    "4%, 100 coded, a model that finds half": (0.04, 100, 0.5, 0.002),
    "2%, 100 coded": (0.02, 100, 0.6, 0.01),
    "2%, 300 coded": (0.02, 300, 0.6, 0.002),
    "0.5%, 200 coded": (0.005, 200, 0.5, 0.02),
    "25%, 20 groups of 10": (0.25, 200, 0.7, 0.05, 10, 0.3),
    "25%, 10 groups of 20": (0.25, 200, 0.7, 0.05, 20, 0.3),
    "25%, 5 groups of 40": (0.25, 200, 0.7, 0.05, 40, 0.2),
    "5%, 20 groups of 10": (0.05, 200, 0.6, 0.02, 10, 0.3),
}


def covered(metric, draw, truth, studies):
    """The share of intervals that hold the true value, and their mean width."""
    random = np.random.default_rng(2)
    intervals = [metric.estimate(draw(random), settings=SETTINGS).interval for _ in range(studies)]
    low, high = np.array([(one.low, one.high) for one in intervals if one]).T
    return ((low <= truth) & (truth <= high)).mean(), (high - low).mean()


def corpus_covered(design, studies, metric=None):
    return covered(metric or Prevalence(), lambda r: corpus(r, *design), design[0], studies)


def settled(shares, agreement, target, studies):
    """The items that a plan asks for, and the share of such studies that clear the target."""
    coders = AssumedCoders(scheme_of("nominal", len(shares)), np.array(shares), agreement, 2)
    simulation = Simulation(CohenKappa(), coders, SETTINGS)
    items = ItemsNeeded(simulation, agreement - target, side=-1).items
    random = np.random.default_rng(3)
    teams = (team(random, 2, 2, items, shares, skill=agreement**0.5) for _ in range(studies))
    lows = [CohenKappa().estimate(data, settings=SETTINGS).interval.low for data in teams]
    return items, np.mean(np.array(lows) >= target)


def main(studies):
    print("Studies that name a coder where all are alike; with one careless: that one, another")
    for name, design in TEAMS.items():
        alarms = named(design, studies)[1]
        careless = named(design[:5], studies // 5, first=0.3)
        print(f"  {name:40} {alarms:6.1%} {careless[0]:6.1%} {careless[1]:6.1%}")
    print("Coverage and width of a corpus's share: corrected, and the sample alone")
    for name, design in CORPORA.items():
        both = (corpus_covered(design, studies, metric) for metric in (Prevalence(), SampleShare()))
        print(f"  {name:40}", *(f"{share:6.1%} {width:.3f}" for share, width in both))
    print("Coverage of the measures of coders, with 30 and 150 items")
    measures = (
        (KappaWithRest(), 4, 0.64),
        (Preference(2), 4, 0),
        (Severity(), 4, 0),
        (KappaMax(), 2, 1),
    )
    for metric, coders, truth in measures:
        designs = [(coders, coders, n, [0.6, 0.3, 0.1], "ordinal") for n in (30, 150)]
        both = (covered(metric, lambda r, d=d: team(r, *d), truth, studies // 2) for d in designs)
        print(f"  {metric.kind.name:40}", *(f"{share:6.1%}" for share, _ in both))
    print("Planned studies that settle their target")
    for design in ([0.7, 0.3], 0.8, 0.667), ([0.9, 0.1], 0.9, 0.7), ([0.4, 0.3, 0.3], 0.85, 0.8):
        items, share = settled(*design, studies // 2)
        print(f"  {design!s:40} {items:6,} items {share:6.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
