"""Whether ids have passed to other items, where only the coders' labels can show it."""

from collections import Counter
from collections.abc import Hashable, Sequence

_MANY_CHANGED = 10


def are_renumbered(old: Sequence[Hashable], new: Sequence[Hashable], changed: int) -> bool:
    """Of the items' labels in the order of their ids, so many of which have other labels now.

    Coders who change their minds make other rows. Deleting, adding and sorting only move them.

    >>> are_renumbered("abcab", "acab", changed=3)
    True
    >>> are_renumbered("abcab", "aacab", changed=0)
    False
    >>> are_renumbered("abcab", "aaca", changed=1)
    False
    """
    shorter, longer = sorted((old, new), key=len)
    rest = iter(longer)
    if changed and all(row in rest for row in shorter):
        return True
    unexplained = (Counter(shorter) - Counter(longer)).total()
    return changed >= _MANY_CHANGED * max(1, unexplained)
