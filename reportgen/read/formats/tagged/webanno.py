"""WebAnno TSV 3, which INCEpTION also writes: a token to a line, and a column per feature."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from reportgen.model.notices.reading import IgnoredColumns
from reportgen.read.config.sources import OpenFile, Source
from reportgen.read.content.texts import AnnotatedTexts, Document, Range, Span, StatedRater
from reportgen.read.files.place import Place, listed, quoted
from reportgen.read.formats.format import Format, Setting

SIGNATURE = "#FORMAT=WebAnno TSV"
_LABEL_FEATURES = ("label", "value")
_OF_WORDS = ("POS", "Lemma", "Stem", "MorphologicalFeatures", "SurfaceForm")
"""Built-in layers that describe words and mark no spans."""
_TOKEN = re.compile(r"\d+-(\d+)(\.\d+)?\t(\d{1,9})-(\d{1,9})\t(.+)")
_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_NUMBERED = re.compile(r"(.*)(?<!\\)\[(\d+)\]")
_LONGEST_GAP = 10_000


class Feature(NamedTuple):
    layer: str
    name: str

    @property
    def title(self) -> str:
        return self.name or self.layer


def read(file: OpenFile, setting: Setting) -> AnnotatedTexts:
    source, place, lines = file.source, file.line_place, file.text.split("\n")
    if not lines[0].startswith(f"{SIGNATURE} 3"):
        raise place.error('this is not WebAnno TSV 3. Export it as "WebAnno TSV v3.x".', 1)
    columns = _features(file)
    # Each file is exported without the layers in which it has nothing.
    features = {feature for found in setting.in_all_files(_features) for feature in found}
    labelling = _labelling(features, file.spec.columns.get("label", ()), place)
    chosen = [n for n, feature in enumerate(columns) if feature in labelling]
    roles = [(one.title, "label" if one in labelling else "ignored") for one in columns]
    content, written = AnnotatedTexts(place, rater=_rater(source), columns=roles), _Text(place)
    used = {*_OF_WORDS, *(one.layer for one in labelling)}
    if ignored := [one.title for one in columns if one.layer not in used]:
        content.notices.append(IgnoredColumns(file=content.place.file, columns=ignored))
    spans: dict[object, Span] = {}
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith("#"):
            continue
        found = _TOKEN.fullmatch(line)
        form, *cells = found[5].split("\t") if found else [""]
        if not found or len(cells) <= max(chosen, default=-1):
            raise place.error(
                f"{quoted(line)} is not a token's line, with its number, offsets, text and "
                "features between tabs. Export the file again.",
                number,
            )
        content.rows += 1
        offsets = int(found[3]), int(found[4])
        if found[2] and offsets[0] == offsets[1]:
            content.skipped["for spans of no width"] += 1
            continue
        if found[2]:
            start, end = written.part(offsets, number)
        else:
            start, end = written.add(form, offsets, found[1] == "1", number)
        for column in chosen:
            for position, value in enumerate(_STACKED.findall(cells[column])):
                if value == "_":
                    continue
                numbered = _NUMBERED.fullmatch(value)
                key = (column, numbered[2]) if numbered else (column, number, position)
                value = numbered[1] if numbered else value
                label = columns[column].layer if value == "*" else _unescaped(value)
                span = spans.setdefault(key, Span(((start, end),), label, number))
                ((first, last),) = span.pieces
                spans[key] = span._replace(pieces=((min(first, start), max(last, end)),))
    whole = "".join(written.pieces)
    content.documents[StatedRater()] = [
        Document(
            source.document or source.path.stem, whole, 1, list(spans.values()), written.tokens
        )
    ]
    return content


def _rater(source: Source) -> str | None:
    if source.document:
        return source.path.stem
    one_of_a_folder = source.kind == "predictions" and source.path.name not in source.spec.file
    return (source.owner or source.path.absolute().parent.name) if one_of_a_folder else None


def _features(file: OpenFile) -> list[Feature]:
    """Those of the span layers, whose columns come before all others."""
    head = file.start.partition("\n#Text=")[0].split("\n")
    layers = [line.strip()[6:].split("|") for line in head if line.startswith("#T_SP=")]
    return [
        Feature(layer.rpartition(".")[2], name)
        for layer, *names in layers
        for name in list(filter(None, names)) or [""]
    ]


def _labelling(features: Collection[Feature], stated: Sequence[str], place: Place) -> set[Feature]:
    """A layer with no feature is its own label."""
    marking = {one for one in features if stated or one.layer not in _OF_WORDS}
    wanted = {name.casefold() for name in stated} or {*_LABEL_FEATURES, ""}
    chosen = {one for one in marking if wanted & {one.name.casefold(), one.title.casefold()}}
    if chosen or not marking or (len(marking) == 1 and not stated):
        return chosen or marking
    raise place.error(
        f"no feature is called {' or '.join(stated or _LABEL_FEATURES)}. Name one of "
        f"{listed(sorted({one.title for one in marking}))} in study.yml, as in "
        '"columns: {label: NAME}".',
        2,
    )


def _unescaped(value: str) -> str:
    return re.sub(r"\\(.)", lambda found: {"t": "\t", "n": "\n"}.get(found[1], found[1]), value)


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
