"""Places each rater's words along the text, and makes an item of those that are aligned."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from reportgen.model.arrays import MISSING, Ints
from reportgen.model.errors import InputError
from reportgen.model.notices.base import Notice
from reportgen.model.notices.texts import UnalignedWords
from reportgen.model.ratings import Rater
from reportgen.read.align.omissions import note_unplaced
from reportgen.read.align.passages import CommonText
from reportgen.read.align.tokenisations import aligned
from reportgen.read.content.texts import BLANK, Passage, Word
from reportgen.read.files.place import quoted

MAY_BE_BLANK = ("lemma", "feats")


@dataclass(eq=False)
class Annotation:
    """One rater's sentences in the order of the text, with their words placed along it.

    `within` is the text's sentence that each word starts in. `made` marks the words that no
    earlier rater has, each of which is a new item.
    """

    rater: Rater
    sentences: list[Passage]
    words: list[Word]
    within: Ints
    covered: Ints
    item: Ints = field(init=False)
    made: Ints = field(init=False)

    def cells(self, variable: str) -> list[str]:
        columns = (one.tags.get(variable) or [""] * len(one.words) for one in self.sentences)
        return list(chain.from_iterable(columns))

    def tags(self, variable: str) -> list[str]:
        """The cells, empty in the sentences that a person left out of an otherwise full column."""
        cells = self.cells(variable)
        if self.rater.role == "model":
            return [cell or BLANK for cell in cells]
        columns = (sentence.tags.get(variable, ()) for sentence in self.sentences)
        if variable in MAY_BE_BLANK or any(0 < c.count(BLANK) < len(c) for c in columns):
            return cells
        return ["" if cell == BLANK else cell for cell in cells]

    def error(self, word: int, message: str) -> InputError:
        ends = np.cumsum([len(sentence.words) for sentence in self.sentences])
        sentence = self.sentences[int(np.searchsorted(ends, word, side="right"))]
        lead = f"in the sentence that starts here, at {quoted(self.words[word].form)}, "
        return sentence.error(lead + message)


def placed(rater: Rater, sentences: Sequence[Passage], text: CommonText) -> Annotation:
    placement = text.place(sentences, may_add=rater.role != "model")
    note_unplaced(placement.differing, placement.unknown)
    starts = dict(sorted(placement.starts.items(), key=lambda pair: pair[1]))
    words = [
        Word(word.form, word.start + offset, word.end + offset, word.fused)
        for sentence, offset in starts.items()
        for word in sentence.words
    ]
    within = np.searchsorted(text.starts, [word.start for word in words], side="right") - 1
    covered = np.array(sorted(placement.covered), dtype=int)
    return Annotation(rater, list(starts), words, within, covered)


def check_shared(
    annotations: Sequence[Annotation], passages: Mapping[Rater, Sequence[Passage]]
) -> None:
    raters = np.bincount(np.concatenate([one.covered for one in annotations]))
    for one in reversed(annotations):
        if not (raters[one.covered] > 1).any():
            first = passages[one.rater][0]
            raise first.error(
                f"{quoted(' '.join(word.form for word in first.words))} cannot be aligned with "
                "the other files, nor can any sentence after it. Tokens and sentence breaks may "
                "differ, but the characters must be the same: annotate the same text."
            )


def make_items(annotations: Sequence[Annotation]) -> tuple[list[str], Ints]:
    """Gives every word its item. Returns each item's form and sentence, in the text's order."""
    count = 0
    for position, annotation in enumerate(annotations):
        annotation.item = np.full(len(annotation.words), MISSING)
        for earlier in annotations[:position]:
            _take_items(annotation, earlier)
        annotation.made = np.flatnonzero(annotation.item == MISSING)
        annotation.item[annotation.made] = count + np.arange(len(annotation.made))
        count += len(annotation.made)
    words = [annotation.words[n] for annotation in annotations for n in annotation.made.tolist()]
    order = np.argsort([word.start for word in words], kind="stable")
    rank = np.argsort(order)
    for annotation in annotations:
        annotation.item = rank[annotation.item]
    sentence = np.concatenate([annotation.within[annotation.made] for annotation in annotations])
    return [words[n].form for n in order.tolist()], sentence[order]


def _take_items(later: Annotation, earlier: Annotation) -> None:
    """Aligns the sentences in which one has words to spare and the other made items."""
    wanting = np.intersect1d(later.within[later.item == MISSING], earlier.within[earlier.made])
    theirs, mine = (np.flatnonzero(np.isin(one.within, wanting)) for one in (earlier, later))
    pairs = aligned([earlier.words[n] for n in theirs], [later.words[n] for n in mine])
    first, second = np.array(list(pairs), dtype=int).reshape(-1, 2).T
    theirs, mine = theirs[first], mine[second]
    free = np.isin(theirs, earlier.made) & (later.item[mine] == MISSING)
    later.item[mine[free]] = earlier.item[theirs[free]]


def unaligned(annotations: Sequence[Annotation]) -> Iterator[Notice]:
    first, *others = annotations
    for later in others:
        theirs = first.item[np.isin(first.within, later.covered)]
        mine = later.item[np.isin(later.within, first.covered)]
        shared = len(np.intersect1d(theirs, mine))
        if shared < max(len(theirs), len(mine)):
            yield UnalignedWords(
                file=later.sentences[0].origin.place.file,
                count=len(mine) - shared,
                others=len(theirs) - shared,
                shared=shared,
            )
