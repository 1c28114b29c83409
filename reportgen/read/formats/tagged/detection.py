"""Tells files of words and spans from tables, and reads each with its format's module."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace

from reportgen.model.study import Task
from reportgen.read.config.sources import (
    DATA_SUFFIXES,
    JSON_SUFFIXES,
    TAGGED_SUFFIXES,
    WORKBOOK_SUFFIXES,
    OpenFile,
    Source,
)
from reportgen.read.content.texts import AnnotatedTexts
from reportgen.read.files.place import quoted, suggestion
from reportgen.read.files.text import is_file
from reportgen.read.formats.exports import spans as exports
from reportgen.read.formats.tagged import bio, brat, token_lines, treebank, webanno

OWN_FORMATS = ("conllu", "bio", "brat", "webanno")
_GLANCE = 200_000
_SPANS_IN_JSON = re.compile(r'"start(_offset)?"\s*:|\[\s*\[\s*\d+\s*,\s*\d+\s*,\s*"')
_TREEBANK_LINE = re.compile(r"^1(-\d+)?(\t[^\t\n]+){9}\s*$", re.MULTILINE)


def is_structured(source: Source) -> bool:
    """Whether a file that no task was stated for holds words or spans."""
    stated, suffix = source.spec.format, source.path.suffix.lower()
    if stated in OWN_FORMATS or (not stated and suffix in TAGGED_SUFFIXES):
        return True
    if (stated and stated not in exports.TOOLS) or suffix in (".csv", *WORKBOOK_SUFFIXES):
        return False
    start = _glance(source)
    if suffix in JSON_SUFFIXES or start.startswith(("{", "[")):
        hinted = _SPANS_IN_JSON.search(start) and (file := OpenFile(source)).is_json
        return bool(hinted) and exports.holds_spans(file)
    return start.startswith(webanno.SIGNATURE) or _is_treebank(start) or _is_token_lines(start)


def _glance(source: Source) -> str:
    """Enough of a file to tell its format by, with all that is not ASCII left unread."""
    with suppress(OSError):
        if is_file(source.path):
            with source.path.open("rb") as file:
                start = file.read(_GLANCE).replace(b"\0", b"")
            start = re.sub(rb"\r\n?", b"\n", start)
            return start.lstrip(b"\xef\xbb\xbf\xff\xfe \n").decode("ascii", "replace")
    return ""


def _is_treebank(start: str) -> bool:
    lines = (line for line in start[:20_000].split("\n") if line.strip() and line[0] != "#")
    first = next(lines, "")
    return bool(_TREEBANK_LINE.match(first)) and "_" in first.split("\t")


def _is_token_lines(start: str) -> bool:
    """By BIO tags, or by sentences that end in a full stop on a line of its own."""
    found = [
        [token_lines.cells_of(line) for _, line in lines if not line.startswith(("#", "-DOC"))]
        for lines in treebank.blocks(start.rpartition("\n")[0])
    ]
    rows = [row for block in found for row in block][1:]
    if not rows or 4 * sum(" " in row[0] for row in rows) > len(rows):
        return False
    columns = ({row[n] for row in rows if n < len(row)} for n in range(1, min(20, len(rows[0]))))
    if any(bio.holds_spans(own) and "O" in own and len(max(own, key=len)) > 2 for own in columns):
        return True
    ended = sum(block[-1][0] in (".", "!", "?") for block in found if block)
    return len(rows[0]) > 1 and 2 * ended > len(found)


def format_of(file: OpenFile) -> str:
    stated, known = file.spec.format, (*OWN_FORMATS, *exports.TOOLS)
    if stated and stated not in (*known, "json"):
        raise file.place.error(
            f"words and spans cannot be read in the format {quoted(stated)}. "
            + suggestion(stated, known)
        )
    if stated in known:
        return stated
    if file.suffix == ".ann":
        return "brat"
    if file.is_workbook or file.suffix == ".csv":
        raise file.place.error(
            "this is a table, and the study is of words or spans. Save it as text with a token "
            "to a line, tabs between the columns and a blank line between sentences."
        )
    if file.is_json:
        return exports.tool_of(file)
    if file.text.startswith(webanno.SIGNATURE):
        return "webanno"
    return "conllu" if file.suffix == ".conllu" or _is_treebank(file.text) else "bio"


def read(
    source: Source,
    file: OpenFile,
    name: str,
    task: Task | None,
    variables: Collection[str],
    features: Collection[webanno.Feature],
) -> AnnotatedTexts:
    """`name` is the format's. `task` and `variables` are what the study file states."""
    place, spec = replace(file.place, unit="line"), file.spec
    match name:
        case "conllu":
            strict = file.suffix != ".conll"
            return treebank.read(file.text, place, one_root=strict, with_trees=task != "tokens")
        case "bio":
            spans = None if task is None else task == "spans"
            return token_lines.read(file.text, place, spec, variables, spans)
        case "brat":
            return brat.read(file.data, source.path, place, spec.encoding)
        case "webanno":
            title = source.path.parent.stem if is_in_document_folder(source) else source.path.stem
            return webanno.read(file.text, place, title, features, spec.columns.get("label", ()))
    return exports.read(file, name)


def is_in_document_folder(source: Source) -> bool:
    """WebAnno exports a project as a folder per document, named like its file, of users' files."""
    return source.path.parent.suffix.lower() in (".xml", ".xmi", ".html", ".pdf", *DATA_SUFFIXES)


def is_annotation(source: Source) -> bool:
    """Beside its users' files, INCEpTION exports the document as it was before any of them."""
    return source.path.stem != "INITIAL_CAS"


def webanno_features(sources: Iterable[Source]) -> set[webanno.Feature]:
    """Those of all files, since each is exported without the layers in which it has nothing."""
    return {own for source in sources for own in webanno.features_in(_glance(source))}
