"""What the study file says of a variable's labels, applied to one cell or spelling at a time."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from reportgen.model.arrays import Flags
from reportgen.model.errors import InputError
from reportgen.model.settings import Plan
from reportgen.read.config.spec import VariableSpec
from reportgen.read.content.indicators import indicated
from reportgen.read.content.spelling import fold, fold_outline, number, tidy, with_point
from reportgen.read.files.json_text import as_cell, parse_printed
from reportgen.read.files.place import Place, quoted, suggestion

NOT_AVAILABLE = frozenset({"na", "n/a", "#n/a", "nan", "<na>", "null"})
PLACEHOLDERS = NOT_AVAILABLE | {"none", "-", "--", "–", "—", ".", "?"}
SPREADSHEET_ERROR = re.compile(
    r"#(N/A|NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|SPILL!|CALC!|ERROR!)|Err:\d{3}"
    # A CSV file has them in the spreadsheet's language, as in #WERT! and #¡VALOR!.
    r"|#[¡¿]?[^\W\d_a-z]{3,10}(/0)?[!?]|#(NV|N/[BD]|Н/Д)"
)
DEFAULT_SEPARATOR = "|"
EMPTY_SET = "(none)"


class Vocabulary:
    """The labels of one variable. Each has a key: its declared spelling, or else its own folded."""

    verbatim = False
    fold = staticmethod(fold)

    def __init__(self, name: str, spec: VariableSpec, place: Place) -> None:
        self.name, self.spec, self.place, self.level = name, spec, place, spec.level
        self.numeric = spec.level in ("interval", "ratio")
        self.definitions = {self._spelt(label): text for label, text in spec.labels.items()}
        if "" in self.definitions or len(self.definitions) < len(spec.labels):
            raise place.error('one of the "labels" is empty or stands twice. Remove it.')
        self._by_fold: dict[str, list[str]] = defaultdict(list)
        for label in self.definitions:
            if not self.suits_level(label):
                raise place.error(
                    f"the label {quoted(label)} {self.level_demand}. Correct it, or set "
                    '"level: ordinal" for labels that are only in order.'
                )
            self._by_fold[self.fold(label)].append(label)
        self._missing = {self.fold(word) for word in spec.missing}
        self._aliases = {tidy(other): tidy(label) for other, label in spec.aliases.items()}
        self._folded_aliases = {self.fold(other): label for other, label in self._aliases.items()}
        for other, label in self._aliases.items():
            if self.definitions and self.key(label) is None:
                raise place.error(
                    f'"aliases" maps {quoted(other)} to {quoted(label)}, which is not one of the '
                    f"labels. {suggestion(label, self.definitions)}"
                )

    def _spelt(self, label: str) -> str:
        return with_point(tidy(label)) if self.numeric else tidy(label)

    def suits_level(self, label: str) -> bool:
        value = number(label)
        return not self.numeric or (value is not None and (self.level != "ratio" or value >= 0))

    @property
    def level_demand(self) -> str:
        kind = "a number of zero or more" if self.level == "ratio" else "a number"
        return f"is not {kind}, as level {self.level} demands"

    def spellings(self, cell: str) -> list[str] | None:
        """The labels written in a cell, or None if it is missing. Only a set can be empty."""
        # A single label's row of indicators is told from a number such as 1,0 by its brackets.
        may_indicate = self.definitions and (self.level == "set" or cell[:1] == "[")
        labels = indicated(cell, self.definitions) if may_indicate else None
        labels = listed_in(cell) if labels is None else labels
        if labels is None:
            if self.level == "set" and cell == EMPTY_SET:
                return []
            separator = self.spec.separator or DEFAULT_SEPARATOR
            labels = cell.split(separator) if self.level == "set" else [cell]
        elif not labels and self.level == "set":
            return []
        return [part for part in map(tidy, labels) if part and not self._is_missing(part)] or None

    def given(self, cells: Sequence[str]) -> Flags:
        """Which of all the different cells that people filled in are not missing."""
        written = [self.spellings(cell) for cell in cells]
        meant = {self.meant(spelling) for labels in written for spelling in labels or ()}
        words = {spelling for spelling in meant if number(spelling) is None}
        among_numbers = len(words) < len(meant) and all(fold(w) in PLACEHOLDERS for w in words)
        unavailable = {word for word in words if fold(word) in NOT_AVAILABLE}
        absent = unavailable if among_numbers and not self.definitions else set()
        return np.array(
            [labels is not None and absent.isdisjoint(labels) for labels in written], dtype=bool
        )

    def _is_missing(self, spelling: str) -> bool:
        if spelling in self.definitions:
            return False
        if spelling[0] in "#E" and SPREADSHEET_ERROR.fullmatch(spelling):
            return spelling not in self._aliases
        if not (self._missing or self.definitions):
            return False
        folded = self.fold(spelling)
        if folded in NOT_AVAILABLE and self.definitions and self.key(self.meant(spelling)) is None:
            return True
        return folded in self._missing

    def meant(self, spelling: str) -> str:
        """The spelling, or the label of which it is an alias."""
        if not self._aliases or spelling in self._aliases:
            return self._aliases.get(spelling, spelling)
        if spelling in self.definitions:
            return spelling
        return self._folded_aliases.get(self.fold(spelling), spelling)

    def key(self, spelling: str) -> str | None:
        """None for a spelling outside the declared labels, or one that fits two of them."""
        if not self.definitions:
            return self.fold(spelling)
        if spelling in self.definitions:
            return spelling
        fitting = self._by_fold.get(self.fold(spelling), [])
        return fitting[0] if len(fitting) == 1 else None

    def labels_in(self, cell: str) -> list[str]:
        """Those meant by what is written in a cell."""
        return list(map(self.meant, self.spellings(cell) or ()))

    def named(self, name: str, labels: Collection[str], setting: str) -> str:
        """The one among the labels that a setting of the study file means by this name."""
        meant = self.meant(name)
        alike = [meant] if meant in labels else [x for x in labels if fold(x) == fold(meant)]
        if len(alike) != 1:
            raise self.place.error(
                f'"{setting}" names {quoted(name)}, which is not one of the labels. '
                f'{suggestion(name, labels)} Declare any unused one under "labels".'
            )
        return alike[0]

    def plan(self, labels: Collection[str]) -> Plan:
        plan = self.spec.plan
        positive = plan.positive and self.named(plan.positive, labels, "plan.positive")
        return Plan(plan.metric, plan.target, positive)

    def excludes(self, cell: str) -> bool:
        return any(self.key(label) is None for label in self.labels_in(cell))


class OutlineVocabulary(Vocabulary):
    """Labels that are numbered like a dictionary's senses, in which 1.10 is not 1.1."""

    fold = staticmethod(fold_outline)


