"""What kind of values a column holds, and which columns hold the same kind.

Only the values used are compared here, never how often two columns agree.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from reportgen.read.content.column import TextColumn
from reportgen.read.content.names import LIKE_A_CODER, LIKE_METADATA
from reportgen.read.content.spelling import keyword, number
from reportgen.read.labels.vocabulary import NOT_AVAILABLE, Vocabulary

_SAMPLE_CELLS = 2_000
_MOST_FAMILIES = 100
_TELLING_CELLS = 30
_MOST_STEPS = 11
DATE_OR_TIME = re.compile(r"\d{1,4}([-/.年])\d\d?(\1|月)\d{1,4}|\d\d?:\d\d:\d\d")


@dataclass(frozen=True, eq=False)
class Profile:
    """The labels that a column would hold, by key, judged from an even sample of its cells."""

    position: int
    name: str
    labels: Counter[str]
    numbers: Counter[float]
    declared_share: float
    filled_share: float
    may_be_measured: bool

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
        shares = declared / max(1, labels.total()), len(rows) / max(1, len(column))
        return cls(position, name, labels, Counter(numbers), *shares, vocabulary.numeric)

    @cached_property
    def is_numeric(self) -> bool:
        return 2 * self.numbers.total() > self.labels.total()

    @cached_property
    def is_prose(self) -> bool:
        """Long and mostly different values, as of texts and comments."""
        cells = self.labels.total()
        if not cells or self.declared_share >= 0.5 or self.is_numeric or self.is_dates:
            return False
        words = sum(word_count(text) * n for text, n in self.labels.items())
        variety = len(self.labels) / cells
        return (variety > 0.8 and words / cells >= 3) or (variety > 0.05 and words / cells >= 8)

    @cached_property
    def is_dates(self) -> bool:
        dates = sum(n for text, n in self.labels.items() if DATE_OR_TIME.match(text))
        # Codes such as 1.2.3 come from a short list, and have no year.
        has_year = any(re.search(r"\d{4}|\d\d/\d\d|:", text) for text in self.labels)
        return has_year and 10 * dates > 9 * self.labels.total() and self.declared_share < 0.5

    @property
    def is_ticks(self) -> bool:
        """One mark, and many blanks."""
        return _is_one_mark(self.labels) and 0.02 < self.filled_share < 0.95

    @property
    def is_varied(self) -> bool:
        """Too many different values for a list of categories or the steps of a scale."""
        cells = self.labels.total()
        if self.is_numeric:
            return len(self.labels) > _MOST_STEPS
        return cells >= 8 and len(self.labels) > 0.8 * cells

    @cached_property
    def named_as_coder(self) -> bool:
        return bool(LIKE_A_CODER.search(keyword(self.name))) and not self.named_as_metadata

    @cached_property
    def named_as_metadata(self) -> bool:
        return bool(LIKE_METADATA.search(keyword(self.name)))


def _is_one_mark(labels: Counter[str]) -> bool:
    return len(labels) == 1 and len(next(iter(labels))) == 1


def word_count(text: str) -> float:
    """Scripts without spaces have about two signs to a word, and Thai about four."""
    if text.isascii():
        return len(text.split())
    signs = (
        sum("\u3040" <= c <= "\u9fff" for c in text),
        sum("\u0e00" <= c < "\u0f00" for c in text),
    )
    return len(text.split()) + signs[0] / 2 + signs[1] / 4


def families(profiles: Sequence[Profile]) -> list[list[Profile]]:
    """The columns in groups that hold the same kind of labels, each in the table's order."""
    groups: list[list[Profile]] = []
    rest = list(profiles)
    while rest and len(groups) < _MOST_FAMILIES:
        family = [rest[0]]
        labels, numbers = Counter(family[0].labels), Counter(family[0].numbers)
        others = rest[1:]
        while joining := [p for p in others if _same_kind(p, labels, numbers)]:
            family += joining
            taken = set(joining)
            others = [profile for profile in others if profile not in taken]
            for profile in joining:
                labels.update(profile.labels)
                numbers.update(profile.numbers)
        members = set(_on_one_scale(family))
        groups.append([profile for profile in rest if profile in members])
        rest = [profile for profile in rest if profile not in members]
    ordered = [sorted(group, key=lambda profile: profile.position) for group in groups]
    return ordered + [[profile] for profile in rest]


def is_akin(profile: Profile, others: Sequence[Profile]) -> bool:
    """Whether a column holds the same kind of labels as any of these."""
    return any(_same_kind(profile, other.labels, other.numbers) for other in others)


def _same_kind(profile: Profile, labels: Counter[str], numbers: Counter[float]) -> bool:
    if profile.is_ticks and _is_one_mark(labels):
        return True
    if profile.is_numeric != (2 * numbers.total() > labels.total()):
        return False
    if profile.is_numeric:
        # Raters of one scale may differ in severity, so ranges are compared and not values.
        return _within(profile.numbers, numbers) and _within(numbers, profile.numbers)
    shared = [label for label in profile.labels if label in labels]
    shares = [(c, sum(c[x] for x in shared) / max(1, c.total())) for c in (profile.labels, labels)]
    # A tally below the table puts each label once among the ids.
    among_ids = any(share < 0.1 and len(c) == c.total() > _TELLING_CELLS for c, share in shares)
    return not among_ids and any(share >= 0.5 or not c for c, share in shares)


def _within(values: Counter[float], scale: Counter[float]) -> bool:
    """Whether most values lie near the range of a scale."""
    ordered = sorted(scale)
    below = list(accumulate(scale[value] for value in ordered))
    # Less the tenth at each end, where a code such as 99 may lie.
    low, high = (ordered[bisect_right(below, share * below[-1])] for share in (0.1, 0.9))
    margin = max(high - low, 4)
    return _share_between(values, low - margin, high + margin) >= 0.5


def _share_between(values: Counter[float], low: float, high: float) -> float:
    return sum(n for value, n in values.items() if low <= value <= high) / values.total()


def _on_one_scale(family: list[Profile]) -> list[Profile]:
    """Where several columns use exactly the same few numbers, those that are far from them go."""
    telling = [p for p in family if p.is_numeric and p.numbers.total() >= _TELLING_CELLS]
    if short := sum(1 < len(profile.numbers) <= _MOST_STEPS for profile in telling):
        # Beside the few steps of a scale, fine fractions are probabilities or means.
        fine = {p for p in telling if len(p.numbers) > 2 * _MOST_STEPS and not p.may_be_measured}
        fine = {p for p in fine if any(value % 1 for value in p.numbers) and not p.named_as_coder}
        fine = {p for p in fine if short > 1 or 0 <= min(p.numbers) < max(p.numbers) <= 1}
        family = [profile for profile in family if profile not in fine]
    scales = Counter(frozenset(p.numbers) for p in telling if 1 < len(p.numbers) <= _MOST_STEPS)
    scale, users = scales.most_common(1)[0] if scales else (frozenset(), 0)
    if users < 2:
        return family
    strangers = {
        profile
        for profile in telling
        if _share_between(profile.numbers, min(scale), max(scale)) < 0.6
        or (len(profile.numbers) == 2 and len(scale) > 3 and min(profile.numbers) <= min(scale))
    }
    return [profile for profile in family if profile not in strangers or profile.named_as_coder]
