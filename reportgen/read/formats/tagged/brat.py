"""brat's standoff format: the spans in NAME.ann, and their text in NAME.txt."""

import hashlib
import re
from pathlib import Path, PurePosixPath

from reportgen.read.content.texts import AnnotatedTexts, Document, Span, StatedRater
from reportgen.read.files import limits
from reportgen.read.files.place import Place, quoted
from reportgen.read.files.text import decode, decode_as_written, is_file, read_bytes

_TEXT_BOUND = re.compile(r"T\S*\s+(\S+) (\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)(?:\s(.*))?")
_OTHER_LINES = {
    **dict.fromkeys("R*", "for relations"),
    **dict.fromkeys("AM", "for attributes"),
    "E": "for events",
    "N": "for normalisations",
    "#": "for notes",
}


def read(data: bytes, path: Path, place: Place, encoding: str | None) -> AnnotatedTexts:
    """An empty .ann file is an annotation that found nothing."""
    reading, spans = AnnotatedTexts(place), []
    for number, line in enumerate(decode(data, place, encoding).split("\n"), 1):
        if not line.strip():
            continue
        reading.rows += 1
        if found := _TEXT_BOUND.fullmatch(line):
            pieces = (piece.split() for piece in found[2].split(";"))
            ranges = tuple((int(start), int(end)) for start, end in pieces)
            spans.append(Span(ranges, found[1], number, found[3] or None))
        elif line[0] in _OTHER_LINES:
            reading.skipped[_OTHER_LINES[line[0]]] += 1
        else:
            raise place.error(
                f"{quoted(line)} is not a line as brat writes them: an id such as T1, a tab, the "
                "label, start and end between spaces, a tab, and the text. Correct it.",
                number,
            )
    text = _text(path.with_suffix(".txt"), reading, encoding)
    reading.documents[StatedRater()] = [Document(path.stem, text, 1, spans)]
    return reading


def _text(path: Path, reading: AnnotatedTexts, encoding: str | None) -> str | None:
    if not is_file(path):
        return None
    place = Place(str(PurePosixPath(reading.place.file).with_suffix(".txt")))
    data = read_bytes(path, place, limits.FILE_BYTES)
    reading.other_checksums.append(hashlib.sha256(data).hexdigest())
    # brat's offsets count both characters of a CR LF.
    return decode_as_written(data, place, encoding)
