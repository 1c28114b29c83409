"""A study's items as the analyses take them: in groups and by split, and the checks of both."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pandas as pd

from reportgen.metrics.core.patterns import Patterns
from reportgen.metrics.core.sums import distinct
from reportgen.model.arrays import MISSING, Flags
from reportgen.model.notices.checks import FewGroups, SplitLeak
from reportgen.model.ratings import CodedRatings
from reportgen.model.study import Items

FEW_GROUPS = 10
EXAMPLES = 3
NO_SPLIT = "unassigned"
_SPLIT_ORDER = {"train": 0, "training": 0, "dev": 1, "development": 1, "val": 1, "validation": 1}


def patterns(ratings: CodedRatings, items: Items) -> Patterns:
    return Patterns.of(ratings, items.group_codes, items.ids)


def by_subset(ratings: CodedRatings, items: Items) -> Iterator[tuple[str, CodedRatings]]:
    """Each subset that has ratings, with them."""
    if subsets := items.subset:
        each = zip(subsets.names, ratings.partition(subsets.codes, len(subsets.names)), strict=True)
        yield from ((name, within) for name, within in each if len(within))


def splits(items: Items) -> dict[str | None, Flags]:
    """Each split with its items: training and development first, and the test set last."""
    split = items.split
    if split is None:
        return {None: np.ones(len(items), dtype=bool)}
    named = [(NO_SPLIT, MISSING), *((name, code) for code, name in enumerate(split.names))]
    named.sort(key=lambda one: 3 if is_test(one[0]) else _SPLIT_ORDER.get(one[0].lower(), 2))
    by_name: dict[str | None, Flags] = {}
    for name, code in named:
        # A split may itself be called "unassigned".
        by_name[name] = by_name.get(name, False) | (split.codes == code)
    return {name: within for name, within in by_name.items() if within.any()}


def is_test(split: str | None) -> bool:
    return (split or "").lower() in ("test", "testing")


def few_groups(items: Items) -> Iterator[FewGroups]:
    if items.group and len(items.group.names) < FEW_GROUPS:
        yield FewGroups(groups=len(items.group.names))


def split_leak(items: Items) -> Iterator[SplitLeak]:
    if items.split is None or items.texts is None:
        return
    texts = pd.Series(items.texts, dtype="str").str.strip().str.casefold()
    text, known = pd.factorize(texts.where(texts != ""))
    placed = np.flatnonzero((text != MISSING) & (items.split.codes != MISSING))
    cells, _ = distinct(text[placed] * len(items.split.names) + items.split.codes[placed])
    leaked = np.bincount(cells // len(items.split.names), minlength=len(known)) > 1
    if len(involved := placed[leaked[text[placed]]]):
        yield SplitLeak(
            count=int(leaked.sum()),
            splits=[items.split.names[code] for code in np.unique(items.split.codes[involved])],
            texts=list(dict.fromkeys(items.texts[involved[:100]]))[:EXAMPLES],
        )
