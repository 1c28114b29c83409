"""Everything that was found, ready to be shown."""

from __future__ import annotations

from dataclasses import dataclass

from reportgen.analysis.agreement import Agreement
from reportgen.analysis.benchmark import Benchmark
from reportgen.analysis.comparison import Comparison
from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.gold import Confusion, GoldStandard
from reportgen.analysis.labels import LabelShares
from reportgen.analysis.matrix import Axis
from reportgen.analysis.plan import Judgement
from reportgen.analysis.structure.findings import Findings
from reportgen.model.estimate import Estimate
from reportgen.model.notices.base import Notice
from reportgen.model.study import Study, Variable


@dataclass(frozen=True, eq=False)
class SplitResults:
    """The models on one split, in the order given; `name` is None where there are no splits."""

    name: str | None
    evaluations: tuple[Evaluation, ...]
    benchmarks: tuple[Benchmark, ...]
    comparison: Comparison | None


@dataclass(frozen=True, eq=False)
class VariableResults:
    """`rounds` and `splits` each end with the one that the report leads with."""

    variable: Variable
    axis: Axis
    shares: LabelShares
    rounds: tuple[Agreement, ...]
    gold: GoldStandard
    confusions: tuple[Confusion, ...]
    splits: tuple[SplitResults, ...]
    judgements: tuple[Judgement, ...]

    @property
    def name(self) -> str:
        return self.variable.name

    @property
    def agreement(self) -> Agreement | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def shows_gold(self) -> bool:
        """Whether gold was given, or made in order to score a model."""
        return self.gold.given or any(r.role == "model" for r in self.variable.ratings.raters)

    def evaluations_of(self, model: str) -> list[Evaluation]:
        return [e for split in self.splits for e in split.evaluations if e.scope.model == model]

    def benchmark_of(self, evaluation: Evaluation) -> Benchmark | None:
        every = (benchmark for split in self.splits for benchmark in split.benchmarks)
        return next((one for one in every if one.scope == evaluation.scope), None)


@dataclass(frozen=True, eq=False)
class Results:
    """`notices` has the warnings first. `structure` is of trees and their collocations, of spans,
    or of senses; the variable that holds senses has no rounds or splits of its own.
    """

    study: Study
    variables: tuple[VariableResults, ...]
    estimates: tuple[Estimate, ...]
    notices: tuple[Notice, ...]
    structure: tuple[Findings, ...] = ()

    @property
    def warnings(self) -> list[Notice]:
        return [notice for notice in self.notices if notice.severity == "warning"]

    @property
    def weakest(self) -> VariableResults | None:
        """Of a codebook's variables, the one with the lowest headline agreement."""
        values = {
            own: own.agreement.headline.value
            for own in self.variables
            if own.agreement and own.agreement.headline.value is not None
        }
        return min(values, key=values.__getitem__) if len(values) > 1 else None
