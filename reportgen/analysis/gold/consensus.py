"""The strategies by which the coders' ratings become gold where none is given."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from reportgen.metrics.coders import dawid_skene
from reportgen.metrics.core.metric import MOST_POINTS
from reportgen.metrics.core.sums import ratio, tally
from reportgen.model.arrays import MISSING, Floats, Ints
from reportgen.model.errors import InputError
from reportgen.model.ratings import CodedRatings
from reportgen.model.scheme import Level, Scheme
from reportgen.model.study import Study
from reportgen.registry import Registry

DIGITS = 12


class Decision(NamedTuple):
    """Each item's label, or `MISSING`, and whatever else the strategy learnt of items or coders.

    A strategy that makes labels which no coder gave also gives the `scheme` that holds them.
    """

    labels: Ints
    detail: Any = None
    scheme: Scheme | None = None


class Strategy(NamedTuple):
    """`name` is the value of `consensus` in a study file.

    One that `weighs_coders` must know who they are, and fills in what given gold leaves open.
    One that averages suits only some `levels`.
    """

    name: str
    decide: Callable[[CodedRatings], Decision]
    levels: tuple[Level, ...] = ()
    weighs_coders: bool = False


def _by_majority(coders: CodedRatings) -> Decision:
    return Decision(coders.plurality()[0])


def _by_unanimity(coders: CodedRatings) -> Decision:
    leader, unanimous = coders.plurality()
    return Decision(np.where(unanimous, leader, MISSING))


def _by_dawid_skene(coders: CodedRatings) -> Decision:
    if (active := np.count_nonzero(np.bincount(coders.rater))) < dawid_skene.LEAST_CODERS:
        lacking = f"three coders or more, and this study has {active}"
    elif coders.scheme.level == "set" or (
        coders.scheme.numeric and len(coders.scheme) > MOST_POINTS
    ):
        lacking = "one label from a list in each rating, not sets or measurements"
    elif dawid_skene.cells_needed(coders) > dawid_skene.MOST_CELLS:
        lacking = f"fewer labels than {len(coders.scheme):,} for so many coders and items"
    else:
        model = dawid_skene.DawidSkene.fit(coders)
        return Decision(model.labels(), model)
    raise InputError(f'"consensus: dawid-skene" needs {lacking}. Leave the key out.')


def _by_mean(coders: CodedRatings) -> Decision:
    total = tally(coders.item, coders.scheme.values[coders.label], coders.n_items)
    return _as_labels(ratio(total, coders.per_item()), coders.scheme)


def _by_median(coders: CodedRatings) -> Decision:
    """Between two middle ratings lies their midpoint, or on an ordinal scale nothing."""
    values, sizes = coders.scheme.values[coders.label], coders.per_item()
    in_order = np.append(values[np.lexsort((values, coders.item))], np.nan)
    first = np.cumsum(sizes) - sizes
    low, high = (in_order[np.where(sizes, first + at, -1)] for at in ((sizes - 1) // 2, sizes // 2))
    middle = (low + high) / 2 if coders.scheme.numeric else np.where(low == high, low, np.nan)
    return _as_labels(middle, coders.scheme)


def _as_labels(averages: Floats, scheme: Scheme) -> Decision:
    """Each item's average, or NaN, as a code in the scheme with those added that it lacks."""
    # Rounded against the size of the scale, so that 0.1 + 0.2 − 0.3 is 0.
    size = max(np.abs(scheme.values).max(initial=0), np.finfo(float).tiny)
    places, known = DIGITS - int(np.ceil(np.log10(size))), np.isfinite(averages)
    distinct, position = np.unique(averages[known], return_inverse=True)
    values = [round(value, places) + 0.0 for value in distinct.tolist()]
    codes = {round(value, places): code for code, value in enumerate(scheme.values.tolist())}
    new = [value for value in dict.fromkeys(values) if value not in codes]
    codes |= {value: code for code, value in enumerate(new, len(scheme))}
    labels = np.full(len(averages), MISSING)
    labels[known] = np.array([codes[value] for value in values], dtype=int)[position]
    added = (np.format_float_positional(value, trim="-") for value in new)
    wider = replace(scheme, labels=(*scheme.labels, *added), means=len(new))
    return Decision(labels, scheme=wider if new else None)


MAJORITY = Strategy("majority", _by_majority)
MEAN = Strategy("mean", _by_mean, ("interval", "ratio"))
MEDIAN = Strategy("median", _by_median, ("ordinal", "interval", "ratio"))
UNANIMOUS = Strategy("unanimous", _by_unanimity)
STRATEGIES = Registry(
    MAJORITY, UNANIMOUS, MEAN, MEDIAN, Strategy("dawid-skene", _by_dawid_skene, weighs_coders=True)
)
register = STRATEGIES.register


def strategy_for(study: Study, coders: CodedRatings) -> Strategy:
    """The one named, for the variables that it suits. Else measurements take the mean."""
    name, level = study.settings.consensus, coders.scheme.level
    if name != "auto":
        named = STRATEGIES[name]
        if named.weighs_coders and not study.coders_known:
            raise InputError(
                f'"consensus: {name}" needs to know who gave each rating, which this study does '
                "not say. Leave the key out."
            )
        if not named.levels or level in named.levels:
            return named
        if not any(one.scheme.level in named.levels for one in study.variables):
            instead = 'Write "consensus: median", or' if level == "ordinal" else "Remove it, or"
            raise InputError(
                f'The study file has "consensus: {name}", but labels at level {level} have no '
                f'{name}. {instead} write "level: {named.levels[0]}" if that holds.'
            )
    return MEAN if coders.scheme.numeric and coders.narrowed().scheme.continuous else MAJORITY
