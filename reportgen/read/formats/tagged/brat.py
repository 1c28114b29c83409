"""brat's standoff format: the spans in NAME.ann, and their text in NAME.txt."""

import hashlib
import re
from collections import defaultdict
from pathlib import Path, PurePosixPath

from reportgen.model.notices.exports import UnscoredJudgements
from reportgen.read.config.sources import OpenFile
from reportgen.read.content.texts import FLAGGED, AnnotatedTexts, Passage, Span, StatedRater
from reportgen.read.files import limits
from reportgen.read.files.place import Place, quoted
from reportgen.read.files.text import decode, decoded, is_file, read_bytes
from reportgen.read.formats.format import Format, Setting

_TEXT_BOUND = re.compile(r"T\S*\s+(\S+) (\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)(?:\s(.*))?")
_ATTRIBUTE = re.compile(r"[AM]\S*\s+(\S+) (\S+)(?: (.+))?")
_EVENT = re.compile(r"(E\S*)\s+\S+:(T\S*)")
_OTHER_LINES = {
    **dict.fromkeys("R*", "relations"),
    **dict.fromkeys("AM", "further attributes"),
    "E": "events",
    "N": "normalisations",
    "#": "notes",
}


def read(file: OpenFile, setting: Setting) -> AnnotatedTexts:
    """An empty .ann file is an annotation that found nothing."""
    path, place, encoding = file.source.path, file.line_place, file.spec.encoding
    rater = file.source.owner or path.absolute().parent.name
    content = AnnotatedTexts(place, rater=rater, one_of_many=True)
    text_lines = enumerate(decode(file.data, place, encoding).split("\n"), 1)
    lines = {number: line for number, line in text_lines if line.strip()}
    content.rows, spans = len(lines), []
    attributes = _take_attributes(lines)
    for number, line in lines.items():
        if match := _TEXT_BOUND.fullmatch(line):
            pieces = (piece.split() for piece in match[2].split(";"))
            ranges = tuple((int(start), int(end)) for start, end in pieces)
            described = tuple(sorted(attributes[line.split()[0]].items()))
            spans.append(Span(ranges, match[1], number, match[3] or None, described))
        elif kind := _OTHER_LINES.get(line[0]):
            content.skipped[f"for {kind}"] += 1
            content.notice(UnscoredJudgements(kind=kind), [number])
        else:
            raise place.error(
                f"{quoted(line)} is not a line as brat writes them: an id such as T1, a tab, the "
                "label, start and end between spaces, a tab, and the text. Correct it.",
                number,
            )
    text = _text(path.with_suffix(".txt"), content, encoding)
    content.passages[StatedRater()] = [Passage(content, path.stem, text, 1, spans=spans)]
    return content


def _take_attributes(lines: dict[int, str]) -> dict[str, dict[str, str]]:
    """Takes out the lines that describe a span, or an event and so its trigger. By span id."""
    span_of = {line.split()[0]: line.split()[0] for line in lines.values() if line[0] == "T"}
    events = {match[1]: match[2] for line in lines.values() if (match := _EVENT.match(line))}
    span_of |= {event: trigger for event, trigger in events.items() if trigger in span_of}
    attributes: dict[str, dict[str, str]] = defaultdict(dict)
    for number, line in list(lines.items()):
        if (match := _ATTRIBUTE.fullmatch(line.rstrip())) and match[2] in span_of:
            value = match[3] or FLAGGED
            if attributes[span_of[match[2]]].setdefault(match[1], value) == value:
                del lines[number]
    return attributes


def _text(path: Path, content: AnnotatedTexts, encoding: str | None) -> str | None:
    if not is_file(path):
        return None
    place = Place(str(PurePosixPath(content.place.file).with_suffix(".txt")))
    data = read_bytes(path, place, limits.FILE_BYTES)
    content.other_checksums.append(hashlib.sha256(data).hexdigest())
    # brat's offsets count both characters of a CR LF.
    return decoded(data, place, encoding)[0]


FORMAT = Format("brat", (".ann",), read_texts=read)
