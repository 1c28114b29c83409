"""Writing a file so that a failure leaves the previous one whole."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reportgen.read.files.place import Place
from reportgen.read.files.text import shown_name


def refuse_existing(path: Path) -> None:
    if path.exists() or path.is_symlink():
        raise Place(shown_name(path)).error(
            "this file exists, and is never overwritten. Move it away, or use another folder."
        )


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the target's place only if all went well."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{target.name}-", dir=target.parent) as scratch:
        draft = Path(scratch) / target.name
        yield draft
        draft.replace(target)
