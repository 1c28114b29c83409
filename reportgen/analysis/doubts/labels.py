"""Doubts about what the labels mean: missing codes, ticks, a row of totals, slips."""

import re
from collections.abc import Iterator

import numpy as np

from reportgen.analysis.doubts.subject import Subject, alpha_of, alpha_of_columns
from reportgen.model.arrays import Ints
from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspicions import (
    GoldOnlyLabel,
    MaybeMissingCode,
    MaybeSummaryRow,
    MaybeTicks,
    NumbersWithoutOrder,
    UnmatchedGold,
)
from reportgen.model.ratings import CodedRatings
from reportgen.model.scheme import Scheme

MOST_NUMBERED = 15
"""A few numbers may well be the names of categories, but hardly more than this."""
MOST_STEPS = 11
FOOT_ROWS = 4
_USUAL_CODE = re.compile(r"-?(9*[6-9]|88+|77+|66+)|-1")


def _people(subject: Subject) -> CodedRatings:
    ratings = subject.variable.ratings
    return ratings.by(lambda r: r.role != "model") if subject.study.models else ratings


def _alpha_without(subject: Subject, labels: Ints) -> float | None:
    return alpha_of(subject.coders.where(~np.isin(subject.coders.label, labels)))


def ticks(subject: Subject) -> Iterator[Notice]:
    """One label and many blanks."""
    coders, listed = subject.coders, max(subject.study.guesses.listed, subject.coders.n_items)
    width = subject.table.shape[1]
    if (
        subject.scheme.declared
        or width < 2
        or np.ptp(coders.label)
        or not subject.study.guesses.listed
    ):
        return
    if (blanks := listed * width - len(coders)) >= max(2, 0.05 * listed * width):
        ticked = np.zeros((width, listed), dtype=int)
        ticked[coders.rater, coders.item] = 1
        yield MaybeTicks(
            label=subject.scheme.labels[coders.label[0]],
            count=blanks,
            value=subject.alpha,
            otherwise=alpha_of_columns(list(ticked), Scheme(("no", "yes"))),
        )


def summary_row(subject: Subject) -> Iterator[Notice]:
    """The last rows hold numbers of a kind that no other row has."""
    people, numbers, ids = _people(subject), subject.numbers, subject.study.items.ids
    if subject.scheme.declared or len(ids) < 3 * FOOT_ROWS or subject.scheme.level == "set":
        return
    at_foot = people.item >= len(ids) - FOOT_ROWS
    usual = np.bincount(people.label[~at_foot], minlength=len(numbers)) > 0
    foot = people.where(at_foot)
    if not usual.any():
        return
    if np.isnan(numbers[usual]).all():
        odd = np.array([bool(re.fullmatch(r"[\d.,%\s]+", text)) for text in subject.scheme.labels])
    else:
        scale = numbers[usual & ~np.isnan(numbers)]
        odd = (numbers > scale.max() + 2 * np.ptp(scale)) | (
            (numbers % 1 > 0) & (scale % 1 == 0).all()
        )
    odd &= ~usual
    rows = np.unique(foot.item[odd[foot.label]])
    if not len(rows) or rows[0] != len(ids) - len(rows):
        return
    unlike = _pattern(ids[rows[0]]) != _pattern(ids[rows[0] - 1])
    if unlike or odd[foot.label[foot.item >= rows[0]]].all():
        labels = np.unique(foot.label[odd[foot.label]])
        yield MaybeSummaryRow(
            items=[str(ids[row]) for row in rows],
            count=len(rows),
            labels=[subject.scheme.labels[code] for code in labels],
            value=subject.alpha,
            otherwise=alpha_of(subject.coders.where(subject.coders.item < rows[0])),
        )


def _pattern(name: str) -> bool:
    return any(map(str.isdigit, name))


def missing_code(subject: Subject) -> Iterator[Notice]:
    """A few numbers far off the scale of the others."""
    scheme, numbers = subject.scheme, subject.numbers
    if scheme.declared or np.isnan(numbers).all():
        return
    counts = np.bincount(_people(subject).label, minlength=len(scheme))
    used = np.flatnonzero((counts > 0) & ~np.isnan(numbers))
    used = used[np.argsort(numbers[used])]
    # The most values that could be codes come first, since 98 makes 99 look near.
    for low, high in sorted(np.ndindex(3, 4), key=sum, reverse=True)[:-1]:
        on_scale, off = used[low : len(used) - high], [*used[:low], *used[len(used) - high :]]
        if len(used) - low - high < 2 or counts[off].sum() > 0.4 * counts.sum():
            continue
        if all(_is_off_scale(numbers[code], numbers[on_scale], scheme) for code in off):
            yield MaybeMissingCode(
                labels=[scheme.labels[code] for code in off],
                count=int(counts[off].sum()),
                low=float(numbers[on_scale[0]]),
                high=float(numbers[on_scale[-1]]),
                value=subject.alpha,
                otherwise=_alpha_without(subject, np.array(off)),
            )
            return


def _is_off_scale(value: float, scale: np.ndarray, scheme: Scheme) -> bool:
    span, gap = np.ptp(scale), max(value - scale[-1], scale[0] - value)
    is_short = len(scale) <= MOST_STEPS and span < MOST_STEPS
    if not _USUAL_CODE.fullmatch(f"{value:.15g}") or value in (6, 7, -6, -7):
        return bool(is_short and gap >= (4 if scheme.level != "ordinal" else 1) * max(span, 4))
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
