"""A model's scores, and the difference between two models, by other libraries."""

from __future__ import annotations

import numpy as np

from reportgen.analysis.core.items import NO_SPLIT
from reportgen.analysis.gold.standard import GOLD
from reportgen.analysis.panels.replies import ModelLabels
from reportgen.metrics.core.tables import INVALID
from reportgen.model.estimate import Scope
from reportgen.render.peers.script import Recipe, as_code
from reportgen.render.peers.sheet import READ, RatingsSheet, narrowed

_IN_GOLD = 'in_gold = {"labels": sorted(set(gold)), "zero_division": 0}'


def scores(sheet: RatingsSheet, scope: Scope) -> Recipe | None:
    scored, panels = _scored(sheet, scope.split, scope.model)
    if not scored:
        return None
    scheme, runs = sheet.layer.variable.scheme, len(panels[0].replies.raters)
    order, valid = sheet.order(scheme), not panels[0].invalid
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
    around = "{}" if runs == 1 else "np.mean([{} for said in runs])"
    return Recipe(setup, situations, sheet.labels, around)


def contrast(sheet: RatingsSheet, scope: Scope) -> Recipe | None:
    scored, panels = _scored(sheet, scope.split, scope.model, scope.versus)
    if not scored or any(len(one.replies.raters) > 1 for one in panels):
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


def _scored(
    sheet: RatingsSheet, split: str | None, *models: str | None
) -> tuple[list[str], list[ModelLabels]]:
    """Any lines that give gold and all runs' replies, where items have them all; and the panels."""
    found = (one for model in models for one in sheet.layer.evaluations_of(model or ""))
    panels = [ModelLabels.of(one) for one in found if one.scope.split == split]
    columns = sheet.columns([GOLD, *(run for one in panels for run in one.replies.raters)])
    alike = all(np.isin(p.replies.per_item(), (0, len(p.replies.raters))).all() for p in panels)
    of_split = None if split == NO_SPLIT else narrowed(split=split)
    if len(panels) < len(models) or not columns or not alike or of_split is None:
        return [], []
    return [*READ, *of_split, f"scored = table[{as_code(columns)}].dropna()"], panels
