"""Doubts about who is a coder: a consensus, a flag, a property of the item, another variable."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from reportgen.analysis.doubts import signs
from reportgen.analysis.doubts.subject import Subject
from reportgen.model.arrays import Ints
from reportgen.model.guesses import GuessedRater, Likeness
from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspicions import (
    CoderSign,
    IdenticalCoders,
    MaybeNotACoder,
    MaybeOtherItems,
    MaybeSeveralVariables,
    NeverAgreeing,
)

TELLING_ITEMS = 40
MOST_LABELS = 100
MOST_IN_ROWS = 8
"""More coders than this in a table with a row per rating are a crowd, with its own strays."""


@dataclass(frozen=True, eq=False)
class Lineup:
    """The coders who are still taken to be coders, by their columns in the subject's table."""

    subject: Subject
    columns: list[int]

    def guess(self, column: int) -> GuessedRater | None:
        guess = self.subject.guessed(self.subject.names[column])
        return (
            None if guess and guess.holder == "rows" and len(self.columns) > MOST_IN_ROWS else guess
        )

    @cached_property
    def suspects(self) -> list[int]:
        """From the last, where a consensus usually stands. Two coders must be left."""
        return [i for i in self.columns[::-1] if len(self.columns) > 2 and self.guess(i)]

    def others(self, column: int) -> list[int]:
        return [i for i in self.columns if i != column]

    def split(self, column: int) -> tuple[Ints, Ints]:
        table = self.subject.table
        return table[:, column], table[:, self.others(column)]

    def within(self, block: list[int]) -> float:
        return signs.mean_relation(self.subject.related, block, block)

    def meets(self, column: int, others: list[int]) -> bool:
        """Whether it shares enough items with one of these, as coders in changing pairs may not."""
        rated = self.subject.table >= 0
        shared = rated[rated[:, column]][:, others].sum(axis=0).max()
        return bool(shared >= min(TELLING_ITEMS, len(rated) / 2))

    def noise(self, first: list[int], second: list[int]) -> float:
        """About the standard error of a κ between these groups, if they have nothing in common."""
        rated = self.subject.table >= 0
        shared = rated[:, first].any(axis=1) & rated[:, second].any(axis=1)
        return float(1 / np.sqrt(max(1, shared.sum())))


def _named_like(like: Likeness, fewest_left: int, lineup: Lineup) -> list[int]:
    odd = [i for i in lineup.columns if (guess := lineup.guess(i)) and guess.like == like]
    return odd if len(lineup.columns) - len(odd) >= fewest_left else []


def _tie_breaker(lineup: Lineup) -> list[int]:
    return [i for i in lineup.suspects if signs.rates_selectively(*lineup.split(i))][:1]


def _stray_cells(lineup: Lineup) -> list[int]:
    """A column with too few labels to show any other sign, in a table with many."""
    given = (lineup.subject.table >= 0).sum(axis=0)
    few = [i for i in lineup.suspects if given[i] < min(signs.FEWEST_ITEMS, given.max() / 10)]
    return [i for i in few if (guess := lineup.guess(i)) and guess.holder == "column"][:1]


def _derived(lineup: Lineup) -> list[int]:
    """Of three columns of yes and no, each says whether the other two agree."""
    numbers = None if np.isnan(lineup.subject.numbers).any() else lineup.subject.numbers
    derived = [i for i in lineup.suspects if signs.follows_from(*lineup.split(i), numbers)]
    return sorted(derived, key=lambda i: -np.nan_to_num(lineup.within(lineup.others(i))))[:1]


def _are_blocks(lineup: Lineup, first: list[int], second: list[int]) -> bool:
    """Whether each group agrees within itself far more than with the other."""
    across, noise = (
        signs.mean_relation(lineup.subject.related, first, second),
        lineup.noise(first, second),
    )
    within = float(np.minimum(lineup.within(first), lineup.within(second)))
    # Criteria of one rubric go together too, but less than two ratings of one criterion.
    rated = 1.0 * (lineup.subject.table[:, first + second] >= 0)
    per_pair = max(1.0, float((rated.T @ rated)[np.triu_indices(rated.shape[1], 1)].mean()))
    clear = max(0.1, 2 * np.sqrt(max(0, 1 - across**2) / per_pair))
    return within > 2.3 * noise and across < max(0.3 * within, within - clear)


