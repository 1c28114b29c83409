"""The coders' agreement, by other libraries."""

from __future__ import annotations

from reportgen.metrics.core.patterns import Patterns
from reportgen.model.estimate import Scope
from reportgen.model.scheme import Scheme
from reportgen.read.files.formulas import as_text
from reportgen.read.labels.vocabulary import EMPTY_SET, SET_JOINER
from reportgen.render.peers.script import Recipe, as_code
from reportgen.render.peers.sheet import READ, RatingsSheet, weighted_kappas

MOST_ITEMS_IN_ANOVA = 1000
"""statsmodels makes a column for each item."""
_DERIVED = [
    "a, b = ratings.to_numpy(str).T",
    "cells = list(ratings.stack().dropna().items())",
    "triples = [(coder, item, given) for (item, coder), given in cells]",
    "task = AnnotationTask(triples)",
    "numbers = [(coder, item, float(given)) for (item, coder), given in cells]",
    f'sets = [(c, i, frozenset(given.split("{SET_JOINER}"))) for (i, c), given in cells]',
    "counts, _ = inter_rater.aggregate_raters(ratings.to_numpy(str))",
    "full = scores.dropna()",
    "n, k = full.shape",
    'long = full.stack().rename_axis(["item", "coder"]).reset_index(name="score")',
    'anova = anova_lm(ols("score ~ C(item) + C(coder)", long).fit())',
    'items, coders, error = anova["mean_sq"]',
    "within = full.var(axis=1).mean()",
]
_OF_TWO = {
    "percent_agreement": "metrics.accuracy_score(a, b)",
    "specific_agreement": "metrics.f1_score(a == label, b == label)",
    "cohen_kappa": "metrics.cohen_kappa_score(a, b)",
}
_WITHOUT_GAPS = {
    "percent_agreement": "task.avg_Ao()",
    "conger_kappa": "task.multi_kappa()",
    "scott_pi": "task.pi()",
    "fleiss_kappa": "inter_rater.fleiss_kappa(counts)",
}
_ICCS = {
    "icc_1_1": "(items - within) / (items + (k - 1) * within)",
    "icc_2_1": "(items - error) / (items + (k - 1) * error + k * (coders - error) / n)",
    "icc_3_1": "(items - error) / (items + (k - 1) * error)",
    "icc_1_k": "(items - within) / items",
    "icc_2_k": "(items - error) / (items + (coders - error) / n)",
    "icc_3_k": "(items - error) / items",
}


def agreement(sheet: RatingsSheet, scope: Scope) -> Recipe | None:
    data = next((one.data for one in sheet.own.rounds if one.scope == scope), None)
    ratings = _ratings(sheet, scope.round)
    if data is None or ratings is None:
        return None
    scheme, order = data.scheme, sheet.order(data.scheme)
    expressions = _alphas(scheme, bool(order))
    if data.sizes.min() == len(data.raters):
        expressions |= _without_gaps(data)
    if len(data.raters) == 2:
        expressions |= _OF_TWO | (weighted_kappas("a", "b") if order else {})
    if scheme.numeric or order:
        expressions |= _on_scales(data.complete().n)
    places = 'ratings.map(order.index, na_action="ignore")'
    scores = f"scores = {'ratings' if scheme.numeric else places}.astype(float)"
    setup = [*READ, *ratings, f"order = {order}", scores, *_DERIVED]
    return Recipe(setup, expressions, {} if scheme.level == "set" else sheet.labels)


def within_word(sheet: RatingsSheet, scope: Scope) -> Recipe | None:
    ratings, word = _ratings(sheet, scope.round), scope.subset or ""
    if ratings is None or not word.isprintable():
        return None
    setup = [*READ, f'table = table[table["subset"] == {as_code(as_text(word))}]', *ratings]
    return Recipe([*setup, *_DERIVED], {"krippendorff_alpha": "task.alpha()"}, {})


def _ratings(sheet: RatingsSheet, round: str | None) -> list[str] | None:
    """The lines that give a row for each item with two ratings, and a column for each coder."""
    if not sheet.is_long:
        columns = sheet.columns(sheet.own.variable.ratings.in_round(round).raters)
        return columns and [f"ratings = table[{as_code(columns)}].dropna(thresh=2)"]
    wanted = {"role": "coder", "variable": sheet.own.name} | ({"round": round} if round else {})
    if not all(text.isprintable() for text in wanted.values()):
        return None
    items = sheet.study.items
    keys = ["id", *(["subset"] if items.subset else []), *(["split"] if items.split else [])]
    return [
        *(f'table = table[table["{key}"] == {as_code(as_text(v))}]' for key, v in wanted.items()),
        f'wide = table.pivot(index={as_code(keys)}, columns="rater", values="label")',
        "ratings = wide.dropna(thresh=2).reset_index(drop=True)",
    ]


def _alphas(scheme: Scheme, listed: bool) -> dict[str, str]:
    if scheme.level == "interval":
        return {"krippendorff_alpha": "AnnotationTask(numbers, interval_distance).alpha()"}
    if scheme.ordered:
        call = f'krippendorff.alpha(scores.T, level_of_measurement="{scheme.level}")'
        return {"krippendorff_alpha": call} if listed or scheme.numeric else {}
    found = {"krippendorff_alpha": "task.alpha()"}
    if scheme.level == "set" and all(map(_splits_cleanly, scheme.elements)):
        for name in ("jaccard", "masi"):
            call = f"AnnotationTask(sets, {name}_distance).alpha()"
            found[f"krippendorff_alpha_{name}"] = call
    return found


def _splits_cleanly(label: str) -> bool:
    return label == as_text(label) and label != EMPTY_SET and SET_JOINER.strip() not in label


def _without_gaps(data: Patterns) -> dict[str, str]:
    used, found = data.rater_counts()[:, :-1] > 0, dict(_WITHOUT_GAPS)
    # NLTK gives a value to a pair that used one label, and statsmodels counts only labels in use.
    if (used.sum(axis=1) > 1).all():
        found["light_kappa"] = "task.kappa()"
    if used.any(axis=0).all():
        found["brennan_prediger"] = 'inter_rater.fleiss_kappa(counts, method="randolph")'
    return found


def _on_scales(items: int) -> dict[str, str]:
    if items < 3:
        return {}
    friedman = "stats.friedmanchisquare(*full.to_numpy()).statistic / (k * (n - 1))"
    return {"kendall_w": friedman} | (_ICCS if items <= MOST_ITEMS_IN_ANOVA else {})
