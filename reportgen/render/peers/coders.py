"""The coders' agreement, by other libraries."""

from __future__ import annotations

from reportgen.analysis.panels.coders import CoderLabels
from reportgen.model.estimate import Scope
from reportgen.model.scheme import SET_JOINER, spelt_together
from reportgen.read.files.formulas import as_text
from reportgen.read.labels.vocabulary import EMPTY_SET
from reportgen.render.peers.script import Recipe, as_code
from reportgen.render.peers.sheet import READ, RatingsSheet, narrowed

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
    "x, y = full.to_numpy().T",
    'long = full.stack().rename_axis(["item", "coder"]).reset_index(name="score")',
    'anova = anova_lm(ols("score ~ C(item) + C(coder)", long).fit())',
    'items, coders, error = anova["mean_sq"]',
    "within = full.var(axis=1).mean()",
]


def agreement(sheet: RatingsSheet, scope: Scope) -> Recipe | None:
    data = next((CoderLabels.of(r).data for r in sheet.layer.rounds if r.scope == scope), None)
    ratings = _ratings(sheet, scope.round)
    if data is None or ratings is None:
        return None
    scheme, order = data.scheme, sheet.order(data.scheme)
    used, whole = data.rater_counts()[:, :-1] > 0, data.sizes.min() == len(data.raters)
    on_scale = data.complete().n if scheme.numeric or order else 0
    situations = {
        "unordered": not scheme.ordered,
        scheme.level: scheme.numeric or order,
        "sets": scheme.level == "set" and all(map(_splits_cleanly, scheme.elements)),
        "two coders": len(data.raters) == 2,
        "two coders, even steps": len(data.raters) == 2 and order,
        "no gaps": whole,
        # NLTK gives a value to a pair that used one label, and statsmodels counts labels in use.
        "no gaps, and each coder varies": whole and (used.sum(axis=1) > 1).all(),
        "no gaps, and every label used": whole and used.any(axis=0).all(),
        "x and y": len(data.raters) == 2 and on_scale >= 2,
        "ranks": on_scale >= 3,
        "analysis of variance": 3 <= on_scale <= MOST_ITEMS_IN_ANOVA,
    }
    places = 'ratings.map(order.index, na_action="ignore")'
    scores = f"scores = {'ratings' if scheme.numeric else places}.astype(float)"
    setup = [*READ, *ratings, f"order = {order}", scores, *_DERIVED]
    return Recipe(setup, situations, {} if scheme.level == "set" else sheet.labels)


def within_word(sheet: RatingsSheet, scope: Scope) -> Recipe | None:
    of_word, ratings = narrowed(subset=scope.subset), _ratings(sheet, scope.round)
    if of_word is None or ratings is None:
        return None
    return Recipe([*READ, *of_word, *ratings, *_DERIVED], {"unordered": True}, {})


def _ratings(sheet: RatingsSheet, round: str | None) -> list[str] | None:
    """The lines that give a row for each item with two ratings, and a column for each coder."""
    if not sheet.is_long:
        columns = sheet.columns(sheet.layer.variable.ratings.in_round(round).raters)
        return columns and [f"ratings = table[{as_code(columns)}].dropna(thresh=2)"]
    of_coders = narrowed(role="coder", variable=sheet.layer.name, round=round)
    keys = ["id", *(key for key in ("subset", "split") if getattr(sheet.study.items, key))]
    return of_coders and [
        *of_coders,
        f'wide = table.pivot(index={as_code(keys)}, columns="rater", values="label")',
        "ratings = wide.dropna(thresh=2).reset_index(drop=True)",
    ]


def _splits_cleanly(label: str) -> bool:
    return label == as_text(label) and label != EMPTY_SET and spelt_together([label]) == label
