"""A token to a line and a blank line between sentences, with plain tags or with BIO tags."""

import re
from collections.abc import Sequence
from itertools import accumulate

from reportgen.model.notices.reading import IgnoredColumns
from reportgen.model.notices.texts import MalformedTags, MaybeUnrelatedLayers
from reportgen.read.config.sources import OpenFile
from reportgen.read.content.texts import (
    AnnotatedTexts,
    Passage,
    TokenBlock,
    Word,
    in_group,
    squeezed,
)
from reportgen.read.files.place import Place
from reportgen.read.formats.format import Format, Setting
from reportgen.read.formats.tagged import bio
from reportgen.read.formats.tagged.treebank import blocks
from reportgen.read.layout.token_columns import (
    roles_of,
    tag_columns,
    take_header,
    token_column,
    without_metadata,
)

_SUFFIXES = (".conll", ".bio", ".iob", ".iob2")
_COMMENT = re.compile(r"# *([\w ]+?) *= *(.+)|# *(newdoc|newpar) *$")


def cells_of(line: str) -> list[str]:
    """A quotation mark is a token like any other, unless every cell is between two of them."""
    if "\t" not in line or ("\t" not in line.strip() and " " in line.strip()):
        return [cell for cell in line.strip().split(" ") if cell]
    cells = [cell.strip() for cell in line.split("\t")]
    if all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in cells if cell):
        return [cell[1:-1].replace('""', '"') for cell in cells]
    return cells


def recognises(file: OpenFile) -> bool:
    """By BIO tags, or by sentences that end in a full stop on a line of its own."""
    if file.suffix in _SUFFIXES:
        return True
    sentences = [
        [cells_of(line) for _, line in lines if not line.startswith(("#", "-DOC"))]
        for lines in blocks(file.start.rpartition("\n")[0])
    ]
    rows = [row for block in sentences for row in block][1:]
    if not rows or 4 * sum(" " in row[0] for row in rows) > len(rows):
        return False
    bio.prefix_first(rows)
    columns = ({row[n] for row in rows if n < len(row)} for n in range(1, min(20, len(rows[0]))))
    if any(bio.holds_spans(tags) and "O" in tags and max(map(len, tags)) > 2 for tags in columns):
        return True
    ended = sum(block[-1][0] in (".", "!", "?") for block in sentences if block)
    return len(rows[0]) > 1 and 2 * ended > len(sentences)


def read(file: OpenFile, setting: Setting) -> AnnotatedTexts:
    place, spec, task = file.line_place, file.spec, setting.request.stated_task
    variables = setting.request.spec.variables
    if file.is_workbook or (file.suffix == ".csv" and not spec.format):
        raise file.place.error(
            "this is a table, and the study is of words or spans. Save it as text with a token "
            "to a line, tabs between the columns and a blank line between sentences."
        )
    sentences = _filled(_blocks(file.text, place, file.source.document), place)
    if task in (None, "spans"):
        bio.prefix_first([row for block in sentences for row in block.rows])
    header = take_header(sentences, spec, variables)
    _check_widths(sentences, len(header), place)
    token = token_column(header, sentences, spec, place)
    content = AnnotatedTexts(place, sum(len(block.rows) for block in sentences), "sentence")
    sentences = _filled([_with_tokens(block, token, content) for block in sentences], place)
    values = {
        column: {row[column] for block in sentences for row in block.rows}
        for column in tag_columns(header, sentences, token)
    }
    with_spans = [column for column, tags in values.items() if bio.holds_spans(tags)]
    spans = task == "spans" if task else bool(with_spans)
    content.holds = "spans" if spans else "tagged words"
    usable = with_spans if spans else without_metadata(header, values, variables)
    roles = roles_of(header, usable, spec, variables, place)
    if not roles:
        raise place.error(
            f"no column holds {'tags such as B-PER, I-PER and O' if spans else 'tags'}. Put each "
            "token and its tags on one line, between tabs or spaces.",
            sentences[0].numbers[0],
        )
    said = {c: who.role or "label" for c, (who, _) in roles.items()} | {token: "text"}
    content.columns = [(name, said.get(column, "ignored")) for column, name in enumerate(header)]
    if ignored := [name for name, role in content.columns if role == "ignored"]:
        content.notices.append(IgnoredColumns(file=content.place.file, columns=ignored))
    for who in dict.fromkeys(who for who, _ in roles.values()):
        variable_of = {
            column: variable for column, (other, variable) in roles.items() if other == who
        }
        if not spans:
            content.passages[who] = [_tagged(b, token, variable_of, content) for b in sentences]
            continue
        strays: list[int] = []
        layers, titles = list(variable_of), [header[column] for column in variable_of]
        annotated = bio.annotated(sentences, layers)
        content.passages[who] = [bio.passage(b, token, layers, strays, content) for b in annotated]
        content.notice(MalformedTags(columns=titles), strays)
        content.notice(
            MalformedTags(columns=titles, unclosed=True), bio.unclosed(sentences, layers)
        )
        if not spec.columns and bio.are_unrelated(sentences, layers):
            content.notices.append(MaybeUnrelatedLayers(file=place.file, columns=titles))
    return content


