"""The labels of one variable, and how they relate."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal

import numpy as np

from reportgen.model.arrays import Flags, Floats, Ints

Level = Literal["nominal", "ordinal", "interval", "ratio", "set"]

MOST_LEVELS = 101
"""A numeric scale with more values is continuous: coefficients for categories do not apply."""
MOST_FRACTIONAL_LEVELS = 21
"""The same for undeclared numbers with decimals, of which a small study shows only a few."""
SET_JOINER = " + "
UNUSABLE = "(probabilities that do not add up to 1)"
"""What stands for the text of such an invalid reply."""


def is_number(text: str) -> bool:
    """Whether a label or a reply is a plain decimal number."""
    return bool(re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+", text))


def spelt_together(labels: Iterable[str], joiner: str = SET_JOINER) -> str:
    """Several labels as one text. One that holds the joiner's mark is put in quotation marks.

    >>> spelt_together(["noun", "verb+ing"])
    'noun + “verb+ing”'
    """
    mark = joiner.strip()
    return joiner.join(f"“{one}”" if mark in one or one[:1] == "“" else one for one in labels)


def spelt_apart(text: str) -> list[str]:
    """The labels of a set that was `spelt_together`.

    >>> spelt_apart("noun + “a + b”")
    ['noun', 'a + b']
    """
    joiner = re.escape(SET_JOINER)
    found = re.findall(rf"(?:“(.*?)”|(.+?))(?:{joiner}|$)", text, re.DOTALL)
    return [quoted or bare for quoted, bare in found]


@dataclass(frozen=True)
class Scheme:
    """A rating's code is its position in `labels`.

    At level `set` a code stands for a whole set: `labels` spells each distinct set out, and
    `members` gives its positions in `elements`, the single labels that coders chose from.
    At levels `interval` and `ratio` every label is the text of a number. The last so many
    `means` were added to it as the averages of ratings. `distances` lists the pairs of
    labels that the authors put nearer than 1.
    """

    labels: tuple[str, ...]
    level: Level = "nominal"
    declared: bool = False
    definitions: Mapping[str, str] = field(default_factory=dict)
    elements: tuple[str, ...] = ()
    members: tuple[frozenset[int], ...] = ()
    distances: tuple[tuple[str, str, float], ...] = ()
    means: int = 0

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def invalid(self) -> int:
        """The code of a model's reply that is no label: one past the last."""
        return len(self.labels)

    @property
    def ordered(self) -> bool:
        return self.level in ("ordinal", "interval", "ratio")

    @property
    def numeric(self) -> bool:
        return self.level in ("interval", "ratio")

    @property
    def continuous(self) -> bool:
        """Whether its ordered values are too many or too fine to be a list of labels."""
        whole = self.declared or not (self.values % 1).any()
        most = MOST_LEVELS if whole else MOST_FRACTIONAL_LEVELS
        return self.ordered and (self.means > 0 or len(self) > most)

    @property
    def choices(self) -> tuple[str, ...]:
        """The single labels that a coder chooses from."""
        return self.elements if self.level == "set" else self.labels

    @cached_property
    def values(self) -> Floats:
        """Where each label lies: at its value on a numeric scale, else at its position from 1."""
        if self.numeric:
            return np.array([float(label) for label in self.labels])
        return np.arange(1.0, len(self) + 1)

    @cached_property
    def level_size(self) -> float | None:
        """What one level is in the labels' own numbers, if those go in even steps other than 1."""
        if self.level != "ordinal" or not all(map(is_number, self.labels)):
            return None
        steps = {round(abs(float(a) - float(b)), 9) for a, b in pairwise(self.labels)}
        return steps.pop() if len(steps) == 1 and steps != {1} else None

    def holds(self, choice: int) -> Flags:
        """For each code, the invalid one included, whether it gives this single label."""
        if self.level == "set":
            return np.array([choice in members for members in self.members] + [False])
        return np.arange(len(self) + 1) == choice

    def narrowed_to(self, code_counts: Ints) -> tuple[Scheme, Ints]:
        """The scheme that the codes in use would have suggested, and each old code's new one."""
        keep = code_counts[: len(self)] > 0
        rated = len(self) - self.means
        keep[:rated] |= self.declared
        if keep.all() or self.level == "set" or not keep.any():
            return self, np.arange(len(self) + 1)
        if self.level == "ordinal":
            keep[keep.argmax() : len(keep) - keep[::-1].argmax()] = True
        labels = tuple(self.labels[code] for code in np.flatnonzero(keep))
        recode = np.append(np.where(keep, np.cumsum(keep) - 1, len(labels)), len(labels))
        return replace(self, labels=labels, means=int(keep[rated:].sum())), recode
