"""Computes a study's intervals: on two cores, or not at all where the last build has them."""

from __future__ import annotations

import copyreg
import hashlib
import io
import pickle
from collections.abc import Sequence
from functools import cache
from typing import Any

from reportgen import parallel, reuse
from reportgen.metrics.core.sample import Origin
from reportgen.model.estimate import Estimate

_COSTLY = ("interval", "steps", "interval_steps")
"""The cached properties of an estimate, which follow from its working and settings alone."""


def compute_intervals(estimates: Sequence[Estimate]) -> None:
    if reuse.is_wanted():
        _take_over(estimates)
    intervals = parallel.shared_out(lambda e: e.interval, estimates, "Computing intervals")
    for estimate, interval in zip(estimates, intervals, strict=True):
        vars(estimate)["interval"] = interval


def _take_over(estimates: Sequence[Estimate]) -> None:
    # Many samples share one origin, which is as large as the study, and is read once.
    in_short = {Origin: cache(lambda origin: (bytes, (_digest(origin, {}),)))}
    for estimate in filter(lambda e: e.working, estimates):
        made_from = _digest((estimate.id, estimate.working, estimate.settings), in_short)
        earlier = vars(reuse.remembered(made_from, lambda: estimate))  # noqa: B023 (called at once)
        vars(estimate).update({name: earlier[name] for name in _COSTLY if name in earlier})


def _digest(thing: object, reducers: dict[Any, Any]) -> Any:
    """What cannot be pickled gets a digest that equals no other."""
    pickler = pickle.Pickler(written := io.BytesIO())
    pickler.dispatch_table = copyreg.dispatch_table | reducers
    try:
        pickler.dump(thing)
    except (pickle.PicklingError, AttributeError, TypeError):
        return object()
    return hashlib.sha256(written.getvalue()).digest()
