"""The `reportgen` command: arguments in, messages out. Each command imports only what it needs."""

from __future__ import annotations

import atexit
import gc
import sys
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from reportgen.cli import console
from reportgen.cli.arguments import Open, Strict, Title, reads_data
from reportgen.model.errors import InputError
from reportgen.read import Options, is_study_file, read_study

if TYPE_CHECKING:
    from reportgen.analysis.results import Results

FAILED_CHECK, BAD_INPUT = 1, 2
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@contextmanager
def _working() -> Iterator[None]:
    """Show progress, and end bad input or a failed write with one message."""
    try:
        with console.showing_progress():
            yield
    except InputError as error:
        console.say_error(str(error))
        raise typer.Exit(BAD_INPUT) from None
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        console.say_error(f"{place}{error.strerror or error}. Nothing was replaced.")
        raise typer.Exit(BAD_INPUT) from None


def _judge(studies: list[Results], strict: bool) -> None:
    if strict and any(results.warnings for results in studies):
        raise typer.Exit(FAILED_CHECK)


def _point_to(folder: Path, open_browser: bool) -> None:
    index = folder / "site" / "index.html"
    console.say(f"\nOpen {index}", "bold")
    if open_browser:
        webbrowser.open(index.resolve().as_uri())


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


@app.command()
@reads_data(shares=True)
def build(
    inputs: list[str],
    options: Options,
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The report's folder.")
    ] = Path("report"),
    open_browser: Open = False,
    strict: Strict = False,
    title: Title = None,
) -> None:
    """Build the report as a website. Several study files give one site with an index."""
    from reportgen.publish.report import build_report

    with _working():
        studies = build_report(inputs, options, output, title)
    for results in studies:
        if len(studies) > 1:
            console.say(f"\n{results.study.title or 'Untitled study'}", "bold")
        console.say_account(results)
        console.show(results, "headlines")
        console.say_disclosure(results, "site")
    _point_to(output, open_browser)
    _judge(studies, strict)


@app.command()
@reads_data()
def stats(
    inputs: list[str],
    options: Options,
    as_json: Annotated[bool, Option("--json", help="Print results.json alone.")] = False,
    strict: Strict = False,
) -> None:
    """Print the numbers, and build nothing."""
    from reportgen.publish.report import compute
    from reportgen.render.downloads import results_json

    with _working():
        results = compute(inputs, options)
    console.say_account(results)
    if as_json:
        sys.stdout.buffer.write(results_json(results).encode())
    else:
        console.show(results, "stats")
    _judge([results], strict)


@app.command()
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

    def rebuild(folder: Path) -> bool:
        try:
            with _working():
                studies = build_report(inputs, options, folder, title)
        except typer.Exit:
            return False
        for results in studies:
            console.say_account(results)
            console.say_disclosure(results, "site")
        return True

    def announce(address: str) -> None:
        console.say(f"Serving on {address} (Ctrl+C stops it)", "bold")

    try:
        started = preview(
            rebuild, lambda: report_inputs(inputs, options), port, announce, open_browser
        )
    except OSError as error:
        console.say_error(f"Port {port}: {error.strerror}. Choose another with --port.")
        started = False
    if not started:
        raise typer.Exit(BAD_INPUT)


@app.command()
@reads_data()
def init(
    inputs: list[str],
    options: Options,
    example: Annotated[
        str | None, Option(metavar="NAME", help="Copy a bundled example instead.")
    ] = None,
    pages: Annotated[
        str | None,
        Option(
            metavar="SOURCE",
            help="Write a GitHub Pages workflow that installs from this git URL or path.",
        ),
    ] = None,
) -> None:
    """Write a commented study.yml from what the files show. Overwrites nothing."""
    from reportgen.publish.site.workflow import WORKFLOW, workflow_text, write_workflow
    from reportgen.publish.starter import copy_example, write_study_file

    # Study files that are there already need only the workflow.
    existing = inputs or ["study.yml"]
    written = pages and not example and all(Path(p).exists() and is_study_file(p) for p in existing)
    with _working():
        workflow = pages and workflow_text(pages, existing if written else ["study.yml"])
        if example:
            copy_example(example, Path())
        elif not written:
            write_study_file(inputs, options, Path("study.yml"))
        if workflow:
            write_workflow(workflow)
    if not written:
        console.say("Wrote study.yml. Read it through, then run: reportgen build study.yml")
    if pages:
        console.say(f"Wrote {WORKFLOW}. Its first lines say what to set on GitHub.")


@app.command()
@reads_data()
def adjudicate(
    inputs: list[str],
    options: Options,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="An .xlsx or .csv file.")
    ],
) -> None:
    """Write a worksheet for settling the coders' disagreements. Keeps earlier decisions."""
    from reportgen.publish.worksheet import write_worksheet

    with _working():
        sheet = write_worksheet(read_study(inputs, options), output)
    console.say(
        f"Wrote {output}: {sheet.open:,} open, {sheet.decided:,} decided, {sheet.agreed:,} agreed. "
        f"Fill in the open rows, then add: --gold {output}"
    )


@app.command()
@reads_data(shares=True)
def appendix(
    inputs: list[str],
    options: Options,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="A .pdf, .html, .docx or .zip file.")
    ],
) -> None:
    """Write the reliability appendix for reviewers. The .zip adds the data, for verify."""
    from reportgen.publish.export import export_appendix

    with _working():
        results = export_appendix(inputs, options, output, console.say_warning)
    console.say_account(results)
    console.say_disclosure(results, output.suffix.lower())
    console.say(f"\nWrote {output}", "bold")


@app.command()
def verify(
    bundle: Annotated[Path, Argument(metavar="ZIP", help="A bundle that appendix wrote.")],
) -> None:
    """Recompute a bundle's numbers from its data, and name any that differ."""
    from reportgen.publish.bundle import verifying

    with _working():
        outcome = verifying.verify(bundle)
    console.show_verification(outcome)
    if outcome.differences:
        raise typer.Exit(FAILED_CHECK)


@app.command()
def exercise(
    seed: Annotated[int, Option(min=0, help="The same seed gives the same problems.")] = 0,
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The site's folder.")
    ] = Path("exercises"),
    handout: Annotated[bool, Option("--handout", help="Leave the solutions out.")] = False,
    open_browser: Open = False,
) -> None:
    """Build a site of practice problems with worked solutions."""
    from reportgen.publish.site.exercises import write_exercises

    with _working():
        write_exercises(output, seed, solutions=not handout)
    _point_to(output, open_browser)


def main() -> None:
    # Searching the imported libraries for garbage, also at exit, is a sixth of a small build.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    app(prog_name="reportgen")
