"""Finding a column that two files share and that identifies their rows, whatever it is called."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple

from reportgen.model.notices.matching import MatchedByColumn
from reportgen.read.align.prompts import without_template
from reportgen.read.content.column import TextColumn
from reportgen.read.content.keys import combined
from reportgen.read.content.names import UNNAMED
from reportgen.read.content.spelling import keyword, number, plain_id, tidy
from reportgen.read.layout.draft import ROLE_OF_KIND
from reportgen.read.layout.sheets import LabelSheet

_SAMPLE, _FIRST, _MOST_JOINED = 200, 3, 20
_MOST_PAIRED, _NEARLY_ALL = 6, 0.9
# Where whole documents are labelled, the group names the item.
_KEY_ROLES = ("id", "text", "group")


class SharedKey(NamedTuple):
    """Two columns with the same values: one in an earlier sheet, and one in a later."""

    weight: float
    earlier: int
    earlier_column: int
    column: int


def with_shared_keys(sheets: Sequence[LabelSheet]) -> list[LabelSheet]:
    """The sheets, where each that has no other way to its items goes by such a column."""
    done = list(sheets)
    order = [n for n, s in enumerate(done) if s.layout.answers and not s.table.is_worksheet]
    firsts = {kind: [n for n in order if done[n].kind == kind] for kind in ROLE_OF_KIND}
    for position in order[1:]:
        # The first sheets of each kind stand for the others, of which there may be thousands.
        earlier = sorted(n for first in firsts.values() for n in first[:_FIRST] if n < position)
        if key := _best(_shared_keys(done, earlier, done[position])):
            _link(done, key, position)
        elif not done[position].table.in_order and not done[position].has("id"):
            done[position] = without_template(done[position], [done[n] for n in earlier])
        elif not done[position].has("id") and not done[position].has("text"):
            _link_by_pair(done, earlier, position)
    # Texts lead to no item that is known by its id alone.
    for position in (n for n in order if done[n].has("text") and not done[n].has("id")):
        keyed = [n for first in firsts.values() for n in first[:_FIRST] if done[n].has("id")]
        sheet, text = done[position], done[position].layout.about["text"]
        if sheet.table.names[text] in map(_heading_of_ids, (done[n] for n in keyed)):
            done[position] = sheet.keyed_by("id", text)
        elif key := _best(_keys_to_bare_ids(done, keyed, sheet)):
            _link(done, key, position)
    return _on_one_key(sheets, done, order)


def _on_one_key(
    sheets: Sequence[LabelSheet], linked: list[LabelSheet], order: Sequence[int]
) -> list[LabelSheet]:
    """Sheets linked in pairs by different keys miss the items that the one between them lacks.

    So the ids of some become the key of all, if all have that column.
    """
    headings = dict.fromkeys(_heading_of_ids(linked[n]) for n in order)
    if len(order) < 3 or len(headings) < 2:
        return linked
    for heading in filter(None, headings):
        if all(_can_go_by(sheets[n], heading, sheets[order[0]]) for n in order):
            for n in order:
                column = sheets[n].table.names.index(heading)
                is_keyed = sheets[n].layout.about.get("id") == column
                linked[n] = sheets[n] if is_keyed else sheets[n].keyed_by("id", column)
            break
    return linked


def _can_go_by(sheet: LabelSheet, heading: str, first: LabelSheet) -> bool:
    if heading not in sheet.table.names or sheet.source.spec.order:
        return False
    column = sheet.table.names.index(heading)
    ours, theirs = (one.table.columns[one.table.names.index(heading)] for one in (sheet, first))
    is_open = column not in sheet.layout.used and not sheet.layout.is_stated("id")
    return (
        (is_open or column == sheet.layout.about.get("id"))
        and bool(ours.filled.all())
        and _identifies_rows(sheet, column)
        and not _numbers_rows(ours)
        and not set(ours.values).isdisjoint(theirs.values)
        and not _retold(theirs, first.column("text"), ours, sheet.column("text")) - {""}
    )


def _heading_of_ids(sheet: LabelSheet) -> str | None:
    is_plain = sheet.table.has_header and sheet.ids is None and "id" in sheet.layout.about
    return sheet.table.names[sheet.layout.about["id"]] if is_plain else None


def _best(keys: Iterable[SharedKey]) -> SharedKey | None:
    return max(keys, default=None, key=lambda key: key.weight)


def _keys_to_bare_ids(
    sheets: Sequence[LabelSheet], keyed: Sequence[int], sheet: LabelSheet
) -> Iterator[SharedKey]:
    for position in (n for n in keyed if not sheets[n].has("text")):
        columns = [*_spare(sheet), sheet.layout.about["text"]]
        for key in _overlapping(sheets, position, sheet, columns):
            ids = sheet.table.columns[key.column]
            texts = ((sheets[n].column("id"), sheets[n].column("text")) for n in keyed)
            if not any(_retold(*known, ids, sheet.column("text")) for known in texts):
                yield key


def _spare(sheet: LabelSheet) -> list[int]:
    columns = range(len(sheet.table.names) * sheet.table.has_header)
    return [column for column in columns if column not in sheet.layout.used]


def _shared_keys(
    sheets: Sequence[LabelSheet], earlier: Sequence[int], sheet: LabelSheet
) -> Iterator[SharedKey]:
    if not sheet.table.has_header:
        return
    spare = _spare(sheet)
    keys = [sheet.layout.about[role] for role in _KEY_ROLES if role in sheet.layout.about]
    # A stated id is the only key, though the other file may have it beside its own id.
    if stated := sheet.layout.is_stated("id"):
        spare, keys = [], keys[:1]
    for position in earlier:
        other = sheets[position]
        if not spare and len(other.layout.used) == len(other.table.names) and _alike(other, sheet):
            continue
        if by_texts := _overlap(other.column("text"), sheet.column("text")):
            is_enough = by_texts == 1 and len(sheet.column("text").values) == len(sheet.table)
            columns = [] if is_enough or sheet.has("id") else spare
            overlapping = _overlapping(sheets, position, sheet, columns)
            yield from (key for key in overlapping if _settles_texts(other, sheet, key))
            return
        by_ids = _overlap(other.column("id"), sheet.column("id"))
        if by_ids and (stated or not _numbers_rows(sheet.column("id"))):
            return
        columns = [
            n for n in (*spare, *keys) if not (by_ids and _is_numeric(sheet.table.columns[n]))
        ]
        yield from _overlapping(sheets, position, sheet, columns)


def _overlapping(
    sheets: Sequence[LabelSheet], position: int, sheet: LabelSheet, columns: list[int]
) -> Iterator[SharedKey]:
    """Those of these columns that identify the rows, as one of another sheet does."""
    other = sheets[position]
    ids = other.layout.about.get("id"), sheet.layout.about.get("id")
    taken = other.layout.used - set(map(other.layout.about.get, _KEY_ROLES))
    # A longer table may have some items twice, which is then what its refusal should say.
    leads_both = sheet.table.names[0] == other.table.names[0] and not sheet.has("id")
    again = leads_both and not sheet.has("text") and 1 < len(sheet.table) / len(other.table) < 2
    columns = [n for n in columns if _identifies_rows(sheet, n) or (again and n == 0)]
    free = (n for n in range(len(other.table.names) if columns else 0) if n not in taken)
    for theirs, ours in product((n for n in free if _identifies_rows(other, n)), columns):
        first, second = other.table.columns[theirs], sheet.table.columns[ours]
        same_name = keyword(other.table.names[theirs]) == keyword(sheet.table.names[ours])
        # Any two columns of small numbers overlap, unless both were put first to name the rows.
        telling = same_name or not _is_numeric(second) or _are_sparse(first, second)
        telling |= theirs == ours == 0 and not (_numbers_rows(first) or _numbers_rows(second))
        if telling and (theirs, ours) != ids and (overlap := _overlap(first, second)):
            # Running numbers give way to a column that puts the rows in another order.
            weight = overlap + same_name + 2 * _reorders(first, second)
            yield SharedKey(weight, position, theirs, ours)


def _reorders(first: TextColumn, second: TextColumn) -> bool:
    heads = (column.values[column.codes[:_SAMPLE]] for column in (first, second))
    moved = {ours for theirs, ours in zip(*heads, strict=False) if theirs != ours}
    return not moved.isdisjoint(first.values)


def _settles_texts(other: LabelSheet, sheet: LabelSheet, key: SharedKey) -> bool:
    """Whether a shared column tells repeated or edited texts apart, and else agrees with them."""
    first, second = other.table.columns[key.earlier_column], sheet.table.columns[key.column]
    texts = other.column("text")
    edited = _retold(first, texts, second, sheet.column("text"))
    is_needed = edited or len(texts.values) < len(first.values)
    # A running number is often made anew in each file.
    runs = _numbers_rows(first) and _numbers_rows(second)
    return bool(is_needed) and not runs and edited.isdisjoint(texts.values)


def _retold(keys: TextColumn, texts: TextColumn, again: TextColumn, anew: TextColumn) -> set[str]:
    """The texts of a second pair of columns that the first pair gives otherwise for their keys."""
    text_of = dict(zip(keys.cells, texts.cells, strict=True))
    rows = zip(again.cells, anew.cells, strict=True)
    return {text for key, text in rows if text_of.get(key, "") not in ("", text)}


def _link_by_pair(sheets: list[LabelSheet], earlier: Sequence[int], position: int) -> None:
    """Two columns may identify the rows only together, as a document and a sentence's number do."""
    for other in earlier:
        theirs, ours = _describing(sheets[other]), _describing(sheets[position])
        for pair in combinations([name for name in ours if name in theirs][:_MOST_PAIRED], 2):
            first = _with_joined(sheets[other], [theirs[name] for name in pair])
            second = _with_joined(sheets[position], [ours[name] for name in pair])
            places = len(first.table.names) - 1, len(second.table.names) - 1
            # Pairs of small numbers, such as a confidence and a time, often overlap in part.
            overlap = _overlap(first.table.columns[-1], second.table.columns[-1])
            if overlap >= _NEARLY_ALL and all(map(_identifies_rows, (first, second), places)):
                sheets[other], sheets[position] = first, second
                _link(sheets, SharedKey(overlap, other, *places), position)
                sheets[other] = _claiming_halves(sheets[other], [theirs[name] for name in pair])
                sheets[position] = _claiming_halves(sheets[position], [ours[name] for name in pair])
                return


