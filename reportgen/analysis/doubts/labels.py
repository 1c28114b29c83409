"""Doubts about what the labels mean: missing codes, ticks, a row of totals, slips."""

import re
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from reportgen.analysis.doubts import signs
from reportgen.analysis.doubts.subject import Subject, alpha_of, alpha_of_columns
from reportgen.analysis.doubts.witness import witnesses
from reportgen.model.arrays import Flags, Floats, Ints
from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspect_labels import (
    GoldOnlyLabel,
    MaybeMissing,
    MaybeMissingCode,
    MaybeTicks,
    NumbersWithoutOrder,
)
from reportgen.model.notices.suspicions import MaybeSummaryRow, UnmatchedGold
from reportgen.model.ratings import CodedRatings
from reportgen.model.scheme import Scheme

MOST_NUMBERED = 15
"""A few numbers may well be the names of categories, but hardly more than this."""
MOST_STEPS = 11
EDGE_ROWS = 3
_MARK = re.compile(r"[?.–—/-]{1,3}|-?99+|-[19]")
_USUAL_CODE = re.compile(r"-?(9*[6-9]|88+|77+|66+)|-1")


def _people(subject: Subject) -> CodedRatings:
    ratings = subject.variable.ratings
    return ratings.by(lambda r: r.role != "model") if subject.study.models else ratings


def ticks(subject: Subject) -> Iterator[Notice]:
    """Each coder has one label, and many blanks."""
    coders, listed = subject.coders, max(subject.study.guesses.listed, subject.coders.n_items)
    width = subject.table.shape[1]
    if subject.scheme.declared or width < 2 or not subject.study.guesses.listed:
        return
    marks = np.zeros(width, dtype=int)
    marks[coders.rater] = coders.label
    if (coders.label != marks[coders.rater]).any():
        return
    label, *spellings = dict.fromkeys(subject.scheme.labels[code] for code in marks)
    if (blanks := listed * width - len(coders)) >= max(2, 0.05 * listed * width):
        ticked = np.zeros((width, listed), dtype=int)
        ticked[coders.rater, coders.item] = 1
        yield MaybeTicks(
            label=label,
            spellings=spellings,
            count=blanks,
            value=subject.alpha,
            otherwise=alpha_of_columns(list(ticked), Scheme(("no", "yes"))),
        )


def one_coders_ticks(subject: Subject) -> Iterator[Notice]:
    """Of two labels, a coder types one and leaves blanks where the others mostly give the other."""
    scheme = subject.scheme
    for witness in witnesses(subject, "coder") if len(scheme) == 2 and not scheme.declared else ():
        typed = np.unique(witness.labels[witness.labels >= 0])
        blank = (witness.labels < 0) & (witness.others >= 0).any(axis=1)
        if len(typed) == 1 and blank.sum() >= signs.FEWEST_ITEMS:
            filled = np.where(blank, 1 - typed[0], witness.labels)
            if witness.relation(filled) > 0.2:
                yield MaybeTicks(
                    coder=witness.name,
                    label=scheme.labels[typed[0]],
                    blank=scheme.labels[1 - typed[0]],
                    count=int(blank.sum()),
                    value=subject.alpha,
                    otherwise=witness.figure(filled),
                )


def summary_row(subject: Subject) -> Iterator[Notice]:
    """Some rows hold labels that no other row has, and are unlike items."""
    people, ids = _people(subject), subject.study.items.ids
    if subject.scheme.declared or len(ids) < 4 * EDGE_ROWS or subject.scheme.level == "set":
        return
    if (
        rows := _rows_of_figures(subject, people)
        or _odd_edges(subject, people)
        or _headings(people)
    ):
        odd = np.isin(people.item, rows)
        labels = np.setdiff1d(people.label[odd], people.label[~odd])
        yield MaybeSummaryRow(
            items=[str(ids[row]) for row in rows],
            count=len(rows),
            labels=[subject.scheme.labels[code] for code in labels],
            value=subject.alpha,
            otherwise=alpha_of(subject.coders.where(~np.isin(subject.coders.item, rows))),
        )


