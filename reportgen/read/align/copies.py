"""Tells the copies of one text apart, as when "Right ." occurs in many documents."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

_NEIGHBOURS = ((-1, 1), (-1,), (1,))


def duplicates(ids: Sequence[Hashable], texts: Sequence[str]) -> dict[int, int]:
    """The first place of each entry whose id comes again. Ids that restart tell nothing.

    >>> duplicates("121", "aba"), duplicates("1212", "abac")
    ({2: 0}, {})
    """
    first: dict[Hashable, int] = {}
    found = {n: first.setdefault(name, n) for n, name in enumerate(ids) if name}
    if any(texts[n] != texts[earlier] for n, earlier in found.items()):
        return {}
    return {n: earlier for n, earlier in found.items() if n != earlier}


@dataclass(frozen=True)
class TextOrder:
    """Squeezed texts in their order, with their ids. Only those of one `stretch` are neighbours."""

    texts: Sequence[str]
    ids: Sequence[str | None]
    stretches: Sequence[int]

    @classmethod
    def of(cls, passages: Iterable[tuple[str, str | None, str | None, int]]) -> "TextOrder":
        """From text, id, group and line. A stretch ends with its group or its file."""
        listed = list(passages)
        ends = (one[2] != other[2] or one[3] >= other[3] for one, other in pairwise(listed))
        stretches = list(accumulate(ends, initial=0))
        return cls([one[0] for one in listed], [one[1] for one in listed], stretches)

    def ids_of_sole_texts(self) -> dict[str, str | None]:
        uses = Counter(self.texts)
        return {text: n for text, n in zip(self.texts, self.ids, strict=True) if uses[text] == 1}

    def clue(self, n: int, by_id: bool, steps: Sequence[int]) -> Hashable:
        """An entry's text with its id, its neighbours' texts or both; None if it lacks them."""
        around = [n + step for step in (0, *steps)]
        if min(around) < 0 or max(around) >= len(self.texts) or (by_id and not self.ids[n]):
            return None
        if self.stretches[min(around)] != self.stretches[max(around)]:
            return None
        return by_id and self.ids[n], *(self.texts[m] for m in around)


def counterparts(known: TextOrder, new: TextOrder) -> dict[int, int]:
    """For own copies of a repeated text, the known one with the same id, else the same neighbours.

    >>> counterparts(TextOrder("xaxb", [None] * 4, [0] * 4), TextOrder("xb", [None] * 2, [0] * 2))
    {0: 2}
    """
    uses = Counter(known.texts), Counter(new.texts)
    repeated = {text for text, count in uses[1].items() if count * uses[0][text] > 1}
    theirs, mine = ([n for n, t in enumerate(one.texts) if t in repeated] for one in (known, new))
    clues: list[tuple[bool, Sequence[int]]] = [(False, steps) for steps in _NEIGHBOURS]
    if repeated and _ids_agree(known, new):
        clues = [(True, steps) for steps in (*_NEIGHBOURS, ())] + clues
    found: dict[int, int] = {}
    for by_id, steps in clues:
        alike: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (listing, places) in enumerate(((new, mine), (known, theirs))):
            for n in places:
                alike[listing.clue(n, by_id, steps)][side].append(n)
        for clue, (here, there) in alike.items():
            found.update(zip(here, there, strict=True) if clue and len(here) == len(there) else ())
        taken = set(found.values())
        theirs, mine = [n for n in theirs if n not in taken], [n for n in mine if n not in found]
    return found


def _ids_agree(known: TextOrder, new: TextOrder) -> bool:
    """Whether most of the texts that both hold once have the same id in both.

    In files of the same order it must be all, since a running number shifts where a text is lost.
    """
    theirs, mine = known.ids_of_sole_texts(), new.ids_of_sole_texts()
    shared = [text for text in mine if text in theirs]
    agreeing = sum(theirs[text] == mine[text] for text in shared)
    same_order = shared == [text for text in theirs if text in mine]
    return agreeing >= len(shared) * (1 if same_order else 0.5)
