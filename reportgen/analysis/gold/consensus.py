"""The strategies by which the coders' ratings become gold where none is given."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from reportgen.analysis.gold.averages import coded, means, medians
from reportgen.metrics.coders import dawid_skene
from reportgen.metrics.core.metric import MOST_POINTS
from reportgen.model.arrays import MISSING, Floats, Ints
from reportgen.model.errors import InputError
from reportgen.model.ratings import CodedRatings
from reportgen.model.scheme import Level, Scheme
from reportgen.model.study import Study
from reportgen.registry import Registry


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


def _by_average(average: Callable[[CodedRatings], Floats], coders: CodedRatings) -> Decision:
    labels, scheme = coded(average(coders), coders.scheme)
    return Decision(labels, scheme=scheme if scheme.means else None)


MAJORITY = Strategy("majority", _by_majority)
MEAN = Strategy("mean", partial(_by_average, means), ("interval", "ratio"))
MEDIAN = Strategy("median", partial(_by_average, medians), ("ordinal", "interval", "ratio"))
UNANIMOUS = Strategy("unanimous", _by_unanimity)
STRATEGIES = Registry(
    MAJORITY, UNANIMOUS, MEAN, MEDIAN, Strategy("dawid-skene", _by_dawid_skene, weighs_coders=True)
)
register = STRATEGIES.register


def strategy_for(study: Study, coders: CodedRatings) -> Strategy:
    """The one named, for the variables that it suits. Else measurements take the mean."""
    if (name := study.settings.consensus) != "auto":
        named = STRATEGIES[name]
        if not named.levels or coders.scheme.level in named.levels:
            return named
        if not any(one.scheme.level in named.levels for one in study.variables):
            instead = (
                'Write "consensus: median", or'
                if coders.scheme.level == "ordinal"
                else "Remove it, or"
            )
            raise InputError(
                f'The study file has "consensus: {name}", but labels at level '
                f"{coders.scheme.level} have no {name}. {instead} write "
                f'"level: {named.levels[0]}" if that holds.'
            )
    return MEAN if coders.scheme.numeric and coders.narrowed().scheme.continuous else MAJORITY