def _blocks(text: str, place: Place, group: str | None) -> list[TokenBlock]:
    sentences, tabbed = [], "\t" in text
    for lines in blocks(text):
        block = TokenBlock(None, in_group(group), [], [])
        for number, line in lines:
            if line.startswith("-DOCSTART-"):
                group = f"{place.file}, line {number}"
                sentences.append(block)
                block = TokenBlock(None, in_group(group), [], [])
            elif not block.rows and (comment := _COMMENT.match(line)):
                key, value = comment[1] or comment[3], (comment[2] or "").strip()
                if key in ("newdoc", "newdoc id", "doc_id"):
                    group = value or f"{place.file}, line {number}"
                block = TokenBlock(value if key == "sent_id" else block.id, in_group(group), [], [])
            elif not (tabbed and line.startswith("#") and "\t" not in line and not block.rows):
                block.numbers.append(number)
                block.rows.append(cells_of(line))
        sentences.append(block)
    return sentences


def _filled(sentences: Sequence[TokenBlock], place: Place) -> list[TokenBlock]:
    if not (filled := [block for block in sentences if block.rows]):
        raise place.error("the file holds no token. Export it again.")
    return filled


def _check_widths(sentences: Sequence[TokenBlock], width: int, place: Place) -> None:
    for block in sentences:
        for number, row in zip(block.numbers, block.rows, strict=True):
            if len(row) < width or any(row[width:]):
                raise place.error(
                    f"the line fills {sum(map(bool, row))} of the file's {width} columns. "
                    'Give every token all its tags, with "O" outside spans.',
                    number,
                )


def _with_tokens(block: TokenBlock, token: int, content: AnnotatedTexts) -> TokenBlock:
    """Some tokenisers make a token of a second space."""
    kept = [n for n, row in enumerate(block.rows) if squeezed(row[token])]
    if len(kept) == len(block.rows):
        return block
    content.skipped["with no token"] += len(block.rows) - len(kept)
    numbers, rows = [block.numbers[n] for n in kept], [block.rows[n] for n in kept]
    return block._replace(numbers=numbers, rows=rows)


def _tagged(
    block: TokenBlock, token: int, variables: dict[int, str], origin: AnnotatedTexts
) -> Passage:
    forms = [squeezed(row[token]) for row in block.rows]
    ends = accumulate(map(len, forms))
    words = [
        Word(row[token], end - len(form), end)
        for row, form, end in zip(block.rows, forms, ends, strict=True)
    ]
    tags: dict[str, Sequence[str]] = {
        name: [row[column] for row in block.rows] for column, name in variables.items()
    }
    text, line = "".join(forms), block.numbers[0]
    return Passage(origin, block.id, text, line, block.about, words=words, tags=tags)


FORMAT = Format("bio", _SUFFIXES, recognises, read_texts=read)
