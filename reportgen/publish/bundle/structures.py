"""How a bundle stores each structure that a study may hold beside its variables."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from reportgen.model.arrays import spelt
from reportgen.model.ratings import Rater
from reportgen.model.spans import Marking, Ranges, Spans
from reportgen.model.trees import Parse, Trees
from reportgen.publish.archive import MOST_BYTES
from reportgen.publish.bundle import layout
from reportgen.publish.bundle.sheets import Block, CheckedCsv, Members, rater_cells


class StoredStructure(NamedTuple):
    """Its record in the settings, the columns that it adds to the items, and its other files."""

    record: layout.Record
    item_columns: Block
    files: dict[str, list[Block]]


def _save_trees(trees: Trees) -> StoredStructure:
    words, covered = [], []
    for parse in trees.parses:
        who, heads = rater_cells(parse.rater), {"item": parse.item + 1, "head": parse.head + 1}
        relation, tag = spelt(trees.relations, parse.relation), spelt(trees.tags, parse.tag)
        words.append({**who, **heads, "relation": relation, "tag": tag})
        covered.append({**who, "sentence": parse.sentences + 1})
    return StoredStructure(
        layout.TreesRecord.model_validate(trees),
        {"sentence": trees.sentence + 1, "sentence_id": trees.sentence_ids[trees.sentence]},
        {layout.TREES: words, layout.COVERAGE: covered},
    )


def _load_trees(members: Members, said: layout.TreesRecord, items: CheckedCsv) -> Trees:
    sentence = items.positions("sentence", len(items))
    ids = np.full(sentence.max(initial=-1) + 1, "", dtype=object)
    ids[sentence] = items.texts("sentence_id")
    parses = tuple(
        Parse(
            rater=rater,
            item=words.positions("item", len(items)),
            head=words.numbers("head", 0, len(items)) - 1,
            relation=words.codes("relation", said.relations),
            tag=words.codes("tag", said.tags),
            sentences=covered.positions("sentence", len(ids)),
        )
        for rater, words, covered in _by_rater(members, layout.TREES, said.raters)
    )
    return Trees(parses, sentence, ids, tuple(said.relations), tuple(said.tags), said.plan)


def _save_spans(spans: Spans) -> StoredStructure:
    def ranges(marked: Ranges) -> Block:
        return {"item": marked.document + 1, "start": marked.start, "end": marked.end}

    marked, covered = [], []
    for marking in spans.markings:
        who, labels = rater_cells(marking.rater), spelt(spans.scheme.labels, marking.label)
        marked.append({**who, **ranges(marking), "label": labels})
        covered.append({**who, "item": marking.documents + 1})
    record = layout.SpansRecord.of(
        spans.scheme, name="spans", plan=spans.plan, raters=spans.raters, unit=spans.unit
    )
    files = {layout.SPANS: marked, layout.TOKENS: [ranges(spans.tokens)], layout.COVERAGE: covered}
    return StoredStructure(record, {"length": spans.lengths}, files)


def _load_spans(members: Members, said: layout.SpansRecord, items: CheckedCsv) -> Spans:
    lengths = items.numbers("length", 0, MOST_BYTES)
    items.require(lengths.cumsum() <= MOST_BYTES, "the documents are longer than a bundle can hold")

    def ranges(rows: CheckedCsv) -> Ranges:
        document = rows.positions("item", len(items))
        end = rows.numbers("end", 0, lengths[document])
        return Ranges(document, rows.numbers("start", 0, end), end)

    markings = tuple(
        Marking(
            **vars(ranges(marked)),
            # A model's span with a label outside the scheme has an empty cell.
            label=marked.codes("label", said.labels + ([""] if rater.role == "model" else [])),
            rater=rater,
            documents=covered.positions("item", len(items)),
        )
        for rater, marked, covered in _by_rater(members, layout.SPANS, said.raters)
    )
    tokens = ranges(CheckedCsv.of(members, layout.TOKENS))
    return Spans(markings, said.scheme(), lengths, tokens, said.unit, said.plan)


def _by_rater(
    members: Members, name: str, raters: Sequence[Rater]
) -> Iterator[tuple[Rater, CheckedCsv, CheckedCsv]]:
    """Each rater with their rows of this file, and of the one that says what they covered."""
    rows, covered = CheckedCsv.of(members, name), CheckedCsv.of(members, layout.COVERAGE)
    whose, whose_covered = rows.raters(raters), covered.raters(raters)
    for code, rater in enumerate(raters):
        yield rater, rows.where(whose == code), covered.where(whose_covered == code)


STRUCTURES: dict[str, tuple[Callable[[Any], StoredStructure], Callable[..., Any]]] = {
    "trees": (_save_trees, _load_trees),
    "spans": (_save_spans, _load_spans),
}
"""How to save and to load each, by its name in both the study and the bundle's settings."""
