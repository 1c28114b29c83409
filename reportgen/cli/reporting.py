"""The commands that analyse a study and show its results: build, stats and serve."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from reportgen import parallel, reuse
from reportgen.cli import console
from reportgen.cli.arguments import (
    AsJson,
    Open,
    Strict,
    Title,
    output_option,
    reads_data,
)
from reportgen.cli.console import BAD_INPUT, FAILED_CHECK
from reportgen.read import Options
from reportgen.render import drawing

if TYPE_CHECKING:
    from reportgen.analysis.core.results import StudyResults


@reads_data(shares=True)
def build(
    inputs: list[str],
    options: Options,
    output: Annotated[Path, output_option("DIR", "The report's folder.")] = Path("report"),
    open_browser: Open = False,
    strict: Strict = False,
    title: Title = None,
) -> None:
    """Build the report as a website. Several study files give one site with an index."""
    with drawing.warming_up(), console.working():
        from reportgen.publish.report import build_report

        studies = build_report(inputs, options, output, title)
    for results in studies:
        if len(studies) > 1:
            console.say(f"\n{results.study.title or 'Untitled study'}", "bold")
        console.say_account(results)
        console.show(results, "headline")
        console.say_disclosure(results, "site")
    titles = [results.study.title for results in studies]
    if len(studies) > 1 and (None in titles or len(set(titles)) < len(titles)):
        console.say_warning(
            "A study with no title, or with another's, is numbered, so its address changes with "
            'the order of the studies. Give each its own "title".'
        )
    console.point_to(output, open_browser)
    _fail_on_warnings(studies, strict)


@reads_data()
def stats(
    inputs: list[str],
    options: Options,
    as_json: AsJson = False,
    strict: Strict = False,
) -> None:
    """Print the numbers, and build nothing."""
    from reportgen.publish.report import compute
    from reportgen.render.downloads import results_json

    with console.working():
        results = compute(inputs, options)
    console.say_account(results)
    if as_json:
        sys.stdout.buffer.write(results_json(results).encode())
    else:
        console.show(results, "terminal")
    _fail_on_warnings([results], strict)


@reads_data(shares=True)
def serve(
    inputs: list[str],
    options: Options,
    port: Annotated[int, Option(min=1, max=65535, help="The port on this computer.")] = 8000,
    open_browser: Open = False,
    title: Title = None,
) -> None:
    """Preview the report, and rebuild it when an input changes."""
    from reportgen.publish.report import build_report, report_inputs
    from reportgen.publish.site.preview import preview

    builds = reuse.Builds()

    def rebuild(folder: Path) -> bool:
        try:
            # What a second process made could not be kept for the next build.
            with console.working(), parallel.on_two_cores(False), builds.next():
                studies = build_report(inputs, options, folder, title)
        except typer.Exit:
            return False
        for results in studies:
            console.say_account(results)
            console.say_disclosure(results, "site")
        return True

    def announce(address: str) -> None:
        console.say(f"Serving on {address} (Ctrl+C stops it)", "bold")

    input_files = partial(report_inputs, inputs, options)
    try:
        if not preview(rebuild, input_files, port, announce, open_browser):
            raise typer.Exit(BAD_INPUT)
    except OSError as error:
        console.refuse(f"Port {port}: {error.strerror}. Choose another with --port.")


def _fail_on_warnings(studies: list[StudyResults], strict: bool) -> None:
    if strict and any(results.warnings for results in studies):
        raise typer.Exit(FAILED_CHECK)
