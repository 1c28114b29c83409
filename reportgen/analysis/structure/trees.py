"""The two layers of dependency trees: every word's attachment, and the collocations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reportgen.analysis.structure.layer import Layer, Listing, Pair, Units, flags
from reportgen.metrics.scores import attachment
from reportgen.metrics.scores.attachment import PATTERNS, Collocations, Matches
from reportgen.model.arrays import Flags, Ints, Texts
from reportgen.model.settings import Plan
from reportgen.model.step import Equation
from reportgen.model.study import Study
from reportgen.model.trees import Parse, Trees

_READABLE = (4, 12)
"""The fewest and the most words of a sentence that makes a good example."""


def _sentences(study: Study, trees: Trees) -> Units:
    first = np.searchsorted(trees.sentence, np.arange(len(trees.sentence_ids)))
    return Units("sentence", trees.sentence_ids, first, study.items)


def _listing(parse: Parse, trees: Trees, item: Ints, label: Ints) -> Listing:
    covered = flags(parse.sentences, len(trees.sentence_ids))
    return Listing(parse.rater, trees.sentence[item], label, covered)


class Example(NamedTuple):
    """One sentence of a pair of raters, with the sums that give its UAS and its LAS."""

    pair: Pair
    sentence: int
    equations: tuple[Equation, ...]


class Attachments(Layer):
    name = "trees"
    scores = (attachment.LAS, attachment.UAS, attachment.WORD_F1)
    label_scores = (attachment.LAS, attachment.RELATION_PRECISION, attachment.RELATION_RECALL)

    def __init__(self, study: Study, trees: Trees) -> None:
        listings = [_listing(own, trees, own.item, own.relation) for own in trees.parses]
        super().__init__(_sentences(study, trees), listings, trees.relations, trees.plan)
        self.trees = trees

    def match(self, pair: Pair) -> dict[str, Matches]:
        return attachment.word_matches(*(self.trees.parses[rater] for rater in pair))

    def faults(self, pair: Pair) -> dict[str, Ints]:
        """For each sentence: the words not aligned, with another head, or another relation only."""
        sentence, size = self.listings[pair[0]].unit, len(self.units)
        first, second = (np.bincount(self.listings[r].unit, minlength=size) for r in pair)
        aligned, attached, labelled = (
            np.bincount(sentence[self.matches(pair, name)[0]], minlength=size)
            for name in ("aligned", "attached", "labelled")
        )
        found = {
            "head": aligned - attached,
            "relation": attached - labelled,
            "words": first + second - 2 * aligned,
        }
        return {name: counts * self.shared(pair) for name, counts in found.items()}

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
        alone = np.arange(len(self.units)) == sentence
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


class Pairings(Layer):
    name = "collocations"
    scores = label_scores = (
        attachment.COLLOCATION_F1,
        attachment.COLLOCATION_PRECISION,
        attachment.COLLOCATION_RECALL,
    )

    def __init__(self, study: Study, trees: Trees) -> None:
        self.study, self.found = study, [Collocations.of(own, trees) for own in trees.parses]
        listings = [
            _listing(parse, trees, own.dependent, own.pattern)
            for parse, own in zip(trees.parses, self.found, strict=True)
        ]
        super().__init__(_sentences(study, trees), listings, tuple(PATTERNS), Plan())

    def match(self, pair: Pair) -> dict[str, Matches]:
        return self.found[pair[0]].matches(self.found[pair[1]])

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
                    own = labels[variable.ratings.column(rater)]
                    lemmas = np.where(own == "_", lemmas, own)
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
        rows = {pair: [own[pair] for own in counts] for pair in set().union(*counts)}
        return dict(sorted(rows.items(), key=lambda row: (row[0].pattern, -sum(row[1]), row[0])))
