"""What limits a study's results, in its design and its data."""

from collections.abc import Sequence
from typing import Literal

from reportgen.model.notices.base import (
    Coder,
    Label,
    Name,
    Notice,
    Term,
    Text,
)


class UnpairedItems(Notice):
    """Items have one rating, so agreement rests on the `used` others."""

    code, title = "unpaired-items", "Items with one rating"

    count: int
    used: int
    unit: Term = "item"


class SmallSample(Notice):
    """Agreement, or the scores, rest on few items."""

    code, title = "small-sample", "A small sample"
    limits = 3

    n: int
    of: Literal["agreement", "scores"]
    unit: Term = "item"


class FewGroups(Notice):
    """The items come from few groups."""

    code, title = "few-groups", "Few groups"
    limits = 4

    groups: int


class SkewedLabels(Notice):
    """One label dominates. Among coders, the other fields explain how agreement is high and κ low.

    `margins` holds each of two coders' share of that label.
    """

    code, title = "skewed-labels", "One label dominates"
    limits = 1

    label: Label
    share: float
    margins: Sequence[float] = ()
    observed: float | None = None
    chance: float | None = None
    kappa: float | None = None
    ac1: float | None = None


class RareLabel(Notice):
    """Labels were given to fewer than `least` items."""

    code, title = "rare-label", "Rare labels"
    limits = 7

    labels: Sequence[Label]
    least: int


class ConstantCoder(Notice):
    """Coders gave one label throughout."""

    code, title = "constant-coder", "A coder used one label"
    severity = "warning"

    coders: Sequence[Coder]
    labels: Sequence[Label]


class RecodedItems(Notice):
    """A round repeats items of an earlier one; if it `reconciles`, only the disputed ones."""

    code, title = "recoded-items", "Items coded again"
    limits = 6

    count: int
    total: int
    reconciles: bool


class GoldTies(Notice):
    """Items have no gold, since their coders differ."""

    code, title = "gold-ties", "Items without gold"
    severity = "warning"

    count: int
    total: int

    @property
    def affected(self) -> float:
        return self.count / self.total


class UnscoredItems(Notice):
    """Items with gold have no reply."""

    code, title = "unscored-items", "Items with no reply"
    severity = "warning"

    count: int
    scored: int
    unit: Term = "item"

    @property
    def affected(self) -> float:
        return self.count / (self.count + self.scored)


class InvalidPredictions(Notice):
    """Replies give no label. With `valid_only`, the valid ones are also scored alone.

    `cause` says what most of them are, where that calls for a remedy of its own.
    """

    code, title = "invalid-predictions", "Invalid replies"
    severity = "warning"

    count: int
    rate: float | None
    texts: Sequence[Text] = ()
    valid_only: bool = False
    cause: Literal["numbers", "probabilities"] | None = None

    @property
    def affected(self) -> float:
        return self.rate or 0


class SplitLeak(Notice):
    """Texts occur in more than one split."""

    code, title = "split-leak", "Texts in two splits"
    severity = "warning"

    count: int
    splits: Sequence[Name]
    texts: Sequence[Text]


class TestReuse(Notice):
    """Several models were scored on the test split."""

    code, title = "test-reuse", "Several models on the test split"
    limits = 5

    models: Sequence[Name | None]


class UnknownPositive(Notice):
    """The label that the plan is about does not occur."""

    code, title = "unknown-positive", "A planned label that does not occur"
    severity = "warning"

    label: Label


class BelowTarget(Notice):
    """A headline falls short of the plan; it is `settled` if its whole interval does."""

    code, title = "below-target", "Below the target"
    severity = "warning"
    limits = None  # The Summary states the plan's outcome itself.

    measure: Term
    value: float
    target: float
    settled: bool


class PlanWaits(Notice):
    """The plan's metric needs data that are still to come."""

    code, title = "plan-waits", "The plan is not judged yet"

    metric: Term
    lacking: Literal["coders", "models"]


class PlanForModels(Notice):
    """The coders lack the plan's metric, so it was applied to the models."""

    code, title = "plan-for-models", "The plan was applied to the models"

    metric: Term
    instead: Term


class UnansweredVariable(Notice):
    """Models gave no replies for a variable."""

    code, title = "unanswered-variable", "Unanswered variable"

    models: Sequence[Name]
