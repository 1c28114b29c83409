"""Replacing a report in its folder: whole or not at all, and touching nothing else there."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from reportgen.model.errors import InputError

PRIVATE = ".reportgen"
_NOTE = "reportgen made this folder. Each build replaces mkdocs.yml, site_src and site.\n"


def refuse_to_replace(inputs: Iterable[Path], folder: Path) -> None:
    """Stop if a file that the report is made from lies where the build would delete it."""
    replaced = [folder.resolve() / name for name in ("mkdocs.yml", "site_src", "site", PRIVATE)]
    for path in filter(Path.exists, inputs):
        # A link may lie there, or lead there.
        places = (path.resolve(), path.parent.resolve() / path.name)
        if any(place.is_relative_to(doomed) for place in places for doomed in replaced):
            raise InputError(
                f"{path}: this input lies in what a build replaces in {folder}, and would be "
                "deleted. Move it out of there, or name another folder with -o."
            )


@contextmanager
def rebuilding(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, whose entries take the place of their namesakes if all goes well."""
    private = folder / PRIVATE
    if folder.exists() and not private.is_dir() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(
            f"{folder}: this is not a folder that reportgen made, so it is left as it is. "
            "Name a new or empty folder with -o."
        )
    private.mkdir(parents=True, exist_ok=True)
    draft, previous = private / "draft", private / "previous"
    with FileLock(private / "lock"):
        _restore(previous, folder)
        shutil.rmtree(draft, ignore_errors=True)
        try:
            (private / "README").write_text(_NOTE, encoding="utf-8")
            draft.mkdir()
            yield draft
            _swap(draft, previous, folder)
        finally:
            _restore(previous, folder)
            shutil.rmtree(draft, ignore_errors=True)


def _swap(draft: Path, previous: Path, folder: Path) -> None:
    previous.mkdir()
    for entry in sorted(draft.iterdir()):
        if (folder / entry.name).exists():
            (folder / entry.name).rename(previous / entry.name)
        entry.rename(folder / entry.name)
    # Once it has this name, the previous report is rubbish and is never restored.
    previous.rename(draft / "replaced")


def _restore(previous: Path, folder: Path) -> None:
    """Undo a swap that was cut short, by this build or by one that was killed."""
    if not previous.is_dir():
        return
    for entry in previous.iterdir():
        if entry.is_dir():
            shutil.rmtree(folder / entry.name, ignore_errors=True)
        entry.replace(folder / entry.name)
    previous.rmdir()
