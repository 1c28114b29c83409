"""CoNLL-U, and the ten columns of CoNLL-X before it, read as the CoNLL 2018 scorer does."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from conllu.exceptions import ParseException
from conllu.parser import parse_comment_line, parse_id_value, parse_int_value

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.texts import (
    BLANK,
    TREEBANK_TAGS,
    AnnotatedTexts,
    Passage,
    StatedRater,
    Word,
    in_group,
    squeezed,
)
from reportgen.read.files.place import Place, quoted
from reportgen.read.formats.format import Format, Setting

_COLUMNS = 10
_FIRST_WORD = re.compile(r"1(-\d+)?(\t[^\t\n]+){9}\s*$")
_UNIVERSAL_FEATURES = frozenset(
    {
        *("Abbr", "Animacy", "Aspect", "Case", "Definite", "Degree", "Evident", "Foreign"),
        *("Gender", "Mood", "NumType", "Number", "Person", "Polarity", "Polite", "Poss"),
        *("PronType", "Reflex", "Tense", "VerbForm", "Voice"),
    }
)
_id_of = lru_cache(4096)(parse_id_value)
_number_of = lru_cache(4096)(parse_int_value)

Lines = list[tuple[int, str]]


class _Row(NamedTuple):
    """`id` is a number, or for a multiword token or an empty node two with a mark between."""

    line: int
    id: Any
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int | None
    deprel: str


Rows = list[_Row]


def blocks(text: str) -> Iterator[Lines]:
    """The numbered lines between blank ones."""
    # Files that were joined keep their byte order marks.
    numbered = enumerate(text.replace("\n\ufeff", "\n").split("\n"), 1)
    for filled, lines in groupby(numbered, lambda one: bool(one[1].strip())):
        if filled:
            yield list(lines)


def recognises(file: OpenFile) -> bool:
    lines = (line for line in file.start.split("\n") if line.strip() and line[0] != "#")
    first = next(lines, "")
    return file.suffix == ".conllu" or (bool(_FIRST_WORD.match(first)) and "_" in first.split("\t"))


def read(file: OpenFile, setting: Setting) -> AnnotatedTexts:
    """CoNLL-U demands one root; CoNLL-X allows several. Relations lose their subtypes."""
    place, one_root = file.line_place, file.suffix != ".conll"
    with_trees = setting.request.stated_task != "tokens"
    roles = [("form", "text"), *((name, "label") for name in TREEBANK_TAGS)]
    content = AnnotatedTexts(place, unit="sentence", holds="tagged words", columns=roles)
    sentences, group = [], file.source.document
    for lines in blocks(file.text):
        comments = [line.strip() for _, line in lines if line.startswith("#")]
        said = dict(pair for comment in comments for pair in parse_comment_line(comment))
        if any(comment.lstrip("# ").startswith("newdoc") for comment in comments):
            group = said.get("newdoc id") or f"{place.file}, line {lines[0][0]}"
        rows = [_row(line, place, n) for n, line in lines if not line.startswith("#")]
        if not rows:
            continue
        content.rows += len(rows)
        characters, words, word_rows = _words(rows, content)
        columns = dict(zip(_Row._fields, zip(*word_rows, strict=True), strict=True))
        columns["feats"] = tuple(map(_universal, columns["feats"]))
        columns["deprel"] = tuple(cell.partition(":")[0] or cell for cell in columns["deprel"])
        tags: dict[str, Sequence[str]] = {name: columns[name] for name in TREEBANK_TAGS}
        heads = _heads(word_rows, place, one_root) if with_trees else None
        name, line, about = said.get("sent_id"), rows[0].line, in_group(group)
        sentences.append(
            Passage(content, name, characters, line, about, words=words, tags=tags, heads=heads)
        )
    if not sentences:
        raise place.error("the file holds no word. Export it again.")
    if len({sentence.heads is None for sentence in sentences}) > 1:
        raise place.error(
            "this sentence has no tree, while others do. Parse it, remove it, or write "
            '"task: tokens" in study.yml to compare the tags alone.',
            next(sentence.line for sentence in sentences if sentence.heads is None),
        )
    content.passages[StatedRater()] = sentences
    return content


def _row(line: str, place: Place, number: int) -> _Row:
    # Split here: the library's parser of whole lines is several times slower.
    cells = line.strip().split("\t") if "\t" in line else line.split()
    try:
        name, form, lemma, upos, xpos, feats, head, deprel = cells[:8]
        row = _Row(number, _id_of(name), form, lemma, upos, xpos, feats, _number_of(head), deprel)
    except (ParseException, ValueError):
        row = None
    if row is None or len(cells) != _COLUMNS or row.id is None:
        raise place.error(
            f"{quoted(line)} is not a line of CoNLL-U, which has ten columns between tabs, with "
            'numbers for ID and HEAD. Correct it, and write "_" in any empty column.',
            number,
        )
    return row


def _words(rows: Rows, content: AnnotatedTexts) -> tuple[str, list[Word], Rows]:
    """A sentence's characters, its syntactic words, and the row of each."""
    tokens, word_rows, start, end, fused_until = [], [], 0, 0, 0
    words: list[Word] = []
    for row in rows:
        first, mark, last = row.id if isinstance(row.id, tuple) else (row.id, "", 0)
        if mark == ".":
            content.skipped["for empty nodes"] += 1
            continue
        if first != len(words) + 1 or (mark and first <= fused_until):
            raise content.place.error(
                f"the word is numbered {first} where {len(words) + 1} is due. Number each "
                "sentence's words from 1, with a blank line between sentences.",
                row.line,
            )
        if first > fused_until:
            tokens.append(squeezed(row.form))
            start, end = end, end + len(tokens[-1])
            if start == end:
                raise content.place.error("the word's form is empty. Fill it in.", row.line)
        if mark:
            fused_until = last
            content.skipped["for multiword tokens"] += 1
        else:
            words.append(Word(row.form, start, end, first <= fused_until))
            word_rows.append(row)
    if len(words) < max(1, fused_until):
        raise content.place.error("the sentence ends before its words do. Add them.", rows[-1].line)
    return "".join(tokens), words, word_rows


