"""Gold as the mean or the median of the coders' ratings."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from reportgen.metrics.core.sums import ratio, tally
from reportgen.model.arrays import MISSING, Floats, Ints
from reportgen.model.ratings import CodedRatings
from reportgen.model.scheme import Scheme

DIGITS = 12


def means(coders: CodedRatings) -> Floats:
    """Each item's, or NaN."""
    total = tally(coders.item, coders.scheme.values[coders.label], coders.n_items)
    return ratio(total, coders.per_item())


def medians(coders: CodedRatings) -> Floats:
    """Between two middle ratings lies their midpoint, or on an ordinal scale nothing."""
    values, sizes = coders.scheme.values[coders.label], coders.per_item()
    in_order = np.append(values[np.lexsort((values, coders.item))], np.nan)
    first = np.cumsum(sizes) - sizes
    low, high = (in_order[np.where(sizes, first + at, -1)] for at in ((sizes - 1) // 2, sizes // 2))
    return (low + high) / 2 if coders.scheme.numeric else np.where(low == high, low, np.nan)


def coded(values: Floats, scheme: Scheme) -> tuple[Ints, Scheme]:
    """The codes of these values, in the scheme with those added that it lacks."""
    # Rounded against the size of the scale, so that 0.1 + 0.2 − 0.3 is 0.
    size = max(np.abs(scheme.values).max(initial=0), np.finfo(float).tiny)
    places = DIGITS - int(np.ceil(np.log10(size)))
    known = np.isfinite(values)
    found, place = np.unique(values[known], return_inverse=True)
    codes = {round(value, places): code for code, value in enumerate(scheme.values.tolist())}
    added: list[str] = []
    for value in (round(one, places) + 0.0 for one in found.tolist()):
        if value not in codes:
            codes[value] = len(scheme) + len(added)
            added.append(np.format_float_positional(value, trim="-"))
    labels = np.full(len(values), MISSING)
    labels[known] = np.array([codes[round(one, places)] for one in found.tolist()], dtype=int)[
        place
    ]
    return labels, replace(scheme, labels=(*scheme.labels, *added), means=len(added))
