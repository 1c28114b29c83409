"""brat's standoff format: the spans in NAME.ann, and their text in NAME.txt."""

import hashlib
import re
from pathlib import Path, PurePosixPath

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.texts import AnnotatedTexts, Document, Span, StatedRater
from reportgen.read.files import limits
from reportgen.read.files.place import Place, quoted
from reportgen.read.files.text import decode, decoded, is_file, read_bytes
from reportgen.read.formats.format import Format, Setting

_TEXT_BOUND = re.compile(r"T\S*\s+(\S+) (\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)(?:\s(.*))?")
_OTHER_LINES = {
    **dict.fromkeys("R*", "for relations"),
    **dict.fromkeys("AM", "for attributes"),
    "E": "for events",
    "N": "for normalisations",
    "#": "for notes",
}


def read(file: OpenFile, setting: Setting) -> AnnotatedTexts:
    """An empty .ann file is an annotation that found nothing."""
    path, place, encoding = file.source.path, file.line_place, file.spec.encoding
    rater = file.source.owner or path.absolute().parent.name
    content, spans = AnnotatedTexts(place, rater=rater, one_of_many=True), []
    for number, line in enumerate(decode(file.data, place, encoding).split("\n"), 1):
        if not line.strip():
            continue
        content.rows += 1
        if found := _TEXT_BOUND.fullmatch(line):
            pieces = (piece.split() for piece in found[2].split(";"))
            ranges = tuple((int(start), int(end)) for start, end in pieces)
            spans.append(Span(ranges, found[1], number, found[3] or None))
        elif line[0] in _OTHER_LINES:
            content.skipped[_OTHER_LINES[line[0]]] += 1
        else:
            raise place.error(
                f"{quoted(line)} is not a line as brat writes them: an id such as T1, a tab, the "
                "label, start and end between spaces, a tab, and the text. Correct it.",
                number,
            )
    text = _text(path.with_suffix(".txt"), content, encoding)
    content.documents[StatedRater()] = [Document(path.stem, text, 1, spans)]
    return content


def _text(path: Path, content: AnnotatedTexts, encoding: str | None) -> str | None:
    if not is_file(path):
        return None
    place = Place(str(PurePosixPath(content.place.file).with_suffix(".txt")))
    data = read_bytes(path, place, limits.FILE_BYTES)
    content.other_checksums.append(hashlib.sha256(data).hexdigest())
    # brat's offsets count both characters of a CR LF.
    return decoded(data, place, encoding)[0]


FORMAT = Format("brat", (".ann",), read_texts=read)