def _rows_of_figures(subject: Subject, people: CodedRatings) -> list[int]:
    """Subtotals and tallies: a few rows of assorted figures, unlike a short list of labels."""
    counts = np.bincount(people.label, minlength=len(subject.scheme))
    usual = counts > max(4, 0.02 * counts.sum())
    if not 1 < usual.sum() <= MOST_STEPS or counts[usual].sum() < 0.85 * counts.sum():
        return []
    figures = _of_other_kind(subject, usual) & ~np.isnan(subject.numbers) & (counts > 0)
    rows = np.unique(people.item[figures[people.label]])
    held = people.label[np.isin(people.item, rows)]
    assorted = sum(not _USUAL_CODE.fullmatch(subject.scheme.labels[c]) for c in set(held.tolist()))
    # On a scale with a long tail, some values lie between the usual and the far ones.
    tail = (counts > 0) & ~usual & ~figures & ~np.isnan(subject.numbers)
    whole = figures[held].all() and len(held) >= 2 * len(rows) and not tail.any()
    differ = len(set(held.tolist())) > len(rows) or len(rows) > 2
    return list(rows) if whole and differ and assorted > 2 else []


def _headings(people: CodedRatings) -> list[int]:
    """Among a few well-used labels, some rows hold only different words that are rare."""
    counts = people.code_counts()
    rare = counts[people.label] <= 2
    rows = np.unique(people.item[rare])
    held = people.where(np.isin(people.item, rows))
    differ = len(set(zip(held.item.tolist(), held.label.tolist(), strict=True))) == len(held)
    is_short = (counts > 2).sum() <= MOST_STEPS and not ((counts > 2) & (counts < 10)).any()
    whole = len(held) == rare.sum() >= 2 * len(rows)
    return list(rows) if is_short and whole and differ and len(held) < len(people) / 20 else []


