"""The shapes in which a row belongs to one coder: a row per rating, or per answer."""

from collections.abc import Iterator, Sequence

from reportgen.model.arrays import Ints
from reportgen.read.content import names
from reportgen.read.content.column import TextColumn
from reportgen.read.layout.draft import IGNORED, INDEX, Claim, Draft, Strength
from reportgen.read.layout.profiles import Profile
from reportgen.read.layout.shapes import keys
from reportgen.read.layout.shapes.candidates import label_families, ticked
from reportgen.read.layout.shapes.columns import column_per_rater
from reportgen.read.layout.shapes.fit import Fit, variable_name

CONTENT = Strength.CONTENT
_SCOPES = ("split", "subset", "round", "run", "variable")
_MOST_VARIABLES = 30
_TELLING_ROWS = 40


def row_per_rating(draft: Draft) -> list[Fit]:
    """The coder's column is known. The rest of the key, and the labels, may not be."""
    if draft.spec.unnamed or "coder" not in draft.about:
        return _with_labels(_with_item(draft) if draft.spec.unnamed else draft)
    known = draft.columns("coder", *_SCOPES)
    item = _item_columns(draft)
    if not item and (once := _once_per_coder(draft, known)):
        is_index = once[0] in draft.columns(INDEX)
        return _with_labels(draft if is_index else draft.plus(_key_claims(once, "id")))
    if not item:
        found = keys.completions(draft.cells(known), _key_candidates(draft), (1, 2))
        found = found or _with_applied_codes(draft, known)
        if not found or (len(found[0]) == 1 and found[0][0] in draft.columns(INDEX)):
            return _with_labels(draft)
        ordered = sorted(found[0], key=lambda i: -len(draft.table.columns[i].values))
        draft = draft.plus(_key_claims(ordered[:1], "id"))
        item = ordered[:1]
    if not _key_candidates(draft) or not _repeats(draft, [*known, *item]):
        return _with_labels(draft)
    thirds = keys.completions(draft.cells([*known, *item]), _key_candidates(draft), (1,))
    return list(_with_third(draft, thirds[0][0]) if thirds else ()) or _with_labels(draft)


def row_per_item_and_more(draft: Draft) -> list[Fit]:
    """The coders have columns, but ids repeat: once for each variable, round or document."""
    known = draft.columns("id", *_SCOPES)
    if "id" not in draft.about or not _repeats(draft, known):
        return []
    thirds = keys.completions(draft.cells(known), _key_candidates(draft), (1,))
    fits = _with_third(draft, thirds[0][0]) if thirds else ()
    return [
        Fit(fit.draft, keys.likeness_across(draft.cells([a.column for a in fit.draft.answers])))
        for fit in fits
        if len({answers.rater for answers in fit.draft.answers}) > 1
    ]


def unnamed_keys(draft: Draft) -> Iterator[Fit]:
    """No name says which column holds the coders, but it completes a key that chance would not."""
    item, candidates = _item_columns(draft), _key_candidates(draft)
    known = draft.cells([*item, *draft.columns(*_SCOPES)])
    partly = bool(item) and keys.repeated_share(keys.codes(known, len(draft.table))) > 0.07
    partly = partly and bool(keys.completions(known, candidates, (1,)))
    if item and not partly and not _repeats(draft, [*item, *draft.columns(*_SCOPES)]):
        if not draft.expected.alone or "text" in draft.about or draft.is_stated(item[0]):
            return
        # The id may number the ratings.
        draft, item = draft.plus([Claim(item[0], INDEX, CONTENT, "not-the-id")]), []
    if not item and any(_names_each_row(draft, i) for i in draft.free):
        return
    known = draft.cells([*item, *draft.columns(*_SCOPES)])
    found = keys.completions(known, candidates, (1, 2) if item else (2, 3))
    has_ids = any(len(cells.values) == len(cells) for cells in draft.cells(draft.columns(INDEX)))
    if not found or (has_ids and len(draft.table) < _TELLING_ROWS):
        return
    best = [chosen for chosen in found if _same_key(draft, chosen, found[0])]
    chosen = min(best, key=lambda key: sum(_unlike_a_key(draft.profile(i)) for i in key))
    ordered = sorted(chosen, key=lambda i: -len(draft.table.columns[i].values))
    arrangements = [[*item[:1], *ordered]]
    if len(arrangements[0]) == 3:
        arrangements.append([arrangements[0][i] for i in (0, 2, 1)])
    elif not item:
        arrangements.append(ordered[::-1])
    fits = []
    for what, who, *third in arrangements:
        keyed = draft.plus(_key_claims([who], "coder") + _key_claims([what] * (not item), "id"))
        fits.append(list(_with_third(keyed, third[0]) if third else _with_labels(keyed)))
    usual, *turned = (max((fit.likeness for fit in these), default=-1) for these in fits)
    # There are more items than coders, unless the labels go with the other column.
    if len(arrangements[0]) == 2 and turned and turned[0] <= max(usual, 0.05):
        fits = fits[:1]
    yield from (fit for these in fits for fit in these)


