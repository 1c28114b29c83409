"""The commands for peer review: appendix for the author, and verify for the reviewer."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from reportgen.cli import console
from reportgen.cli.arguments import output_option, reads_data
from reportgen.cli.console import FAILED_CHECK
from reportgen.read import Options


@reads_data(shares=True)
def appendix(
    inputs: list[str],
    options: Options,
    output: Annotated[Path, output_option("FILE", "A .pdf, .html, .docx, .md or .zip.")],
) -> None:
    """Write the reliability appendix for reviewers. The .zip adds the data, for verify."""
    from reportgen.publish.export import export_appendix

    with console.working():
        results = export_appendix(inputs, options, output, console.say_warning)
    console.say_account(results)
    console.say_disclosure(results, output.suffix.lower())
    console.say(f"\nWrote {output}", "bold")


def verify(
    bundle: Annotated[
        Path, Argument(metavar="BUNDLE", help="A zip that appendix wrote, or its folder.")
    ],
) -> None:
    """Recompute a bundle's numbers, check its appendix and tables, and name what differs."""
    from reportgen.publish.bundle import verifying

    with console.working():
        outcome = verifying.verify(bundle)
    console.show_verification(outcome)
    if outcome.differences:
        raise typer.Exit(FAILED_CHECK)
