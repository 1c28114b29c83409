"""Noticing that a model's replies belong to other items than those that they were matched with.

Agreement only raises the doubt. It never changes the matching, which would flatter the model.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from reportgen.model.arrays import MISSING, Flags, Ints, Texts
from reportgen.model.notices.base import Notice
from reportgen.model.notices.matching import AtChanceByPosition, MisalignedItems
from reportgen.model.scheme import Scheme
from reportgen.model.study import Study
from reportgen.read.align.matching import Matching
from reportgen.read.align.orders import orders
from reportgen.read.assemble.judgements import Judgements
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


def alignment_doubts(
    matching: Matching, judgements: Mapping[str, Judgements], study: Study
) -> Iterator[Notice]:
    """At most one doubt for each sheet of predictions."""
    rows = matching.rows
    waiting = {sheet for sheet in rows.sheets if sheet.kind == "predictions"}
    # Bare lists by people follow the order of a model that has ids, which is as open to doubt.
    bare = matching.by_position[rows.in_sheets(lambda sheet: sheet not in waiting)].all()
    for variable in study.variables if waiting else ():
        given, ratings = judgements[variable.name], variable.ratings
        truth = np.full(len(matching) + 1, MISSING)
        # Where there is no gold, any one coder's label is near enough to tell chance from skill.
        for people in (ratings.in_role("coder"), ratings.in_role("gold")):
            truth[people.item] = people.label
        check = partial(_Replies, matching, study.items.ids, ratings.scheme, truth)
        for code, rater in enumerate(given.raters):
            if rater.role != "model" or rater not in ratings.raters:
                continue
            labels = np.append(ratings.column(ratings.raters.index(rater)), MISSING)
            for sheet, row in rows.by_sheet(given.row[given.rater == code]):
                item, by_position = matching.item[row], bool(bare or matching.by_position[row[0]])
                doubt = sheet in waiting and check(row, item, labels[item], by_position).doubt()
                # A model may well be at chance on one question of several.
                if doubt and (len(study.variables) == 1 or doubt.code == "misaligned-items"):
                    waiting.remove(sheet)
                    yield doubt


@dataclass(frozen=True, eq=False)
class _Replies:
    """One run's replies in one sheet, for which other ways to match them are tried.

    `truth` holds a person's label for each item. Each reply has its `row`, `item` and `label`.
    """

    matching: Matching
    ids: Texts
    scheme: Scheme
    truth: Ints
    row: Ints
    item: Ints
    label: Ints
    by_position: bool

    def doubt(self) -> Notice | None:
        sheet, now = self.matching.rows.sheet_of(self.row[0]), self._fit(self.item)
        facts: dict[str, Any] = {"numeric": self.scheme.numeric, "now": now.figure}
        facts |= sheet.table.place.origin
        if (self.item < 0).sum() == 1:
            for step, shifted in self._shifted_ids():
                # One id too many at one end, and one too few at the other.
                if (shifted >= 0).all() and len(shifted) > 2:
                    then = self._fit(shifted)
                    if then.beyond_chance >= now.beyond_chance:
                        return MisalignedItems(**facts, then=then.figure, how="ids", step=step)
        if (numbered := self._as_numbered()) is not None:
            then = self._fit(numbered)
            if then.beyond_chance > now.beyond_chance:
                return MisalignedItems(**facts, then=then.figure, how="numbered")
        if now.beyond_chance > 1 - _FAR_BETTER:
            return None
        tried = [(self._fit(item), how) for item, how in self._others()]
        then, how = max(tried, key=lambda pair: pair[0].z, default=(OrderFit(), {}))
        if then.z >= _BEYOND_LUCK and then.beyond_chance >= now.beyond_chance + _FAR_BETTER:
            return MisalignedItems(**facts, then=then.figure, **how)
        valid = self.label[(self.label >= 0) & (self.label != self.scheme.invalid)]
        varied = len(valid) >= _ENOUGH_TO_TELL and np.bincount(valid).max() < 0.95 * len(valid)
        unchecked = self.by_position and not sheet.source.spec.order
        if unchecked and varied and now.beyond_chance < _AT_CHANCE and now.z < 2.6:
            return AtChanceByPosition(**facts)
        return None

    def _others(self) -> Iterator[tuple[Ints, dict[str, Any]]]:
        """Each other item per row, with the fields that say how it comes about."""
        rows, everyones, item = self.matching.rows, self.matching.item, self.item
        # Parsing very many ids is slow, and worth it only if some are of no item.
        quick = len(item) < _MANY_ROWS
        by_ids = not self.by_position and (quick or (item < 0).any())
        for step, shifted in self._shifted_ids() if by_ids else ():
            yield shifted, {"how": "ids", "step": step}
        for step in (1, -1):
            yield np.roll(item, step), {"how": "rows", "step": step}
        people = [sheet for sheet in rows.sheets if sheet.kind != "predictions"]
        answered: Flags = np.isin(everyones, item[item >= 0])
        for sheet in people[:10] + people[10:][-10:]:
            for among in (everyones >= 0, answered):
                for order in orders(rows, everyones, among, [sheet]):
                    if len(order.items) == len(item):
                        yield order.items, {"how": "file", "other": order.files[0]}
        if (item >= 0).all() and quick:
            ids = self.ids[item].tolist()
            for keys in (list(map(natural, ids)), ids):
                yield item[sorted(range(len(ids)), key=keys.__getitem__)], {"how": "sorted"}

    def _as_numbered(self) -> Ints | None:
        """Each row's item if the replies' ids count the items, as request-1 and request-2 do."""
        if not self.by_position or not self.matching.rows.sheet_of(self.row[0]).has("id"):
            return None
        ids = self.matching.rows.column("id").take(self.row).cells
        numbers = np.array([(_numbered(name) or ("", MISSING))[1] for name in ids])
        places = numbers - numbers.min()
        counts = np.array_equal(np.sort(places), np.arange(len(places)))
        return self.item[places] if counts else None

    def _shifted_ids(self) -> Iterator[tuple[int, Ints]]:
        """By how much the replies' ids may be too high, and each row's item if so."""
        known = {_numbered(name): n for n, name in enumerate(self.ids.tolist())}
        typed = list(map(_numbered, self.matching.rows.column("id").take(self.row).cells))
        if None not in typed and len(known) == len(self.ids):
            for step in (-1, 1):
                moved = [(t[0], t[1] - step, t[2]) for t in typed if t]
                yield step, np.array([known.get(name, MISSING) for name in moved])

    def _fit(self, item: Ints) -> OrderFit:
        truth, label = self.truth[item], self.label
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
        excess = observed - chance
        return OrderFit(observed, excess / (1 - chance), excess / variance**0.5)


def _numbered(name: str) -> tuple[str, int, str] | None:
    match = _LAST_NUMBER.fullmatch(plain_id(name)[:200])
    return (match[1], int(match[2]), match[3]) if match else None