def _claiming_halves(sheet: LabelSheet, halves: list[int]) -> LabelSheet:
    """The file has no joined column, so its role is that of the two that it was made of."""
    claims = {claim.column: claim for claim in sheet.layout.claims}
    if not (joined := claims.pop(len(sheet.table.names) - 1, None)):
        return sheet
    claims |= {column: replace(joined, column=column) for column in halves}
    return replace(sheet, layout=replace(sheet.layout, claims=list(claims.values())))


def _describing(sheet: LabelSheet) -> dict[str, int]:
    """By name, the columns that have no role or give the group."""
    taken = sheet.layout.used - {sheet.layout.about.get("group")}
    names = {keyword(name): n for n, name in enumerate(sheet.table.names) if n not in taken}
    return {name: n for name, n in names.items() if not UNNAMED.fullmatch(name)}


def _with_joined(sheet: LabelSheet, positions: list[int]) -> LabelSheet:
    table = sheet.table
    first, second = (table.columns[n].map(_spelling).cells for n in positions)
    names = (*table.names, " + ".join(table.names[n] for n in positions))
    table = replace(
        table, names=names, columns=(*table.columns, TextColumn.of(first + " / " + second))
    )
    return replace(sheet, table=table, lent=sheet.lent | set(positions))


def _alike(one: LabelSheet, other: LabelSheet) -> bool:
    return all(one.has(role) == other.has(role) for role in ("id", "text"))


