"""Doubts about labels that stand for others: slips of the pen, synonyms, codes used otherwise."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from reportgen.analysis.doubts import signs
from reportgen.analysis.doubts.subject import Subject, alpha_of
from reportgen.analysis.doubts.witness import Witness, witnesses
from reportgen.metrics.core.sums import distinct
from reportgen.model.arrays import MISSING, Ints
from reportgen.model.notices.base import Notice
from reportgen.model.notices.suspect_labels import MaybeOtherCodes, MaybeSameLabel, NoSharedLabel

TELLING_RATINGS = 10
MOST_LABELS = 100
MOST_STEPS = 11


def other_spellings(subject: Subject) -> Iterator[Notice]:
    """Coders who used several labels, and none that anyone else used."""
    coders, labels = subject.coders, subject.scheme.labels
    if subject.scheme.numeric or len(coders.raters) < 2:
        return
    width = len(labels) + 1
    cells, _ = distinct(coders.rater.astype(np.int64) * width + coders.label)
    rater, label = np.divmod(cells, width)
    shares_one = np.bincount(rater, np.bincount(label)[label] > 1) > 0
    telling = (np.bincount(rater) > 1) & (np.bincount(coders.rater) >= TELLING_RATINGS)
    if not len(apart := np.flatnonzero(telling & ~shares_one)):
        return
    meant = np.arange(len(labels))
    if subject.table.shape[1] and len(labels) <= 100:
        # If all stand apart, the first one's spellings are the labels.
        strays = apart[1:] if len(apart) == len(coders.raters) else apart
        for stray in strays:
            others = np.delete(subject.table, strays, axis=1)
            mapped = signs.one_to_one(subject.table[:, stray], others, len(labels))
            meant = np.where(mapped >= 0, mapped, meant)
    changed = np.flatnonzero(meant != np.arange(len(labels)))
    yield NoSharedLabel(
        coders=[subject.names[i] for i in apart],
        spellings=[labels[code] for code in changed],
        labels=[labels[code] for code in meant[changed]],
        value=subject.alpha,
        otherwise=alpha_of(replace(coders, label=meant[coders.label])) if len(changed) else None,
    )


def _are_free_words(subject: Subject) -> bool:
    scheme = subject.scheme
    return scheme.level == "nominal" and not scheme.declared and len(scheme) <= MOST_LABELS


def same_label(subject: Subject) -> Iterator[Notice]:
    """A label on which no two coders agree is given where the others give one much like it."""
    table, labels = subject.table, subject.scheme.labels
    if not _are_free_words(subject) or table.shape[1] < 2:
        return
    together = signs.coincidences(table, len(labels))
    uses = np.array([np.bincount(c[c >= 0], minlength=len(labels)) for c in table.T])
    totals, meant = uses.sum(axis=0), np.arange(len(labels))
    # Of two names for one label, the earlier coder's is kept.
    for odd in sorted(np.flatnonzero(together.any(axis=1)), key=lambda c: -uses[:, c].argmax()):
        if together[odd, odd] or not np.isnan(subject.numbers[odd]) or (meant == odd).sum() > 1:
            continue
        shares, users = together[odd] / together[odd].sum(), uses[:, odd] > 0
        for usual in np.flatnonzero((shares >= 0.25) & (meant == np.arange(len(labels)))):
            misspelt = 2 * totals[odd] <= totals[usual] and _look_alike(labels[odd], labels[usual])
            is_private = (
                users.sum() == 1 and shares[usual] >= 0.4 and min(totals[[odd, usual]]) >= 6
            )
            if misspelt or (
                is_private and _takes_the_place(table[:, users.argmax()], int(odd), int(usual))
            ):
                meant[odd] = usual
    if len(changed := np.flatnonzero(meant != np.arange(len(labels)))):
        yield MaybeSameLabel(
            spellings=[labels[code] for code in changed],
            labels=[labels[code] for code in meant[changed]],
            value=subject.alpha,
            otherwise=alpha_of(replace(subject.coders, label=meant[subject.coders.label])),
        )


def _takes_the_place(column: Ints, odd: int, usual: int) -> bool:
    """Whether a coder never uses the usual label from the first to the last use of the odd one."""
    rows = np.flatnonzero(column == odd)
    return not (column[rows[0] : rows[-1]] == usual).any()


def _look_alike(one: str, other: str) -> bool:
    """Whether one differs from the other in accents or punctuation, by a letter, or by a remark."""
    first, second = _words(one), _words(other)
    if "".join(first) == "".join(second) or first[: len(second)] == second:
        return bool(second)
    differing = [pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]]
    if len(first) != len(second) or len(differing) > 1:
        return False
    shorter, longer = sorted(differing[0], key=len)
    is_slip = (shorter + longer).isalpha() and len(longer) > 4 and len(longer) - len(shorter) < 2
    return is_slip and SequenceMatcher(None, shorter[:50], longer[:50]).ratio() >= 0.8


def _words(label: str) -> list[str]:
    """A plus or a minus at the end is part of a grade."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", label.casefold()))
    return [word for word in re.split(r"[\s_?!.,*()'\"]+|(?<=\w)-(?=\w)", plain) if word]


