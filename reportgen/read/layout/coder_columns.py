"""Telling which columns hold the same kind of labels, and so are coders rather than metadata.

Only the labels used are compared, never how often two columns agree: choosing coders by their
agreement would inflate it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.read.content.column import TextColumn
from reportgen.read.content.names import LIKE_A_CODER, LIKE_METADATA
from reportgen.read.content.spelling import keyword, number
from reportgen.read.labels.vocabulary import NOT_AVAILABLE, Vocabulary

_SAMPLE_CELLS = 2_000
_MOST_FAMILIES = 100


@dataclass(frozen=True, eq=False)
class Profile:
    """The labels that a column would hold, by key, judged from an even sample of its cells."""

    position: int
    name: str
    labels: Counter[str]
    numbers: Counter[float]
    declared_share: float

    @classmethod
    def of(cls, position: int, name: str, column: TextColumn, vocabulary: Vocabulary) -> "Profile":
        rows = np.flatnonzero(column.filled)
        sample = Counter(column.values[column.codes[rows[:: 1 + len(rows) // _SAMPLE_CELLS]]])
        labels: Counter[str] = Counter()
        declared = 0
        for cell, count in sample.items():
            for spelling in vocabulary.spellings(cell) or ():
                key = vocabulary.key(vocabulary.meant(spelling))
                if key not in NOT_AVAILABLE:
                    labels[key or spelling] += count
                    declared += count * (key is not None and bool(vocabulary.definitions))
        numbers = {value: n for label, n in labels.items() if (value := number(label)) is not None}
        return cls(position, name, labels, Counter(numbers), declared / max(1, labels.total()))

    @property
    def is_numeric(self) -> bool:
        return 2 * self.numbers.total() > self.labels.total()

    @property
    def is_prose(self) -> bool:
        """Long and mostly different values, as of texts and comments."""
        cells = self.labels.total()
        if not cells or self.declared_share >= 0.5 or self.is_numeric:
            return False
        words = sum(
            (len(text.split()) + _ideographs(text) / 2) * n for text, n in self.labels.items()
        )
        variety = len(self.labels) / cells
        return (variety > 0.8 and words / cells >= 3) or (variety > 0.05 and words / cells >= 8)

    @property
    def named_as_coder(self) -> bool:
        return bool(LIKE_A_CODER.search(keyword(self.name))) and not self.named_as_metadata

    @property
    def named_as_metadata(self) -> bool:
        return bool(LIKE_METADATA.search(keyword(self.name)))


def _ideographs(text: str) -> int:
    return 0 if text.isascii() else sum("\u3040" <= letter <= "\u9fff" for letter in text)


def families(profiles: Sequence[Profile]) -> list[list[Profile]]:
    """The columns in groups that hold the same kind of labels, each in the table's order."""
    groups: list[list[Profile]] = []
    rest = list(profiles)
    while rest and len(groups) < _MOST_FAMILIES:
        family = [rest.pop(0)]
        labels, numbers = Counter(family[0].labels), Counter(family[0].numbers)
        while joining := [p for p in rest if _same_kind(p, labels, numbers)]:
            family += joining
            taken = set(joining)
            rest = [profile for profile in rest if profile not in taken]
            for profile in joining:
                labels.update(profile.labels)
                numbers.update(profile.numbers)
        groups.append(sorted(family, key=lambda profile: profile.position))
    return groups + [[profile] for profile in rest]


def _same_kind(profile: Profile, labels: Counter[str], numbers: Counter[float]) -> bool:
    if profile.is_numeric != (2 * numbers.total() > labels.total()):
        return False
    if profile.is_numeric:
        # Raters of one scale may differ in severity, so ranges are compared and not values.
        return _within(profile.numbers, numbers) and _within(numbers, profile.numbers)
    shared = [label for label in profile.labels if label in labels]
    return any(
        2 * sum(own[label] for label in shared) >= own.total() for own in (profile.labels, labels)
    )


def _within(values: Counter[float], scale: Counter[float]) -> bool:
    """Whether most values lie near the range of a scale."""
    low, high = min(scale), max(scale)
    margin = max(high - low, 4)
    near = sum(n for value, n in values.items() if low - margin <= value <= high + margin)
    return 2 * near >= values.total()


def likely_coders(candidates: Sequence[Profile], gold: Profile | None) -> list[list[Profile]]:
    """The groups of columns that could be the coders. Unless there is just one, it is unclear."""
    named = [profile for profile in candidates if profile.named_as_coder]
    plain = [
        profile
        for profile in candidates
        if profile.named_as_coder or not (profile.is_prose or profile.named_as_metadata)
    ]
    if len(named) > 1:
        # Any small number looks like a rating, so among numbers the names decide.
        plain = [profile for profile in plain if profile.named_as_coder or not profile.is_numeric]
    if declared := [profile for profile in plain if profile.declared_share >= 0.5]:
        # A column with labels of its own beside declared ones is a coder to be corrected.
        kin = [group for group in families(plain) if set(group) & set(declared)]
        words = {profile for group in kin for profile in group if not profile.is_numeric}
        return [[p for p in plain if p in declared or p in named or p in words]]
    groups = families(plain)
    if len(named) > 1:
        chosen = [group for group in groups if any(p.named_as_coder for p in group)]
        if sum(len(group) > 1 for group in chosen) > 1:
            return chosen
        return [sorted((p for group in chosen for p in group), key=lambda p: p.position)]
    if gold and (like_gold := [g for g in groups if len(families([*g, gold])) == 1]):
        return like_gold
    if several := [group for group in groups if len(group) > 1]:
        return several
    return groups