def _with_third(draft: Draft, column: int) -> Iterator[Fit]:
    """A third column of the key is the variable, the round, or the other half of the id."""
    profile, cells = draft.profile(column), draft.table.columns[column]
    few = len(cells.values) <= _MOST_VARIABLES
    if draft.vocabulary.level == "set" and not draft.has(draft.role):
        others = _with_labels(draft.plus([Claim(column, IGNORED, CONTENT, "key")]))
        if not others:
            yield _rated(draft.plus([draft.label(column, CONTENT, "only-labels")]))
            return
    readings = []
    if few and draft.may_be_codebook and "variable" not in draft.about:
        readings.append(draft.plus(_key_claims([column], "variable")))
    if not readings or profile.is_numeric or all(map(_ends_in_digit, cells.distinct)):
        if few and "round" not in draft.about and draft.role == "coder":
            readings.append(draft.plus(_key_claims([column], "round")))
        if not any(draft.is_stated(i) for i in draft.columns("id")):
            readings.append(draft.plus(_key_claims([column, *draft.columns("id")], "id")))
    for reading in readings:
        yield from _with_labels(reading)


def _ends_in_digit(value: str) -> bool:
    return value[-1].isdigit()


def _with_labels(draft: Draft) -> list[Fit]:
    """The labels of a table whose rows are ratings: one column, or one for each variable."""
    if draft.has(draft.role):
        return [_rated(draft)]
    item = _item_key(draft) if draft.named(names.LABEL_NAMES) is None else None
    if item is not None:
        draft = _without_properties(draft, item)
    fits = column_per_rater(draft)
    several = len(fits) > 1 and all(len(fit.draft.answers) == 1 for fit in fits)
    if several and draft.may_be_codebook and "variable" not in draft.about:
        columns = [fit.draft.answers[0].column for fit in fits]
        codebook = _rated(as_codebook(draft, columns))
        # Where no column differs between coders, labels cannot be told from properties.
        if item is None or not all(keys.follows(cells, item) for cells in draft.cells(columns)):
            return [codebook]
        return [codebook, *(_rated(fit.draft) for fit in fits)]
    return [_rated(fit.draft) for fit in fits]


def as_codebook(draft: Draft, columns: Sequence[int]) -> Draft:
    """Each column is a variable, which one coder answered."""
    variables = {i: variable_name(draft.table.names[i]) for i in sorted(columns)}
    return draft.plus(draft.label(i, CONTENT, "varies", variable=v) for i, v in variables.items())


def _rated(draft: Draft) -> Fit:
    item = _item_key(draft)
    labels = draft.cells([answers.column for answers in draft.answers])
    guessed = any(claim.strength == CONTENT for claim in draft.claims if claim.reason == "key")
    return Fit(draft, keys.likeness_within(labels, item) if guessed and item is not None else 0)


def _without_properties(draft: Draft, item: Ints) -> Draft:
    """What is the same in all of an item's rows, or in all of a coder's, is no rating."""
    if len(draft.free) < 2 or not keys.repeated_share(item):
        return draft
    columns = list(draft.table.columns)
    for profile in ticked(draft, 2):
        # Beside ticks, a blank is an answer too.
        columns[profile.position] = columns[profile.position].map("[{}]".format)
    of_item = [i for i in draft.free if keys.follows(columns[i], item)]
    of_coder = [
        i
        for coder in draft.columns("coder")
        for i in draft.free
        if len(columns[coder].values) <= len(item) // 5
        and keys.follows(columns[i], columns[coder].codes)
    ]
    return without_constants(draft, {"of-coder": of_coder, "of-item": of_item})


def without_constants(draft: Draft, constant: dict[str, list[int]]) -> Draft:
    """The draft with these columns set aside for these reasons, if others can be the labels."""
    reasons = {i: reason for reason, columns in constant.items() for i in columns}
    rest = draft.plus(Claim(i, IGNORED, CONTENT, reason) for i, reason in reasons.items())
    varying = [profile for group in label_families(rest, wide=False) for profile in group]
    if all(profile.named_as_metadata or profile.is_dates for profile in varying):
        return draft
    # Coders may agree on every item, so a column with the labels of a varying one stays.
    return draft.plus(
        Claim(i, IGNORED, CONTENT, reason)
        for i, reason in reasons.items()
        if not draft.profile(i).is_prose
        and (reason == "of-coder" or not _has_same_labels(draft, i, varying))
    )


