"""From each rater's documents to items that all raters share, with their spans."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import numpy as np

from reportgen.model.arrays import MISSING, Ints
from reportgen.model.errors import InputError
from reportgen.model.notices.base import Notice
from reportgen.model.notices.exports import EmptyDocuments, NothingMarked, UnscoredJudgements
from reportgen.model.notices.texts import RepeatedSpans
from reportgen.model.ratings import Rater
from reportgen.model.spans import Marking, Ranges, Spans
from reportgen.model.study import Study
from reportgen.read.align.documents import RatersSpans, place_documents
from reportgen.read.assemble.attributes import make_variables, variable_names
from reportgen.read.assemble.items import items_of
from reportgen.read.assemble.judgements import code_tags
from reportgen.read.config.request import UNNAMED_VARIABLE, Request
from reportgen.read.content.keys import grouped
from reportgen.read.content.spelling import fold
from reportgen.read.content.texts import AnnotatedTexts, Passage, Span
from reportgen.read.files.place import quoted, suggestion
from reportgen.read.labels.vocabulary import TagVocabulary

# Punctuation, and the scripts that put no space between words, count a character as a token.
_ALONE = r"!-/:-@\[-`{-~¡«»¿،؟।॥\u2010-\u205e\u3001-\u30ff\u3400-\u9fff\uff01-\uff0f"
_TOKEN = re.compile(rf"[^\s{_ALONE}]+|\S")
_HARD_TO_MISS = 8


def make_study(
    raters: Mapping[Rater, Sequence[Passage]], files: Sequence[AnnotatedTexts], request: Request
) -> Study:
    in_tokens = all(file.unit == "sentence" for file in files)
    documents, annotations = place_documents(raters, in_tokens)
    if not any(annotation.listed for annotation in annotations):
        raise _nothing_marked(files)
    vocabulary = _vocabulary(annotations, request)
    coded = code_tags(_labels(annotations), vocabulary)
    items = items_of(documents)
    spans = Spans(
        markings=tuple(map(_marking, annotations, coded.of_each_rater())),
        scheme=coded.scheme,
        lengths=np.array([len(one.text or "") for one in documents], dtype=int),
        tokens=_tokens(documents),
        unit="token" if in_tokens else "character",
        plan=vocabulary.plan(coded.scheme.labels),
    )
    variables, notices = make_variables(annotations, items, request)
    notices += _idle_coders([one for one in annotations if one.rater.role == "coder"])
    return Study(items, variables, task="spans", notices=(*coded.notices, *notices), spans=spans)


def _idle_coders(coders: Sequence[RatersSpans]) -> Iterator[Notice]:
    """Those who marked nothing at all, or nothing in a document where the others found much."""
    marked = (pair for coder in coders for pair in coder.documents.items())
    counts = grouped((item, len(one.spans)) for item, one in marked if one.spans)
    for coder in coders:
        fewest = [min(counts.get(n, [0])) for n, one in coder.documents.items() if not one.spans]
        if not coder.listed and len(coder.documents) > 2:
            yield NothingMarked(coder=coder.rater.name, count=len(coder.documents))
        elif missed := [count for count in fewest if count >= _HARD_TO_MISS]:
            yield EmptyDocuments(coder=coder.rater.name, count=len(missed), spans=min(missed))


def _nothing_marked(contents: Sequence[AnnotatedTexts]) -> InputError:
    kinds = Counter[str]()
    for notice in chain.from_iterable(content.notices for content in dict.fromkeys(contents)):
        if isinstance(notice, UnscoredJudgements):
            kinds[notice.kind] += notice.count
    held = " and ".join(f"{kind} ({count:,})" for kind, count in kinds.most_common())
    only = f"; the study holds only {held}" if held else ""
    return contents[0].place.error(
        f"neither this nor any other file marks a span{only}. "
        'Check that the annotations were exported, and "task" in study.yml.'
    )


def _vocabulary(annotations: Sequence[RatersSpans], request: Request) -> TagVocabulary:
    """Of the study's variables, one that is no question or attribute is the spans' label."""
    known = list(chain(*variable_names(annotations)))
    others = [name for name in request.spec.variables if name not in known]
    if len(others) > 1 or (others and known and others != [UNNAMED_VARIABLE]):
        raise request.place.error(
            f"no file has a question or an attribute {quoted(others[-1])}. "
            + (suggestion(others[-1], known) if known else 'Remove "variables".')
        )
    name = others[0] if others else UNNAMED_VARIABLE
    return TagVocabulary(
        name, request.variables[name] if others else request.general, request.place
    )


def _labels(annotations: Sequence[RatersSpans]) -> dict[RatersSpans, list[str]]:
    """A value that several layers have is another label in each, as in "Holder: person"."""
    layers = defaultdict(set)
    for _, span in chain.from_iterable(annotation.listed for annotation in annotations):
        layers[fold(span.label)].add(span.layer)
    shared = {label for label, found in layers.items() if len(found - {None}) > 1}

    def label(span: Span) -> str:
        is_shared = span.layer and fold(span.label) in shared
        return f"{span.layer}: {span.label}" if is_shared else span.label

    return {one: [label(span) for _, span in one.listed] for one in annotations}


def _marking(annotation: RatersSpans, label: Ints) -> Marking:
    listed = annotation.listed
    places = np.array([(item, *span.pieces[0]) for item, span in listed], dtype=int).reshape(-1, 3)
    rows, first = np.unique(np.column_stack([places, label]), axis=0, return_index=True)
    for position in np.setdiff1d(np.arange(len(listed)), first):
        item, span = listed[position]
        annotation.documents[item].origin.notice(RepeatedSpans(), [span.line])
    document, start, end, label = rows[rows[:, 3] != MISSING].T
    documents = np.array(sorted(annotation.documents), dtype=int)
    return Marking(document, start, end, label, annotation.rater, documents)


def _tokens(documents: Sequence[Passage]) -> Ranges:
    tokens = [d.tokens or [t.span() for t in _TOKEN.finditer(d.text or "")] for d in documents]
    start, end = np.array(list(chain.from_iterable(tokens)), dtype=int).reshape(-1, 2).T
    return Ranges(np.repeat(np.arange(len(tokens)), list(map(len, tokens))), start, end)