def _identifies_rows(sheet: LabelSheet, position: int) -> bool:
    column = sheet.table.columns[position]
    if len(column.distinct) < 3 or column.filled.mean() < 0.9:
        return False
    # pandas numbers the rows of every file from 0, whatever their order.
    if UNNAMED.fullmatch(keyword(sheet.table.names[position])) and _numbers_rows(column):
        return False
    labels = (sheet.table.columns[answers.column].values for answers in sheet.layout.answers)
    if len(column.values) < _SAMPLE and set(column.distinct) <= set().union(*labels):
        return False
    beside = [sheet.column(role).codes for role in ("coder", "round", "run", "split", "subset")]
    key = combined(column.codes, *beside)[column.filled]
    return len(set(key.tolist())) == len(key)


def _numbers_rows(column: TextColumn) -> bool:
    cells = column.values[column.codes[:_SAMPLE]].tolist()
    return any(cells == [str(start + n) for n in range(len(cells))] for start in (0, 1))


def _is_numeric(column: TextColumn) -> bool:
    return all(number(value) is not None for value in column.values[:_SAMPLE] if value)


def _are_sparse(*columns: TextColumn) -> bool:
    """Whether each has many numbers, but so few of those in its range that a match is no luck."""
    samples = ([number(value) or 0 for value in column.distinct[:10_000]] for column in columns)
    return all(20 <= len(values) < (max(values) - min(values)) / 10 for values in samples)


