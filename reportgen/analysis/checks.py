"""The checks of a study's design and data, each of which may raise a notice."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.analysis.agreement import Agreement
from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.gold import Route, recodings
from reportgen.analysis.labels import choice_counts, scored_choices
from reportgen.analysis.ledger import Ledger, is_test
from reportgen.analysis.results import VariableResults
from reportgen.analysis.suspicions import check_reading
from reportgen.metrics.core.sums import distinct
from reportgen.model.arrays import MISSING
from reportgen.model.estimate import Scope
from reportgen.model.notices.checks import (
    ConstantCoder,
    FewGroups,
    GoldTies,
    InvalidPredictions,
    RareLabel,
    RecodedItems,
    SkewedLabels,
    SmallSample,
    SplitLeak,
    TestReuse,
    UnansweredVariable,
    UnpairedItems,
    UnscoredItems,
)
from reportgen.model.ratings import Ratings
from reportgen.model.study import Variable

SKEWED = 0.85
FEW_ITEMS = 30
FEW_GROUPS = 10
RARE = 5
TELLING_RUN = 10
"""A coder who gave one label to fewer items than this may simply have met no other."""
EXAMPLES = 3


def check_items(ledger: Ledger) -> None:
    items = ledger.study.items
    if items.group and len(items.group.names) < FEW_GROUPS:
        ledger.notice(FewGroups(groups=len(items.group.names)))
    if items.split is None or items.texts is None:
        return
    texts = pd.Series(items.texts, dtype="str").str.strip().str.casefold()
    text, known = pd.factorize(texts.where(texts != ""))
    placed = np.flatnonzero((text != MISSING) & (items.split.codes != MISSING))
    cells, _ = distinct(text[placed] * len(items.split.names) + items.split.codes[placed])
    leaked = np.bincount(cells // len(items.split.names), minlength=len(known)) > 1
    involved = placed[leaked[text[placed]]]
    if len(involved):
        ledger.notice(
            SplitLeak(
                count=int(leaked.sum()),
                splits=[items.split.names[code] for code in np.unique(items.split.codes[involved])],
                texts=list(dict.fromkeys(items.texts[involved[:100]]))[:EXAMPLES],
            )
        )


def check_variable(ledger: Ledger, results: VariableResults) -> None:
    scope, variable = Scope(results.name), results.variable
    if ledger.study.task == "categories":
        check_reading(ledger, variable.ratings, scope)
    _check_coders(ledger, variable.ratings.in_role("coder"), scope)
    _check_rounds(ledger, variable.ratings.in_role("coder"), scope)
    for agreement in results.rounds:
        _check_agreement(ledger, agreement)
    _check_labels(ledger, results, scope)
    for split in results.splits:
        for evaluation in split.evaluations:
            _check_evaluation(ledger, variable, evaluation)
        own, n = scope.but(split=split.name), max(e.n for e in split.evaluations)
        if 0 < n < FEW_ITEMS:
            ledger.notice(SmallSample(n=n, of="scores"), own)
        if (
            is_test(split.name)
            and len(split.evaluations) > 1
            and variable is ledger.study.variables[0]
        ):
            ledger.notice(TestReuse(models=[e.scope.model for e in split.evaluations]))
    undecided = results.gold.routes == Route.OPEN
    if undecided.any() and any(rater.role == "model" for rater in variable.ratings.raters):
        rated = int((results.gold.routes != Route.UNRATED).sum())
        ledger.notice(GoldTies(count=int(undecided.sum()), total=rated), scope)
    answering = {rater.name for rater in variable.ratings.raters if rater.role == "model"}
    silent = [model.name for model in ledger.study.models if model.name not in answering]
    if silent and ledger.study.task == "categories":
        ledger.notice(UnansweredVariable(models=silent), scope)


def _check_coders(ledger: Ledger, coders: Ratings, scope: Scope) -> None:
    if not len(coders) or not ledger.study.coders_known:
        return
    width = len(coders.scheme) + 1
    cells, _ = distinct(coders.rater.astype(np.int64) * width + coders.label)
    rater, label = np.divmod(cells, width)
    enough = np.bincount(coders.rater) >= max(
        2, min(TELLING_RUN, int(np.count_nonzero(coders.per_item())))
    )
    constant = (np.bincount(rater) == 1)[rater] & enough[rater]
    if constant.any():
        names = list(dict.fromkeys(coders.raters[code].name for code in rater[constant]))
        labels = [coders.scheme.labels[code] for code in np.unique(label[constant])]
        ledger.notice(ConstantCoder(coders=names, labels=labels), scope)


def _check_rounds(ledger: Ledger, coders: Ratings, scope: Scope) -> None:
    for name, again, reconciles in recodings(coders, ledger.study.rounds):
        total = int(np.count_nonzero(coders.in_round(name).per_item()))
        ledger.notice(
            RecodedItems(count=int(again.sum()), total=total, reconciles=reconciles),
            scope.but(round=name),
        )


def _check_agreement(ledger: Ledger, agreement: Agreement) -> None:
    n = agreement.data.n
    if agreement.unpaired:
        ledger.notice(UnpairedItems(count=agreement.unpaired, used=n), agreement.scope)
    if 0 < n < FEW_ITEMS:
        ledger.notice(SmallSample(n=n, of="agreement"), agreement.scope)


def _check_labels(ledger: Ledger, results: VariableResults, scope: Scope) -> None:
    """Of the coders' ratings where there are any, else of gold."""
    agreement = results.agreement
    people = results.gold.coders if agreement else results.gold.ratings
    scheme = people.scheme
    if not len(people) or ledger.study.task == "senses":
        return
    if agreement and agreement.data.n:
        counts, labels = (
            agreement.data.count @ agreement.data.label_counts,
            agreement.data.scheme.labels,
        )
    else:
        counts, labels = np.bincount(people.label), scheme.labels
    if SKEWED < counts.max() / counts.sum() < 1:
        skewed = SkewedLabels(
            label=labels[counts.argmax()], share=float(counts.max() / counts.sum())
        )
        ledger.notice(_paradox(skewed, agreement, counts.argmax()) if agreement else skewed, scope)
    cells, _ = distinct(people.item.astype(np.int64) * (len(scheme) + 1) + people.label)
    items = np.bincount(cells % (len(scheme) + 1), minlength=len(scheme) + 1).astype(float)
    given = choice_counts(scheme, items)
    rare = [scheme.choices[c] for c in scored_choices(scheme, items) if 0 < given[c] < RARE]
    if rare and not scheme.numeric:
        ledger.notice(RareLabel(labels=rare, least=RARE), scope)


