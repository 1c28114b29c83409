"""Precision, recall and F1: for one label, and averaged over the labels."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np

from reportgen.metrics.agreement.chance import has_categories
from reportgen.metrics.core.distances import membership
from reportgen.metrics.core.families import SCORES
from reportgen.metrics.core.metric import RatingMetric
from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.proportion import Proportion
from reportgen.metrics.core.sums import Statistic, ratio
from reportgen.metrics.core.tables import summed
from reportgen.metrics.intervals.bounds import Bounds, widest
from reportgen.metrics.intervals.priors import Prior
from reportgen.metrics.intervals.proportions import jeffreys_f1
from reportgen.metrics.scores.classification import NOTHING_SCORED
from reportgen.model.arrays import Flags, Floats, Ints
from reportgen.model.estimate import Kind
from reportgen.model.expression import evaluate, parse
from reportgen.model.settings import IntervalSettings
from reportgen.model.step import Step, solve
from reportgen.model.table import Column, Table

Score = Literal["precision", "recall", "f1"]
FORMULAS = {
    "precision": "TP / (TP + FP)",
    "recall": "TP / (TP + FN)",
    "f1": "2 * TP / (2 * TP + FP + FN)",
}
SYMBOLS = {"precision": "P", "recall": "R", "f1": "F_1"}
TITLES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
MOST_LABELS_IMAGINED = 20
FEW_ITEMS, RARE = 30, 5


class Outcomes(NamedTuple):
    """True positives, false positives and false negatives."""

    TP: Any
    FP: Any
    FN: Any

    def score(self, score: Score) -> Any:
        return evaluate(parse(FORMULAS[score]), self._asdict())


def outcomes_by_pattern(data: Patterns) -> Outcomes:
    """Matrices with a line per pattern and a column per single label."""
    holds = membership(data.scheme)
    gold, said = holds[data.table[:, 0]], holds[data.table[:, 1]]
    both = gold * said
    return Outcomes(both, said - both, gold - both)


def outcomes(data: Patterns) -> Outcomes:
    """The counts for each single label."""
    return Outcomes(*(data.count @ part for part in outcomes_by_pattern(data)))


def _label_steps(data: Patterns, score: Score, sentence: str) -> Iterator[Step]:
    (tp, fn), (fp, tn) = data.crosstab().toarray()[:2, :2]
    label = data.scheme.labels[0]
    yield Step(
        "Sort the items into four",
        f"Ask of each item only whether gold says “{label}” and whether the model does.",
        table=Table.of(
            Column(
                "Outcome",
                [
                    "True positive (TP)",
                    "False positive (FP)",
                    "False negative (FN)",
                    "True negative (TN)",
                ],
            ),
            Column("Gold", ["yes", "no", "yes", "no"]),
            Column("Model", ["yes", "yes", "no", "no"]),
            summed("Items", np.array([tp, fp, fn, tn])),
        ),
    )
    equation = solve(f"{SYMBOLS[score]} = {FORMULAS[score]}", TP=tp, FP=fp, FN=fn)
    yield Step(TITLES[score], sentence, (equation,))


def _label_kind(score: Score, situation: str) -> Kind:
    """Only a plan's positive label has a headline, and then it is that label's F1."""
    return Kind(
        score,
        TITLES[score],
        SCORES,
        compares=("model by label",),
        leads={"model by label": ("any",)} if score == "f1" else {},
        roles=() if score == "f1" else ("part",),
        peers={situation: f"metrics.{score}_score(gold == label, said == label)"},
    )


class Precision(Proportion):
    """The share of a label's uses that are right. Takes `Patterns.binary`, as do the next two."""

    kind = _label_kind("precision", "one run")
    needs = NOTHING_SCORED
    fails = "the model never gave this label"

    def hits(self, data: Patterns) -> Flags:
        return (data.table == 0).all(axis=1)

    def tries(self, data: Patterns) -> Flags:
        return data.table[:, 1] == 0

    def steps(self, data: Patterns) -> Iterator[Step]:
        return _label_steps(
            data, "precision", "When the model gives the label, how often is it right?"
        )


class Recall(Precision):
    """The share of a label's items that the model finds."""

    kind = _label_kind("recall", "single labels")
    fails = "no item has this label in gold"

    def tries(self, data: Patterns) -> Flags:
        return data.table[:, 0] == 0

    def steps(self, data: Patterns) -> Iterator[Step]:
        return _label_steps(
            data, "recall", "Of the items that have the label, how many does the model find?"
        )


class Specificity(Precision):
    """The share of the items without a label that the model does not give it to."""

    kind = replace(
        _label_kind("recall", "single labels"),
        name="specificity",
        title="Specificity",
        peers={"one run": "metrics.recall_score(gold != label, said != label)"},
    )
    fails = "every item has this label in gold"

    def hits(self, data: Patterns) -> Flags:
        return (data.table == 1).all(axis=1)

    def tries(self, data: Patterns) -> Flags:
        return data.table[:, 0] == 1

    def steps(self, data: Patterns) -> Iterator[Step]:
        yield next(_label_steps(data, "recall", ""))
        right, without = self.counts(data)
        yield Step(
            "Specificity",
            "Of the items that do not have the label, how many does the model leave without it?",
            (solve("S = TN / (TN + FP)", TN=right, FP=without - right),),
        )