def other_codes(subject: Subject) -> Iterator[Notice]:
    """A rater's labels go with the others' far better once some are exchanged."""
    scheme, labels = subject.scheme, subject.scheme.labels
    if scheme.level == "set" or len(scheme) > (MOST_STEPS + 1 if scheme.ordered else MOST_LABELS):
        return
    for role in ("coder", "model"):
        found = [
            (gain, witness)
            for witness in witnesses(subject, role)
            if subject.guessed(witness.name, role) and (gain := _gain_by_exchange(witness))
        ]
        if not found:
            continue
        _, witness = max(found, key=lambda pair: pair[0])
        meant = _meant(witness, slice(None))
        changed = np.flatnonzero((meant >= 0) & (meant != np.arange(len(meant))))
        yield MaybeOtherCodes(
            **witness.naming,
            spellings=[labels[code] for code in changed],
            labels=[labels[code] for code in meant[changed]],
            everyone=[] if witness.is_model else subject.everyone,
            value=witness.figure(witness.labels),
            otherwise=witness.figure(meant[witness.labels]),
        )


def _meant(witness: Witness, rows: slice) -> Ints:
    """What each label goes with in these rows. An invalid reply and a gap mean nothing."""
    size = len(witness.subject.scheme)
    valid = np.where(witness.labels < size, witness.labels, MISSING)
    meant = signs.one_to_one(valid[rows], witness.others[rows], size)
    unplaced = (meant < 0) & np.isin(np.arange(size), valid)
    return np.append(np.where(unplaced, np.arange(size), meant), [MISSING, MISSING])


def _gain_by_exchange(witness: Witness) -> int:
    """On how many items. Each half is exchanged as the other suggests, so luck gains nothing."""
    labels, exchanged = witness.labels, witness.labels.copy()
    for half in (0, 1):
        exchanged[half::2] = _meant(witness, slice(1 - half, None, 2))[labels[half::2]]
    gains = witness.gains(exchanged)
    if signs.lead(gains) < 3.3 or _is_only_stricter(witness):
        return 0
    now, then = (witness.relation(column, exact=True) for column in (labels, exchanged))
    return int(gains.sum()) if then > max(0.25, now + 0.15) else 0


def _is_only_stricter(witness: Witness) -> bool:
    """Whether the rater orders the items as the others do, but higher or lower on their scale."""
    positions = witness.subject.positions
    if positions is None or (witness.is_model and not witness.subject.scheme.ordered):
        return False
    labels = np.where(witness.labels < len(positions), witness.labels, MISSING)
    used, theirs = (set(np.unique(x[x >= 0]).tolist()) for x in (labels, witness.others))
    if len(used) == len(theirs) > 2 and used != theirs and not witness.subject.scheme.declared:
        return False
    mean, their_mean = (positions[x[x >= 0]].mean() for x in (labels, witness.others))
    in_step = any(signs.relation(labels, other, positions) > 0.3 for other in witness.others.T)
    return in_step and abs(mean - their_mean) > 0.3 * np.diff(np.sort(positions)).min()
