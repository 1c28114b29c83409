"""From paths, patterns and folders to the files that they name."""

import glob
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from reportgen.read.config.request import StatedSource
from reportgen.read.config.sources import CURATOR, Source
from reportgen.read.config.spec import Kind
from reportgen.read.content.spelling import natural
from reportgen.read.files.place import Place
from reportgen.read.files.text import is_file, shown_name
from reportgen.read.formats import FORMATS

_DOCUMENT_SUFFIXES = (".xml", ".xmi", ".html", ".htm", ".pdf", ".docx", ".tei", ".tcf", ".md")
_UIMA_SUFFIXES = (".xmi", ".zip", ".ser", ".bin")


def find_sources(stated_sources: Iterable[StatedSource]) -> list[Source]:
    found = [(stated, path) for stated in stated_sources for path in matches(stated)]
    folders = [stated.kind for stated, path in found if path.is_dir()]
    is_document = cache(_is_document_folder)
    sources: dict[tuple[Kind, str, Path], Source] = {}
    for stated, path in found:
        if stated.frame is not None:
            frame = Source(
                stated.kind, stated.spec, path, Place(stated.spec.file), frame=stated.frame
            )
            sources[stated.kind, stated.spec.file, path] = frame
            continue
        several = path.is_dir() and folders.count(stated.kind) > 1
        one_raters = several or stated.kind != "annotations"
        files = (
            (_users_files(path, stated) or _files_in(path, stated, one_raters))
            if path.is_dir()
            else [path]
        )
        nested = any(file.parent != path for file in files) and path.is_dir()
        for file in files:
            document = file.parent.stem if is_document(file.parent) else None
            folders_name = path.resolve().name if several or nested else None
            source = Source(
                stated.kind,
                stated.spec,
                file,
                Place(_shown(file, stated)),
                owner=file.stem if document else folders_name,
                document=document,
            )
            # A file that two patterns match is still one file.
            how = stated.spec.model_dump_json(exclude={"file"})
            sources.setdefault((stated.kind, how, file.resolve()), source)
    # Beside its users' files, INCEpTION exports the document as it was before any of them.
    annotated = [source for source in sources.values() if source.path.stem != "INITIAL_CAS"]
    return annotated or list(sources.values())


def matches(stated: StatedSource) -> list[Path]:
    """The files and folders that a source names, or its path if that is no pattern."""
    if stated.frame is not None:
        return [Path("DataFrame", stated.kind)]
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


def _is_document_folder(folder: Path) -> bool:
    """INCEpTION and WebAnno export a folder per document, named like its file, of users' files."""
    if folder.suffix.lower() in (*_DOCUMENT_SUFFIXES, *_suffixes()):
        return True
    project = folder.absolute().parent.parent
    return is_file(project / "source" / folder.name) or any(
        any(folder.glob(f"{user}.*")) for user in ("INITIAL_CAS", CURATOR)
    )


def _users_files(folder: Path, stated: StatedSource) -> list[Path]:
    """Those of one document's folder, of a folder of such folders, or of a whole project."""
    stages = ["curation"] if stated.kind == "gold" else ["annotation", "curation"]
    parents = [folder / stage for stage in stages if (folder / "annotation").is_dir()]
    if not parents and folder.resolve().name in ("annotation", "curation"):
        parents = [folder]
    below = [path for parent in parents for path in parent.glob("*") if path.is_dir()]
    documents = list(filter(_is_document_folder, below or [folder]))
    listed = [path for one in documents for path in one.glob("*") if not _is_clutter(path)]
    files = [path for path in listed if path.is_file() and path.suffix.lower() in _suffixes()]
    if listed and all(
        path.suffix.lower() in _UIMA_SUFFIXES or _is_cas_json(path) for path in listed
    ):
        raise Place(_shown(listed[0], stated)).error(
            "this is a UIMA CAS, which cannot be read. Export the project again, with "
            '"WebAnno TSV v3.3" or a CoNLL format as its secondary format.'
        )
    return sorted(files, key=lambda path: natural(path.relative_to(folder).as_posix()))


def _is_cas_json(path: Path) -> bool:
    return path.suffix == ".json" and is_file(path.with_stem("INITIAL_CAS"))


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
