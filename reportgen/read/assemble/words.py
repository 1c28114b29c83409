"""From each rater's sentences to a study of words, with their tags and trees."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from reportgen.model.arrays import MISSING, Ints, Texts
from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspicions import MaybeMissing
from reportgen.model.notices.texts import NoRelations
from reportgen.model.ratings import CodedRatings, Rater
from reportgen.model.settings import Plan
from reportgen.model.study import Factor, Items, Study, Variable
from reportgen.model.trees import ROOT, Parse, Trees
from reportgen.read.align.passages import CommonText
from reportgen.read.align.word_items import (
    MAY_BE_BLANK,
    Annotation,
    check_shared,
    make_items,
    placed,
    unaligned,
)
from reportgen.read.assemble.items import factor
from reportgen.read.config.request import Request
from reportgen.read.config.spec import VariableSpec
from reportgen.read.content.column import TextColumn
from reportgen.read.content.texts import BLANK
from reportgen.read.files.place import quoted, suggestion
from reportgen.read.labels.tags import RatersTags, code_tags
from reportgen.read.labels.vocabulary import TagVocabulary, Vocabulary
from reportgen.read.layout.text_raters import Contribution

_CASED = ("lemma", "xpos", "feats")


def make_study(contributions: Mapping[Rater, Sequence[Contribution]], request: Request) -> Study:
    text, origins = CommonText(), list[Contribution]()
    annotations = [placed(rater, held, text, origins) for rater, held in contributions.items()]
    check_shared(annotations, contributions, len(text.sentences))
    forms, sentence = make_items(annotations)
    ids = np.array([s.id or str(n) for n, s in enumerate(text.sentences, 1)], dtype=object)
    number = np.arange(len(sentence)) - np.searchsorted(sentence, sentence) + 1
    documents = factor(TextColumn.of([one.group or "" for one in text.sentences]))
    # One document says nothing of how documents differ, and its sentences are the better unit.
    if documents is None or len(documents.names) == 1 or documents.codes.min() == MISSING:
        documents = Factor(np.arange(len(ids)), tuple(ids))
    stated = (
        factor(TextColumn.of([contribution.about.get(key, "") for contribution in origins]))
        for key in ("subset", "split")
    )
    group, subset, split = (f and replace(f, codes=f.codes[sentence]) for f in (documents, *stated))
    names = np.array([f"{s}:{n}" for s, n in zip(ids[sentence], number, strict=True)], dtype=object)
    items = Items(names, np.array(forms, dtype=object), group, subset, split)
    trees = _trees(annotations, sentence, ids, request)
    found = list(_variables(annotations, len(items), request, planned=trees is None))
    notices = [*unaligned(annotations), *(notice for _, held in found for notice in held)]
    return Study(
        items,
        tuple(variable for variable, _ in found),
        task="dependencies" if trees else "tokens",
        notices=tuple(notices),
        trees=trees,
    )


def _variables(
    annotations: Sequence[Annotation], n_items: int, request: Request, *, planned: bool
) -> Iterator[tuple[Variable, list[Notice]]]:
    """A column that a rater left blank throughout is one that they did not annotate."""
    offered = list(dict.fromkeys(n for a in annotations for _, s in a.sentences for n in s.tags))
    for name in request.spec.variables:
        if name not in offered:
            raise request.place.error(f"no file has {quoted(name)}. {suggestion(name, offered)}")
    columns = {
        name: {
            annotation: cells
            for annotation in annotations
            if set(cells := annotation.tags(name)) - {BLANK, ""}
        }
        for name in request.spec.variables or offered
    }
    usable = [name for name, annotation in columns.items() if len(annotation) > 1]
    # The study file's own labels are meant for a lone variable, and its plan for trees if any.
    general = next(iter(request.variables.values()))
    if len(usable) > 1:
        general = VariableSpec(plan=general.plan)
    for name in usable:
        spec = request.variables.get(name, general)
        vocabulary = TagVocabulary(name, spec, request.place, cased=name in _CASED)
        variable, notices = _variable(vocabulary, columns[name], n_items)
        meant = planned or spec.plan != request.spec.plan
        yield replace(variable, plan=Plan(**spec.plan.model_dump()) if meant else Plan()), notices


def _variable(
    vocabulary: Vocabulary, columns: Mapping[Annotation, list[str]], n_items: int
) -> tuple[Variable, list[Notice]]:
    first = next(iter(columns))
    if vocabulary.name == "lemma" and first.rater.role == "gold":
        _excuse_unknown_lemmas(columns, first)
    given = [
        RatersTags(annotation.rater, cells, annotation.error)
        for annotation, cells in columns.items()
    ]
    coding, _ = code_tags(given, vocabulary)
    label = coding.label
    item = np.concatenate([annotation.item for annotation in columns])
    rater = np.repeat(np.arange(len(columns)), [len(annotation.item) for annotation in columns])
    raters = tuple(annotation.rater for annotation in columns)
    ratings = CodedRatings(item, rater, label, coding.scheme, raters, n_items).where(
        label != MISSING
    )
    cells = list(chain.from_iterable(columns.values()))
    invalid = np.flatnonzero(label == coding.scheme.invalid).tolist()
    replies = {(int(rater[n]), int(item[n])): cells[n] for n in invalid}
    notices = [*coding.notices, *_doubtful_blanks(vocabulary, columns)]
    return Variable(vocabulary.name, ratings, invalid_replies=replies), notices


def _doubtful_blanks(
    vocabulary: Vocabulary, columns: Mapping[Annotation, list[str]]
) -> Iterator[Notice]:
    """Among a sentence's other tags, "_" may mean that none applies or that none was given."""
    count = sum(
        cells.count(BLANK)
        for annotation, cells in columns.items()
        if annotation.rater.role != "model"
    )
    settled = vocabulary.name in MAY_BE_BLANK or vocabulary.definitions
    if count and not settled and vocabulary.spellings(BLANK):
        yield MaybeMissing(variable=vocabulary.name, labels=[BLANK], count=count)


