"""A model's scores, and the difference between two models, by other libraries."""

from __future__ import annotations

import numpy as np

from reportgen.analysis.evaluation import Evaluation
from reportgen.analysis.gold import GOLD
from reportgen.analysis.ledger import NO_SPLIT
from reportgen.metrics.core.tables import INVALID
from reportgen.model.estimate import Scope
from reportgen.read.files.formulas import as_text
from reportgen.render.peers.script import Recipe, as_code
from reportgen.render.peers.sheet import READ, RatingsSheet, weighted_kappas

_IN_GOLD = 'in_gold = {"labels": sorted(set(gold)), "zero_division": 0}'
_ACCURACY = {"accuracy": "metrics.accuracy_score(gold, said)"}
_ALWAYS_DEFINED = {
    **{
        f"macro_{score}": f'metrics.{score}_score(gold, said, average="macro", **in_gold)'
        for score in ("f1", "precision", "recall")
    },
    "weighted_f1": 'metrics.f1_score(gold, said, average="weighted", **in_gold)',
    "micro_f1": 'metrics.f1_score(gold, said, average="micro", labels=valid)',
    "recall": "metrics.recall_score(gold == label, said == label)",
}
_SOMETIMES_UNDEFINED = {
    "precision": "metrics.precision_score(gold == label, said == label)",
    "f1": "metrics.f1_score(gold == label, said == label)",
    "mcc": "metrics.matthews_corrcoef(gold, said)",
    "cohen_kappa": "metrics.cohen_kappa_score(gold, said)",
}


def scores(sheet: RatingsSheet, scope: Scope) -> Recipe | None:
    evaluation = _evaluation(sheet, scope.model, scope.split)
    if evaluation is None or (scored := _scored(sheet, scope.split, evaluation)) is None:
        return None
    scheme, runs = sheet.own.variable.scheme, len(evaluation.replies.raters)
    order, expressions = sheet.order(scheme), dict(_ACCURACY)
    if scheme.level != "set":
        expressions |= _ALWAYS_DEFINED | (_SOMETIMES_UNDEFINED if runs == 1 else {})
    if order and runs == 1 and not evaluation.invalid:
        expressions |= weighted_kappas("gold", "said")
    if (scheme.numeric or order) and not evaluation.invalid:
        sides = (
            f"{side}.astype(float)" if scheme.numeric else f"[*map(order.index, {side})]"
            for side in ("gold", "said")
        )
        expressions["mae"] = f"metrics.mean_absolute_error({', '.join(sides)})"
    if runs > 1:
        expressions = {name: f"np.mean([{e} for said in runs])" for name, e in expressions.items()}
    setup = [
        *scored,
        f"gold, {'said' if runs == 1 else '*runs'} = scored.to_numpy(str).T",
        f"order = {order}",
        _IN_GOLD,
        f'valid = sorted(set(scored.stack()) - {{"{INVALID}"}})',
    ]
    return Recipe(setup, expressions, sheet.labels)


def contrast(sheet: RatingsSheet, scope: Scope) -> Recipe | None:
    first, second = (_evaluation(sheet, name, scope.split) for name in (scope.model, scope.versus))
    if not (first and second and len(first.replies.raters) == len(second.replies.raters) == 1):
        return None
    if (scored := _scored(sheet, scope.split, first, second)) is None:
        return None
    expressions = {"accuracy_difference": "np.mean(first == gold) - np.mean(second == gold)"}
    if sheet.own.variable.scheme.level != "set":
        expressions["macro_f1_difference"] = "f1[0] - f1[1]"
    if sheet.study.items.group is None:
        expressions["mcnemar_p"] = "mcnemar(right, exact=True).pvalue"
    setup = [
        *scored,
        "gold, first, second = scored.to_numpy(str).T",
        _IN_GOLD,
        'f1 = [metrics.f1_score(gold, s, average="macro", **in_gold) for s in (first, second)]',
        "right = metrics.confusion_matrix(first == gold, second == gold, labels=[True, False])",
    ]
    return Recipe(setup, expressions, {})


def _evaluation(sheet: RatingsSheet, model: str | None, split: str | None) -> Evaluation | None:
    return next((e for e in sheet.own.evaluations_of(model or "") if e.scope.split == split), None)


def _scored(sheet: RatingsSheet, split: str | None, *evaluations: Evaluation) -> list[str] | None:
    """The lines that give gold and each run's replies, on the items that have them all."""
    columns = sheet.columns([GOLD, *(run for e in evaluations for run in e.replies.raters)])
    alike = all(
        np.isin(e.replies.per_item(), (0, len(e.replies.raters))).all() for e in evaluations
    )
    if not columns or not alike or split == NO_SPLIT or not (split or "").isprintable():
        return None
    narrowed = [f'table = table[table["split"] == {as_code(as_text(split))}]'] if split else []
    return [*READ, *narrowed, f"scored = table[{as_code(columns)}].dropna()"]
