"""From paths, patterns and folders to opened files."""

import glob
import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from reportgen.read.config.request import StatedSource
from reportgen.read.config.spec import Kind, SourceSpec
from reportgen.read.content.spelling import natural
from reportgen.read.files import limits
from reportgen.read.files.json_text import Json, parse_json
from reportgen.read.files.place import Place
from reportgen.read.files.text import decode, is_file, read_bytes, shown_name

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
TAGGED_SUFFIXES = (".conllu", ".conll", ".bio", ".iob", ".iob2", ".ann")
DATA_SUFFIXES = (
    ".csv",
    ".tsv",
    ".tab",
    ".txt",
    *JSON_SUFFIXES,
    *WORKBOOK_SUFFIXES,
    *TAGGED_SUFFIXES,
)


@dataclass(frozen=True)
class Source:
    """One file. `owner` is its folder's name, where there is a folder per rater."""

    kind: Kind
    spec: SourceSpec
    path: Path
    place: Place
    owner: str | None = None


class OpenFile:
    """A source's content. It is decoded and parsed at most once, whichever formats look at it."""

    def __init__(self, source: Source) -> None:
        self.kind, self.spec, self.place = source.kind, source.spec, source.place
        self.suffix = source.path.suffix.lower()
        self.data = read_bytes(source.path, self.place, limits.FILE_BYTES)
        self.checksum = hashlib.sha256(self.data).hexdigest()

    @cached_property
    def text(self) -> str:
        text = decode(self.data, self.place, self.spec.encoding)
        if not text or text.isspace():
            raise self.place.error("the file is empty. Save or export it again.")
        return text

    @property
    def is_workbook(self) -> bool:
        zip_or_old_excel = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
        return self.data.startswith(zip_or_old_excel)

    @property
    def is_json(self) -> bool:
        if self.is_workbook or self.suffix in JSON_SUFFIXES:
            return not self.is_workbook
        return "".join(self.text[:200].split()).startswith(('{"', '[{"', '["'))

    @cached_property
    def json(self) -> Json:
        return parse_json(self.text, self.place)


def find_sources(stated_sources: Iterable[StatedSource]) -> list[Source]:
    found = [(stated, path) for stated in stated_sources for path in matches(stated)]
    folders = [stated.kind for stated, path in found if path.is_dir()]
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
            )
            # A file that two patterns match is still one file.
            how = stated.spec.model_dump_json(exclude={"file"})
            sources.setdefault((stated.kind, how, file.resolve()), source)
    return list(sources.values())


def matches(stated: StatedSource) -> list[Path]:
    """The files and folders that an entry names, or its path if that is no pattern."""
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
    listed = (path for path in folder.glob("*") if path.suffix.lower() in DATA_SUFFIXES)
    files = [path for path in listed if path.is_file() and not _is_clutter(path)]
    if one_raters and all(path.suffix.lower() in (".ann", ".txt") for path in files):
        below = (path.relative_to(folder) for path in folder.glob("*/**/*.ann"))
        files += [folder / p for p in below if not any(_is_clutter(Path(n)) for n in p.parts)]
    # Beside files of tags or spans, a text file is what was annotated.
    if any(path.suffix.lower() in TAGGED_SUFFIXES for path in files):
        files = [path for path in files if path.suffix.lower() != ".txt"]
    if not files:
        shown = _shown(folder, stated)
        raise Place(shown).error(
            "the folder holds no study.yml and no file of annotations. Name the files, or write "
            f"{shown}/* if it has a subfolder for each coder or document."
        )
    return sorted(files, key=lambda path: natural(path.relative_to(folder).as_posix()))


def _is_clutter(path: Path) -> bool:
    """Hidden files, and the lock files of an open spreadsheet."""
    return path.name.startswith((".", "~$"))


def _shown(path: Path, stated: StatedSource) -> str:
    typed = stated.spec.file
    if Path(typed).is_absolute() or typed.startswith("~"):
        return path.name
    return path.relative_to(stated.folder).as_posix()
