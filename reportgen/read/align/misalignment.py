"""Noticing that a model's replies belong to other items than those that they were matched with.

Agreement only raises the doubt. It never changes the matching, which would flatter the model.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.notices.matching import AtChanceByPosition, MisalignedItems
from reportgen.model.ratings import CodedRatings
from reportgen.model.study import Items
from reportgen.read.align.orders import orders
from reportgen.read.align.rows import Rows
from reportgen.read.content.spelling import natural, number, plain_id

_FAR_BETTER, _BEYOND_LUCK, _AT_CHANCE, _ENOUGH_TO_TELL = 0.3, 4.0, 0.2, 30
_MANY_ROWS = 50_000
_LAST_NUMBER = re.compile(r"(.*?)([0-9]{1,18})(\D*)")


@dataclass(frozen=True)
class OrderFit:
    """How well replies fit people's labels.

    The `figure` is an accuracy or, for numbers, a correlation. `beyond_chance` is κ or that
    correlation, and `z` its distance from zero in standard errors under independence.
    """

    figure: float = 0.0
    beyond_chance: float = 0.0
    z: float = 0.0


@dataclass(frozen=True, eq=False)
class ReplyRun:
    """One run's rows in one sheet, in order: the label in each, and its item as matched."""

    sheet: int
    row: Ints
    label: Ints
    item: Ints
    by_position: bool


class Misalignment:
    """Tries other ways to match replies with the items that people labelled."""

    def __init__(self, rows: Rows, item: Ints, items: Items, ratings: CodedRatings) -> None:
        self.rows, self.item, self.items, self.scheme = rows, item, items, ratings.scheme
        truth = np.full(len(items), MISSING)
        # Where there is no gold, any one coder's label is near enough to tell chance from skill.
        for role in ("coder", "gold"):
            given = np.array([rater.role == role for rater in ratings.raters])[ratings.rater]
            truth[ratings.item[given]] = ratings.label[given]
        self.truth = np.append(truth, MISSING)

    def doubt(self, replies: ReplyRun) -> MisalignedItems | AtChanceByPosition | None:
        sheet, now = self.rows.sheets[replies.sheet], self._fit(replies.label, replies.item)
        facts: dict[str, Any] = {"numeric": self.scheme.numeric, "now": now.figure}
        facts |= sheet.table.place.origin
        if (replies.item < 0).sum() == 1:
            for step, shifted in self._shifted_ids(replies):
                # One id too many at one end, and one too few at the other.
                if (shifted >= 0).all() and len(shifted) > 2:
                    then = self._fit(replies.label, shifted)
                    if then.beyond_chance >= now.beyond_chance:
                        return MisalignedItems(**facts, then=then.figure, how="ids", step=step)
        if (numbered := self._as_numbered(replies)) is not None:
            then = self._fit(replies.label, numbered)
            if then.beyond_chance > now.beyond_chance:
                return MisalignedItems(**facts, then=then.figure, how="numbered")
        if now.beyond_chance > 1 - _FAR_BETTER:
            return None
        tried = [(self._fit(replies.label, item), how) for item, how in self._others(replies)]
        then, how = max(tried, key=lambda pair: pair[0].z, default=(OrderFit(), {}))
        if then.z >= _BEYOND_LUCK and then.beyond_chance >= now.beyond_chance + _FAR_BETTER:
            return MisalignedItems(**facts, then=then.figure, **how)
        valid = replies.label[(replies.label >= 0) & (replies.label != self.scheme.invalid)]
        varied = len(valid) >= _ENOUGH_TO_TELL and np.bincount(valid).max() < 0.95 * len(valid)
        unchecked = replies.by_position and not sheet.source.spec.order
        if unchecked and varied and now.beyond_chance < _AT_CHANCE and now.z < 2:
            return AtChanceByPosition(**facts)
        return None

    def _others(self, replies: ReplyRun) -> Iterator[tuple[Ints, dict[str, Any]]]:
        """Each other item per row, with the fields that say how it comes about."""
        rows, item = self.rows, replies.item
        # Parsing very many ids is slow, and worth it only if some are of no item.
        quick = len(item) < _MANY_ROWS
        by_ids = not replies.by_position and (quick or (item < 0).any())
        for step, shifted in self._shifted_ids(replies) if by_ids else ():
            yield shifted, {"how": "ids", "step": step}
        for step in (1, -1):
            yield np.roll(item, step), {"how": "rows", "step": step}
        people = [n for n, sheet in enumerate(rows.sheets) if sheet.kind != "predictions"]
        answered: Flags = np.isin(self.item, item[item >= 0])
        for position in people[:10] + people[10:][-10:]:
            for among in (self.item >= 0, answered):
                for order in orders(rows, self.item, among, [position]):
                    if len(order.items) == len(item):
                        yield order.items, {"how": "file", "other": order.files[0]}
        if (item >= 0).all() and quick:
            ids = self.items.ids[item].tolist()
            for keys in (list(map(natural, ids)), ids):
                yield item[sorted(range(len(ids)), key=keys.__getitem__)], {"how": "sorted"}

    def _as_numbered(self, replies: ReplyRun) -> Ints | None:
        """Each row's item if the replies' ids count the items, as request-1 and request-2 do."""
        if not replies.by_position or not self.rows.sheets[replies.sheet].has("id"):
            return None
        ids = self.rows.column("id").take(replies.row).cells
        numbers = np.array([(_numbered(name) or ("", MISSING))[1] for name in ids])
        places = numbers - numbers.min()
        counts = np.array_equal(np.sort(places), np.arange(len(places)))
        return replies.item[places] if counts else None

    def _shifted_ids(self, replies: ReplyRun) -> Iterator[tuple[int, Ints]]:
        """By how much the replies' ids may be too high, and each row's item if so."""
        known = {_numbered(name): n for n, name in enumerate(self.items.ids.tolist())}
        typed = list(map(_numbered, self.rows.column("id").take(replies.row).cells))
        if None not in typed and len(known) == len(self.items):
            for step in (-1, 1):
                moved = [(t[0], t[1] - step, t[2]) for t in typed if t]
                yield step, np.array([known.get(name, MISSING) for name in moved])

    def _fit(self, label: Ints, item: Ints) -> OrderFit:
        truth = self.truth[item]
        both = (truth >= 0) & (label >= 0) & (label != self.scheme.invalid)
        truth, label, n = truth[both], label[both], int(both.sum())
        if not n:
            return OrderFit()
        if self.scheme.numeric:
            values = np.array([number(name) for name in self.scheme.labels])
            varied = np.ptp(values[truth]) and np.ptp(values[label])
            r = float(np.corrcoef(values[truth], values[label])[0, 1]) if varied else 0.0
            return OrderFit(r, r, r * np.sqrt(n - 1))
        p, q = (np.bincount(x, minlength=len(self.scheme.labels)) / n for x in (truth, label))
        observed, chance = float((truth == label).mean()), float(p @ q)
        # The variance of κ's numerator under independence (Fleiss, Cohen and Everitt, 1969).
        variance = float(chance + chance**2 - (p * q) @ (p + q)) / n
        if variance < 1e-15:
            return OrderFit(observed)
        return OrderFit(
            observed, (observed - chance) / (1 - chance), (observed - chance) / variance**0.5
        )


def _numbered(name: str) -> tuple[str, int, str] | None:
    found = _LAST_NUMBER.fullmatch(plain_id(name)[:200])
    return (found[1], int(found[2]), found[3]) if found else None
