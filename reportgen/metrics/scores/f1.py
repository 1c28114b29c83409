"""Precision, recall and F1: for one label, and averaged over the labels."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np

from reportgen.metrics.agreement.chance import has_categories
from reportgen.metrics.core.distances import membership
from reportgen.metrics.core.families import SCORES
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import Statistic, ratio
from reportgen.metrics.intervals.bounds import Bounds, widest
from reportgen.metrics.intervals.priors import Prior
from reportgen.metrics.intervals.proportions import jeffreys_f1
from reportgen.metrics.scores.classification import GoldScore, Proportion, score_kind
from reportgen.model.arrays import Flags, Floats, Ints
from reportgen.model.estimate import Kind
from reportgen.model.expression import calculate
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Instruction, Instructions
from reportgen.model.table import Column, summed

Score = Literal["precision", "recall", "f1"]
FORMULAS = {
    "precision": "TP / (TP + FP)",
    "recall": "TP / (TP + FN)",
    "f1": "2 * TP / (2 * TP + FP + FN)",
}
TITLES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}

_OUTCOMES = "True positive (TP)", "False positive (FP)", "False negative (FN)", "True negative (TN)"
MOST_LABELS_IMAGINED = 20
FEW_ITEMS, RARE = 30, 5


class Outcomes(NamedTuple):
    """True positives, false positives and false negatives."""

    TP: Any
    FP: Any
    FN: Any

    def score(self, score: Score) -> Any:
        return calculate(FORMULAS[score], self._asdict())


def outcomes_by_pattern(data: Patterns) -> Outcomes:
    """Matrices with a line per pattern and a column per single label."""
    holds = membership(data.scheme)
    gold, said = holds[data.table[:, 0]], holds[data.table[:, 1]]
    both = gold * said
    return Outcomes(both, said - both, gold - both)


def outcomes(data: Patterns) -> Outcomes:
    """The counts for each single label."""
    return Outcomes(*(data.count @ part for part in outcomes_by_pattern(data)))


def _label_kind(score: Score, situation: str, **declared: Any) -> Kind:
    peers = {situation: f"metrics.{score}_score(gold == label, said == label)"}
    return Kind(score, TITLES[score], SCORES, compares=("model by label",), peers=peers, **declared)


class LabelScore(GoldScore):
    """A score of one label, which answers a `question` by a `formula`. Takes `Patterns.binary`."""

    question: str
    formula: str

    def steps(self, data: Patterns) -> Instructions:
        (tp, fn), (fp, tn) = data.crosstab().toarray()[:2, :2]
        label = data.scheme.labels[0]
        yield Instruction(
            "Sort the items into four",
            f"Ask of each item only whether gold says “{label}” and whether the model does.",
            Column("Outcome", _OUTCOMES),
            Column("Gold", ["yes", "no", "yes", "no"]),
            Column("Model", ["yes", "yes", "no", "no"]),
            summed("Items", np.array([tp, fp, fn, tn])),
        )
        yield Instruction(self.kind.title, self.question, self.formula, TP=tp, FP=fp, FN=fn, TN=tn)


class LabelShare(LabelScore, Proportion):
    """Of the items to which one `rater` gave one `code`, the share on which the other agrees."""

    rater: int
    code: int

    def tries(self, data: Patterns) -> Flags:
        return data.table[:, self.rater] == self.code

    def hits(self, data: Patterns) -> Flags:
        return (data.table == self.code).all(axis=1)


class Precision(LabelShare):
    """The share of a label's uses that are right."""

    kind = _label_kind("precision", "one run", roles=("part",))
    rater, code, formula = 1, 0, f"P = {FORMULAS['precision']}"
    question = "When the model gives the label, how often is it right?"
    fails = "the model never gave this label"


class Recall(LabelShare):
    """The share of a label's items that the model finds."""

    kind = _label_kind("recall", "single labels", roles=("part",))
    rater, code, formula = 0, 0, f"R = {FORMULAS['recall']}"
    question = "Of the items that have the label, how many does the model find?"
    fails = "no item has this label in gold"


class Specificity(LabelShare):
    """The share of the items without a label that the model does not give it to."""

    kind = replace(
        Recall.kind,
        name="specificity",
        title="Specificity",
        roles=(),
        peers={"one run": "metrics.recall_score(gold != label, said != label)"},
    )
    rater, code, formula = 0, 1, "S = TN / (TN + FP)"
    question = "Of the items that do not have the label, how many does the model leave without it?"
    fails = "every item has this label in gold"


