"""From columns of BIO, BIOES, BMES or BILOU tags to spans."""

import re
from collections.abc import Collection, Sequence
from itertools import accumulate, combinations, product

from reportgen.read.content.texts import BLANK, SPAN_TAG, AnnotatedTexts, Passage, Span, TokenBlock
from reportgen.read.files.place import quoted

UNLABELLED = "span"
_PREFIX_LAST = re.compile(r"(.+)[-_]([BIMESLU])")
_MOST_COLUMNS = 50


def holds_spans(cells: Collection[str]) -> bool:
    """Whether a column's different cells are mostly BIO tags: one that is not is an error."""
    cells = set(cells) - {"", BLANK}
    fitting = [cell for cell in cells if SPAN_TAG.fullmatch(cell)]
    unlabelled = cells <= set("BIO") or set("BO") <= cells <= set("BIOES")
    telling = unlabelled or any(len(cell) > 2 for cell in fitting)
    return telling and 2 * len(fitting) > len(cells)


def prefix_first(rows: Sequence[list[str]]) -> None:
    """Rewrites `PER-B` as `B-PER`, in each column whose tags are mostly written that way."""
    for column in range(1, min(_MOST_COLUMNS, max(map(len, rows), default=0))):
        cells = {row[column] for row in rows if column < len(row)}
        turned = {cell: f"{m[2]}-{m[1]}" for cell in cells if (m := _PREFIX_LAST.fullmatch(cell))}
        usual = [cell for cell in cells - {"O"} if SPAN_TAG.fullmatch(cell)]
        # "O" and a heading need not be turned.
        if "O" in cells and len(turned) > len(usual) and 2 * len(turned) + 2 >= len(cells):
            for row in (row for row in rows if column < len(row)):
                row[column] = turned.get(row[column], row[column])


def unclosed(sentences: Sequence[TokenBlock], layers: Sequence[int]) -> list[int]:
    """The lines on which a span breaks off, if the tags are of a scheme that closes its spans."""
    tags = (row[layer] for block in sentences for row in block.rows for layer in layers)
    closed = sum(tag[:1] in ("E", "L", "S", "U") for tag in tags)
    lines = [
        number
        for block in (sentences if closed else ())
        for number, row, after in zip(
            block.numbers, block.rows, [*block.rows[1:], None], strict=True
        )
        for layer in layers
        if row[layer][:1] in ("B", "I", "M")
        and not (after and any(_goes_on(_label(row[layer]), after[other]) for other in layers))
    ]
    # Where most spans end that way, the scheme is BIO, and the closing tags are the odd ones.
    return lines if len(lines) <= closed else []


def _goes_on(label: str, tag: str) -> bool:
    return tag[:1] in ("I", "M", "E", "L") and _label(tag).casefold() == label.casefold()


def are_unrelated(sentences: Sequence[TokenBlock], layers: Sequence[int]) -> bool:
    """Whether no two layers share a label, like the chunks and the names of CoNLL-2003."""
    cells = ({row[layer] for block in sentences for row in block.rows} for layer in layers)
    labels = [used for tags in cells if (used := set(map(_label, tags - {"O", BLANK})))]
    return len(labels) > 1 and all(a.isdisjoint(b) for a, b in combinations(labels, 2))


def annotated(sentences: Sequence[TokenBlock], layers: Sequence[int]) -> list[TokenBlock]:
    """Where O stands outside spans, a sentence with no tag at all was left out."""
    cells = [{row[layer] for row in block.rows for layer in layers} for block in sentences]
    blank = {"", BLANK} if any("O" in tags for tags in cells) else {""}
    return [block for block, tags in zip(sentences, cells, strict=True) if tags - blank]


def passage(
    block: TokenBlock, token: int, layers: Sequence[int], strays: list[int], origin: AnnotatedTexts
) -> Passage:
    """As in conlleval, a tag that continues no span opens one; its line is added to `strays`."""
    forms = [row[token] for row in block.rows]
    after = accumulate(len(form) + 1 for form in forms)
    tokens = [(end - len(form) - 1, end - 1) for form, end in zip(forms, after, strict=True)]
    spans: list[Span] = []
    still_open: dict[int, int] = {}
    for number, row, (start, end) in zip(block.numbers, block.rows, tokens, strict=True):
        tags = {layer: row[layer] for layer in layers if row[layer] not in ("O", BLANK)}
        for tag in tags.values():
            if not SPAN_TAG.fullmatch(tag):
                raise origin.place.error(
                    f"{quoted(tag)} is not a BIO tag. Write O, or B- or I- before the label.",
                    number,
                )
        continued = _continued(tags, still_open, spans) if tags and still_open else {}
        still_open = {}
        for layer, tag in tags.items():
            if (span := continued.get(layer)) is not None:
                spans[span] = spans[span]._replace(pieces=((spans[span].pieces[0][0], end),))
            else:
                span = len(spans)
                spans.append(Span(((start, end),), _label(tag), number))
                strays += [number] * (tag[0] in "IMEL")
            if tag[0] in "BIM":
                still_open[layer] = span
    return Passage(origin, block.id, " ".join(forms), block.numbers[0], block.about, spans, tokens)


def _label(tag: str) -> str:
    return tag[2:] or UNLABELLED


def _continued(
    tags: dict[int, str], still_open: dict[int, int], spans: Sequence[Span]
) -> dict[int, int]:
    """The open span that each layer's tag goes on with: its own layer's, else another's.

    Some tools move a span to a lower layer as soon as that is free.
    """
    continued: dict[int, int] = {}
    for layer, other in [*zip(tags, tags, strict=True), *product(tags, still_open)]:
        span = still_open.get(other)
        if span is None or layer in continued or span in continued.values():
            continue
        if _goes_on(spans[span].label, tags[layer]):
            continued[layer] = span
    return continued
