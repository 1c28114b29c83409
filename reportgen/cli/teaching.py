"""The command that writes practice problems for a class."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from reportgen.cli import console
from reportgen.cli.arguments import Open, output_option


def exercise(
    seed: Annotated[int, Option(min=0, help="The same seed gives the same problems.")] = 0,
    output: Annotated[Path, output_option("DIR", "The site's folder.")] = Path("exercises"),
    handout: Annotated[bool, Option("--handout", help="Leave the solutions out.")] = False,
    open_browser: Open = False,
) -> None:
    """Build a site of practice problems with worked solutions."""
    from reportgen.publish.site.exercises import write_exercises
    from reportgen.teach.exercises import PUBLIC_SEED

    with console.working():
        write_exercises(output, seed, solutions=not handout)
    if handout and seed == PUBLIC_SEED:
        console.say_warning(
            f"The solutions of set {seed} are on reportgen's own site. For a set that students "
            "cannot look up, give both the handout and your answers another --seed."
        )
    console.point_to(output, open_browser)
