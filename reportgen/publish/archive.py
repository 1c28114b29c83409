"""Zip archives: written the same each time, and read, packed or not, without trusting them."""

import io
import os
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath

MOST_MEMBERS = 2_000
MOST_BYTES = 500_000_000
"""Of all members together, unpacked: room for a million items with their texts."""


class ArchiveError(ValueError):
    """Says what is wrong with the archive, for the middle of a sentence."""


def zipped(members: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same content gives the same bytes and says nothing else."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(path: Path) -> dict[str, bytes]:
    """The files by name, in memory: nothing is written anywhere."""
    _check_size(1, path.stat().st_size)
    with path.open("rb") as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                listing = [entry for entry in archive.infolist() if not entry.is_dir()]
                _check(listing)
                return {entry.filename: _read(archive, entry) for entry in listing}
        except ArchiveError:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
            raise ArchiveError("it is not a zip archive, or a damaged or encrypted one") from None


def unpacked(folder: Path) -> dict[str, bytes]:
    """The files of a folder, as `unzipped` gives those of an archive, within the same limits."""
    paths, size = list[Path](), 0
    for parent, folders, files in os.walk(folder):
        for path in (Path(parent, name) for name in (*folders, *files)):
            if path.is_symlink() or not (path.is_dir() or path.is_file()):
                raise ArchiveError(f"its {path.name[:80]!r} is a link, or no ordinary file")
        paths += [Path(parent, name) for name in files]
        size += sum(Path(parent, name).stat().st_size for name in files)
        _check_size(len(paths), size)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(paths)}


def _check_size(files: int, size: int) -> None:
    if files > MOST_MEMBERS:
        raise ArchiveError(f"it holds more than {MOST_MEMBERS:,} files")
    if size > MOST_BYTES:
        raise ArchiveError(f"unpacked, it would be larger than {MOST_BYTES // 10**6} MB")


def _check(listing: list[zipfile.ZipInfo]) -> None:
    _check_size(len(listing), sum(entry.file_size for entry in listing))
    # Another program might show the reader the copy that was not checked.
    if len({entry.filename for entry in listing}) < len(listing):
        raise ArchiveError("it holds two files of one name")
    for entry in listing:
        place = PureWindowsPath(entry.filename)
        if place.anchor or ".." in place.parts:
            raise ArchiveError(f"its file {entry.filename[:80]!r} would lie outside its folder")
        # With any other method, zipfile unpacks without a limit.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ArchiveError("it is compressed in an unusual way")


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """No more than the size that was checked, whatever the entry really unpacks to."""
    with archive.open(entry) as member:
        return member.read(entry.file_size)
