"""Headings that name a variable and a coder at once, such as `fluency_r1` and `Anna humor`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from reportgen.read.content.spelling import keyword

Grid = Mapping[int, tuple[str, str]]

# A gap, a letter before a digit, or a small letter before a capital.
_JOINT = re.compile(r"[\s_.:/|()\[\]\-–（）]+|(?<=[^\W\d_])(?=\d)|(?<=[a-z])(?=[A-Z])")
_EDGES = " _.:()[]-（）"


def halves(headings: Mapping[int, str]) -> Grid:
    """For the columns that form a grid, the first and the second half of each heading."""
    splits = {column: _splits(heading) for column, heading in headings.items()}
    found = _crossed(splits)
    firsts, seconds = (Counter(pair[side] for pair in found.values()) for side in (0, 1))
    # Half of a grid is none: Ann Lee, Ann Roe, Bo Lee and Cy Roe are four people.
    full = len(found) >= max(4, 0.75 * len(firsts) * len(seconds))
    return found if full and len(set(found.values())) == len(found) else {}


def further_coders(grid: Grid, headings: Mapping[int, str]) -> Grid:
    """Of other headings, those that join a variable of the grid and a coder whom it lacks."""
    variables = {keyword(variable): variable for variable, _ in grid.values()}
    return {
        column: (variables[keyword(pair[side])], pair[1 - side])
        for column, heading in headings.items()
        if column not in grid
        for pair in _splits(heading)
        for side in (0, 1)
        if keyword(pair[side]) in variables
    }


def items_and_questions(headings: Sequence[str]) -> list[tuple[str, str]]:
    """Of a form's headings such as `Clip 7 [Clarity]`, where each item has the same questions."""
    pairs = list(halves(dict(enumerate(headings))).values())
    if len({second for _, second in pairs}) > len({first for first, _ in pairs}):
        pairs = [(second, first) for first, second in pairs]
    worded = not any(question[-1].isdigit() for _, question in pairs)
    return pairs if worded and len(pairs) == len(headings) else []


def _splits(heading: str) -> list[tuple[str, str]]:
    joints = _JOINT.finditer(heading[:200])
    pairs = ((heading[: j.start()].strip(_EDGES), heading[j.end() :].strip(_EDGES)) for j in joints)
    return [pair for pair in pairs if all(pair)]


def _crossed(splits: Mapping[int, Sequence[tuple[str, str]]]) -> dict[int, tuple[str, str]]:
    """Of each heading, the first split whose halves both occur in other headings too."""
    spelt: dict[tuple[int, str], str] = {}
    left = {
        column: [
            (spelt.setdefault((0, keyword(a)), a), spelt.setdefault((1, keyword(b)), b))
            for a, b in pairs
        ]
        for column, pairs in splits.items()
    }
    for _ in range(10):
        firsts, seconds = (Counter(p[side] for ps in left.values() for p in ps) for side in (0, 1))
        left = {
            column: [(a, b) for a, b in pairs if firsts[a] > 1 and seconds[b] > 1]
            for column, pairs in left.items()
        }
    return {column: pairs[0] for column, pairs in left.items() if pairs}
