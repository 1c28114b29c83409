"""The command that draws a sample for the coders."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from reportgen.cli import console
from reportgen.read import Options


def sample(
    corpus: Annotated[Path, Argument(help="A table with a row per item, or lines of text.")],
    items: Annotated[int, Option(min=2, metavar="N", help="How many to draw.")],
    coders: Annotated[str, Option(metavar="A,B", help="Each gets a sheet of this name.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The sheets' folder.")],
    labels: Annotated[str | None, Option(metavar="A,B,C", help="For the drop-down.")] = None,
    level: Annotated[
        str | None, Option("--level", help="nominal, ordinal, interval, ratio or set.")
    ] = None,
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

    def names(typed: str) -> tuple[str, ...]:
        return tuple(name.strip() for name in typed.split(","))

    options = Options(labels=names(labels) if labels else None, level=level, coders=names(coders))
    with console.working():
        read = read_corpus(
            corpus, {"id": id_column, "text": text, "group": group, "subset": subset}
        )
        drawn, files = write_sample(read, items, seed, options, study, output)
    roles = ", ".join(f"{name} as {role}" for role, name in read.headings.items())
    skipped = f"; {read.skipped:,} without a text left out" * bool(read.skipped)
    console.say(f"Read {read.file}: {len(read):,} items ({roles}{skipped}).", "dim")
    groups = f", in {drawn.groups[0]:,} whole groups" if drawn.groups else ""
    before = f", passing over {drawn.excluded:,} coded before" * bool(drawn.excluded)
    console.say(f"Drew {len(drawn.rows):,} at random{groups}{before}.")
    console.say(f"Wrote {', '.join(map(str, files))}.")
    console.say(f"When the sheets are filled in, run: reportgen build {files[-1]}", "bold")
