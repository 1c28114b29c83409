"""From the cells that people filled in to a scheme, and from every cell to a code in it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from reportgen.model.arrays import MISSING, Flags, Ints
from reportgen.model.errors import InputError
from reportgen.model.notices.base import Notice
from reportgen.model.notices.reading import LabelsMerged
from reportgen.model.notices.scales import UnevenSteps
from reportgen.model.notices.suspect_labels import MaybeMissing, MaybeSeveralLabels
from reportgen.model.scheme import Scheme, spelt_together
from reportgen.read.content.column import TextColumn
from reportgen.read.content.indicators import unreadable_row
from reportgen.read.content.spelling import fold, is_outline, natural, number
from reportgen.read.files import limits
from reportgen.read.files.place import listed, quoted
from reportgen.read.labels.replies import readings
from reportgen.read.labels.spacing import are_uneven, even_steps, with_distances
from reportgen.read.labels.vocabulary import (
    DEFAULT_SEPARATOR,
    EMPTY_SET,
    NOT_AVAILABLE,
    PLACEHOLDERS,
    OutlineVocabulary,
    Vocabulary,
)

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")

Keys = frozenset[str]
Refusal = Callable[[int, str], InputError]


@dataclass(frozen=True, eq=False)
class Coding:
    """A scheme, and each cell's code: `MISSING` for none, `scheme.invalid` for a bad reply."""

    scheme: Scheme
    label: Ints
    notices: tuple[Notice, ...]


def code_labels(
    cells: TextColumn,
    by_model: Flags,
    vocabulary: Vocabulary,
    refuse: Refusal,
    senses: bool = False,
) -> Coding:
    """`refuse` makes the error for a position among the cells, from what is wrong with it."""
    if vocabulary.verbatim:
        # A tagger's tag is a label like anyone's, unless the declared ones exclude it.
        by_model = by_model & cells.test(vocabulary.excludes)
    elif vocabulary.level == "nominal" and (senses or is_outline(set(cells.values))):
        vocabulary = OutlineVocabulary(vocabulary.name, vocabulary.spec, vocabulary.place)
    elif vocabulary.level == "set":
        row = unreadable_row(cells.values.tolist(), vocabulary.definitions)
        if row is not None:
            raise refuse(
                int((cells.codes == row).argmax()),
                "an indicator row, with a zero or a one for each label. List the labels in the "
                'order of its places, under "labels" in study.yml or after --labels.',
            )
    most = limits.FINE_LABELS if senses or vocabulary.numeric else limits.LABELS
    return _Coder(cells, by_model, vocabulary, refuse).run(most)


def too_many_labels(count: int, most: int) -> str:
    return (
        f"one of {count:,} different labels, beyond the limit of {most:,}. If this column holds "
        'texts or ids, name the right one under "columns" in study.yml; if it holds measurements, '
        'write "level: interval", and round them if need be.'
    )


