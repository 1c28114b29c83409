"""From files to a `Study`.

The stages, in order: `request` (the study file and options), `sources` (paths to opened files),
`formats` (files to tables), `parts` (the roles of columns, the names of raters), `matching` (rows
to items), `entries` (the long form), `variables` (labels, scheme and ratings) and `account`.
`study` runs them, or hands files of words and spans to `structure`.
"""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from reportgen.model.study import Study
from reportgen.read.config.request import NO_OPTIONS, Options, is_study_file, make_request
from reportgen.read.input_paths import input_paths

__all__ = ["Options", "input_paths", "is_study_file", "read_study"]


def read_study(inputs: Sequence[str | Path], options: Options = NO_OPTIONS) -> Study:
    """Read a study file, or annotation files. Bad input raises `InputError`."""
    request = make_request(inputs, options)
    # Imported late: it loads pandas, for which a mistake in the study file need not wait.
    from reportgen.read.driver import read

    with _collector_paused():
        return read(request)[0]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Parsed rows hold no cycles, and looking for some among millions doubles the time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