class TagVocabulary(OutlineVocabulary):
    """The tags of words or spans, among which "[", "NA" and "." are tags like any other."""

    verbatim = True

    def __init__(self, name: str, spec: VariableSpec, place: Place, *, cased: bool = False) -> None:
        """Letter case tells lemmas and many tags apart, if they are `cased`."""
        self.cased = cased
        super().__init__(name, spec, place)
        if self.level != "nominal":
            raise place.error('tags and spans have no order. Remove "level".')
        self._missing = {*map(tidy, spec.missing), ""}

    def spellings(self, cell: str) -> list[str] | None:
        return None if (tag := tidy(cell)) in self._missing else [tag]

    def given(self, cells: Sequence[str]) -> Flags:
        return np.array([tidy(cell) not in self._missing for cell in cells], dtype=bool)

    def plan(self, labels: Collection[str]) -> Plan:
        """Study files of format 1 could name a tag that does not occur. That gets a warning."""
        try:
            return super().plan(labels)
        except InputError:
            return Plan(**self.spec.plan.model_dump())

    def key(self, spelling: str) -> str | None:
        return spelling if self.cased and not self.definitions else super().key(spelling)


def listed_in(cell: str) -> list[str] | None:
    """The entries of a list as JSON or Python writes it."""
    values = parse_printed(cell) if cell[:1] == "[" else None
    return list(map(as_cell, values)) if isinstance(values, list) else None
