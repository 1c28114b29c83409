"""Items that get a label, a number or a set of labels on each of one or more variables."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from reportgen.analysis.core.evaluation import Panel
from reportgen.analysis.core.layer import Check, Layer, Task
from reportgen.analysis.core.matrix import Axis
from reportgen.analysis.doubts import check_reading
from reportgen.analysis.gold.standard import GoldStandard, Route, make_gold
from reportgen.analysis.panels.coders import CoderLabels
from reportgen.analysis.panels.replies import ModelLabels
from reportgen.analysis.tasks import checks
from reportgen.metrics import registry
from reportgen.model.arrays import Flags
from reportgen.model.estimate import Scope
from reportgen.model.study import Study, Variable

CHECKS = (
    check_reading,
    checks.constant_coders,
    checks.recoded_items,
    checks.unpaired_items,
    checks.few_items_agreed,
    checks.few_complete_items,
    checks.skewed_labels,
    checks.rare_labels,
    checks.unscored_items,
    checks.invalid_replies,
    checks.few_items_scored,
    checks.reused_test_split,
    checks.gold_ties,
    checks.silent_models,
)


class LabelLayer(Layer):
    """One variable, with the gold that follows from its ratings."""

    variable: Variable
    axis: Axis
    gold: GoldStandard
    details_labels = True
    coder_panel, model_panel = CoderLabels, ModelLabels

    def __init__(self, study: Study, variable: Variable, checks: Sequence[Check] = CHECKS) -> None:
        self.study, self.variable, self.checks = study, variable, checks
        self.name, self.plan = variable.name, variable.plan
        self.axis = Axis.of(variable.scheme, variable.ratings.code_counts())
        self.gold = make_gold(study, variable)
        if (scheme := self.gold.coders.scheme).means:
            self.variable = replace(variable, ratings=variable.ratings.on(scheme))
            self.axis = self.axis.with_means(scheme)

    def coders(self, round: str | None) -> Panel | None:
        ratings = self.variable.ratings.in_round(round)
        if len(ratings.raters) < 2:
            return None
        return self.coder_panel(self, ratings, Scope(self.name, round=round))

    def model(self, name: str, split: str | None, within: Flags) -> Panel | None:
        replies = self.variable.ratings.of_model(name)
        if self.study.settings.random_sample:
            # The rest of a corpus is scored nowhere, and makes no split of its own.
            within = within & (self.gold.routes != Route.UNRATED)
        replies = replies.where(within[replies.item])
        has_reference = len(self.gold.ratings) or len(self.gold.coders)
        if not has_reference or not (len(replies) or (split is None and replies.raters)):
            return None
        return self.model_panel(self, replies, within, Scope(self.name, split=split, model=name))

    def possible_metrics(self, side: str) -> Collection[str]:
        sides = {side, f"{side} by label"}
        return [metric.name for metric in registry.METRICS if sides & set(metric.kind.compares)]


class Categories(Task):
    """The task of a study that names no other."""

    name = "categories"

    def layers(self, study: Study) -> Iterator[Layer]:
        return (LabelLayer(study, variable) for variable in study.variables)
