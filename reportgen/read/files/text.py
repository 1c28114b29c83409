"""From a path to bytes, and from bytes to text."""

import math
from pathlib import Path

from charset_normalizer import from_bytes

from reportgen.read.files.limits import MEGABYTE
from reportgen.read.files.place import Place, suggestion

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932", "cp950", "gb18030"]


def shown_name(typed: str | Path) -> str:
    """How a file is named in messages and reports: as typed, but never by an absolute path."""
    path = Path(typed)
    return path.name if path.is_absolute() or str(typed).startswith("~") else path.as_posix()


def is_file(path: Path) -> bool:
    """Whether it names a file. Text that could not be a path at all does not."""
    try:
        return path.is_file()
    except OSError:
        return False


def read_bytes(path: Path, place: Place, most: int) -> bytes:
    try:
        if path.is_dir():
            raise place.error("this is a folder. Name a file.")
        if not path.is_file():
            raise place.error(f"there is no such file. {_advice(path)}")
        if (size := path.stat().st_size) > most:
            raise place.error(
                f"the file has {size / MEGABYTE:,.1f} MB, beyond the limit of {most / MEGABYTE:g} "
                "MB. Leave out what is not needed, or divide it into several files."
            )
        return path.read_bytes()
    except OSError as error:
        raise place.error(
            f"the file cannot be read ({error.strerror}). Check its name and permissions."
        ) from None


def _advice(path: Path) -> str:
    near = suggestion(path.name, [other.name for other in path.parent.glob("*") if other.is_file()])
    general = "Check the path; one in a study file starts from that file's folder."
    return near if near.endswith("?") else general


def decode(data: bytes, place: Place, encoding: str | None = None) -> str:
    """The text, with no byte order mark and with every line ending in a line feed."""
    return with_line_feeds(decoded(data, place, encoding)[0])


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decoded(data: bytes, place: Place, encoding: str | None) -> tuple[str, str | None]:
    """The text with its line endings as written, and the encoding if that had to be guessed."""
    try:
        text, guessed = (data.decode(encoding), None) if encoding else _detected(data)
    except LookupError:
        raise place.error(
            f'"{encoding}" is not an encoding. Write one such as utf-8, utf-16 or cp1252.'
        ) from None
    except UnicodeError:
        raise place.error(
            f'the file is not in the encoding "{encoding}". Correct or remove "encoding".'
        ) from None
    if text is None or "\0" in text:
        raise place.error(
            "this is not text in a known encoding. Save it as UTF-8 CSV, or state its "
            '"encoding" in study.yml.'
        )
    return text.removeprefix("\ufeff"), guessed


def _detected(data: bytes) -> tuple[str | None, str | None]:
    # Labels and tables are full of odd punctuation, which must not count against an encoding.
    fitting = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # Text in another encoding is hardly ever valid UTF-8 by chance.
    unicode = next((fit for fit in fitting if "utf_8" in fit.could_be_from_charset), None)
    if (best := fitting.best() if unicode is None else unicode) is None:
        return None, None
    return str(best), None if unicode is not None or best.bom else best.encoding
