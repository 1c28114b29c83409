"""Runs the analyses of a study's trees or spans, and the checks that go with them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from reportgen import progress
from reportgen.analysis.checks import FEW_GROUPS, FEW_ITEMS
from reportgen.analysis.ledger import Ledger, is_test
from reportgen.analysis.plan import Side, judge
from reportgen.analysis.structure.findings import Findings, Scored
from reportgen.analysis.structure.layer import Layer
from reportgen.analysis.structure.scoring import analyse_layer
from reportgen.analysis.structure.spans import Markings
from reportgen.analysis.structure.trees import Attachments, Pairings
from reportgen.metrics.core.tables import INVALID
from reportgen.model.estimate import Scope
from reportgen.model.notices.checks import (
    InvalidPredictions,
    SmallSample,
    TestReuse,
    UnpairedItems,
    UnscoredItems,
)
from reportgen.model.notices.reading import TextDiffers
from reportgen.model.notices.texts import FewTexts
from reportgen.model.study import Study


def analyse_structure(ledger: Ledger) -> tuple[Findings, ...]:
    layers = progress.track(list(_layers(ledger.study)), "Matching annotations")
    found = (analyse_layer(ledger, layer) for layer in layers)
    return tuple(one for one in found if one.leading)


def _layers(study: Study) -> Iterator[Layer]:
    if study.spans:
        yield Markings(study, study.spans)
    if study.trees:
        yield Attachments(study, study.trees)
        pairings = Pairings(study, study.trees)
        # Trees with other labels than those of Universal Dependencies yield none.
        if any(len(own.unit) for own in pairings.listings):
            yield pairings


def with_judgements(ledger: Ledger, findings: Findings) -> Findings:
    def side(scored: Sequence[Scored], possible: Collection[str]) -> Side:
        measured = [name for one in scored for name in one.scores]
        return Side([one.headline for one in scored], measured, possible)

    layer, contest = findings.layer, findings.contest
    coders = side(findings.rounds[-1:], () if layer else ["stratified_alpha"])
    scores = [score.kind.name for score in layer.scores] if layer else ["accuracy"]
    models = side(contest.models if contest else (), scores)
    return replace(findings, judgements=judge(ledger, findings.plan, Scope(), coders, models))


def check_structure(ledger: Ledger, findings: Findings) -> None:
    for contest in findings.contests:
        said = any(notice.code == "test-reuse" for notice in ledger.notices)
        if is_test(contest.split) and len(contest.models) > 1 and not said:
            ledger.notice(TestReuse(models=[one.scope.model for one in contest.models]))
    if findings.layer:
        _check_size(ledger, findings, findings.layer)
        _check_coverage(ledger, findings, findings.layer)


def _check_size(ledger: Ledger, findings: Findings, layer: Layer) -> None:
    if layer.units.groups is None and len(layer.units) < FEW_GROUPS:
        ledger.notice(FewTexts(count=len(layer.units), unit=layer.units.noun))
    first, thing = findings.leading[0], "span" if ledger.study.spans else "word"
    if 0 < (n := round(max(first.counts[1:]) / len(first.pairs))) < FEW_ITEMS:
        ledger.notice(
            SmallSample(n=n, of="scores" if first.scope.model else "agreement", unit=thing),
            first.scope,
        )


def _check_coverage(ledger: Ledger, findings: Findings, layer: Layer) -> None:
    noun, read = layer.units.noun, ledger.study.notices
    # Those whose text differs have a warning already.
    differing = max((n.count for n in read if isinstance(n, TextDiffers)), default=0)
    for one in findings.rounds:
        coders = (own for own in layer.listings if own.rater.role == "coder")
        rated = np.sum(
            [own.covered for own in coders if own.rater.round == one.scope.round], axis=0
        )
        if (alone := int((rated == 1).sum())) > differing:
            used = int((rated > 1).sum())
            ledger.notice(UnpairedItems(count=alone, used=used, unit=noun), one.scope)
    for one in (model for contest in findings.contests for model in contest.models):
        known = np.any([layer.listings[first].covered for first, _ in one.pairs], axis=0)
        scored = layer.used(one.pairs, one.within)
        if (unscored := int((known & one.within & ~scored).sum())) > differing:
            ledger.notice(
                UnscoredItems(count=unscored, scored=int(scored.sum()), unit=noun), one.scope
            )
        invalid = next((own for own in one.labels if own.name == INVALID), None)
        if invalid:
            count = invalid.counts[2]
            ledger.notice(InvalidPredictions(count=count, rate=count / one.counts[2]), one.scope)
