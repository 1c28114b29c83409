"""The two layers of dependency trees: every word's attachment, and the collocations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.analysis.core.layer import Layer, LayerPage, Task
from reportgen.analysis.tasks import checks
from reportgen.analysis.tasks.matching import MatchLayer, Pair, RaterAnnotations, TextIndex
from reportgen.analysis.tasks.tokens import TagLayer
from reportgen.metrics.scores import attachment
from reportgen.metrics.scores.attachment import PATTERNS, Collocations, Matches
from reportgen.model.arrays import Flags, Ints, Texts
from reportgen.model.settings import Plan
from reportgen.model.step import Equation
from reportgen.model.study import Study
from reportgen.model.table import Column
from reportgen.model.trees import ROOT, Parse, Trees

_READABLE = (4, 12)
"""The fewest and the most words of a sentence that makes a good example."""


def _sentences(study: Study, trees: Trees) -> TextIndex:
    first = np.searchsorted(trees.sentence, np.arange(len(trees.sentence_ids)))
    return TextIndex("sentence", trees.sentence_ids, first, study.items)


def _annotations(parse: Parse, trees: Trees, item: Ints, label: Ints) -> RaterAnnotations:
    covered = np.isin(np.arange(len(trees.sentence_ids)), parse.sentences)
    return RaterAnnotations(parse.rater, trees.sentence[item], label, covered)


class Example(NamedTuple):
    """One sentence of a pair of raters, with the sums that give its UAS and its LAS."""

    pair: Pair
    sentence: int
    equations: tuple[Equation, ...]


class TreeLayer(MatchLayer):
    """Each word with its head and its relation."""

    name, wording, thing, label_noun = "trees", "trees", "word", "relation"
    page, checks = LayerPage("Parsing", "parsing"), checks.OF_MATCHES
    scores = (attachment.LAS, attachment.UAS, attachment.WORD_F1)
    label_scores = (attachment.LAS, attachment.RELATION_PRECISION, attachment.RELATION_RECALL)

    def __init__(self, study: Study, trees: Trees) -> None:
        annotations = [_annotations(one, trees, one.item, one.relation) for one in trees.parses]
        super().__init__(study, _sentences(study, trees), annotations, trees.relations, trees.plan)
        self.trees = trees

    def columns(self) -> Iterator[Column]:
        """For each parse, the id of every word's head."""
        ids = self.study.items.ids
        for parse in self.trees.parses:
            heads = np.full(len(ids), "", dtype=object)
            heads[parse.item] = np.where(parse.head == ROOT, "root", ids[parse.head])
            yield Column(f"head: {parse.rater.title_with_round}", heads)

    def match(self, pair: Pair) -> dict[str, Matches]:
        return attachment.word_matches(*(self.trees.parses[rater] for rater in pair))

    def faults(self, pair: Pair) -> dict[str, Ints]:
        """For each sentence: the words not aligned, with another head, or another relation only."""
        sentence, size = self.annotations[pair[0]].text, len(self.texts)
        first, second = (np.bincount(self.annotations[r].text, minlength=size) for r in pair)
        aligned, attached, labelled = (
            np.bincount(sentence[self.matches(pair, name)[0]], minlength=size)
            for name in ("aligned", "attached", "labelled")
        )
        faults = {
            "head": aligned - attached,
            "relation": attached - labelled,
            "words": first + second - 2 * aligned,
        }
        return {name: counts * self.shared(pair) for name, counts in faults.items()}

    def example(self, pair: Pair, within: Flags) -> Example | None:
        """A short sentence, if possible with one wrong head and one wrong relation."""
        usable = np.flatnonzero(within & self.shared(pair))
        if not len(usable):
            return None
        faults = {name: counts[usable] for name, counts in self.faults(pair).items()}
        words = np.bincount(self.trees.sentence)[usable]
        kinds = 2 * (faults["head"] > 0) + (faults["relation"] > 0)
        awkward = (words < _READABLE[0]) | (words > _READABLE[1]) | (faults["words"] > 0)
        sentence = int(usable[np.lexsort((words, -kinds, awkward, kinds == 0))[0]])
        alone = np.arange(len(self.texts)) == sentence
        equations = tuple(
            score.equation(*np.ravel(self.tallies([pair], alone, score.criterion.name).totals()))
            for score in (attachment.UAS, attachment.LAS)
        )
        return Example(pair, sentence, equations)


