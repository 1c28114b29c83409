"""A page of practice problems."""

from __future__ import annotations

from reportgen.render import numbers
from reportgen.render.document.composer import Composer
from reportgen.render.writers.site import SiteWriter
from reportgen.teach.problems import draw_problems


def exercise_files(stem: str, seed: int, solutions: bool) -> dict[str, str | bytes]:
    """The page, and the files that it includes."""
    composer, writer = Composer(fraction=numbers.fraction), SiteWriter()
    problems = draw_problems(seed)
    template = "pages/exercises.md.j2"
    writer.page(stem, composer.page(template, seed=seed, problems=problems, solutions=solutions))
    return writer.files