def _has_same_labels(draft: Draft, column: int, others: Sequence[Profile]) -> bool:
    profile = draft.profile(column)
    return any(profile.labels.keys() == other.labels.keys() for other in others)


def _with_item(draft: Draft) -> Draft:
    """With no coder to complete a key, the item is the repeating column with the most values."""
    if _item_columns(draft) or any(len(family) > 1 for family in label_families(draft, wide=True)):
        return draft
    sizes = {i: len(cells.values) for i, cells in _key_candidates(draft).items()}
    repeating = sorted((i for i in sizes if sizes[i] < len(draft.table)), key=lambda i: -sizes[i])
    return draft.plus(_key_claims(repeating[:1] if len(sizes) > 1 or draft.answers else [], "id"))


def _once_per_coder(draft: Draft, known: list[int]) -> list[int]:
    """The first column that could name what was rated, however few the rows."""
    # Where each coder has one row for a document, the document is the item.
    whole = draft.cells([*known, *draft.columns("group")])
    is_whole = "group" in draft.about and not keys.repeated_share(
        keys.codes(whole, len(draft.table))
    )
    free = draft.free if len(draft.free) + len(draft.answers) > 1 and not is_whole else []
    for i in draft.columns(INDEX) or free:
        profile, cells = draft.profile(i), draft.table.columns[i]
        other = draft.keywords[i] in names.LABEL_NAMES or profile.is_prose or profile.is_dates
        # Numbers may restart in each document. Words that do are more likely variables.
        numbered = profile.is_numeric or i in draft.columns(INDEX)
        beside = [*known, *draft.columns("group") * numbered]
        repeats = len(cells.values) <= max(0.9 * len(cells), min(len(cells) - 1, 20))
        key = keys.codes(draft.cells([i, *beside]), len(cells)) if repeats and not other else None
        if key is not None and not keys.repeated_share(key):
            return [i]
    return []


def _with_applied_codes(draft: Draft, known: list[int]) -> list[tuple[int, ...]]:
    """With a row per applied code, the item is what makes a key with the coder and the code."""
    code = draft.named(names.LABEL_NAMES) if draft.vocabulary.level == "set" else None
    if code is None:
        return []
    return keys.completions(draft.cells([*known, code]), _key_candidates(draft), (1,))


def _item_columns(draft: Draft) -> list[int]:
    return draft.columns("id") or draft.columns("text")


def _item_key(draft: Draft) -> Ints | None:
    item = _item_columns(draft)
    if not item and "coder" in draft.about:
        item = draft.columns(INDEX)[:1] or draft.columns("group")
    columns = draft.cells([*item, *draft.columns(*_SCOPES)])
    return keys.codes(columns, len(draft.table)) if item else None


def _key_candidates(draft: Draft) -> dict[int, TextColumn]:
    columns = sorted([*draft.free, *draft.columns(INDEX, "group")])
    usable = (i for i in columns if draft.keywords[i] not in names.LABEL_NAMES)
    return {i: draft.table.columns[i] for i in usable if not draft.is_stated(i)}


def _key_claims(columns: Sequence[int], role: str) -> list[Claim]:
    return [Claim(column, role, CONTENT, "key") for column in columns]


def _repeats(draft: Draft, columns: Sequence[int]) -> bool:
    """Whether many rows have the same cells in these columns as an earlier one."""
    cells, length = draft.cells(columns), len(draft.table)
    if any(len(column.values) > 0.8 * length for column in cells):
        return False
    return keys.repeated_share(keys.codes(cells, length)) > 0.2


def _names_each_row(draft: Draft, column: int) -> bool:
    """Whether each row has a text of its own, and so is an item."""
    cells = draft.table.columns[column]
    unique = len(cells.values) > 0.95 * len(cells) and cells.filled.all()
    return bool(unique) and draft.profile(column).is_prose


def _same_key(draft: Draft, one: Sequence[int], other: Sequence[int]) -> bool:
    """An id and the text that goes with it divide the rows in the same way."""
    sizes = [sorted(len(draft.table.columns[i].values) for i in key) for key in (one, other)]
    return sizes[0] == sizes[1]


def _unlike_a_key(profile: Profile) -> int:
    return profile.is_prose + 2 * profile.is_dates
