"""Doubts about which ratings are of the same item."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from reportgen.analysis.doubts.subject import Subject, alpha_of
from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspicions import MaybeSameItem

FEWEST_PAIRS = 3
MOST_ITEMS = 50_000
_NUMBERED = re.compile(r"(\D*)0*(\d+)")


def ids_spelt_otherwise(subject: Subject) -> Iterator[Notice]:
    """Ids such as Q17, q-017 and 17 were rated by different coders, and never by the same."""
    coders, items = subject.coders, subject.study.items
    rated = coders.per_item()
    lacking = np.flatnonzero((rated > 0) & (rated < len(coders.raters)))
    if items.split or items.subset or not subject.study.coders_known or len(lacking) > MOST_ITEMS:
        return
    found = {
        item: m for item in lacking.tolist() if (m := _NUMBERED.fullmatch(str(items.ids[item])))
    }
    prefixes = {item: re.sub(r"[\W_]", "", m[1]).casefold() for item, m in found.items()}
    # A bare number lacks the prefix that all others have, if they have just one.
    is_one_series = len(set(prefixes.values()) - {""}) == 1
    first: dict[tuple[str, str], int] = {}
    meant = np.arange(coders.n_items)
    for item, match in found.items():
        meant[item] = first.setdefault(("" if is_one_series else prefixes[item], match[2]), item)
    again = np.flatnonzero(meant != np.arange(coders.n_items))
    if len(again) < FEWEST_PAIRS:
        return
    joined = replace(coders, item=meant[coders.item])
    if len(np.unique(joined.item * len(coders.raters) + joined.rater)) == len(joined):
        yield MaybeSameItem(
            items=[str(items.ids[item]) for item in (meant[again[0]], again[0])],
            count=len(again),
            value=subject.alpha,
            otherwise=alpha_of(joined),
        )
