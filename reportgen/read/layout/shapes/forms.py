"""The shape that forms give: a row per coder, and a column per item."""

import numpy as np

from reportgen.model.ratings import looks_transposed
from reportgen.read.content.column import TextColumn
from reportgen.read.layout.draft import INDEX, ITEMS, Claim, Draft, Strength
from reportgen.read.layout.profiles import word_count
from reportgen.read.layout.shapes import keys
from reportgen.read.layout.shapes.candidates import label_families
from reportgen.read.layout.shapes.fit import CLEAR_LEAD, Fit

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
    group = max(label_families(draft, wide=True), key=len, default=[])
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
    claims = (Claim(profile.position, ITEMS, CONTENT, "same-labels") for profile in group)
    return [Fit(_with_coder(draft.plus(claims)), likeness)], bool(sure)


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
