"""The strategies by which the coders' ratings become gold where none is given."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from reportgen.model.arrays import MISSING, Ints
from reportgen.model.ratings import CodedRatings
from reportgen.registry import Registry


class Decision(NamedTuple):
    """Each item's label, or `MISSING`, and whatever else the strategy learnt of items or coders."""

    labels: Ints
    detail: Any = None


class Strategy(NamedTuple):
    """`name` is the value of `consensus` in a study file."""

    name: str
    decide: Callable[[CodedRatings], Decision]


def _by_majority(coders: CodedRatings) -> Decision:
    return Decision(coders.plurality()[0])


def _by_unanimity(coders: CodedRatings) -> Decision:
    leader, unanimous = coders.plurality()
    return Decision(np.where(unanimous, leader, MISSING))


UNANIMOUS = Strategy("unanimous", _by_unanimity)
STRATEGIES = Registry(Strategy("majority", _by_majority), UNANIMOUS)
register = STRATEGIES.register