@lru_cache(50_000)
def _universal(cell: str) -> str:
    """Features that only some languages have are not compared."""
    # A feature with no name is from another scheme, in which all count.
    kept = (f for f in cell.split("|") if "=" not in f or f.split("=")[0] in _UNIVERSAL_FEATURES)
    return "|".join(sorted(kept)) or BLANK


def _heads(rows: Rows, place: Place, one_root: bool) -> list[int] | None:
    if all(row.head is None for row in rows):
        return None
    heads = [-1 if row.head is None else row.head for row in rows]
    for row, head in zip(rows, heads, strict=True):
        if not 0 <= head <= len(heads):
            raise place.error(
                f"the head of {quoted(row.form)} is {BLANK if row.head is None else head}, but the "
                f"sentence has words 1 to {len(heads)}. Give one of those, or 0 for the root.",
                row.line,
            )
    if word := _in_a_cycle(heads):
        row = rows[word - 1]
        raise place.error(
            f"the tree is broken: following the heads from {quoted(row.form)} leads back to "
            "it, and never to the root. Correct one head on that round.",
            row.line,
        )
    roots = [one for one, head in zip(rows, heads, strict=True) if head == 0]
    if one_root and len(roots) > 1:
        raise place.error(
            f"the tree is broken: {quoted(roots[1].form)} is a second root. Attach it to "
            "another word, or divide the sentence.",
            roots[1].line,
        )
    return heads


def _in_a_cycle(heads: Sequence[int]) -> int | None:
    """
    >>> _in_a_cycle([2, 0, 2]), _in_a_cycle([0, 3, 2])
    (None, 2)
    """
    reached_from = [-1] + [0] * len(heads)
    for start in range(1, len(heads) + 1):
        word = start
        while not reached_from[word]:
            reached_from[word], word = start, heads[word - 1]
        if reached_from[word] == start:
            return word
    return None


FORMAT = Format("conllu", (".conllu",), recognises, read_texts=read)
