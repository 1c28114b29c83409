"""The arguments that several commands share."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from reportgen.read import Options
from reportgen.read.config.request import STUDY_FILE

Strict = Annotated[bool, Option("--strict", help="Exit with status 1 if there is a warning.")]
Open = Annotated[bool, Option("--open", help="Open the report in a browser.")]
Title = Annotated[str | None, Option(metavar="TEXT", help="Names a site of several studies.")]
Level = Annotated[str | None, Option("--level", help="nominal, ordinal, interval, ratio or set.")]
AsJson = Annotated[bool, Option("--json", help="Print results.json alone.")]
Command = Callable[..., None]


def names(typed: str | None) -> tuple[str, ...] | None:
    return None if typed is None else tuple(name.strip() for name in typed.split(","))


def output_option(metavar: str, help: str) -> Any:
    return Option("--output", "-o", metavar=metavar, help=help)


def _data_options(
    inputs: Annotated[
        list[str] | None,
        Argument(
            metavar="INPUT...", help="A study file (study.yml), its folder, or annotation files."
        ),
    ] = None,
    gold: Annotated[
        list[str] | None, Option(metavar="FILE", help="The gold standard. Repeatable.")
    ] = None,
    pred: Annotated[
        list[str] | None, Option(metavar="[NAME=]FILE", help="A model's replies. Repeatable.")
    ] = None,
    labels: Annotated[str | None, Option(metavar="A,B,C", help="The labels, in order.")] = None,
    level: Level = None,
    coders: Annotated[str | None, Option(metavar="A,B", help="Use only these as coders.")] = None,
    anonymous: Annotated[
        bool, Option("--anonymous", help="Leave out the names of people, files and sheets.")
    ] = False,
    withhold_text: Annotated[
        bool, Option("--withhold-text", help="Leave out the items' texts, notes and raw replies.")
    ] = False,
) -> tuple[list[str], Options]:
    return inputs or [], Options(
        gold=tuple(gold or ()),
        predictions=tuple(pred or ()),
        labels=names(labels),
        level=level,
        coders=names(coders),
        anonymous=anonymous,
        withhold_text=withhold_text,
    )


def reads_data(*, shares: bool = False, finds_study: bool = True) -> Callable[[Command], Command]:
    """Give a command the shared arguments, which it receives as its inputs and options."""
    shared = dict(inspect.signature(_data_options, eval_str=True).parameters)
    if not shares:
        del shared["anonymous"], shared["withhold_text"]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            inputs, options = _data_options(**{name: given.pop(name) for name in shared})
            named = inputs or options.gold or options.predictions
            if finds_study and not named and Path(STUDY_FILE).is_file():
                inputs = [STUDY_FILE]
            command(inputs, options, **given)

        specific = list(inspect.signature(command, eval_str=True).parameters.values())[2:]
        every = [p.replace(kind=p.KEYWORD_ONLY) for p in (*specific, *shared.values())]
        run.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in every}
        return run

    return decorate
