"""The `reportgen` program and its list of commands.

Each command imports what it needs when it runs, so that the others start without it.
"""

from __future__ import annotations

from importlib.metadata import version
from typing import Annotated

import typer
from typer import Option

from reportgen.cli import planning, preparing, reporting, reviewing, teaching

COMMANDS = (
    reporting.build,
    reporting.stats,
    reporting.serve,
    planning.plan,
    preparing.sample,
    preparing.init,
    preparing.adjudicate,
    reviewing.appendix,
    reviewing.verify,
    teaching.exercise,
)
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in COMMANDS:
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(version("reportgen"))
        raise typer.Exit


@app.callback()
def _overview(
    _: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Agreement and evaluation reports that show their working."""
