"""The shape that forms give: a row per coder, and a column per item."""

import re
from collections import Counter

import numpy as np

from reportgen.model.ratings import looks_transposed
from reportgen.read.content.column import TextColumn
from reportgen.read.layout.draft import INDEX, ITEMS, Claim, Draft, Strength
from reportgen.read.layout.profiles import word_count
from reportgen.read.layout.shapes import keys
from reportgen.read.layout.shapes.candidates import Family, label_families
from reportgen.read.layout.shapes.fit import CLEAR_LEAD, Fit
from reportgen.read.layout.shapes.grid import items_and_questions

CONTENT = Strength.CONTENT
_SURE_ITEMS = 8


def row_per_coder(draft: Draft) -> tuple[list[Fit], bool]:
    """A form, with a column per item. Also returns whether the table can be nothing else."""
    if draft.columns(ITEMS):
        return [Fit(_with_coder(draft))], True
    if draft.role != "coder" or draft.answers or len(draft.variables) > 1 or len(draft.free) < 3:
        return [], False
    table, named = draft.table, "coder" in draft.about
    if named and not 1 < len(table.columns[draft.about["coder"]].distinct) == len(table):
        return [], False
    if not table.has_header or (not named and len(draft.free) <= len(table)):
        return [], False
    group = _in_series(max(label_families(draft, wide=True), key=len, default=[]))
    fewest = 3 if named else max(len(table) + 1, _SURE_ITEMS)
    if len(group) < fewest or all(profile.named_as_coder for profile in group):
        return [], False
    labels = draft.cells([profile.position for profile in group])
    stacked = TextColumn.joined(labels)
    likeness = keys.likeness_within([stacked], np.repeat(np.arange(len(labels)), len(table)))
    sure = named or np.median([word_count(profile.name) for profile in group]) >= 5
    lead = likeness - keys.likeness_across(labels)
    if not sure and lead <= 0:
        return [], False
    sure = sure or (looks_transposed(len(group), len(table)) and lead > CLEAR_LEAD)
    asks_several = draft.may_be_codebook and items_and_questions([p.name for p in group])
    ways = (
        draft.plus(Claim(profile.position, ITEMS, CONTENT, reason) for profile in group)
        for reason in (("questions", "same-labels") if asks_several else ("same-labels",))
    )
    return [Fit(_with_coder(way), likeness) for way in ways], bool(sure)


def _in_series(group: Family) -> Family:
    """Beside numbered items, a question with other answers is about the coder."""
    stems = {profile: re.sub(r"\d+", "", profile.name) for profile in group}
    uses = Counter(stems.values())
    series = [profile for profile in group if uses[stems[profile]] >= _SURE_ITEMS]
    labels = {label for profile in series for label in profile.labels}
    is_usual = len(series) > 0.8 * len(group)
    return [profile for profile in group if not is_usual or profile.labels.keys() <= labels]


def _with_coder(draft: Draft) -> Draft:
    """Of the columns that give each row a name, the first that holds words."""
    if "coder" in draft.about:
        return draft
    columns = draft.table.columns
    others = sorted({*draft.free, *draft.columns(INDEX, "id")})
    naming = [i for i in others if len(columns[i].distinct) == len(draft.table)]
    naming = [i for i in naming if not draft.profile(i).is_dates and not draft.is_stated(i)]
    naming.sort(key=lambda i: (draft.profile(i).is_numeric, i in draft.columns(INDEX) and i > 0))
    return draft.plus(Claim(i, "coder", CONTENT, "never-repeats") for i in naming[:1])
