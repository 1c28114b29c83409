"""A site of practice problems."""

from pathlib import Path

from reportgen.publish.site.project import write_site
from reportgen.render.page import Report
from reportgen.teach.exercises import exercise_files


def write_exercises(folder: Path, seed: int, solutions: bool) -> None:
    """Without `solutions`, no file holds an answer, so the whole folder can be handed out."""
    files = exercise_files("index", seed, solutions)
    write_site(Report("Exercises", files, [{"Problems": "index.md"}]), folder)
