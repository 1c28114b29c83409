"""WebAnno TSV 3, which INCEpTION also writes: a token to a line, and a column per feature."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from reportgen.model.notices.exports import UnscoredJudgements
from reportgen.read.config.sources import OpenFile, Source
from reportgen.read.content.texts import AnnotatedTexts, Passage, Range, Span, StatedRater
from reportgen.read.files.place import Place, quoted
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.tagged.webanno_layers import SIGNATURE, Feature, features_in, labelling

_TOKEN = re.compile(r"\d+-(\d+)(\.\d+)?\t(\d{1,9})-(\d{1,9})\t(.+)")
_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_NUMBERED = re.compile(r"(.*)(?<!\\)\[(\d+)\]")
_UNSCORED = {
    "span": "spans of other layers",
    "relation": "relations",
    "chain": "links of chains",
    "role": "links",
}
_LONGEST_GAP = 10_000


@dataclass
class _Mark:
    """One annotation of one layer, with its features' values as written. "*" is no value."""

    line: int
    start: int
    end: int
    values: dict[Feature, str] = field(default_factory=dict)


def read(file: OpenFile, setting: Setting) -> AnnotatedTexts:
    source, place, lines = file.source, file.line_place, file.text.split("\n")
    if not lines[0].startswith(f"{SIGNATURE} 3"):
        raise place.error('this is not WebAnno TSV 3. Export it as "WebAnno TSV v3.x".', 1)
    columns = features_in(file)
    # Each file is exported without the layers in which it has nothing.
    features = {feature for of_file in setting.in_all_files(features_in) for feature in of_file}
    chosen = labelling(features, file.spec.columns.get("label", ()), place)
    content, written = AnnotatedTexts(place, rater=_rater(source)), _Text(place)
    marks: dict[object, _Mark] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith("#"):
            continue
        token = _TOKEN.fullmatch(line)
        form, *cells = token[5].split("\t") if token else [""]
        if not token or any(one in chosen for one in columns[len(cells) :]):
            raise place.error(
                f"{quoted(line)} is not a token's line, with its number, offsets, text and "
                "features between tabs. Export the file again.",
                number,
            )
        content.rows += 1
        offsets = int(token[3]), int(token[4])
        if token[2] and offsets[0] == offsets[1]:
            content.skipped["for spans of no width"] += 1
            continue
        if token[2]:
            start, end = written.part(offsets, number)
        else:
            start, end = written.add(form, offsets, token[1] == "1", number)
        for feature, cell in zip(columns, cells, strict=False):
            for position, value in enumerate(_STACKED.findall(cell) if cell != "_" else ()):
                # An annotation of several tokens, or one among several, has a number.
                numbered = _NUMBERED.fullmatch(value) if feature.kind == "span" else None
                key = (
                    (feature.layer, numbered[2]) if numbered else (feature.layer, number, position)
                )
                mark = marks.setdefault(key, _Mark(number, start, end))
                mark.start, mark.end = min(mark.start, start), max(mark.end, end)
                mark.values[feature] = numbered[1] if numbered else value
    spans = [span for mark in marks.values() for span in _spans(mark, chosen, content)]
    scored = {name for span in spans for name, _ in span.attributes}
    content.columns = [
        (one.title, "label" if one in chosen else "attribute" if one.name in scored else "ignored")
        for one in columns
    ]
    name, text = source.document or source.path.stem, "".join(written.pieces)
    document = Passage(content, name, text, 1, spans=spans, tokens=written.tokens)
    content.passages[StatedRater()] = [document]
    return content


def _spans(mark: _Mark, chosen: Collection[Feature], content: AnnotatedTexts) -> list[Span]:
    """A span for each feature that labels. The layer's other features describe it."""
    values = {feature: _unescaped(value) for feature, value in mark.values.items() if value != "_"}
    labels = [feature for feature in values if feature in chosen]
    others = [f for f in values if f not in chosen and mark.values[f] != "*"]
    if labels:
        unscored = ["notes" for f in others if f.is_note] + [
            "links" for f in others if f.kind == "role"
        ]
    else:
        unscored = [_UNSCORED[kind] for kind in {f.kind for f in values} if kind in _UNSCORED]
    for kind in unscored:
        content.notice(UnscoredJudgements(kind=kind), [mark.line])
    attributes = tuple((f.name, values[f]) for f in others if f.kind == "span" and not f.is_note)
    return [
        Span(
            ((mark.start, mark.end),),
            feature.layer if mark.values[feature] == "*" else values[feature],
            mark.line,
            attributes=attributes,
            layer=feature.layer,
        )
        for feature in labels
    ]


def _rater(source: Source) -> str | None:
    one_of_a_folder = source.kind == "predictions" and source.path.name not in source.spec.file
    return (source.owner or source.path.absolute().parent.name) if one_of_a_folder else None


def _unescaped(value: str) -> str:
    return re.sub(r"\\(.)", lambda match: {"t": "\t", "n": "\n"}.get(match[1], match[1]), value)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class _Text:
    """The document, put together from its tokens, whose offsets count UTF-16 units."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.pieces: list[str] = []
        self.tokens: list[Range] = []
        self.latest: Range = (0, 0)

    def add(self, cell: str, offsets: Range, opens_sentence: bool, number: int) -> Range:
        length, gap = offsets[1] - offsets[0], offsets[0] - self.latest[1]
        fitting = [f for f in (_unescaped(cell), cell) if length in (_units(f), len(f))]
        if not fitting or not 0 <= gap <= _LONGEST_GAP:
            raise self.place.error(
                f"the offsets {offsets[0]}-{offsets[1]} do not fit {quoted(cell)} and the token "
                "before it. Export the file again, and do not edit its text.",
                number,
            )
        start = (self.tokens[-1][1] if self.tokens else 0) + gap
        self.pieces += [("\n" if opens_sentence else " ").ljust(gap)[:gap], fitting[0]]
        self.tokens.append((start, start + len(fitting[0])))
        self.latest = offsets
        return self.tokens[-1]

    def part(self, offsets: Range, number: int) -> Range:
        """Where a piece of the latest token lies."""
        if not self.tokens or not self.latest[0] <= offsets[0] <= offsets[1] <= self.latest[1]:
            raise self.place.error(
                "this part of a token lies outside the token. Export the file again.", number
            )
        units = self.pieces[-1].encode("utf-16-le", "surrogatepass")
        start, end = (
            self.tokens[-1][0]
            + len(units[: 2 * (offset - self.latest[0])].decode("utf-16-le", "ignore"))
            for offset in offsets
        )
        return start, end


FORMAT = Format(
    "webanno", recognises=lambda file: file.start.startswith(SIGNATURE), read_texts=read
)
