"""From the tags that raters wrote to a scheme and its codes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.model.arrays import MISSING, Ints
from reportgen.model.errors import InputError
from reportgen.model.notice import Notice
from reportgen.model.scheme import Scheme
from reportgen.model.study import Factor
from reportgen.read.content.spelling import fold, natural, tidy
from reportgen.read.files.place import listed, quoted
from reportgen.read.labels.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Tagset:
    """`codes` has every cell that was written: `MISSING`, a label's code, or the invalid one."""

    scheme: Scheme
    codes: dict[str, int]
    notices: list[Notice]

    @classmethod
    def of(cls, cells: Iterable[str], vocabulary: Vocabulary, *, any_case: bool) -> "Tagset":
        """Letter case tells lemmas and many tags apart, so it counts unless `any_case`."""
        if vocabulary.level != "nominal":
            raise vocabulary.place.error('tags and spans have no order. Remove "level".')
        counts, declared = Counter(cells), vocabulary.definitions
        missing = {tidy(word) for word in vocabulary.spec.missing} | {""}
        meant = {cell: vocabulary.meant(tidy(cell)) for cell in counts if tidy(cell) not in missing}
        spellings: dict[str | None, Counter[str]] = defaultdict(Counter)
        for cell, spelling in meant.items():
            key = vocabulary.key(spelling) if declared else fold(spelling) if any_case else spelling
            spellings[key][spelling] += counts[cell]
        spellings.pop(None, None)
        names = {
            spelling: str(key) if declared else min(own, key=lambda s: (-own[s], s))
            for key, own in spellings.items()
            for spelling in own
        }
        labels = tuple(declared or sorted(set(names.values()), key=natural))
        code = {label: n for n, label in enumerate(labels)}
        codes = dict.fromkeys(counts, MISSING)
        codes |= {cell: code.get(names.get(s, ""), len(labels)) for cell, s in meant.items()}
        merged = {spelling: name for spelling, name in names.items() if spelling != name}
        fields = {"labels": sorted(set(merged.values())), "spellings": sorted(merged)}
        notice = Notice("labels-merged", {"variable": vocabulary.name, **fields})
        definitions = {label: text for label, text in declared.items() if text}
        return cls(
            Scheme(labels, "nominal", bool(declared), definitions), codes, [notice] * bool(merged)
        )

    def coded(self, cells: Sequence[str], refuse: Callable[[int, str], InputError] | None) -> Ints:
        """People may use only the declared labels: `refuse` makes the error for a position."""
        codes = np.fromiter(map(self.codes.__getitem__, cells), int, len(cells))
        if refuse and (codes == self.scheme.invalid).any():
            position = int((codes == self.scheme.invalid).argmax())
            raise refuse(
                position,
                f"{quoted(cells[position])} is not one of {listed(self.scheme.labels)}. Correct "
                'it, or map it under "aliases" in study.yml.',
            )
        return codes


def factor(values: Sequence[str | None]) -> Factor | None:
    code = {name: n for n, name in enumerate(filter(None, dict.fromkeys(values)))}
    codes = np.array([code.get(value or "", MISSING) for value in values], dtype=int)
    return Factor(codes, tuple(code)) if code else None
