"""What can be seen in a table with a row per item and a column per rater."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

import numpy as np

from reportgen.model.arrays import MISSING, Flags, Floats, Ints

FEWEST_ITEMS = 15


def relation(first: Ints, second: Ints, positions: Floats | None) -> float:
    """How far two columns go together: κ, or on a scale their correlation if that is higher.

    A rater who is always a step stricter has a κ near 0, and is a rater all the same.
    """
    both = (first >= 0) & (second >= 0)
    if both.sum() < FEWEST_ITEMS:
        return np.nan
    first, second = first[both], second[both]
    size = int(max(first.max(), second.max())) + 1
    chance = np.bincount(first, minlength=size) @ np.bincount(second, minlength=size)
    chance = chance / len(first) ** 2
    if chance == 1:
        return np.nan
    kappa = float(((first == second).mean() - chance) / (1 - chance))
    if positions is None or not (np.ptp(first) and np.ptp(second)):
        return kappa
    ranks = (_ranks(positions[column]) for column in (first, second))
    return max(kappa, float(np.corrcoef(np.array(list(ranks)))[0, 1]))


def _ranks(values: Floats) -> Floats:
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - counts / 2)[place]


def relations(table: Ints, positions: Floats | None) -> Floats:
    """Of each pair of columns. NaN on the diagonal, and for a pair with few items in common."""
    found = np.full((table.shape[1],) * 2, np.nan)
    for a, b in combinations(range(table.shape[1]), 2):
        found[a, b] = found[b, a] = relation(table[:, a], table[:, b], positions)
    return found


def mean_relation(related: Floats, first: Sequence[int], second: Sequence[int]) -> float:
    values = related[np.ix_(first, second)]
    return float(np.nanmean(values)) if not np.isnan(values).all() else np.nan


def two_blocks(related: Floats, columns: Sequence[int]) -> tuple[list[int], list[int]]:
    """The two groups left when the most related are joined again and again, the tighter first."""
    blocks = [[column] for column in columns]
    among = related[np.ix_(columns, columns)]
    sums, pairs = np.nan_to_num(among), 1.0 * ~np.isnan(among)
    while len(blocks) > 2:
        links = np.where(pairs > 0, sums / np.maximum(pairs, 1), -1)
        np.fill_diagonal(links, -2)
        first, second = sorted(map(int, np.unravel_index(links.argmax(), links.shape)))
        blocks[first] += blocks.pop(second)
        joining = np.delete(np.eye(len(links)), second, axis=0)
        joining[first, second] = 1
        sums, pairs = joining @ sums @ joining.T, joining @ pairs @ joining.T
    looser, tighter = sorted(
        blocks, key=lambda b: np.nan_to_num(mean_relation(related, b, b), nan=-2)
    )
    return sorted(tighter), sorted(looser)


def coincidences(table: Ints, size: int) -> Floats:
    """How often each label stands beside each other in a row. Every paired rating weighs 1."""
    counts = np.zeros((len(table), size))
    rows, columns = np.nonzero(table >= 0)
    np.add.at(counts, (rows, table[rows, columns]), 1)
    counts = counts[counts.sum(axis=1) > 1]
    weighted = counts / (counts.sum(axis=1, keepdims=True) - 1)
    return np.round(weighted.T @ counts - np.diag(weighted.sum(axis=0)), 9)


def lead(gains: Ints) -> float:
    """By how many standard errors gains of 1 outnumber losses of 1, if both were as likely."""
    return float(gains.sum() / np.sqrt(max(1, int(np.abs(gains).sum()))))


def are_unanimous(table: Ints) -> Flags:
    return ((table == table.max(axis=1, keepdims=True)) | (table < 0)).all(axis=1)


def are_paired(table: Ints) -> Flags:
    return (table >= 0).sum(axis=1) > 1


def _votes(table: Ints) -> Ints:
    """For each rating, how many in its row give the same label."""
    same = [(table == table[:, [i]]).sum(axis=1) for i in range(table.shape[1])]
    return np.column_stack(same) * (table >= 0)


def dissents(table: Ints, positions: Floats | None) -> Iterator[Flags]:
    """For each way to stand apart on an item with three or more ratings, who does."""
    rated = (table >= 0) & ((table >= 0).sum(axis=1, keepdims=True) > 2)
    votes = _votes(table) * rated
    most = votes.max(axis=1, keepdims=True)
    yield rated & (votes < most)
    yield rated & (votes == 1) & (most == rated.sum(axis=1, keepdims=True) - 1)
    if positions is not None:
        values = np.where(rated, positions[table], np.nan)
        low, high = np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)
        yield (votes == 1) & ((values == low[:, None]) | (values == high[:, None]))


def chance_of_so_little_dissent(table: Ints, apart: Flags, column: int, slips: float) -> float:
    """How likely a rater like the others is to stand apart as seldom as this one.

    Whoever copies a consensus into a column makes the odd slip. With more than this share of the
    dissent that is to be expected, the answer is 1.
    """
    rated = table[:, column] >= 0
    risks = apart[rated].sum(axis=1) / (table[rated] >= 0).sum(axis=1)
    expected, seen = float(risks.sum()), int(apart[:, column].sum())
    # One rater who is far stricter than the rest makes every other look like their middle.
    if seen > slips * min(expected, 1.5 * np.delete(apart.sum(axis=0), column).min() + 1):
        return 1
    if table.shape[1] > 5 and column < table.shape[1] - 1:
        # Among many, the best is far better than the rest: their rates spread like a gamma's.
        return (1 + seen) * (1 + expected / 6) ** -6
    if not seen:
        return float(np.prod(1 - risks))
    log_terms = np.cumsum([-expected, *np.log(expected / np.arange(1, seen + 1))])
    # A little dissent is what a good coder shows too.
    return 5 * float(np.exp(log_terms).sum())


def rates_selectively(column: Ints, others: Ints) -> bool:
    """Whether a column is filled only where the others differ, or only where they agree."""
    # Fewer raters agree more often, so rows with more of them than it ever meets do not compare.
    given = (others >= 0).sum(axis=1)
    paired = are_paired(others) & (given <= given[column >= 0].max(initial=0))
    agreed, filled = are_unanimous(others)[paired], column[paired] >= 0
    if filled.sum() < 3 or filled.all():
        return False
    for side in (agreed, ~agreed):
        inside = side[filled].sum()
        if inside >= 0.9 * filled.sum() and _chance_of_draw(side, filled) < 0.001:
            return True
    return False


def _chance_of_draw(side: Flags, drawn: Flags) -> float:
    """Of drawing at least so many from this side, in as many draws without replacement."""
    size, draws, inside = int(side.sum()), int(drawn.sum()), int(side[drawn].sum())
    ways = (comb(size, k) * comb(len(side) - size, draws - k) for k in range(inside, draws + 1))
    return sum(ways) / comb(len(side), draws)


def follows_from(column: Ints, others: Ints, numbers: Floats | None) -> bool:
    """Whether a column says if the others agree, how many do, or their sum or difference."""
    rows = (column >= 0) & are_paired(others)
    column, others = column[rows], others[rows]
    if len(column) < FEWEST_ITEMS:
        return False
    agreed = are_unanimous(others)
    if min(agreed.sum(), (~agreed).sum()) < 3:
        return False
    usual = [int(np.bincount(column[side]).argmax()) for side in (agreed, ~agreed)]
    hits = [
        (column[side] == label).mean() for side, label in zip((agreed, ~agreed), usual, strict=True)
    ]
    if usual[0] != usual[1] and hits[0] >= 0.95 and hits[1] >= 0.9:
        # Where one label is the rule, anyone gives it when the others agree.
        return bool((others[agreed].max(axis=1) != usual[0]).sum() >= 2)
    repeats_them = (column == others.max(axis=1))[agreed].mean() >= 0.95
    if repeats_them and hits[1] >= 0.9 and not (others == usual[1]).any():
        # The agreed label, and a word of its own for a dispute.
        return True
    if numbers is None:
        return False
    values = np.where(others >= 0, numbers[others], np.nan)
    sums = np.nansum(values, axis=1)
    spread = np.nanmax(values, axis=1) - np.nanmin(values, axis=1)
    step = np.nan_to_num(values[:, 0] - values[:, 1])
    made = (sums, spread, step, -step, _votes(others).max(axis=1))
    return any(np.isclose(numbers[column], figures).mean() > 0.95 for figures in made)


def one_to_one(codes: Ints, others: Ints, n_values: int) -> Ints:
    """For each value of a column the label that it most goes with, none of them twice."""
    rows, columns = np.nonzero((others >= 0) & (codes >= 0)[:, None])
    together = np.zeros((n_values, int(others.max(initial=0)) + 1))
    np.add.at(together, (codes[rows], others[rows, columns]), 1)
    excess = together - np.outer(together.sum(1), together.sum(0)) / max(1, together.sum())
    excess[together.sum(axis=1) == 0] = excess[:, together.sum(axis=0) == 0] = -np.inf
    label = np.full(n_values, MISSING)
    while np.isfinite(excess.max()):
        value, best = np.unravel_index(excess.argmax(), excess.shape)
        label[value] = best
        excess[value] = excess[:, best] = -np.inf
    return label
