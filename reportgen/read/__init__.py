"""From files to a `Study`.

`driver` runs the stages: `config` (the study file and options), `finding` (paths to files),
`formats` (files to tables or texts), `layout` (what each sheet and column is), `align` (which
rows, words and documents are the same) and `assemble` (items, ratings and spans), which reads
its `labels` in one way for all. `files` and `content` hold what they share.
"""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from reportgen.model.study import Study
from reportgen.read.config.request import NO_OPTIONS, Options, is_study_file, make_request
from reportgen.read.finding import input_paths

__all__ = ["Options", "input_paths", "is_study_file", "read_study"]


def read_study(inputs: Sequence[str | Path], options: Options = NO_OPTIONS) -> Study:
    """Read a study file, or annotation files. Bad input raises `InputError`."""
    request = make_request(inputs, options)
    # Imported late: it loads pandas, for which a mistake in the study file need not wait.
    from reportgen.read.driver import read

    with _collector_paused():
        return read(request)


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
