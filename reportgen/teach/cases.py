"""The bundled studies, as the lessons use them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from reportgen import progress
from reportgen.analysis.core.comparison import Benchmark, Contrast
from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.items import patterns, splits
from reportgen.analysis.core.recorder import Recorder
from reportgen.analysis.core.results import LayerResults
from reportgen.analysis.on_demand import MetricsOnDemand
from reportgen.analysis.panels.replies import against_gold
from reportgen.analysis.sections.comparison import benchmarks, compare
from reportgen.analysis.sections.corpus import ThreeShares, corpus_shares
from reportgen.analysis.sections.evaluations import evaluate
from reportgen.analysis.tasks.categories import LabelLayer
from reportgen.metrics.agreement.kappa import CohenKappa
from reportgen.metrics.core.tables import names
from reportgen.metrics.sampling.size import (
    STUDIES_IN_A_REPORT,
    AssumedCoders,
    ItemsNeeded,
    Simulation,
)
from reportgen.model.estimate import Estimate
from reportgen.model.scheme import Scheme
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Equation, solve
from reportgen.model.table import Column, Table
from reportgen.read import read_study
from reportgen.resources import EXAMPLES


class Case:
    """A bundled study that a lesson works through.

    Nothing is measured until it is asked for, as every report pays for the lessons it holds.
    """

    def __init__(self, name: str) -> None:
        # The user named none of these files, and would wonder to see them being read.
        with progress.watched_by(None):
            self.study = read_study([EXAMPLES / name])
        self.variable = self.study.variables[0]
        self._ratings, self._recorder = self.variable.ratings, Recorder(self.study)
        self._layer = LabelLayer(self.study, self.variable)
        self.gold = self._layer.gold

    def coders(self, round: str | None = None) -> MetricsOnDemand:
        return MetricsOnDemand(patterns(self._ratings.in_round(round), self.study.items))

    def against_gold(self, rater: str) -> MetricsOnDemand:
        given = self._ratings.by(lambda one: one.name == rater)
        return MetricsOnDemand(against_gold(self.gold, given, self.study.items))

    def evaluation(self, model: str, split: str | None = None) -> Evaluation:
        panel = self._layer.model(model, split, splits(self.study.items)[split])
        assert panel
        return evaluate(panel, self.variable.plan, self._recorder)

    def benchmark(self, evaluation: Evaluation) -> Benchmark | None:
        return next(benchmarks([evaluation], self._recorder), None)

    def contrast(self, *two: Evaluation) -> Contrast:
        """The second minus the first."""
        comparison = compare(two, self._recorder.at(two[0].scope))
        assert comparison
        return comparison.contrasts[0]

    def corpus(self, label: str) -> ThreeShares:
        """By the study's first model."""
        found, evaluation = LayerResults(self._layer), self.evaluation(self.study.models[0].name)
        shares = corpus_shares(found, evaluation, self._recorder)
        assert shares
        return next(one for one in shares.labels if one.label == label)

    def sheet(self, heading: str) -> Table:
        """Each item's text, under this heading, and every rater's label."""
        assert self.study.items.texts is not None
        raters = sorted(enumerate(self._ratings.raters), key=lambda one: one[1].role == "gold")
        return Table.of(
            Column(heading, self.study.items.texts),
            *(
                Column(
                    "Gold" if rater.role == "gold" else rater.name,
                    names(self.variable.scheme, self._ratings.column(place)),
                )
                for place, rater in raters
            ),
        )

    def texts(self, rater: str, gold: str, given: str) -> Sequence[str]:
        """Of the items that have this gold label, and this label from the rater."""
        assert self.study.items.texts is not None
        labels = self.variable.scheme.labels
        rated = self._ratings.by(lambda one: one.name == rater).column(0)
        wanted = (self.gold.labels == labels.index(gold)) & (rated == labels.index(given))
        return self.study.items.texts[np.flatnonzero(wanted)].tolist()


case = cache(Case)


class Planned:
    """The sizes of a study with two coders and two labels, of which the first has this share."""

    def __init__(self, share: float, kappa: float) -> None:
        scheme, shares = Scheme(("yes", "no"), declared=True), np.array([share, 1 - share])
        coders, self._kappa = AssumedCoders(scheme, shares, kappa, 2), kappa
        self._simulation = Simulation(
            CohenKappa(), coders, IntervalSettings(), studies=STUDIES_IN_A_REPORT
        )

    def for_margin(self, margin: float) -> Estimate:
        return ItemsNeeded(self._simulation, margin).estimate()

    def to_clear(self, target: float) -> Estimate:
        return ItemsNeeded(self._simulation, self._kappa - target, side=-1).estimate()


planned = cache(Planned)


def equation_for(estimate: Estimate, symbol: str) -> Equation:
    """The equation of an estimate's working that gives this symbol."""
    name = solve(f"{symbol} = 0").name
    return next(e for step in estimate.steps for e in step.equations if e.name == name)


class AlphaByHand(NamedTuple):
    """The short way to nominal α's D_e, and the wrong answers that two common slips give."""

    expected_agreement: Equation
    expected_disagreement: Equation
    agreement_for_disagreement: Equation
    pairs_counted_once: Equation


def alpha_by_hand(ratings: MetricsOnDemand) -> AlphaByHand:
    totals = ratings.data.rater_counts().sum(axis=0)
    observed = equation_for(ratings["krippendorff_alpha"], "D_o")
    agreement = solve(
        "A_e = sum(n_c * (n_c - 1), c) / (n * (n - 1))", n_c=totals[totals > 0], n=totals.sum()
    )
    expected = solve("D_e = 1 - A_e", A_e=agreement)
    return AlphaByHand(
        agreement,
        expected,
        solve("wrong = 1 - D_o / A_e", D_o=observed, A_e=agreement),
        solve("wrong = 1 - H / D_e", H=observed.result / 2, D_e=expected),
    )
