"""Word senses. A sense belongs to its word, so no coefficient or matrix mixes the words' labels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from reportgen.analysis.agreement import Slice
from reportgen.analysis.evaluation import against_gold
from reportgen.analysis.gold import GoldStandard
from reportgen.analysis.ledger import Ledger
from reportgen.analysis.structure.findings import Contest, Findings, Scored, Yardstick
from reportgen.metrics.agreement.alpha import KrippendorffAlpha
from reportgen.metrics.agreement.kappa import CohenKappa
from reportgen.metrics.agreement.observed import PercentAgreement
from reportgen.metrics.agreement.senses import Consent, MeanConsent, StratifiedAlpha
from reportgen.metrics.comparison.paired import AccuracyDifference, Rivals
from reportgen.metrics.core.combined import over_runs
from reportgen.metrics.core.sample import one_row_each
from reportgen.metrics.core.sums import distinct, scatter, tally
from reportgen.metrics.scores.classification import Accuracy, InvalidRate
from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.errors import InputError
from reportgen.model.estimate import Estimate, Scope
from reportgen.model.notices.checks import InvalidPredictions, UnpairedItems, UnscoredItems
from reportgen.model.ratings import Rater, Ratings
from reportgen.model.scheme import Scheme
from reportgen.model.study import Factor, Variable


def analyse_senses(ledger: Ledger, variable: Variable, gold: GoldStandard) -> Findings:
    if variable.scheme.level != "nominal" or len(ledger.study.variables) > 1:
        raise InputError(
            'The study file: "task: senses" takes one sense for each item, in no order. Remove '
            '"level" and "variables", or remove "task" to analyse the words as subsets.'
        )
    names = ledger.study.rounds or (None,)
    coders = ((name, variable.ratings.in_round(name)) for name in names)
    rounds = tuple(
        _agreement(ledger, variable, own, Scope(variable.name, round=name))
        for name, own in coders
        if len(own.raters) > 1
    )
    contests = (_contest(ledger, variable, gold, *split) for split in ledger.splits())
    return Findings(None, variable.plan, rounds, tuple(one for one in contests if one.models))


def _words(ledger: Ledger) -> Factor:
    assert ledger.study.items.subset
    return ledger.study.items.subset


def _agreement(ledger: Ledger, variable: Variable, ratings: Ratings, scope: Scope) -> Scored:
    words, width = _words(ledger), len(ratings.scheme)
    senses, sense = distinct(words.codes[ratings.item].astype(np.int64) * width + ratings.label)
    scheme = Scheme(tuple(ratings.scheme.labels[code] for code in senses % width))
    apart = ledger.patterns(replace(ratings, label=sense, scheme=scheme))
    scores = ledger.measure_all([StratifiedAlpha(senses // width, words.names)], apart, scope)
    scores |= ledger.measure_all([PercentAgreement()], ledger.patterns(ratings), scope)
    each = []
    for name, part, worked in ledger.subsets(ratings):
        # Labels that are declared for the study are those of all words together.
        own = replace(part, scheme=replace(part.scheme, declared=False)).narrowed()
        data, narrowed = ledger.patterns(own), scope.but(subset=name)
        found = ledger.measure_all(
            [KrippendorffAlpha(), PercentAgreement()], data, narrowed, worked=worked
        )
        if len(ratings.raters) == 2:
            pair = narrowed.but(coders=data.raters, sole_pair=True)
            found |= ledger.measure_all([CohenKappa()], data, pair, worked=worked)
        each.append(Slice(name, data.n, found))
    if unpaired := int((ratings.per_item() == 1).sum()):
        ledger.notice(UnpairedItems(count=unpaired, used=apart.n), scope)
    headline = scores.get(variable.plan.metric or "", scores["stratified_alpha"])
    return Scored(scope, ratings.per_item() > 1, scores, headline, tuple(each))


def _contest(
    ledger: Ledger, variable: Variable, gold: GoldStandard, split: str | None, within: Flags
) -> Contest:
    scope = Scope(variable.name, split=split)
    every = {model.name: variable.ratings.of_model(model.name) for model in ledger.study.models}
    replies = {name: own.where(within[own.item]) for name, own in every.items()}
    replies = {name: own for name, own in replies.items() if len(own)}
    return Contest(
        split,
        tuple(_model(ledger, gold, own, within, scope.but(model=n)) for n, own in replies.items()),
        tuple(
            _difference(ledger, gold, (replies[b], replies[a]), scope.but(model=b, versus=a))
            for a, b in combinations(replies, 2)
        ),
        tuple(
            found
            for name, own in replies.items()
            for found in _yardstick(ledger, gold.coders, own, scope.but(model=name))
        ),
    )


def _model(
    ledger: Ledger, gold: GoldStandard, replies: Ratings, within: Flags, scope: Scope
) -> Scored:
    data, runs = against_gold(ledger, gold, replies), len(replies.raters)
    accuracy = over_runs(Accuracy(), runs)
    scores = ledger.measure_all([accuracy, over_runs(InvalidRate(), runs)], data, scope)
    each = []
    for name, part, worked in ledger.subsets(replies):
        own, narrowed = against_gold(ledger, gold, part), scope.but(subset=name)
        each.append(
            Slice(name, own.n, ledger.measure_all([accuracy], own, narrowed, worked=worked))
        )
    known, answers = gold.labels != MISSING, replies.per_item()
    if unscored := int((within & known & (answers < runs)).sum()):
        ledger.notice(UnscoredItems(count=unscored, scored=data.n), scope)
    if invalid := int((known[replies.item] & (replies.label == replies.scheme.invalid)).sum()):
        rate = scores["invalid_rate"].value
        ledger.notice(InvalidPredictions(count=invalid, rate=rate), scope)
    guesses = _commonest_sense(ledger, gold, np.flatnonzero(known & (answers > 0)))
    guessed = replace(against_gold(ledger, gold, guesses), raters=("Gold", "Baseline"))
    baseline = ledger.measure(Accuracy(), guessed, scope.but(variant="majority-baseline"))
    return Scored(scope, within, scores, scores["accuracy"], tuple(each), baseline=baseline)


def _commonest_sense(ledger: Ledger, gold: GoldStandard, items: Ints) -> Ratings:
    """The answers of a model that always gives a word its most frequent sense in gold."""
    words, scheme = _words(ledger), gold.ratings.scheme
    counts = scatter(words.codes[items], gold.labels[items], (len(words.names), len(scheme)))
    label = counts.argmax(axis=1)[words.codes[items]]
    return Ratings(items, 0 * items, label, scheme, (Rater("", "model"),), len(gold.labels))


def _difference(
    ledger: Ledger, gold: GoldStandard, sides: Sequence[Ratings], scope: Scope
) -> Estimate:
    data, border = against_gold(ledger, gold, sides[0].beside(sides[1])), len(sides[0].raters) + 1
    runs = range(1, border), range(border, len(data.raters))
    rivals = Rivals((str(scope.model), str(scope.versus)), runs)
    return ledger.measure(AccuracyDifference(rivals), rivals.shared_items(data), scope)


def _yardstick(
    ledger: Ledger, coders: Ratings, replies: Ratings, scope: Scope
) -> Iterator[Yardstick]:
    size, answers, group = coders.per_item(), replies.per_item(), ledger.study.items.group
    used = np.flatnonzero((size > 1) & (answers > 0))
    if not len(used):
        return
    votes = scatter(coders.item, coders.label, (coders.n_items, len(coders.scheme) + 1))
    pairs, size = (votes * votes).sum(axis=1)[used] - size[used], size[used]
    siding = tally(replies.item, votes[replies.item, replies.label], coders.n_items)[used]
    data = Consent(
        *one_row_each(len(used), group.codes[used] if group else None),
        human=pairs / (size * (size - 1)),
        model=siding / (size * answers[used]),
    )
    yield Yardstick(
        *(ledger.measure(MeanConsent(s), data, scope) for s in ("human", "model", "gap"))
    )
