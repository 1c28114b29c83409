"""What one build of a preview hands on to the next, so that only what changed is done again.

A result is found by everything that it was made from, never by a name, so none can be stale.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Made = TypeVar("Made")


class Builds:
    """The results of the last build that succeeded, and of the one under way."""

    def __init__(self) -> None:
        self.earlier: dict[Hashable, Any] = {}
        self.present: dict[Hashable, Any] = {}

    @contextmanager
    def next(self) -> Iterator[None]:
        token = _builds.set(self)
        try:
            yield
            self.earlier = self.present
        finally:
            self.present = {}
            _builds.reset(token)


_builds: ContextVar[Builds | None] = ContextVar("builds", default=None)


def is_wanted() -> bool:
    return _builds.get() is not None


def remembered(made_from: Hashable, make: Callable[[], Made]) -> Made:
    if (builds := _builds.get()) is None:
        return make()
    if made_from not in builds.present:
        known = made_from in builds.earlier
        builds.present[made_from] = builds.earlier[made_from] if known else make()
    return builds.present[made_from]