class F1(RatingMetric):
    """The harmonic mean of a label's precision and recall."""

    kind = _label_kind("f1", "one run")
    needs = NOTHING_SCORED
    fails = "neither gold nor the model has this label"

    def statistic(self, data: Patterns) -> Statistic:
        by_pattern = outcomes_by_pattern(data)
        return Statistic.of(lambda *counts: Outcomes(*counts).score("f1")[:, 0], *by_pattern)

    def for_independent_items(self, data: Patterns, settings: IntervalSettings) -> Bounds:
        tp, fp, fn = (counts[0] for counts in outcomes(data))
        return jeffreys_f1(tp, fp + fn, settings.confidence)

    def steps(self, data: Patterns) -> Iterator[Step]:
        return _label_steps(
            data,
            "f1",
            "F1 is the harmonic mean of precision and recall: it is high only if both are.",
        )


class AveragedScore(RatingMetric):
    """A score over all labels, from each one's hits and errors."""

    needs = NOTHING_SCORED
    fails = "gold holds no label at all"

    def applies(self, data: Patterns) -> bool:
        return has_categories(data) or data.scheme.level == "set"

    def counts_step(self, data: Patterns) -> Step:
        counts = outcomes(data)
        used = np.flatnonzero(sum(counts))
        shown = Outcomes(*(part[used] for part in counts))
        return Step(
            "Count each label’s hits and errors",
            "A true positive (TP) is a label rightly given, a false positive (FP) one wrongly "
            "given, and a false negative (FN) one that was missed.",
            table=Table.of(
                Column("Label", [data.scheme.choices[code] for code in used]),
                *(summed(name, part) for name, part in shown._asdict().items()),
                *(Column(TITLES[s], shown.score(s)) for s in ("precision", "recall", "f1")),
            ),
        )


class Macro(AveragedScore):
    """The plain mean over the labels found in gold, or with `predicted_too` in either."""

    def __init__(self, score: Score, predicted_too: bool = False) -> None:
        self.score, self.predicted_too = score, predicted_too
        title = "Macro-F1" if score == "f1" else f"Macro {score}"
        self.kind = Kind(
            f"macro_{score}",
            title,
            SCORES,
            "sokolova2009",
            compares=("model",),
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

    def steps(self, data: Patterns) -> Iterator[Step]:
        yield self.counts_step(data)
        scores = outcomes(data).score(self.score)[self.labels(data)]
        where = "in gold or among the replies" if self.predicted_too else "in gold"
        zeros = " A score that is undefined counts as 0." if np.isnan(scores).any() else ""
        each = SYMBOLS[self.score][0] + "_c"
        formula = f"{each[0]}_macro = sum({each}, c) / q"
        yield Step(
            f"Average the labels’ {'F1' if self.score == 'f1' else self.score}",
            f"Each of the q = {len(scores):,} labels found {where} counts equally, however rare "
            f"it is.{zeros}",
            (solve(formula, q=len(scores), **{each: np.nan_to_num(scores)}),),
        )


class WeightedF1(AveragedScore):
    """The labels' F1, each counted as often as it occurs in gold."""

    kind = Kind(
        "weighted_f1",
        "Weighted F1",
        SCORES,
        compares=("model",),
        peers={"single labels": 'metrics.f1_score(gold, said, average="weighted", **in_gold)'},
    )

    def statistic(self, data: Patterns) -> Statistic:
        def formula(*totals: Floats) -> Floats:
            counts = Outcomes(*totals)
            support = counts.TP + counts.FN
            return ratio(np.nansum(support * counts.score("f1"), axis=1), support.sum(axis=1))

        return Statistic.of(formula, *outcomes_by_pattern(data))

    def steps(self, data: Patterns) -> Iterator[Step]:
        yield self.counts_step(data)
        counts = outcomes(data)
        support = counts.TP + counts.FN
        scores, support = counts.score("f1")[support > 0], support[support > 0]
        formula = "F_weighted = sum(g_c * F_c, c) / g"
        yield Step(
            "Weigh each F1 by its label’s frequency",
            "Each label counts as often as it occurs in gold, which is its TP plus its FN.",
            (solve(formula, g_c=support, F_c=scores, g=support.sum()),),
        )


class MicroF1(AveragedScore):
    """One F1 from all labels' counts together."""

    kind = Kind(
        "micro_f1",
        "Micro-F1",
        SCORES,
        "sokolova2009",
        compares=("model",),
        peers={"single labels": 'metrics.f1_score(gold, said, average="micro", labels=valid)'},
    )

    def statistic(self, data: Patterns) -> Statistic:
        pooled = (part.sum(axis=1) for part in outcomes_by_pattern(data))
        return Statistic.of(lambda *counts: Outcomes(*counts).score("f1"), *pooled)

    def steps(self, data: Patterns) -> Iterator[Step]:
        yield self.counts_step(data)
        totals = {name: part.sum() for name, part in outcomes(data)._asdict().items()}
        yield Step(
            "One F1 from the totals",
            "Pooling the counts first lets every decision count equally, so frequent labels "
            "dominate.",
            (solve(f"F_micro = {FORMULAS['f1']}", **totals),),
        )
