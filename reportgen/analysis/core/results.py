"""Everything that was found, ready to be shown."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from reportgen.analysis.core.comparison import Benchmark, Comparison
from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.judgement import Judgement
from reportgen.analysis.core.layer import Layer, Task
from reportgen.analysis.core.lookup import look_up
from reportgen.analysis.core.matrix import Axis
from reportgen.analysis.gold.standard import GoldStandard
from reportgen.model.estimate import Estimate
from reportgen.model.notices.base import Notice
from reportgen.model.study import Study, Variable

MOST_DETAILED = 3


@dataclass(frozen=True, eq=False)
class SplitResults:
    """The models on one split, in the order given; `name` is None where there are no splits."""

    name: str | None
    evaluations: tuple[Evaluation, ...]
    benchmarks: tuple[Benchmark, ...] = ()
    comparison: Comparison | None = None

    @property
    def ranking(self) -> list[Evaluation]:
        if self.comparison is None:
            return list(self.evaluations)
        by_model = {one.scope.model: one for one in self.evaluations}
        return [by_model[estimate.scope.model] for estimate in self.comparison.ranking]

    @property
    def best(self) -> Evaluation:
        return self.ranking[0]

    @property
    def leading_score(self) -> Estimate:
        return self.comparison.ranking[0] if self.comparison else self.best.headline

    @property
    def benchmark(self) -> Benchmark | None:
        """That of the best model that has one."""
        by_scope = {one.scope: one for one in self.benchmarks}
        return next((by_scope[one.scope] for one in self.ranking if one.scope in by_scope), None)


@dataclass(frozen=True, eq=False)
class LayerResults:
    """What each section found of one layer, by the section's name.

    `rounds` and `splits` each end with the one that the report leads with.
    """

    layer: Layer
    findings: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.layer.name

    @property
    def rounds(self) -> tuple[Evaluation, ...]:
        return self.findings.get("agreement", ())

    @property
    def splits(self) -> tuple[SplitResults, ...]:
        return self.findings.get("comparison") or self.findings.get("models", ())

    @property
    def judgements(self) -> tuple[Judgement, ...]:
        return self.findings.get("plan", ())

    @property
    def agreement(self) -> Evaluation | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def split(self) -> SplitResults | None:
        return self.splits[-1] if self.splits else None

    @property
    def leading(self) -> list[Evaluation]:
        """The last round's coders, and the models on the last split."""
        return [*self.rounds[-1:], *(self.split.evaluations if self.split else ())]

    @property
    def evaluations(self) -> list[Evaluation]:
        """Every model on every split."""
        return [one for split in self.splits for one in split.evaluations]

    @property
    def reliable(self) -> str:
        """Where the coders' whole interval lies beside the planned target, or else the usual bar.

        "yes", "tentative", "no" or "open"; and "unknown" without a value or a bar.
        """
        if self.agreement is None or self.agreement.headline.value is None:
            return "unknown"
        if judgement := self.judgement_of(self.agreement):
            return {"met": "yes", "missed": "no"}.get(judgement.verdict, "open")
        if (usual := self.agreement.reliability) is None:
            return "unknown"
        return usual.verdict if usual.verdict in ("yes", "tentative", "no") else "open"

    def judgement_of(self, evaluation: Evaluation) -> Judgement | None:
        model = evaluation.scope.model
        return next((one for one in self.judgements if one.estimate.scope.model == model), None)

    def evaluations_of(self, model: str) -> list[Evaluation]:
        return [one for one in self.evaluations if one.scope.model == model]

    def benchmark_of(self, evaluation: Evaluation) -> Benchmark | None:
        every = (benchmark for split in self.splits for benchmark in split.benchmarks)
        return next((one for one in every if one.scope == evaluation.scope), None)

    # Only a layer of labels has the rest.

    @property
    def variable(self) -> Variable:
        assert self.layer.variable
        return self.layer.variable

    @property
    def gold(self) -> GoldStandard:
        assert self.layer.gold
        return self.layer.gold

    @property
    def axis(self) -> Axis:
        assert self.layer.axis
        return self.layer.axis

    @property
    def shows_gold(self) -> bool:
        """Whether gold was given, or made in order to score a model."""
        return self.gold.given or self.variable.ratings.has("model")


@dataclass(frozen=True, eq=False)
class StudyResults:
    """The results of a whole study. `notices` has the warnings first."""

    study: Study
    task: Task
    layers: tuple[LayerResults, ...]
    estimates: tuple[Estimate, ...]
    notices: tuple[Notice, ...]

    @property
    def main(self) -> list[LayerResults]:
        """The layers that the report leads with."""
        return [one for one in self.layers if not one.layer.folder]

    @property
    def variables(self) -> list[LayerResults]:
        """The layers that hold labels."""
        return [one for one in self.layers if one.layer.variable]

    @property
    def warnings(self) -> list[Notice]:
        return [notice for notice in self.notices if notice.severity == "warning"]

    @property
    def weakest(self) -> LayerResults | None:
        """Of a codebook's variables, the one with the lowest headline agreement."""
        variables = (one for one in self.main if one.layer.variable)
        headlines = ((one, one.agreement.headline) for one in variables if one.agreement)
        merits = {one: e.kind.merit(e.value) for one, e in headlines if e.value is not None}
        return min(merits, key=merits.__getitem__) if len(merits) > 1 else None

    @property
    def detailed(self) -> list[LayerResults]:
        """The layers that a short account gives in full: of a large codebook, only the weakest."""
        main = self.main
        if len(main) <= MOST_DETAILED:
            return main
        return [one for one in main if one.layer.page or one is (self.weakest or main[0])]

    @property
    def of_best_model(self) -> Estimate | None:
        """The score by which the best model leads, on the first layer that a model answered."""
        split = next((one.split for one in self.main if one.split), None)
        return split.leading_score if split else None

    @property
    def headline(self) -> Estimate | None:
        """The estimate that stands for the study: the coders', of a codebook the weakest."""
        first = self.main[0] if self.main[0].layer.page else self.weakest
        agreed = (one.agreement for one in (first, *self.main) if one and one.agreement)
        return next((one.headline for one in agreed), self.of_best_model)

    def get(self, metric: str, **scope: Any) -> Estimate:
        """The one estimate of a metric in a scope, such as `model="gpt"` or `label="hedge"`.

        An omitted round or split is the one that the report leads with. Raises `NoSuchEstimate`.
        """
        leading = [one.scope for layer in self.layers for one in layer.leading]
        return look_up(self.estimates, metric, scope, leading)
