"""Raters who are set against each other, and how well they turn out to match."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

from reportgen.analysis.core.comparison import Benchmark
from reportgen.analysis.core.judgement import Reliability, reliability, verdict_on
from reportgen.analysis.core.matrix import Matrix
from reportgen.analysis.core.recorder import Estimates, Recorder
from reportgen.metrics.core.metric import Calculation
from reportgen.metrics.core.sample import Sample
from reportgen.model.estimate import Estimate, Scope

MOST_CODERS_COMPARED = 25
"""A larger crowd is summarised coder by coder, and has no results for pairs."""


@dataclass(frozen=True, eq=False)
class Breakdown:
    """The results for one label, pair of coders, run or subset. `size` counts ratings or items.

    A label is `telling` if it was given often enough to be singled out.
    """

    name: str
    size: float
    estimates: Estimates
    telling: bool = True
    counts: Sequence[float] = ()
    matrix: Matrix | None = None

    @property
    def headline(self) -> Estimate:
        """The estimate that leads for a model's label, and else the first."""
        every = list(self.estimates.values())
        return next((e for e in every if "model by label" in e.kind.leads), every[0])

    @property
    def observed(self) -> Estimate:
        return _observed(self.estimates)


class Differences(NamedTuple):
    """What two models both answered, the scores to subtract, and a paired test of the first."""

    sample: Sample
    metrics: Sequence[Calculation[Any]]
    test: Calculation[Any] | None = None


class Panel(ABC):
    """Raters on some items: the coders of one round, or a model and its reference on one split.

    It measures itself as a whole and in parts, each when the sections ask it to.
    `n` counts the items compared. `unpaired` items have one coder, and `unscored` ones no reply.
    """

    scope: Scope
    n: int
    unpaired = unscored = 0
    unit = "item"

    @classmethod
    def of(cls, evaluation: Evaluation) -> Self:
        """An evaluation's panel, for code that is reached only with a panel of this kind."""
        assert isinstance(evaluation.panel, cls)
        return evaluation.panel

    @abstractmethod
    def scores(self, recorder: Recorder) -> Estimates: ...

    def design(self, offered: Iterable[str]) -> str:
        """The metric to lead with. It never follows from the values, which would flatter."""
        return next(iter(offered))

    def planned(
        self, metric: str | None, scores: Estimates, positive: Estimates
    ) -> Estimate | None:
        """The estimate that a plan names: of its `positive` label if that has it, else of all."""
        return (scores | positive).get(metric or "")

    def also_ranked_by(self, scores: Estimates) -> Estimate | None:
        """A second score, which is mentioned if another model leads by it."""
        return None

    @property
    def matrix(self) -> Matrix | None:
        return None

    def further(self, headline: Estimate, recorder: Recorder) -> Iterable[Estimate]:
        """Other readings of the scores, such as a baseline's."""
        return ()

    def by_label(self, recorder: Recorder) -> Iterable[Breakdown]:
        return ()

    def by_rater(self, recorder: Recorder) -> Iterable[Breakdown]:
        """Each pair of several coders, or each of a model's runs."""
        return ()

    def by_subset(self, headline: Estimate, recorder: Recorder) -> Iterable[Breakdown]:
        return ()

    def minus(self, other: Self) -> Differences:
        """A model's scores less another's."""
        raise NotImplementedError

    def benchmark(self, scores: Estimates, recorder: Recorder) -> Benchmark | None:
        """A model beside the coders, if they have items in common."""
        return None


@dataclass(frozen=True, eq=False)
class Evaluation:
    """How well a panel's raters match: coders each other, or a model its reference.

    `design` names the metric that the design calls for, and `headline` may follow the plan.
    Models are `ranked_by` the headline if it was planned, and else by the score that is tested.
    The `panel` is of whatever kind its layer makes, and holds what only that kind can tell:
    `Panel.of` gives it with its type.
    """

    panel: Panel
    scores: Estimates
    design: str
    headline: Estimate
    ranked_by: Estimate
    labels: tuple[Breakdown, ...]
    further: tuple[Estimate, ...]
    raters: tuple[Breakdown, ...]
    subsets: tuple[Breakdown, ...]

    @property
    def scope(self) -> Scope:
        return self.panel.scope

    @property
    def n(self) -> int:
        return self.panel.n

    @property
    def matrix(self) -> Matrix | None:
        return self.panel.matrix

    @property
    def pairs(self) -> tuple[Breakdown, ...]:
        return () if self.scope.model else self.raters

    @property
    def runs(self) -> tuple[Breakdown, ...]:
        return self.raters if self.scope.model else ()

    @property
    def reliability(self) -> Reliability | None:
        return reliability(self.headline)

    @property
    def observed(self) -> Estimate:
        """The plain share of matches: the coders' observed agreement, or a model's accuracy."""
        return _observed(self.scores)

    @property
    def right(self) -> int:
        """The items on which a model gave the gold label."""
        return round((self.observed.value or 0) * self.n)

    def variant(self, name: str | None) -> Estimates:
        return {e.metric: e for e in self.further if e.scope.variant == name}

    @property
    def baseline(self) -> Estimates:
        return self.variant("majority-baseline")

    @property
    def against_baseline(self) -> Literal["better", "open"] | None:
        """Whether the headline's whole interval is better than a constant answer's score."""
        baseline = self.baseline.get(self.headline.metric)
        if baseline is None or baseline.value is None or self.headline.interval is None:
            return None
        return "better" if verdict_on(self.headline, baseline.value) == "better" else "open"

    @property
    def valid_only(self) -> Estimates:
        return self.variant("valid-only")

    @property
    def hardest_labels(self) -> list[Breakdown]:
        return _worst_first(self.labels)

    @property
    def hardest_subsets(self) -> list[Breakdown]:
        return _worst_first(self.subsets)

    @property
    def weakest_label(self) -> Breakdown | None:
        hardest = self.hardest_labels
        return hardest[0] if len(hardest) > 1 and float(hardest[0].headline) < 1 else None


def _observed(estimates: Estimates) -> Estimate:
    return next(one for one in estimates.values() if "observed" in one.kind.roles)


def _worst_first(breakdowns: Iterable[Breakdown]) -> list[Breakdown]:
    known = (one for one in breakdowns if one.telling and one.headline.value is not None)
    return sorted(known, key=lambda one: one.headline.kind.merit(float(one.headline)))