def _odd_edges(subject: Subject, people: CodedRatings) -> list[int]:
    """The first row may explain the columns, and the last ones sum them up."""
    ids = subject.study.items.ids
    inner = (people.item > 0) & (people.item < len(ids) - EDGE_ROWS)
    usual = np.bincount(people.label[inner], minlength=len(subject.scheme)) > 0
    edge = people.where(~inner)
    if not usual.any() or usual[edge.label].all():
        return []
    of_other_kind = _of_other_kind(subject, usual)

    def is_odd(row: int) -> bool:
        given = edge.label[edge.item == row]
        named_otherwise = _is_numbered(ids[len(ids) // 2]) and not _is_numbered(ids[row])
        if named_otherwise and len(given) and 4 * usual.sum() < len(ids):
            return not usual[given].all()
        return len(given) > 0 and bool(of_other_kind[given].all())

    return [0] * is_odd(0) + list(takewhile(is_odd, range(len(ids))[: -EDGE_ROWS - 1 : -1]))[::-1]


def _of_other_kind(subject: Subject, usual: Flags) -> Flags:
    """Figures among words; and among numbers, words, fractions and any that are far larger."""
    numbers = subject.numbers
    if np.isnan(numbers[usual]).all():
        figures = [bool(re.fullmatch(r"[\d.,%\s]+", text)) for text in subject.scheme.labels]
        return np.array(figures) & ~usual
    scale = numbers[usual & ~np.isnan(numbers)]
    fractions = (numbers % 1 > 0) & (scale % 1 == 0).all()
    return ~usual & (np.isnan(numbers) | fractions | (numbers > scale.max() + 2 * np.ptp(scale)))


def _is_numbered(name: str) -> bool:
    return any(map(str.isdigit, name))


def missing_code(subject: Subject) -> Iterator[Notice]:
    """A few labels unlike the others: far off their scale, or of another kind."""
    scheme, codes = subject.scheme, subject.study.guesses.codes.get(subject.variable.name)
    if (scheme.declared and codes is None) or scheme.level == "set":
        return
    numbers = subject.numbers if codes is None else codes
    counts = np.bincount(_people(subject).label, minlength=len(scheme))
    used = np.flatnonzero((counts > 0) & ~np.isnan(numbers))
    used = used[np.argsort(numbers[used])]
    if off := _off_scale(scheme, numbers, used, counts) + _strays(subject, counts):
        yield as_missing(subject, off)


def as_missing(subject: Subject, codes: list[int], idle: bool = False) -> Notice:
    """The doubt that these labels mean that none was given."""
    counts, coders = _people(subject).code_counts()[:-1], subject.coders
    scale = np.delete(np.where(counts > 0, subject.numbers, np.nan), codes)
    has_range = not idle and not np.isnan(scale).all()
    return MaybeMissingCode(
        labels=[subject.scheme.labels[code] for code in codes],
        count=int(counts[codes].sum()),
        low=float(np.nanmin(scale)) if has_range else None,
        high=float(np.nanmax(scale)) if has_range else None,
        idle=idle,
        value=subject.alpha,
        otherwise=alpha_of(coders.where(~np.isin(coders.label, codes))),
    )


def _off_scale(scheme: Scheme, numbers: Floats, ascending: Ints, counts: Ints) -> list[int]:
    size = len(ascending)
    # The most values that could be codes come first, since 98 makes 99 look near.
    for low, high in sorted(np.ndindex(3, 4), key=sum, reverse=True)[:-1]:
        scale, off = (
            numbers[ascending[low : size - high]],
            [*ascending[:low], *ascending[size - high :]],
        )
        few = size - low - high > 1 and counts[off].sum() <= 0.4 * counts.sum()
        # Counts thin out towards their highest, while a scale ends in a step that is well used.
        closed = few and counts[ascending[[low, size - high - 1]]].min() > 0.04 * counts.sum()
        if few and all(_is_off_scale(numbers[c], scale, scheme, closed) for c in off):
            return off
    return []


def _strays(subject: Subject, counts: Ints) -> list[int]:
    """Rare words among the steps of a scale, or rare marks and codes among words."""
    labels, used = subject.scheme.labels, np.flatnonzero(counts).tolist()
    words = [code for code in used if np.isnan(subject.numbers[code])]
    if len(used) - len(words) > max(2, len(words)):
        strays = words
    elif sum(any(map(str.isalpha, labels[code])) for code in words) > 1:
        strays = [code for code in used if _MARK.fullmatch(labels[code])]
    else:
        return []
    noted = (n.labels for n in subject.study.notices if isinstance(n, MaybeMissing))
    known = {label for some in noted for label in some}
    strays = [code for code in strays if labels[code] not in known]
    return strays if len(strays) < 3 and counts[strays].sum() < 0.15 * counts.sum() else []


def _is_off_scale(value: float, scale: Floats, scheme: Scheme, closed: bool) -> bool:
    span, gap = float(np.ptp(scale)), float(max(value - scale[-1], scale[0] - value))
    is_short = len(scale) <= MOST_STEPS and span < MOST_STEPS
    if not _USUAL_CODE.fullmatch(f"{value:.15g}") or value in (6, 7, -6, -7):
        has_end = scheme.level == "ordinal" or (scheme.ordered and closed and len(scale) > 3)
        return bool(is_short and gap >= (1 if has_end else 4) * max(span, 4))
    is_whole = len(scale) == span + 1 and value != 8 and scheme.level != "ratio"
    return bool(
        gap >= max(span, 4) or (gap >= 2 and is_short and is_whole) or value < -8 < 0 <= scale[0]
    )


def numbers_without_order(subject: Subject) -> Iterator[Notice]:
    scheme = subject.scheme
    are_names = scheme.level == "nominal" and not scheme.declared
    if are_names and len(scheme) > MOST_NUMBERED and not np.isnan(subject.numbers).any():
        yield NumbersWithoutOrder(count=len(scheme))


def gold_only_label(subject: Subject) -> Iterator[Notice]:
    scheme, ratings = subject.scheme, subject.variable.ratings
    if scheme.level != "nominal" or scheme.declared or not len(gold := ratings.in_role("gold")):
        return
    coders = ratings.in_role("coder")
    shared = (coders.per_item() > 0)[gold.item]
    if len(unused := np.setdiff1d(gold.label[shared], coders.label)):
        yield GoldOnlyLabel(labels=[scheme.labels[code] for code in unused])


def unmatched_gold(subject: Subject) -> Iterator[Notice]:
    ratings = subject.variable.ratings
    if len(gold := ratings.in_role("gold")) and len(ratings.in_role("coder")):
        others = ratings.by(lambda rater: rater.role != "gold")
        if not (others.per_item() > 0)[gold.item].any():
            yield UnmatchedGold(count=len(gold))
