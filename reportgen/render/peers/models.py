"""A model's scores, and the difference between two models, by other libraries."""

from __future__ import annotations

import numpy as np

from reportgen.analysis.core.evaluation import Evaluation
from reportgen.analysis.core.items import NO_SPLIT
from reportgen.analysis.gold.standard import GOLD
from reportgen.metrics.core.tables import INVALID
from reportgen.model.estimate import Scope
from reportgen.read.files.formulas import as_text
from reportgen.render.peers.script import Recipe, as_code
from reportgen.render.peers.sheet import READ, RatingsSheet

_IN_GOLD = 'in_gold = {"labels": sorted(set(gold)), "zero_division": 0}'


def scores(sheet: RatingsSheet, scope: Scope) -> Recipe | None:
    evaluation = _evaluation(sheet, scope.model, scope.split)
    if evaluation is None or (scored := _scored(sheet, scope.split, evaluation)) is None:
        return None
    scheme, runs = sheet.layer.variable.scheme, len(evaluation.panel.replies.raters)
    order, valid = sheet.order(scheme), not evaluation.panel.invalid
    situations: dict[str, object] = {
        "replies": True,
        "single labels": scheme.level != "set",
        # Where a value may be undefined, scikit-learn's 0 would spoil a mean over runs.
        "one run": scheme.level != "set" and runs == 1,
        "one run, even steps": order and runs == 1 and valid,
        "x and y": (scheme.numeric or order) and valid and runs == 1,
        "valid numbers": scheme.numeric and valid,
        "valid levels": order and valid,
    }
    setup = [
        *scored,
        f"gold, {'said' if runs == 1 else '*runs'} = scored.to_numpy(str).T",
        f"order = {order}",
        f"x, y = {'scored' if scheme.numeric else 'scored.map(order.index)'}.to_numpy(float).T",
        _IN_GOLD,
        f'valid = sorted(set(scored.stack()) - {{"{INVALID}"}})',
    ]
    return Recipe(
        setup, situations, sheet.labels, "{}" if runs == 1 else "np.mean([{} for said in runs])"
    )


def contrast(sheet: RatingsSheet, scope: Scope) -> Recipe | None:
    first, second = (_evaluation(sheet, name, scope.split) for name in (scope.model, scope.versus))
    if not (
        first
        and second
        and len(first.panel.replies.raters) == len(second.panel.replies.raters) == 1
    ):
        return None
    if (scored := _scored(sheet, scope.split, first, second)) is None:
        return None
    situations: dict[str, object] = {
        "two models": True,
        "two models, single labels": sheet.layer.variable.scheme.level != "set",
        "two models, no groups": sheet.study.items.group is None,
    }
    setup = [
        *scored,
        "gold, first, second = scored.to_numpy(str).T",
        _IN_GOLD,
        'f1 = [metrics.f1_score(gold, s, average="macro", **in_gold) for s in (first, second)]',
        "right = metrics.confusion_matrix(first == gold, second == gold, labels=[True, False])",
    ]
    return Recipe(setup, situations, {})


def _evaluation(sheet: RatingsSheet, model: str | None, split: str | None) -> Evaluation | None:
    return next(
        (e for e in sheet.layer.evaluations_of(model or "") if e.scope.split == split), None
    )


def _scored(sheet: RatingsSheet, split: str | None, *evaluations: Evaluation) -> list[str] | None:
    """The lines that give gold and each run's replies, on the items that have them all."""
    columns = sheet.columns([GOLD, *(run for e in evaluations for run in e.panel.replies.raters)])
    alike = all(
        np.isin(e.panel.replies.per_item(), (0, len(e.panel.replies.raters))).all()
        for e in evaluations
    )
    if not columns or not alike or split == NO_SPLIT or not (split or "").isprintable():
        return None
    narrowed = [f'table = table[table["split"] == {as_code(as_text(split))}]'] if split else []
    return [*READ, *narrowed, f"scored = table[{as_code(columns)}].dropna()"]
