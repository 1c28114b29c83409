"""Lays every rater's sentences along one text, wherever each of them put the breaks."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from reportgen.read.align.copies import TextOrder, counterparts
from reportgen.read.content.texts import Sentence

_OPENING = 12
"""So many characters find a sentence again after a stretch that differs."""
_LOOK_AHEAD = 4


@dataclass(eq=False)
class SentencePlacement:
    """Where a rater's sentences start in the text, by their position among that rater's.

    `covered` are the text's sentences that those span. `differing` sentences are another version
    of one in the text.
    """

    starts: dict[int, int] = field(default_factory=dict)
    covered: set[int] = field(default_factory=set)
    differing: set[int] = field(default_factory=set)
    added: list[int] = field(default_factory=list)


class CommonText:
    """The sentences of all raters, each as the first to have it cut it."""

    def __init__(self) -> None:
        self.sentences: list[Sentence] = []
        self.starts = [0]
        self._by_id: dict[str | None, int] = {}
        self._by_characters: dict[str, deque[int]] = defaultdict(deque)

    def place(self, incoming: Sequence[Sentence], *, may_add: bool) -> SentencePlacement:
        placement, position, due = SentencePlacement(), 0, 0
        covered = placement.covered
        waiting = {key: deque(numbers) for key, numbers in self._by_characters.items()}
        known, listings = len(self.sentences), (TextOrder(self.sentences), TextOrder(incoming))
        meant = {} if _only_cut_otherwise(*listings) else counterparts(*listings)
        reserved = set(meant.values())
        while position < len(incoming):
            others = self._candidates(incoming[position], due, waiting, covered)
            candidates = chain(
                [meant[position]] if position in meant else (),
                (n for n in others if n not in reserved),
            )
            passages = ((n, self._passage(n, incoming, position, covered)) for n in candidates)
            first, ends = next(((n, ends) for n, ends in passages if ends), (0, None))
            if ends:
                due, start = ends[0], self.starts[first]
                covered.update(range(first, due))
                for number in range(position, ends[1]):
                    placement.starts[number] = start
                    start += len(incoming[number].text)
                position = ends[1]
                continue
            versions = (n for n in (self._by_id.get(incoming[position].id), due) if n is not None)
            version = next(
                (n for n in versions if n < known and self._like(n, incoming[position])), None
            )
            if version is not None and version not in covered:
                placement.differing.add(position)
                due = version + 1
            elif may_add:
                placement.starts[position] = self.starts[-1]
                covered.add(len(self.sentences))
                placement.added.append(position)
                self._add(incoming[position])
            position += 1
        return placement

    def _add(self, sentence: Sentence) -> None:
        if sentence.id:
            self._by_id.setdefault(sentence.id, len(self.sentences))
        for key in {sentence.text, sentence.text[:_OPENING]}:
            self._by_characters[key].append(len(self.sentences))
        self.sentences.append(sentence)
        self.starts.append(self.starts[-1] + len(sentence.text))

    def _candidates(
        self, sentence: Sentence, due: int, waiting: dict[str, deque[int]], covered: set[int]
    ) -> Iterator[int]:
        """Where a sentence may begin, the likeliest first."""
        yield due
        yield self._by_id.get(sentence.id, due)
        yield from range(due + 1, due + _LOOK_AHEAD)
        for key in (sentence.text, sentence.text[:_OPENING]):
            numbers = waiting.get(key, deque())
            while numbers and numbers[0] in covered:
                numbers.popleft()
            yield from (numbers[n] for n in range(min(_LOOK_AHEAD, len(numbers))))

    def _passage(
        self, first: int, incoming: Sequence[Sentence], position: int, covered: set[int]
    ) -> tuple[int, int] | None:
        """Reads both on from here to the next break that they share, if their characters agree."""
        read_here = read_there = 0
        while first < len(self.sentences) and position < len(incoming):
            here, there = self.sentences[first].text, incoming[position].text
            step = min(len(here) - read_here, len(there) - read_there)
            same = here.startswith(there[read_there : read_there + step], read_here)
            if not same or first in covered:
                return None
            done_here, read_here = divmod(read_here + step, len(here))
            done_there, read_there = divmod(read_there + step, len(there))
            first, position = first + done_here, position + done_there
            if done_here and done_there:
                return first, position
        return None

    def _like(self, number: int, sentence: Sentence) -> bool:
        """Whether more than half of the words of either are in both; with the same id, half."""
        known = self.sentences[number]
        one, other = ({word.form for word in version.words} for version in (known, sentence))
        half, shared = max(len(one), len(other)) / 2, one & other
        named = bool(known.id) and known.id == sentence.id and any(map(str.isalnum, shared))
        return len(shared) > half or (named and len(shared) == half)


def _only_cut_otherwise(known: TextOrder, new: TextOrder) -> bool:
    """Then reading on from the start is right, whatever a sentence's neighbours suggest."""
    return known.texts != new.texts and "".join(known.texts) == "".join(new.texts)