class WordPair(NamedTuple):
    """A collocation as a reader would look it up: by its type, and its lemmas in English order."""

    pattern: str
    first: str
    second: str


class CollocationLayer(MatchLayer):
    """The pairs of words that certain relations join. The trees' checks hold for these too."""

    name, wording, thing, label_noun = "collocations", "collocations", "pair", "type"
    page = LayerPage("Collocations", "collocations")
    scores = label_scores = (
        attachment.COLLOCATION_F1,
        attachment.COLLOCATION_PRECISION,
        attachment.COLLOCATION_RECALL,
    )

    def __init__(self, study: Study, trees: Trees) -> None:
        self.found = [Collocations.of(one, trees) for one in trees.parses]
        annotations = [
            _annotations(parse, trees, one.dependent, one.pattern)
            for parse, one in zip(trees.parses, self.found, strict=True)
        ]
        super().__init__(study, _sentences(study, trees), annotations, tuple(PATTERNS), Plan())

    def match(self, pair: Pair) -> dict[str, Matches]:
        return self.found[pair[0]].matches(self.found[pair[1]])

    def label_title(self, label: str) -> str:
        return f"{PATTERNS[label].title} ({label})"

    @cached_property
    def _lemmas(self) -> Texts:
        """One for each item, the first rater's, so that a pair has the same name in every list."""
        texts = self.study.items.texts
        forms = [""] * len(self.study.items) if texts is None else texts
        lemmas = np.array([str(form or "").lower() for form in forms], dtype=object)
        for variable in self.study.variables:
            if variable.name == "lemma":
                labels = np.array([*variable.scheme.labels, "_"], dtype=object)
                for rater in reversed(range(len(variable.ratings.raters))):
                    one = labels[variable.ratings.column(rater)]
                    lemmas = np.where(one == "_", lemmas, one)
        return lemmas

    def named(self, rater: int, chosen: Ints) -> list[WordPair]:
        head, dependent, pattern = (part[chosen] for part in self.found[rater])
        pairs = zip(pattern.tolist(), self._lemmas[head], self._lemmas[dependent], strict=True)
        return [
            WordPair(self.labels[n], *((a, b) if PATTERNS[self.labels[n]].head_first else (b, a)))
            for n, a, b in pairs
        ]

    def frequencies(self, raters: Sequence[int]) -> dict[WordPair, list[int]]:
        """How often each of these raters has each pair, by type and the commonest first."""
        counts = [Counter(self.named(r, np.arange(len(self.found[r].head)))) for r in raters]
        rows = {pair: [one[pair] for one in counts] for pair in set().union(*counts)}
        return dict(sorted(rows.items(), key=lambda row: (row[0].pattern, -sum(row[1]), row[0])))


class Dependencies(Task):
    """The items are the words of all raters' trees, aligned. Their tags support the trees."""

    name, item, items_are_words = "dependencies", "word", True

    def layers(self, study: Study) -> Iterator[Layer]:
        yield from (TagLayer(study, one, False, folder="Tags") for one in study.variables)
        assert study.trees
        yield TreeLayer(study, study.trees)
        collocations = CollocationLayer(study, study.trees)
        # Trees with other labels than those of Universal Dependencies yield none.
        if any(len(one.text) for one in collocations.annotations):
            yield collocations

    def sentences(self, study: Study) -> Ints | None:
        return study.trees.sentence if study.trees else None