def _excuse_unknown_lemmas(columns: Mapping[Annotation, list[str]], gold: Annotation) -> None:
    """Where gold gives no lemma, the CoNLL 2018 scorer takes any to be right."""
    unknown = gold.item[np.array([cell == BLANK for cell in columns[gold]], dtype=bool)]
    for annotation, cells in columns.items():
        if annotation.rater.role == "model":
            for word in np.flatnonzero(np.isin(annotation.item, unknown)):
                cells[word] = BLANK


def _trees(
    annotations: Sequence[Annotation], sentence: Ints, ids: Texts, request: Request
) -> Trees | None:
    parsed = [
        annotation for annotation in annotations if all(s.heads for _, s in annotation.sentences)
    ]
    if len(parsed) < 2:
        return None
    (relations, relation_codes), (tags, tag_codes) = (
        code_tags(
            [
                RatersTags(annotation.rater, annotation.cells(name), annotation.error)
                for annotation in parsed
            ],
            TagVocabulary(name, VariableSpec(aliases=_aliases(name, request)), request.place),
        )
        for name in ("deprel", "upos")
    )
    parses = []
    for annotation, relation, tag in zip(parsed, relation_codes, tag_codes, strict=True):
        if set(annotation.cells("deprel")) == {BLANK}:
            content = annotation.sentences[0][0].content
            content.notices.append(NoRelations(file=content.place.file))
        sizes = [len(one.words) for _, one in annotation.sentences]
        heads = np.fromiter(
            chain.from_iterable(s.heads or () for _, s in annotation.sentences), int
        )
        word = heads - 1 + np.repeat(np.cumsum(sizes) - sizes, sizes)
        order = np.argsort(annotation.item)
        head = np.where(heads == 0, ROOT, annotation.item[word])
        parses.append(
            Parse(
                annotation.rater,
                annotation.item[order],
                head[order],
                relation[order],
                tag[order],
                annotation.covered,
            )
        )
    plan = Plan(**request.spec.plan.model_dump())
    return Trees(tuple(parses), sentence, ids, relations.scheme.labels, tags.scheme.labels, plan)


def _aliases(variable: str, request: Request) -> dict[str, str]:
    return request.variables[variable].aliases if variable in request.variables else {}
