"""The strategies by which the coders' ratings become gold where none is given."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from reportgen.metrics.coders import dawid_skene
from reportgen.metrics.core.metric import MOST_POINTS
from reportgen.model.arrays import MISSING, Ints
from reportgen.model.errors import InputError
from reportgen.model.ratings import CodedRatings
from reportgen.registry import Registry


class Decision(NamedTuple):
    """Each item's label, or `MISSING`, and whatever else the strategy learnt of items or coders."""

    labels: Ints
    detail: Any = None


class Strategy(NamedTuple):
    """`name` is the value of `consensus` in a study file.

    One that `weighs_coders` must know who they are, and fills in what given gold leaves open.
    """

    name: str
    decide: Callable[[CodedRatings], Decision]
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


UNANIMOUS = Strategy("unanimous", _by_unanimity)
STRATEGIES = Registry(
    Strategy("majority", _by_majority),
    UNANIMOUS,
    Strategy("dawid-skene", _by_dawid_skene, weighs_coders=True),
)
register = STRATEGIES.register