def _unrelated(lineup: Lineup) -> list[int]:
    """Those who agree with the rest at chance, while the rest agree among themselves."""
    if len(lineup.columns) < 3:
        return []
    core, apart = signs.two_blocks(lineup.subject.related, lineup.columns)
    if _are_blocks(lineup, core, apart):
        return []
    # Several such columns dilute the rest, but the tighter a core, the more it may owe to luck.
    for least in (1.8, 3, 3, 3, 3):
        across, within = (
            signs.mean_relation(lineup.subject.related, core, apart),
            lineup.within(core),
        )
        noise = lineup.noise(core, apart)
        at_chance = across < max(0.25 * within, min(2.3 * noise, 0.5 * within))
        is_core = within > max(0.2, least * noise) and within - across > (least - 0.4) * noise
        if at_chance and is_core:
            # Among many who agree, two will agree best.
            are_the_rest = len(apart) > len(core) and lineup.within(apart) > 0.25
            is_seen = all(lineup.guess(i) and lineup.meets(i, core) for i in apart)
            return apart if is_seen and not are_the_rest else []
        if len(core) < 3:
            break
        core = signs.two_blocks(lineup.subject.related, core)[0]
        apart = [i for i in lineup.columns if i not in core]
    return []


def _copy(lineup: Lineup) -> list[int]:
    """One who never differs from another, while every other pair often does."""
    table = lineup.subject.table[:, lineup.columns]
    rated = table >= 0
    differing = np.array(
        [(rated & (table != one[:, None]))[one >= 0].sum(axis=0) for one in table.T]
    )
    pairs = np.tril(rated.T.astype(int) @ rated >= TELLING_ITEMS, -1)
    same = np.argwhere(pairs & (differing == 0))
    if len(same) != 1 or differing[pairs & (differing > 0)].min(initial=len(table)) < 5:
        return []
    return [i for i in [lineup.columns[same[0, 0]]] if i in lineup.suspects and pairs.sum() > 1]


def _mere_luck(lineup: Lineup, suspect: int) -> float:
    """Above what chance it is put down to luck that this coder never stands apart.

    A consensus usually comes last, covers the items, and is not named as the coders are.
    """
    guess = lineup.guess(suspect)
    if not guess or guess.like == "coder":
        return 0.002
    if guess.like == "odd one out":
        return 0.45
    column, others = lineup.split(suspect)
    paired = signs.are_paired(others)
    covers = (column[paired] >= 0).sum() > 0.4 * paired.sum()
    if guess.holder != "rows" and suspect == lineup.columns[-1] and covers:
        return 0.14 if len(lineup.columns) <= 4 else 0.08
    return 0.06 / len(lineup.columns)


def _consensus(lineup: Lineup) -> list[int]:
    """One who never stands apart from the others, though each of them at times does."""
    if not lineup.suspects:
        return []
    table = lineup.subject.table[:, lineup.columns]
    outvoted, alone, *beyond = signs.dissents(table, lineup.subject.positions)
    excess = {}
    for suspect in lineup.suspects:
        at, likely = lineup.columns.index(suspect), _mere_luck(lineup, suspect)
        slips = 1 / 5 if likely > 0.1 else 1 / 15
        chances = [
            signs.chance_of_so_little_dissent(table, way, at, slips) for way in (outvoted, *beyond)
        ]
        if suspect == lineup.columns[-1] and likely > 0.02:
            # After a discussion, the consensus may go against the majority.
            strictness = 20 if len(lineup.columns) <= 4 else 8
            chances.append(strictness * signs.chance_of_so_little_dissent(table, alone, at, 1 / 15))
        excess[suspect] = min(chances) / likely
    return [i for i in sorted(excess, key=excess.__getitem__)[:1] if excess[i] < 1]


_SIGNS: dict[CoderSign, Callable[[Lineup], list[int]]] = {
    "name": partial(_named_like, "other", 1),
    # "Tag", "Tag 2" and "Tag 3" are three coders.
    "version": partial(_named_like, "version", 2),
    "selective": _tie_breaker,
    "few": _stray_cells,
    "derived": _derived,
    "chance": _unrelated,
    "copy": _copy,
    "consensus": _consensus,
}


