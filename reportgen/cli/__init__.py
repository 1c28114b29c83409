"""The `reportgen` command."""

import gc
import os


def main() -> None:
    """Set the process up as only a program may, then run the command."""
    # Searching the imported libraries for garbage, also at exit, is a sixth of a small build.
    gc.set_threshold(100_000)
    # The matrices are small: further threads only spin, on the core that a helper needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from reportgen import parallel
    from reportgen.cli import commands

    with parallel.on_two_cores():
        commands.main()
