"""The command that says how many items to code."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from reportgen.cli import console
from reportgen.cli.arguments import AsJson, reads_data
from reportgen.model.errors import InputError
from reportgen.read import Options
from reportgen.read.config.request import STUDY_FILE


@reads_data(finds_study=False)
def plan(
    inputs: list[str],
    options: Options,
    shares: Annotated[
        str | None, Option(metavar="0.7,0.3", help="The labels' shares, if there is no pilot.")
    ] = None,
    expected: Annotated[
        float | None, Option(metavar="0.8", help="The κ or α that you expect.")
    ] = None,
    margin: Annotated[
        float | None, Option(metavar="0.1", help="Half the width that its interval may have.")
    ] = None,
    target: Annotated[
        float | None, Option(metavar="0.667", help="A value that its interval should clear.")
    ] = None,
    per_item: Annotated[
        int | None, Option(metavar="N", help="The coders of each item: 2, or as in the pilot.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say how many items to code, from a pilot or from assumed shares."""
    from reportgen.analysis.core.planning import Wishes, plan_from_pilot, plan_from_shares
    from reportgen.publish.report import compute
    from reportgen.render.printed.planning import plan_json, plan_report

    with console.working():
        given = _numbers(shares) if shares else None
        wishes = Wishes(margin, target, given, expected, per_item, options.labels, options.level)
        named = inputs or options.gold
        if not (named or shares) and Path(STUDY_FILE).is_file():
            named = inputs = [STUDY_FILE]
        pilot = compute(inputs, options) if named else None
        plans = plan_from_pilot(pilot, wishes) if pilot else [plan_from_shares(wishes)]
    if pilot:
        console.say_account(pilot, advice=False)
    if as_json:
        sys.stdout.buffer.write(plan_json(plans, pilot).encode())
    else:
        console.print_out(plan_report(plans, pilot))


def _numbers(typed: str) -> list[float]:
    try:
        return [float(share.strip().removesuffix("%")) for share in typed.split(",")]
    except ValueError:
        raise InputError("--shares takes numbers with commas between them: 0.7,0.3") from None
