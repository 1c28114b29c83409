"""Writing files: so that a failure leaves the previous one whole, or only where there is none."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from reportgen.read.files.place import Place
from reportgen.read.files.text import shown_name


def refuse_existing(path: Path) -> None:
    if path.exists() or path.is_symlink():
        raise Place(shown_name(path)).error(
            "this file exists, and is never overwritten. Move it away, or use another folder."
        )


def write_new(files: Mapping[Path, bytes]) -> list[Path]:
    """Write them all or, if any is there already, none. Returns their paths."""
    for path in files:
        refuse_existing(path)
    for path, content in files.items():
        write_whole(path, content)
    return list(files)


def write_whole(target: Path, content: bytes) -> None:
    """A draft takes the target's place only if all went well."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{target.name}-", dir=target.parent) as scratch:
        draft = Path(scratch) / target.name
        draft.write_bytes(content)
        draft.replace(target)
