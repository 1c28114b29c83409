"""What the command line prints: results, notices, errors and progress."""

from __future__ import annotations

import time
import webbrowser
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import typer
from rich.console import Console, RenderableType
from rich.live import Live
from rich.progress import BarColumn, Progress, TextColumn
from rich.text import Text

from reportgen import progress
from reportgen.model.errors import InputError

if TYPE_CHECKING:
    from reportgen.analysis.core.results import StudyResults
    from reportgen.publish.bundle.verifying import Verification

FAILED_CHECK, BAD_INPUT = 1, 2
QUIET_SECONDS = 1.0


def _errors() -> Console:
    return Console(stderr=True, highlight=False)


def say(message: str, style: str = "", lead: str = "") -> None:
    """One unbroken line on standard error, whose text is never read as markup."""
    _errors().print(Text.assemble((lead, style), (message, "" if lead else style)), soft_wrap=True)


def refuse(message: str) -> NoReturn:
    """End the command with an error."""
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in message.splitlines())
    say("\n".join(lines), "bold red", "error: ")
    raise typer.Exit(BAD_INPUT) from None


def say_warning(message: str) -> None:
    say(message, "yellow", "warning: ")


def point_to(folder: Path, open_browser: bool) -> None:
    """Name the first page of the site that was built in this folder."""
    index = folder / "site" / "index.html"
    say(f"\nOpen {index}", "bold")
    if open_browser:
        webbrowser.open(index.resolve().as_uri())


def say_account(results: StudyResults, advice: bool = True) -> None:
    from reportgen.render.printed import terminal
    from reportgen.render.printed.disclosure import renamed_coders
    from reportgen.render.wording import message

    for line in terminal.account(results.study):
        say(line, "dim")
    if renamed := renamed_coders(results.study):
        say(renamed, "cyan", "sharing: ")
    for notice in results.notices:
        style = "yellow" if notice.severity == "warning" else "cyan"
        say(message(notice), style, f"{notice.severity} [{notice.code}]: ")
    for block in terminal.report(results, "advice") if advice else ():
        _errors().print(block, style="green", soft_wrap=True)


def say_disclosure(results: StudyResults, output: str) -> None:
    from reportgen.render.printed.disclosure import audit, disclosure

    if said := disclosure(results.study, output):
        say(said, "cyan", "sharing: ")
    for line in audit(results.study):
        say(line, "" if line.startswith(" ") else "bold")


def show_verification(outcome: Verification) -> None:
    """Names in it come from the bundle, and must not steer the terminal."""
    from reportgen.render.downloads import versions
    from reportgen.render.text import counted, one_line

    proof = outcome.proof
    for line in (*outcome.differences, *(f"Note: {remark}" for remark in outcome.remarks)):
        print(one_line(line))
    checked = counted(outcome.estimates, "estimate")
    checked += f" and {outcome.cells:,} counts in matrices" if outcome.cells else ""
    if outcome.differences:
        print(f"Not verified: {counted(len(outcome.differences), 'difference')}, in {checked}.")
    else:
        print(f"Verified: {checked} follow from the bundle's data, and every checksum matches.")
    if proof.compared or proof.looked_up:
        print(
            f"In the appendix, tables and charts, {counted(proof.compared, 'figure')} were checked "
            f"where they stand, and {proof.looked_up:,} more only looked up among the results."
        )
    made_with, running = outcome.made_with.get("reportgen", "?"), versions()["reportgen"]
    if made_with != running:
        print(one_line(f"It was made with reportgen {made_with}, and this is {running}."))


def show(results: StudyResults, place: str) -> None:
    from reportgen.render.printed import terminal

    print_out(terminal.report(results, place))


def print_out(blocks: Iterable[RenderableType]) -> None:
    console = Console(highlight=False)
    console.width = min(console.width, 110) if console.is_terminal else 110
    for block in blocks:
        console.line()
        console.print(block)


@contextmanager
def working() -> Iterator[None]:
    """Show progress, and end bad input or a failed write with one message."""
    try:
        with _showing_progress():
            yield
    except InputError as error:
        refuse(str(error))
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        refuse(f"{place}{error.strerror or error}. Nothing was replaced.")


@contextmanager
def _showing_progress() -> Iterator[None]:
    """On a terminal only, and only once the work has taken a moment."""
    console = _errors()
    if not console.is_terminal:
        yield
        return
    bar = Progress(TextColumn("{task.description}", markup=False), BarColumn())
    start = time.monotonic()
    task = bar.add_task("Reading", total=None)

    def update(activity: str, done: float | None) -> None:
        bar.tasks[0].total = None if done is None else 1
        bar.update(task, description=activity, completed=done or 0)

    def picture() -> Progress | str:
        return bar if time.monotonic() - start > QUIET_SECONDS else ""

    with Live(console=console, transient=True, get_renderable=picture), progress.watched_by(update):
        yield
