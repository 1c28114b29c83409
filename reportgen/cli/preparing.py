"""The commands that write the files which a study is made from."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from reportgen.cli import console
from reportgen.cli.arguments import Level, names, output_option, reads_data
from reportgen.read import Options, is_study_file, read_study


def sample(
    corpus: Annotated[Path, Argument(help="A table with a row per item, or lines of text.")],
    items: Annotated[int, Option(min=2, metavar="N", help="How many to draw.")],
    coders: Annotated[str, Option(metavar="A,B", help="Each gets a sheet of this name.")],
    output: Annotated[Path, output_option("DIR", "The sheets' folder.")],
    labels: Annotated[str | None, Option(metavar="A,B,C", help="For the drop-down.")] = None,
    level: Level = None,
    study: Annotated[
        Path | None,
        Option(metavar="FILE", help="Take this study file's labels, and skip what it has coded."),
    ] = None,
    seed: Annotated[int, Option(min=0, help="The same seed gives the same sample.")] = 0,
    id_column: Annotated[
        str | None, Option("--id", metavar="COLUMN", help="The ids; none numbers the items.")
    ] = None,
    text: Annotated[str | None, Option(metavar="COLUMN", help="The texts, or none.")] = None,
    group: Annotated[
        str | None, Option(metavar="COLUMN", help="Groups to draw whole; none draws single items.")
    ] = None,
    subset: Annotated[str | None, Option(metavar="COLUMN", help="The subsets, or none.")] = None,
) -> None:
    """Draw a random sample, and write each coder a sheet, and a study.yml. Overwrites nothing."""
    from reportgen.publish.coding_sheets import write_sample
    from reportgen.read.corpus import read_corpus

    options = Options(labels=names(labels or None), level=level, coders=names(coders))
    columns = {"id": id_column, "text": text, "group": group, "subset": subset}
    with console.working():
        read = read_corpus(corpus, columns)
        drawn, files = write_sample(read, items, seed, options, study, output)
    roles = ", ".join(f"{name} as {role}" for role, name in read.headings.items())
    skipped = f"; {read.skipped:,} without a text left out" * bool(read.skipped)
    console.say(f"Read {read.file}: {len(read):,} items ({roles}{skipped}).", "dim")
    groups = f", in {drawn.groups[0]:,} whole groups" if drawn.groups else ""
    before = f", passing over {drawn.excluded:,} coded before" * bool(drawn.excluded)
    console.say(f"Drew {len(drawn.rows):,} at random{groups}{before}.")
    console.say(f"Wrote {', '.join(map(str, files))}.")
    console.say(f"When the sheets are filled in, run: reportgen build {files[-1]}", "bold")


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
    output: Annotated[Path, output_option("FILE", "An .xlsx or .csv file.")],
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
