"""Lays every rater's sentences along one text, wherever each of them put the breaks."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from reportgen.read.align.copies import TextOrder, counterparts
from reportgen.read.content.texts import Passage

_OPENING = 12
"""So many characters find a sentence again after a stretch that differs."""
_LOOK_AHEAD = 4


@dataclass(eq=False)
class SentencePlacement:
    """Where a rater's sentences start in the text, and the text's sentences that they cover.

    Of the others, the `differing` are another version of one in the text, and the rest `unknown`.
    """

    starts: dict[Passage, int] = field(default_factory=dict)
    covered: set[int] = field(default_factory=set)
    differing: list[Passage] = field(default_factory=list)
    unknown: list[Passage] = field(default_factory=list)


class CommonText:
    """The sentences of all raters, each as the first to have it cut it."""

    def __init__(self) -> None:
        self.sentences: list[Passage] = []
        self.starts = [0]
        self._by_id: dict[str | None, int] = {}
        self._by_characters: dict[str, deque[int]] = defaultdict(deque)

    def place(self, incoming: Sequence[Passage], *, may_add: bool) -> SentencePlacement:
        placement, position, due = SentencePlacement(), 0, 0
        covered = placement.covered
        waiting = {key: deque(numbers) for key, numbers in self._by_characters.items()}
        known, listings = len(self.sentences), (TextOrder(self.sentences), TextOrder(incoming))
        meant = {} if _only_cut_otherwise(*listings) else counterparts(*listings)
        reserved = set(meant.values())
        while position < len(incoming):
            sentence = incoming[position]
            others = self._candidates(sentence, due, waiting, covered)
            candidates = chain(
                [meant[position]] if position in meant else (),
                (n for n in others if n not in reserved),
            )
            stretches = (
                (n, self._shared_stretch(n, incoming, position, covered)) for n in candidates
            )
            first, ends = next(((n, ends) for n, ends in stretches if ends), (0, None))
            if ends:
                due, start = ends[0], self.starts[first]
                covered.update(range(first, due))
                for one in incoming[position : ends[1]]:
                    placement.starts[one] = start
                    start += len(one.characters)
                position = ends[1]
                continue
            versions = (n for n in (self._by_id.get(sentence.id), due) if n is not None)
            version = next((n for n in versions if n < known and self._like(n, sentence)), None)
            if version is not None and version not in covered:
                placement.differing.append(sentence)
                due = version + 1
            elif may_add:
                placement.starts[sentence] = self.starts[-1]
                covered.add(len(self.sentences))
                self._add(sentence)
            else:
                placement.unknown.append(sentence)
            position += 1
        return placement

    def _add(self, sentence: Passage) -> None:
        if sentence.id:
            self._by_id.setdefault(sentence.id, len(self.sentences))
        for key in {sentence.characters, sentence.characters[:_OPENING]}:
            self._by_characters[key].append(len(self.sentences))
        self.sentences.append(sentence)
        self.starts.append(self.starts[-1] + len(sentence.characters))

    def _candidates(
        self, sentence: Passage, due: int, waiting: dict[str, deque[int]], covered: set[int]
    ) -> Iterator[int]:
        """Where a sentence may begin, the likeliest first."""
        yield due
        yield self._by_id.get(sentence.id, due)
        yield from range(due + 1, due + _LOOK_AHEAD)
        for key in (sentence.characters, sentence.characters[:_OPENING]):
            numbers = waiting.get(key, deque())
            while numbers and numbers[0] in covered:
                numbers.popleft()
            yield from (numbers[n] for n in range(min(_LOOK_AHEAD, len(numbers))))

    def _shared_stretch(
        self, first: int, incoming: Sequence[Passage], position: int, covered: set[int]
    ) -> tuple[int, int] | None:
        """Reads both on from here to the next break that they share, if their characters agree."""
        read_here = read_there = 0
        while first < len(self.sentences) and position < len(incoming):
            here, there = self.sentences[first].characters, incoming[position].characters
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

    def _like(self, number: int, sentence: Passage) -> bool:
        """Whether more than half of the words of either are in both; with the same id, half."""
        known = self.sentences[number]
        one, other = ({word.form for word in version.words} for version in (known, sentence))
        half, shared = max(len(one), len(other)) / 2, one & other
        named = bool(known.id) and known.id == sentence.id and any(map(str.isalnum, shared))
        return len(shared) > half or (named and len(shared) == half)


def _only_cut_otherwise(known: TextOrder, new: TextOrder) -> bool:
    """Then reading on from the start is right, whatever a sentence's neighbours suggest."""
    return known.texts != new.texts and "".join(known.texts) == "".join(new.texts)
