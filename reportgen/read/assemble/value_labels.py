"""What the files themselves say of a variable's labels: a printed order, or the names of codes."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from reportgen.model.arrays import Floats
from reportgen.model.scheme import Scheme
from reportgen.read.config.spec import VariableSpec
from reportgen.read.content.spelling import fold, natural, number
from reportgen.read.files.place import quoted
from reportgen.read.layout.sheets import LabelSheet


def with_files_labels(name: str, spec: VariableSpec, sheets: Sequence[LabelSheet]) -> VariableSpec:
    """A printed table or value labels declare the labels, unless the study file speaks of them."""
    _refuse_other_codes(name, sheets)
    if spec.labels or spec.aliases:
        return spec
    if not (named := _value_labels(name, sheets)):
        printed = {label: "" for sheet in sheets for label in sheet.table.labels}
        return spec.model_copy(update={"labels": printed})
    codes = sorted((code for code in named if named[code] not in spec.missing), key=natural)
    labels = dict.fromkeys((named[code] for code in codes), "")
    aliases = {code: named[code] for code in codes if code not in labels}
    return spec.model_copy(update={"labels": labels, "aliases": aliases})


def codes_behind(name: str, scheme: Scheme, sheets: Sequence[LabelSheet]) -> Floats:
    """The number that the files store for each label, or NaN."""
    code = {label: number(code) for code, label in _value_labels(name, sheets).items()}
    return np.array(list(map(code.get, scheme.labels)), dtype=float)


def _columns(name: str, sheets: Sequence[LabelSheet]) -> Iterator[tuple[LabelSheet, str]]:
    for sheet in sheets:
        for answers in sheet.layout.answers:
            if answers.variable == name:
                yield sheet, sheet.table.names[answers.column]


def _value_labels(name: str, sheets: Sequence[LabelSheet]) -> Mapping[str, str]:
    """Of all the variable's columns together; none, if they contradict each other."""
    pairs = {
        pair
        for sheet, column in _columns(name, sheets)
        for pair in sheet.table.value_labels.get(column, {}).items()
    }
    named = dict(pairs)
    return named if len(set(named.values())) == len(pairs) else {}


def _refuse_other_codes(name: str, sheets: Sequence[LabelSheet]) -> None:
    """Each column of a pandas frame numbers only the categories that it has."""
    first: dict[str, tuple[str, str]] = {}
    for sheet, column in _columns(name, sheets):
        for code, label in sheet.table.unused_labels.get(column, {}).items():
            theirs, other = first.setdefault(fold(label), (code, column))
            if theirs != code and other != column:
                raise sheet.table.place.error(
                    f"the study uses its codes, but {quoted(label)} is {theirs} under "
                    f"{quoted(other)} and {code} under {quoted(column)}. Give both the same "
                    'codes, or list the labels in order under "labels", at level ordinal.'
                )
