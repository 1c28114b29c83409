"""The commands that write the files which a study is made from."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from reportgen.cli import console
from reportgen.cli.arguments import reads_data
from reportgen.read import Options, is_study_file, read_study


@reads_data(finds_study=False)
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
    cautions: list[str] = []
    with console.working():
        workflow = pages and workflow_text(pages, existing if written else ["study.yml"])
        if example:
            copy_example(example, Path())
        elif not written:
            cautions = write_study_file(inputs, options, Path("study.yml"))
        if workflow:
            write_workflow(workflow)
    for caution in cautions:
        console.say_warning(caution)
    if not written:
        console.say("Wrote study.yml. Read it through, then run: reportgen build study.yml")
    if pages:
        console.say(f"Wrote {WORKFLOW}. Its first lines say what to set on GitHub.")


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

    with console.working():
        sheet = write_worksheet(read_study(inputs, options), output)
    console.say(
        f"Wrote {output}: {sheet.open:,} open, {sheet.decided:,} decided, {sheet.agreed:,} agreed. "
        f"{'Fill in the open rows, then' if sheet.open else 'To use it,'} add: --gold {output}"
    )
    if sheet.departed:
        console.say_warning(
            f"Rows with entries that are for no item of the study: {sheet.departed:,}. They are "
            "kept at the foot of the worksheet, and give no gold."
        )
    if sheet.copy:
        console.say_warning(
            f"Cell comments, formulas and pictures cannot be written again. They are in "
            f"{sheet.copy}, a copy of the worksheet as it was. Formulas became their values."
        )
