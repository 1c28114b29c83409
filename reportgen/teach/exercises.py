"""A page of practice problems."""

from __future__ import annotations

from reportgen.model.bands import LANDIS_KOCH
from reportgen.render import numbers
from reportgen.render.document.composer import Composer
from reportgen.render.writers.site import SiteWriter
from reportgen.teach.band_table import band_table
from reportgen.teach.problems import draw_problems

PUBLIC_SEED = 0
"""The set that the project's site shows, with its solutions."""


def exercise_files(stem: str, seed: int, solutions: bool) -> dict[str, str | bytes]:
    """The page, and the files that it includes."""
    composer, writer = Composer(fraction=numbers.fraction, scale=LANDIS_KOCH), SiteWriter()
    given = {"seed": seed, "problems": draw_problems(seed), "words": band_table(LANDIS_KOCH)}
    writer.page(stem, composer.page("pages/exercises.md.j2", solutions=solutions, **given))
    return writer.files
