"""What a worksheet shows of the present coding: each item, and what its coders chose."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from reportgen.model.arrays import Ints, spelt
from reportgen.model.ratings import CodedRatings
from reportgen.model.study import Study
from reportgen.read.layout.worksheet import AGREED, CHOSE, FINAL, OCCURRENCE, VOTES, heading

Cells = dict[str, str]
Columns = dict[str, Iterable[str]]
_MOST_CODER_COLUMNS = 10


def coded_rows(study: Study) -> dict[int, Cells]:
    """The row of each item that a coder labelled. Its final label is the study's gold, if any."""
    coded = [variable.ratings.in_role("coder").latest(study.rounds) for variable in study.variables]
    items = np.flatnonzero(sum(ratings.per_item() for ratings in coded))
    if not len(items):
        return {}
    columns = _identities(study, items)
    for variable, ratings in zip(study.variables, coded, strict=True):
        name, labels = variable.name, ratings.scheme.labels
        columns |= _choices(name, ratings, items, study.coders_known)
        winner, unanimous = ratings.plurality()
        gold = variable.ratings.in_role("gold").latest(study.rounds).column(0)
        for word, codes in ((AGREED, np.where(unanimous, winner, -1)), (FINAL, gold)):
            columns[heading(word, name)] = spelt(labels, codes[items])
    return dict(zip(items.tolist(), as_rows(columns), strict=True))


def as_rows(columns: Columns) -> list[Cells]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def was_asked(cells: Cells, variable: str) -> bool:
    """Whether any coder gave this row's item a label for the variable."""
    return any(cells[name] for name in choice_headings(cells, variable))


def choice_headings(cells: Mapping[str, str], variable: str) -> list[str]:
    """The columns that hold the coders' labels for a variable."""
    chose, votes = heading(f" {CHOSE}", variable), heading(VOTES, variable)
    return [name for name in cells if name.endswith(chose) or name == votes]


def _identities(study: Study, chosen: Ints) -> Columns:
    """The columns by which each row finds its item again."""
    items = study.items
    columns: Columns = {"id": items.ids[chosen]}
    if items.occurrence is not None:
        columns = {OCCURRENCE: map(str, items.occurrence[chosen])}
    for name, factor in (("split", items.split), ("subset", items.subset)):
        if factor:
            columns[name] = spelt(factor.names, factor.codes[chosen])
    if items.texts is not None:
        columns["text"] = items.texts[chosen]
    return columns


def _choices(name: str, coded: CodedRatings, items: Ints, named: bool) -> Columns:
    labels = coded.scheme.labels
    if named and len(coded.raters) <= _MOST_CODER_COLUMNS:
        chose = (heading(f"{rater.name} {CHOSE}", name) for rater in coded.raters)
        return {h: spelt(labels, coded.column(n)[items]) for n, h in enumerate(chose)}
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for item, label in zip(coded.item.tolist(), coded.label.tolist(), strict=True):
        votes[item][labels[label]] += 1
    tallies = (sorted(votes[item].items(), key=lambda v: (-v[1], v[0])) for item in items)
    return {heading(VOTES, name): ["; ".join(f"{n} for {x}" for x, n in t) for t in tallies]}
