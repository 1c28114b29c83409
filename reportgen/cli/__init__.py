"""The `reportgen` command."""

import atexit
import gc
import io
import os
import sys


def main() -> None:
    """Set the process up as only a program may, then run the command."""
    # Searching the imported libraries for garbage, also at exit, is a sixth of a small build.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # The matrices are small: further threads only spin, on the core that a helper needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a file or pipe a legacy code page, which has no κ.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    from reportgen import parallel
    from reportgen.cli import commands

    with parallel.on_two_cores():
        commands.app(prog_name="reportgen")
