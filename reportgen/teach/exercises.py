"""A page of practice problems."""

from __future__ import annotations

from reportgen.render import numbers
from reportgen.render.blocks import writer_environment
from reportgen.render.html import HtmlWriter
from reportgen.render.working import StepSetter
from reportgen.teach.problems import draw_problems


def exercise_page(seed: int, solutions: bool) -> str:
    writer = HtmlWriter()
    template = writer_environment(writer).get_template("pages/exercises.md.j2")
    return template.render(
        seed=seed,
        problems=draw_problems(seed),
        solutions=solutions,
        fraction=numbers.fraction,
        new_setter=lambda: StepSetter(writer),
    )
