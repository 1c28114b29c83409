"""Tells the copies of one text apart, as when "Right ." occurs in many documents."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import accumulate, pairwise

from reportgen.read.content.keys import grouped
from reportgen.read.content.spelling import plain_id
from reportgen.read.content.texts import Passage

_NEIGHBOURS = ((-1, 1), (-1,), (1,))


class TextOrder:
    """Squeezed texts in their order, with their ids. Only those of one `stretch` are neighbours."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.texts = [one.characters for one in passages]
        self.ids = [plain_id(one.id or "") for one in passages]
        # A stretch ends with its group or its file.
        ends = (
            one.about.get("group") != other.about.get("group") or one.line >= other.line
            for one, other in pairwise(passages)
        )
        self.stretches = list(accumulate(ends, initial=0))

    def ids_of_sole_texts(self) -> dict[str, str]:
        uses = Counter(self.texts)
        return {text: n for text, n in zip(self.texts, self.ids, strict=True) if uses[text] == 1}

    def clue(self, n: int, by_id: bool, steps: Sequence[int]) -> Hashable:
        """A passage's text with its id, its neighbours' texts or both; None if it lacks them."""
        around = [n + step for step in (0, *steps)]
        if min(around) < 0 or max(around) >= len(self.texts) or (by_id and not self.ids[n]):
            return None
        if self.stretches[min(around)] != self.stretches[max(around)]:
            return None
        return by_id and self.ids[n], *(self.texts[m] for m in around)


def counterparts(known: TextOrder, new: TextOrder) -> dict[int, int]:
    """For new copies of a repeated text, the known one with the same id, else the same neighbours.

    >>> known = [Passage(None, None, text, line) for line, text in enumerate("xaxb")]
    >>> new = known[2:]
    >>> counterparts(TextOrder(known), TextOrder(new))
    {0: 2}
    """
    uses = Counter(known.texts), Counter(new.texts)
    repeated = {text for text, count in uses[1].items() if count * uses[0][text] > 1}
    theirs, mine = ([n for n, t in enumerate(one.texts) if t in repeated] for one in (known, new))
    clues: list[tuple[bool, Sequence[int]]] = [(False, steps) for steps in _NEIGHBOURS]
    if repeated and _ids_agree(known, new):
        clues = [(True, steps) for steps in (*_NEIGHBOURS, ())] + clues
    paired: dict[int, int] = {}
    for by_id, steps in clues:
        here = grouped((new.clue(n, by_id, steps), n) for n in mine)
        there = grouped((known.clue(n, by_id, steps), n) for n in theirs)
        for clue, copies in here.items():
            if clue and len(copies) == len(there.get(clue, ())):
                paired.update(zip(copies, there[clue], strict=True))
        taken = set(paired.values())
        theirs, mine = [n for n in theirs if n not in taken], [n for n in mine if n not in paired]
    return paired


def _ids_agree(known: TextOrder, new: TextOrder) -> bool:
    """Whether most of the texts that both hold once have the same id in both.

    In files of the same order it must be all, since a running number shifts where a text is lost.
    """
    theirs, mine = known.ids_of_sole_texts(), new.ids_of_sole_texts()
    shared = [text for text in mine if text in theirs]
    agreeing = sum(theirs[text] == mine[text] for text in shared)
    same_order = shared == [text for text in theirs if text in mine]
    return agreeing >= len(shared) * (1 if same_order else 0.5)