class F1(LabelScore):
    """The harmonic mean of a label's precision and recall. It leads for a plan's positive label."""

    kind = _label_kind("f1", "one run", leads={"model by label": ("any",)})
    formula = f"F_1 = {FORMULAS['f1']}"
    question = "F1 is the harmonic mean of precision and recall: it is high only if both are."
    fails = "neither gold nor the model has this label"

    def statistic(self, data: Patterns) -> Statistic:
        by_pattern = outcomes_by_pattern(data)
        return Statistic.of(lambda *counts: Outcomes(*counts).score("f1")[:, 0], *by_pattern)

    def for_independent_items(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        tp, fp, fn = (counts[0] for counts in outcomes(data))
        return jeffreys_f1(tp, fp + fn, settings.confidence)


class AveragedScore(GoldScore):
    """A score over all labels, from each one's hits and errors."""

    fails = "gold holds no label at all"

    def applies(self, data: Patterns) -> bool:
        return has_categories(data) or data.scheme.level == "set"

    def counts_step(self, data: Patterns) -> Instruction:
        counts = outcomes(data)
        used = np.flatnonzero(sum(counts))
        shown = Outcomes(*(part[used] for part in counts))
        return Instruction(
            "Count each label’s hits and errors",
            "A true positive (TP) is a label rightly given, a false positive (FP) one wrongly "
            "given, and a false negative (FN) one that was missed.",
            Column("Label", [data.scheme.choices[code] for code in used]),
            *(summed(name, part) for name, part in shown._asdict().items()),
            *(Column(TITLES[s], shown.score(s)) for s in ("precision", "recall", "f1")),
        )


class Macro(AveragedScore):
    """The plain mean over the labels found in gold, or with `predicted_too` in either."""

    def __init__(self, score: Score, predicted_too: bool = False) -> None:
        self.score, self.predicted_too = score, predicted_too
        self.kind = score_kind(
            f"macro_{score}",
            "Macro-F1" if score == "f1" else f"Macro {score}",
            source="sokolova2009",
            leads={"model": ("nominal", "set")} if score == "f1" else {},
            roles=("brief for models",) if score == "f1" else (),
            peers={
                "single labels": f'metrics.{score}_score(gold, said, average="macro", **in_gold)'
            },
        )

    def labels(self, data: Patterns) -> Ints:
        tp, fp, fn = outcomes(data)
        return np.flatnonzero(tp + fn + fp * self.predicted_too)

    def statistic(self, data: Patterns) -> Statistic:
        labels = self.labels(data)

        def formula(*totals: Floats) -> Floats:
            counts = Outcomes(*totals)
            # A label that a resample lacks drops out of its mean, as it would out of the study's.
            present = counts.TP + counts.FN + counts.FP * self.predicted_too > 1e-9
            scores = np.nan_to_num(counts.score(self.score)) * present
            return ratio(scores.sum(axis=1), present.sum(axis=1))

        return Statistic.of(formula, *(part[:, labels] for part in outcomes_by_pattern(data)))

    def priors(self, data: Patterns) -> list[Prior]:
        """Jeffreys’ prior for each label’s score. For F1, one error counts against two labels."""
        used = np.flatnonzero(sum(outcomes(data)))
        size = min(max(1, len(used)), MOST_LABELS_IMAGINED)
        among = tuple(used.tolist()) if len(used) > 1 and data.scheme.level != "set" else None
        return [Prior(([0], [1]), size / 2, size / (4 if self.score == "f1" else 2), among)]

    def for_independent_items(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        bounds = super().for_independent_items(data, settings)
        if bounds.method != "bayesian":
            return bounds
        why = "With many labels the imagined items pull hard, so the jackknife may reach further."
        return widest(bounds, self.jackknife(data, settings), why=why)

    def caveat(self, data: Patterns, method: str) -> str | None:
        """A label that a small sample lacks is missing from the mean, and no prior mends that."""
        tp, _, fn = outcomes(data)
        if data.n < FEW_ITEMS and (tp + fn).min() < RARE:
            return "some label has very few items"
        return super().caveat(data, method)

    def steps(self, data: Patterns) -> Instructions:
        yield self.counts_step(data)
        scores = outcomes(data).score(self.score)[self.labels(data)]
        where = "in gold or among the replies" if self.predicted_too else "in gold"
        zeros = " A score that is undefined counts as 0." if np.isnan(scores).any() else ""
        letter = self.score[0].upper()
        yield Instruction(
            f"Average the labels’ {'F1' if self.score == 'f1' else self.score}",
            f"Each of the q = {len(scores):,} labels found {where} counts equally, however rare "
            f"it is.{zeros}",
            f"{letter}_macro = sum({letter}_c, c) / q",
            q=len(scores),
            **{f"{letter}_c": np.nan_to_num(scores)},
        )


class WeightedF1(AveragedScore):
    """The labels' F1, each counted as often as it occurs in gold."""

    kind = score_kind(
        "weighted_f1",
        "Weighted F1",
        peers={"single labels": 'metrics.f1_score(gold, said, average="weighted", **in_gold)'},
    )

    def statistic(self, data: Patterns) -> Statistic:
        def formula(*totals: Floats) -> Floats:
            counts = Outcomes(*totals)
            support = counts.TP + counts.FN
            return ratio(np.nansum(support * counts.score("f1"), axis=1), support.sum(axis=1))

        return Statistic.of(formula, *outcomes_by_pattern(data))

    def steps(self, data: Patterns) -> Instructions:
        yield self.counts_step(data)
        counts = outcomes(data)
        support = counts.TP + counts.FN
        scores, support = counts.score("f1")[support > 0], support[support > 0]
        yield Instruction(
            "Weigh each F1 by its label’s frequency",
            "Each label counts as often as it occurs in gold, which is its TP plus its FN.",
            "F_weighted = sum(g_c * F_c, c) / g",
            g_c=support,
            F_c=scores,
            g=support.sum(),
        )


class MicroF1(AveragedScore):
    """One F1 from all labels' counts together."""

    kind = score_kind(
        "micro_f1",
        "Micro-F1",
        source="sokolova2009",
        peers={"single labels": 'metrics.f1_score(gold, said, average="micro", labels=valid)'},
    )

    def statistic(self, data: Patterns) -> Statistic:
        pooled = (part.sum(axis=1) for part in outcomes_by_pattern(data))
        return Statistic.of(lambda *counts: Outcomes(*counts).score("f1"), *pooled)

    def steps(self, data: Patterns) -> Instructions:
        yield self.counts_step(data)
        totals = {name: part.sum() for name, part in outcomes(data)._asdict().items()}
        yield Instruction(
            "One F1 from the totals",
            "Pooling the counts first lets every decision count equally, so frequent labels "
            "dominate.",
            f"F_micro = {FORMULAS['f1']}",
            **totals,
        )