def no_coders(subject: Subject) -> Iterator[Notice]:
    """Each sign is looked for again among those who are left, since one can hide another."""
    width = subject.table.shape[1]
    if width < 2 or not any(map(subject.guessed, subject.names)):
        return
    lineup = Lineup(subject, [*range(width)])
    found: dict[CoderSign, list[str]] = {}
    while odd := next(((s, c) for s, look in _SIGNS.items() if (c := look(lineup))), None):
        found.setdefault(odd[0], []).extend(subject.names[i] for i in odd[1])
        lineup = replace(lineup, columns=[i for i in lineup.columns if i not in odd[1]])
    doubted = [name for names in found.values() for name in names]
    for sign, names in found.items():
        yield MaybeNotACoder(
            sign=sign,
            coders=names,
            others=subject.coders_but(doubted),
            everyone=subject.everyone,
            value=subject.alpha,
            otherwise=subject.alpha_without(doubted),
        )
    yield from list(_several_variables(lineup)) or _other_items(lineup)


def identical_coders(subject: Subject) -> Iterator[Notice]:
    """People who work apart differ now and then. A codebook's formal variables may be exempt."""
    table = subject.table[signs.are_paired(subject.table)]
    if len(subject.study.variables) > 1 or not all(map(subject.guessed, subject.names)):
        return
    if len(table) >= 2 * TELLING_ITEMS and signs.are_unanimous(table).all():
        unusual = len(table) - np.bincount(table.max(axis=1)).max()
        if unusual >= signs.FEWEST_ITEMS:
            yield IdenticalCoders(everyone=subject.everyone)


def never_agreeing(subject: Subject) -> Iterator[Notice]:
    """Columns that name who rated, or hold a first and a second choice, exclude each other."""
    if len(subject.scheme) <= MOST_LABELS and all(map(subject.guessed, subject.names)):
        together = signs.coincidences(subject.table, len(subject.scheme))
        by_chance = ((together.sum(axis=0) / max(1, together.sum())) ** 2).sum()
        is_luck = (1 - by_chance) ** (together.sum() / 2) >= 0.01
        is_telling = signs.are_paired(subject.table).sum() >= signs.FEWEST_ITEMS
        if not together.trace() and is_telling and not is_luck:
            yield NeverAgreeing(everyone=subject.everyone)


def _are_at_chance(lineup: Lineup, noise: float) -> bool:
    related = lineup.within(lineup.columns)
    return related < max(0.05, min(0.15, 1.4 * noise)) and noise**-2 >= TELLING_ITEMS


def _other_items(lineup: Lineup) -> Iterator[Notice]:
    """Coders with a table each agree by chance alone, as if their rows were wrongly matched."""
    subject, columns = lineup.subject, lineup.columns
    apart = all(guess and guess.holder == "table" for guess in map(lineup.guess, columns))
    if apart and _are_at_chance(lineup, lineup.noise(columns[:1], columns[1:])):
        yield MaybeOtherItems(everyone=subject.everyone, value=subject.alpha)


def _several_variables(lineup: Lineup) -> Iterator[Notice]:
    """Columns that fall into blocks which agree only within themselves, or do not agree at all."""
    subject, guesses = lineup.subject, list(map(lineup.guess, lineup.columns))
    holders = {guess and guess.holder for guess in guesses}
    if len(guesses) < 2 or holders not in ({"column"}, {"table"}):
        return
    first, second = signs.two_blocks(lineup.subject.related, lineup.columns)
    in_blocks, noise = _are_blocks(lineup, first, second), lineup.noise(first, second)
    unnamed = "column" in holders and not any(guess and guess.like == "coder" for guess in guesses)
    if in_blocks or (unnamed and _are_at_chance(lineup, noise)):
        names = [[subject.names[i] for i in block] for block in (first, second)]
        yield MaybeSeveralVariables(
            coders=names[0] if in_blocks else [],
            others=names[1] if in_blocks else [],
            everyone=subject.everyone,
            tables="table" in holders,
            value=subject.alpha,
            otherwise=subject.alpha_without(set(subject.names) - set(names[0]))
            if in_blocks
            else None,
        )
