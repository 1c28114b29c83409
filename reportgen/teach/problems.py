"""Practice problems, drawn at random until their numbers suit a pencil."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import NamedTuple

import numpy as np

from reportgen.analysis.on_demand import MetricsOnDemand
from reportgen.metrics.core.patterns import Patterns
from reportgen.model.arrays import MISSING, Ints
from reportgen.model.estimate import Estimate
from reportgen.model.scheme import Scheme

LONGEST_DENOMINATOR = 60
"""Of an answer, as a fraction in its lowest terms."""
CODERS = ("Coder A", "Coder B", "Coder C")
AGAINST_GOLD = ("Gold", "Model")


class Theme(NamedTuple):
    """What is labelled, and how. Of two labels, the first is the one looked for."""

    unit: str
    labels: tuple[str, ...]


TWO_LABELS = (
    Theme("sentence", ("hedge", "plain")),
    Theme("clause", ("passive", "active")),
    Theme("post", ("ironic", "sincere")),
    Theme("phrase", ("metaphor", "literal")),
    Theme("word", ("borrowed", "native")),
)
THREE_LABELS = (
    Theme("word", ("noun", "verb", "adjective")),
    Theme("utterance", ("question", "request", "statement")),
    Theme("name", ("person", "place", "company")),
    Theme("error", ("grammar", "spelling", "word choice")),
    Theme("link", ("cause", "contrast", "time")),
)


@dataclass(frozen=True, eq=False)
class Problem:
    """One practice problem. `kind` names its wording, and `answers` are in the order asked for."""

    kind: str
    unit: str
    given: MetricsOnDemand
    answers: tuple[Estimate, ...]


def draw_problems(seed: int) -> list[Problem]:
    """An easier and a harder problem each for κ, α and F1, no two on the same theme."""
    random = Random(seed)
    two, three = random.sample(TWO_LABELS, 3), random.sample(THREE_LABELS, 3)
    plan = (
        (_kappa, two[0]),
        (_kappa, three[0]),
        (_alpha, three[1]),
        (_alpha_with_gaps, two[1]),
        (_f1, two[2]),
        (_macro_f1, three[2]),
    )
    return [_suitable(draw, theme, random) for draw, theme in plan]


def _suitable(draw: Callable[[Theme, Random], Problem], theme: Theme, random: Random) -> Problem:
    while True:
        problem = draw(theme, random)
        values = [float(answer) for answer in problem.answers]
        # Equal answers would let a student who mixed two measures up get away with it.
        different = len({round(value, 9) for value in values}) == len(values)
        every_label = problem.given.data.rater_counts()[:, :-1].all()
        if different and every_label and all(map(_suits_a_pencil, values)):
            return problem


def _suits_a_pencil(value: float) -> bool:
    return 0.2 < value < 0.95 and math.isclose(
        Fraction(value).limit_denominator(LONGEST_DENOMINATOR), value, rel_tol=1e-12
    )


def _kappa(theme: Theme, random: Random) -> Problem:
    """Totals in whole tenths of the items keep every share and product short."""
    n = random.choice((20, 40, 50) if len(theme.labels) == 2 else (40, 50))
    while True:
        table = _labelled(random, theme, n, raters=2)
        if not any((np.bincount(labels) % (n // 10)).any() for labels in table):
            given = _measured(table, theme, CODERS)
            return Problem("kappa", theme.unit, given, (given["cohen_kappa"],))


def _alpha(theme: Theme, random: Random) -> Problem:
    given = _measured(_labelled(random, theme, random.choice((8, 10)), raters=2), theme, CODERS)
    return Problem("alpha", theme.unit, given, (given["krippendorff_alpha"],))


def _alpha_with_gaps(theme: Theme, random: Random) -> Problem:
    table = _labelled(random, theme, 7, raters=3)
    for item in random.sample(range(7), 3):
        table[random.randrange(3), item] = MISSING
    given = _measured(table, theme, CODERS)
    return Problem("alpha_with_gaps", theme.unit, given, (given["krippendorff_alpha"],))


def _f1(theme: Theme, random: Random) -> Problem:
    given = _measured(_labelled(random, theme, 16, raters=2), theme, AGAINST_GOLD)
    sought = given.label(theme.labels[0])
    return Problem("f1", theme.unit, given, (sought["precision"], sought["recall"], sought["f1"]))


def _macro_f1(theme: Theme, random: Random) -> Problem:
    given = _measured(_labelled(random, theme, 30, raters=2), theme, AGAINST_GOLD)
    return Problem("macro_f1", theme.unit, given, (given["macro_f1"], given["micro_f1"]))


def _labelled(random: Random, theme: Theme, n: int, raters: int) -> Ints:
    """A line per rater, each of whom mostly gives an item's true label and else guesses."""
    codes = range(len(theme.labels))
    truth = random.choices(codes, weights=[2 + code for code in codes], k=n)
    return np.array(
        [
            [true if random.random() < 0.78 else random.choice(codes) for true in truth]
            for _ in range(raters)
        ]
    )


def _measured(table: Ints, theme: Theme, raters: Sequence[str]) -> MetricsOnDemand:
    scheme = Scheme(theme.labels, declared=True)
    return MetricsOnDemand(Patterns.of_columns(list(table), scheme, raters[: len(table)]))
