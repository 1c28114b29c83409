"""The shape that forms give: a row per coder, and a column per item."""

import re
from collections import Counter

import numpy as np

from reportgen.model.ratings import looks_transposed
from reportgen.read.content.column import TextColumn
from reportgen.read.layout.draft import INDEX, ITEMS, Claim, Draft, Strength
from reportgen.read.layout.profiles import Profile, families, word_count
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
    group = _in_series(_completed(draft, max(label_families(draft, True), key=len, default=[])))
    fewest = 3 if named else max(len(table) + 1, _SURE_ITEMS)
    if len(group) < fewest or all(profile.named_as_coder for profile in group):
        return [], False
    labels = draft.cells([profile.position for profile in group])
    stacked = TextColumn.joined(labels)
    likeness = keys.likeness_within([stacked], np.repeat(np.arange(len(labels)), len(table)))
    sure = named or _are_texts(group)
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


def _completed(draft: Draft, found: Family) -> Family:
    """With the items that looked like something else.

    A form's heading is often the item's text, and may end in "time" or "no". Its few cells say
    little too: two wordy labels that differ look like comments, two close ratings like a scale.
    """
    if len(found) < 2:
        return found
    open_columns = sorted({*draft.free, *draft.columns(INDEX)})
    profiles = [p for p in map(draft.profile, open_columns) if p.labels and not p.is_dates]
    profiles = [profile for profile in profiles if not draft.is_stated(profile.position)]
    # A question such as "How sure are you?" may follow every item.
    stems, series = Counter(map(_stem, profiles)), set(map(_stem, found))
    often = max(_SURE_ITEMS, len(profiles) / 6)
    profiles = [p for p in profiles if stems[_stem(p)] < often or _stem(p) in series]
    alike, are_texts = _with_the_same_labels(profiles, found), _are_texts(found)
    items = {*found} | {
        profile
        for profile in alike
        if (profile.position in draft.free and not profile.named_as_metadata)
        or _stem(profile) in series
        or (are_texts and _are_texts([profile]))
    }
    positions = [profile.position for profile in items]
    first, last = min(positions), max(positions)
    among = [p for p in profiles if first < p.position < last and p not in items]
    items.update(p for p in among if p in alike or (p.is_numeric and found[0].is_numeric))
    # A label may be given to one item only.
    rare = [p for p in among if p not in items and len(p.labels) < p.labels.total()]
    if 10 * len(rare) < len(items) and not found[0].is_numeric:
        items.update(p for p in rare if not p.named_as_metadata and not p.is_numeric)
    return sorted(items, key=lambda profile: profile.position)


def _with_the_same_labels(profiles: Family, found: Family) -> set[Profile]:
    if not found[0].is_numeric:
        return max(map(set, families(profiles)), key=lambda family: len(family.intersection(found)))
    numeric = [profile for profile in profiles if profile.is_numeric]
    # The ends of the scale, which a few questions about the coder do not move.
    low, high = np.quantile([x for p in numeric for x in p.numbers.elements()], [0.05, 0.95])
    margin = (high - low) / 4
    return {p for p in numeric if all(low - margin <= x <= high + margin for x in p.numbers)}


def _are_texts(group: Family) -> bool:
    """Whether the headings are as long as sentences."""
    return bool(np.median([word_count(profile.name) for profile in group]) >= 5)


def _stem(profile: Profile) -> str:
    return re.sub(r"\d+", "", profile.name)


def _in_series(group: Family) -> Family:
    """Beside numbered items, a question with other answers is about the coder."""
    uses = Counter(map(_stem, group))
    series = [profile for profile in group if uses[_stem(profile)] >= _SURE_ITEMS]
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
