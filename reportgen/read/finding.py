"""From paths, patterns and folders to the files that they name."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path

from reportgen.read.config.request import StatedSource
from reportgen.read.config.sources import Source
from reportgen.read.config.spec import Kind
from reportgen.read.content.spelling import natural
from reportgen.read.files.place import Place
from reportgen.read.files.text import is_file, shown_name
from reportgen.read.formats import FORMATS


def find_sources(stated_sources: Iterable[StatedSource]) -> list[Source]:
    found = [(stated, path) for stated in stated_sources for path in matches(stated)]
    folders = [stated.kind for stated, path in found if path.is_dir()]
    documents = {".xml", ".xmi", ".html", ".pdf", *_suffixes()}
    sources: dict[tuple[Kind, str, Path], Source] = {}
    for stated, path in found:
        several = path.is_dir() and folders.count(stated.kind) > 1
        one_raters = several or stated.kind != "annotations"
        files = _files_in(path, stated, one_raters) if path.is_dir() else [path]
        nested = any(file.parent != path for file in files) and path.is_dir()
        for file in files:
            source = Source(
                stated.kind,
                stated.spec,
                file,
                Place(_shown(file, stated)),
                owner=path.resolve().name if several or nested else None,
                document=file.parent.stem if file.parent.suffix.lower() in documents else None,
            )
            # A file that two patterns match is still one file.
            how = stated.spec.model_dump_json(exclude={"file"})
            sources.setdefault((stated.kind, how, file.resolve()), source)
    # Beside its users' files, INCEpTION exports the document as it was before any of them.
    annotated = [source for source in sources.values() if source.path.stem != "INITIAL_CAS"]
    return annotated or list(sources.values())


def matches(stated: StatedSource) -> list[Path]:
    """The files and folders that a source names, or its path if that is no pattern."""
    typed = os.path.expanduser(stated.spec.file)  # noqa: PTH111 (never raises for an unknown user)
    if "\0" in typed or len(typed) > 4096 or max(map(len, typed.split("/"))) > 255:
        raise Place(stated.kind).error("this is not the name of a file. Give the file's path.")
    path = stated.folder / typed
    if not glob.has_magic(typed) or is_file(path):
        return [path]
    names = glob.glob(typed, root_dir=stated.folder, recursive=True)  # noqa: PTH207 (may be absolute)
    paths = [stated.folder / name for name in sorted(names, key=natural)]
    if not (paths := [path for path in paths if not _is_clutter(path)]):
        raise Place(shown_name(stated.spec.file)).error(
            "no file matches this pattern. One in a study file starts from that file's folder."
        )
    return paths


def _files_in(folder: Path, stated: StatedSource, one_raters: bool) -> list[Path]:
    """Subfolders count only as brat's collections, within one rater's folder."""
    known = _suffixes()
    tagged = {suffix for found in FORMATS if not found.read_tables for suffix in found.suffixes}
    listed = (path for path in folder.glob("*") if path.suffix.lower() in known)
    files = [path for path in listed if path.is_file() and not _is_clutter(path)]
    if one_raters and all(path.suffix.lower() in (".ann", ".txt") for path in files):
        below = (path.relative_to(folder) for path in folder.glob("*/**/*.ann"))
        files += [folder / p for p in below if not any(_is_clutter(Path(n)) for n in p.parts)]
    # Beside files of tags or spans, a text file is what was annotated.
    if any(path.suffix.lower() in tagged for path in files):
        files = [path for path in files if path.suffix.lower() != ".txt"]
    if not files:
        shown = _shown(folder, stated)
        raise Place(shown).error(
            "the folder holds no study.yml and no file of annotations. Name the files, or write "
            f"{shown}/* if it has a subfolder for each coder or document."
        )
    return sorted(files, key=lambda path: natural(path.relative_to(folder).as_posix()))


def _suffixes() -> set[str]:
    return {suffix for found in FORMATS for suffix in found.suffixes}


def _is_clutter(path: Path) -> bool:
    """Hidden files, and the lock files of an open spreadsheet."""
    return path.name.startswith((".", "~$"))


def _shown(path: Path, stated: StatedSource) -> str:
    typed = stated.spec.file
    if Path(typed).is_absolute() or typed.startswith("~"):
        return path.name
    return path.relative_to(stated.folder).as_posix()