class _Coder:
    """Works on the distinct cells, each known by its position among them."""

    def __init__(self, cells: TextColumn, by_model: Flags, vocabulary: Vocabulary, refuse: Refusal):
        self.cells, self.codes, self.by_model = cells.values, cells.codes, by_model
        self.vocabulary, self.refuse = vocabulary, refuse
        self.spellings: dict[str, Counter[str]] = defaultdict(Counter)
        self.cell_with: dict[str, int] = {}

    def run(self, most_labels: int) -> Coding:
        vocabulary, codes = self.vocabulary, self.codes
        given = self._people()
        self._check_people(most_labels)
        names = self._names()
        replies = {
            cell: keys
            for cell in np.unique(codes[self.by_model]).tolist()
            if (keys := self._reply(self.cells[cell], names)) is not None
        }
        if not vocabulary.definitions:
            names = dict(sorted(names.items(), key=lambda pair: natural(pair[1])))
        scheme, code_of = self._scheme(names, {*given.values(), *replies.values()})
        of_people = np.full(len(self.cells), MISSING)
        of_people[list(given)] = [code_of[keys] for keys in given.values()]
        of_models = np.full(len(self.cells), scheme.invalid)
        of_models[list(replies)] = [code_of[keys] for keys in replies.values()]
        label = np.where(self.by_model, of_models[codes], of_people[codes])
        return Coding(with_distances(scheme, vocabulary), label, tuple(self._notices(names)))

    def _error(self, cell: int, message: str) -> InputError:
        return self.refuse(int(((self.codes == cell) & ~self.by_model).argmax()), message)

    def _people(self) -> dict[int, Keys]:
        """The labels in each cell that a person gave and that is not missing."""
        vocabulary = self.vocabulary
        counts = np.bincount(self.codes[~self.by_model], minlength=len(self.cells))
        used = np.flatnonzero(counts)
        given = {}
        for cell in used[vocabulary.given(self.cells[used].tolist())].tolist():
            spellings = vocabulary.spellings(self.cells[cell]) or []
            if len(spellings) > 1 and vocabulary.level != "set":
                raise self._error(
                    cell, 'which is several labels. Keep one, or write "level: set" in study.yml.'
                )
            given[cell] = frozenset(self._key(s, cell, counts[cell]) for s in spellings)
        return given

    def _key(self, spelling: str, cell: int, count: int) -> str:
        vocabulary = self.vocabulary
        meant = vocabulary.meant(spelling)
        key = vocabulary.key(meant)
        which = "which" if vocabulary.level != "set" else f"in which {quoted(spelling)}"
        if key is None:
            other = ' If several labels share the cell, state their "separator".'
            raise self._error(
                cell,
                f"{which} is not one of {listed(vocabulary.definitions)}. Correct the cell, or map "
                f'it under "aliases" in study.yml.{other if vocabulary.level == "set" else ""}',
            )
        if not vocabulary.suits_level(meant):
            raise self._error(
                cell,
                f"{which} {vocabulary.level_demand}. Correct the cell, or list it under "
                '"missing" or "aliases" in study.yml.',
            )
        self.spellings[key][meant] += int(count)
        self.cell_with.setdefault(key, cell)
        return key

    def _check_people(self, most: int) -> None:
        """Refuse undeclared labels that are more likely an accident than a category."""
        vocabulary, cell_with = self.vocabulary, self.cell_with
        if vocabulary.definitions or vocabulary.verbatim:
            return
        if len(cell_with) > most:
            last = next(reversed(cell_with.values()))
            raise self._error(last, too_many_labels(len(cell_with), most))
        dates = [key for key in cell_with if _DATE.fullmatch(key)]
        if 0 < len(dates) < len(cell_with):
            raise self._error(
                cell_with[dates[0]],
                "a date among other labels: spreadsheets make one of 1-2 or 3/4. Format the column "
                'as text and type the label again, or declare the date under "labels".',
            )
        commas = {s: key for key, typed in self.spellings.items() for s in typed if "," in s}
        if vocabulary.numeric and commas and all(map(_THOUSANDS.fullmatch, commas)):
            raise self._error(
                cell_with[next(iter(commas.values()))],
                "in which the comma may mark decimals or thousands. Write a decimal point, or "
                "leave the comma out.",
            )
        if vocabulary.level == "set" and vocabulary.spec.separator is None:
            for mark in ";,+#":
                for key in self._joined_by(mark):
                    raise self._error(
                        cell_with[key],
                        f'which looks like several labels. Write separator: "{mark}" in '
                        'study.yml, or separator: "|" if it is one.',
                    )

    def _joined_by(self, mark: str) -> dict[str, tuple[str, ...]]:
        """The labels that this mark divides, with their pieces, of which one occurs elsewhere."""
        divided = {key: tuple(map(fold, key.split(mark))) for key in self.cell_with}
        uses = Counter(piece for pieces in divided.values() for piece in set(pieces))
        return {
            key: pieces
            for key, pieces in divided.items()
            if len(set(pieces)) > 1 and all(pieces) and any(uses[piece] > 1 for piece in pieces)
        }

    def _like_lists(self) -> list[str]:
        """Other marks than | occur within single labels too, as in FOOD#PRICE, and need more.

        The pieces must all be labels by themselves, or also occur in another order.
        """
        lists = self._joined_by(DEFAULT_SEPARATOR)
        for mark in ";,+#":
            joined = {k: pieces for k, pieces in self._joined_by(mark).items() if number(k) is None}
            orders = Counter(map(frozenset, set(joined.values())))
            for key, pieces in joined.items():
                if orders[frozenset(pieces)] > 1 or self.cell_with.keys() >= set(pieces):
                    lists[key] = pieces
        return list(lists)

    def _names(self) -> dict[str, str]:
        """Each single label's name, by its key."""
        if declared := self.vocabulary.definitions:
            return {label: label for label in declared}
        whole = all(number(key) is not None and "." not in key for key in self.spellings)
        names = {key: self._name(key, whole) for key in self.spellings}
        is_scale = self.vocabulary.level == "ordinal" and names
        return {step: step for step in self._steps(names, whole)} | names if is_scale else names

    def _steps(self, names: dict[str, str], whole: bool) -> list[str]:
        """Those of an undeclared ordinal scale, whether they were used or not."""
        if words := [key for key in names if number(key) is None]:
            raise self._error(
                self.cell_with[words[0]],
                "which is no number, and the order of such labels is never guessed. List "
                f"{listed(sorted(names.values(), key=natural))} from lowest to highest under "
                '"labels" in study.yml, or after --labels.',
            )
        if not whole:
            steps = even_steps(list(map(float, names)))
            return [np.format_float_positional(step, trim="-") for step in steps]
        low, high = min(map(int, names)), max(map(int, names))
        if high - low >= limits.LABELS:
            raise self._error(
                self.cell_with[str(max(low, high, key=abs))],
                f"which makes a scale of over {limits.LABELS:,} steps. Correct the cell, "
                'list it under "missing", or write "level: interval" in study.yml.',
            )
        return [str(step) for step in range(low, high + 1)]

    def _name(self, key: str, all_whole: bool) -> str:
        """One of a label's spellings, chosen without regard to the order of the rows."""
        spellings = self.spellings[key]
        if number(key) is None or self.vocabulary.verbatim:
            return min(spellings, key=lambda spelling: (-spellings[spelling], spelling))
        if self.vocabulary.numeric:
            return key
        shortest = min(spellings, key=lambda spelling: (len(spelling), spelling))
        # A column of whole numbers with a gap in it comes out of pandas as 1.0, 2.0.
        return re.sub(r"(?<=\d)[.,]0+$", "", shortest) if all_whole else shortest

    def _reply(self, reply: str, names: dict[str, str]) -> Keys | None:
        """The labels in a model's reply, or None if it is invalid."""
        vocabulary = self.vocabulary
        open_scale = vocabulary.numeric and not vocabulary.definitions
        for reading in () if vocabulary.verbatim else readings(reply, vocabulary.name):
            spellings = vocabulary.spellings(reading)
            if spellings is None or (len(spellings) > 1 and vocabulary.level != "set"):
                continue
            meant = {vocabulary.key(s) or "": s for s in map(vocabulary.meant, spellings)}
            if open_scale and all(map(vocabulary.suits_level, meant)):
                names.update({key: key for key in meant})
            if all(key in names for key in meant):
                return frozenset(meant)
        return None

    def _scheme(self, names: dict[str, str], used: set[Keys]) -> tuple[Scheme, dict[Keys, int]]:
        vocabulary, singles = self.vocabulary, tuple(names.values())
        position = {key: i for i, key in enumerate(names)}
        definitions = {label: text for label, text in vocabulary.definitions.items() if text}
        scheme = Scheme(singles, vocabulary.level, bool(vocabulary.definitions), definitions)
        if vocabulary.level != "set":
            return scheme, {frozenset([key]): i for key, i in position.items()}
        places = {keys: sorted(position[key] for key in keys) for keys in used}
        sets = sorted(used, key=lambda keys: (len(keys), places[keys]))
        labels = tuple(spelt_together(singles[i] for i in places[s]) or EMPTY_SET for s in sets)
        members = tuple(frozenset(places[keys]) for keys in sets)
        scheme = replace(scheme, labels=labels, elements=singles, members=members)
        return scheme, {keys: code for code, keys in enumerate(sets)}

    def _notices(self, names: dict[str, str]) -> Iterator[Notice]:
        declared = self.vocabulary.definitions
        variable = self.vocabulary.name
        merged = {
            name: sorted(others)
            for key, name in names.items()
            if (others := set(self.spellings.get(key, ())) - {name})
            and (declared or len(self.spellings[key]) > 1)
        }
        if merged:
            spellings = [spelling for variants in merged.values() for spelling in variants]
            yield LabelsMerged(variable=variable, labels=list(merged), spellings=spellings)
        if declared or self.vocabulary.verbatim:
            return
        if self.vocabulary.level == "ordinal" and are_uneven(map(float, names)):
            yield UnevenSteps(variable=variable, labels=list(names.values()))
        if self.vocabulary.level == "nominal" and (joined := self._like_lists()):
            yield MaybeSeveralLabels(variable=variable, labels=[names[k] for k in joined])
        words = [key for key in self.spellings if number(key) is None]
        stray = len(words) < len(self.spellings) and set(words) <= PLACEHOLDERS
        doubtful = [key for key in words if stray or key in NOT_AVAILABLE]
        if doubtful:
            count = sum(self.spellings[key].total() for key in doubtful)
            labels = sorted(names[key] for key in doubtful)
            yield MaybeMissing(variable=variable, labels=labels, count=count)