def _paradox(skewed: SkewedLabels, agreement: Agreement, code: int) -> SkewedLabels:
    """The margins that explain how agreement can be high while κ is low."""
    estimates, data = agreement.coefficients, agreement.data
    kappa = estimates.get("cohen_kappa") or estimates.get("fleiss_kappa")
    if not kappa or kappa.value is None:
        return skewed
    margins = (data.rater_counts()[:, code] / data.n).tolist() if len(data.raters) == 2 else []
    return replace(
        skewed,
        margins=margins,
        observed=agreement.observed.value,
        chance=agreement.chance,
        kappa=kappa.value,
        ac1=estimates["gwet_ac1"].value,
    )


def _check_evaluation(ledger: Ledger, variable: Variable, evaluation: Evaluation) -> None:
    if evaluation.unscored:
        ledger.notice(
            UnscoredItems(count=evaluation.unscored, scored=evaluation.n), evaluation.scope
        )
    if evaluation.invalid:
        ledger.notice(
            InvalidPredictions(
                count=evaluation.invalid,
                valid_only=True,
                rate=evaluation.scores["invalid_rate"].value,
                texts=[
                    text for text, _ in invalid_replies(variable, evaluation).most_common(EXAMPLES)
                ],
            ),
            evaluation.scope,
        )


def invalid_replies(variable: Variable, evaluation: Evaluation) -> Counter[str]:
    """How often the model gave each invalid reply whose text is known."""
    replies = evaluation.replies
    invalid = replies.where(replies.label == replies.scheme.invalid)
    codes = [variable.ratings.raters.index(rater) for rater in replies.raters]
    keys = zip((codes[run] for run in invalid.rater), invalid.item.tolist(), strict=True)
    return Counter(variable.invalid_replies[key] for key in keys if key in variable.invalid_replies)