def _spelling(value: str) -> str:
    return plain_id(tidy(value))


def _overlap(first: TextColumn, second: TextColumn) -> float:
    """The share of the shorter column's values that the other holds, or 0 if under half."""
    shorter, longer = sorted((first.distinct, second.distinct), key=len)
    sample = shorter[:: len(shorter) // _SAMPLE + 1]
    shared = set(sample).intersection(longer)
    if 2 * len(shared) < len(sample):
        shared = set(map(_spelling, sample)).intersection(map(_spelling, longer))
    return len(shared) / len(sample) if 2 * len(shared) >= len(sample) > 0 else 0


def _link(sheets: list[LabelSheet], key: SharedKey, position: int) -> None:
    other, sheet = sheets[key.earlier], sheets[position]
    theirs, ours = other.table.columns[key.earlier_column], sheet.table.columns[key.column]
    name = sheet.table.names[key.column]
    if other.has("id") and other.column("id") is not theirs:
        id_of = _ids_by_key(other, key.earlier_column, sheets[: min(position, _MOST_JOINED)])
        ids = ours.map(lambda value: value and id_of.get(_spelling(value), f"{name} {value}"))
        same = ids.map(plain_id).cells == sheet.column("id").map(plain_id).cells
        # Where the sheet's ids say the same but for a few unknown keys, those are slips.
        if (
            same.mean() >= _NEARLY_ALL
            and not ours.take(~same).test(lambda v: _spelling(v) in id_of).any()
        ):
            return
        linked = replace(sheet.keyed_by("id", key.column), ids=ids)
        sheets[key.earlier] = replace(other, lent=other.lent | {key.earlier_column})
    elif key.earlier_column == other.layout.about.get("text"):
        linked = sheet.keyed_by("text", key.column)
    else:
        sheets[key.earlier] = other if other.has("id") else other.keyed_by("id", key.earlier_column)
        linked = sheet.keyed_by("id", key.column)
    linked = _without_reasoning(linked, other)
    notice = MatchedByColumn(**sheet.table.place.origin, column=name, other=other.table.place.file)
    sheets[position] = replace(
        linked, table=replace(linked.table, notices=(*linked.table.notices, notice))
    )


def _without_reasoning(sheet: LabelSheet, other: LabelSheet) -> LabelSheet:
    """For want of an id, a model's own prose may have been taken for the items' texts."""
    layout = sheet.layout
    guess = next((claim for claim in layout.claims if claim.reason == "texts"), None)
    is_open = guess and sheet.kind == "predictions" and sheet.has("id")
    if not is_open or _overlap(other.column("text"), sheet.column("text")):
        return sheet
    about = {role: column for role, column in layout.about.items() if role != "text"}
    claims = [claim for claim in layout.claims if claim is not guess]
    return replace(sheet, layout=replace(layout, about=about, claims=claims))


def _ids_by_key(sheet: LabelSheet, column: int, earlier: Sequence[LabelSheet]) -> dict[str, str]:
    """As this sheet has them, and others with its heading for the items that it lacks."""
    heading, id_of = sheet.table.names[column], dict[str, str]()
    for one in (*(s for s in earlier if s.has("id") and heading in s.table.names), sheet):
        keys = one.table.columns[column if one is sheet else one.table.names.index(heading)]
        id_of |= zip(keys.map(_spelling).cells, one.column("id").cells, strict=True)
    return id_of
