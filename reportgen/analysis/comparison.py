"""The models of one split against each other."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from reportgen.analysis.evaluation import Evaluation, against_gold
from reportgen.analysis.gold import GoldStandard
from reportgen.analysis.ledger import Ledger
from reportgen.metrics.comparison.paired import (
    AccuracyDifference,
    Holm,
    McNemar,
    Rivals,
    macro_f1_difference,
)
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.settings import Plan

MOST_MODELS_WORKED = 10
"""With more models, a pair of them gets its values only."""


@dataclass(frozen=True, eq=False)
class Contrast:
    """`scope.model` minus `scope.versus`."""

    scope: Scope
    accuracy: Estimate
    macro_f1: Estimate | None
    p_value: Estimate
    adjusted: Estimate


@dataclass(frozen=True, eq=False)
class Comparison:
    """`ranking` holds the estimate by which each model is ranked, the best first.

    `groups` counts the groups behind the tests, where there are any.
    """

    scope: Scope
    ranking: tuple[Estimate, ...]
    macro_f1_leader: str | None
    contrasts: tuple[Contrast, ...]
    level: float
    groups: int | None
    has_runs: bool

    @property
    def leader(self) -> str:
        return self.ranking[0].scope.model or ""

    @property
    def same_items(self) -> bool:
        return len({e.n for e in (*self.ranking, *(c.accuracy for c in self.contrasts))}) == 1

    @property
    def is_tested(self) -> bool:
        """Whether the ranking's own metric has a paired comparison."""
        return self.ranking[0].metric in ("accuracy", "macro_f1")

    @property
    def too_few_groups(self) -> bool:
        """Whether flipping the groups' signs could not reach the level, whatever the data."""
        return bool(self.groups and 2 * 0.5**self.groups * len(self.contrasts) >= self.level)

    @property
    def adjustment_matters(self) -> bool:
        """Whether some rival would be told from the leader but for Holm's adjustment."""
        own = self._with_leader().values()
        return any(float(c.p_value) < self.level <= float(c.adjusted) for c in own)

    def rivals(self, beaten: bool) -> list[str]:
        """The other models that the leader is, or is not, shown to be better than."""
        return [name for name, own in self._with_leader().items() if self._wins(own) == beaten]

    def contenders(self, others: Sequence[Comparison]) -> list[str]:
        """The models that the leader of neither this nor any other comparison beats."""
        beaten = {name for one in (self, *others) for name in one.rivals(beaten=True)}
        return [name for e in self.ranking if (name := e.scope.model or "") not in beaten]

    def _with_leader(self) -> dict[str, Contrast]:
        by_pair = {frozenset((c.scope.model, c.scope.versus)): c for c in self.contrasts}
        others = (estimate.scope.model or "" for estimate in self.ranking[1:])
        return {name: by_pair[frozenset((self.leader, name))] for name in others}

    def _wins(self, contrast: Contrast) -> bool:
        sign = 1 if contrast.scope.model == self.leader else -1
        if self.ranking[0].metric == "accuracy":
            return sign * float(contrast.accuracy) > 0 and float(contrast.adjusted) < self.level
        interval = contrast.macro_f1.interval if contrast.macro_f1 and self.is_tested else None
        return bool(interval and min(sign * interval.low, sign * interval.high) > 0)


def compare_models(
    ledger: Ledger, gold: GoldStandard, evaluations: Sequence[Evaluation], plan: Plan, scope: Scope
) -> Comparison:
    worked, found = len(evaluations) <= MOST_MODELS_WORKED, []
    for earlier, later in combinations(evaluations, 2):
        own = scope.but(model=later.scope.model, versus=earlier.scope.model)
        middle = 1 + len(later.replies.raters)
        runs = range(1, middle), range(middle, middle + len(earlier.replies.raters))
        rivals = Rivals((own.model or "", own.versus or ""), runs)
        data = rivals.shared_items(
            against_gold(ledger, gold, later.replies.beside(earlier.replies))
        )
        metrics = [AccuracyDifference(rivals), McNemar(rivals)]
        if "macro_f1" in later.scores and "macro_f1" in earlier.scores:
            metrics.insert(1, macro_f1_difference(rivals))
        found.append((own, data, ledger.measure_all(metrics, data, own, worked=worked)))
    family = [p for _, _, each in found if (p := each["mcnemar_p"].value) is not None]
    contrasts = [
        Contrast(
            own,
            each["accuracy_difference"],
            each.get("macro_f1_difference"),
            each["mcnemar_p"],
            ledger.measure(
                Holm(float(each["mcnemar_p"]), family), data, own.but(variant="holm"), worked=worked
            ),
        )
        for own, data, each in found
    ]
    by_macro_f1 = _ranked([e.scores["macro_f1"] for e in evaluations if "macro_f1" in e.scores])
    grouped = [data.groups.shape[0] for _, data, _ in found if data.groups is not None]
    return Comparison(
        scope=scope,
        ranking=_ranked([_ranked_by(evaluation, plan) for evaluation in evaluations]),
        macro_f1_leader=by_macro_f1[0].scope.model
        if by_macro_f1 and not gold.coders.scheme.numeric
        else None,
        contrasts=tuple(contrasts),
        level=round(1 - ledger.study.settings.intervals.confidence, 10),
        groups=max(grouped, default=None),
        has_runs=any(evaluation.runs for evaluation in evaluations),
    )


def _ranked_by(evaluation: Evaluation, plan: Plan) -> Estimate:
    """Accuracy, which the paired test is about, unless the plan or a numeric scale overrides."""
    if evaluation.headline.metric == plan.metric or "ranks" in evaluation.headline.kind.roles:
        return evaluation.headline
    return evaluation.scores["accuracy"]


def _ranked(estimates: list[Estimate]) -> tuple[Estimate, ...]:
    """A model that answered under half as many items as another ranks below it."""
    most = max((estimate.n for estimate in estimates), default=0)

    def shortfall(estimate: Estimate) -> tuple[bool, float]:
        value = math.inf if estimate.value is None else -estimate.kind.merit(estimate.value)
        return 2 * estimate.n < most, value

    return tuple(sorted(estimates, key=shortfall))
