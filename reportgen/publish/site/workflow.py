"""A GitHub Actions workflow that publishes a study's site on GitHub Pages."""

import json
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

from reportgen.model.errors import InputError
from reportgen.publish.files import refuse_existing, write_whole
from reportgen.render.wording import environment

WORKFLOW = Path(".github/workflows/reportgen.yml")


def workflow_text(source: str, studies: Sequence[str]) -> str:
    """Refuses all that cannot be done, so that it can be asked before any file is written."""
    refuse_existing(WORKFLOW)
    paths = [_in_repository(study, "The study") for study in studies]
    template = environment().get_template("starter/pages.yml.j2")
    return template.render(
        install=_command("pip", "install", _requirement(source)),
        build=_command("reportgen", "build", *paths, "-o", "report"),
    )


def write_workflow(text: str) -> None:
    """In the working folder, which should be the top of the repository."""
    write_whole(WORKFLOW, text.encode())


def _requirement(source: str) -> str:
    """Never a bare name, which would fetch PyPI's reportgen: that is another project."""
    if re.match(r"(git\+)?https://", source):
        if "@" in urlsplit(source).netloc:
            raise InputError("--pages: this URL holds a login, which the workflow would publish.")
        return f"git+{source.removeprefix('git+')}"
    if not Path(source).exists():
        raise InputError(
            f'--pages "{source}" is neither a git URL nor a path here. Say where the workflow '
            "is to install reportgen from: its repository's https URL, or a copy within yours."
        )
    return f"./{_in_repository(source, '--pages')}"


def _in_repository(path: str, what: str) -> str:
    if not Path(path).resolve().is_relative_to(Path.cwd().resolve()):
        raise InputError(
            f'{what} "{path}" lies outside this folder, where the workflow could not reach it. '
            "Run init at the top of the repository."
        )
    return Path(path).resolve().relative_to(Path.cwd().resolve()).as_posix()


def _command(*words: str) -> str:
    """Quoted for the shell, and then for YAML where it needs that."""
    line = shlex.join(words)
    return line if re.fullmatch(r"[\w ./+@:-]+", line) and ": " not in line else json.dumps(line)
