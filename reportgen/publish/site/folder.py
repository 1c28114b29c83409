"""Replacing a report in its folder: whole or not at all, and touching nothing else there."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from reportgen.model.errors import InputError

OWN = ".reportgen"
_NOTE = "reportgen made this folder. Each build replaces mkdocs.yml, site_src and site.\n"


@contextmanager
def rebuilding(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, whose entries take the place of their namesakes if all goes well."""
    own = folder / OWN
    if folder.exists() and not own.is_dir() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(
            f"{folder}: this is not a folder that reportgen made, so it is left as it is. "
            "Name a new or empty folder with -o."
        )
    own.mkdir(parents=True, exist_ok=True)
    draft, previous = own / "draft", own / "previous"
    with FileLock(own / "lock"):
        _restore(previous, folder)
        shutil.rmtree(draft, ignore_errors=True)
        try:
            (own / "README").write_text(_NOTE, encoding="utf-8")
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
