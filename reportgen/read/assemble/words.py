"""From each rater's sentences to a study of words, with their tags and trees."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from reportgen.model.arrays import MISSING, Ints, Texts
from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspect_labels import MaybeMissing
from reportgen.model.notices.texts import NoRelations
from reportgen.model.ratings import Rater
from reportgen.model.settings import Plan
from reportgen.model.study import Factor, Study, Variable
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
from reportgen.read.assemble.items import items_of, pieces_of
from reportgen.read.assemble.judgements import code_tags
from reportgen.read.config.request import Request
from reportgen.read.config.spec import VariableSpec
from reportgen.read.content.texts import BLANK, Passage
from reportgen.read.files.place import quoted, suggestion
from reportgen.read.labels.vocabulary import TagVocabulary, Vocabulary

_CASED = ("lemma", "xpos", "feats")


def make_study(raters: Mapping[Rater, Sequence[Passage]], request: Request) -> Study:
    text = CommonText()
    annotations = [placed(rater, sentences, text) for rater, sentences in raters.items()]
    check_shared(annotations, raters)
    forms, sentence = make_items(annotations)
    sentences = items_of(text.sentences)
    ids, documents = sentences.ids, sentences.group
    number = np.arange(len(sentence)) - np.searchsorted(sentence, sentence) + 1
    # One document says nothing of how documents differ, and its sentences are the better unit.
    if documents is None or len(documents.names) == 1 or documents.codes.min() == MISSING:
        documents = Factor(np.arange(len(ids)), tuple(ids))
    names = [f"{s}:{n}" for s, n in zip(ids[sentence], number, strict=True)]
    items = pieces_of(replace(sentences, group=documents), sentence, names, forms)
    trees = _trees(annotations, sentence, ids, request)
    variables, notices = _variables(annotations, len(items), request, planned=trees is None)
    task = "dependencies" if trees else "tokens"
    return Study(
        items, variables, task=task, notices=(*unaligned(annotations), *notices), trees=trees
    )


def _variables(
    annotations: Sequence[Annotation], n_items: int, request: Request, *, planned: bool
) -> tuple[tuple[Variable, ...], list[Notice]]:
    """A column that a rater left blank throughout is one that they did not annotate."""
    offered = list(dict.fromkeys(n for a in annotations for s in a.sentences for n in s.tags))
    for name in request.spec.variables:
        if name not in offered:
            raise request.place.error(f"no file has {quoted(name)}. {suggestion(name, offered)}")
    columns: dict[str, dict[Annotation, list[str]]] = {}
    for name in request.spec.variables or offered:
        tags = {one: cells for one in annotations if set(cells := one.tags(name)) - {BLANK, ""}}
        if len(tags) > 1:
            columns[name] = tags
    # The study file's own labels are meant for a lone variable, and its plan for trees if any.
    general = next(iter(request.variables.values()))
    if len(columns) > 1:
        general = VariableSpec(plan=general.plan)
    variables, notices = {}, list[Notice]()
    for name, tags in columns.items():
        spec = request.variables.get(name, general)
        vocabulary = TagVocabulary(name, spec, request.place, cased=name in _CASED)
        if name == "lemma" and (first := next(iter(tags))).rater.role == "gold":
            _excuse_unknown_lemmas(tags, first)
        coded = code_tags(tags, vocabulary)
        plan = Plan() if spec.plan == request.spec.plan else None
        variables[vocabulary] = coded.as_variable(vocabulary, n_items, plan)
        notices += (*coded.notices, *_doubtful_blanks(vocabulary, tags))
    # The plan of the whole study may name a tag of any column.
    all_tags = {tag: None for variable in variables.values() for tag in variable.scheme.labels}
    for vocabulary, variable in variables.items():
        if planned and vocabulary.spec.plan == request.spec.plan:
            variables[vocabulary] = replace(variable, plan=vocabulary.plan(all_tags))
    return tuple(variables.values()), notices


def _doubtful_blanks(
    vocabulary: Vocabulary, columns: Mapping[Annotation, list[str]]
) -> Iterator[Notice]:
    """Among a sentence's other tags, "_" may mean that none applies or that none was given."""
    count = sum(cells.count(BLANK) for one, cells in columns.items() if one.rater.role != "model")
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
    parsed = [one for one in annotations if all(s.heads for s in one.sentences)]
    if len(parsed) < 2:
        return None

    def vocabulary(name: str) -> Vocabulary:
        aliases = request.variables.get(name, VariableSpec()).aliases
        return TagVocabulary(
            name, VariableSpec(aliases=aliases, plan=request.spec.plan), request.place
        )

    relations, tags = (
        code_tags({one: one.cells(name) for one in parsed}, vocabulary(name))
        for name in ("deprel", "upos")
    )
    parses = tuple(map(_parse, parsed, relations.of_each_rater(), tags.of_each_rater()))
    plan = vocabulary("deprel").plan(relations.scheme.labels)
    return Trees(parses, sentence, ids, relations.scheme.labels, tags.scheme.labels, plan)


def _parse(annotation: Annotation, relation: Ints, tag: Ints) -> Parse:
    sentences, origin = annotation.sentences, annotation.sentences[0].origin
    if set(annotation.cells("deprel")) == {BLANK}:
        origin.notices.append(NoRelations(file=origin.place.file))
    item, sizes = annotation.item, [len(one.words) for one in sentences]
    heads = np.fromiter(chain.from_iterable(one.heads or () for one in sentences), int)
    word = heads - 1 + np.repeat(np.cumsum(sizes) - sizes, sizes)
    head, order = np.where(heads == 0, ROOT, item[word]), np.argsort(item)
    rater, covered = annotation.rater, annotation.covered
    return Parse(rater, item[order], head[order], relation[order], tag[order], covered)
