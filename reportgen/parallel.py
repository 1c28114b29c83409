"""Work on a second core, for the command line. Anywhere else the same calls run in turn.

A forked process starts with all that its parent has computed, so only its answer is copied. A
library must not fork its caller, and only Linux forks safely once numpy is loaded.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import chain
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

from reportgen import progress

Given = TypeVar("Given")
Made = TypeVar("Made")
_may_fork = ContextVar("may_fork", default=False)


@contextmanager
def on_two_cores(wanted: bool = True) -> Iterator[None]:
    token = _may_fork.set(wanted and sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1)
    try:
        yield
    finally:
        _may_fork.reset(token)


def is_on() -> bool:
    return _may_fork.get()


def shared_out(work: Callable[[Given], Made], things: Sequence[Given], activity: str) -> list[Made]:
    """`work` done for each thing: here from the first onwards, and by a helper from the last back.

    The first is always done here. So is whatever the helper fails at, which raises any error.
    """
    if not _may_fork.get() or len(things) < 2:
        return [work(thing) for thing in progress.track(things, activity)]
    ends = multiprocessing.get_context("fork").Array("i", [1, len(things)])

    def taken(end: int) -> Iterator[int]:
        while True:
            with ends.get_lock():
                if ends[0] == ends[1]:
                    return
                ends[end] += -1 if end else 1
                place = ends[1] if end else ends[0] - 1
            yield place

    def help_out(line: Connection) -> None:
        line.send({place: work(things[place]) for place in taken(1)})

    done: dict[int, Made] = {}
    with _forked(help_out) as line:
        for place in chain([0], taken(0)):
            progress.report(activity, 1 - (ends[1] - place) / len(things))
            done[place] = work(things[place])
        with suppress(EOFError, OSError):
            done |= line.recv()
    return [done[n] if n in done else work(thing) for n, thing in enumerate(things)]


class Service(Generic[Given, Made]):
    """A function that is slow to start, which a process of its own can get ready meanwhile."""

    def __init__(self, work: Callable[[Given], Made]) -> None:
        self._work = work
        self._line: tuple[Connection, Any] | None = None

    def __call__(self, given: Given) -> Made:
        if self._line:
            line, turn = self._line
            with turn, suppress(EOFError, OSError):
                line.send(given)
                return line.recv()
        return self._work(given)

    @contextmanager
    def running(self, rehearsal: Given) -> Iterator[None]:
        """Meanwhile, calls from this process and from its helpers go to that one."""

        def serve(line: Connection) -> None:
            self._work(rehearsal)
            while True:
                line.send(self._work(line.recv()))

        if not _may_fork.get():
            yield
            return
        with _forked(serve) as line:
            self._line = line, multiprocessing.get_context("fork").Lock()
            try:
                yield
            finally:
                self._line = None


@contextmanager
def _forked(run: Callable[[Connection], None]) -> Iterator[Connection]:
    """The line to a process that does `run`. It prints nothing, and ends with the block."""
    here, there = multiprocessing.Pipe()
    try:
        child = os.fork()
    except OSError:
        child = None
    if child == 0:
        try:
            here.close()
            _may_fork.set(False)
            with progress.watched_by(None):
                run(there)
        finally:
            os._exit(0)
    there.close()
    try:
        yield here
    finally:
        here.close()
        if child:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
