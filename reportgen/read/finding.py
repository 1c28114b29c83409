"""From paths, patterns and folders to the files that they name."""

import glob
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from reportgen.model.errors import InputError
from reportgen.read.config.request import (
    NO_OPTIONS,
    Options,
    StatedSource,
    make_request,
    study_file_among,
    typed_sources,
)
from reportgen.read.config.sources import CURATOR, Source
from reportgen.read.config.spec import Kind
from reportgen.read.content.spelling import natural
from reportgen.read.files.place import Place
from reportgen.read.files.prose import linked_files, names_a_file
from reportgen.read.files.text import is_file, shown_name
from reportgen.read.formats import FORMATS

_DOCUMENT_SUFFIXES = (".xml", ".xmi", ".html", ".htm", ".pdf", ".docx", ".tei", ".tcf", ".md")
_UIMA_SUFFIXES = (".xmi", ".zip", ".ser", ".bin")


def find_sources(stated_sources: Iterable[StatedSource]) -> list[Source]:
    named = [(stated, path) for stated in stated_sources for path in _matches(stated)]
    folders = [stated.kind for stated, path in named if path.is_dir()]
    is_document = cache(_is_document_folder)
    sources: dict[tuple[Kind, str, Path], Source] = {}
    for stated, path in named:
        kind, spec, files = stated.kind, stated.spec, [path]
        if stated.frame is not None:
            frame = Source(kind, spec, path, Place(spec.file), frame=stated.frame)
            sources[kind, spec.file, path] = frame
            continue
        folders_name = None
        if path.is_dir():
            several = folders.count(kind) > 1
            one_raters = several or kind != "annotations"
            files = _users_files(path, stated) or _files_in(path, stated, one_raters)
            files.sort(key=lambda file: natural(file.relative_to(path).as_posix()))
            if several or any(file.parent != path for file in files):
                folders_name = path.resolve().name
        for file in files:
            document = file.parent.stem if is_document(file.parent) else None
            owner, place = file.stem if document else folders_name, Place(_shown(file, stated))
            # A file that two patterns match is still one file.
            key = kind, spec.model_dump_json(exclude={"file"}), file.resolve()
            sources.setdefault(key, Source(kind, spec, file, place, owner, document))
    # Beside its users' files, INCEpTION exports the document as it was before any of them.
    annotated = [source for source in sources.values() if source.path.stem != "INITIAL_CAS"]
    return annotated or list(sources.values())


def input_paths(inputs: Sequence[str | Path], options: Options = NO_OPTIONS) -> list[Path]:
    """Every file that the study names, existing or not. Of a broken study, as many as are known."""
    study_file = study_file_among(inputs)
    paths = [study_file] if study_file else []
    stated_sources: Sequence[StatedSource] = []
    with suppress(InputError):
        stated_sources = typed_sources([] if study_file else inputs, options)
        request = make_request(inputs, options)
        stated_sources, spec, folder = request.stated_sources, request.spec, request.folder
        texts = [spec.about.guidelines, *(p.about.get("prompt") for p in spec.predictions)]
        prose = [*spec.pages, *(text for text in texts if text and names_a_file(text, folder))]
        for page in (folder / typed for typed in prose):
            paths.append(page)
            with suppress(InputError):
                paths += linked_files(page)
    for stated in stated_sources:
        with suppress(InputError):
            paths += [source.path for source in find_sources([stated])]
    paths += [path.with_suffix(".txt") for path in paths if path.suffix == ".ann"]
    return list(dict.fromkeys(paths))


def _matches(stated: StatedSource) -> list[Path]:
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
    if listed and all(map(_is_uima, listed)):
        raise Place(_shown(listed[0], stated)).error(
            "this is a UIMA CAS, which cannot be read. Export the project again, with "
            '"WebAnno TSV v3.3" or a CoNLL format as its secondary format.'
        )
    return _readable(listed)


def _is_uima(path: Path) -> bool:
    is_json = path.suffix == ".json" and is_file(path.with_stem("INITIAL_CAS"))
    return is_json or path.suffix.lower() in _UIMA_SUFFIXES


def _readable(paths: Iterable[Path]) -> list[Path]:
    known = _suffixes()
    return [p for p in paths if p.suffix.lower() in known and p.is_file() and not _is_clutter(p)]


def _files_in(folder: Path, stated: StatedSource, one_raters: bool) -> list[Path]:
    """Subfolders count only as brat's collections, within one rater's folder."""
    tagged = {suffix for one in FORMATS if not one.read_tables for suffix in one.suffixes}
    files = _readable(folder.glob("*"))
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
    return files


def _suffixes() -> set[str]:
    return {suffix for one in FORMATS for suffix in one.suffixes}


def _is_clutter(path: Path) -> bool:
    """Hidden files, and the lock files of an open spreadsheet."""
    return path.name.startswith((".", "~$"))


def _shown(path: Path, stated: StatedSource) -> str:
    typed = stated.spec.file
    if Path(typed).is_absolute() or typed.startswith("~"):
        return path.name
    return path.relative_to(stated.folder).as_posix()
